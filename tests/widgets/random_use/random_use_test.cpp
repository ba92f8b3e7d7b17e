#include "footprint.h"
#include "rounds.h"
#include "witness.h"

#include "support/checks.h"
#include "support/suite.h"

#include <QTemporaryDir>

#include <future>

namespace throng::studio::test {

using namespace std::chrono_literals;

// A short spell of what slow_random_use does for minutes, and proof that its checks can fail.
class RandomUseTest : public QObject {
    Q_OBJECT

private slots:
    void theStudioSurvivesIt() {
        Rounds rounds;
        for (const std::uint32_t seed : {1U, 2U}) {
            rounds.play(seed, 50);
        }
        rounds.quit();
        QVERIFY2(rounds.faults().isEmpty(), qUtf8Printable(rounds.faults()));
    }

    void aWarningIsAFaultThatSaysHowToRepeatIt() {
        const QTemporaryDir folder;
        Witness witness(folder.filePath("steps"), 1h, {});
        witness.beginRound("with seed 7");
        witness.noteStep("slider");
        QCOMPARE(witness.account(), "");
        QObject().killTimer(12'345);
        for (const char* part : {"killTimer", "with seed 7", "1 slider"}) {
            THRONG_VERIFY_CONTAINS(witness.account(), part);
        }
    }

    void aStepThatNeverEndsIsAHang() {
        const QTemporaryDir folder;
        std::promise<QString> heard;
        const Witness witness(folder.filePath("steps"), 20ms,
                              [&](const QString& account) { heard.set_value(account); });
        THRONG_VERIFY_CONTAINS(heard.get_future().get(), "hangs");
    }

    void aLeakIsGrowthButWarmingUpAndPeaksAreNot() {
        std::vector<Footprint> sound;
        std::vector<Footprint> leaking;
        for (int round = 0; round < 90; ++round) {
            sound.push_back({.heapMegabytes = std::min(100.0 + 3 * round, 160.0) + round % 5 * 20});
            leaking.push_back(
                {.heapMegabytes = sound.back().heapMegabytes + 0.3 * round, .files = round / 5.0});
        }
        QCOMPARE(growthIn(sound), QStringList());
        QCOMPARE(growthIn(leaking).size(), 2);
    }
};

THRONG_TEST_SUITE(RandomUseTest)

} // namespace throng::studio::test

#include "random_use_test.moc"
