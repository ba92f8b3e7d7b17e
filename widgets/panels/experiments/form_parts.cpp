#include "widgets/panels/experiments/form_parts.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QToolButton>

namespace throng::studio {

NumberBox* newValueBox(const QString& name, const QString& accessibleName) {
    auto* box = new NumberBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setToolTip(accessibleName);
    box->setDecimals(4);
    // Any number gets through, to be refused with a reason.
    box->setRange(-1e12, 1e12);
    box->setFixedWidth(72);
    return box;
}

NumberBox* newCountBox(const QString& name, const QString& accessibleName, double least, double most) {
    NumberBox* box = newValueBox(name, accessibleName);
    box->setDecimals(0);
    box->setRange(least, most);
    box->setFixedWidth(58);
    return box;
}

ChoiceBox* newChoiceBox(const QString& name, const QString& accessibleName) {
    auto* box = new ChoiceBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(3);
    box->setMaxVisibleItems(20);
    return box;
}

QToolButton* newIconButton(const QString& name, const QString& picture, const QString& toolTip) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setIcon(icon(picture));
    button->setIconSize({14, 14});
    button->setToolTip(toolTip);
    button->setAccessibleName(toolTip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton* newTextButton(const QString& name, const QString& picture, const QString& text) {
    QToolButton* button = newIconButton(name, picture, {});
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

QLabel* newWrappedLabel(const QString& name, const char* role) {
    QLabel* label = plainLabel({}, role);
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

void showValue(NumberBox& box, double value) {
    if (box.value() != value) {
        const QSignalBlocker blocker(box);
        box.setValue(value);
    }
}

void showChoice(ChoiceBox& box, const QVariant& data) {
    const QSignalBlocker blocker(box);
    box.setCurrentIndex(box.findData(data));
}

void discardRow(QWidget* row) {
    row->setParent(nullptr);
    row->deleteLater();
}

RunLength::RunLength()
    : layout_(new QHBoxLayout(this)),
      seeds_(newCountBox("seeds", tr("How many seeds each point runs on, from the scenario's own upwards"), 1,
                         1e9)),
      ticks_(newCountBox("ticks", tr("The length of each run"), 1, 1e12)),
      warmup_(newCountBox("warmup", tr("The first ticks, which the metrics' means leave out"), 0, 1e12)) {
    layout_->setContentsMargins({});
    layout_->setSpacing(6);
    for (const auto& [label, box] : {std::pair(tr("Seeds"), seeds_), std::pair(tr("Ticks"), ticks_),
                                     std::pair(tr("Warm-up"), warmup_)}) {
        layout_->addWidget(plainLabel(label, "muted"));
        layout_->addWidget(box);
        layout_->addSpacing(4);
        connect(box, &NumberBox::valueChanged, this, &RunLength::changed);
    }
    seeds_->setFixedWidth(42);
    layout_->addStretch();
}

void RunLength::showStudy(const Study& study) {
    showValue(*seeds_, static_cast<double>(study.seeds));
    showValue(*ticks_, static_cast<double>(study.ticks));
    showValue(*warmup_, static_cast<double>(study.warmup));
}

void RunLength::applyTo(Study& study) const {
    study.seeds = static_cast<std::size_t>(seeds_->value());
    study.ticks = static_cast<std::uint64_t>(ticks_->value());
    study.warmup = static_cast<std::uint64_t>(warmup_->value());
}

void RunLength::prepend(const QList<QWidget*>& widgets) {
    layout_->insertSpacing(0, 4);
    for (int place = 0; place < widgets.size(); ++place) {
        layout_->insertWidget(place, widgets[place]);
    }
}

} // namespace throng::studio
