#pragma once

#include "model/arena.h"

namespace throng {

// A long outline's edges in bands from south to north, so that a question looks at few of them.
class OutlineIndex {
public:
    explicit OutlineIndex(const Ring& outline);

    // Whether the ring lies inside, with no edge of the outline anywhere near it.
    bool holdsClearly(const Ring& ring) const;

private:
    struct Edge {
        glm::dvec2 from;
        glm::dvec2 to;
    };

    std::size_t bandAt(double y) const;

    double south_ = 0;
    double bandsPerMetre_ = 0;
    std::vector<std::vector<Edge>> bands_;
};

} // namespace throng
