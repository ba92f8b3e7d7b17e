#include "bindings.h"

#include <bit>
#include <limits>

namespace throng::python {

void MetricTable::add(std::uint64_t tick, double time, Metrics metrics, bool hasShape) {
    if (!hasShape) {
        metrics.milling = metrics.nearestMean = metrics.clusters = metrics.largestCluster =
            std::numeric_limits<double>::quiet_NaN();
    }
    words_.insert(words_.end(), {tick, std::bit_cast<std::uint64_t>(time)});
    for (const MetricColumn& column : metricColumns()) {
        words_.push_back(std::bit_cast<std::uint64_t>(metrics.*column.value));
    }
}

py::object MetricTable::toArray() const {
    py::list fields;
    fields.append(py::make_tuple("tick", "i8"));
    fields.append(py::make_tuple("time", "f8"));
    for (const MetricColumn& column : metricColumns()) {
        fields.append(py::make_tuple(column.name, "f8"));
    }
    return arrayOver(words_.data(), words_.size() * sizeof(std::uint64_t), fields);
}

py::object arrayOver(const void* data, std::size_t size, const py::object& type) {
    const py::bytearray copy(static_cast<const char*>(data), static_cast<py::ssize_t>(size));
    return py::module_::import("numpy").attr("frombuffer")(copy, type);
}

py::object positionOf(const std::optional<PlayerState>& player) {
    return player ? arrayOver(&player->position, sizeof(glm::vec3), py::str("f4")) : py::none();
}

} // namespace throng::python
