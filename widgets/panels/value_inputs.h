#pragma once

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QSlider>

// Inputs for a panel that scrolls: all of them leave the mouse wheel to the panel.
namespace throng::studio {

// A horizontal slider that jumps to the pointer, and whose drag can be called off. One that goes below 0 is
// filled from there.
class DragSlider : public QSlider {
    Q_OBJECT

public:
    DragSlider();

    // Ignores the mouse until its next press.
    void abandonDrag() { dragging_ = false; }
    bool isDragging() const { return dragging_; }

signals:
    void dragStarted(); // before the first change of value
    void dragFinished();
    void dragCancelled(); // by Esc, or by losing the focus

private:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    QRect handleRect() const;
    void cancelDrag();

    bool dragging_ = false;
    int pressX_ = 0;
    int grabOffset_ = 0; // from the handle's left side to the pointer
    bool moved_ = false;
};

// Shows at least `usualDecimals`, and more where the value has them.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox();

    void setUsualDecimals(int decimals) { usualDecimals_ = decimals; }
    void setUnit(const QString& unit) { setSuffix(unit.isEmpty() || unit == "°" ? unit : " " + unit); }
    QString textFromValue(double value) const override;

private:
    QValidator::State validate(QString& text, int& position) const override;
    void focusInEvent(QFocusEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    int usualDecimals_ = 0;
};

class ChoiceBox : public QComboBox {
public:
    ChoiceBox();

private:
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace throng::studio
