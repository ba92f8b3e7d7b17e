#include "growth_inputs.h"

#include "workloads.h"

#include "lab/recording/recorder.h"
#include "lab/scenario_files.h"

#include <fmt/core.h>

#include <cmath>
#include <fstream>

namespace throng::bench {

void writeCrowd(int times) {
    saveScenario("scene.json", openField(std::size_t{3'000} * times));
}

void writeWalls(int times) {
    const int houses = 1'250 * times;
    const int across = static_cast<int>(std::ceil(std::sqrt(houses)));
    const int side = 4 * across;
    std::vector<std::string> rows(side, std::string(side, '.'));
    std::string objects;
    std::string rooms;
    for (int house = 0; house < houses; ++house) {
        const int x = house % across * 4;
        const int y = house / across * 4;
        rows[y + 1][x + 1] = '@';
        objects += fmt::format("<object x='{}' y='{}' width='1' height='1'/>\n", x + 1, y + 1);
        if (house % 2 == 0) { // each with a pillar, and joined to those around it
            rooms += fmt::format("POLYGON (({0} {1}, {2} {1}, {2} {3}, {0} {3}, {0} {1}), "
                                 "({4} {5}, {6} {5}, {6} {7}, {4} {7}, {4} {5}))\n",
                                 x, y, x + 8, y + 4, x + 1, y + 1, x + 2, y + 2);
        }
    }
    std::ofstream("level.wkt") << rooms;
    std::ofstream("level.tmx") << fmt::format(
        "<map width='{0}' height='{0}' tilewidth='1' tileheight='1'><objectgroup>{1}</objectgroup></map>",
        side, objects);
    std::ofstream map("level.map");
    map << fmt::format("type octile\nheight {0}\nwidth {0}\nmap\n", side);
    for (const std::string& row : rows) {
        map << row << '\n';
    }
    map.close();
    Warnings warnings;
    saveScenario("scene.json", importScenario("level.map", {.agents = 500}, warnings));
}

void writePlay(int times) {
    Scenario scenario = openField(50);
    scenario.player.emplace().position = {1, 1, 0};
    saveScenario("scene.json", scenario);
    World world(scenario);
    Recorder recorder(world, "played.throng");
    for (int tick = 0; tick < 1'800 * times; ++tick) {
        const std::vector<Command> drive{
            DrivePlayer{glm::vec2(std::cos(tick / 40.0), std::sin(tick / 40.0))}};
        world.apply(drive);
        recorder.applied(world, drive);
        world.step();
        recorder.stepped(world);
        if (isDueForPlots(world)) {
            recorder.sampled({world.tick(), measureForPlots(world)});
        }
    }
}

} // namespace throng::bench
