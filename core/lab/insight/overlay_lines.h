#pragma once

#include "lab/insight/roster.h"
#include "lab/insight/tracer.h"
#include "lab/insight/trails.h"

namespace throng {

// Draws the lines of the overlays and of the inspected agent, for one moment of a run.
class OverlayLines {
public:
    // The allowance of each overlay.
    static constexpr std::size_t mostStrokes = 8'000;
    static constexpr std::size_t mostExplained = 2'500;

    OverlayLines(const World& world, const Roster& roster, const Box& inView, Tracer& tracer)
        : world_(world), roster_(roster), inView_(inView), tracer_(tracer) {}

    // Each of these draws for one id in so many, and returns the share of the allowance that it took. It
    // gives up once that is above 1.
    double senses(std::uint64_t oneIn);
    double scent(std::uint64_t oneIn);
    double closest(std::uint64_t oneIn);
    double scentArrows(std::uint64_t oneIn);
    double paths(std::uint64_t oneIn);

    void trails(const Trails& trails);
    void inspection(const Inspection& inspection);

private:
    const Behaviour& behaviourOf(const Agent& agent) const;
    bool isInView(glm::vec3 place) const { return inView_.holds(Box::around(Point(place), 0)); }
    double loadSince(std::size_t strokesBefore) const;
    template <class Wanted, class Draw>
    double explainEach(std::uint64_t oneIn, const Wanted& wanted, const Draw& draw);
    void join(const Agent& agent, std::uint32_t otherId, Ink ink, float strength = 1);
    void sector(const Agent& agent, glm::vec3 ahead, glm::vec3 aside, Draping draping);

    const World& world_;
    const Roster& roster_;
    const Box& inView_;
    Tracer& tracer_;
};

} // namespace throng
