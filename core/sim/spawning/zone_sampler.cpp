#include "sim/spawning/zone_sampler.h"

namespace throng {
namespace {

constexpr int missesBeforeSplit = 100;
constexpr int missesBeforeGivingUp = 20'000; // once the tiles can be split no further
constexpr std::size_t mostTiles = 16'384;

} // namespace

ZoneSampler::ZoneSampler(const Footing& footing, const Ring& polygon)
    : footing_(footing), walls_(footing.around.walls),
      zone_(polygon.empty() ? 0 : 1, Obstacle{.polygon = polygon}), inside_(zone_) {
    const Box box = polygon.empty() ? boxOf(walls_.bounds()) : boxOf(polygon);
    tiles_ = {box.min};
    tileSize_ = box.max - box.min;
}

std::optional<glm::vec2> ZoneSampler::draw(RandomSequence& random) {
    for (int misses = 1; misses <= missesBeforeGivingUp && !tiles_.empty(); ++misses) {
        const Point tile =
            tiles_[static_cast<std::size_t>(random.next() * static_cast<double>(tiles_.size()))];
        const Point drawn = tile + tileSize_ * Point{random.next(), random.next()};
        const glm::vec2 place = walls_.wrapped(drawn);
        if ((zone_.empty() || inside_.contains(drawn)) &&
            walls_.hasRoomFor(place, footing_.gait.radius, footing_.nearWalls) &&
            (footing_.around.ground.isFlat() || footing_.canStandAt(place))) {
            return place;
        }
        if (misses == missesBeforeSplit && splitTiles()) {
            misses = 0;
        }
    }
    return std::nullopt;
}

// The distance to a wall changes no faster than the position, so a tile's centre speaks for all of it.
bool ZoneSampler::mayHoldBody(Point tileCentre, double tileRadius) const {
    bool meetsZone = zone_.empty() || inside_.contains(tileCentre);
    if (!meetsZone) {
        forEachEdge(zone_[0], [&](Point from, Point to) {
            meetsZone = meetsZone || Wall{from, to}.isWithin(tileCentre, tileRadius);
        });
    }
    if (!meetsZone) {
        return false;
    }
    const Point centre = walls_.wrapped(tileCentre);
    const double spare = tileRadius + walls_.skin() - footing_.gait.radius;
    if (walls_.isSolid(centre)) {
        return spare > 0 && walls_.findWithin(centre, spare, footing_.nearWalls) != nullptr;
    }
    return spare >= 0 || walls_.findWithin(centre, -spare, footing_.nearWalls) == nullptr;
}

bool ZoneSampler::splitTiles() {
    if (tiles_.size() > mostTiles / 2 || lengthOf(tileSize_) < 4 * walls_.skin()) {
        return false;
    }
    const int axis = tileSize_.x >= tileSize_.y ? 0 : 1;
    tileSize_[axis] /= 2;
    std::vector<Point> halves;
    for (Point tile : tiles_) {
        for (int half = 0; half < 2; ++half, tile[axis] += tileSize_[axis]) {
            if (mayHoldBody(tile + tileSize_ / 2.0, lengthOf(tileSize_) / 2)) {
                halves.push_back(tile);
            }
        }
    }
    tiles_ = std::move(halves);
    return true;
}

} // namespace throng
