#include "widgets/panels/insight/rule_row.h"

#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace throng::studio {
namespace {

constexpr int rowHeight = 22;
constexpr int dotRoom = 14;
constexpr int barHeight = 4;

} // namespace

RuleRow::RuleRow(const Parameter& rule, QString unitOfShare, QRgb colour)
    : rule_(rule), unit_(std::move(unitOfShare)), colour_(colour), name_(plainLabel(toQString(rule.label))),
      figure_(plainLabel({}, "muted")),
      mute_(newSwitch(Voice::Muted, "mute", tr("M"), tr("Mute %1 for this species"))),
      solo_(newSwitch(Voice::Solo, "solo", tr("S"), tr("Solo %1: mute this species' other rules"))) {
    setObjectName("rule " + toQString(rule.key));
    setToolTip(plainToolTip(toQString(rule.help)));
    setFixedHeight(rowHeight);
    figure_->setObjectName("share");
    for (QLabel* label : {name_, figure_}) {
        label->setContentsMargins(0, 0, 0, barHeight + 1);
    }
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(dotRoom, 0, 0, 0);
    layout->setSpacing(2);
    layout->addWidget(name_, 1);
    layout->addWidget(figure_);
    layout->addSpacing(5);
    layout->addWidget(mute_);
    layout->addWidget(solo_);
}

QToolButton* RuleRow::newSwitch(Voice voice, const QString& name, const QString& letter,
                                const QString& meaning) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setProperty("role", "switch");
    button->setText(letter);
    button->setAccessibleName(meaning.arg(toQString(rule_.label)));
    button->setToolTip(plainToolTip(button->accessibleName()));
    button->setCheckable(true);
    button->setFixedSize(20, rowHeight - 3);
    connect(button, &QToolButton::clicked, this,
            [this, voice](bool on) { emit voiceChosen(on ? voice : Voice::Plain); });
    return button;
}

void RuleRow::showShare(std::optional<float> share, float whole) {
    figure_->setText(share ? QString::number(*share, 'f', unit_.isEmpty() ? 2 : 0) + unit_ : QString());
    barLength_ = share && whole > 0 ? *share / whole : 0;
    update();
}

void RuleRow::showVoice(Voice voice, bool silenced) {
    mute_->setChecked(voice == Voice::Muted);
    solo_->setChecked(voice == Voice::Solo);
    QFont font = name_->font();
    font.setStrikeOut(silenced);
    name_->setFont(font);
    name_->setEnabled(!silenced);
}

void RuleRow::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    QRectF bar(dotRoom, rowHeight - barHeight - 2, figure_->geometry().right() + 1 - dotRoom, barHeight);
    painter.setBrush(QColor(colours::raised));
    painter.drawRect(bar);
    bar.setWidth(bar.width() * barLength_);
    painter.setBrush(QColor(colour_));
    painter.drawRect(bar);
    painter.drawEllipse(QRectF(0, 5, 8, 8));
}

} // namespace throng::studio
