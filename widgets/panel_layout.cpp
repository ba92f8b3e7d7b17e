#include "widgets/panel_layout.h"

#include <QDockWidget>
#include <QEvent>
#include <QLayout>
#include <QMainWindow>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

#include <algorithm>
#include <utility>

#include "widgets/panels/small_screen.h"

namespace throng::studio {
namespace {

// Raised when panels are added, which a layout saved before has no place for.
constexpr int layoutVersion = 2;

constexpr int widthForLabels = 1360; // of the tool bars' buttons

} // namespace

PanelLayout::PanelLayout(QMainWindow& window, const Docks& docks)
    : QObject(&window), window_(window), docks_(docks), settingsKey_("window/panels") {
    if (isOnSmallScreen(window)) {
        settingsKey_ += "OnSmallScreen";
        docks.plots->hide();
        docks.waves->hide();
        // When they are called up, they need the whole width.
        window.setCorner(Qt::BottomLeftCorner, Qt::BottomDockWidgetArea);
        window.setCorner(Qt::BottomRightCorner, Qt::BottomDockWidgetArea);
    }
    usual_ = window.saveState();
    window.installEventFilter(this);
}

void PanelLayout::restore() {
    const QSettings settings;
    window_.layout()->activate(); // its least size may date from before panels were hidden
    if (!window_.restoreGeometry(settings.value("window/geometry").toByteArray())) {
        window_.resize(QSize(1600, 900).boundedTo(window_.screen()->availableSize()));
        window_.setWindowState(Qt::WindowMaximized);
    }
    if (!window_.restoreState(settings.value(settingsKey_).toByteArray(), layoutVersion)) {
        sizeDocks(window_, docks_);
    }
}

void PanelLayout::remember() const {
    QSettings settings;
    settings.setValue("window/geometry", window_.saveGeometry());
    settings.setValue(settingsKey_, window_.saveState(layoutVersion));
}

void PanelLayout::reset() {
    window_.centralWidget()->setFocus();
    window_.restoreState(usual_);
    sizeDocks(window_, docks_);
}

void PanelLayout::makeRoomForPlay(bool playing) {
    if (playing && beforePlay_.isEmpty()) {
        beforePlay_ = window_.saveState();
        // From a panel that hides, the focus would go to a box of the tool bar.
        window_.centralWidget()->setFocus();
        std::ranges::for_each(window_.findChildren<QDockWidget*>(), &QWidget::hide);
        window_.findChild<QToolBar*>("tools")->hide();
    } else if (!playing && !beforePlay_.isEmpty()) {
        window_.restoreState(std::exchange(beforePlay_, {}));
    }
}

bool PanelLayout::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        for (const char* name : {"document", "playAs", "tools"}) {
            window_.findChild<QToolBar*>(name, Qt::FindDirectChildrenOnly)
                ->setToolButtonStyle(window_.width() < widthForLabels ? Qt::ToolButtonIconOnly
                                                                      : Qt::ToolButtonTextBesideIcon);
        }
    }
    return false;
}

} // namespace throng::studio
