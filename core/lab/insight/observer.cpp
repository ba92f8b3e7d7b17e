#include "lab/insight/observer.h"

#include "lab/insight/grid_cells.h"
#include "lab/insight/overlay_lines.h"

namespace throng {

void Observer::afterTick(const World& world, const Watch& watch) {
    occupancy_.count(world);
    if (watch.shows(OverlayKind::Trails)) {
        trails_.follow(world, watch.inView);
    } else {
        trails_ = {};
    }
}

Insight Observer::look(const World& world, const Watch& watch, Freshness freshness) {
    Insight insight;
    insight.oneIn.fill(1);
    if (watch.overlays.any() || watch.inspected) {
        addLines(world, watch, insight);
    }
    if (watch.heat) {
        addHeat(world, *watch.heat, freshness, insight);
    }
    return insight;
}

void Observer::addLines(const World& world, const Watch& watch, Insight& insight) {
    const Arena& arena = world.scenario().arena;
    const Roster roster(world);
    Tracer tracer(arena.bounds, groundOf(arena), insight.strokes);
    OverlayLines lines(world, roster, watch.inView, tracer);

    if (watch.shows(OverlayKind::Grid)) {
        addGridCells(world, roster, watch.inView, insight);
    }
    if (watch.shows(OverlayKind::Trails)) {
        lines.trails(trails_);
        insight.oneIn[indexOf(OverlayKind::Trails)] = trails_.oneIn();
    }
    const auto addThinned = [&](OverlayKind kind, double (OverlayLines::*draw)(std::uint64_t)) {
        if (!watch.shows(kind)) {
            return;
        }
        const std::size_t before = tracer.strokeCount();
        insight.oneIn[indexOf(kind)] = thinnings_[indexOf(kind)].fit([&](std::uint64_t oneIn) {
            tracer.keepFirst(before);
            return (lines.*draw)(oneIn);
        });
        tracer.keepFirst(std::min(tracer.strokeCount(), before + OverlayLines::mostStrokes));
    };
    addThinned(OverlayKind::Senses, &OverlayLines::senses);
    addThinned(OverlayKind::Scent, &OverlayLines::scent);
    addThinned(OverlayKind::Closest, &OverlayLines::closest);
    addThinned(OverlayKind::ScentArrows, &OverlayLines::scentArrows);
    addThinned(OverlayKind::Paths, &OverlayLines::paths);

    if (const Agent* agent = watch.inspected ? roster.find(*watch.inspected) : nullptr) {
        insight.inspection = {*agent, *world.explain(agent->id)};
        lines.inspection(*insight.inspection);
    }
}

void Observer::addHeat(const World& world, RunHeat kind, Freshness freshness, Insight& insight) {
    const float ticksAllowed = freshness == Freshness::Exact ? 0 : world.scenario().settings.tickRate / 4;
    if (!heat_ || kind != heatKind_ || static_cast<float>(world.tick() - heatTick_) > ticksAllowed) {
        heat_ = std::make_shared<const Patchwork>(occupancy_.map(kind));
        heatKind_ = kind;
        heatTick_ = world.tick();
    }
    insight.heat = heat_;
    insight.heatKind = kind;
}

const Ground& Observer::groundOf(const Arena& arena) {
    if (!ground_ || !arena.hasGroundOf(surveyed_)) {
        surveyed_ = {
            .bounds = arena.bounds, .slopes = arena.slopes, .hills = arena.hills, .terrain = arena.terrain};
        ground_.emplace(surveyed_);
    }
    return *ground_;
}

} // namespace throng
