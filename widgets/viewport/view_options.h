#pragma once

namespace throng::studio {

enum class ColourBy { Species, Density, Speed, Waiting };

// How a frame is shown. None of it reaches the simulation.
struct ViewOptions {
    ColourBy colourBy = ColourBy::Species;
    bool heatMap = true;
    bool firstPerson = false; // seen through the player's eyes; the viewport sets it from its camera
};

} // namespace throng::studio
