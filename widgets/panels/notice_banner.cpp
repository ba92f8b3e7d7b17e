#include "widgets/panels/notice_banner.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace throng::studio {

namespace {

constexpr qsizetype messagesShown = 2;
constexpr qsizetype messagesKept = 30;
constexpr qsizetype longestMessage = 500; // characters

QString shortened(const QString& message) {
    return message.size() > longestMessage ? message.left(longestMessage) + "…" : message;
}

} // namespace

NoticeBanner::NoticeBanner() : text_(plainLabel()), earlier_(plainLabel({}, "muted")) {
    setProperty("role", "notice");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    text_->setObjectName("notices");
    text_->setWordWrap(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* sign = new QLabel;
    sign->setPixmap(icon("warning").pixmap(16));
    auto* dismiss = new QToolButton;
    dismiss->setIcon(icon("close"));
    dismiss->setToolTip(tr("Dismiss"));
    dismiss->setAccessibleName(tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &NoticeBanner::clear);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 3, 6, 3);
    layout->setSpacing(8);
    layout->addWidget(sign);
    layout->addWidget(text_, 1);
    layout->addWidget(earlier_);
    layout->addWidget(dismiss);
    hide();
}

void NoticeBanner::add(const QString& message) {
    messages_.removeAll(shortened(message));
    messages_.append(shortened(message));
    if (messages_.size() > messagesKept) {
        messages_.removeFirst();
    }
    refresh();
}

void NoticeBanner::remove(const QString& message) {
    messages_.removeAll(shortened(message));
    refresh();
}

void NoticeBanner::refresh() {
    const qsizetype hidden = std::max<qsizetype>(messages_.size() - messagesShown, 0);
    text_->setText(messages_.mid(hidden).join('\n'));
    earlier_->setText(hidden > 0 ? tr("%1 earlier").arg(hidden) : QString());
    setToolTip(hidden > 0 ? plainToolTip(messages_.join('\n')) : QString());
    setVisible(!messages_.isEmpty());
}

void NoticeBanner::clear() {
    messages_.clear();
    hide();
}

} // namespace throng::studio
