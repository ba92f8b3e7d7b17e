#include "contenders.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

namespace throng::bench {
namespace {

struct Columns {
    explicit Columns(std::size_t count) : x(count), y(count), vx(count), vy(count) {}
    std::vector<float> x, y, vx, vy;
};

glm::vec2 unit(glm::vec2 vector) {
    const float squared = vector.x * vector.x + vector.y * vector.y;
    return squared < 1e-12F ? glm::vec2(0) : vector * (1 / std::sqrt(squared));
}

class ScalarGrid {
public:
    explicit ScalarGrid(const Scenario& field)
        : rules_(field.species[0].behaviour), side_(field.arena.bounds.max.x),
          dt_(1 / field.settings.tickRate), rows_(static_cast<int>(side_ / rules_.senseRadius)),
          columns_(rows_ * narrowing), count_(field.spawns[0].count), agents_(count_), sorted_(count_),
          cells_(count_), near_(count_ + 1), tooNear_(count_ + 1) {
        for (std::size_t i = 0; i < count_; ++i) {
            agents_.x[i] = field.spawns[0].positions[i].x;
            agents_.y[i] = field.spawns[0].positions[i].y;
            agents_.vx[i] = field.spawns[0].velocities[i].x;
            agents_.vy[i] = field.spawns[0].velocities[i].y;
        }
    }

    void step() {
        sort();
        for (int row = 0; row < rows_; ++row) {
            for (std::uint32_t i = starts_[row * columns_]; i < starts_[(row + 1) * columns_]; ++i) {
                move(i, wishOf(i, row));
            }
        }
    }

private:
    static constexpr int narrowing = 4; // cells along a row, for each sense radius

    static int cellAlong(float coordinate, float cellsPerMetre, int cells) {
        return std::min(static_cast<int>(coordinate * cellsPerMetre), cells - 1);
    }

    void sort() {
        starts_.assign(rows_ * columns_ + 2, 0);
        const float perRow = rows_ / side_;
        const float perColumn = columns_ / side_;
        for (std::size_t i = 0; i < count_; ++i) {
            cells_[i] = cellAlong(agents_.y[i], perRow, rows_) * columns_ +
                        cellAlong(agents_.x[i], perColumn, columns_);
            ++starts_[cells_[i] + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::size_t i = 0; i < count_; ++i) {
            const std::uint32_t place = starts_[cells_[i] + 1]++;
            sorted_.x[place] = agents_.x[i];
            sorted_.y[place] = agents_.y[i];
            sorted_.vx[place] = agents_.vx[i];
            sorted_.vy[place] = agents_.vy[i];
        }
    }

    glm::vec2 wishOf(std::uint32_t self, int row) {
        const float* const x = sorted_.x.data();
        const float* const y = sorted_.y.data();
        const glm::vec2 own(x[self], y[self]);
        const float senseSquared = rules_.senseRadius * rules_.senseRadius;
        const int column = cellAlong(own.x, columns_ / side_, columns_);
        const int first = std::max(column - narrowing, 0);
        const int end = std::min(column + narrowing + 1, columns_);
        std::uint32_t* const near = near_.data();
        std::size_t found = 0;
        for (int other = std::max(row - 1, 0); other <= std::min(row + 1, rows_ - 1); ++other) {
            const std::uint32_t last = starts_[other * columns_ + end];
            for (std::uint32_t j = starts_[other * columns_ + first]; j < last; ++j) {
                const float dx = x[j] - own.x;
                const float dy = y[j] - own.y;
                near[found] = j;
                found += static_cast<std::size_t>(dx * dx + dy * dy <= senseSquared);
            }
        }

        // The agent is in its own list. It adds nothing to the offsets, and its velocity is taken off.
        const float separationSquared = rules_.separationDistance * rules_.separationDistance;
        glm::vec2 velocities(-sorted_.vx[self], -sorted_.vy[self]);
        glm::vec2 offsets(0);
        glm::vec3* const tooNear = tooNear_.data();
        std::size_t crowding = 0;
        for (std::size_t k = 0; k < found; ++k) {
            const std::uint32_t j = near[k];
            const glm::vec2 offset = glm::vec2(x[j], y[j]) - own;
            const float squared = offset.x * offset.x + offset.y * offset.y;
            velocities += glm::vec2(sorted_.vx[j], sorted_.vy[j]);
            offsets += offset;
            tooNear[crowding] = {offset, squared};
            crowding += static_cast<std::size_t>(squared < separationSquared);
        }
        glm::vec2 pushes(0);
        for (std::size_t k = 0; k < crowding; ++k) {
            pushes -= glm::vec2(tooNear[k]) * (1 / (tooNear[k].z + 1e-12F));
        }
        return unit(velocities) * rules_.alignment + unit(offsets) * rules_.cohesion +
               unit(pushes) * rules_.separation;
    }

    void move(std::uint32_t i, glm::vec2 wish) {
        glm::vec2 velocity = (glm::vec2(sorted_.vx[i], sorted_.vy[i]) + wish * (rules_.acceleration * dt_)) *
                             (1 / (1 + rules_.drag * dt_));
        const float speed = std::sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
        velocity *= rules_.maxSpeed / std::max(speed, rules_.maxSpeed);
        agents_.x[i] = std::clamp(sorted_.x[i] + velocity.x * dt_, 0.0F, side_);
        agents_.y[i] = std::clamp(sorted_.y[i] + velocity.y * dt_, 0.0F, side_);
        agents_.vx[i] = velocity.x;
        agents_.vy[i] = velocity.y;
    }

    Behaviour rules_;
    float side_;
    float dt_;
    int rows_;
    int columns_;
    std::size_t count_;
    Columns agents_;
    Columns sorted_;
    std::vector<std::uint32_t> cells_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> near_;
    std::vector<glm::vec3> tooNear_; // offset and squared distance
};

} // namespace

Step scalarGrid(const Scenario& openField) {
    return [grid = std::make_shared<ScalarGrid>(openField)] { grid->step(); };
}

} // namespace throng::bench
