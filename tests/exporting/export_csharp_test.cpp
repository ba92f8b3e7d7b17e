#include "exporting/csharp_programs.h"
#include "support/suite.h"

#include <QJsonDocument>

using namespace throng;
using namespace throng::test;

class ExportCsharpTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        THRONG_SKIP_IF_SANITIZED();
        THRONG_SKIP_WITHOUT("mcs", "mono");
    }

    void theExampleReachesTheStudiosHashAndPlays() {
        const Folder folder;
        THRONG_VERIFY_STATUS(exportTo(folder, hostileYard(), "csharp"), 0);
        const Outcome outcome = runCsharpExample(folder);
        THRONG_VERIFY_STATUS(outcome, 0);
        THRONG_VERIFY_CONTAINS(outcome.out, "hash " + hashAfter(hostileYard(), 40) + " after 40 ticks");
        THRONG_VERIFY_CONTAINS(outcome.out, QRegularExpression("The hero shot [1-9]"));
    }

    void changingOneWeightFailsTheCheck_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("cause");
        QTest::newRow("scenario") << "out/data/scenario.json"
                                  << "scenario";
        QTest::newRow("preset") << "out/data/presets/zombie.json"
                                << "preset of \"zombie\"";
    }

    void changingOneWeightFailsTheCheck() {
        QFETCH(const QString, file);
        QFETCH(const QString, cause);
        const Folder folder;
        THRONG_VERIFY_STATUS(exportTo(folder, yard(), "csharp"), 0);
        changeOneWeight(folder, file);
        const Outcome outcome = runCsharpExample(folder);
        THRONG_VERIFY_STATUS(outcome, 1);
        THRONG_VERIFY_CONTAINS(outcome.err, cause);
    }

    void everyCallOfTheBindingGivesItsKnownAnswer() {
        const Folder folder;
        THRONG_VERIFY_STATUS(exportTo(folder, yard(), "csharp"), 0);
        THRONG_VERIFY_STATUS(
            runUnderMono(folder, "native", R"(Throng/*.cs "$1"/Check.cs "$1"/BindingChecks.cs)"), 0);
    }

    void theUnityComponentChecksItselfAndDrawsEveryAgent() {
        Scenario scenario = field(60, 60);
        scenario.name = scenario.species[0].name = hostileName;
        scenario.player.emplace().position = {30, 30, 0};
        addCrowd(scenario, 1100); // more than Unity draws in one call
        const Folder folder;
        THRONG_VERIFY_STATUS(exportTo(folder, scenario, "unity"), 0);
        QCOMPARE(QJsonDocument::fromJson(folder.read("out/package.json"))["description"].toString(),
                 QString(hostileName));
        const Outcome outcome = runUnderMono(
            folder, "Plugins",
            R"(Runtime/*.cs Runtime/Binding/*.cs "$1"/Check.cs "$1"/CrowdChecks.cs "$1"/UnityStandIn.cs)");
        THRONG_VERIFY_STATUS(outcome, 0);
        THRONG_VERIFY_CONTAINS(outcome.out, "every hash agrees with the trace");
    }
};

THRONG_TEST_SUITE(ExportCsharpTest)
#include "export_csharp_test.moc"
