#pragma once

#include "widgets/document/frame.h"
#include "widgets/tools/picking.h"

namespace throng::studio {

// Both take a frame that has a player, and an agent of that frame.
glm::vec3 eyesOf(const Frame& frame);
glm::vec3 middleOf(const Agent& agent, const Frame& frame);

// From the player's eyes to the middle of the swimmers. Empty unless most agents swim.
std::optional<glm::vec3> wayToSchool(const Frame& frame);

// From the player's eyes: at the agent under the pointer, or else at eye height over the ground there.
// Empty where the pointer shows no way.
std::optional<glm::vec3> aimAtPointer(const Frame& frame, const Ground& ground, const OrbitCamera& camera,
                                      QPointF pointer);

} // namespace throng::studio
