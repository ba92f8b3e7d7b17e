#include "widgets/panels/experiments/goal_list.h"

#include "studies/goals.h"
#include "widgets/panels/experiments/captions.h"
#include "widgets/panels/experiments/form_parts.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QToolButton>

#include <algorithm>

namespace throng::studio {
namespace {

constexpr std::size_t usualGoals = 3;
constexpr int columnWidth = 72;
constexpr int removeWidth = 24;

// Walkers' order differs too much from seed to seed to start with, and swimmers' speed is given.
std::vector<std::string> usualMetrics(const Scenario& scenario) {
    const bool allSwim = std::ranges::all_of(
        scenario.species, [](const Species& species) { return swims(species.behaviour.model); });
    std::vector<std::string> metrics = behaviourMetrics();
    std::stable_partition(metrics.begin(), metrics.end(), [allSwim](const std::string& metric) {
        return allSwim ? metric != "speed_mean" : metric != "polarisation" && metric != "milling";
    });
    return metrics;
}

QLabel* newCell(const QString& text, int width, Qt::Alignment side) {
    QLabel* label = plainLabel(text, "muted");
    label->setFixedWidth(width);
    label->setAlignment(side | Qt::AlignVCenter);
    label->setContentsMargins(0, 0, 5, 0);
    return label;
}

QBoxLayout* newLine(QWidget* first, std::initializer_list<QWidget*> others) {
    auto* line = new QHBoxLayout;
    line->setContentsMargins({});
    line->setSpacing(5);
    line->addWidget(first, 1);
    for (QWidget* part : others) {
        line->addWidget(part);
    }
    return line;
}

} // namespace

class GoalList::Row : public QWidget {
public:
    Row(GoalList& list, Goal initial, bool isGiven) : goal(std::move(initial)), given(isGiven), list_(list) {
        setObjectName("goal");
        present_->setObjectName("present");
        outcome_->setObjectName("outcome");
        outcome_->setFixedWidth(resultColumnWidth);
        within_->setPrefix("± ");
        QToolButton* remove = newIconButton("removeGoal", "close", tr("Let this metric be what it may"));
        remove->setFixedWidth(removeWidth);
        setLayout(newLine(metric_, {present_, value_, within_, outcome_, remove}));

        const auto edited = [this] {
            refresh();
            emit list_.changed();
        };
        connect(metric_, &QComboBox::activated, this, [=, this](int index) {
            if (const std::string& chosen = list_.metrics_.at(index).first; chosen != goal.metric) {
                goal = {.metric = chosen};
                given = false;
                edited();
            }
        });
        connect(value_, &NumberBox::valueChanged, this, [=, this](double value) {
            goal.value = value;
            given = true;
            edited();
        });
        connect(within_, &NumberBox::valueChanged, this, [=, this](double value) {
            goal.within = value;
            edited();
        });
        connect(remove, &QToolButton::clicked, this, [this] {
            std::erase(list_.rows_, this);
            discardRow(this);
            emit list_.changed();
        });
        offerMetrics();
    }

    void offerMetrics() {
        metric_->clear();
        for (const auto& [name, caption] : list_.metrics_) {
            metric_->addItem(caption, toQString(name));
        }
        refresh();
    }

    bool hasValue() const { return given || list_.present_.contains(goal.metric); }

    void refresh() {
        const auto present = list_.present_.find(goal.metric);
        const bool known = present != list_.present_.end();
        present_->setText(known ? figureCaption(present->second) : "…");
        if (!given) {
            goal.value = known ? present_->text().toDouble() : 0;
        }
        showChoice(*metric_, toQString(goal.metric));
        showValue(*value_, goal.value);
        showValue(*within_, toleranceOf(goal));
    }

    void showOutcome(const GoalVerdict* verdict) {
        setStyleFlag(*outcome_, "changed", verdict != nullptr && !verdict->reached);
        outcome_->setText(verdict == nullptr ? QString()
                                             : figureCaption(verdict->found.mean) + "  " +
                                                   (verdict->reached ? tr("reached") : tr("missed")));
        outcome_->setToolTip(verdict == nullptr ? QString()
                                                : tr("95% interval: %1 to %2")
                                                      .arg(figureCaption(verdict->found.low),
                                                           figureCaption(verdict->found.high)));
    }

    Goal goal;
    bool given; // or else it follows the present value

private:
    GoalList& list_;
    ChoiceBox* metric_ = newChoiceBox("metric", tr("Metric"));
    QLabel* present_ = newCell({}, columnWidth, Qt::AlignRight);
    NumberBox* value_ = newValueBox("value", tr("The value to aim at"));
    NumberBox* within_ = newValueBox("within", tr("How near counts as reached"));
    QLabel* outcome_ = plainLabel();
};

GoalList::GoalList(const QList<QWidget*>& buttons)
    : layout_(new QVBoxLayout(this)), presentHeading_(newCell({}, columnWidth, Qt::AlignRight)) {
    QToolButton* add = newTextButton("addGoal", "add", tr("Metric"));
    QBoxLayout* top = newLine(plainLabel(tr("Goal"), "heading"), {});
    for (QWidget* button : buttons) {
        top->addWidget(button);
    }
    top->addWidget(add);
    layout_->setContentsMargins({});
    layout_->setSpacing(3);
    layout_->addLayout(top);
    layout_->addLayout(newLine(
        plainLabel(), {presentHeading_, newCell(tr("Aim at"), columnWidth, Qt::AlignRight),
                       newCell(tr("Within"), columnWidth, Qt::AlignRight),
                       newCell(tr("On fresh seeds"), resultColumnWidth + 5 + removeWidth, Qt::AlignLeft)}));
    connect(add, &QToolButton::clicked, this, [this] {
        addNext();
        emit changed();
    });
}

void GoalList::setScenario(const Scenario& scenario) {
    usual_ = usualMetrics(scenario);
    decltype(metrics_) metrics;
    for (const std::string& name : metricNames({.scenario = scenario, .bySpecies = true})) {
        metrics.emplace_back(name, metricAxis(scenario, name));
    }
    if (std::exchange(metrics_, metrics) == metrics) {
        return;
    }
    for (Row* row : std::exchange(rows_, {})) {
        if (std::ranges::any_of(metrics_,
                                [row](const auto& metric) { return metric.first == row->goal.metric; })) {
            rows_.push_back(row);
            row->offerMetrics();
        } else {
            discardRow(row);
        }
    }
    for (std::size_t count = rows_.empty() ? usualGoals : 0; count > 0; --count) {
        addNext();
    }
}

void GoalList::setPresent(Values present) {
    present_ = std::move(present);
    std::ranges::for_each(rows_, &Row::refresh);
}

void GoalList::markPresentOutdated(bool outdated) {
    presentHeading_->setText(outdated && !present_.empty() ? tr("Before") : tr("Now"));
}

void GoalList::followPresent() {
    for (Row* row : rows_) {
        row->given = false;
        row->refresh();
    }
}

void GoalList::setGoals(const std::vector<Goal>& goals) {
    std::ranges::for_each(std::exchange(rows_, {}), discardRow);
    for (const Goal& goal : goals) {
        addRow(goal, true);
    }
}

std::vector<Goal> GoalList::goals() const {
    std::vector<Goal> result;
    for (const Row* row : rows_) {
        if (!row->hasValue()) {
            throw InputError(tr("%1 has no goal yet. Type one, or start from the present values.")
                                 .arg(metricCaption(row->goal.metric))
                                 .toStdString());
        }
        result.push_back(row->goal);
    }
    return result;
}

void GoalList::showOutcome(const std::vector<GoalVerdict>& verdicts) {
    for (Row* row : rows_) {
        const auto found = std::ranges::find(verdicts, row->goal, &GoalVerdict::goal);
        row->showOutcome(found != verdicts.end() ? &*found : nullptr);
    }
}

void GoalList::addRow(const Goal& goal, bool given) {
    layout_->addWidget(rows_.emplace_back(new Row(*this, goal, given)));
}

void GoalList::addNext() {
    std::vector<std::string> candidates = usual_;
    for (const auto& metric : metrics_) {
        candidates.push_back(metric.first);
    }
    for (const std::string& metric : candidates) {
        if (std::ranges::none_of(rows_, [&](const Row* row) { return row->goal.metric == metric; })) {
            addRow({.metric = metric}, false);
            return;
        }
    }
}

} // namespace throng::studio
