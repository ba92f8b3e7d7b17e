#pragma once

// Each writes scene.json and more into the working folder, at so many times the usual size.
namespace throng::bench {

// 3,000 walkers, each with its position and velocity.
void writeCrowd(int times);

// 5,000 wall edges and 500 walkers; also those walls as level.map and level.tmx, and rooms with as many edges
// as level.wkt.
void writeWalls(int times);

// 50 walkers; also played.throng, half a minute in which the player is driven anew at every tick.
void writePlay(int times);

} // namespace throng::bench
