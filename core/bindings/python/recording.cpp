#include "bindings.h"

#include "lab/recording/replay.h"
#include "model/assignment.h"

#include <chrono>

namespace throng::python {
namespace {

using namespace py::literals;

// Runs `work` while other Python threads go on. Ctrl+C ends it.
template <class Work>
auto interruptibly(const Work& work) {
    using Clock = std::chrono::steady_clock;
    auto asked = Clock::now();
    const KeepGoing keepGoing = [&](double /*share*/) {
        if (Clock::now() - asked > std::chrono::milliseconds(50)) {
            const py::gil_scoped_acquire acquired;
            stopIfInterrupted();
            asked = Clock::now();
        }
        return true;
    };
    const py::gil_scoped_release released;
    return work(keepGoing);
}

double timeAt(const Recording& recording, std::uint64_t tick) {
    return static_cast<double>(tick) / recording.info().tickRate;
}

Frame frameAt(const Recording& recording, std::uint64_t tick) {
    StoredFrame stored = recording.frameAt(tick);
    return {stored.tick, timeAt(recording, stored.tick), std::move(stored.agents), stored.player};
}

// A species may come, go or be renumbered within a recording. It has rows only while it is there.
py::object metrics(const Recording& recording, const std::optional<std::string>& species) {
    MetricTable table;
    bool found = false;
    for (const auto& [tick, measured, hasShape] : recording.samples()) {
        if (!species) {
            table.add(tick, timeAt(recording, tick), measured.all, hasShape);
            continue;
        }
        const std::shared_ptr<const Scenario> scenario = recording.scenarioAt(tick);
        for (std::size_t i = 0; i < std::min(scenario->species.size(), measured.bySpecies.size()); ++i) {
            if (scenario->species[i].name == *species) {
                table.add(tick, timeAt(recording, tick), measured.bySpecies[i], hasShape);
                found = true;
            }
        }
    }
    if (species && !found) {
        speciesNamed(*recording.scenarioAt(recording.range().last),
                     *species); // throws, with the nearest name
    }
    return table.toArray();
}

std::unique_ptr<SharedWorld> worldAt(const Recording& recording, std::optional<std::uint64_t> tick,
                                     int threads) {
    Replay replay(recording, executionWith(threads));
    interruptibly([&](const KeepGoing& keepGoing) {
        return replay.seek(tick.value_or(recording.range().last), keepGoing);
    });
    return std::make_unique<SharedWorld>(replay.takeWorld());
}

py::str verifyWhole(const Recording& recording, int threads) {
    const Execution execution = executionWith(threads);
    return hashText(interruptibly(
        [&](const KeepGoing& keepGoing) { return verify(recording, {}, execution, keepGoing)->hash(); }));
}

py::object frameTicks(const Recording& recording) {
    const std::vector<std::uint64_t> ticks = recording.frameTicks();
    return arrayOver(ticks.data(), ticks.size() * sizeof(std::uint64_t), py::str("u8"));
}

py::list marks(const Recording& recording) {
    py::list list;
    for (const Mark& mark : recording.marks()) {
        list.append(py::make_tuple(mark.tick, mark.text));
    }
    return list;
}

py::list bookmarks(const Recording& recording) {
    py::list list;
    for (const auto& [tick, name, note] : recording.bookmarks()) {
        list.append(py::make_tuple(tick, name, note));
    }
    return list;
}

} // namespace

void bindRecording(py::module_& module) {
    py::class_<Recording>(module, "Recording", "A .throng file. Reading never changes it.")
        .def(py::init<const std::filesystem::path&>(), "path"_a)
        .def_property_readonly("first_tick", [](const Recording& self) { return self.range().first; })
        .def_property_readonly("last_tick", [](const Recording& self) { return self.range().last; })
        .def_property_readonly("model_revision",
                               [](const Recording& self) { return self.info().modelRevision; })
        .def_property_readonly("is_exact", &Recording::isExact, "Whether world() and verify() can work.")
        .def_property_readonly(
            "precision", [](const Recording& self) { return self.info().options.precision; },
            "Of stored frames, in metres and metres a second.")
        .def_property_readonly("frame_ticks", frameTicks, "The ticks that have a stored frame.")
        .def_property_readonly("marks", marks, "The tick and the description of each edit and wave.")
        .def_property_readonly("bookmarks", bookmarks, "The tick, name and note of each.")
        .def("frame", frameAt, "tick"_a, "The last stored frame at or before the tick. It is rounded.")
        .def(
            "scenario",
            [](const Recording& self, std::optional<std::uint64_t> tick) {
                return *self.scenarioAt(tick.value_or(self.range().first));
            },
            "tick"_a = py::none(), "As it was at that tick, or at the start.")
        .def("metrics", metrics, "species"_a = py::none(),
             "The stored samples. What was not measured is NaN.")
        .def("world", worldAt, "tick"_a = py::none(), py::kw_only(), "threads"_a = 0,
             "The exact world at that tick, or at the end. It runs on by itself, without the recorded "
             "commands.")
        .def("verify", verifyWhole, py::kw_only(), "threads"_a = 0,
             "Simulates it all again, and gives the last hash. Raises Divergence, naming the tick, if it "
             "differs.");
}

} // namespace throng::python
