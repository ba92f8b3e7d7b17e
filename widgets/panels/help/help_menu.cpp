#include "widgets/panels/help/help_menu.h"

#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/help/manual_window.h"
#include "widgets/panels/menu_command.h"

#include <QCoreApplication>

namespace throng::studio {
namespace {

void showPage(QWidget& window, const QString& page, const QString& anchor = {}) {
    const QString folder = manualFolder();
    if (folder.isEmpty()) {
        ask(&window, QObject::tr("The manual is not installed. It is the folder docs of Throng's source."));
        return;
    }
    auto* manual = window.findChild<QTextBrowser*>("manualWindow");
    if (manual == nullptr) {
        manual = new ManualWindow(&window);
    }
    QUrl address = QUrl::fromLocalFile(folder + "/" + page);
    address.setFragment(anchor);
    manual->show();
    manual->setSource(address);
    manual->raise();
    manual->activateWindow();
}

void showAbout(QWidget& window) {
    QMessageBox box(&window);
    box.setWindowTitle(QObject::tr("About Throng"));
    box.setIconPixmap(window.windowIcon().pixmap(48));
    box.setTextFormat(Qt::PlainText);
    box.setText(
        QObject::tr("Throng %1, for tuning and studying swarms.\n\nIts own code is under the MIT licence. "
                    "This studio links Qt %2 and QCustomPlot, and so falls under the GPL.")
            .arg(QCoreApplication::applicationVersion(), qVersion()));
    box.exec();
}

} // namespace

QMenu* newHelpMenu(QWidget& window) {
    auto* menu = new QMenu(QObject::tr("&Help"), &window);
    addMenuCommand(*menu, "tutorial", QObject::tr("&Tutorial"), {},
                   [&window] { showPage(window, "tutorials/designer.md"); });
    addMenuCommand(*menu, "manual", QObject::tr("&Manual"), Qt::Key_F1,
                   [&window] { showPage(window, "studio.md"); });
    addMenuCommand(*menu, "keys", QObject::tr("&Keys and Mouse"), {},
                   [&window] { showPage(window, "studio.md", "keys-and-mouse"); });
    menu->addSeparator();
    addMenuCommand(*menu, "about", QObject::tr("&About Throng"), {}, [&window] { showAbout(window); });
    return menu;
}

} // namespace throng::studio
