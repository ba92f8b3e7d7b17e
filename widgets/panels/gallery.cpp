#include "widgets/panels/gallery.h"

#include "lab/built_in.h"
#include "widgets/theme/plain_text.h"

#include <QDialogButtonBox>
#include <QFile>
#include <QGridLayout>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPushButton>

namespace throng::studio {
namespace {

constexpr int columns = 5;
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
    return card;
}

} // namespace

Gallery::Gallery(QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Examples"));
    auto* layout = new QGridLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    int place = 0;
    for (const auto& entry : entries()) {
        const QString key = entry.toObject()["key"].toString();
        QPushButton* card = newCard(key, entry.toObject()["caption"].toString(), devicePixelRatioF());
        connect(card, &QPushButton::clicked, this, [this, key] {
            chosenKey_ = key.toStdString();
            accept();
        });
        layout->addWidget(card, place / columns, place % columns);
        ++place;
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    layout->addWidget(buttons, layout->rowCount(), 0, 1, columns);
}

} // namespace throng::studio
