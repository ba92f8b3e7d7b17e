#include "designer.h"
#include "geometry/plain_geometry.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/uneven.h"

#include "lab/scenario_files.h"
#include "model/scenario_json.h"
#include "widgets/document/species_edits.h"
#include "widgets/document/wave_edits.h"
#include "widgets/tools/commands.h"

#include <random>

namespace throng::studio::test {

using namespace throng::test;

namespace {

// An editor with no window, worked at random, and a world that follows its every change.
class Monkey {
public:
    explicit Monkey(unsigned seed) : random_(seed), document(levelFor(seed)), world(document.scenario()) {
        camera_.frame(document.scenario().arena.bounds,
                      seed % 2 == 0 ? OrbitCamera::Angle::Overhead : OrbitCamera::Angle::Oblique);
        QObject::connect(&document, &Document::edited, [this] {
            world.apply(changeBetween(*followed_, document.scenario()).commands);
            followed_ = document.sharedScenario();
        });
    }

    // One gesture or command, after which no gesture is under way.
    void act() {
        const int choice = below(13);
        if (choice < 5) {
            draw();
        } else if (choice < 8) {
            reshape();
        } else if (choice < 11) {
            command();
        } else {
            editInPanel();
        }
        document.cancelGesture();
    }

    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

private:
    static Scenario levelFor(unsigned seed) {
        Scenario scenario = emptyYard();
        scenario.arena.obstacles = smallTown().arena.obstacles;
        scenario.species.push_back({"survivor", Behaviour()});
        scenario.arena.bounds.edges = seed % 3 == 0 ? Edges::Open : Edges::Solid;
        return scenario;
    }

    Pointer near(QPointF pixel, int reach) {
        const QPointF offset{below(2 * reach + 1) - 1.0 * reach, below(2 * reach + 1) - 1.0 * reach};
        return {pixel + offset, below(5) == 0, below(4) == 0};
    }

    void drag(const Pointer& from) {
        editor_.press(from);
        editor_.move(near(from.pixel, 90));
        world.step();
        if (below(8) == 0) {
            below(2) == 0 ? editor_.escape() : document.undo();
        }
        editor_.release(near(from.pixel, 90));
    }

    void click(const Pointer& pointer) {
        editor_.move(pointer);
        editor_.press(pointer);
        editor_.release(pointer);
    }

    // On an item's outline, if there is any.
    Pointer onSomething(const Items& items) {
        const Ring ring =
            items.empty()
                ? Ring()
                : footprintOf(document.scenario(), *std::next(items.begin(), below(items.size()))).polygon;
        if (ring.empty()) {
            return near({400, 300}, 220);
        }
        const int corner = below(ring.size());
        const glm::vec2 middle = (ring[corner] + ring[(corner + 1) % ring.size()]) / 2.0F;
        return near(camera_.pixelOf({middle.x, middle.y, 0}), 1);
    }

    Pointer onAnything() {
        const std::vector<Item> items = itemsOf(document.scenario());
        return onSomething({items.begin(), items.end()});
    }

    void draw() {
        const auto tool = static_cast<ToolKind>(1 + below(static_cast<int>(ToolKind::Target)));
        editor_.setOptions({.count = 10});
        editor_.setTool(tool);
        const Pointer start = tool == ToolKind::Doorway ? onAnything() : near({400, 300}, 220);
        if (tool == ToolKind::Wall || tool == ToolKind::Polygon || tool == ToolKind::Route) {
            for (int point = 2 + below(4); point > 0; --point) {
                click(near(start.pixel, 90));
            }
            editor_.finish();
        } else if (below(4) == 0) {
            click(start);
        } else {
            drag(start);
        }
    }

    void reshape() {
        editor_.setTool(ToolKind::Select);
        click(onAnything());
        const std::vector<Handle> handles = Handles(editor_.bench()).all();
        const Pointer target = handles.empty() || below(4) == 0
                                   ? onSomething(selection_.items())
                                   : near(handles[below(handles.size())].pixel, 0);
        if (below(4) == 0) {
            editor_.doubleClick(target);
        } else {
            drag(target);
        }
    }

    void command() {
        const std::function<void()> commands[] = {
            [this] { commands_.remove(); },
            [this] { commands_.duplicate(); },
            [this] { clipboard_ = below(2) == 0 ? commands_.copy() : commands_.cut(); },
            [this] { commands_.paste(clipboard_); },
            [this] {
                commands_.nudge({below(3) - 1, below(3) - 1}, false);
            },
            [this] {
                commands_.selectAll();
                commands_.merge();
                selection_.set({});
            }};
        commands[below(std::size(commands))]();
    }

    // No wave comes before the test ends, so that undoing all leaves the first agents alone.
    void editInPanel() {
        const std::vector<std::size_t> waves = wavesIn(document.scenario());
        const auto anyWave = [&] { return waves[below(waves.size())]; };
        const std::size_t species = below(2);
        const std::pair<const char*, Document::Change> edits[] = {
            {"Add Wave", [](Scenario& level) { addWave(level, {}); }},
            {"Change Relation",
             [&](Scenario& level) {
                 if (level.species[species].behaviour.model != Model::Leader) {
                     setAttitude(level, species, 1 - species,
                                 below(3) == 0 ? std::nullopt
                                               : std::optional(static_cast<Attitude>(below(2))));
                 }
             }},
            {"Change Model",
             [&](Scenario& level) { setModel(level, 1, below(2) == 0 ? Model::Horde : Model::Leader); }},
            {"Reorder Waves", [&](Scenario& level) { swapWaves(level, anyWave(), anyWave()); }},
            {"Change Wave", [&](Scenario& level) { setWaveTime(level, anyWave(), 100.0F + below(100)); }}};
        const auto& [description, change] = edits[below(waves.empty() ? 3 : std::size(edits))];
        document.edit(description, change);
    }

    std::mt19937 random_;

public:
    Document document;
    World world;

private:
    ScenarioPtr followed_ = document.sharedScenario();
    Selection selection_{document};
    OrbitCamera camera_;
    Editor editor_{document, selection_, camera_};
    Commands commands_{editor_};
    QString clipboard_;
};

// In an obstacle, or under the ground.
std::ptrdiff_t buriedIn(const World& world) {
    const Arena& arena = world.scenario().arena;
    return std::ranges::count_if(world.agentsById(), [&](const Agent& agent) {
        const glm::dvec2 place(agent.position);
        return countCovering(arena.obstacles, place) > 0 ||
               agent.position.z < referenceHeight(arena, place) - 1e-3;
    });
}

} // namespace

class EditorHistoryTest : public QObject {
    Q_OBJECT

    // `states` is a plain model of the history: the file's text after each step.
    static void takeTurn(Monkey& monkey, std::vector<std::string>& states, std::size_t& place) {
        Document& document = monkey.document;
        const int choice = monkey.below(10);
        if (choice < 2) {
            document.undo();
            place -= place > 0 ? 1 : 0;
        } else if (choice < 3) {
            document.redo();
            place += place + 1 < states.size() ? 1 : 0;
        } else {
            monkey.act();
            if (const auto done = static_cast<std::size_t>(document.history().index()); done == place + 1) {
                states.resize(++place);
                states.push_back(toJson(document.scenario()));
            }
        }
    }

    std::set<QString> stepsSeen_;

private slots:
    void undoingRandomEditsGivesTheFirstBytesAndBuriesNobody_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 24; ++seed) {
            QTest::addRow("seed %u", seed) << seed;
        }
    }

    void undoingRandomEditsGivesTheFirstBytesAndBuriesNobody() {
        QFETCH(unsigned, seed);
        const Folder folder;
        Monkey monkey(seed);
        Document& document = monkey.document;
        const auto savedBytes = [&] {
            document.save(QString::fromStdString(folder.pathOf("level.json")));
            return folder.read("level.json");
        };
        const QByteArray first = savedBytes();
        std::vector<std::string> states{toJson(document.scenario())};
        std::size_t place = 0;
        for (int turn = 0; turn < 150; ++turn) {
            takeTurn(monkey, states, place);
            QCOMPARE(toJson(document.scenario()), states[place]);
            QCOMPARE(document.history().count(), static_cast<int>(states.size()) - 1);
            stepsSeen_.insert(document.history().undoText());
            QCOMPARE(buriedIn(monkey.world), 0);
            monkey.world.step();
            QCOMPARE(buriedIn(monkey.world), 0);
        }

        // The loader refuses an invalid shape.
        Warnings warnings;
        const QByteArray last = savedBytes();
        QVERIFY(last != first);
        QVERIFY(loadScenario(folder.pathOf("level.json"), warnings) == document.scenario());

        while (document.canUndo()) {
            document.undo();
            QCOMPARE(buriedIn(monkey.world), 0);
        }
        QCOMPARE(savedBytes(), first);
        QCOMPARE(monkey.world.agentCount(), 100U);
        for (std::size_t step = 0; step < place; ++step) {
            document.redo();
        }
        QCOMPARE(savedBytes(), last);
    }

    void theRandomEditsWereOfEveryKind() {
        if (stepsSeen_.empty()) {
            QSKIP("It follows the random edits.");
        }
        for (const char* step : {"Draw Box",        "Draw Pillar", "Draw Wall",     "Draw Polygon",
                                 "Cut Doorway",     "Draw Ramp",   "Draw Platform", "Draw Hill",
                                 "Draw Spawn Zone", "Move",        "Scale",         "Rotate",
                                 "Set Height",      "Move Corner", "Add Corner",    "Remove Corner",
                                 "Delete",          "Duplicate",   "Cut",           "Paste",
                                 "Nudge",           "Merge",       "Place Player",  "Draw Route",
                                 "Place Target",    "Add Wave",    "Change Wave",   "Reorder Waves",
                                 "Change Relation", "Change Model"}) {
            QVERIFY2(stepsSeen_.contains(step), step);
        }
    }
};

THRONG_TEST_SUITE(EditorHistoryTest)

} // namespace throng::studio::test

#include "editor_history_test.moc"
