#include "widgets/panels/timeline/transport_bar.h"

#include "widgets/panels/menu_command.h"
#include "widgets/panels/value_inputs.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QLineEdit>
#include <QMenu>
#include <QRandomGenerator>
#include <QRegularExpressionValidator>
#include <QToolButton>

#include <algorithm>

namespace throng::studio {

using namespace std::chrono_literals;

TransportBar::TransportBar(Document& document, LiveSimulation& simulation)
    : QToolBar(tr("Simulation")), document_(document), simulation_(simulation),
      menu_(new QMenu(tr("&Simulation"), this)),
      play_(addCommand("play", tr("Play or pause"), Qt::Key_Space,
                       [this] { simulation_.setPlaying(!simulation_.isPlaying()); })),
      speed_(new ChoiceBox), seed_(new QLineEdit), clock_(plainLabel({}, "muted")),
      clockUpdates_(100ms, [this] { showClock(); }) {
    setObjectName("transport");
    play_->setAutoRepeat(false);
    addAction(addCommand("restart", tr("&Restart"), Qt::CTRL | Qt::Key_R, [this] {
        document_.interruptGesture();
        simulation_.restart();
    }));
    addAction(play_);
    addAction(addCommand("step", tr("&Step One Tick"), Qt::Key_Period, [this] { simulation_.step(); }));
    addSpeedBox();
    addSeedBox();
    clock_->setIndent(14);
    clock_->setMinimumWidth(180);
    addWidget(clock_);

    connect(&simulation, &LiveSimulation::playbackChanged, this, &TransportBar::showPlayback);
    connect(&simulation, &LiveSimulation::frameArrived, &clockUpdates_, &Throttle::request);
    connect(&document, &Document::changed, this, &TransportBar::showSeed);
    showPlayback();
    showSeed();
}

QAction* TransportBar::addCommand(const QString& name, const QString& text, const QKeySequence& shortcut,
                                  const std::function<void()>& work) {
    QAction* action = addMenuCommand(*menu_, name, text, shortcut, work);
    action->setIcon(icon(name));
    return action;
}

void TransportBar::addButtons(QAction* stepBack, QAction* record) {
    insertAction(play_, stepBack);
    addAction(record);
    auto* button = qobject_cast<QToolButton*>(widgetForAction(record));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setMinimumWidth(92); // so that its running time pushes nothing aside
}

void TransportBar::addSpeedBox() {
    speed_->setObjectName("speed");
    speed_->setAccessibleName(tr("Speed"));
    speed_->setToolTip(tr("Simulated seconds for each real one. It never changes the result."));
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
        speed_->addItem(QString("%1×").arg(speed), speed);
    }
    speed_->addItem(tr("Max"), fullSpeed);
    connect(speed_, &QComboBox::currentIndexChanged, this,
            [this] { simulation_.setSpeed(speed_->currentData().toDouble()); });
    addWidget(plainLabel(tr("Speed"), "muted"));
    addWidget(speed_);

    menu_->addSeparator();
    menu_->addAction(tr("S&lower"), this, [this] { shiftSpeed(-1); })->setShortcut(Qt::Key_BracketLeft);
    menu_->addAction(tr("&Faster"), this, [this] { shiftSpeed(1); })->setShortcut(Qt::Key_BracketRight);
}

void TransportBar::addSeedBox() {
    seed_->setObjectName("seed");
    seed_->setAccessibleName(tr("Seed"));
    seed_->setToolTip(tr("The same seed gives the same run. Changing it restarts the run."));
    seed_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,20}"), seed_));
    seed_->setFixedWidth(76);
    connect(seed_, &QLineEdit::editingFinished, this, [this] {
        bool fits = false;
        const std::uint64_t seed = seed_->text().toULongLong(&fits);
        setSeed(fits ? seed : document_.scenario().seed);
        seed_->clearFocus();
    });
    addWidget(plainLabel(tr("Seed"), "muted"));
    addWidget(seed_);

    menu_->addSeparator();
    addAction(addCommand("dice", tr("&New Seed"), Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                         [this] { setSeed(QRandomGenerator::global()->bounded(1, 1'000'000)); }));
}

void TransportBar::shiftSpeed(int places) {
    speed_->setCurrentIndex(std::clamp(speed_->currentIndex() + places, 0, speed_->count() - 1));
}

void TransportBar::setSeed(std::uint64_t seed) {
    document_.edit(tr("Change Seed"), [seed](Scenario& scenario) { scenario.seed = seed; });
}

void TransportBar::showPlayback() {
    play_->setIcon(icon(simulation_.isPlaying() ? "pause" : "play"));
    play_->setText(simulation_.isPlaying() ? tr("&Pause") : tr("&Play"));
    const QSignalBlocker blocker(speed_);
    speed_->setCurrentIndex(speed_->findData(simulation_.speed()));
}

void TransportBar::showSeed() {
    seed_->setText(QString::number(document_.scenario().seed));
}

void TransportBar::showClock() {
    const Frame& frame = *simulation_.frame();
    clock_->setText(
        tr("%1 s  ·  tick %2").arg(QString::number(frame.time, 'f', 1), groupedDigits(frame.tick)));
}

} // namespace throng::studio
