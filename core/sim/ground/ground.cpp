#include "sim/ground/ground.h"

#include "sim/counting_sort.h"

#include <limits>
#include <numbers>

namespace throng {
namespace {

constexpr double smallestCell = 2;
constexpr double mostCells = 65'536;
constexpr std::size_t mostEntries = 2'000'000;
constexpr std::size_t mostCornersScanned = 16;
constexpr int mostCellsSurveyed = 64;      // a larger box gets the bounds of the whole ground
constexpr double steepestOnMound = 1.5397; // 8 / √27, times its height over its radius

Ground::Patch patchOf(const Slope& slope, Point shift) {
    const bool rises = slope.to.z >= slope.from.z;
    const glm::dvec3 low = rises ? slope.from : slope.to;
    const glm::dvec3 high = rises ? slope.to : slope.from;
    const Point run(high - low);
    Ground::Patch patch{.box = boxOf(slope.polygon).moved(shift),
                        .origin = Point(low) + shift,
                        .gradient =
                            slope.isPlatform() ? Point(0) : run * ((high.z - low.z) / squaredLength(run)),
                        .low = low.z,
                        .high = high.z,
                        .shift = shift};
    if (slope.polygon.size() > mostCornersScanned) {
        patch.inside.emplace(std::vector{Obstacle{.polygon = slope.polygon}});
    }
    for (const glm::vec2 corner : slope.polygon) {
        patch.outline.push_back(Point(corner) + shift);
    }
    return patch;
}

void widen(Relief& relief, const Relief& other) {
    relief = {std::max(relief.highest, other.highest), std::max(relief.steepest, other.steepest),
              std::min(relief.lowest, other.lowest)};
}

} // namespace

double gradientLimit(float degrees) {
    // Lambert's continued fraction for the tangent: library trigonometry differs between platforms.
    const double angle = std::min(degrees, 89.9999F) * (std::numbers::pi / 180);
    double rest = 0;
    for (int odd = 25; odd > 1; odd -= 2) {
        rest = angle * angle / (odd - rest);
    }
    return angle / (1 - rest) * (1 + 1e-3);
}

bool Ground::Patch::contains(Point point) const {
    if (!box.meets({point, point})) {
        return false;
    }
    if (inside) {
        return inside->contains(point - shift);
    }
    bool within = false;
    Point last = outline.back();
    for (const Point corner : outline) {
        const auto [below, above] = last.y < corner.y ? std::pair(last, corner) : std::pair(corner, last);
        within ^= crossesRayFrom(point, below, above);
        last = corner;
    }
    return within;
}

Ground::Ground(const Arena& arena)
    : bounds_(arena.bounds), flat_(arena.isFlat()), terrain_(arena.terrain),
      detail_(std::numeric_limits<double>::infinity()) {
    addFeatures(arena);
    const std::vector<Box> boxes = featureBoxes();
    layOutCells(boxes);
    fileFeatures(boxes);
    relief_.assign(static_cast<std::size_t>(cells_.x) * cells_.y, {bounds_.min.z, 0, bounds_.min.z});
    surveyTerrain();
    surveyFeatures();
}

void Ground::addFeatures(const Arena& arena) {
    for (const Hill& hill : arena.hills) {
        detail_ = std::min(detail_, hill.radius / 2.0);
        forEachShiftInto(bounds_, Box::around(hill.centre, hill.radius), [&](Point shift) {
            mounds_.push_back({Point(hill.centre) + shift, hill.radius, hill.height});
        });
    }
    for (const Slope& slope : arena.slopes) {
        forEachShiftInto(bounds_, boxOf(slope.polygon),
                         [&](Point shift) { patches_.push_back(patchOf(slope, shift)); });
    }
    if (terrain_) {
        terrainLast_ = Point(terrain_->columns - 1, terrain_->rows() - 1);
        terrainPerMetre_ = terrainLast_ / (Point(terrain_->max) - Point(terrain_->min));
        detail_ = std::min(detail_, 1 / std::max(terrainPerMetre_.x, terrainPerMetre_.y));
    }
}

std::vector<Box> Ground::featureBoxes() const {
    std::vector<Box> boxes;
    boxes.reserve(mounds_.size() + patches_.size());
    for (const Mound& mound : mounds_) {
        boxes.push_back(Box::around(mound.centre, mound.radius));
    }
    for (const Patch& patch : patches_) {
        boxes.push_back(patch.box);
    }
    return boxes;
}

void Ground::layOutCells(const std::vector<Box>& boxes) {
    if (boxes.empty() && !terrain_) {
        return;
    }
    Box extent = terrain_ ? Box{terrain_->min, terrain_->max} : boxes[0];
    for (const Box& box : boxes) {
        extent = extent.joined(box);
    }
    const Point size = extent.max - extent.min;
    double side = std::max(smallestCell, std::sqrt(size.x * size.y / mostCells));
    // Many large features get larger cells, which bounds the memory.
    for (std::size_t entries = mostEntries + 1; entries > mostEntries; side *= 2) {
        // One ring of cells lies beyond all features, so that the ground far away counts as bare.
        origin_ = extent.min - 1.5 * side;
        cellsPerMetre_ = 1 / side;
        cells_ = glm::ivec2(size / side) + 4;
        entries = 0;
        for (const Box& box : boxes) {
            const auto [first, last] = cellsOf(box);
            entries += static_cast<std::size_t>(last.x - first.x + 1) * (last.y - first.y + 1);
        }
    }
}

glm::ivec2 Ground::cellAt(Point point) const {
    const Point cell = (point - origin_) * cellsPerMetre_;
    return {std::clamp(cell.x, 0.0, cells_.x - 1.0), std::clamp(cell.y, 0.0, cells_.y - 1.0)};
}

template <class Visit>
void Ground::forEachCell(CellRange cells, const Visit& visit) const {
    const auto [first, last] = cells;
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            visit(indexOf({column, row}));
        }
    }
}

void Ground::fileFeatures(const std::vector<Box>& boxes) {
    std::vector<std::pair<std::size_t, std::uint32_t>> filed; // cell, feature
    for (std::uint32_t feature = 0; feature < boxes.size(); ++feature) {
        forEachCell(cellsOf(boxes[feature]), [&](std::size_t cell) { filed.emplace_back(cell, feature); });
    }
    sortByKey(
        filed.size(), static_cast<std::size_t>(cells_.x) * cells_.y, cellStart_, features_,
        [&](std::size_t i) { return filed[i].first; }, [&](std::size_t i) { return filed[i].second; });
}

void Ground::surveyTerrain() {
    if (!terrain_) {
        return;
    }
    const Terrain& terrain = *terrain_;
    const auto pointsUnder = [&](int cell, int axis) {
        const auto pointAt = [&](int border) {
            const double place = origin_[axis] + border / cellsPerMetre_ - terrain.min[axis];
            return static_cast<std::size_t>(
                std::clamp(place * terrainPerMetre_[axis], 0.0, terrainLast_[axis] - 1));
        };
        return std::pair(pointAt(cell), pointAt(cell + 1) + 1);
    };
    for (glm::ivec2 cell(0, 0); cell.y < cells_.y; ++cell.y) {
        const auto [south, north] = pointsUnder(cell.y, 1);
        for (cell.x = 0; cell.x < cells_.x; ++cell.x) {
            const auto [west, east] = pointsUnder(cell.x, 0);
            float highest = 0;
            float lowest = terrain.at(west, south);
            glm::vec2 jump(0, 0); // the largest between neighbours
            for (std::size_t row = south; row <= north; ++row) {
                for (std::size_t column = west; column <= east; ++column) {
                    const float height = terrain.at(column, row);
                    highest = std::max(highest, height);
                    lowest = std::min(lowest, height);
                    jump.x = std::max(jump.x, std::abs(terrain.at(std::min(column + 1, east), row) - height));
                    jump.y =
                        std::max(jump.y, std::abs(terrain.at(column, std::min(row + 1, north)) - height));
                }
            }
            relief_[indexOf(cell)] = {bounds_.min.z + highest,
                                      static_cast<float>(lengthOf(Point(jump) * terrainPerMetre_)),
                                      bounds_.min.z + lowest};
        }
    }
}

void Ground::surveyFeatures() {
    wholeRelief_ = relief_[0];
    for (std::size_t cell = 0; cell < relief_.size(); ++cell) {
        Relief& relief = relief_[cell];
        for (std::uint32_t entry = cellStart_[cell]; entry < cellStart_[cell + 1]; ++entry) {
            if (features_[entry] < mounds_.size()) {
                const Mound& mound = mounds_[features_[entry]];
                relief.highest += static_cast<float>(mound.height);
                relief.steepest += static_cast<float>(steepestOnMound * mound.height / mound.radius);
            } else {
                const Patch& patch = patches_[features_[entry] - mounds_.size()];
                widen(relief, {static_cast<float>(patch.high), static_cast<float>(lengthOf(patch.gradient)),
                               relief.lowest});
            }
        }
        widen(wholeRelief_, relief);
        mostOverlapping_ = std::max(mostOverlapping_, cellStart_[cell + 1] - cellStart_[cell]);
    }
}

GroundSample Ground::terrainAt(Point point) const {
    if (!terrain_) {
        return {};
    }
    const Point place = (point - Point(terrain_->min)) * terrainPerMetre_;
    const Point within(std::clamp(place.x, 0.0, terrainLast_.x), std::clamp(place.y, 0.0, terrainLast_.y));
    const glm::ivec2 corner(std::min(within.x, terrainLast_.x - 1), std::min(within.y, terrainLast_.y - 1));
    const Point share = within - Point(corner);
    const float* const south = &(*terrain_->heights)[corner.y * terrain_->columns + corner.x];
    const float* const north = south + terrain_->columns;
    const double southRise = static_cast<double>(south[1]) - south[0];
    const double northRise = static_cast<double>(north[1]) - north[0];
    const double southHeight = south[0] + southRise * share.x;
    const double northward = north[0] + northRise * share.x - southHeight;
    const double eastward = southRise + (northRise - southRise) * share.y;
    return {southHeight + northward * share.y,
            Point(place.x == within.x ? eastward : 0, place.y == within.y ? northward : 0) *
                terrainPerMetre_};
}

GroundSample Ground::at(Point point) const {
    if (bounds_.edges == Edges::Wrap) {
        point = withinOneLap(point, bounds_);
    }
    GroundSample sample = terrainAt(point);
    sample.height += bounds_.min.z;
    const std::size_t cell = indexOf(cellAt(point));
    for (std::uint32_t entry = cellStart_[cell]; entry < cellStart_[cell + 1]; ++entry) {
        if (features_[entry] < mounds_.size()) {
            const Mound& mound = mounds_[features_[entry]];
            const Point offset = (point - mound.centre) / mound.radius;
            const double left = std::max(0.0, 1 - squaredLength(offset));
            sample.height += mound.height * left * left;
            sample.gradient -= offset * (4 * mound.height * left / mound.radius);
        } else {
            const Patch& patch = patches_[features_[entry] - mounds_.size()];
            const double plane = patch.low + dot(point - patch.origin, patch.gradient);
            const double height = std::clamp(plane, patch.low, patch.high);
            if (height > sample.height && patch.contains(point)) {
                sample = {height, plane == height ? patch.gradient : Point(0)};
            }
        }
    }
    return sample;
}

float Ground::topOf(const Obstacle& obstacle) const {
    constexpr double spacing = 0.5;
    constexpr double mostPlaces = 64; // on one edge
    double highest = bounds_.min.z;
    if (!flat_) {
        forEachEdge(obstacle, [&](Point from, Point to) {
            const int places = 1 + static_cast<int>(std::min(lengthOf(to - from) / spacing, mostPlaces));
            for (int place = 0; place < places; ++place) {
                highest = std::max(highest, heightAt(from + (to - from) * ((place + 0.5) / places)));
            }
        });
    }
    return static_cast<float>(highest) + obstacle.height;
}

Relief Ground::reliefIn(const Box& box) const {
    const auto [first, last] = cellsOf(box);
    const bool meetsSeam = bounds_.edges == Edges::Wrap && !boxOf(bounds_).holds(box);
    if (meetsSeam || (last.x - first.x + 1) * (last.y - first.y + 1) > mostCellsSurveyed) {
        return wholeRelief_;
    }
    Relief relief = relief_[indexOf(first)];
    forEachCell({first, last}, [&](std::size_t cell) { widen(relief, relief_[cell]); });
    return relief;
}

} // namespace throng
