#include "widgets/viewport/drawable.h"

#include <QUrl>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QPointSize>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>

namespace throng::studio {
namespace {

using namespace Qt3DRender;
using Qt3DCore::QAttribute;

QByteArray shaderSource(const QString& file) {
    return QShaderProgram::loadSource(QUrl("qrc:/viewport/shaders/" + file));
}

// For colours that are already multiplied by their alpha.
QRenderState* newBlending() {
    auto* blending = new QBlendEquationArguments;
    blending->setSourceRgba(QBlendEquationArguments::One);
    blending->setDestinationRgba(QBlendEquationArguments::OneMinusSourceAlpha);
    return blending;
}

void addRenderStates(QRenderPass& pass, DrawStage stage) {
    const bool blended = stage == DrawStage::Strokes || stage == DrawStage::Overlay;
    const bool hideable = stage == DrawStage::Solids || stage == DrawStage::Strokes;
    auto* culling = new QCullFace;
    culling->setMode(blended ? QCullFace::NoCulling : QCullFace::Back);
    pass.addRenderState(culling);
    auto* depthTest = new QDepthTest;
    depthTest->setDepthFunction(hideable ? QDepthTest::Less : QDepthTest::Always);
    pass.addRenderState(depthTest);
    if (stage != DrawStage::Solids) {
        pass.addRenderState(new QNoDepthMask);
    }
    if (blended) {
        pass.addRenderState(newBlending());
        pass.addRenderState(new QBlendEquation);
    }
}

QEffect* newEffect(DrawStage stage, const QString& vertexShader, const QString& fragmentShader,
                   Primitive primitive) {
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(shaderSource(vertexShader));
    program->setFragmentShaderCode(shaderSource(fragmentShader));

    auto* pass = new QRenderPass;
    pass->setShaderProgram(program);
    pass->addFilterKey(newFilterKey(stage));
    addRenderStates(*pass, stage);
    if (primitive == Primitive::Dots) {
        auto* size = new QPointSize;
        size->setSizeMode(QPointSize::Programmable);
        pass->addRenderState(size);
    }

    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    technique->addRenderPass(pass);

    auto* effect = new QEffect;
    effect->addTechnique(technique);
    return effect;
}

} // namespace

QFilterKey* newFilterKey(DrawStage stage) {
    auto* key = new QFilterKey;
    key->setName("stage");
    key->setValue(static_cast<int>(stage));
    return key;
}

Drawable::Drawable(Qt3DCore::QEntity* root, DrawStage stage, const QString& vertexShader,
                   const QString& fragmentShader, Primitive primitive)
    : entity_(new Qt3DCore::QEntity(root)), geometry_(new Qt3DCore::QGeometry(entity_)),
      vertices_(new Qt3DCore::QBuffer(geometry_)), instances_(new Qt3DCore::QBuffer(geometry_)),
      renderer_(new QGeometryRenderer), material_(new QMaterial) {
    instances_->setUsage(Qt3DCore::QBuffer::StreamDraw);
    if (primitive == Primitive::Dots) {
        vertices_->setUsage(Qt3DCore::QBuffer::StreamDraw);
        renderer_->setPrimitiveType(QGeometryRenderer::Points);
        addAttribute(vertices_, "vertexPosition", 3, offsetof(Dot, position), sizeof(Dot));
        addAttribute(vertices_, "vertexColour", 3, offsetof(Dot, colour), sizeof(Dot));
        addAttribute(vertices_, "vertexPixels", 1, offsetof(Dot, pixels), sizeof(Dot));
    } else {
        addAttribute(vertices_, "vertexPosition", 3, offsetof(Vertex, position), sizeof(Vertex));
        addAttribute(vertices_, "vertexNormal", 3, offsetof(Vertex, normal), sizeof(Vertex));
        addAttribute(vertices_, "vertexBrightness", 1, offsetof(Vertex, brightness), sizeof(Vertex));
    }
    renderer_->setGeometry(geometry_);
    material_->setEffect(newEffect(stage, vertexShader, fragmentShader, primitive));
    entity_->addComponent(renderer_);
    entity_->addComponent(material_);
    hideIfEmpty();
}

void Drawable::setMesh(const Mesh& mesh) {
    setVertices(mesh.data(), mesh.size(), sizeof(Vertex));
}

void Drawable::setDots(const std::vector<Dot>& dots) {
    setVertices(dots.data(), dots.size(), sizeof(Dot));
}

void Drawable::setVertices(const void* records, std::size_t count, std::size_t stride) {
    vertices_->setData(QByteArray(static_cast<const char*>(records), static_cast<qsizetype>(count * stride)));
    for (QAttribute* attribute : geometry_->attributes()) {
        if (attribute->buffer() == vertices_) {
            attribute->setCount(count);
        }
    }
    renderer_->setVertexCount(static_cast<int>(count));
    hideIfEmpty();
}

void Drawable::setUniform(const QString& name, const QVariant& value) {
    QParameter*& parameter = uniforms_[name];
    if (parameter == nullptr) {
        parameter = new QParameter(name, value);
        material_->addParameter(parameter);
    }
    parameter->setValue(value);
}

void Drawable::setDefined(const QByteArray& macro, bool defined) {
    auto* program = material_->findChild<QShaderProgram*>();
    const QByteArray line = "#define " + macro + "\n";
    QByteArray code = program->fragmentShaderCode().replace(line, "");
    if (defined) {
        code.insert(code.indexOf('\n') + 1, line); // the version must stay first
    }
    program->setFragmentShaderCode(code);
}

void Drawable::addInstanceAttribute(const QString& name, unsigned floats, std::size_t offset,
                                    std::size_t stride) {
    addAttribute(instances_, name, floats, offset, stride)->setDivisor(1);
}

void Drawable::setInstances(const QByteArray& records, int count) {
    instances_->setData(records);
    renderer_->setInstanceCount(count);
    hideIfEmpty();
}

QAttribute* Drawable::addAttribute(Qt3DCore::QBuffer* buffer, const QString& name, unsigned floats,
                                   std::size_t offset, std::size_t stride) {
    auto* attribute = new QAttribute(buffer, name, QAttribute::Float, floats, 0, offset, stride);
    geometry_->addAttribute(attribute);
    return attribute;
}

void Drawable::hideIfEmpty() {
    entity_->setEnabled(renderer_->vertexCount() > 0 && renderer_->instanceCount() > 0);
}

} // namespace throng::studio
