#include "widgets/panels/insight/inspector.h"

#include "lab/insight/rules.h"
#include "widgets/panels/insight/rule_row.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/scrolling.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/tools/picking.h"
#include "widgets/viewport/inks.h"
#include "widgets/viewport/viewport.h"

#include <QBoxLayout>
#include <QToolButton>

namespace throng::studio {
namespace {

using namespace std::chrono_literals;

QString waitText(const Agent& agent) {
    if (!agent.everSteered) {
        return Inspector::tr("not steered yet");
    }
    return (agent.ticksSinceSteered == 1 ? Inspector::tr("%1 tick since steered")
                                         : Inspector::tr("%1 ticks since steered"))
        .arg(groupedDigits(agent.ticksSinceSteered));
}

QString stateText(const Inspection& inspection) {
    const std::size_t neighbours = inspection.decision.neighbours.size();
    const QString count = (neighbours == 1 ? Inspector::tr("%1 neighbour") : Inspector::tr("%1 neighbours"))
                              .arg(groupedDigits(neighbours));
    QStringList states;
    for (const auto& [holds, word] : {std::pair(inspection.decision.blocked, Inspector::tr("blocked")),
                                      std::pair(inspection.decision.lunging, Inspector::tr("lunging")),
                                      std::pair(inspection.agent.stuck, Inspector::tr("stuck"))}) {
        if (holds) {
            states.append(word);
        }
    }
    return states.isEmpty() ? count : count + " · " + states.join(", ");
}

} // namespace

Inspector::Inspector(const Document& document, LiveSimulation& simulation, Viewport& viewport)
    : document_(document), simulation_(simulation), viewport_(viewport), title_(plainLabel({}, "heading")),
      pace_(plainLabel({}, "muted")), state_(plainLabel({}, "muted")), follow_(new QToolButton),
      release_(new QToolButton), rules_(new QVBoxLayout), updates_(100ms, [this] { refresh(); }) {
    title_->setObjectName("inspected");
    pace_->setObjectName("inspectedPace");
    state_->setObjectName("inspectedState");
    for (QLabel* label : {title_, pace_, state_}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(12, 2, 8, 2);
    layout->setSpacing(1);
    layout->addLayout(newHeading());
    layout->addWidget(pace_);
    layout->addWidget(state_);
    layout->addSpacing(5);
    layout->addLayout(rules_);
    layout->addStretch();

    setWidget(content);
    makeSidePanel(*this);

    connect(&simulation, &LiveSimulation::frameArrived, this, &Inspector::useFrame);
    connect(&simulation, &LiveSimulation::mutingChanged, this, &Inspector::refresh);
    connect(&document, &Document::replaced, this, [this] { inspect(std::nullopt); });
}

QLayout* Inspector::newHeading() {
    follow_->setObjectName("follow");
    follow_->setProperty("role", "switch");
    follow_->setText(tr("Follow"));
    follow_->setToolTip(tr("Keep the camera on this agent"));
    follow_->setCheckable(true);
    connect(follow_, &QToolButton::toggled, this, &Inspector::closeIn);
    QAction* follow = newCommand(*this, "follow", tr("Fo&llow the Agent"), Qt::SHIFT | Qt::Key_A,
                                 [this] { follow_->toggle(); });
    follow->setCheckable(true);
    connect(follow_, &QToolButton::toggled, follow, &QAction::setChecked);
    // Esc is the editor's too, so it is only named here.
    QAction* release = newCommand(*this, "stopInspecting", tr("Stop Inspectin&g\tEsc"), {},
                                  [this] { inspect(std::nullopt); });
    addActions({follow, release});
    follow->setEnabled(false);
    release->setEnabled(false);

    release_->setObjectName("stopInspecting");
    release_->setProperty("role", "reset");
    release_->setIcon(icon("close"));
    release_->setToolTip(tr("Stop inspecting (Esc)"));
    release_->setAccessibleName(tr("Stop inspecting"));
    connect(release_, &QToolButton::clicked, release, &QAction::trigger);

    title_->setMinimumHeight(24);
    auto* heading = new QHBoxLayout;
    heading->setSpacing(2);
    heading->addWidget(title_, 1);
    heading->addWidget(follow_);
    heading->addWidget(release_);
    return heading;
}

void Inspector::inspect(std::optional<std::uint32_t> id) {
    Watch watch = simulation_.watch();
    if (std::exchange(watch.inspected, id) != id) {
        simulation_.setWatch(watch);
        newlyPicked_ = id.has_value();
        follow_->setChecked(id && follow_->isChecked());
        for (QAction* action : actions()) {
            action->setEnabled(id.has_value());
        }
        refresh();
    }
}

void Inspector::showSpecies(std::size_t species) {
    species_ = species;
    refresh();
}

// The frame may still tell of the agent that was inspected before.
const Inspection* Inspector::inspection() const {
    const FramePtr& frame = simulation_.frame();
    const bool found = frame && frame->insight && frame->insight->inspection &&
                       frame->insight->inspection->agent.id == simulation_.watch().inspected;
    return found ? &*frame->insight->inspection : nullptr;
}

const Species* Inspector::shownSpecies() const {
    if (const Inspection* found = inspection()) {
        return &simulation_.frame()->scenario->species[found->agent.species];
    }
    const std::vector<Species>& all = document_.scenario().species;
    return species_ < all.size() ? &all[species_] : nullptr;
}

void Inspector::useFrame() {
    if (const Inspection* found = inspection()) {
        if (std::exchange(newlyPicked_, false)) {
            emit speciesPicked(found->agent.species);
        }
        if (follow_->isChecked()) {
            viewport_.centreOn(toQt(found->agent.position));
        }
    }
    updates_.request();
}

// It never backs away.
void Inspector::closeIn() {
    const Inspection* found = inspection();
    if (found == nullptr || !follow_->isChecked()) {
        return;
    }
    const OrbitCamera& camera = viewport_.camera();
    const float shown = camera.metresPerPixel() *
                        static_cast<float>(std::min(camera.size().width(), camera.size().height())) / 2;
    const Behaviour& behaviour = shownSpecies()->behaviour;
    viewport_.closeIn(toQt(found->agent.position),
                      std::min(shown, std::max(2.5F * behaviour.sightRadius(), 20 * behaviour.radius)));
}

void Inspector::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void Inspector::refresh() {
    if (!isVisible()) {
        return;
    }
    const Species* species = shownSpecies();
    showFacts(species);
    listRules(species != nullptr ? std::optional(species->behaviour.model) : std::nullopt);
    if (species == nullptr) {
        return;
    }
    const Inspection* found = inspection();
    float whole = 0;
    for (const RuleRow* row : rows_) {
        whole += found != nullptr ? shareOf(found->decision, row->rule().key) : 0;
    }
    const Muting& muting = simulation_.muting();
    for (RuleRow* row : rows_) {
        const std::string_view key = row->rule().key;
        row->showShare(found != nullptr ? std::optional(shareOf(found->decision, key)) : std::nullopt, whole);
        row->showVoice(muting.voiceOf(*species, key), muting.silences(*species, key));
    }
}

void Inspector::showFacts(const Species* species) {
    const std::optional<std::uint32_t> id = simulation_.watch().inspected;
    const QString name = species != nullptr ? toQString(species->name).simplified() : QString();
    const QString rulesOfSpecies = species != nullptr ? tr("Rules of %1").arg(name) : tr("No species");
    follow_->setVisible(id.has_value());
    release_->setVisible(id.has_value());
    if (const Inspection* found = inspection()) {
        title_->setText(tr("Agent %1 · %2").arg(QString::number(*id), name));
        pace_->setText(
            tr("%1 m/s · %2")
                .arg(QString::number(glm::length(found->agent.velocity), 'f', 2), waitText(found->agent)));
        state_->setText(stateText(*found));
    } else if (id) {
        title_->setText(tr("Agent %1").arg(*id));
        pace_->setText(newlyPicked_ && !simulation_.isUpToDate() ? QString()
                                                                 : tr("Removed, or not spawned yet."));
        state_->setText(rulesOfSpecies);
    } else {
        title_->setText(rulesOfSpecies);
        pace_->setText(tr("Click an agent to see why it moves."));
        state_->setText(tr("M mutes a rule, and S makes it solo."));
    }
}

void Inspector::listRules(std::optional<Model> model) {
    if (std::exchange(model_, model) == model) {
        return;
    }
    qDeleteAll(rows_);
    rows_.clear();
    if (!model) {
        return;
    }
    for (const Parameter* rule : rulesOf(*model)) {
        auto* row = new RuleRow(*rule, swims(*model) ? "°/s" : "", ruleColour(rows_.size()));
        rows_.push_back(row);
        rules_->addWidget(row);
        connect(row, &RuleRow::voiceChosen, this, [this, rule, model](Voice voice) {
            if (const Species* species = shownSpecies(); species && species->behaviour.model == model) {
                Muting muting = simulation_.muting();
                muting.set(*species, rule->key, voice);
                simulation_.setMuting(muting);
            }
        });
    }
}

} // namespace throng::studio
