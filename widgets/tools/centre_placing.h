#pragma once

namespace throng::studio {

class Editor;

// For the keyboard: makes the gesture that gives the tool's item a handy size at the centre of the view.
void addAtCentre(Editor& editor);

} // namespace throng::studio
