#include "widgets/viewport/stroke_layer.h"

#include "lab/insight/rules.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/inks.h"

#include <QVector2D>

#include <glm/vec4.hpp>

#include <numbers>

namespace throng::studio {
namespace {

struct Instance {
    glm::vec3 from;
    glm::vec3 to;
    glm::vec3 style; // width, dashed, through walls
    glm::vec4 colour;
};

constexpr float leastRingPixels = 9;
constexpr float leastArrowPixels = 70; // for the largest share
constexpr float arrowHeadPixels = 9;

Instance instanceOf(glm::vec3 from, glm::vec3 to, const LineLook& look, float strength = 1) {
    const QRgb colour = look.colour;
    return {from, to, glm::vec3(look.width, look.dashed, look.throughWalls),
            glm::vec4(qRed(colour), qGreen(colour), qBlue(colour), qAlpha(colour) * strength) / 255.0F};
}

// Links too short to read would merge into a blot that hides a dense school, so they are fainter.
float legibilityOf(const Stroke& stroke, const QMatrix4x4& worldToClip, QSizeF view) {
    constexpr float legiblePixels = 24;
    constexpr float faintest = 0.3F;
    const auto pixelOf = [&](glm::vec3 place) {
        const QVector3D clip = worldToClip.map(QVector3D(place.x, place.y, place.z));
        return glm::vec2(clip.x() * view.width(), clip.y() * view.height()) / 2.0F;
    };
    return std::clamp(glm::distance(pixelOf(stroke.from), pixelOf(stroke.to)) / legiblePixels, faintest,
                      1.0F);
}

// These marks keep a least size on screen, so they are made here and not with the other strokes.
class InspectionMarks {
public:
    InspectionMarks(const Frame& frame, const QMatrix4x4& worldToClip, QSizeF view,
                    std::vector<Instance>& instances)
        : inspection_(*frame.insight->inspection),
          behaviour_(frame.scenario->species[inspection_.agent.species].behaviour),
          centre_(inspection_.agent.position), instances_(instances) {
        const float depth = QVector4D::dotProduct(worldToClip.row(3), {centre_.x, centre_.y, centre_.z, 1});
        pixel_ = 2 * std::abs(depth) /
                 (static_cast<float>(view.height()) * worldToClip.row(1).toVector3D().length());
        const QVector3D away = worldToClip.row(2).toVector3D().normalized();
        away_ = {away.x(), away.y(), away.z()};
    }

    void addRing() {
        constexpr int chords = 24;
        const float radius = std::max(1.6F * behaviour_.radius, leastRingPixels * pixel_);
        const auto rimAt = [&](int chord) {
            const float angle = 2 * std::numbers::pi_v<float> * chord / chords;
            return centre_ + radius * glm::vec3(std::cos(angle), std::sin(angle), 0);
        };
        for (int chord = 0; chord < chords; ++chord) {
            instances_.push_back(instanceOf(rimAt(chord), rimAt(chord + 1), {0xffffffff, 2, false, true}));
        }
    }

    // The longest is the first and the widest, so that it shows under others that point the same way.
    void addArrows() {
        std::vector<RuleShare> shares = inspection_.decision.rules;
        const auto sizeOf = [](const RuleShare& share) { return glm::length(share.share()); };
        std::erase_if(shares, [&](const RuleShare& share) { return sizeOf(share) < 1e-6F; });
        std::ranges::stable_sort(shares, std::greater(), sizeOf);
        const auto arrowOf = [&](const RuleShare& share) {
            const float longest = std::max(8 * behaviour_.radius, leastArrowPixels * pixel_);
            return share.share() * (longest / sizeOf(shares.front()));
        };
        for (const RuleShare& share : shares) {
            addArrow(arrowOf(share), {colours::canvas, 5.5F, false, true});
        }
        const std::vector<const Parameter*>& rules = rulesOf(behaviour_.model);
        float width = 4.2F;
        for (const RuleShare& share : shares) {
            const auto rule = std::ranges::find(rules, share.rule, &Parameter::key);
            addArrow(arrowOf(share), {ruleColour(rule - rules.begin()), width, false, true});
            width = std::max(width - 0.8F, 1.6F);
        }
    }

private:
    void addArrow(glm::vec3 arrow, const LineLook& look) {
        const glm::vec3 tip = centre_ + arrow;
        instances_.push_back(instanceOf(centre_, tip, look));
        const glm::vec3 back = -arrow * std::min(arrowHeadPixels * pixel_ / glm::length(arrow), 0.5F);
        const glm::vec3 aside = glm::cross(back, away_) * 0.55F;
        instances_.push_back(instanceOf(tip + back + aside, tip, look));
        instances_.push_back(instanceOf(tip + back - aside, tip, look));
    }

    const Inspection& inspection_;
    const Behaviour& behaviour_;
    glm::vec3 centre_;
    std::vector<Instance>& instances_;
    float pixel_ = 0;  // metres, at the agent
    glm::vec3 away_{}; // from the eye
};

} // namespace

StrokeLayer::StrokeLayer(Qt3DCore::QEntity* root)
    : lines_(root, DrawStage::Strokes, "stroke.vert", "stroke.frag") {
    lines_.addInstanceAttribute("strokeFrom", 3, offsetof(Instance, from), sizeof(Instance));
    lines_.addInstanceAttribute("strokeTo", 3, offsetof(Instance, to), sizeof(Instance));
    lines_.addInstanceAttribute("strokeStyle", 3, offsetof(Instance, style), sizeof(Instance));
    lines_.addInstanceAttribute("strokeColour", 4, offsetof(Instance, colour), sizeof(Instance));
    lines_.setInstances({}, 0);
    Mesh strip;
    addQuad(strip, {{0, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{0, 1, 0}});
    lines_.setMesh(strip);
}

void StrokeLayer::show(const Frame& frame, const QMatrix4x4& worldToClip, QSizeF view) {
    std::vector<Instance> instances;
    if (frame.insight) {
        instances.reserve(frame.insight->strokes.size());
        for (const Stroke& stroke : frame.insight->strokes) {
            const float legibility = stroke.ink == Ink::Closest ? legibilityOf(stroke, worldToClip, view) : 1;
            instances.push_back(
                instanceOf(stroke.from, stroke.to, lookOf(stroke.ink), stroke.strength * legibility));
        }
        if (frame.insight->inspection) {
            InspectionMarks marks(frame, worldToClip, view, instances);
            marks.addRing();
            marks.addArrows();
        }
    }
    lines_.setUniform("worldToClip", worldToClip);
    lines_.setUniform("viewSize", QVector2D(QPointF(view.width(), view.height())));
    lines_.setInstances(QByteArray(reinterpret_cast<const char*>(instances.data()),
                                   static_cast<qsizetype>(instances.size() * sizeof(Instance))),
                        static_cast<int>(instances.size()));
}

} // namespace throng::studio
