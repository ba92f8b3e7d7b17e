#pragma once

#include "model/input_error.h"
#include "sim/ground/footing.h"
#include "sim/walls/free_place.h"
#include "sim/world_state.h"

namespace throng {

// Walks the player for one tick, and drops and expires its scent.
void advancePlayer(WorldState& state, const Surroundings& around, NearWalls& nearWalls,
                   NearCliffs& nearCliffs);

// Brings the player into line with the scenario, whose player was `before`, and out of any solid.
void settlePlayer(WorldState& state, const std::optional<Player>& before, const Surroundings& around,
                  Warnings& notices);

void drivePlayer(Avatar& player, std::optional<glm::vec2> direction);

// See MovePlayer.
void movePlayer(WorldState& state, const Surroundings& around, glm::vec3 position, PlaceFinder& places);

} // namespace throng
