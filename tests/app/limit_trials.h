#pragma once

#include <QByteArray>
#include <QString>

#include <functional>
#include <span>
#include <vector>

// Tries a stated limit with the real program, under a cap on its memory and its processor time.
namespace throng::test {

// Makes the file "in" for a value.
using Input = std::function<QByteArray(const QString& value)>;

struct Limit {
    const char* name;
    const char* at;
    const char* beyond;
    Input input;
    QString command;     // VALUE stands for the value
    const char* success; // in what it prints at the limit
    const char* refusal; // in the error beyond it
    int megabytes = 256;
    int seconds = 10;
};

std::vector<Limit> joined(std::initializer_list<std::vector<Limit>> lists);
// A row for each, with its place as "index".
void addRowsFor(std::span<const Limit> limits);
void tryLimit(const Limit& limit);

// The text, in which VALUE stands for the value.
Input filledIn(const QByteArray& text);
// The text, in which ITEMS stands for as many items as the value says.
Input listing(const QByteArray& text, const std::function<QByteArray(int)>& item,
              const char* separator = ",");

// A file with one species, "z", and these members too.
QByteArray scenarioWith(const QByteArray& members);
// The same with a few agents, and these members in an arena of 2 km.
QByteArray arenaWith(const QByteArray& members);
// Of a square of 1 m, on a grid of 3 m that is `across` squares wide.
QByteArray squareAt(int index, int across, const QString& pattern);
// Half black and half white, at a bit a pixel.
QByteArray pictureOf(int width, int height);
// A recording whose first snapshot unpacks to so many bytes, and is padded by so many.
QByteArray recordingThatUnpacksTo(qint64 bytes, int padding);

// Patterns for squareAt(), with the west, south, east and north sides.
constexpr const char* jsonSquare = "[[%1,%2],[%3,%2],[%3,%4],[%1,%4]]";
constexpr const char* wktSquare = "((%1 %2,%3 %2,%3 %4,%1 %4,%1 %2))";

constexpr const char* runIt = "run in --ticks 2 --threads 1 --metrics out";
constexpr const char* importIt = "import in -o out";

} // namespace throng::test
