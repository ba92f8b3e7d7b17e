#include "widgets/panels/value_inputs.h"

#include "widgets/theme/colours.h"

#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QStyleOptionSlider>
#include <QStyledItemDelegate>
#include <QTimer>

#include <utility>

namespace throng::studio {

DragSlider::DragSlider() : QSlider(Qt::Horizontal) {
    setFocusPolicy(Qt::StrongFocus);
}

void DragSlider::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    const QRect handle = handleRect();
    pressX_ = event->pos().x();
    // Taking hold of the handle must not round a typed value to the slider's steps.
    moved_ = pressX_ < handle.left() || pressX_ > handle.right();
    grabOffset_ = moved_ ? handle.width() / 2 : pressX_ - handle.left();
    emit dragStarted();
    dragging_ = true;
    mouseMoveEvent(event);
}

void DragSlider::mouseMoveEvent(QMouseEvent* event) {
    moved_ = moved_ || event->pos().x() != pressX_;
    if (dragging_ && moved_) {
        setValue(QStyle::sliderValueFromPosition(minimum(), maximum(), event->pos().x() - grabOffset_,
                                                 width() - handleRect().width()));
    }
}

void DragSlider::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && std::exchange(dragging_, false)) {
        emit dragFinished();
    }
}

void DragSlider::keyPressEvent(QKeyEvent* event) {
    if (dragging_ && event->key() == Qt::Key_Escape) {
        cancelDrag();
    } else {
        QSlider::keyPressEvent(event);
    }
}

void DragSlider::focusOutEvent(QFocusEvent* event) {
    cancelDrag();
    QSlider::focusOutEvent(event);
}

void DragSlider::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

// A style sheet can only fill the groove from one end.
void DragSlider::paintEvent(QPaintEvent* event) {
    QSlider::paintEvent(event);
    if (minimum() >= 0) {
        return;
    }
    const QRect handle = handleRect();
    const int zero = QStyle::sliderPositionFromValue(minimum(), maximum(), 0, width() - handle.width()) +
                     handle.width() / 2;
    const int start = value() > 0 ? zero : handle.right() + 1;
    const int end = value() > 0 ? handle.left() : zero;
    if (start < end) {
        QPainter(this).fillRect(start, height() / 2 - 2, end - start, 4,
                                QColor(property("changed").toBool() ? colours::attention : colours::accent));
    }
}

QRect DragSlider::handleRect() const {
    QStyleOptionSlider option;
    initStyleOption(&option);
    return style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
}

void DragSlider::cancelDrag() {
    if (std::exchange(dragging_, false)) {
        emit dragCancelled();
    }
}

NumberBox::NumberBox() {
    // Qt's style sheets keep 1 kB for ever for a spin box's field, unless that has once been styled on its
    // own.
    connect(this, &QObject::destroyed, [field = lineEdit()] {
        field->setParent(nullptr);
        field->style()->polish(field);
        delete field;
    });
    // The same decimal point as in files and on the command line.
    setLocale(QLocale::c());
    setButtonSymbols(NoButtons);
    setAlignment(Qt::AlignRight);
    setKeyboardTracking(false);
    setFocusPolicy(Qt::StrongFocus);
    // While it has the focus, Space and Ctrl+Z go to its text instead of the studio.
    connect(this, &QAbstractSpinBox::editingFinished, this, &QWidget::clearFocus);
}

QString NumberBox::textFromValue(double value) const {
    QString text = QString::number(value, 'f', decimals());
    for (int spare = decimals() - usualDecimals_; spare > 0 && text.endsWith('0'); --spare) {
        text.chop(1);
    }
    return text.endsWith('.') ? text.chopped(1) : text;
}

// Many number pads type a comma for the decimal point.
QValidator::State NumberBox::validate(QString& text, int& position) const {
    if (decimals() > 0) {
        text.replace(',', '.');
    }
    return QDoubleSpinBox::validate(text, position);
}

void NumberBox::focusInEvent(QFocusEvent* event) {
    QDoubleSpinBox::focusInEvent(event);
    // Later, because the click that brought the focus has yet to place the cursor.
    QTimer::singleShot(0, this, [this, shown = text()] {
        if (hasFocus() && text() == shown) {
            selectAll();
        }
    });
}

void NumberBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

ChoiceBox::ChoiceBox() {
    setFocusPolicy(Qt::TabFocus);
    setItemDelegate(new QStyledItemDelegate(this));
}

void ChoiceBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace throng::studio
