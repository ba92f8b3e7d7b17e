#include "studies/plots/svg_charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::svg {
namespace {

constexpr const char* ink = "#222222";
constexpr const char* curveColour = "#1f6fb4";
constexpr const char* guideColour = "#2c9a4b";
constexpr double letterWidth = 6.6; // generous, at the common font size of 12
constexpr double headingHeight = 62;

// Around the axes, for their numbers and labels.
constexpr double leftMargin = 78;
constexpr double rightMargin = 22;
constexpr double bottomMargin = 54;
constexpr double topMargin = 10;

struct Tick {
    double pixel = 0;
    std::string label;
};

// From values to pixels along one axis.
class Scale {
public:
    Scale(const Axis& axis, Range values, Range pixels) : axis_(axis), pixels_(pixels) {
        if (!axis.names.empty()) {
            shown_ = {-0.5, static_cast<double>(axis.names.size()) - 0.5};
            return;
        }
        // Differences that are mere rounding are not blown up to fill the chart.
        const double min = warped(values.min);
        const double max = warped(values.max);
        const double margin = std::max({0.04 * (max - min), 1e-4 * std::abs(max), max == min ? 0.05 : 0});
        shown_ = {min - margin, max + margin};
    }

    double operator()(double value) const {
        return pixels_.min +
               (pixels_.max - pixels_.min) * (warped(value) - shown_.min) / (shown_.max - shown_.min);
    }

    const std::string& label() const { return axis_.label; }
    Range pixels() const { return pixels_; }

    std::vector<Tick> ticks(bool isUpright) const {
        std::vector<Tick> all = !axis_.names.empty()                                ? namedTicks()
                                : axis_.logarithmic && shown_.max - shown_.min >= 1 ? decadeTicks()
                                                                                    : evenTicks();
        std::size_t longest = 0;
        double closest = std::abs(pixels_.max - pixels_.min);
        for (std::size_t i = 0; i < all.size(); ++i) {
            longest = std::max(longest, all[i].label.size());
            closest = i == 0 ? closest : std::min(closest, std::abs(all[i].pixel - all[i - 1].pixel));
        }
        const auto stride =
            static_cast<std::size_t>(std::ceil((isUpright ? 16 : letterWidth * (longest + 1)) / closest));
        std::vector<Tick> roomy;
        for (std::size_t i = 0; i < all.size(); i += stride) {
            roomy.push_back(all[i]);
        }
        return roomy;
    }

private:
    double warped(double value) const {
        return axis_.logarithmic ? std::log10(std::max(value, 1e-300)) : value;
    }
    double unwarped(double value) const { return axis_.logarithmic ? std::pow(10.0, value) : value; }
    Tick tickAt(double value) const { return {(*this)(value), fmt::format("{:.7g}", value + 0.0)}; }

    std::vector<Tick> namedTicks() const {
        std::vector<Tick> all;
        all.reserve(axis_.names.size());
        for (const std::string& name : axis_.names) {
            all.push_back({(*this)(static_cast<double>(all.size())), name});
        }
        return all;
    }

    std::vector<Tick> decadeTicks() const {
        std::vector<Tick> all;
        for (auto decade = static_cast<int>(std::floor(shown_.min)); decade <= shown_.max; ++decade) {
            for (const int digit : {1, 2, 5}) {
                const double value = digit * std::pow(10.0, decade);
                if (warped(value) >= shown_.min && warped(value) <= shown_.max &&
                    (digit == 1 || shown_.max - shown_.min < 3)) {
                    all.push_back(tickAt(value));
                }
            }
        }
        return all;
    }

    std::vector<Tick> evenTicks() const {
        const double min = unwarped(shown_.min);
        const double max = unwarped(shown_.max);
        const double rough = (max - min) / 8;
        const double decade = std::pow(10.0, std::floor(std::log10(rough)));
        const double step = decade * (rough <= decade       ? 1
                                      : rough <= 2 * decade ? 2
                                      : rough <= 5 * decade ? 5
                                                            : 10);
        std::vector<Tick> all;
        for (auto i = std::llround(std::ceil(min / step)); i * step <= max; ++i) {
            all.push_back(tickAt(i * step));
        }
        return all;
    }

    const Axis& axis_;
    Range pixels_;
    Range shown_; // warped
};

// Users' names stay text, and fit the room.
std::string escaped(std::string_view text, double room) {
    std::string safe;
    double used = 0;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        used += (code & 0xC0U) == 0x80U ? 0 : letterWidth;
        if (used > room) {
            return safe + "…";
        }
        safe += byte == '&'   ? "&amp;"
                : byte == '<' ? "&lt;"
                : byte == '>' ? "&gt;"
                              : std::string(1, std::max<int>(code, ' '));
    }
    return safe;
}

class Drawing {
public:
    Drawing(double width, double height, const Heading& heading) {
        add(R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )svg"
            R"svg(font-family="sans-serif" font-size="12" fill="{2}">)svg",
            width, height, ink);
        add("<title>{}</title>", escaped(heading.title, 10 * width));
        box({0, width}, {0, height}, R"(fill="white")");
        add(R"(<text x="16" y="26" font-size="16">{}</text>)", escaped(heading.title, 0.72 * width));
        add(R"(<text x="16" y="46" fill="#666666">{}</text>)", escaped(heading.note, width));
    }

    template <class... Arguments>
    void add(fmt::format_string<Arguments...> element, Arguments&&... arguments) {
        text_ += fmt::format(element, std::forward<Arguments>(arguments)...) + "\n";
    }

    void box(Range x, Range y, std::string_view style) {
        add(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" {}/>)", std::min(x.min, x.max),
            std::min(y.min, y.max), std::abs(x.max - x.min), std::abs(y.max - y.min), style);
    }

    void line(Range x, Range y, std::string_view colour, std::string_view style = "") {
        add(R"(<line x1="{:.2f}" y1="{:.2f}" x2="{:.2f}" y2="{:.2f}" stroke="{}" {}/>)", x.min, y.min, x.max,
            y.max, colour, style);
    }

    void label(double x, double y, std::string_view anchor, std::string_view text, double room,
               std::string_view colour = ink) {
        add(R"(<text x="{:.2f}" y="{:.2f}" text-anchor="{}" fill="{}">{}</text>)", x, y + 4, anchor, colour,
            escaped(text, room));
    }

    void uprightLabel(double x, const Scale& scale) {
        const auto [bottom, top] = scale.pixels();
        add(R"svg(<text transform="translate({:.2f} {:.2f}) rotate(-90)" text-anchor="middle">{}</text>)svg",
            x, (bottom + top) / 2, escaped(scale.label(), bottom - top + 40));
    }

    void axes(const Scale& x, const Scale& y, bool withGrid) {
        const auto [left, right] = x.pixels();
        const auto [bottom, top] = y.pixels();
        for (const auto& [pixel, text] : x.ticks(false)) {
            line({pixel, pixel}, {bottom + 4, withGrid ? top : bottom}, "#dddddd");
            label(pixel, bottom + 14, "middle", text, right - left);
        }
        for (const auto& [pixel, text] : y.ticks(true)) {
            line({left - 4, withGrid ? right : left}, {pixel, pixel}, "#dddddd");
            label(left - 7, pixel, "end", text, 2 * leftMargin);
        }
        box(x.pixels(), y.pixels(), R"(fill="none" stroke="#888888")");
        label((left + right) / 2, bottom + 34, "middle", x.label(), right - left + 40);
    }

    std::string finish() const { return text_ + "</svg>\n"; }

private:
    std::string text_;
};

void widen(Range& range, double value) {
    range = {std::min(range.min, value), std::max(range.max, value)};
}

void drawChart(Drawing& drawing, const Chart& chart, Range across, Range upward) {
    std::vector<ChartPoint> points = chart.points;
    std::stable_sort(points.begin(), points.end(), [](const auto& a, const auto& b) { return a.x < b.x; });
    Range heights = chart.stripe.value_or(Range{points[0].y, points[0].y});
    for (const ChartPoint& point : points) {
        widen(heights, point.low);
        widen(heights, point.high);
    }
    if (chart.startsAtZero) {
        widen(heights, 0);
    }
    const Scale x(chart.x, {points.front().x, points.back().x}, across);
    const Scale y(chart.y, heights, upward);
    drawing.axes(x, y, true);
    drawing.uprightLabel(across.min - leftMargin + 20, y);
    if (chart.stripe) {
        drawing.box(across, {y(chart.stripe->min), y(chart.stripe->max)},
                    fmt::format(R"(fill="{}" fill-opacity="0.15")", guideColour));
    }
    if (chart.mark) {
        drawing.line({x(*chart.mark), x(*chart.mark)}, upward, guideColour, R"(stroke-dasharray="5 3")");
    }
    if (chart.isCurve) {
        std::string line;
        std::string band;
        for (const ChartPoint& point : points) {
            line += fmt::format("{:.2f},{:.2f} ", x(point.x), y(point.y));
            band += fmt::format("{:.2f},{:.2f} ", x(point.x), y(point.high));
        }
        for (std::size_t i = points.size(); i-- > 0;) {
            band += fmt::format("{:.2f},{:.2f} ", x(points[i].x), y(points[i].low));
        }
        drawing.add(R"(<polygon points="{}" fill="{}" fill-opacity="0.25"/>)", band, curveColour);
        drawing.add(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)", line, curveColour);
    }
    constexpr std::size_t mostDotsOnCurve = 60;
    if (chart.isCurve && points.size() > mostDotsOnCurve) {
        return;
    }
    for (const ChartPoint& point : points) {
        if (!chart.isCurve) {
            drawing.line({x(point.x), x(point.x)}, {y(point.low), y(point.high)}, curveColour,
                         R"(stroke-opacity="0.35")");
        }
        drawing.add(R"(<circle cx="{:.2f}" cy="{:.2f}" r="3" fill="{}"/>)", x(point.x), y(point.y),
                    curveColour);
    }
}

// From dark violet to yellow, rising evenly in lightness, so that it also reads in grey.
std::string heatColour(double share) {
    constexpr std::array<std::array<double, 3>, 5> stops{
        {{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}};
    const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    std::string colour = "#";
    for (std::size_t channel = 0; channel < 3; ++channel) {
        colour += fmt::format("{:02x}", std::lround(std::lerp(stops[below][channel],
                                                              stops[below + 1][channel], place - below)));
    }
    return colour;
}

std::string heatFill(double share) {
    return fmt::format(R"(fill="{}" shape-rendering="crispEdges")", heatColour(share));
}

} // namespace

std::string draw(const Heading& heading, const std::vector<Chart>& charts) {
    const std::size_t columns = charts.size() <= 3 ? charts.size() : charts.size() == 4 ? 2 : 3;
    const std::size_t rows = (charts.size() + columns - 1) / columns;
    const double width = charts.size() == 1 ? 680 : 360;
    const double height = charts.size() == 1 ? 400 : 250;
    Drawing drawing(width * columns, headingHeight + height * rows, heading);
    for (std::size_t i = 0; i < charts.size(); ++i) {
        const std::size_t row = i / columns;
        const double left = width * (i % columns);
        const double top = headingHeight + height * row;
        drawChart(drawing, charts[i], {left + leftMargin, left + width - rightMargin},
                  {top + height - bottomMargin, top + topMargin});
    }
    return drawing.finish();
}

std::string draw(const Heading& heading, const HeatMap& map) {
    constexpr double width = 760;
    constexpr double height = 520;
    const Range upward{height - bottomMargin, headingHeight + topMargin};
    const Scale x(map.x, {}, {leftMargin + 34, width - 130});
    const Scale y(map.y, {}, upward);
    Range values{HUGE_VAL, -HUGE_VAL};
    for (const auto& cell : map.cells) {
        if (cell) {
            widen(values, *cell);
        }
    }
    const Axis keyAxis{.label = map.label};
    const Scale key(keyAxis, values, upward);
    const auto shareAt = [&](double pixel) { return (pixel - upward.min) / (upward.max - upward.min); };

    Drawing drawing(width, height, heading);
    const bool hasRoomForNumbers = x(1) - x(0) >= 48 && y(0) - y(1) >= 18;
    for (std::size_t i = 0; i < map.cells.size(); ++i) {
        if (const auto& value = map.cells[i]) {
            const auto [column, row] = std::lldiv(i, map.y.names.size());
            const double share = shareAt(key(*value));
            drawing.box({x(column - 0.5), x(column + 0.5)}, {y(row - 0.5), y(row + 0.5)}, heatFill(share));
            if (hasRoomForNumbers) {
                drawing.label(x(column), y(row), "middle", fmt::format("{:.3g}", *value), width,
                              share < 0.55 ? "white" : ink);
            }
        }
    }
    drawing.axes(x, y, false);
    drawing.uprightLabel(22, y);

    constexpr Range keyBar{width - 112, width - 94};
    constexpr int shades = 64;
    const double shade = (upward.max - upward.min) / shades;
    for (int i = 0; i < shades; ++i) {
        drawing.box(keyBar, {upward.min + i * shade, upward.min + (i + 1) * shade},
                    heatFill((i + 0.5) / shades));
    }
    for (const auto& [pixel, text] : key.ticks(true)) {
        drawing.label(keyBar.max + 6, pixel, "start", text, width);
    }
    drawing.uprightLabel(width - 16, key);
    return drawing.finish();
}

} // namespace throng::svg
