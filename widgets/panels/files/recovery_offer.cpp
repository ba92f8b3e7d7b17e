#include "widgets/panels/files/recovery_offer.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QDir>
#include <QMessageBox>
#include <QPushButton>

namespace throng::studio {
namespace {

QString describe(const UnsavedWork& work, std::size_t older) {
    const QString file = work.path.isEmpty() ? Autosave::tr("none yet") : QDir::toNativeSeparators(work.path);
    QString text =
        Autosave::tr(
            "The studio ended with unsaved changes to “%1”. Restore them?\n\nFile: %2\nLast edit: %3")
            .arg(work.title, file, work.time.toLocalTime().toString("yyyy-MM-dd HH:mm:ss"));
    if (QFile::exists(work.path) && QFileInfo(work.path).lastModified() > work.time) {
        text += Autosave::tr("\n\nThe file has changed since then.");
    }
    if (older > 0) {
        text +=
            Autosave::tr("\n\nOlder work is waiting too (%1). If you restore this, the next start offers it.")
                .arg(older);
    }
    return text;
}

int ask(QWidget& window, const QString& text, bool restorable) {
    QMessageBox box(&window);
    box.setWindowTitle(Autosave::tr("Recover Unsaved Work"));
    box.setIconPixmap(icon("warning").pixmap(36));
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    if (restorable) {
        box.addButton(QMessageBox::Open)->setText(Autosave::tr("Restore"));
    }
    box.addButton(QMessageBox::Discard)->setText(Autosave::tr("Discard"));
    box.addButton(QMessageBox::Cancel)->setText(Autosave::tr("Not Now"));
    box.setDefaultButton(restorable ? QMessageBox::Open : QMessageBox::Cancel);
    box.setEscapeButton(QMessageBox::Cancel);
    return box.exec();
}

} // namespace

void offerRecovery(QWidget& window, Autosave& autosave, const QString& folder) {
    std::vector<RecoverySlot::Ptr> waiting = RecoverySlot::leftBehindIn(folder);
    std::size_t older = waiting.size();
    for (RecoverySlot::Ptr& slot : waiting) {
        --older;
        std::optional<UnsavedWork> work;
        QString text;
        try {
            work = slot->read();
            text = describe(*work, older);
        } catch (const InputError& error) {
            text = Autosave::tr("The studio ended with unsaved changes, but their copy cannot be read.\n\n%1")
                       .arg(toQString(error.what()));
        }
        const int answer = ask(window, text, work.has_value());
        if (work && answer == QMessageBox::Open) {
            autosave.restore(*work, std::move(slot));
            return;
        }
        if (answer == QMessageBox::Discard) {
            slot->erase();
        }
    }
}

} // namespace throng::studio
