#pragma once

#include "studies/study.h"
#include "studies/variables.h"

#include <QWidget>

class QBoxLayout;

namespace throng::studio {

// The parameters that an experiment varies, one to a line, with their ranges.
class FactorList : public QWidget {
    Q_OBJECT

public:
    enum class Use { Grid, Hypercube, Tuning };

    // Whenever it would be empty, it chooses `usualCount` parameters itself.
    FactorList(const QString& heading, Use use, std::size_t usualCount);

    // Keeps the lines whose parameters this scenario has too.
    void setScenario(const Scenario& scenario);
    void setUse(Use use);
    void setFactors(const std::vector<Factor>& factors);
    // Throws InputError for a list of values that cannot be read.
    std::vector<Factor> factors() const;
    // Beside each line that is among `tuned`: the value that it started from, and the one in `values`.
    void showOutcome(const Study& tuned, const std::vector<double>& values);

signals:
    void changed();

private:
    class Row;

    void addRow(const Factor& factor);
    void addNext();
    void removeRow(Row* row);
    const Variable* variable(const std::string& path) const;

    Use use_;
    std::size_t usualCount_;
    std::vector<Variable> variables_;
    std::string commonestSpecies_;
    std::vector<Row*> rows_;
    QBoxLayout* layout_;
};

} // namespace throng::studio
