#pragma once

#include "model/items.h"
#include "widgets/viewport/ground_mesh.h"

#include <map>
#include <set>

namespace throng::studio {

// An arena's meshes, of which an edit makes anew only those that it changed. They come in three batches, so
// that all through a drag only the smallest need be sent to the graphics card again.
class ArenaParts {
public:
    struct Changes {
        bool terrain = false;
        bool settled = false;
        bool moving = false;
    };

    Changes update(const Arena& arena);

    const Mesh& terrain() const { return base_.land; }
    ArenaMeshes moving() const;  // the items that the last change touched
    ArenaMeshes settled() const; // all else
    const std::set<Item>& movingItems() const { return moving_; }

private:
    struct Part {
        ArenaMeshes meshes;
        float top = 0; // of an obstacle
    };

    // Brings the parts of one kind in line with the list. `make` is asked about those that changed or
    // that `mayHaveChanged`, and says whether it altered the part. Gives the boxes of the changed.
    template <class Thing, class MayHaveChanged, class Make>
    std::vector<Box> follow(ItemKind kind, const std::vector<Thing>& before, const std::vector<Thing>& after,
                            const MayHaveChanged& mayHaveChanged, const Make& make);
    bool meetsAny(const Box& box, const std::vector<Box>& others) const;
    void startOver(const Arena& arena);
    void followItems(const Arena& arena);

    Arena shown_;
    std::optional<Land> land_;
    std::optional<Ground> ground_; // made when an obstacle needs it
    ArenaMeshes base_;             // the terrain and the kerb
    std::map<Item, Part> parts_;
    std::set<Item> touched_; // by the update under way, removed items included
    std::set<Item> moving_;
};

} // namespace throng::studio
