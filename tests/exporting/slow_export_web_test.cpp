#include "exporting/export.h"
#include "exporting/exports.h"
#include "support/suite.h"

#include <QJsonArray>

using namespace throng;
using namespace throng::test;

// The first export compiles the runtime with Emscripten, into the user's cache.
class SlowExportWebTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        THRONG_SKIP_WITHOUT("emcmake", "tsc", "node", "chromium");
        useCcache();
        const Folder folder;
        QCOMPARE(errorOf([&] { exportForGame(yard(), {"web", folder.pathOf("out"), {}, 0}); }), "no error");
    }

    void nodeReachesTheStudiosHashAfterAThousandTicks_data() { addRowForEachShippedScenario(); }

    void nodeReachesTheStudiosHashAfterAThousandTicks() {
        QFETCH(const QString, key);
        const Folder folder;
        THRONG_VERIFY_STATUS(folder.throng({"export", key, "--target", "web", "-o", "out"}), 0);
        const Outcome outcome = folder.run("node", {"out/check.js"});
        THRONG_VERIFY_STATUS(outcome, 0);
        THRONG_VERIFY_CONTAINS(outcome.out, "hash after 1000 ticks: " +
                                                hashAfter(builtInScenario(key.toStdString()), 1000));
    }

    void changingOneWeightFailsTheCheck() {
        for (const char* file : {"out/data/scenario.json", "out/data/presets/zombie.json"}) {
            const Folder folder;
            THRONG_VERIFY_STATUS(exportTo(folder, yard(), "web"), 0);
            THRONG_VERIFY_STATUS(folder.run("node", {"out/check.js"}), 0);
            changeOneWeight(folder, file);
            const Outcome outcome = folder.run("node", {"out/check.js"});
            THRONG_VERIFY_STATUS(outcome, 1);
            THRONG_VERIFY_CONTAINS(outcome.out, "FAILED");
        }
    }

    void everyCallWorksFromTypeScript() {
        const Folder folder;
        THRONG_VERIFY_STATUS(exportTo(folder, yard(), "web"), 0);
        folder.write("out/calls.ts", readFile(scriptPath("web_calls.ts")));
        THRONG_VERIFY_STATUS(folder.run("tsc", {"--strict", "--target", "es2021", "--module", "es2020",
                                                "--moduleResolution", "node", "out/calls.ts"}),
                             0);
        const Outcome outcome = folder.run("node", {"--input-type=module", "--eval", R"(
            import { readFileSync as read } from "node:fs";
            import { useEveryCall } from "./out/calls.js";
            console.log(await useEveryCall(read("out/throng.wasm"), read("out/data/scenario.json", "utf8"),
                                           read("out/data/presets/zombie.json", "utf8")));)"});
        THRONG_VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out.trimmed().toUInt(), modelRevision);
    }

    void thePageRunsTheSceneMovesThePlayerAndShowsNamesAsText() {
        Scenario scenario = hostileYard();
        scenario.player.emplace().position = {12, 2, 0};
        scenario.player->bodyContact = false;
        const Folder folder;
        const Outcome exported = exportTo(folder, scenario, "web");
        THRONG_VERIFY_STATUS(exported, 0);
        QCOMPARE(exported.err, "");
        THRONG_VERIFY_STATUS(folder.run("node", {"out/check.js"}), 0);
        const Outcome visit = folder.run("node", {scriptPath("visit_page.mjs"), "out"});
        THRONG_VERIFY_STATUS(visit, 0);
        const QJsonObject seen = visit.json();
        QCOMPARE(seen["errors"].toArray(), QJsonArray());
        QCOMPARE(seen["foreignRequests"].toArray(), QJsonArray());

        QCOMPARE(seen["hashOnThePage"]["hash"].toString(),
                 hashAfter(scenario, seen["hashOnThePage"]["tick"].toInt()));
        QVERIFY(seen["agentPixels"].toInt() > 1000);
        QVERIFY(seen["keyD"]["right"].toDouble() > 10 + std::abs(seen["keyD"]["up"].toDouble()));
        QVERIFY(seen["keyW"]["up"].toDouble() > 5 + std::abs(seen["keyW"]["right"].toDouble()));
        THRONG_VERIFY_BELOW(seen["metresFromClick"].toDouble(9), 0.3);
        QCOMPARE(seen["ticksWhilePaused"].toInt(-1), 0);
        QCOMPARE(seen["tickAfterRestart"].toInt(-1), 0);
        QVERIFY(seen["check"].toString().startsWith("Passed"));

        QCOMPARE(seen["hacked"].toBool(true), false);
        QCOMPARE(seen["texts"][0].toString(), QString(hostileName).replace('\n', ' '));
        QCOMPARE(seen["texts"][1].toString(), QString("50 ") + hostileName);
    }
};

THRONG_TEST_SUITE(SlowExportWebTest)
#include "slow_export_web_test.moc"
