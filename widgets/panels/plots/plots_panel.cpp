#include "widgets/panels/plots/plots_panel.h"

#include "lab/density_unit.h"
#include "widgets/panels/plots/histogram_chart.h"
#include "widgets/panels/plots/time_chart.h"
#include "widgets/panels/value_inputs.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QScreen>
#include <QStackedLayout>
#include <QToolButton>

#include <algorithm>

namespace throng::studio {
namespace {

using namespace std::chrono_literals;

// A branch may number its species otherwise, or have one that its original lacks.
Plotted::Run runOf(const MetricHistory& history, const FramePtr& frame, const QString& speciesName) {
    if (!frame || speciesName.isEmpty()) {
        return {&history, std::nullopt};
    }
    const std::vector<Species>& species = frame->scenario->species;
    const auto found = std::ranges::find(species, speciesName.toStdString(), &Species::name);
    return found == species.end() ? Plotted::Run() : Plotted::Run{&history, found - species.begin()};
}

} // namespace

PlotsPanel::PlotsPanel(LiveSimulation& simulation)
    : simulation_(simulation), species_(new ChoiceBox), updates_(150ms, [this] { refresh(); }) {
    auto* choices = new QVBoxLayout;
    choices->setSpacing(2);
    auto* pages = new QStackedLayout;
    const auto addPage = [&](const QString& name, const QString& title,
                             std::initializer_list<Chart*> charts) {
        auto* page = new QWidget;
        auto* row = new QHBoxLayout(page);
        row->setContentsMargins({});
        row->setSpacing(0);
        for (Chart* chart : charts) {
            row->addWidget(chart, 1);
            charts_.push_back(chart);
            if (const auto* curves = qobject_cast<TimeChart*>(chart)) {
                connect(curves, &TimeChart::clicked, this, &PlotsPanel::seek);
            }
        }
        auto* tab = new QToolButton;
        tab->setObjectName(name);
        tab->setProperty("role", "tab");
        tab->setText(title);
        tab->setCheckable(true);
        tab->setAutoExclusive(true);
        tab->setChecked(pages->addWidget(page) == 0);
        tab->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        choices->addWidget(tab);
        connect(tab, &QToolButton::clicked, this, [this, pages, page] {
            pages->setCurrentWidget(page);
            refresh();
        });
    };
    density_ = new TimeChart("densityPlot", tr("Density"), tr("per m²"),
                             {{tr("mean"), &Metrics::densityMean}, {tr("max"), &Metrics::densityMax}});
    addPage("crowdingPlots", tr("Crowding"),
            {density_,
             new TimeChart("neighboursPlot", tr("Neighbours"), tr("per agent"),
                           {{tr("mean"), &Metrics::neighboursMean}, {tr("max"), &Metrics::neighboursMax}}),
             new HistogramChart});
    constexpr double fewAgents = 4; // enough that the axis has no fractions of one
    addPage("behaviourPlots", tr("Behaviour"),
            {new TimeChart("atPlayerPlot", tr("At the player"), tr("agents"),
                           {{{}, &Metrics::atPlayer, fewAgents, true}}),
             new TimeChart("stuckPlot", tr("Stuck"), tr("agents"), {{{}, &Metrics::stuck, fewAgents, true}}),
             new TimeChart("polarisationPlot", tr("Polarisation"), tr("0 to 1"),
                           {{{}, &Metrics::polarisation, 1}})});

    species_->setObjectName("plottedSpecies");
    species_->setAccessibleName(tr("Plotted species"));
    species_->setFixedWidth(102);
    species_->addItem(tr("All species"));
    connect(species_, &QComboBox::currentIndexChanged, this, &PlotsPanel::refresh);
    choices->addSpacing(8);
    choices->addWidget(species_);
    choices->addStretch();

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 6, 0, 2);
    layout->setSpacing(4);
    layout->addLayout(choices);
    layout->addLayout(pages, 1);
    setMinimumSize(730, 156);
    for (const auto change :
         {&LiveSimulation::historyChanged, &LiveSimulation::timelineChanged, &LiveSimulation::frameArrived}) {
        connect(&simulation, change, &updates_, &Throttle::request);
    }
}

QSize PlotsPanel::sizeHint() const {
    return {900, std::clamp(screen()->availableSize().height() / 5, 165, 260)};
}

void PlotsPanel::showEvent(QShowEvent* /*event*/) {
    updates_.request();
}

void PlotsPanel::listSpecies() {
    QStringList names;
    for (const Species& species : simulation_.frame()->scenario->species) {
        names.append(toQString(species.name));
    }
    if (names != speciesNames_) {
        const int chosen = species_->currentIndex();
        const qsizetype kept = chosen > 0 ? names.indexOf(speciesNames_[chosen - 1]) + 1 : 0;
        const QSignalBlocker blocker(species_);
        species_->setMaxCount(1);
        species_->setMaxCount(static_cast<int>(names.size()) + 1);
        species_->addItems(names);
        species_->setCurrentIndex(static_cast<int>(kept));
        speciesNames_ = names;
    }
}

void PlotsPanel::refresh() {
    if (!isVisible() || !simulation_.frame()) {
        return;
    }
    listSpecies();
    const Scenario& scenario = *simulation_.frame()->scenario;
    const auto timeOf = [&](std::uint64_t tick) {
        return static_cast<double>(tick) / scenario.settings.tickRate;
    };
    Plotted plotted{.tick = simulation_.playhead(),
                    .time = timeOf(simulation_.playhead()),
                    .isLive = simulation_.timeline().isLive,
                    .speciesName = speciesNames_.value(species_->currentIndex() - 1)};
    plotted.run = runOf(simulation_.history(), simulation_.frame(), plotted.speciesName);
    if (const std::optional<Original>& original = simulation_.timeline().original) {
        plotted.original =
            runOf(simulation_.originalHistory(), simulation_.originalFrame(), plotted.speciesName);
        plotted.fork = timeOf(original->fork);
    }
    const std::span<const Species> all = scenario.species;
    density_->labelValues(
        tr("per %1").arg(densityUnit(plotted.run.species ? all.subspan(*plotted.run.species, 1) : all)));
    for (Chart* chart : charts_) {
        if (chart->isVisible()) {
            chart->present(plotted);
        }
    }
}

// A click beyond all that has happened does not run the simulation there.
void PlotsPanel::seek(double time) {
    if (!simulation_.frame()) {
        return;
    }
    const TickRange reach = simulation_.timeline().reach();
    const double tick = std::round(std::max(time, 0.0) * simulation_.frame()->scenario->settings.tickRate);
    simulation_.seek(std::clamp(static_cast<std::uint64_t>(tick), reach.first, reach.last));
}

} // namespace throng::studio
