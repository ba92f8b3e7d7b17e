#pragma once

#include "studies/tuning.h"

#include <QWidget>

#include <map>

class QBoxLayout;
class QLabel;

namespace throng::studio {

// What a tuning aims at, one metric to a line. A goal follows the present value until it is given another.
class GoalList : public QWidget {
    Q_OBJECT

public:
    using Values = std::map<std::string, double>; // by metric

    // The buttons join the heading.
    explicit GoalList(const QList<QWidget*>& buttons);

    // Keeps the lines whose metrics this scenario has too.
    void setScenario(const Scenario& scenario);
    void setPresent(Values present);
    void markPresentOutdated(bool outdated);
    void followPresent();
    void setGoals(const std::vector<Goal>& goals);
    // Throws InputError while a goal has no value.
    std::vector<Goal> goals() const;
    // Beside each line that has one of these goals.
    void showOutcome(const std::vector<GoalVerdict>& verdicts);

signals:
    void changed();

private:
    class Row;

    void addRow(const Goal& goal, bool given);
    void addNext();

    std::vector<std::pair<std::string, QString>> metrics_; // with their captions
    std::vector<std::string> usual_;                       // those to offer first
    Values present_;
    std::vector<Row*> rows_;
    QBoxLayout* layout_;
    QLabel* presentHeading_;
};

} // namespace throng::studio
