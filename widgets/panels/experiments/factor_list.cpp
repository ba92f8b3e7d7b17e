#include "widgets/panels/experiments/factor_list.h"

#include "model/population.h"
#include "widgets/panels/experiments/captions.h"
#include "widgets/panels/experiments/form_parts.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <QToolButton>

#include <algorithm>

namespace throng::studio {
namespace {

enum class Spacing { Even, Logarithmic, List };

constexpr std::size_t stepsOfFirst = 11;
constexpr std::size_t stepsOfOthers = 6;

bool isNumeric(const Parameter& parameter) {
    return parameter.type() == ParameterType::Number || parameter.type() == ParameterType::Count;
}

Factor usualFactor(const Variable& variable, std::size_t steps) {
    const Parameter& parameter = *variable.parameter;
    Factor factor{.path = variable.path};
    if (!isNumeric(parameter)) {
        for (std::size_t value = 0; value < std::max<std::size_t>(parameter.choices.size(), 2); ++value) {
            factor.values.push_back(static_cast<double>(value));
        }
        return factor;
    }
    Interval interval{parameter.slider.min, std::max(parameter.slider.max, variable.value), steps};
    if (parameter.type() == ParameterType::Count) {
        interval.steps = std::min(steps, static_cast<std::size_t>(interval.to - interval.from) + 1);
    }
    factor.interval = interval;
    return factor;
}

// Those who write decimal commas part a list with semicolons.
QStringList wordsOf(QString list) {
    if (list.contains(';')) {
        list.replace(QRegularExpression(R"((?<=\d),(?=\d))"), ".");
    }
    return list.split(QRegularExpression(R"([,;\s]+)"), Qt::SkipEmptyParts);
}

double valueNamed(const Parameter& parameter, const QString& word) {
    const std::string text = word.toStdString();
    if (parameter.type() == ParameterType::Choice) {
        return choiceNamed(parameter, text);
    }
    if (parameter.type() == ParameterType::Switch &&
        QStringList{"on", "off", "true", "false"}.contains(word)) {
        return word == "on" || word == "true" ? 1 : 0;
    }
    if (const std::optional<double> number = parseNumber(text)) {
        return *number;
    }
    throw InputError("takes values such as 0.5, 1, 2, and not " + inQuotes(text));
}

} // namespace

class FactorList::Row : public QWidget {
public:
    Row(FactorList& list, Factor factor) : list_(list), factor_(std::move(factor)) {
        setObjectName("factor");
        spacing_->addItem(tr("even"), static_cast<int>(Spacing::Even));
        spacing_->addItem(tr("log"), static_cast<int>(Spacing::Logarithmic));
        spacing_->addItem(tr("list"), static_cast<int>(Spacing::List));
        spacing_->setFixedWidth(68);
        spacing_->setToolTip(tr("Even steps, steps of equal ratio, or a list of your own"));
        steps_->setUnit(tr("steps"));
        steps_->setFixedWidth(68);
        values_->setObjectName("values");
        values_->setAccessibleName(tr("Values"));
        outcome_->setObjectName("outcome");
        outcome_->setFixedWidth(resultColumnWidth);
        QToolButton* remove = newIconButton("removeFactor", "close", tr("Leave this parameter as it is"));

        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(5);
        layout->addWidget(parameter_, 1);
        for (QWidget* part : std::initializer_list<QWidget*>{from_, between_, to_, steps_, values_, spacing_,
                                                             outcome_, remove}) {
            layout->addWidget(part);
        }
        connectInputs();
        connect(remove, &QToolButton::clicked, this, [this] { list_.removeRow(this); });
        offerVariables();
    }

    const std::string& path() const { return factor_.path; }

    Factor factor() const {
        Factor result = factor_;
        if (!result.interval && values_->isModified()) {
            result.values.clear();
            withErrorPrefix(variableCaption(variable()).toStdString() + " ", [&] {
                for (const QString& word : wordsOf(values_->text())) {
                    result.values.push_back(valueNamed(*variable().parameter, word));
                }
            });
        }
        return result;
    }

    void offerVariables() {
        parameter_->clear();
        for (const Variable& offered : list_.variables_) {
            parameter_->addItem(variableCaption(offered), toQString(offered.path));
            parameter_->setItemData(
                parameter_->count() - 1,
                plainToolTip(toQString(offered.path + "\n" + std::string(offered.parameter->help))),
                Qt::ToolTipRole);
        }
        showFactor();
    }

    void showFactor() {
        const Parameter& parameter = *variable().parameter;
        const bool ranges = factor_.interval.has_value();
        const bool hasSteps = list_.use_ == Use::Grid;
        showChoice(*parameter_, toQString(factor_.path));
        if (ranges) {
            factor_.interval->steps = factor_.interval->steps > 0 ? factor_.interval->steps : stepsOfOthers;
            for (const auto& [box, value] :
                 {std::pair(from_, factor_.interval->from), std::pair(to_, factor_.interval->to)}) {
                box->setUnit(parameter.unit.size() <= 6 && parameter.type() == ParameterType::Number
                                 ? toQString(parameter.unit)
                                 : "");
                showValue(*box, value);
            }
            showValue(*steps_, static_cast<double>(factor_.interval->steps));
        } else if (!values_->isModified()) {
            QStringList words;
            for (const double value : factor_.values) {
                words << (parameter.type() == ParameterType::Switch ? bareValueCaption(parameter, value)
                                                                    : toQString(valueText(parameter, value)));
            }
            values_->setText(words.join(", "));
            values_->setCursorPosition(0);
        }
        showChoice(*spacing_, static_cast<int>(!ranges                         ? Spacing::List
                                               : factor_.interval->logarithmic ? Spacing::Logarithmic
                                                                               : Spacing::Even));
        spacing_->setEnabled(isNumeric(parameter));
        for (QWidget* part : std::initializer_list<QWidget*>{from_, between_, to_}) {
            part->setVisible(ranges);
        }
        steps_->setVisible(ranges && hasSteps);
        values_->setVisible(!ranges);
        values_->setFixedWidth(2 * from_->width() + between_->sizeHint().width() + 10 +
                               (hasSteps ? steps_->width() + 5 : 0));
        outcome_->setVisible(list_.use_ == Use::Tuning);
    }

    void showOutcome(const QString& text) { outcome_->setText(text); }

private:
    const Variable& variable() const { return *list_.variable(factor_.path); }

    void connectInputs() {
        const auto edit = [this](const std::function<void()>& change) {
            change();
            showFactor();
            emit list_.changed();
        };
        connect(parameter_, &QComboBox::activated, this, [=, this](int index) {
            if (const Variable& chosen = list_.variables_.at(index); chosen.path != factor_.path) {
                values_->setModified(false);
                edit([&] { factor_ = usualFactor(chosen, usualSteps()); });
            }
        });
        connect(spacing_, &QComboBox::activated, this,
                [=, this](int index) { edit([&] { space(static_cast<Spacing>(index)); }); });
        connect(from_, &NumberBox::valueChanged, this,
                [=, this](double value) { edit([&] { factor_.interval->from = value; }); });
        connect(to_, &NumberBox::valueChanged, this,
                [=, this](double value) { edit([&] { factor_.interval->to = value; }); });
        connect(steps_, &NumberBox::valueChanged, this, [=, this](double value) {
            edit([&] { factor_.interval->steps = static_cast<std::size_t>(value); });
        });
        connect(values_, &QLineEdit::textEdited, &list_, &FactorList::changed);
        connect(values_, &QLineEdit::returnPressed, values_, &QWidget::clearFocus);
    }

    std::size_t usualSteps() const { return list_.rows_.front() == this ? stepsOfFirst : stepsOfOthers; }

    void space(Spacing spacing) {
        if (spacing == Spacing::List) {
            if (const std::optional<Interval> range = std::exchange(factor_.interval, std::nullopt)) {
                factor_.values = {range->from, range->to};
                values_->setModified(false);
            }
            return;
        }
        if (!factor_.interval) {
            factor_ = usualFactor(variable(), usualSteps());
        }
        Interval& range = *factor_.interval;
        range.logarithmic = spacing == Spacing::Logarithmic;
        if (range.logarithmic && range.from <= 0 && range.to > 0) {
            range.from = variable().parameter->type() == ParameterType::Count ? 1 : range.to / 100;
        }
    }

    FactorList& list_;
    Factor factor_; // exact, whatever the boxes round; but a list that was typed is read from its box
    ChoiceBox* parameter_ = newChoiceBox("parameter", tr("Parameter"));
    NumberBox* from_ = newValueBox("from", tr("From"));
    QLabel* between_ = plainLabel(tr("to"), "muted");
    NumberBox* to_ = newValueBox("to", tr("To"));
    NumberBox* steps_ = newCountBox("steps", tr("How many values, both ends included"), 1, 1e9);
    QLineEdit* values_ = new QLineEdit;
    ChoiceBox* spacing_ = newChoiceBox("spacing", tr("Spacing"));
    QLabel* outcome_ = plainLabel({}, "warning");
};

FactorList::FactorList(const QString& heading, Use use, std::size_t usualCount)
    : use_(use), usualCount_(usualCount), layout_(new QVBoxLayout(this)) {
    QToolButton* add = newTextButton("addFactor", "add", tr("Parameter"));
    auto* top = new QHBoxLayout;
    top->addWidget(plainLabel(heading, "heading"), 1);
    top->addWidget(add);
    layout_->setContentsMargins({});
    layout_->setSpacing(3);
    layout_->addLayout(top);
    connect(add, &QToolButton::clicked, this, [this] {
        addNext();
        emit changed();
    });
}

void FactorList::setScenario(const Scenario& scenario) {
    std::size_t most = 0;
    for (std::size_t species = 0; species < scenario.species.size(); ++species) {
        if (const std::size_t count = populationOf(scenario, species); species == 0 || count > most) {
            most = count;
            commonestSpecies_ = scenario.species[species].name;
        }
    }
    const std::vector<Variable> before = std::exchange(variables_, variablesOf(scenario));
    const auto same = [](const Variable& one, const Variable& other) {
        return one.path == other.path && one.parameter == other.parameter;
    };
    if (std::ranges::equal(before, variables_, same)) {
        return;
    }
    for (Row* row : std::exchange(rows_, {})) {
        const Variable* now = variable(row->path());
        if (now != nullptr &&
            std::ranges::any_of(before, [&](const Variable& old) { return same(old, *now); })) {
            rows_.push_back(row);
            row->offerVariables();
        } else {
            discardRow(row);
        }
    }
    for (std::size_t count = rows_.empty() ? usualCount_ : 0; count > 0; --count) {
        addNext();
    }
}

void FactorList::setUse(Use use) {
    use_ = use;
    std::ranges::for_each(rows_, &Row::showFactor);
}

void FactorList::setFactors(const std::vector<Factor>& factors) {
    std::ranges::for_each(std::exchange(rows_, {}), discardRow);
    for (const Factor& factor : factors) {
        if (variable(factor.path) != nullptr) {
            addRow(factor);
        }
    }
}

std::vector<Factor> FactorList::factors() const {
    std::vector<Factor> result;
    std::ranges::transform(rows_, std::back_inserter(result), &Row::factor);
    return result;
}

void FactorList::showOutcome(const Study& tuned, const std::vector<double>& values) {
    for (Row* row : rows_) {
        const std::size_t place =
            std::ranges::find(tuned.vary, row->path(), &Factor::path) - tuned.vary.begin();
        QString text;
        if (place < values.size()) {
            const Variable start = variableAt(tuned.scenario, row->path());
            text = bareValueCaption(*start.parameter, start.value) + " → " +
                   valueCaption(*start.parameter, values[place]);
        }
        row->showOutcome(text);
    }
}

void FactorList::addRow(const Factor& factor) {
    layout_->addWidget(rows_.emplace_back(new Row(*this, factor)));
}

// The commonest species comes first, and of its parameters those that order or disorder a crowd.
void FactorList::addNext() {
    const auto appeal = [this](const Variable& candidate) {
        const Parameter& parameter = *candidate.parameter;
        return std::tuple(std::ranges::find(rows_, candidate.path, &Row::path) == rows_.end(),
                          candidate.owner == commonestSpecies_, parameter.type() == ParameterType::Number,
                          parameter.prominent, parameter.key.starts_with("alignment"));
    };
    const auto best = std::ranges::max_element(variables_, {}, appeal);
    if (best != variables_.end() && std::get<0>(appeal(*best))) {
        addRow(usualFactor(*best, rows_.empty() ? stepsOfFirst : stepsOfOthers));
    }
}

void FactorList::removeRow(Row* row) {
    std::erase(rows_, row);
    discardRow(row);
    emit changed();
}

const Variable* FactorList::variable(const std::string& path) const {
    const auto found = std::ranges::find(variables_, path, &Variable::path);
    return found != variables_.end() ? &*found : nullptr;
}

} // namespace throng::studio
