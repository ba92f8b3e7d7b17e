#include "bindings.h"

#include "lab/built_in.h"
#include "lab/recording/replay.h"
#include "lab/scenario_files.h"
#include "model/parameter_path.h"
#include "model/scenario_json.h"

namespace throng::python {
namespace {

using namespace py::literals;

Scenario fromJson(const std::string& text) {
    Warnings warnings;
    Scenario scenario = parseScenario(text, warnings);
    warnOf(warnings);
    return scenario;
}

void bindScenario(py::module_& module) {
    const auto asJson = [](const Scenario& scenario) { return toJson(scenario); };
    py::class_<Scenario>(module, "Scenario", "All that a run follows from. Index it by a parameter's path.")
        .def_static("from_json", fromJson, "text"_a)
        .def("to_json", asJson)
        .def(
            "save",
            [](const Scenario& scenario, const std::filesystem::path& path) { saveScenario(path, scenario); },
            "path"_a)
        .def_readwrite("name", &Scenario::name)
        .def_readwrite("seed", &Scenario::seed)
        .def_property_readonly(
            "species",
            [](const Scenario& scenario) {
                std::vector<std::string> names(scenario.species.size());
                std::ranges::transform(scenario.species, names.begin(), &Species::name);
                return names;
            },
            "Their names.")
        .def("__getitem__", parameterOf, "path"_a)
        .def("__setitem__", setParameter, "path"_a, "value"_a)
        .def(
            "__eq__", [](const Scenario& a, const Scenario& b) { return a == b; }, py::is_operator())
        .def("__repr__",
             [](const Scenario& scenario) { return py::str("<throng.Scenario {!r}>").format(scenario.name); })
        .def(py::pickle(asJson, [](const std::string& text) {
            Warnings none; // a running world's scenario may have polygons that a file may not
            return scenarioFromJson(text, none);
        }));

    module.def("load", load, "source"_a, "The scenario in a file, or a built-in one by its name.");
    module.def("built_in_scenarios", builtInScenarioKeys, "The names that load() knows.");
}

} // namespace

void warnOf(const Warnings& warnings) {
    for (const std::string& warning : warnings) {
        if (PyErr_WarnFormat(PyExc_UserWarning, 1, "%s", warning.c_str()) != 0) {
            throw py::error_already_set();
        }
    }
}

void stopIfInterrupted() {
    if (PyErr_CheckSignals() != 0) {
        throw py::error_already_set();
    }
}

Scenario load(const std::filesystem::path& source) {
    Warnings warnings;
    Scenario scenario =
        isBuiltInName(source) ? builtInScenario(source.string()) : loadScenario(source, warnings);
    warnOf(warnings);
    return scenario;
}

py::object parameterOf(const Scenario& scenario, const std::string& path) {
    const ParameterPath found = findPath(scenario, path);
    // As a file holds it: 0.15 rather than the float's 0.15000000596, and a choice by its name.
    return py::module_::import("json").attr("loads")(toJson(*found.parameter, valueAt(scenario, found)));
}

void setParameter(Scenario& scenario, const std::string& path, py::handle value) {
    const ParameterPath found = findPath(scenario, path);
    setValueAt(scenario, found,
               py::isinstance<py::str>(value)
                   ? valueNamed(*found.parameter, value.cast<std::string>())
                   : double{py::float_(py::reinterpret_borrow<py::object>(value))});
}

} // namespace throng::python

PYBIND11_MODULE(_native, module) {
    using namespace throng;
    module.attr("__version__") = THRONG_VERSION;
    module.attr("MODEL_REVISION") = modelRevision;
    const auto& badInput = pybind11::register_exception<InputError>(module, "InputError", PyExc_ValueError);
    pybind11::register_exception<Divergence>(module, "Divergence", badInput);
    python::bindScenario(module);
    python::bindWorld(module);
    python::bindRecording(module);
}
