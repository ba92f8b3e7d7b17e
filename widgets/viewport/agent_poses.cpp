#include "widgets/viewport/agent_poses.h"

#include "widgets/theme/colours.h"
#include "widgets/viewport/arena_mesh.h"
#include "widgets/viewport/colouring.h"
#include "widgets/viewport/travelling.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::studio {
namespace {

// Of a body's radius. A distant agent is drawn larger than life rather than lost between pixels.
constexpr float leastPixels = 1.3F;
constexpr float leastPixelsIfMarked = 3.2F;
constexpr float playerMarkerEnlargement = 2.4F; // from afar, so that it is found among thousands
constexpr float markerTip = 2.25F;              // its height in the shape
constexpr float detailedPixels = 2.5F;
constexpr float leastSolidPixels = 1; // in a crowd that needs dots

// A dot covers about as much of the screen as the wedge that it replaces.
constexpr float dotPerRadius = 2.2F;
constexpr float leastDotPixels = 1.4F;
constexpr float motePixels = 2;

constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

// Ids are never reused, so they grow without bound. Agents whose ids lie this far apart share a stride.
constexpr std::uint32_t mostPhases = 1U << 22U;

glm::vec3 colourFrom(QRgb colour) {
    return glm::vec3(qRed(colour), qGreen(colour), qBlue(colour)) / 255.0F;
}

// The slack stops a level of detail from flickering as some walk in and out of view.
bool exceeds(std::size_t count, std::size_t limit, bool didBefore) {
    return count > (didBefore ? limit : limit + limit / 4);
}

// From 0 to 1, and spread evenly over any run of ids.
float lotOf(std::uint32_t id) {
    constexpr std::uint32_t goldenShare = 0x9E3779B9U;
    return static_cast<float>(id * goldenShare >> 8U) * 0x1p-24F;
}

Shape shapeOf(const Scenario& scenario, std::size_t species) {
    const Model model = scenario.species[species].behaviour.model;
    if (model != Model::Horde) {
        return swims(model) ? Shape::Fish : Shape::Brute;
    }
    const auto flees = [&](const Relation& one) {
        return one.species == species && one.attitude == Attitude::Flees;
    };
    return std::any_of(scenario.relations.begin(), scenario.relations.end(), flees) ? Shape::Person
                                                                                    : Shape::Zombie;
}

} // namespace

// How a species or the player is drawn.
struct AgentPoses::Look {
    Look(Shape figure, float bodyRadius, float height, bool isMarked)
        : shape(figure), radius(bodyRadius), marked(isMarked) {
        const float across = radius / shapeRadius;
        // However its eyes are set, it stays recognisable.
        scale = {across, swims() ? across : std::clamp(height / shapeHeight, across / 3, across * 2)};
    }

    bool swims() const { return shape == Shape::Fish; }
    float reach() const { return 3 * std::max(scale.x, scale.y); } // no vertex is farther from its position

    Shape shape;
    float radius;
    bool marked;
    glm::vec2 scale{};
};

void AgentPoses::update(const Frame& frame, const ViewOptions& options, const OrbitCamera& camera) {
    elapsed_ = static_cast<float>(std::max(frame.time - std::exchange(time_, frame.time), 0.0));
    for (std::vector<Pose>& poses : poses_) {
        poses.clear();
    }
    const Scenario& scenario = *frame.scenario;
    std::vector<Look> looks;
    for (const Species& species : scenario.species) {
        const Shape shape = shapeOf(scenario, looks.size());
        looks.emplace_back(shape, species.behaviour.radius, species.behaviour.bodyHeight(),
                           shape == Shape::Brute);
    }
    findInView(frame, looks, camera);

    const AgentColouring colouring(frame, options.colourBy, options.agentTop);
    dots_.clear();
    dotted_ = exceeds(inView_.size(), limits_.solids, dotted_);
    if (dotted_) {
        makeDots(frame, looks, colouring);
    }

    for (const Mote& mote : motesAround(frame)) {
        dots_.push_back(
            {mote.position,
             glm::mix(colourFrom(colours::canvas), colourFrom(colours::disabledText), mote.strength),
             motePixels});
    }

    const float detailedAbove = sizeToBeat(limits_.figures, detailedPixels, tooManyFigures_);
    for (const InView& seen : inView_) {
        const Agent& agent = frame.agents[seen.index];
        const std::uint32_t place = agent.id % mostPhases;
        while (phases_.size() <= place) {
            phases_.push_back(
                std::fmod(2.4F * static_cast<float>(phases_.size() % 1024), fullTurn)); // nobody in step
        }
        const Look& look = looks[agent.species];
        const bool detailed =
            seen.pixels > detailedAbove || (look.marked && of(look.shape).size() < limits_.figures);
        add(look, detailed,
            {.position = agent.position,
             .heading = agent.heading,
             .colour = colourFrom(colouring.colourOf(seen.index))},
            look.swims() ? glm::length(agent.velocity) : glm::length(glm::vec2(agent.velocity)), seen.pixels,
            phases_[place]);
    }

    if (frame.player && scenario.player && !options.firstPerson) {
        const glm::vec3 position = frame.player->position;
        const float radius = scenario.player->radius;
        const float depth =
            std::max(camera.depthOf({position.x, position.y, position.z}), camera.nearestDepth());
        add({Shape::Person, radius, scenario.player->eyeHeight + radius / 2, true}, true,
            {.position = position,
             .heading = {frame.player->heading, 0},
             .colour = colourFrom(colours::text) * 1.25F},
            glm::length(glm::vec2(frame.player->velocity)), radius / (camera.pixelAngle() * depth),
            playerPhase_);
        Pose& marker = poses_[static_cast<std::size_t>(Shape::Marker)].back();
        const float pixels = std::max(radius / (camera.pixelAngle() * depth), leastPixelsIfMarked);
        const float growth = std::max(1.0F, playerMarkerEnlargement * leastPixelsIfMarked / pixels);
        marker.position.z -= (growth - 1) * markerTip * marker.scale.y; // its tip stays over the head
        marker.scale *= growth;
    }
}

void AgentPoses::findInView(const Frame& frame, const std::vector<Look>& looks, const OrbitCamera& camera) {
    const QMatrix4x4 viewProjection = camera.viewProjection();
    const glm::mat4 worldToClip = glm::make_mat4(viewProjection.constData());
    const float clipUnitsPerMetre =
        std::max(viewProjection.row(0).toVector3D().length(), viewProjection.row(1).toVector3D().length());
    const float pixelAngle = camera.pixelAngle();
    const float nearest = camera.nearestDepth();
    inView_.clear();
    for (std::uint32_t index = 0; index < frame.agents.size(); ++index) {
        const Agent& agent = frame.agents[index];
        const Look& look = looks[agent.species];
        const glm::vec4 clip = worldToClip * glm::vec4(agent.position, 1);
        if (std::max(std::abs(clip.x), std::abs(clip.y)) <= clip.w + look.reach() * clipUnitsPerMetre) {
            inView_.push_back(
                {index, agent.id, agent.species, look.radius / (pixelAngle * std::max(clip.w, nearest))});
        }
    }
}

// The size on screen above which there are no more agents than places. In the plan all are of one size, so
// all get a place or none does.
float AgentPoses::sizeToBeat(std::size_t places, float least, bool& crowded) const {
    std::vector<float> sizes;
    for (const InView& seen : inView_) {
        if (seen.pixels > least) {
            sizes.push_back(seen.pixels);
        }
    }
    crowded = exceeds(sizes.size(), places, crowded);
    if (!crowded) {
        return least;
    }
    const auto last = sizes.begin() + static_cast<std::ptrdiff_t>(places);
    std::nth_element(sizes.begin(), last, sizes.end(), std::greater());
    return *last;
}

// Leaves in inView_ only those that stay solid.
void AgentPoses::makeDots(const Frame& frame, const std::vector<Look>& looks,
                          const AgentColouring& colouring) {
    const float solidAbove = sizeToBeat(limits_.solids, leastSolidPixels, tooManySolids_);
    std::vector<std::size_t> counts(looks.size());
    for (const InView& seen : inView_) {
        ++counts[seen.species];
    }
    const float share = static_cast<float>(limits_.dots) / static_cast<float>(inView_.size());

    std::size_t solids = 0;
    for (const InView seen : inView_) {
        const Look& look = looks[seen.species];
        const std::size_t ofItsKind = counts[seen.species];
        if (seen.pixels > solidAbove || (look.marked && ofItsKind <= limits_.solids)) {
            inView_[solids++] = seen;
        } else if (lotOf(seen.id) < share || ofItsKind <= limits_.dots / 100) {
            const Agent& agent = frame.agents[seen.index];
            // Shading by heading brings out the flocks in what would be a flat sheet.
            const float light = 0.8F + 0.3F * glm::dot(agent.heading, sunDirection);
            dots_.push_back(
                {agent.position + glm::vec3(0, 0, look.swims() ? 0 : look.scale.y * shapeHeight / 2),
                 colourFrom(colouring.colourOf(seen.index)) * light,
                 std::max(dotPerRadius * seen.pixels, leastDotPixels)});
        }
    }
    inView_.resize(solids);
}

// The phase follows the distance covered, so feet keep pace with the ground at any speed and frame rate.
void AgentPoses::add(const Look& look, bool detailed, Pose pose, float speed, float pixels, float& phase) {
    constexpr float briskSpeed = 1.6F;   // m/s, at which a body of the shapes' size takes its longest strides
    constexpr float longestCycle = 1.7F; // metres, for two such steps or one beat of a tail
    pose.vigour = std::min(std::sqrt(speed / (briskSpeed * look.scale.y)), 1.0F);
    const float cycle = longestCycle * look.scale.y * std::max(pose.vigour, 0.1F);
    pose.phase = phase = std::fmod(phase + fullTurn * speed * elapsed_ / cycle, fullTurn);
    pose.scale = look.scale * std::max(1.0F, (look.marked ? leastPixelsIfMarked : leastPixels) / pixels);

    const Shape cheap = look.swims() ? Shape::Sliver : Shape::Wedge;
    poses_[static_cast<std::size_t>(detailed ? look.shape : cheap)].push_back(pose);
    if (look.marked) {
        poses_[static_cast<std::size_t>(Shape::Marker)].push_back(pose);
    }
}

} // namespace throng::studio
