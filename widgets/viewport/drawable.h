#pragma once

#include "widgets/viewport/mesh.h"

#include <QHash>
#include <QString>
#include <QVariant>

#include <cstddef>

namespace Qt3DCore {
class QAttribute;
class QBuffer;
class QEntity;
class QGeometry;
} // namespace Qt3DCore

namespace Qt3DRender {
class QFilterKey;
class QGeometryRenderer;
class QMaterial;
class QParameter;
} // namespace Qt3DRender

namespace throng::studio {

// The ground is painted over the sky, in mesh order and with no depth test, so shadows cannot flicker against
// it. Strokes are blended in among the solids, and the overlay over everything else.
enum class DrawStage { Sky, Ground, Solids, Strokes, Overlay };

Qt3DRender::QFilterKey* newFilterKey(DrawStage stage);

enum class Primitive { Triangles, Dots };

// One mesh with its shaders, drawn once or once for each instance. The scene's root owns the Qt 3D nodes.
class Drawable {
public:
    // The shaders are files in viewport/shaders.
    Drawable(Qt3DCore::QEntity* root, DrawStage stage, const QString& vertexShader,
             const QString& fragmentShader, Primitive primitive = Primitive::Triangles);

    void setMesh(const Mesh& mesh);
    void setDots(const std::vector<Dot>& dots);
    void setUniform(const QString& name, const QVariant& value);
    // For the fragment shader's #ifdef. A software renderer pays for both sides of a plain `if`.
    void setDefined(const QByteArray& macro, bool defined);

    // Instances are records of floats. Offset and stride are in bytes.
    void addInstanceAttribute(const QString& name, unsigned floats, std::size_t offset, std::size_t stride);
    void setInstances(const QByteArray& records, int count);

private:
    Qt3DCore::QAttribute* addAttribute(Qt3DCore::QBuffer* buffer, const QString& name, unsigned floats,
                                       std::size_t offset, std::size_t stride);
    void setVertices(const void* records, std::size_t count, std::size_t stride);
    void hideIfEmpty();

    Qt3DCore::QEntity* entity_;
    Qt3DCore::QGeometry* geometry_;
    Qt3DCore::QBuffer* vertices_;
    Qt3DCore::QBuffer* instances_;
    Qt3DRender::QGeometryRenderer* renderer_;
    Qt3DRender::QMaterial* material_;
    QHash<QString, Qt3DRender::QParameter*> uniforms_;
};

} // namespace throng::studio
