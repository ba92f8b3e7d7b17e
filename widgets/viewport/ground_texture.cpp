#include "widgets/viewport/ground_texture.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureImageDataGenerator>

namespace throng::studio {
namespace {

using namespace Qt3DRender;

class ReadyData : public QTextureImageDataGenerator {
public:
    explicit ReadyData(QTextureImageDataPtr data) : data_(std::move(data)) {}

    QTextureImageDataPtr operator()() override { return data_; }
    bool operator==(const QTextureImageDataGenerator& other) const override { return this == &other; }
    qintptr id() const override { return Qt3DCore::functorTypeId<ReadyData>(); }

private:
    QTextureImageDataPtr data_;
};

} // namespace

class HeightTexture::Image : public QAbstractTextureImage {
public:
    void show(const QTextureImageDataPtr& data) {
        generator_ = QSharedPointer<ReadyData>::create(data);
        notifyDataGeneratorChanged();
    }

private:
    QTextureImageDataGeneratorPtr dataGenerator() const override { return generator_; }

    QTextureImageDataGeneratorPtr generator_;
};

HeightTexture::HeightTexture(Qt3DCore::QEntity* root) : texture_(new QTexture2D(root)), image_(new Image) {
    texture_->setFormat(QAbstractTexture::R32F);
    texture_->setMinificationFilter(QAbstractTexture::Linear);
    texture_->setMagnificationFilter(QAbstractTexture::Linear);
    show({0}, {1, 1});
    texture_->addTextureImage(image_);
}

void HeightTexture::show(const std::vector<float>& heights, glm::ivec2 size) {
    const auto data = QTextureImageDataPtr::create();
    data->setTarget(QOpenGLTexture::Target2D);
    data->setFormat(QOpenGLTexture::R32F);
    data->setPixelFormat(QOpenGLTexture::Red);
    data->setPixelType(QOpenGLTexture::Float32);
    data->setWidth(size.x);
    data->setHeight(size.y);
    data->setDepth(1);
    data->setLayers(1);
    data->setFaces(1);
    data->setMipLevels(1);
    data->setData(QByteArray(reinterpret_cast<const char*>(heights.data()),
                             static_cast<qsizetype>(heights.size() * sizeof(float))),
                  sizeof(float));
    image_->show(data);
}

QVariant HeightTexture::asUniform() const {
    return QVariant::fromValue(texture_);
}

} // namespace throng::studio
