#pragma once

#include "model/input_error.h"
#include "model/scenario.h"

#include <QStringList>

#include <functional>

// What the properties panel shows, as plain data that is made anew for each state of the document.
namespace throng::studio {

struct Property {
    // Applies what the user entered. It throws InputError, in a user's words, to refuse.
    using Write = std::function<void(Scenario&, const QString&)>;

    QString key;  // the object name of its widget
    QString name; // for messages, undo and screen readers
    QString text;
    Write write;
};

struct PropertyRow {
    enum class Kind { Text, Numbers, Choice, Fact, Button, Heading, Pager };

    Kind kind = Kind::Numbers;
    QString label;
    std::vector<Property> values; // at least one, and the first one's key decides the kind and the number
    QString unit;
    QString help;
    QStringList choices;
};

struct PropertySheet {
    QString title;
    std::vector<PropertyRow> rows;
    std::size_t firstPoint = 0; // of the corners or positions that it lists
};

constexpr std::size_t pointsOnAPage = 8;

} // namespace throng::studio
