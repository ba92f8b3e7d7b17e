#pragma once

#include "lab/recording/contents.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <algorithm>
#include <functional>
#include <mutex>

// throng/_native.pyi gives the types of all that is bound here.
namespace throng::python {

namespace py = pybind11;

// The agents of one tick, by id.
struct Frame {
    std::uint64_t tick = 0;
    double time = 0;
    std::vector<Agent> agents;
    std::optional<PlayerState> player;
};

// Lets other Python threads run while one works on the world, and keeps two from working on it at once.
class SharedWorld {
public:
    explicit SharedWorld(World world) : world_(std::move(world)) {}

    // `work` must not touch Python.
    template <class Work>
    auto use(const Work& work) {
        const py::gil_scoped_release released;
        const std::scoped_lock lock(mutex_);
        return work(world_);
    }

private:
    std::mutex mutex_;
    World world_;
};

// A record array with a row for each sample: tick, time and the metrics.
class MetricTable {
public:
    // Without `hasShape`, the columns that were not measured are NaN.
    void add(std::uint64_t tick, double time, Metrics metrics, bool hasShape = true);
    py::object toArray() const;

private:
    std::vector<std::uint64_t> words_; // the rows, each field in 8 bytes
};

// An array of its own, with a copy of these bytes. It goes through NumPy's Python interface, which unlike the
// binary one is the same in NumPy 1 and 2.
py::object arrayOver(const void* data, std::size_t size, const py::object& type);

template <class Value>
py::object arrayOf(const std::vector<Agent>& agents, Value Agent::*field) {
    std::vector<Value> values(agents.size());
    std::transform(agents.begin(), agents.end(), values.begin(), std::mem_fn(field));
    const char* const type = std::is_same_v<Value, glm::vec3> ? "(3,)f4" : "u4";
    return arrayOver(values.data(), values.size() * sizeof(Value), py::str(type));
}

py::object positionOf(const std::optional<PlayerState>& player);

// Gives a class the arrays of a frame. `frameOf` takes an instance.
template <class Class, class FrameOf>
void addArrays(Class& bound, const FrameOf& frameOf) {
    using Self = typename Class::type;
    const auto add = [&](const char* name, auto field, const char* help) {
        bound.def_property_readonly(
            name, [=](Self& self) { return arrayOf(frameOf(self).agents, field); }, help);
    };
    add("ids", &Agent::id, "Ascending. Every other array has this order.");
    add("species", &Agent::species, "Each agent's place in Scenario.species.");
    add("positions", &Agent::position, "N × 3, in metres: x east, y north, z up.");
    add("velocities", &Agent::velocity, "N × 3, in metres a second.");
    add("headings", &Agent::heading, "N × 3, of unit length.");
}

// With the interpreter's lock held. They throw what Python raises.
void warnOf(const Warnings& warnings);
void stopIfInterrupted();

Execution executionWith(int threads);
py::str hashText(std::uint64_t hash);

Scenario load(const std::filesystem::path& source);
py::object parameterOf(const Scenario& scenario, const std::string& path);
void setParameter(Scenario& scenario, const std::string& path, py::handle value);

void bindWorld(py::module_& module);
void bindRecording(py::module_& module);

} // namespace throng::python
