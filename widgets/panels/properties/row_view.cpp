#include "widgets/panels/properties/row_view.h"

#include "widgets/panels/properties/entry_field.h"
#include "widgets/panels/value_inputs.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>

namespace throng::studio {
namespace {

using Kind = PropertyRow::Kind;

constexpr int labelWidth = 72;
constexpr int unitWidth = 11;

bool isHeading(Kind kind) {
    return kind == Kind::Heading || kind == Kind::Pager;
}

void showChoices(QComboBox& box, const QStringList& choices, int chosen) {
    if (box.property("choices").toStringList() != choices) {
        box.setProperty("choices", choices);
        box.clear();
        box.addItems(choices);
    }
    box.setCurrentIndex(chosen);
}

} // namespace

RowView::RowView(const PropertyRow& row, Handlers handlers)
    : row_(row), handlers_(std::move(handlers)), label_(plainLabel({}, isHeading(row.kind) ? "heading" : "")),
      reason_(plainLabel({}, "refusal")), reasons_(static_cast<qsizetype>(row.values.size())) {
    auto* line = new QHBoxLayout;
    line->setSpacing(3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, isHeading(row.kind) || row.kind == Kind::Button ? 5 : 0, 0, 0);
    layout->setSpacing(2);
    layout->addLayout(line);
    layout->addWidget(reason_);
    reason_->setObjectName("reason");
    reason_->setWordWrap(true);
    // A long word in a quoted entry must not widen the panel.
    reason_->setMinimumWidth(1);
    reason_->hide();

    line->addWidget(label_, isHeading(row.kind) ? 1 : 0);
    label_->setMinimumSize(labelWidth, 20);
    label_->setHidden(row.kind == Kind::Button);
    for (std::size_t index = 0; index < row.values.size() && row.kind != Kind::Heading; ++index) {
        QWidget* const input = inputs_.emplace_back(newInput(index));
        input->setObjectName(row.values[index].key);
        line->addWidget(input, row.kind == Kind::Pager ? 0 : 1);
    }
    if (row.kind == Kind::Numbers) {
        QLabel* const unit = plainLabel(row.unit, "muted");
        unit->setMinimumWidth(unitWidth);
        line->addWidget(unit);
    }
}

QWidget* RowView::newInput(std::size_t index) {
    switch (row_.kind) {
    case Kind::Choice: {
        auto* box = new ChoiceBox;
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QComboBox::activated, this, [this, box, index](int chosen) {
            enter(index, QString::number(chosen));
            box->setCurrentIndex(row_.values[index].text.toInt());
        });
        return box;
    }
    case Kind::Button: {
        auto* button = new QPushButton(plainMenuText(row_.values[index].text));
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, [this, index] { enter(index, {}); });
        return button;
    }
    case Kind::Pager: {
        auto* button = new QToolButton;
        button->setIcon(icon(index == 0 ? "chevron-up" : "chevron-down"));
        button->setIconSize({12, 12});
        button->setToolTip(row_.values[index].name);
        button->setAutoRepeat(true);
        connect(button, &QToolButton::clicked, this,
                [this, index] { handlers_.turnPage(index == 0 ? -1 : 1); });
        return button;
    }
    case Kind::Fact:
        return plainLabel({}, "fact");
    default: {
        auto* field = new EntryField([this, index](const QString& text) { return enter(index, text); },
                                     [this, index] { showReason(index, {}); });
        if (row_.kind == Kind::Numbers) {
            field->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        }
        return field;
    }
    }
}

void RowView::showRow(const PropertyRow& row) {
    row_ = row;
    label_->setText(row.label);
    setToolTip(row.help.isEmpty() ? QString() : plainToolTip(row.help));
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
        const Property& value = row.values[index];
        inputs_[index]->setAccessibleName(value.name);
        if (auto* field = dynamic_cast<EntryField*>(inputs_[index])) {
            field->showValue(value.text);
            field->setPlaceholderText(!value.text.isEmpty()    ? QString()
                                      : row.kind == Kind::Text ? tr("Unnamed")
                                                               : tr("Mixed"));
        } else if (auto* box = qobject_cast<QComboBox*>(inputs_[index])) {
            showChoices(*box, row.choices, value.text.toInt());
            showReason(index, {});
        } else if (auto* fact = qobject_cast<QLabel*>(inputs_[index])) {
            fact->setText(value.text);
        }
    }
}

void RowView::dropEntries() {
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
        if (auto* field = dynamic_cast<EntryField*>(inputs_[index])) {
            field->revert();
        }
        showReason(index, {});
    }
}

bool RowView::enter(std::size_t index, const QString& text) {
    const Property value = row_.values[index]; // a copy, since an edit replaces the row
    const QString reason = handlers_.enter(
        value, text, row_.kind == Kind::Button ? value.name : tr("Change %1").arg(value.name));
    showReason(index, reason);
    return reason.isEmpty();
}

void RowView::showReason(std::size_t index, const QString& reason) {
    reasons_[static_cast<qsizetype>(index)] = reason;
    QStringList given = reasons_;
    given.removeAll(QString());
    reason_->setText(given.join('\n'));
    reason_->setHidden(given.isEmpty());
}

} // namespace throng::studio
