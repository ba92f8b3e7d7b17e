#include "widgets/panels/tuning/control_row.h"

#include "widgets/panels/value_inputs.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace throng::studio {
namespace {

constexpr int finestDecimals = 4;
constexpr int numberBoxWidth = 104;
constexpr int shortNumberBoxWidth = 66;
constexpr int shortLabelWidth = 86;

QToolButton* newResetButton() {
    auto* button = new QToolButton;
    button->setProperty("role", "reset");
    button->setIcon(icon("reset"));
    button->setIconSize({14, 14});
    button->setFocusPolicy(Qt::TabFocus);
    QSizePolicy policy = button->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    button->setSizePolicy(policy);
    return button;
}

NumberBox* newNumberBox(const Control& control) {
    auto* box = new NumberBox;
    box->setAccessibleName(control.label);
    box->setDecimals(control.type == ParameterType::Count ? 0 : finestDecimals);
    // Any number gets through, to be refused with a reason. Qt would drop a digit, and turn 500 into 50.
    constexpr double unlimited = 1e12;
    box->setRange(control.zeroMeansAll ? 0 : -unlimited, unlimited);
    box->setUnit(control.unit);
    box->setSpecialValueText(control.zeroMeansAll ? ControlRow::tr("all") : QString());
    box->setFixedWidth(numberBoxWidth);
    return box;
}

} // namespace

ControlRow::ControlRow(Document& document, Control control)
    : document_(document), control_(std::move(control)), label_(plainLabel(control_.label)),
      reset_(newResetButton()) {
    setObjectName(control_.key);
    setToolTip(explanation());
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setHorizontalSpacing(4);
    layout->setVerticalSpacing(1);
    layout->setColumnStretch(control_.type == ParameterType::Choice ? 0 : 1, 1);
    layout->addWidget(label_, 0, 0);
    layout->addWidget(reset_, 0, 2);
    reset_->setAccessibleName(tr("Reset %1").arg(control_.label));
    connect(reset_, &QToolButton::clicked, this, [this] {
        if (const std::optional<double> saved = control_.read(document_.baseline())) {
            commit(*saved);
        }
    });

    if (control_.type == ParameterType::Switch) {
        tickBox_ = new QCheckBox;
        tickBox_->setAccessibleName(control_.label);
        tickBox_->setMinimumHeight(22);
        layout->addWidget(tickBox_, 0, 3);
        connect(tickBox_, &QCheckBox::clicked, this, [this](bool on) { commit(on ? 1 : 0); });
        return;
    }
    if (control_.type == ParameterType::Choice) {
        // The label may hold a species' name, of any length.
        label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        choiceBox_ = new ChoiceBox;
        choiceBox_->setAccessibleName(control_.label);
        choiceBox_->addItems(control_.choices);
        choiceBox_->setMinimumWidth(numberBoxWidth);
        layout->addWidget(choiceBox_, 0, 3);
        connect(choiceBox_, &QComboBox::activated, this, &ControlRow::commit);
        return;
    }
    numberBox_ = newNumberBox(control_);
    layout->addWidget(numberBox_, 0, 3);
    connect(numberBox_, &NumberBox::valueChanged, this, &ControlRow::commit);
    slider_ = new DragSlider;
    slider_->setAccessibleName(control_.label);
    // These take one line each, so that all that is prominent fits a laptop's screen.
    if (control_.prominent && control_.type == ParameterType::Number) {
        layout->setColumnMinimumWidth(0, shortLabelWidth);
        layout->addWidget(slider_, 0, 1);
        numberBox_->setFixedWidth(shortNumberBoxWidth);
    } else {
        layout->addWidget(slider_, 1, 0, 1, 4);
    }
    connectSlider();
}

void ControlRow::connectSlider() {
    connect(slider_, &DragSlider::dragStarted, this, [this] { document_.beginGesture(undoText()); });
    connect(slider_, &DragSlider::valueChanged, this, [this](int position) {
        if (slider_->isDragging()) {
            document_.updateGesture(changeTo(valueAt(position)));
        } else {
            commit(valueAt(position));
        }
    });
    connect(slider_, &DragSlider::dragFinished, &document_, &Document::endGesture);
    connect(slider_, &DragSlider::dragCancelled, &document_, &Document::cancelGesture);
    connect(&document_, &Document::gestureCancelled, slider_, &DragSlider::abandonDrag);
}

void ControlRow::refresh() {
    const double value = control_.read(document_.scenario()).value_or(0);
    const bool changed = isChanged();
    setStyleFlag(*label_, "changed", changed);
    reset_->setVisible(changed);
    if (changed) {
        const QString saved = describe(control_.read(document_.baseline()).value_or(0));
        reset_->setToolTip(tr("Reset to %1, as opened or last saved").arg(saved));
    }
    if (tickBox_ != nullptr) {
        tickBox_->setChecked(value != 0);
        return;
    }
    if (choiceBox_ != nullptr) {
        choiceBox_->setCurrentIndex(static_cast<int>(value));
        return;
    }

    const QSignalBlocker sliderBlocker(slider_);
    const QSignalBlocker boxBlocker(numberBox_);
    // The scale must not shift under the pointer.
    if (!slider_->isDragging()) {
        fitSliderTo(control_.sliderRange(document_.scenario(), document_.baseline()));
        slider_->setValue(positionOf(value));
    }
    setStyleFlag(*slider_, "changed", changed);
    numberBox_->setValue(value);
}

bool ControlRow::isChanged() const {
    const std::optional<double> saved = control_.read(document_.baseline());
    return saved && saved != control_.read(document_.scenario());
}

// The step is a power of ten, so a drag gives round values.
void ControlRow::fitSliderTo(Range range) {
    constexpr double fewestPositions = 60;
    const int decimals = -static_cast<int>(std::floor(std::log10((range.max - range.min) / fewestPositions)));
    range_ = range;
    step_ = std::pow(10, -std::min(decimals, numberBox_->decimals()));
    slider_->setRange(static_cast<int>(std::floor(range.min / step_ + 1e-6)),
                      static_cast<int>(std::ceil(range.max / step_ - 1e-6)));
    setStyleFlag(*slider_, "signed", range.min < 0);
    numberBox_->setSingleStep(step_);
    numberBox_->setUsualDecimals(std::max(decimals, 0));
}

int ControlRow::positionOf(double value) const {
    if (control_.zeroMeansAll && value == 0) {
        return slider_->maximum();
    }
    return static_cast<int>(std::lround(std::clamp(value, range_.min, range_.max) / step_));
}

double ControlRow::valueAt(int position) const {
    if (control_.zeroMeansAll && position == slider_->maximum()) {
        return 0;
    }
    return std::clamp(position * step_, range_.min, range_.max);
}

QString ControlRow::describe(double value) const {
    if (control_.type == ParameterType::Switch) {
        return value != 0 ? tr("on") : tr("off");
    }
    if (control_.type == ParameterType::Choice) {
        return control_.choices.value(static_cast<qsizetype>(value));
    }
    if (control_.zeroMeansAll && value == 0) {
        return tr("all");
    }
    return (toQString(numberText(value)) + " " + control_.unit).trimmed();
}

QString ControlRow::explanation() const {
    QStringList facts;
    if (control_.initial) {
        facts << tr("Key: %1").arg(control_.key) << tr("Default: %1").arg(describe(*control_.initial));
    }
    if (control_.type == ParameterType::Number || control_.type == ParameterType::Count) {
        facts << tr("Allowed: %1 to %2")
                     .arg(toQString(numberText(control_.allowed.min)), describe(control_.allowed.max));
    }
    return plainToolTip((control_.help + "\n\n" + facts.join('\n')).trimmed());
}

Document::Change ControlRow::changeTo(double value) const {
    return [this, value](Scenario& scenario) {
        withErrorPrefix(control_.label.toStdString() + " ", [&] { control_.write(scenario, value); });
    };
}

QString ControlRow::undoText() const {
    return tr("Change %1").arg(control_.label);
}

void ControlRow::commit(double value) {
    document_.edit(undoText(), changeTo(value));
}

} // namespace throng::studio
