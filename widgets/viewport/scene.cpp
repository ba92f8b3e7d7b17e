#include "widgets/viewport/scene.h"

#include "widgets/viewport/renderer.h"
#include "widgets/viewport/run_heat.h"

#include <utility>

namespace throng::studio {

constexpr DetailLimits detailInSoftware{.figures = 1'500, .solids = 10'000, .dots = 100'000};
constexpr DetailLimits detailOnGpu{.figures = 100'000, .solids = 200'000, .dots = 1'000'000};

Scene::Scene(Renderer& renderer, const Graphics& graphics)
    : renderer_(renderer), arena_(renderer.root()),
      agents_(renderer.root(), graphics.software ? detailInSoftware : detailOnGpu), strokes_(renderer.root()),
      play_(renderer.root()) {}

void Scene::show(const Frame& frame, const View& view, qreal pixelRatio) {
    ViewOptions options = view.options;
    options.firstPerson = view.camera.isFirstPerson();
    if (std::exchange(shownScenario_, frame.scenario) != frame.scenario) {
        arena_.showArena(shownScenario_->arena);
    }
    renderer_.setNightAir(options.firstPerson);
    showGround(frame, options);
    arena_.setCamera(view.camera);
    agents_.show(frame, options, view.camera, pixelRatio);
    strokes_.show(frame, view.camera.viewProjection(), view.camera.size());
    if (options.firstPerson || view.hud != Hud()) {
        play_.show(view.hud, view.camera, pixelRatio);
    } else {
        play_.hide();
    }
}

void Scene::showGround(const Frame& frame, const ViewOptions& options) {
    const Insight nothing;
    const Insight& insight = frame.insight ? *frame.insight : nothing;
    arena_.tintSteeperThan(options.steepestSlope);
    arena_.showCells(insight.grid ? *insight.grid : Patchwork());
    if (options.firstPerson) {
        shownHeat_ = {};
        arena_.hideHeat();
        return;
    }
    const std::pair heat(insight.heat, options.heatTop);
    const bool heatIsNew = std::exchange(shownHeat_, heat) != heat;
    if (insight.heat) {
        if (heatIsNew) {
            arena_.showHeat(heatMapOf(*insight.heat, insight.heatKind, options.heatTop));
        }
    } else if (options.heatMap) {
        arena_.showHeat(heatMapOf(frame.density, frame.scenario->species));
    } else {
        arena_.hideHeat();
    }
}

ViewOptions withSharedScales(ViewOptions options, const Frame& one, const Frame& other) {
    options.agentTop = 0;
    options.heatTop = 0;
    for (const Frame* frame : {&one, &other}) {
        options.agentTop = AgentColouring(*frame, options.colourBy, options.agentTop).scale().top;
        if (const Insight* insight = frame->insight.get(); insight != nullptr && insight->heat) {
            options.heatTop = runHeatScale(*insight->heat, insight->heatKind, options.heatTop).top;
        }
    }
    return options;
}

} // namespace throng::studio
