#pragma once

#include "widgets/document/frame.h"
#include "widgets/viewport/view_options.h"

#include <QImage>
#include <QRectF>
#include <QString>

#include <span>

namespace throng::studio {

// A ramp of colours for values from 0 to `top`.
struct ColourScale {
    std::span<const QRgb> ramp;
    float top = 1;
    QString unit;
    bool openEnded = false; // values above the top are usual, and take its colour

    QRgb colourOf(float value) const;
};

class AgentColouring {
public:
    AgentColouring(const Frame& frame, ColourBy mode, float leastTop = 0);

    QRgb colourOf(std::size_t agentIndex) const;
    const ColourScale& scale() const { return scale_; } // its ramp is empty for ColourBy::Species

private:
    const Frame& frame_;
    ColourBy mode_;
    ColourScale scale_;
};

ColourScale heatScale(std::span<const Species> species = {});

struct HeatMap {
    QImage image; // its first row is the southernmost, and its border is empty ground
    QRectF area;  // metres
};

// A pixel for each cell. Where the crowd spans too many, a pixel shows the densest of several.
HeatMap heatMapOf(const DensityMap& density, std::span<const Species> species = {});

} // namespace throng::studio
