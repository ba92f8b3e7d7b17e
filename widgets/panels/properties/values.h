#pragma once

#include "model/limits.h"
#include "widgets/panels/properties/property.h"

// Numbers as text and back, and the rows that all sheets are made of.
namespace throng::studio {

// All three round to thousandths, since a field has room for no more.
QString valueText(float value);
// For a sum or a difference of floats up to this magnitude: it leaves out digits that are rounding alone.
QString derivedText(double value, double magnitude);
QString differenceText(float from, float to);

struct Quantity {
    double least = 0;
    double most = 0;
    const char* unit = "";
    bool whole = false;
};

namespace quantities {

constexpr Quantity place{-limits::coordinate, limits::coordinate, "m"};
constexpr Quantity extent{0.001, limits::arenaSize, "m"};
constexpr Quantity level{0, limits::arenaSize, "m"};

} // namespace quantities

// Throws InputError, which starts with the name, unless the text is one such number. It may carry its unit.
double readNumber(const QString& text, const QString& name, const Quantity& quantity);

struct Number {
    QString key;
    QString name;
    QString text;
    std::function<void(Scenario&, double)> write;
};

PropertyRow numberRow(const QString& label, const Quantity& quantity, const std::vector<Number>& numbers,
                      const QString& help);
PropertyRow nameRow(const std::string& name, const std::function<void(Scenario&, const std::string&)>& write);
PropertyRow choiceRow(const QString& key, const QString& label, const QStringList& choices, qsizetype chosen,
                      const std::function<void(Scenario&, std::size_t)>& write, const QString& help);
PropertyRow factRow(const QString& key, const QString& label, const QString& text, const QString& help = {});
PropertyRow buttonRow(const QString& key, const QString& text, const std::function<void(Scenario&)>& change,
                      const QString& help);
PropertyRow headingRow(const QString& key, const QString& text);

} // namespace throng::studio
