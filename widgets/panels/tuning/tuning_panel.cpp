#include "widgets/panels/tuning/tuning_panel.h"

#include "lab/built_in.h"
#include "widgets/panels/files/file_actions.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/scrolling.h"
#include "widgets/panels/tuning/control_list.h"
#include "widgets/panels/value_inputs.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QFormLayout>
#include <QToolButton>

#include <algorithm>
#include <utility>

namespace throng::studio {

TuningPanel::TuningPanel(Document& document, FileActions& files)
    : document_(document), builtIn_(builtInBehaviours()), species_(new ChoiceBox), behaviour_(new ChoiceBox),
      noSpecies_(plainLabel(tr("This scenario has no species."), "muted")),
      steepKey_(plainLabel({}, "steepKey")), chooser_(newChooser(files)), layout_(new QVBoxLayout) {
    noSpecies_->setContentsMargins(14, 14, 14, 14);
    layout_->setContentsMargins({});
    layout_->setSpacing(0);
    layout_->addWidget(chooser_);
    layout_->addWidget(noSpecies_);
    layout_->addStretch();
    auto* content = new QWidget;
    content->setLayout(layout_);

    setWidget(content);
    makeSidePanel(*this);
    setMinimumWidth(300);

    connect(&document, &Document::changed, this, &TuningPanel::refresh);
    connect(species_, &QComboBox::currentIndexChanged, this, [this] {
        refresh();
        emit speciesShown(selectedSpecies());
    });
    refresh();
}

QWidget* TuningPanel::newChooser(FileActions& files) {
    species_->setObjectName("species");
    species_->setAccessibleName(tr("Species"));
    species_->setIconSize({14, 14});
    species_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* chooser = new QWidget;
    auto* form = new QFormLayout(chooser);
    form->setContentsMargins(14, 4, 12, 2);
    form->setVerticalSpacing(3);
    form->setHorizontalSpacing(14);
    form->addRow(plainLabel(tr("Species"), "heading"), species_);
    form->addRow(plainLabel(tr("Behaviour")), newPresetRow(files));
    steepKey_->setObjectName("steepKey");
    steepKey_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    form->addRow(steepKey_);
    return chooser;
}

QLayout* TuningPanel::newPresetRow(FileActions& files) {
    behaviour_->setObjectName("behaviour");
    behaviour_->setAccessibleName(tr("Behaviour"));
    behaviour_->setToolTip(tr("Give this species a built-in set of parameters"));
    behaviour_->setPlaceholderText(tr("Custom"));
    behaviour_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(behaviour_, &QComboBox::activated, this,
            [this, &files](int index) { files.applyPreset(selectedSpecies(), behaviours_.at(index)); });

    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    row->addWidget(behaviour_, 1);
    const auto addButton = [&](const QString& name, const QIcon& picture, const QString& text,
                               const QString& help, void (FileActions::*work)(std::size_t)) {
        QAction* action =
            newCommand(*this, name, text, {}, [this, &files, work] { (files.*work)(selectedSpecies()); });
        action->setIcon(picture);
        action->setToolTip(help);
        addAction(action);
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        row->addWidget(button);
    };
    addButton("loadPreset", icon("open"), tr("&Load Preset…"), tr("Load a preset into this species"),
              &FileActions::loadPresetInto);
    addButton("savePreset", icon("save"), tr("Save &Preset As…"), tr("Save this species as a preset"),
              &FileActions::savePresetOf);
    return row;
}

void TuningPanel::showSpecies(std::optional<std::size_t> species) {
    if (species) {
        species_->setCurrentIndex(static_cast<int>(*species));
    }
}

std::size_t TuningPanel::selectedSpecies() const {
    return static_cast<std::size_t>(std::max(species_->currentIndex(), 0));
}

void TuningPanel::listSpecies() {
    QStringList names;
    for (const Species& species : document_.scenario().species) {
        names.append(toQString(species.name));
    }
    if (names == speciesNames_) {
        return;
    }
    // The same species stays chosen, whether it moves in the list or is renamed.
    qsizetype chosen = names.indexOf(species_->currentText());
    if (chosen < 0) {
        chosen = names.size() == speciesNames_.size() ? species_->currentIndex() : 0;
    }
    speciesNames_ = names;
    const QSignalBlocker blocker(species_);
    species_->clear();
    for (const QString& name : names) {
        species_->addItem(swatch(colours::ofSpecies(species_->count())), name);
    }
    species_->setCurrentIndex(static_cast<int>(chosen));
    emit speciesShown(selectedSpecies());
}

void TuningPanel::listBehaviours() {
    behaviours_.clear();
    behaviour_->clear();
    for (const Preset& preset : builtIn_) {
        if (preset.behaviour.model == subject_.model) {
            behaviours_.push_back(preset);
            behaviour_->addItem(toQString(preset.name));
        }
    }
}

void TuningPanel::buildRows() {
    std::vector<Control> controls;
    if (subject_.model) {
        controls = speciesControls(document_.scenario(), subject_.species);
    }
    std::ranges::move(settingControls(), std::back_inserter(controls));
    if (subject_.hasPlayer) {
        std::ranges::move(playerControls(), std::back_inserter(controls));
    }
    ControlList* const old = std::exchange(rows_, new ControlList(document_, controls));
    if (old != nullptr) {
        rows_->foldAs(*old);
        // Qt would pass the focus to the next field, which would swallow the one-key shortcuts.
        if (QWidget* focused = old->focusWidget()) {
            focused->clearFocus();
        }
        // One of its sliders may be in the middle of an event.
        old->setParent(nullptr);
        old->deleteLater();
    }
    layout_->insertWidget(layout_->count() - 1, rows_);
    rows_->show();
}

void TuningPanel::showSteepestSlope() {
    const Scenario& scenario = document_.scenario();
    const bool walks = subject_.model && !swims(*subject_.model);
    const float degrees = !walks ? 90 : scenario.species[selectedSpecies()].behaviour.maxSlope;
    steepKey_->setText(tr("Stripes mark any slope over %1°").arg(QString::number(degrees, 'g', 4)));
    steepKey_->setToolTip(
        plainToolTip(tr("Striped ground is too steep for %1").arg(species_->currentText().simplified())));
    steepKey_->setHidden(scenario.arena.isFlat() || !walks);
    if (std::exchange(steepestSlope_, degrees) != degrees) {
        emit steepestSlopeChanged();
    }
}

void TuningPanel::refresh() {
    listSpecies();
    const std::vector<Species>& all = document_.scenario().species;
    chooser_->setHidden(all.empty());
    noSpecies_->setVisible(all.empty());
    for (QAction* action : actions()) {
        action->setDisabled(all.empty());
    }

    const Behaviour* const behaviour = all.empty() ? nullptr : &all[selectedSpecies()].behaviour;
    const Subject subject{speciesNames_, selectedSpecies(),
                          behaviour != nullptr ? std::optional(behaviour->model) : std::nullopt,
                          document_.scenario().player.has_value()};
    if (std::exchange(subject_, subject) != subject || rows_ == nullptr) {
        listBehaviours();
        buildRows();
    }
    if (behaviour != nullptr) {
        const auto preset = std::ranges::find(behaviours_, *behaviour, &Preset::behaviour);
        behaviour_->setCurrentIndex(
            preset == behaviours_.end() ? -1 : static_cast<int>(preset - behaviours_.begin()));
    }
    rows_->refresh();
    showSteepestSlope();
}

} // namespace throng::studio
