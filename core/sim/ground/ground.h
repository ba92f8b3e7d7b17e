#pragma once

#include "sim/walls/solid_map.h"

#include <optional>
#include <vector>

namespace throng {

struct GroundSample {
    double height = 0;    // z
    Point gradient{0, 0}; // rise over run, pointing uphill
};

// Bounds for a part of the ground. A slope's edge is a jump, and does not count as steep.
struct Relief {
    float highest = 0;  // z
    float steepest = 0; // rise over run
    float lowest = 0;   // z
};

// The rise over run of a slope of so many degrees, a hair above the exact value, so that a slope of just that
// angle stays within it, however its ends were rounded.
double gradientLimit(float degrees);

// The ground's height: the floor plus the terrain and the hills, or the highest slope if that is higher.
class Ground {
public:
    explicit Ground(const Arena& arena);

    bool isFlat() const { return flat_; }
    GroundSample at(Point point) const;
    double heightAt(Point point) const { return at(point).height; }
    float topOf(const Obstacle& obstacle) const; // z; the top is level
    Relief reliefIn(const Box& box) const;

    // A slope as a plane, moved across the seam if it is a copy.
    struct Patch {
        std::vector<Point> outline;
        Box box;
        Point origin; // where it is lowest
        Point gradient;
        double low;
        double high;
        Point shift;
        std::optional<SolidMap> inside; // of the unmoved outline, if that has many corners

        bool contains(Point point) const;
    };

    // The ground between the slopes' edges is nearly straight over this length.
    double detail() const { return detail_; }
    // The most hills and slopes that at() has to look at.
    std::uint32_t mostOverlapping() const { return mostOverlapping_; }

private:
    struct Mound {
        Point centre;
        double radius;
        double height;
    };

    struct CellRange {
        glm::ivec2 first;
        glm::ivec2 last;
    };

    void addFeatures(const Arena& arena);
    std::vector<Box> featureBoxes() const;
    void layOutCells(const std::vector<Box>& boxes);
    void fileFeatures(const std::vector<Box>& boxes);
    void surveyTerrain();
    void surveyFeatures();
    glm::ivec2 cellAt(Point point) const;
    CellRange cellsOf(const Box& box) const { return {cellAt(box.min), cellAt(box.max)}; }
    std::size_t indexOf(glm::ivec2 cell) const {
        return static_cast<std::size_t>(cell.y) * cells_.x + cell.x;
    }
    template <class Visit>
    void forEachCell(CellRange cells, const Visit& visit) const;
    GroundSample terrainAt(Point point) const;

    Bounds bounds_;
    bool flat_;
    std::optional<Terrain> terrain_;
    Point terrainLast_{};     // its last column and row
    Point terrainPerMetre_{}; // columns and rows
    std::vector<Mound> mounds_;
    std::vector<Patch> patches_; // and where the arena wraps, their copies that reach into it
    double detail_;

    // A grid over all features. The outermost cells reach on for ever.
    Point origin_{};
    double cellsPerMetre_ = 1;
    glm::ivec2 cells_{1, 1};
    std::vector<std::uint32_t> cellStart_;
    std::vector<std::uint32_t> features_; // cell by cell: indices of mounds, then of patches after them
    std::vector<Relief> relief_;          // by cell
    Relief wholeRelief_;
    std::uint32_t mostOverlapping_ = 1;
};

} // namespace throng
