#pragma once

class QMenu;
class QWidget;

namespace throng::studio {

class Editor;
class Viewport;

// The camera's moves in steps, for the keyboard.
QMenu* newCameraMenu(const Editor& editor, Viewport& viewport, QWidget* parent);

} // namespace throng::studio
