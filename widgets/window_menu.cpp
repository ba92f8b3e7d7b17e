#include "widgets/window_menu.h"

#include "widgets/panel_layout.h"
#include "widgets/panels/keyboard_focus.h"
#include "widgets/panels/menu_command.h"

#include <QDockWidget>
#include <QMainWindow>

namespace throng::studio {
namespace {

void switchTo(QAction& action, bool on) {
    if (action.isChecked() != on) {
        action.trigger();
    }
}

} // namespace

QMenu* newWindowMenu(QMainWindow& window, const WindowParts& parts, PanelLayout& layout,
                     KeyboardFocus& focus) {
    auto* menu = new QMenu(QObject::tr("&Window"), &window);
    QMenu* goTo = menu->addMenu(QObject::tr("&Go To"));
    menu->addSeparator();
    const auto addGoTo = [goTo](const QString& name, const QString& text, const std::function<void()>& work) {
        const auto key = static_cast<Qt::Key>(Qt::Key_0 + goTo->actions().size());
        addMenuCommand(*goTo, "goTo-" + name, text, Qt::ALT | key, work);
    };
    addGoTo("view", QObject::tr("&View"), [&focus, view = &parts.view] { focus.moveInto(*view); });

    // The docks' own titles have no mnemonics, which their tabs would take from the menu bar.
    const std::pair<QDockWidget*, QString> panels[] = {{parts.docks.outliner, QObject::tr("&Outliner")},
                                                       {parts.docks.properties, QObject::tr("P&roperties")},
                                                       {parts.docks.inspector, QObject::tr("&Inspector")},
                                                       {parts.docks.tuning, QObject::tr("P&arameters")},
                                                       {parts.docks.plots, QObject::tr("&Plots")},
                                                       {parts.docks.waves, QObject::tr("&Waves")}};
    for (const auto& [dock, text] : panels) {
        dock->toggleViewAction()->setText(text);
        menu->addAction(dock->toggleViewAction());
        addGoTo(dock->objectName(), text, [&focus, panel = dock] {
            bringUp(*panel);
            focus.moveInto(*panel);
        });
    }
    addGoTo("experiments", QObject::tr("E&xperiments"), [&focus, parts] {
        switchTo(parts.experiments, true);
        bringUp(*parts.docks.experiments);
        focus.moveInto(*parts.docks.experiments);
    });
    menu->addActions({&parts.timeline, &parts.experiments});

    menu->addSeparator();
    addMenuCommand(*menu, "fullScreen", QObject::tr("&Full Screen"), Qt::Key_F11,
                   [&window] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
    addMenuCommand(*menu, "resetLayout", QObject::tr("Reset &Layout"), {}, [&layout, parts] {
        switchTo(parts.experiments, false);
        layout.reset();
    });
    return menu;
}

} // namespace throng::studio
