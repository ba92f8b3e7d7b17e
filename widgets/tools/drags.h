#pragma once

#include "widgets/tools/handles.h"

// What a drag does to the selection.
namespace throng::studio {

struct Drag {
    QString description; // of the undo step
    QString hint;
    std::function<void(Draft&, const Pointer&)> apply;
};

// `grabbed` stays under the pointer.
Drag moveDrag(const Workbench& bench, glm::vec3 grabbed);
Drag handleDrag(const Workbench& bench, const Handle& handle, QPointF pressed);

} // namespace throng::studio
