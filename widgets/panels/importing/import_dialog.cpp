#include "widgets/panels/importing/import_dialog.h"

#include "geometry/import/tiled_choice.h"
#include "geometry/import/words.h"
#include "model/limits.h"
#include "widgets/panels/importing/import_picture.h"
#include "widgets/panels/importing/import_walls.h"
#include "widgets/panels/progress_dialog.h"
#include "widgets/panels/value_inputs.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>

namespace throng::studio {
namespace {

// A large heightmap takes longer to lay out than a key takes to type.
constexpr std::chrono::milliseconds typingPause(200);

QString sentenceOf(const std::string& note) {
    const QString text = toQString(note);
    return text.left(1).toUpper() + text.mid(1) + ".";
}

QString scaleUnitOf(const Level& level) {
    return std::holds_alternative<CellMap>(level.content)        ? ImportDialog::tr("m a cell")
           : std::holds_alternative<WalkableArea>(level.content) ? ImportDialog::tr("m a unit")
           : std::holds_alternative<TiledMap>(level.content)     ? ImportDialog::tr("m a tile")
                                                                 : ImportDialog::tr("m a pixel");
}

} // namespace

ImportDialog::ImportDialog(Level level, Scenario open, QWidget* parent)
    : QDialog(parent), level_(std::make_shared<const Level>(std::move(level))), open_(std::move(open)),
      picture_(new ImportPicture), summary_(plainLabel()), notes_(new QPlainTextEdit) {
    setWindowTitle(tr("Import “%1”").arg(plainWindowTitle(toQString(level_->name))));
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    notes_->setObjectName("notes");
    notes_->setAccessibleName(tr("What is left out"));
    notes_->setReadOnly(true);
    notes_->setTabChangesFocus(true);
    notes_->setFrameShape(QFrame::NoFrame);
    notes_->setPlaceholderText(tr("Nothing is left out."));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    importButton_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    importButton_->setObjectName("accept");
    importButton_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QGridLayout(this);
    layout->setSpacing(10);
    layout->addWidget(picture_, 0, 0);
    layout->addWidget(summary_, 1, 0);
    layout->addWidget(notes_, 2, 0);
    layout->addWidget(newOptions(), 0, 1, 3, 1);
    layout->addWidget(buttons, 3, 0, 1, 2);
    layout->setRowStretch(0, 1);
    notes_->setFixedHeight(fontMetrics().lineSpacing() * (walls_ != nullptr ? 7 : 4) + 10);
    resize(QSize(980, 640).boundedTo(screen()->availableSize() * 0.9));
    importButton_->setFocus();
    pause_.setSingleShot(true);
    pause_.setInterval(typingPause);
    pause_.callOnTimeout(this, &ImportDialog::refresh);
    refresh();
}

QWidget* ImportDialog::newOptions() {
    const bool isHeightmap = std::holds_alternative<HeightImage>(level_->content);
    auto* panel = new QWidget;
    panel->setFixedWidth(fontMetrics().averageCharWidth() * 44);
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    auto* form = new QFormLayout;
    column->addLayout(form);

    scale_ = addNumber(*form, "scale", tr("&Scale"), scaleUnitOf(*level_),
                       [this](double metres) { options_.cellSize = metres; });
    width_ = addNumber(*form, "width", tr("&West to east"), tr("m"),
                       [this](double metres) { options_.cellSize = metres / cellsAcross_; });
    width_->setDecimals(2);
    height_ = addNumber(*form, "height", isHeightmap ? tr("Terrain &height") : tr("Wall &height"), tr("m"),
                        [this](double metres) { options_.height = static_cast<float>(metres); });
    height_->setDecimals(3);
    agents_ = addNumber(*form, "agents", tr("&Zombies"), {},
                        [this](double count) { options_.agents = static_cast<std::size_t>(count); });
    agents_->setDecimals(0);
    agents_->setRange(0, limits::agents);

    if (isHeightmap) {
        addHeightmapOptions(*form);
    }
    if (const auto* map = std::get_if<TiledMap>(&level_->content); map != nullptr && !map->groups.empty()) {
        addTiledOptions(*form, *map);
        column->addSpacing(6);
        column->addWidget(plainLabel(tr("Which objects are walls"), "heading"));
        column->addWidget(walls_, 1);
    } else {
        column->addStretch();
    }
    return panel;
}

void ImportDialog::addHeightmapOptions(QFormLayout& form) {
    const auto addSwitch = [&](const QString& name, const QString& label, const QString& help, bool& value) {
        auto* box = new QCheckBox(label);
        box->setObjectName(name);
        box->setToolTip(plainToolTip(help));
        form.addRow(box);
        connect(box, &QCheckBox::toggled, this, [this, &value](bool on) {
            value = on;
            refreshSoon();
        });
    };
    addSwitch("keepSpikes", tr("&Keep spikes"),
              tr("Otherwise, lone pixels far off the ground around them are levelled."), options_.keepSpikes);
    addSwitch("under", tr("Put it &under the open level"),
              tr("It becomes that level's terrain, as one step that can be undone."), under_);
}

void ImportDialog::addTiledOptions(QFormLayout& form, const TiledMap& map) {
    const auto isLines = [](const TiledGroup& group) { return group.form == TiledGroup::Form::Lines; };
    if (std::any_of(map.groups.begin(), map.groups.end(), isLines)) {
        NumberBox* width = addNumber(form, "lineWidth", tr("&Line width"), tr("m"), [this](double metres) {
            options_.lineWidth = static_cast<float>(metres);
        });
        const QSignalBlocker quiet(width);
        width->setValue(usualLineWidth);
    }
    walls_ = new ImportWalls(map, chooseWalls(map, options_));
    connect(walls_, &QTreeWidget::itemChanged, this, [this] { refreshSoon(); });
}

NumberBox* ImportDialog::addNumber(QFormLayout& form, const QString& name, const QString& label,
                                   const QString& unit, const std::function<void(double)>& choose) {
    auto* box = new NumberBox;
    box->setObjectName(name);
    box->setDecimals(6);
    box->setRange(0, limits::arenaSize);
    box->setUnit(unit);
    box->setKeyboardTracking(true);
    form.addRow(label, box);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, box, choose](double value) {
        choose(value);
        refreshSoon(box);
    });
    return box;
}

void ImportDialog::refreshSoon(const NumberBox* typedIn) {
    typedIn_ = typedIn;
    importButton_->setEnabled(true); // accept() finds out whether the options fit
    pause_.start();
}

bool ImportDialog::refresh() {
    pause_.stop();
    if (walls_ != nullptr) {
        options_.walls = walls_->walls();
    }
    bool fits = true;
    try {
        outcome_ = layOut();
        picture_->showImport(outcome_);
        summary_->setText(summary());
        QStringList notes;
        for (const std::string& note : outcome_.notes) {
            notes.append(sentenceOf(note));
        }
        notes_->setPlainText(notes.join('\n'));
    } catch (const InputError& error) {
        fits = false;
        summary_->setText(sentenceOf(error.what()));
    }
    setStyleFlag(*summary_, "changed", !fits);
    importButton_->setEnabled(fits);

    const auto show = [&](NumberBox* box, double value) {
        const QSignalBlocker quiet(box);
        if (box != typedIn_) {
            box->setValue(value);
        }
    };
    show(height_, options_.height.value_or(outcome_.height));
    if (!under_) {
        show(scale_, options_.cellSize.value_or(outcome_.cellSize));
    }
    if (fits && !under_) {
        cellsAcross_ = outcome_.scenario.arena.bounds.size().x / outcome_.cellSize;
        show(width_, outcome_.scenario.arena.bounds.size().x);
        show(agents_, outcome_.scenario.spawns.front().count);
    }
    scale_->setEnabled(!under_);
    width_->setEnabled(!under_ && cellsAcross_ > 0);
    agents_->setEnabled(!under_);
    return fits;
}

Import ImportDialog::layOut() {
    const auto work = [level = level_, options = options_,
                       above = under_ ? std::optional(open_) : std::nullopt] {
        return above ? importUnder(*above, *level, options) : importLevel(*level, options);
    };
    std::optional<Import> result =
        awaitResult(isVisible() ? this : parentWidget(), tr("Laying out the level…"), work);
    if (!result) {
        throw InputError(tr("laying it out was cancelled. Change an option to try again").toStdString());
    }
    return std::move(*result);
}

QString ImportDialog::summary() const {
    const Arena& arena = outcome_.scenario.arena;
    QStringList parts{tr("%1 × %2 m").arg(arena.bounds.size().x).arg(arena.bounds.size().y),
                      tr("%1 m² free").arg(toQString(areaText(outcome_.freeArea)))};
    if (!arena.obstacles.empty() || !arena.terrain) {
        parts.append(toQString(counted(arena.obstacles.size(), "obstacle")));
    }
    if (arena.terrain) {
        const double steep = 100 * (1 - walkableShareOf(*arena.terrain));
        parts.append(steep == 0 ? tr("none too steep to walk")
                                : tr("%1% too steep to walk (tinted)").arg(std::ceil(steep)));
    }
    return parts.join("  ·  ");
}

void ImportDialog::accept() {
    if (pause_.isActive() ? refresh() : importButton_->isEnabled()) {
        QDialog::accept();
    }
}

} // namespace throng::studio
