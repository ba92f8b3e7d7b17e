#include "bindings.h"

#include "lab/execution.h"
#include "model/assignment.h"
#include "model/wording.h"
#include "sim/command_json.h"

#include <chrono>

namespace throng::python {
namespace {

using namespace py::literals;
using Source = std::variant<Scenario, std::filesystem::path>;

void warnOfNotices(SharedWorld& shared) {
    warnOf(shared.use(std::mem_fn(&World::takeNotices)));
}

std::unique_ptr<SharedWorld> start(const Source& source, std::optional<std::uint64_t> seed,
                                   const py::object& parameters, int threads) {
    Scenario scenario = source.index() == 0 ? std::get<Scenario>(source) : load(std::get<1>(source));
    scenario.seed = seed.value_or(scenario.seed);
    for (const auto& [path, value] : parameters.is_none() ? py::dict() : py::dict(parameters)) {
        setParameter(scenario, py::str(path), value);
    }
    auto shared = std::make_unique<SharedWorld>(World(std::move(scenario), executionWith(threads)));
    warnOfNotices(*shared);
    return shared;
}

std::unique_ptr<SharedWorld> restore(const py::bytes& state, int threads) {
    return std::make_unique<SharedWorld>(World::restore(std::string(state), executionWith(threads)));
}

py::bytes save(SharedWorld& shared) {
    return shared.use(std::mem_fn(&World::save));
}

// It comes back to the interpreter now and then, so that Ctrl+C works.
void stepThen(SharedWorld& shared, std::int64_t ticks, const std::function<void(const World&)>& afterEach) {
    using Clock = std::chrono::steady_clock;
    if (ticks < 0) {
        throw InputError("ticks must be 0 or more, not " + std::to_string(ticks));
    }
    while (ticks > 0) {
        shared.use([&](World& world) {
            const Clock::time_point pause = Clock::now() + std::chrono::milliseconds(50);
            do {
                world.step();
                afterEach(world);
            } while (--ticks > 0 && Clock::now() < pause);
        });
        warnOfNotices(shared);
        stopIfInterrupted();
    }
}

void addRow(MetricTable& table, const World& world, const std::optional<std::string>& species) {
    const Measurement measured = measure(world);
    table.add(world.tick(), world.time(),
              species ? measured.bySpecies[speciesNamed(world.scenario(), *species)] : measured.all);
}

py::object run(SharedWorld& shared, std::int64_t ticks, std::int64_t every,
               const std::optional<std::string>& species) {
    if (every < 1) {
        throw InputError("every must be 1 or more, not " + std::to_string(every));
    }
    MetricTable table;
    const auto sample = [&](const World& world) {
        if (world.tick() % static_cast<std::uint64_t>(every) == 0) {
            addRow(table, world, species);
        }
    };
    shared.use(sample);
    stepThen(shared, ticks, sample);
    return table.toArray();
}

py::object metrics(SharedWorld& shared, const std::optional<std::string>& species) {
    MetricTable table;
    shared.use([&](const World& world) { addRow(table, world, species); });
    return table.toArray()[py::int_(0)];
}

Scenario scenarioOf(SharedWorld& shared) {
    return shared.use(std::mem_fn(&World::scenario));
}

void apply(SharedWorld& shared, const std::vector<Command>& commands) {
    shared.use([&](World& world) { world.apply(commands); });
    warnOfNotices(shared);
}

void set(SharedWorld& shared, const std::string& path, py::handle value) {
    const Scenario before = scenarioOf(shared);
    Scenario after = before;
    setParameter(after, path, value);
    const ScenarioChange change = changeBetween(before, after);
    if (change.needsRestart) {
        throw InputError(inQuotes(path) + " cannot change while a world is running");
    }
    python::apply(shared, change.commands);
}

Frame frameOf(SharedWorld& shared) {
    return shared.use([](const World& world) {
        return Frame{world.tick(), world.time(), world.agentsById(), world.player()};
    });
}

template <class Getter>
auto reading(Getter getter) {
    return [getter](SharedWorld& shared) { return shared.use(std::mem_fn(getter)); };
}

} // namespace

Execution executionWith(int threads) {
    if (threads < 0 || threads > maxThreads) {
        throw InputError("threads must be from 0 to " + std::to_string(maxThreads) + ", not " +
                         std::to_string(threads));
    }
    return makeExecution(threads);
}

py::str hashText(std::uint64_t hash) {
    return py::str("{:016x}").format(hash);
}

void bindWorld(py::module_& module) {
    py::class_<Frame> frame(module, "Frame", "The agents of one tick. Each array is a fresh copy.");
    frame.def_readonly("tick", &Frame::tick)
        .def_readonly("time", &Frame::time, "In seconds.")
        .def("__len__", [](const Frame& self) { return self.agents.size(); });
    addArrays(frame, [](Frame& self) -> Frame& { return self; });

    py::class_<SharedWorld> world(module, "World", "A running simulation. Index it by a parameter's path.");
    addArrays(world, frameOf);
    constexpr const char* aboutPlayer = "The player's position, or None.";
    frame.def_property_readonly(
        "player", [](const Frame& self) { return positionOf(self.player); }, aboutPlayer);
    world.def_property_readonly(
        "player", [](SharedWorld& self) { return positionOf(reading(&World::player)(self)); }, aboutPlayer);
    world
        .def(py::init(&start), "scenario"_a, py::kw_only(), "seed"_a = py::none(),
             "parameters"_a = py::none(), "threads"_a = 0,
             "From a Scenario, a file or a built-in name. No result depends on threads; 0 is one for each "
             "core.")
        .def(
            "step", [](SharedWorld& self, std::int64_t ticks) { stepThen(self, ticks, [](const World&) {}); },
            "ticks"_a = 1)
        .def("run", run, "ticks"_a, py::kw_only(), "every"_a = 1, "species"_a = py::none(),
             "Steps, and gives the metrics of each tick that is a multiple of `every`, from the present one.")
        .def("metrics", metrics, "species"_a = py::none(), "Those of the present tick, as one record.")
        .def("frame", frameOf, "All the arrays of the present tick.")
        .def(
            "apply",
            [](SharedWorld& self, const std::string& json) { python::apply(self, commandsFromJson(json)); },
            "commands"_a, "Carries out a JSON list of commands, all or none.")
        .def("save", save, "Bytes from which restore() makes a world with the same future.")
        .def_static("restore", restore, "state"_a, py::kw_only(), "threads"_a = 0)
        .def_property_readonly("scenario", scenarioOf, "A copy, with every change so far.")
        .def_property_readonly(
            "hash", [](SharedWorld& self) { return hashText(reading(&World::hash)(self)); },
            "Of the whole state, as `throng run` prints it.")
        .def_property_readonly("tick", reading(&World::tick))
        .def_property_readonly("time", reading(&World::time), "In seconds.")
        .def("__len__", reading(&World::agentCount))
        .def(
            "__getitem__",
            [](SharedWorld& self, const std::string& path) { return parameterOf(scenarioOf(self), path); },
            "path"_a)
        .def("__setitem__", set, "path"_a, "value"_a)
        .def(py::pickle([](SharedWorld& self) { return save(self); },
                        [](const py::bytes& state) { return restore(state, 0); }));
}

} // namespace throng::python
