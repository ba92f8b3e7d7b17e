#include "workspace.h"

#include "lab/built_in.h"
#include "lab/output_file.h"
#include "lab/recording/recorder.h"
#include "lab/scenario_files.h"
#include "sim/world.h"

#include <QDesktopServices>
#include <QDir>
#include <QImage>

namespace throng::studio::test {
namespace {

constexpr std::array schemes{"file", "http", "https"};

void write(const std::filesystem::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void record(const Scenario& scenario, const std::filesystem::path& path) {
    World world(scenario);
    Recorder recorder(world, path);
    while (world.tick() < 300) {
        world.step();
        recorder.stepped(world);
    }
}

void writeExamples() {
    for (const std::string name : {"hill-siege", "reef", "night-of-waves"}) {
        Scenario scenario = builtInScenario(name);
        thinOut(scenario);
        saveScenario(name + ".json", scenario);
        record(scenario, name + ".throng");
    }
    savePreset("preset.json", builtInBehaviours().front());
    write("study.json", R"({"format": "throng-study", "version": 1, "scenario": "reef.json", "ticks": 40,
                            "warmup": 10, "seeds": 2, "vary": {"update_budget": [10, 40]}})");
    write("rooms.map", "type octile\nheight 4\nwidth 6\nmap\n@.....\n..@@..\n..@...\n......\n");
    write("hall.wkt", "POLYGON ((0 0, 20 0, 20 12, 0 12, 0 0), (5 5, 7 5, 7 7, 5 7, 5 5))");

    QImage heights(24, 24, QImage::Format_Grayscale8);
    for (int row = 0; row < heights.height(); ++row) {
        std::fill_n(heights.scanLine(row), heights.width(), 3 * row);
    }
    heights.save("heights.png");

    for (const std::string name : {"reef.json", "reef.throng"}) {
        std::filesystem::copy_file(name, "half of " + name);
        std::filesystem::resize_file("half of " + name, std::filesystem::file_size(name) / 2);
    }
}

} // namespace

void thinOut(Scenario& scenario) {
    constexpr std::size_t mostOfASpawn = 40;
    for (Spawn& spawn : scenario.spawns) {
        spawn.count = spawn.positions.empty() ? std::min(spawn.count, mostOfASpawn) : spawn.count;
    }
}

Workspace::Workspace() : usualFolder_(QDir::currentPath()), usualHome_(qgetenv("HOME")) {
    if (!folder_.isValid() || !QDir::setCurrent(folder_.path())) {
        qFatal("There is no temporary folder to work in.");
    }
    qputenv("HOME", QFile::encodeName(folder_.path()));
    for (const char* scheme : schemes) {
        QDesktopServices::setUrlHandler(scheme, this, "ignore");
    }
    writeExamples();
}

Workspace::~Workspace() {
    for (const char* scheme : schemes) {
        QDesktopServices::unsetUrlHandler(scheme);
    }
    qputenv("HOME", usualHome_);
    QDir::setCurrent(usualFolder_);
}

QStringList Workspace::files(const QStringList& patterns) const {
    return QDir(folder_.path()).entryList(patterns, QDir::Files, QDir::Name);
}

QStringList Workspace::folders() const {
    return QDir(folder_.path()).entryList(QDir::Dirs | QDir::NoDotDot, QDir::Name);
}

} // namespace throng::studio::test
