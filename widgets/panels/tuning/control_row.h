#pragma once

#include "widgets/document/document.h"
#include "widgets/panels/tuning/control.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QToolButton;

namespace throng::studio {

class DragSlider;
class NumberBox;

// A label, a reset button, and a slider with its number box, a tick box or a list of choices. Its object
// name is the control's key.
class ControlRow : public QWidget {
    Q_OBJECT

public:
    ControlRow(Document& document, Control control);

    void refresh();
    bool isChanged() const; // since the scenario was opened or saved

private:
    void connectSlider();
    void fitSliderTo(Range range);
    int positionOf(double value) const;
    double valueAt(int position) const;
    QString describe(double value) const;
    QString explanation() const;
    Document::Change changeTo(double value) const;
    QString undoText() const;
    void commit(double value);

    Document& document_;
    const Control control_;
    QLabel* label_;
    QToolButton* reset_;
    // A switch has the first, a choice the second, and any other control the other two.
    QCheckBox* tickBox_ = nullptr;
    QComboBox* choiceBox_ = nullptr;
    NumberBox* numberBox_ = nullptr;
    DragSlider* slider_ = nullptr;
    Range range_;
    double step_ = 1; // of the value, for each position of the slider
};

} // namespace throng::studio
