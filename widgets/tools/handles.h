#pragma once

#include "widgets/tools/oriented_box.h"
#include "widgets/tools/sketch.h"
#include "widgets/tools/workbench.h"

#include <QLineF>

namespace throng::studio {

struct Handle {
    enum class Kind { Corner, Move, Scale, Rotate, Height };

    Kind kind = Kind::Corner;
    QPointF pixel;
    glm::vec3 place{};
    glm::ivec2 side{}; // of the selection's box, from -1 to 1, for Scale
    Corner corner;     // for Corner
};

// What can be grabbed on the selection. A single item shows its corners too, where there is room for them,
// and the chosen one always.
class Handles {
public:
    explicit Handles(const Workbench& bench, std::optional<Corner> chosen = std::nullopt);

    const std::vector<Handle>& all() const { return handles_; }
    std::optional<Handle> at(QPointF pixel) const;
    void draw(Sketch& sketch, const std::optional<Handle>& hovered) const;

private:
    void addCorners(const Workbench& bench, Item item);
    void addFrame(const Workbench& bench, const OrientedBox& box);
    void add(const OrbitCamera& camera, Handle handle, QPointF offset = {});

    std::optional<Corner> chosen_;
    std::vector<Handle> handles_;
    std::vector<std::pair<glm::vec3, glm::vec3>> frame_;
    std::vector<QLineF> stalks_;
};

} // namespace throng::studio
