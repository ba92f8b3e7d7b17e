#include "widgets/panels/help/manual_window.h"

#include "widgets/theme/colours.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QScreen>
#include <QShortcut>
#include <QTextBlock>
#include <QTextTable>

namespace throng::studio {
namespace {

constexpr int pictureWidth = 700;

// As GitHub makes it, for which the pages' links are written.
QString anchorOf(const QString& heading) {
    return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

} // namespace

QString manualFolder() {
    const QDir programs(QCoreApplication::applicationDirPath());
    for (const char* folder : {"../share/doc/throng/docs", "../../docs", "../../../docs"}) {
        if (programs.exists(QString(folder) + "/studio.md")) {
            return QDir::cleanPath(programs.filePath(folder));
        }
    }
    return {};
}

ManualWindow::ManualWindow(QWidget* studio) : QTextBrowser(studio) {
    setObjectName("manualWindow");
    setWindowFlag(Qt::Window);
    setWindowTitle(tr("Throng Manual"));
    setOpenExternalLinks(true);
    QFont reading = font();
    reading.setPixelSize(14);
    setFont(reading);
    document()->setDocumentMargin(18);
    resize(QSize(pictureWidth + 70, 760).boundedTo(screen()->availableSize() * 0.9));
    auto* closing = new QShortcut(QKeySequence(), this, [this] { close(); });
    closing->setKeys({Qt::Key_Escape, Qt::CTRL | Qt::Key_W});
    connect(this, &QTextBrowser::sourceChanged, this, &ManualWindow::spaceOut);
}

void ManualWindow::doSetSource(const QUrl& page, QTextDocument::ResourceType type) {
    QTextBrowser::doSetSource(page, type);
    scrollToHeading(page.fragment());
}

QVariant ManualWindow::loadResource(int type, const QUrl& name) {
    QVariant content = QTextBrowser::loadResource(type, name);
    QImage picture =
        type == QTextDocument::ImageResource ? QImage::fromData(content.toByteArray()) : QImage();
    if (picture.width() <= pictureWidth) {
        return content;
    }
    picture = picture.scaledToWidth(qRound(pictureWidth * devicePixelRatioF()), Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatioF());
    return picture;
}

// Markdown takes no style sheet.
void ManualWindow::spaceOut() {
    QTextCursor edit(document());
    edit.beginEditBlock();
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(QColor(colours::line));
            format.setCellPadding(4);
            table->setFormat(format);
        }
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (QTextCursor within(block);
            within.currentTable() == nullptr && !block.blockFormat().nonBreakableLines()) {
            QTextBlockFormat format = block.blockFormat();
            format.setTopMargin(format.headingLevel() > 0 ? 18 : 6);
            format.setBottomMargin(6);
            within.setBlockFormat(format);
        }
    }
    edit.endEditBlock();
}

void ManualWindow::scrollToHeading(const QString& anchor) {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == anchor) {
            // The end of the page first, which leaves the heading at the top.
            moveCursor(QTextCursor::End);
            setTextCursor(QTextCursor(block));
        }
    }
}

} // namespace throng::studio
