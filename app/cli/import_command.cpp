#include "commands.h"
#include "console.h"

#include "geometry/import/tiled_choice.h"
#include "lab/scenario_files.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace throng::cli {

void importFile(const std::string& path, const std::string& output, const ImportOptions& options) {
    refuseToOverwrite(output, path, "the map being imported");
    const Level level = loadLevel(path);
    const Import result = withErrorPrefix(path + ": ", [&] { return importLevel(level, options); });
    printWarnings(result.notes, path + ": ");
    saveScenario(output, result.scenario);
    World world(result.scenario);
    printNotices(world, output);
    if (const auto* map = std::get_if<TiledMap>(&level.content)) {
        for (const std::string& walls : describeChoice(*map, result.walls, true)) {
            fmt::print("walls: {}\n", walls);
        }
        if (options.layers.empty() && options.classes.empty() && !map->groups.empty()) {
            fmt::print("To choose other walls, give --layer or --class.\n");
        }
    }
    fmt::print("{}: {}\n", output, summaryOf(world));
}

} // namespace throng::cli
