#include "widgets/panels/properties/values.h"

#include "widgets/theme/plain_text.h"

#include <QRegularExpression>

#include <cmath>
#include <limits>

namespace throng::studio {

using Kind = PropertyRow::Kind;

QString valueText(float value) {
    return derivedText(value, value);
}

QString derivedText(double value, double magnitude) {
    constexpr int mostDecimals = 3;
    const double slack = std::abs(magnitude) * std::numeric_limits<float>::epsilon();
    const auto roundedTo = [&](int decimals) {
        return std::round(value * std::pow(10, decimals)) / std::pow(10, decimals) + 0.0;
    };
    int decimals = 0;
    while (decimals < mostDecimals && std::abs(roundedTo(decimals) - value) > slack) {
        ++decimals;
    }
    return QString::number(roundedTo(decimals), 'f', QLocale::FloatingPointShortest);
}

QString differenceText(float from, float to) {
    return derivedText(static_cast<double>(to) - from, std::max(std::abs(from), std::abs(to)));
}

double readNumber(const QString& text, const QString& name, const Quantity& quantity) {
    const auto refusal = [&](const std::string& why) { return InputError(name.toStdString() + " " + why); };
    const QString unit = QString::fromUtf8(quantity.unit);
    QString digits = text.trimmed().replace(QChar(0x2212), '-');
    if (digits.endsWith(unit)) {
        digits.chop(unit.size());
    }
    // Many number pads type a comma for the decimal point, but others put it between thousands.
    static const QRegularExpression grouped(R"(^[-+]?[1-9]\d{0,2}(,\d{3})+\s*$)");
    if (grouped.match(digits).hasMatch()) {
        if (!quantity.whole) {
            throw refusal(inQuotes(digits.trimmed().toStdString()) +
                          " can be read in two ways; write a point, or leave the comma out");
        }
        digits.remove(',');
    }
    const std::optional<double> value = parseNumber(digits.replace(',', '.').toStdString());
    if (!value || (quantity.whole && *value != std::floor(*value))) {
        throw refusal(std::string(quantity.whole ? "must be a whole number" : "must be a number") +
                      (text.trimmed().isEmpty() ? "" : ", not " + inQuotes(text.trimmed().toStdString())));
    }
    if (*value < quantity.least || *value > quantity.most) {
        const std::string suffix = unit.isEmpty() || unit == "°" ? "" : " ";
        throw refusal("must be from " + numberText(quantity.least) + " to " + numberText(quantity.most) +
                      suffix + quantity.unit + ", not " + numberText(*value));
    }
    return *value;
}

PropertyRow numberRow(const QString& label, const Quantity& quantity, const std::vector<Number>& numbers,
                      const QString& help) {
    PropertyRow row{.label = label, .unit = QString::fromUtf8(quantity.unit), .help = help};
    for (const Number& number : numbers) {
        row.values.push_back({number.key, number.name, number.text,
                              [number, quantity](Scenario& scenario, const QString& text) {
                                  number.write(scenario, readNumber(text, number.name, quantity));
                              }});
    }
    return row;
}

PropertyRow nameRow(const std::string& name,
                    const std::function<void(Scenario&, const std::string&)>& write) {
    const QString label = QObject::tr("Name");
    const auto rename = [write](Scenario& scenario, const QString& text) {
        write(scenario, text.trimmed().toStdString());
    };
    return {.kind = Kind::Text, .label = label, .values = {{"name", label, toQString(name), rename}}};
}

PropertyRow choiceRow(const QString& key, const QString& label, const QStringList& choices, qsizetype chosen,
                      const std::function<void(Scenario&, std::size_t)>& write, const QString& help) {
    const auto choose = [write](Scenario& scenario, const QString& index) {
        write(scenario, index.toUInt());
    };
    return {.kind = Kind::Choice,
            .label = label,
            .values = {{key, label, QString::number(chosen), choose}},
            .help = help,
            .choices = choices};
}

PropertyRow factRow(const QString& key, const QString& label, const QString& text, const QString& help) {
    return {.kind = Kind::Fact, .label = label, .values = {{key, label, text}}, .help = help};
}

PropertyRow buttonRow(const QString& key, const QString& text, const std::function<void(Scenario&)>& change,
                      const QString& help) {
    const auto press = [change](Scenario& scenario, const QString& /*text*/) { change(scenario); };
    return {.kind = Kind::Button, .values = {{key, text, text, press}}, .help = help};
}

PropertyRow headingRow(const QString& key, const QString& text) {
    return {.kind = Kind::Heading, .label = text, .values = {{key}}};
}

} // namespace throng::studio
