#pragma once

#include <QVariant>

#include <glm/vec2.hpp>

#include <vector>

namespace Qt3DCore {
class QEntity;
}

namespace Qt3DRender {
class QAbstractTexture;
}

namespace throng::studio {

// A grid of heights, or of counts, for a shader to read. The scene's root owns the Qt 3D nodes.
class HeightTexture {
public:
    explicit HeightTexture(Qt3DCore::QEntity* root);

    void show(const std::vector<float>& heights, glm::ivec2 size);
    QVariant asUniform() const;

private:
    class Image;

    Qt3DRender::QAbstractTexture* texture_;
    Image* image_;
};

} // namespace throng::studio
