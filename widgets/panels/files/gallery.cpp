#include "widgets/panels/files/gallery.h"

#include "lab/built_in.h"
#include "widgets/theme/plain_text.h"

#include <QDialogButtonBox>
#include <QFile>
#include <QGridLayout>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace throng::studio {
namespace {

constexpr int mostColumns = 5;
constexpr int gap = 6;
constexpr int margin = 10;
constexpr QSize windowFrame(16, 72); // the most that a desktop is likely to add
constexpr QSize pictureSize(224, 140);

// Each has a key and a caption, in the order in which they are shown.
QJsonArray entries() {
    QFile file(":/gallery/gallery.json");
    file.open(QIODevice::ReadOnly);
    return QJsonDocument::fromJson(file.readAll()).array();
}

QPushButton* newCard(const QString& key, const QString& caption, qreal pixelRatio) {
    const QString name = toQString(builtInScenario(key.toStdString()).name);
    auto* card = new QPushButton;
    card->setObjectName(key);
    card->setProperty("role", "card");
    card->setAccessibleName(name);
    card->setAccessibleDescription(caption);
    card->setCursor(Qt::PointingHandCursor);

    QPixmap thumbnail =
        QPixmap(":/gallery/" + key + ".png")
            .scaled(pictureSize * pixelRatio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    thumbnail.setDevicePixelRatio(pixelRatio);
    auto* picture = new QLabel;
    picture->setPixmap(thumbnail);
    picture->setFixedSize(pictureSize);
    QLabel* title = plainLabel(name);
    title->setProperty("role", "heading");
    QLabel* text = plainLabel(caption);
    text->setProperty("role", "muted");
    text->setWordWrap(true);
    text->setAlignment(Qt::AlignTop);
    text->setFixedSize(pictureSize.width(), 3 * text->fontMetrics().lineSpacing() + 4);

    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSpacing(4);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    for (QLabel* label : {picture, title, text}) {
        layout->addWidget(label);
    }
    // Until then a button tells the size of its own text, which is empty.
    layout->activate();
    return card;
}

} // namespace

Gallery::Gallery(QWidget* parent, QRect room, const QString& openName) : QDialog(parent) {
    setWindowTitle(tr("Examples"));
    auto* shelf = new QWidget;
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(gap);
    layout->addWidget(scroller);
    layout->addWidget(buttons);

    const QSize forCards =
        room.size() - windowFrame - QSize(2 * margin, 2 * margin + gap + buttons->sizeHint().height());
    const int barWidth = scroller->verticalScrollBar()->sizeHint().width();
    auto* grid = new QGridLayout(shelf);
    grid->setContentsMargins({});
    grid->setSpacing(gap);
    QPushButton* focused = nullptr;
    for (const auto& entry : entries()) {
        const QString key = entry.toObject()["key"].toString();
        QPushButton* card = newCard(key, entry.toObject()["caption"].toString(), devicePixelRatioF());
        connect(card, &QPushButton::clicked, this, [this, key] {
            chosenKey_ = key.toStdString();
            accept();
        });
        const int columns =
            std::clamp((forCards.width() - barWidth + gap) / (card->width() + gap), 1, mostColumns);
        grid->addWidget(card, grid->count() / columns, grid->count() % columns);
        if (focused == nullptr || card->accessibleName() == openName) {
            focused = card;
        }
    }
    scroller->setWidget(shelf);
    const QSize whole = shelf->sizeHint();
    scroller->setFixedSize(
        whole.height() > forCards.height() ? QSize(whole.width() + barWidth, forCards.height()) : whole);
    setFixedSize(sizeHint());
    setGeometry({room.center() - rect().center(), size()});
    if (focused != nullptr) {
        focused->setFocus();
        QMetaObject::invokeMethod(
            this, [scroller, focused] { scroller->ensureWidgetVisible(focused); }, Qt::QueuedConnection);
    }
}

} // namespace throng::studio
