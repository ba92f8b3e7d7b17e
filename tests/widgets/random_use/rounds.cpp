#include "rounds.h"

#include "answerer.h"
#include "random_user.h"
#include "witness.h"
#include "workspace.h"

#include "lab/built_in.h"
#include "model/scenario_json.h"
#include "widgets/document/autosave.h"
#include "widgets/document/rewind_limits.h"
#include "widgets/panels/experiments/experiment_page.h"

namespace throng::studio::test {
namespace {

constexpr std::chrono::seconds patience(100); // a sanitized build on a busy machine takes seconds for a step
constexpr std::size_t largestCrowd = 1'500;

[[noreturn]] void endHungProgram(const QString& account) {
    qFatal("%s", qUtf8Printable(account));
}

} // namespace

struct Rounds::Parts {
    Workspace workspace;
    Witness witness{workspace.pathOf("steps.log"), patience, endHungProgram};
    Dice dice;
    Answerer answerer{dice, workspace, witness};
    std::optional<Studio> studio{std::in_place};
    std::optional<Autosave> autosave{std::in_place, studio->document, workspace.pathOf("recovery")};
    std::optional<RandomUser> user{std::in_place, *studio, dice, witness};
    QStringList untriedCommands;

    void keepTheCrowdSmall();
    void checkTheRun();
    void checkTheFile();
};

Rounds::Rounds() : parts_(std::make_unique<Parts>()) {
    qInfo("After a crash, the steps are in %s.", qUtf8Printable(parts_->workspace.pathOf("steps.log")));
    Witness& witness = parts_->witness;
    QObject::connect(
        &parts_->studio->simulation, &LiveSimulation::noticed, [&witness](const QString& notice) {
            notice.startsWith("The run has stopped") ? witness.noteFault(notice) : witness.noteDetail(notice);
        });
    QObject::connect(&*parts_->autosave, &Autosave::failed,
                     [&witness](const QString& message) { witness.noteFault(message); });
}

Rounds::~Rounds() {
    if (!faults().isEmpty()) {
        parts_->workspace.keep();
    }
}

void Rounds::play(std::uint32_t seed, int steps) {
    Studio& studio = *parts_->studio;
    parts_->witness.beginRound(QString("THRONG_RANDOM_SEED=%1 THRONG_RANDOM_SECONDS=1 xvfb-run -a -s "
                                       "'-screen 0 1366x768x24' %2 slow_random_use")
                                   .arg(seed)
                                   .arg(QCoreApplication::applicationFilePath()));
    parts_->dice.startStep(seed, 0);
    Scenario scenario = builtInScenario(parts_->dice.oneOf(builtInScenarioKeys()));
    thinOut(scenario);
    parts_->witness.noteDetail(QString::fromStdString(scenario.name));
    studio.document.replace(std::move(scenario));
    studio.simulation.setPlaying(true);

    for (int step = 1; step <= steps && faults().isEmpty(); ++step) {
        parts_->dice.startStep(seed, step);
        parts_->user->step();
        parts_->keepTheCrowdSmall();
        if (step % 10 == 0) {
            parts_->checkTheRun();
            parts_->checkTheFile();
        }
    }
    parts_->untriedCommands = parts_->user->untriedCommands();
}

void Rounds::Parts::keepTheCrowdSmall() {
    if (crowdOf(studio->document.scenario()) > largestCrowd && !studio->document.isInGesture()) {
        witness.noteDetail("thins the crowd out");
        studio->document.edit("Thin Out", thinOut);
    }
}

// Whatever was done, the run comes to show what the document has.
void Rounds::Parts::checkTheRun() {
    LiveSimulation& simulation = studio->simulation;
    const bool wasPlaying = simulation.isPlaying();
    simulation.setPlaying(false);
    const auto agrees = [&] {
        const Scenario wanted = simulation.muting().appliedTo(studio->document.scenario());
        const Scenario& run = *simulation.frame()->scenario;
        return run.arena == wanted.arena && run.species == wanted.species && run.spawns == wanted.spawns;
    };
    if (!eventually(
            [&] { return simulation.isUpToDate() && (studio->document.isInGesture() || agrees()); })) {
        witness.noteFault(simulation.isUpToDate() ? "The run differs from the document."
                                                  : "The simulation never caught up with its requests.");
    }
    simulation.setPlaying(wasPlaying);
}

void Rounds::Parts::checkTheFile() {
    const Scenario& scenario = studio->document.scenario();
    try {
        Warnings warnings;
        if (scenarioFromJson(toJson(scenario), warnings) != scenario) {
            witness.noteFault("The document would not open as it was saved.");
        }
    } catch (const InputError& error) {
        witness.noteFault(QString("The document would not open again: ") + error.what());
    }
}

void Rounds::tidyUp() {
    Studio& studio = *parts_->studio;
    const QList<ExperimentPage*> pages = studio.window.findChildren<ExperimentPage*>();
    studio.simulation.setPlaying(false);
    studio.simulation.setSpeed(1);
    // Twice, because the studio keeps the run before the present one.
    for (int run = 0; run < 2; ++run) {
        studio.document.replace(smallTown());
        studio.frame();
        studio.simulation.seek(120);
        studio.frame();
    }
    const bool rests = eventually([&] {
        std::ranges::for_each(pages, &ExperimentPage::cancel);
        return std::ranges::none_of(pages, &ExperimentPage::isRunning) && studio.simulation.isUpToDate() &&
               parts_->autosave->isUpToDate() && Answerer::openWidget() == nullptr;
    });
    if (!rests) {
        parts_->witness.noteFault("The studio does not come to rest.");
    }
    QTest::qWait(100); // for the view and the plots to let go of the last frames
}

void Rounds::quit() {
    parts_->witness.noteStep("quit");
    while (!parts_->studio->window.close()) {
        QCoreApplication::processEvents();
    }
    parts_->autosave->finish();
    parts_->user.reset();
    parts_->autosave.reset();
    parts_->studio.reset();
}

QString Rounds::faults() const {
    return parts_->witness.account();
}

QString Rounds::summary() const {
    const QStringList& untried = parts_->untriedCommands;
    return QString("Done: %1. Commands never reached: %2.")
        .arg(parts_->witness.tally(), untried.isEmpty() ? "none" : untried.join(", "));
}

} // namespace throng::studio::test
