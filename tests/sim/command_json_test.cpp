#include "sim/command_json.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <set>

using namespace throng;
using namespace throng::test;

class CommandJsonTest : public QObject {
    Q_OBJECT

private slots:
    void everyCommandKeepsItsStoredForm() {
        std::set<std::size_t> kinds;
        for (const QByteArray& line : readFile(THRONG_GOLDEN_DIR "/commands.jsonl").trimmed().split('\n')) {
            const std::vector<Command> commands = commandsFromJson(line.toStdString());
            QCOMPARE(QString::fromStdString(toJson(commands)), QString(line));
            kinds.insert(commands.front().index());
        }
        QCOMPARE(kinds.size(), std::variant_size_v<Command>);
    }

    void readCommandsHaveTheSameEffect() {
        for (unsigned seed = 0; seed < 30; ++seed) {
            const Scenario before = randomScenario(seed);
            Scenario after = withRandomHunt(randomScenario(seed + 100), seed);
            addHill(after, glm::vec2(after.arena.bounds.min) + 1.0F, 1, 0.5F);
            after.seed = before.seed;
            after.settings.tickRate = before.settings.tickRate;
            const std::vector<Command> commands = changeBetween(before, after).commands;
            QVERIFY(commands.size() > 3);
            World original(before);
            World copy(before);
            original.apply(commands);
            copy.apply(commandsFromJson(toJson(commands)));
            QVERIFY(copy.scenario() == original.scenario());
            run(original, 3);
            run(copy, 3);
            QCOMPARE(copy.hash(), original.hash());
        }
    }

    void mistakesAreNamedWithTheirPlace() {
        const auto errorIn = [](const char* text) { return errorOf([&] { commandsFromJson(text); }); };
        THRONG_VERIFY_CONTAINS(errorIn(R"([{"command": "shot"}])"), R"(did you mean "shoot")");
        THRONG_VERIFY_CONTAINS(errorIn(R"([{"command": "shoot"}])"), "direction");
        THRONG_VERIFY_CONTAINS(errorIn(R"([{"command": "remove_agents", "ids": [1, -1]}])"), "[0].ids[1]");
        THRONG_VERIFY_CONTAINS(errorIn(R"([{"command": "set_target", "tagret": [0, 0, 0]}])"), "tagret");
        THRONG_VERIFY_CONTAINS(errorIn("{}"), "list");
    }
};

THRONG_TEST_SUITE(CommandJsonTest)
#include "command_json_test.moc"
