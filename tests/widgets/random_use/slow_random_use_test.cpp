#include "footprint.h"
#include "rounds.h"

#include "support/suite.h"

#include <QDeadlineTimer>
#include <QTest>

namespace throng::studio::test {

// THRONG_RANDOM_SEED is the first round's seed, and the others count on from it. THRONG_RANDOM_SECONDS is the
// length; a round that has begun is always finished.
class SlowRandomUseTest : public QObject {
    Q_OBJECT

    static int setting(const char* variable, int usual) {
        return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariableIntValue(variable) : usual;
    }

private slots:
    void theStudioNeitherCrashesNorHangsNorGrows() {
        constexpr int usualSeconds = 600; // and more on a machine too slow for the rounds below
        constexpr int stepsInARound = 50;
        constexpr std::size_t fewestRoundsToJudgeGrowth = 30; // before, the caches are still filling
        const int firstSeed = setting("THRONG_RANDOM_SEED", 100);
        const int seconds = setting("THRONG_RANDOM_SECONDS", usualSeconds);

        Rounds rounds;
        std::vector<Footprint> footprints;
        const QDeadlineTimer end{std::chrono::seconds(seconds)};
        const auto goesOn = [&] {
            return !end.hasExpired() ||
                   (seconds >= usualSeconds && footprints.size() < fewestRoundsToJudgeGrowth);
        };
        for (int seed = firstSeed; goesOn() && rounds.faults().isEmpty(); ++seed) {
            rounds.play(seed, stepsInARound);
            rounds.tidyUp();
            footprints.push_back(Footprint::now());
            qInfo("After seed %d: %s", seed, qUtf8Printable(footprints.back().text()));
        }
        qInfo("%zu rounds of %d steps. %s", footprints.size(), stepsInARound,
              qUtf8Printable(rounds.summary()));
        rounds.quit();
        QVERIFY2(rounds.faults().isEmpty(), qUtf8Printable(rounds.faults()));

        if (footprints.size() < fewestRoundsToJudgeGrowth) {
            QSKIP("Nothing crashed or hung, but there were too few rounds to judge growth.");
        }
        const QStringList growth = growthIn(footprints);
        QVERIFY2(growth.isEmpty(),
                 qUtf8Printable(QString("%1 To repeat it: THRONG_RANDOM_SEED=%2 THRONG_RANDOM_SECONDS=%3")
                                    .arg(growth.join(' '))
                                    .arg(firstSeed)
                                    .arg(seconds)));
    }
};

THRONG_TEST_SUITE(SlowRandomUseTest)

} // namespace throng::studio::test

#include "slow_random_use_test.moc"
