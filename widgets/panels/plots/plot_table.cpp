#include "lab/csv.h"
#include "widgets/panels/plots/plot.h"
#include "widgets/panels/plots/plot_files.h"

#include <map>

namespace throng::studio {
namespace {

struct Column {
    QString name;
    std::vector<QPointF> points;
};

std::string textField(const QString& text) {
    return csvField(text.toStdString());
}

std::string numberField(double value) {
    return std::isnan(value) ? "" : QString::number(value, 'g', QLocale::FloatingPointShortest).toStdString();
}

std::string placeField(const QCPAxis& axis, double place) {
    if (const auto labels = axis.ticker().dynamicCast<QCPAxisTickerText>()) {
        const auto label = labels->ticks().lowerBound(place - 1e-9);
        if (label != labels->ticks().end() && label.key() <= place + 1e-9) {
            bool isNumber = false;
            label->toDouble(&isNumber);
            return isNumber ? label->trimmed().toStdString() : textField(*label);
        }
    }
    return numberField(place);
}

std::string heatMapTable(const QCPColorMap& map) {
    const QString values = map.colorScale() != nullptr ? map.colorScale()->label() : map.name();
    std::string table = textField(map.keyAxis()->label()) + "," + textField(map.valueAxis()->label()) + "," +
                        textField(values.isEmpty() ? Plot::tr("value") : values) + "\n";
    QCPColorMapData& cells = *map.data();
    const auto centre = [](const QCPRange& range, int index, int count) {
        return count > 1 ? range.lower + range.size() * index / (count - 1) : range.center();
    };
    for (int column = 0; column < cells.keySize(); ++column) {
        for (int row = 0; row < cells.valueSize(); ++row) {
            table += placeField(*map.keyAxis(), centre(cells.keyRange(), column, cells.keySize())) + "," +
                     placeField(*map.valueAxis(), centre(cells.valueRange(), row, cells.valueSize())) + "," +
                     (cells.alpha(column, row) == 0 ? "" : numberField(cells.cell(column, row))) + "\n";
        }
    }
    return table;
}

void addColumns(std::vector<Column>& columns, QCPAbstractPlottable& series, const QString& name) {
    const QCPPlottableInterface1D& data = *series.interface1D();
    const auto add = [&](const QString& heading, const std::function<double(int)>& valueAt) {
        columns.push_back({heading, {}});
        for (int point = 0; point < data.dataCount(); ++point) {
            columns.back().points.emplace_back(data.dataMainKey(point), valueAt(point));
        }
    };
    if (qobject_cast<QCPErrorBars*>(&series) != nullptr) {
        add(Plot::tr("%1 low").arg(name), [&](int point) { return data.dataValueRange(point).lower; });
        add(Plot::tr("%1 high").arg(name), [&](int point) { return data.dataValueRange(point).upper; });
    } else {
        add(name, [&](int point) { return data.dataMainValue(point); });
    }
}

std::string curveTable(const QCPAxis& xAxis, const std::vector<Column>& columns) {
    std::string table = textField(xAxis.label());
    // A column's second point at one x goes into a second row.
    std::map<std::pair<double, int>, std::vector<double>> rows;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        table += "," + textField(columns[index].name);
        std::map<double, int> earlier;
        for (const QPointF& point : columns[index].points) {
            if (!std::isnan(point.x())) {
                const std::pair place(point.x(), earlier[point.x()]++);
                rows.try_emplace(place, columns.size(), qQNaN()).first->second[index] = point.y();
            }
        }
    }
    table += "\n";
    for (const auto& [place, values] : rows) {
        table += placeField(xAxis, place.first);
        for (const double value : values) {
            table += "," + numberField(value);
        }
        table += "\n";
    }
    return table;
}

} // namespace

std::string plotTable(const Plot& plot) {
    std::vector<Column> named;
    std::vector<Column> nameless;
    for (QCPAbstractPlottable* series : plot.findChildren<QCPAbstractPlottable*>()) {
        if (!series->visible()) {
            continue;
        }
        if (const auto* map = qobject_cast<QCPColorMap*>(series)) {
            return heatMapTable(*map);
        }
        if (series->interface1D() != nullptr) {
            const bool hasName = !series->name().isEmpty();
            addColumns(hasName ? named : nameless, *series, hasName ? series->name() : plot.yAxis->label());
        }
    }
    return curveTable(*plot.xAxis, named.empty() ? nameless : named);
}

} // namespace throng::studio
