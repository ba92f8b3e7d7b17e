#pragma once

#include "studies/study.h"
#include "widgets/panels/value_inputs.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QToolButton;

// The small pieces that the experiments' forms are made of.
namespace throng::studio {

constexpr int resultColumnWidth = 124;

NumberBox* newValueBox(const QString& name, const QString& accessibleName);
NumberBox* newCountBox(const QString& name, const QString& accessibleName, double least, double most);
// It takes the width that it is given, however long its choices are.
ChoiceBox* newChoiceBox(const QString& name, const QString& accessibleName);
QToolButton* newIconButton(const QString& name, const QString& picture, const QString& toolTip);
QToolButton* newTextButton(const QString& name, const QString& picture, const QString& text);
QLabel* newWrappedLabel(const QString& name, const char* role = "");

// These send no signal.
void showValue(NumberBox& box, double value);
void showChoice(ChoiceBox& box, const QVariant& data);

// Takes a row off the screen at once, even from within one of its own signals.
void discardRow(QWidget* row);

// How many seeds each point runs on, and for how long.
class RunLength : public QWidget {
    Q_OBJECT

public:
    RunLength();

    void showStudy(const Study& study);
    void applyTo(Study& study) const;
    // At the start of the same line.
    void prepend(const QList<QWidget*>& widgets);

signals:
    void changed();

private:
    QBoxLayout* layout_;
    NumberBox* seeds_;
    NumberBox* ticks_;
    NumberBox* warmup_;
};

} // namespace throng::studio
