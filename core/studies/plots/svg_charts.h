#pragma once

#include "model/parameter.h"

#include <optional>
#include <string>
#include <vector>

// Charts as SVG documents, for the command line, which has no Qt to draw with.
namespace throng::svg {

struct Axis {
    std::string label;
    bool logarithmic = false;
    std::vector<std::string> names; // if there are any, the axis has these at 0, 1, 2… instead of numbers
};

struct ChartPoint {
    double x = 0;
    double y = 0;
    double low = 0; // of its interval
    double high = 0;
};

struct Chart {
    Axis x;
    Axis y;
    std::vector<ChartPoint> points; // at least one
    bool isCurve = true;            // a line with a band; else dots with bars
    bool startsAtZero = false;      // upward, so that heights can be compared
    std::optional<Range> stripe;    // across the chart, between these heights
    std::optional<double> mark;     // an upright line at this x
};

struct HeatMap {
    Axis x; // both have names
    Axis y;
    std::string label;
    std::vector<std::optional<double>> cells; // column by column; at least one has a value
};

struct Heading {
    std::string title;
    std::string note;
};

// Several are laid out side by side, in rows.
std::string draw(const Heading& heading, const std::vector<Chart>& charts);
std::string draw(const Heading& heading, const HeatMap& map);

} // namespace throng::svg
