#pragma once

#include "lab/insight/insight.h"
#include "sim/world.h"

namespace throng {

// Where agents have been over a whole run, in squares counted from the origin. The squares double in size
// whenever the ground visited would span too many, so its memory is fixed.
class Occupancy {
public:
    static constexpr double finestCell = 0.5;
    static constexpr int mostAcross = 512;

    // To be called after every tick. It counts fewer than 200 agents each time, and larger crowds less often.
    void count(const World& world);

    // The means so far, over the ground that has been visited.
    Patchwork map(RunHeat kind) const;

private:
    struct Sums {
        double agents = 0;
        double speeds = 0;
    };

    using Cell = glm::vec<2, std::int64_t>;

    Cell cellAt(glm::vec3 position) const;
    Sums& sumsAt(glm::vec3 position);
    void coarsen();

    std::vector<Sums> table_; // wraps round, so the visited part can grow in any direction
    double cellSize_ = finestCell;
    Cell first_{};
    Cell last_{};
    double ticks_ = 0;
};

} // namespace throng
