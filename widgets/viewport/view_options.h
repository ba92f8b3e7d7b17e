#pragma once

namespace throng::studio {

enum class ColourBy { Species, Density, Speed, Waiting };

// How a frame is shown. None of it reaches the simulation.
struct ViewOptions {
    ColourBy colourBy = ColourBy::Species;
    bool heatMap = true;
};

} // namespace throng::studio
