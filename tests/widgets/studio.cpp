#include "studio.h"

#include "lab/execution.h"
#include "lab/scenario_files.h"
#include "steps.h"
#include "widgets/viewport/viewport.h"

#include <QScreen>
#include <QSlider>
#include <QTemporaryDir>
#include <QToolButton>
#include <QWindow>

namespace throng::studio::test {
namespace {

Graphics requireGraphics() {
    static const std::optional<Graphics> graphics = probeGraphics();
    if (!graphics) {
        qFatal("The tests' screen has no OpenGL 3.3.");
    }
    return *graphics;
}

QPoint pointOn(const QSlider& slider, double place) {
    return {static_cast<int>(place * (slider.width() - 1)), slider.height() / 2};
}

} // namespace

Scenario smallTown() {
    Scenario scenario{.name = "Small town", .seed = 7};
    scenario.arena.bounds.max = {40, 30, 10};
    scenario.arena.obstacles = {{.polygon = {{24, 16}, {34, 16}, {34, 26}, {24, 26}}}};
    scenario.species = {{"zombie", Behaviour()}, {"runner", Behaviour()}};
    scenario.species[1].behaviour.maxSpeed = 3;
    scenario.spawns = {{.id = 0, .species = 0, .count = 300}, {.id = 1, .species = 1, .count = 20}};
    return scenario;
}

World unwatched(const Scenario& scenario, std::uint64_t ticks) {
    World world(scenario);
    while (world.tick() < ticks) {
        world.step();
    }
    return world;
}

bool eventually(const std::function<bool()>& condition) {
    constexpr int limitMilliseconds = 60'000;
    return QTest::qWaitFor(condition, limitMilliseconds);
}

const Frame& settledFrame(const LiveSimulation& simulation) {
    if (!eventually([&] { return simulation.isUpToDate() && simulation.frame(); })) {
        qFatal("The simulation never caught up with its requests.");
    }
    return *simulation.frame();
}

Studio::Studio(Scenario scenario)
    : document(std::move(scenario)), simulation(document, makeExecution(2)),
      window(document, simulation, requireGraphics()) {
    window.show();
    activate();
    frame();
}

const Frame& Studio::step(int ticks) {
    auto& action = find<QAction>("step");
    for (int tick = 0; tick < ticks; ++tick) {
        action.trigger();
    }
    return frame();
}

void Studio::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    activate();
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void Studio::typeInto(QWidget& field, const QString& text) {
    activate();
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

// With no window manager, nobody else gives the focus back after a dialog.
void Studio::activate() {
    const bool active = eventually([this] {
        if (!window.isActiveWindow()) {
            window.activateWindow();
        }
        return window.isActiveWindow() && window.windowHandle()->isExposed();
    });
    if (!active) {
        qFatal("The window never became active.");
    }
}

Scenario Studio::savedAndReopened() {
    const QTemporaryDir folder;
    const QString path = folder.filePath("level.json");
    document.save(path);
    Warnings warnings;
    return loadScenario(path.toStdU16String(), warnings);
}

QImage Studio::picture() const {
    return screenOf(find<Viewport>());
}

void Studio::unfoldGroups() const {
    for (QToolButton* button : window.findChildren<QToolButton*>()) {
        if (button->property("role") == "fold") {
            button->setChecked(true);
        }
    }
    QCoreApplication::processEvents();
}

void pressSlider(QSlider& slider, double place) {
    QTest::mousePress(&slider, Qt::LeftButton, {}, pointOn(slider, place));
}

void moveSlider(QSlider& slider, double place) {
    const QPoint point = pointOn(slider, place);
    QMouseEvent event(QEvent::MouseMove, point, slider.mapToGlobal(point), Qt::NoButton, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&slider, &event);
}

void releaseSlider(QSlider& slider) {
    QTest::mouseRelease(&slider, Qt::LeftButton);
}

void dragSlider(QSlider& slider, std::initializer_list<double> places) {
    pressSlider(slider, *places.begin());
    for (const double place : places) {
        moveSlider(slider, place);
    }
    releaseSlider(slider);
}

} // namespace throng::studio::test
