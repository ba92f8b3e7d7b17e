#pragma once

#include <QPointF>
#include <QRgb>
#include <QString>

#include <vector>

namespace throng::studio {

// What is drawn flat over the scene, in the view's pixels and in order.
struct Overlay {
    // The shaders know these by number.
    enum class Shape { Line, DashedLine, Rectangle, Caption };

    struct Mark {
        Shape shape = Shape::Line;
        QPointF from; // a line's ends, or a rectangle's opposite corners
        QPointF to;
        float radius = 0; // by which it is grown, with round corners
        QRgb colour = 0;
        float travelled = 0; // along the dashes before this one
    };

    struct Caption {
        QString text;
        QString warning; // on a line of its own, in red
        QPointF beside;
        QPointF awayFrom;
    };

    static constexpr QRgb warningColour = 0xffff6b6b;

    std::vector<Mark> marks;
    Caption caption;
};

} // namespace throng::studio
