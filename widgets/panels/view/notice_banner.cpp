#include "widgets/panels/view/notice_banner.h"

#include "widgets/panels/menu_command.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QCoreApplication>
#include <QEvent>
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

NoticeBanner::NoticeBanner(QWidget* window)
    : QFrame(window), text_(plainLabel()), earlier_(plainLabel({}, "muted")),
      dismiss_(newCommand(*this, "dismissNotices", tr("&Dismiss Notices"), Qt::SHIFT | Qt::Key_Escape,
                          [this] { clear(); })) {
    setProperty("role", "notice");
    text_->setObjectName("notices");
    text_->setWordWrap(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* sign = new QLabel;
    sign->setPixmap(icon("warning").pixmap(16));
    dismiss_->setIcon(icon("close"));
    dismiss_->setEnabled(false);
    addAction(dismiss_);
    auto* dismiss = new QToolButton;
    dismiss->setDefaultAction(dismiss_);
    dismiss->setFocusPolicy(Qt::NoFocus);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 3, 6, 3);
    layout->setSpacing(8);
    layout->addWidget(sign);
    layout->addWidget(text_, 1);
    layout->addWidget(earlier_);
    layout->addWidget(dismiss);
    hide();
}

// The view is a native window, which only another can cover. No other widget need become one.
void NoticeBanner::floatOver(QWidget& view) {
    QCoreApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
    setAttribute(Qt::WA_DontCreateNativeAncestors);
    setAttribute(Qt::WA_NativeWindow);
    view_ = &view;
    view.installEventFilter(this);
    view.parentWidget()->installEventFilter(this);
}

bool NoticeBanner::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Move || event->type() == QEvent::Resize || event->type() == QEvent::Show) {
        // Later, because the view's own window has yet to take its place.
        QMetaObject::invokeMethod(this, &NoticeBanner::place, Qt::QueuedConnection);
    }
    return false;
}

void NoticeBanner::place() {
    if (view_ != nullptr && !isHidden()) {
        const int needed = std::max(heightForWidth(view_->width()), minimumSizeHint().height());
        setGeometry({view_->mapTo(parentWidget(), QPoint()), QSize(view_->width(), needed)});
        raise();
    }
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
    dismiss_->setEnabled(!messages_.isEmpty());
    place();
}

void NoticeBanner::clear() {
    messages_.clear();
    dismiss_->setEnabled(false);
    hide();
}

} // namespace throng::studio
