#include "widgets/panels/timeline/bookmark_edits.h"

#include "widgets/theme/plain_text.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace throng::studio {
namespace {

std::string freeName(const std::vector<Bookmark>& bookmarks) {
    for (std::size_t number = bookmarks.size() + 1;; ++number) {
        std::string name = QObject::tr("Bookmark %1").arg(number).toStdString();
        if (std::ranges::count(bookmarks, name, &Bookmark::name) == 0) {
            return name;
        }
    }
}

// Another program's file may have several at one tick. The first is the one that is meant.
void replace(LiveSimulation& simulation, std::uint64_t tick, const std::optional<Bookmark>& bookmark) {
    std::vector<Bookmark> bookmarks = simulation.bookmarks();
    auto place = std::ranges::find(bookmarks, tick, &Bookmark::tick);
    if (place != bookmarks.end()) {
        place = bookmarks.erase(place);
    }
    if (bookmark) {
        bookmarks.insert(place, *bookmark);
    }
    if (bookmarks != simulation.bookmarks()) {
        simulation.setBookmarks(std::move(bookmarks));
    }
}

} // namespace

const Bookmark* bookmarkAt(const LiveSimulation& simulation, std::uint64_t tick) {
    const auto found = std::ranges::find(simulation.bookmarks(), tick, &Bookmark::tick);
    return found == simulation.bookmarks().end() ? nullptr : &*found;
}

void addBookmark(LiveSimulation& simulation, std::uint64_t tick) {
    if (bookmarkAt(simulation, tick) == nullptr) {
        replace(simulation, tick, Bookmark{tick, freeName(simulation.bookmarks())});
    }
}

void removeBookmark(LiveSimulation& simulation, std::uint64_t tick) {
    replace(simulation, tick, std::nullopt);
}

void editBookmark(LiveSimulation& simulation, std::uint64_t tick, QWidget* window) {
    const Bookmark* found = bookmarkAt(simulation, tick);
    const Bookmark before = found != nullptr ? *found : Bookmark{tick, freeName(simulation.bookmarks())};

    QDialog dialog(window);
    dialog.setWindowTitle(QObject::tr("Bookmark at Tick %1").arg(groupedDigits(tick)));
    auto* name = new QLineEdit(toQString(before.name));
    name->setObjectName("name");
    name->selectAll();
    auto* note = new QPlainTextEdit(toQString(before.note));
    note->setObjectName("note");
    note->setTabChangesFocus(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QFormLayout(&dialog);
    layout->addRow(QObject::tr("&Name"), name);
    layout->addRow(QObject::tr("No&te"), note);
    layout->addRow(buttons);
    dialog.resize(420, 220);

    if (dialog.exec() == QDialog::Accepted) {
        const QString chosen = name->text().trimmed();
        replace(simulation, tick,
                Bookmark{tick, chosen.isEmpty() ? before.name : chosen.toStdString(),
                         note->toPlainText().toStdString()});
    }
}

} // namespace throng::studio
