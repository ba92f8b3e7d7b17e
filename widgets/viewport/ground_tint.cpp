#include "widgets/viewport/ground_tint.h"

#include "widgets/viewport/scene_window.h"
#include "widgets/viewport/viewport.h"

#include <Qt3DCore/QEntity>

namespace throng::studio {

void tintGroundSteeperThan(Viewport& viewport, float degrees) {
    auto* scene = qobject_cast<SceneWindow*>(viewport.surface());
    for (GroundTint* tint : scene->root()->findChildren<GroundTint*>(QString(), Qt::FindDirectChildrenOnly)) {
        emit tint->limitChanged(degrees);
    }
    scene->requestPicture();
}

} // namespace throng::studio
