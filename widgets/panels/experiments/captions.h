#pragma once

#include "studies/plan.h"
#include "studies/variables.h"

#include <QString>

// How the panel words a study's parameters, metrics and numbers. All of it is plain text.
namespace throng::studio {

QString variableCaption(const Variable& variable);                  // "Top speed · zombie"
QString variableAxis(const Variable& variable);                     // "Top speed · zombie (m/s)"
QString valueCaption(const Parameter& parameter, double value);     // "1.5 m/s", "on", "aim"
QString bareValueCaption(const Parameter& parameter, double value); // the same without a unit
QString pointCaption(const Study& study, const StudyPoint& point);  // "Noise 90°, Speed 0.03 m/s"
QString runCaption(const Study& study, std::size_t run);            // the same, and ", seed 3"

QString metricCaption(std::string_view metric);                        // "Mean speed · zombie"
QString metricAxis(const Scenario& scenario, std::string_view metric); // "Mean speed · zombie (m/s)"

// A message of the studies' with captions in place of the keys that a file has, such as "speed_mean".
QString withCaptions(const Scenario& scenario, std::string_view message);

QString scenarioCaption(const Scenario& scenario); // its name in quotes
QString figureCaption(double value);               // three digits, or all those before the point
QString durationCaption(double seconds);           // "40 s", "3 min", "2.5 h"
QString countCaption(std::size_t count, const QString& one, const QString& many); // "1,200 runs"

} // namespace throng::studio
