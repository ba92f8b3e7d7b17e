#pragma once

class QMenu;
class QWidget;

namespace throng::studio {

QMenu* newHelpMenu(QWidget& window);

} // namespace throng::studio
