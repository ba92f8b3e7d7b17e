#include "widgets/panels/editing/tool_bar.h"

#include "model/limits.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/value_inputs.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/tools/centre_placing.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QMenu>

namespace throng::studio {

ToolBar::ToolBar(Editor& editor)
    : QToolBar(tr("Tools")), editor_(editor), menu_(new QMenu(tr("&Tools"), this)), species_(new ChoiceBox) {
    setObjectName("tools");
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addTools();
    addCentreCommand();
    addSeparator();
    addOptions();
    auto* space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(space);
    addSnapping();
    connect(&editor.bench().document, &Document::changed, this, &ToolBar::listSpecies);
    listSpecies();
}

// The Enter that confirms an option must not go on to finish the wall that is being drawn.
void ToolBar::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter);
}

template <class Value>
void ToolBar::setOption(Value ToolOptions::*option, Value value) {
    ToolOptions options = editor_.options();
    options.*option = value;
    editor_.setOptions(options);
}

void ToolBar::addTools() {
    struct Entry {
        ToolKind kind;
        const char* name;
        QString text;
        Qt::Key key;
        QString help;
    };
    const Entry entries[] = {
        {ToolKind::Select, "select", tr("&Select"), Qt::Key_V, tr("Select, move and reshape")},
        {ToolKind::Box, "box", tr("&Box"), Qt::Key_B, tr("Draw a box")},
        {ToolKind::Pillar, "pillar", tr("P&illar"), Qt::Key_C, tr("Draw a round pillar")},
        {ToolKind::Wall, "wall", tr("&Wall"), Qt::Key_W, tr("Draw a wall")},
        {ToolKind::Polygon, "polygon", tr("&Polygon"), Qt::Key_P, tr("Draw an obstacle of any outline")},
        {ToolKind::Doorway, "doorway", tr("&Doorway"), Qt::Key_D, tr("Cut a doorway out of obstacles")},
        {ToolKind::Ramp, "ramp", tr("&Ramp"), Qt::Key_R, tr("Draw a ramp")},
        {ToolKind::Platform, "platform", tr("P&latform"), Qt::Key_L, tr("Draw raised, level ground")},
        {ToolKind::Hill, "hill", tr("&Hill"), Qt::Key_M, tr("Draw a rounded hill")},
        {ToolKind::Spawn, "spawn", tr("Sp&awn"), Qt::Key_S, tr("Draw a zone in which agents appear")},
        {ToolKind::Player, "player", tr("Pla&yer"), Qt::Key_Y, tr("Place the player")},
        {ToolKind::Route, "route", tr("Ro&ute"), Qt::Key_U, tr("Draw the player's route")},
        {ToolKind::Target, "target", tr("&Target"), Qt::Key_X, tr("Place the fish's target")}};
    auto* group = new QActionGroup(this);
    for (const Entry& entry : entries) {
        const QString name = QString("tool-") + entry.name;
        QAction* action = menu_->addAction(icon(name), entry.text, this,
                                           [this, kind = entry.kind] { editor_.setTool(kind); });
        action->setObjectName(name);
        action->setShortcut(entry.key);
        action->setToolTip(QString("%1 (%2)").arg(entry.help, action->shortcut().toString()));
        action->setCheckable(true);
        action->setChecked(entry.kind == editor_.tool());
        group->addAction(action);
        addAction(action);
        connect(&editor_, &Editor::toolChanged, action,
                [this, action, kind = entry.kind] { action->setChecked(editor_.tool() == kind); });
    }
}

void ToolBar::addCentreCommand() {
    menu_->addSeparator();
    QAction* add =
        addMenuCommand(*menu_, "addAtCentre", tr("Add at the &Centre"), {}, [this] { addAtCentre(editor_); });
    add->setShortcuts({Qt::Key_N, Qt::Key_Insert});
    add->setAutoRepeat(false);
    add->setEnabled(false);
    connect(&editor_, &Editor::toolChanged, add,
            [this, add] { add->setEnabled(editor_.tool() != ToolKind::Select); });
}

void ToolBar::addOptions() {
    using enum ToolKind;
    constexpr double least = 0.05;
    constexpr double most = 1'000;
    addNumber({"wallThickness", tr("Thickness"), &ToolOptions::thickness, least, most, " m"}, {Wall});
    addNumber({"obstacleHeight", tr("Height"), &ToolOptions::height, least, most, " m"},
              {Box, Pillar, Wall, Polygon});
    addNumber({"doorwayWidth", tr("Width"), &ToolOptions::doorwayWidth, least, most, " m"}, {Doorway});
    addNumber({"rampWidth", tr("Width"), &ToolOptions::rampWidth, least, most, " m"}, {Ramp});
    addNumber({"slopeRise", tr("Height"), &ToolOptions::rise, least, most, " m"}, {Ramp, Platform});
    addNumber({"hillHeight", tr("Height"), &ToolOptions::hillHeight, least, most, " m"}, {Hill});
    addNumber({"zoneCount", tr("Count"), &ToolOptions::count, 1, limits::agents, ""}, {Spawn});

    species_->setObjectName("zoneSpecies");
    species_->setToolTip(tr("Species"));
    species_->setAccessibleName(tr("The zone's species"));
    species_->setFixedWidth(108);
    connect(species_, &QComboBox::currentIndexChanged, this, [this](int index) {
        setOption(&ToolOptions::species, static_cast<std::size_t>(std::max(index, 0)));
    });
    connect(species_, &QComboBox::activated, this,
            [this](int index) { emit speciesChosen(static_cast<std::size_t>(index)); });
    addOption({}, species_, {Spawn});
}

void ToolBar::addSnapping() {
    QAction* snap = menu_->addAction(icon("snap"), tr("S&nap"));
    snap->setObjectName("snap");
    snap->setShortcut(Qt::Key_G);
    snap->setToolTip(tr("Snap to the grid and to angles (G). Hold Ctrl to suspend it."));
    snap->setCheckable(true);
    snap->setChecked(editor_.options().snap);
    connect(snap, &QAction::toggled, this, [this](bool on) { setOption(&ToolOptions::snap, on); });
    addAction(snap);
    addNumber({"gridStep", tr("Grid step"), &ToolOptions::gridStep, 0.01, 1'000, " m"}, {});
    addNumber({"angleStep", tr("Angle step"), &ToolOptions::angleStep, 0.1, 90, "°"}, {});
}

void ToolBar::addOption(const QString& label, QWidget* input, const QList<ToolKind>& tools) {
    QList<QAction*> parts;
    if (!label.isEmpty()) {
        parts << addWidget(plainLabel(label, "muted"));
    }
    parts << addWidget(input);
    const auto showIfUsed = [this, parts, tools] {
        for (QAction* part : parts) {
            part->setVisible(tools.isEmpty() || tools.contains(editor_.tool()));
        }
    };
    connect(&editor_, &Editor::toolChanged, this, showIfUsed);
    showIfUsed();
}

void ToolBar::addNumber(const Number& number, const QList<ToolKind>& tools) {
    auto* box = new NumberBox;
    box->setObjectName(number.name);
    box->setToolTip(number.label);
    box->setAccessibleName(number.label);
    box->setDecimals(number.unit.isEmpty() ? 0 : 2);
    box->setRange(number.least, number.most);
    box->setSuffix(number.unit);
    box->setValue(editor_.options().*number.value);
    box->setFixedWidth(number.unit.isEmpty() ? 64 : 56);
    connect(box, &QDoubleSpinBox::valueChanged, &editor_,
            [this, option = number.value](double value) { setOption(option, value); });
    addOption(tools.isEmpty() ? QString() : number.label, box, tools);
}

void ToolBar::showSpecies(std::size_t species) {
    listSpecies();
    species_->setCurrentIndex(static_cast<int>(species));
}

void ToolBar::listSpecies() {
    QStringList names;
    for (const Species& species : editor_.bench().document.scenario().species) {
        names << toQString(species.name);
    }
    if (names == speciesNames_) {
        return;
    }
    const int place = species_->currentIndex();
    const qsizetype kept = names.indexOf(species_->currentText());
    speciesNames_ = names;
    species_->clear();
    for (const QString& name : names) {
        species_->addItem(swatch(colours::ofSpecies(species_->count())), name);
    }
    species_->setCurrentIndex(kept >= 0 ? static_cast<int>(kept)
                                        : std::min(std::max(place, 0), species_->count() - 1));
}

} // namespace throng::studio
