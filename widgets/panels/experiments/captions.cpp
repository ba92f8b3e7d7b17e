#include "widgets/panels/experiments/captions.h"

#include "lab/density_unit.h"
#include "widgets/theme/plain_text.h"

#include <QMap>
#include <QRegularExpression>

#include <cmath>

namespace throng::studio {
namespace {

constexpr std::pair<std::string_view, const char*> metricLabels[] = {
    {"agents", "Agents"},
    {"steered", "Agents steered"},
    {"neighbours_mean", "Mean neighbours"},
    {"neighbours_max", "Most neighbours"},
    {"density_mean", "Mean density"},
    {"density_max", "Peak density"},
    {"speed_mean", "Mean speed"},
    {"polarisation", "Polarisation"},
    {"milling", "Milling"},
    {"nearest_mean", "Nearest neighbour"},
    {"clusters", "Clusters"},
    {"largest_cluster", "Largest cluster"},
    {"stuck", "Agents stuck"},
    {"at_player", "Agents at the player"},
};

// Users' names may be of any length.
QString shortName(std::string_view name) {
    constexpr qsizetype longest = 32;
    const QString text = toQString(name).simplified();
    return text.size() > longest ? text.left(longest - 1) + "…" : text;
}

QString withOwner(const QString& label, std::string_view owner) {
    return owner.empty() ? label : label + " · " + shortName(owner);
}

QString withUnit(const QString& label, const QString& unit) {
    return unit.isEmpty() ? label : label + " (" + unit + ")";
}

std::string_view columnOf(std::string_view metric) {
    return metric.substr(metric.rfind('.') + 1);
}

} // namespace

QString variableCaption(const Variable& variable) {
    return withOwner(toQString(variable.parameter->label), variable.owner);
}

QString variableAxis(const Variable& variable) {
    return withUnit(variableCaption(variable), toQString(variable.parameter->unit));
}

QString bareValueCaption(const Parameter& parameter, double value) {
    if (parameter.type() == ParameterType::Number) {
        return figureCaption(value);
    }
    if (parameter.type() == ParameterType::Switch) {
        return value != 0 ? "on" : "off";
    }
    const bool steersAll = value == 0 && parameter.field == Parameter::Field(&Settings::updateBudget);
    return steersAll ? QObject::tr("all") : toQString(valueText(parameter, value));
}

QString valueCaption(const Parameter& parameter, double value) {
    const QString unit = toQString(parameter.unit);
    return bareValueCaption(parameter, value) + (unit.isEmpty() || unit == "°" ? unit : " " + unit);
}

QString pointCaption(const Study& study, const StudyPoint& point) {
    QStringList parts;
    for (std::size_t factor = 0; factor < point.size(); ++factor) {
        const Variable variable = variableAt(study.scenario, study.vary[factor].path);
        const QString owner = study.scenario.species.size() > 1 && !variable.owner.empty()
                                  ? shortName(variable.owner) + " "
                                  : "";
        parts << owner + toQString(variable.parameter->label).toLower() + " " +
                     valueCaption(*variable.parameter, point[factor]);
    }
    return parts.join(", ");
}

QString runCaption(const Study& study, std::size_t run) {
    return pointCaption(study, pointsOf(study).at(run / study.seeds)) +
           QObject::tr(", seed %1").arg(seedOf(study, run));
}

QString metricCaption(std::string_view metric) {
    const std::string_view column = columnOf(metric);
    const auto* known =
        std::ranges::find(metricLabels, column, &std::pair<std::string_view, const char*>::first);
    return withOwner(known != std::end(metricLabels) ? QObject::tr(known->second) : toQString(column),
                     metric.substr(0, column.size() < metric.size() ? metric.rfind('.') : 0));
}

QString metricAxis(const Scenario& scenario, std::string_view metric) {
    return withUnit(metricCaption(metric), columnOf(metric).starts_with("density")
                                               ? QObject::tr("per %1").arg(densityUnit(scenario.species))
                                               : toQString(metricUnit(metric)));
}

QString withCaptions(const Scenario& scenario, std::string_view message) {
    QMap<QString, QString> captions;
    for (const Variable& variable : variablesOf(scenario)) {
        captions[toQString(variable.path)] = variableCaption(variable);
    }
    for (const std::string& metric : metricNames({.scenario = scenario, .bySpecies = true})) {
        captions[toQString(metric)] = metricCaption(metric);
    }
    QString text = toQString(message);
    QStringList keys;
    for (const QString& key : captions.keys()) {
        // A plain word, such as "agents", reads well as it is, and may not be a key at all.
        if (text.contains(key) && (key.contains('_') || key.contains('.'))) {
            keys.prepend(QRegularExpression::escape(key));
        }
    }
    if (keys.isEmpty()) {
        return text;
    }
    const QRegularExpression place(R"((?<!\w)(?:vary\.|goal\.)?()" + keys.join('|') +
                                   R"()(?:\.(from|to|within)|\[\d+\])?(?!\w))");
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : place.globalMatch(text)) {
        result += text.mid(copied, match.capturedStart() - copied) + "“" + captions[match.captured(1)] + "”" +
                  (match.captured(2).isEmpty() ? QString() : ": " + match.captured(2));
        copied = match.capturedEnd();
    }
    return result + text.mid(copied);
}

QString scenarioCaption(const Scenario& scenario) {
    return "“" + (scenario.name.empty() ? QObject::tr("Untitled") : shortName(scenario.name)) + "”";
}

QString figureCaption(double value) {
    return std::abs(value) >= 100 ? QString::number(value, 'f', 0) : QString::number(value, 'g', 3);
}

QString durationCaption(double seconds) {
    if (seconds < 100) {
        return QObject::tr("%1 s").arg(std::ceil(seconds));
    }
    return seconds < 100 * 60 ? QObject::tr("%1 min").arg(std::round(seconds / 60))
                              : QObject::tr("%1 h").arg(seconds / 3600, 0, 'f', 1);
}

QString countCaption(std::size_t count, const QString& one, const QString& many) {
    return groupedDigits(count) + " " + (count == 1 ? one : many);
}

} // namespace throng::studio
