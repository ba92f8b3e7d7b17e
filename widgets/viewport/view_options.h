#pragma once

namespace throng::studio {

enum class ColourBy { Species, Density, Speed, Waiting, Heading };

// How a frame is shown. None of it reaches the simulation.
struct ViewOptions {
    ColourBy colourBy = ColourBy::Species;
    bool heatMap = true;
    bool firstPerson = false; // seen through the player's eyes; the scene sets it from its camera
    float steepestSlope = 90; // degrees; steeper ground is tinted
    // The scales of the agents' colours and of the run's heat map reach at least this far.
    float agentTop = 0;
    float heatTop = 0;

    bool operator==(const ViewOptions&) const = default;
};

} // namespace throng::studio
