#include "contenders.h"

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <memory>
#include <stdexcept>

namespace throng::bench {
namespace {

constexpr float agentHeight = 2;

void require(bool condition) {
    if (!condition) {
        throw std::runtime_error("DetourCrowd could not be set up");
    }
}

// Detour's y is up.
std::shared_ptr<dtNavMesh> squareMesh(float side) {
    constexpr unsigned short cells = 1000;
    constexpr unsigned short border = 0xFFFF;
    const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, cells, cells, 0, cells, cells, 0, 0};
    const std::array<unsigned short, 8> polygon{0, 1, 2, 3, border, border, border, border};
    const unsigned short flags = 1;
    const unsigned char area = 0;

    dtNavMeshCreateParams square{};
    square.verts = corners.data();
    square.vertCount = 4;
    square.polys = polygon.data();
    square.polyFlags = &flags;
    square.polyAreas = &area;
    square.polyCount = 1;
    square.nvp = 4;
    square.bmax[0] = square.bmax[2] = side;
    square.bmax[1] = square.walkableHeight = agentHeight;
    square.walkableClimb = 0.5F;
    square.cs = square.ch = side / cells;
    square.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    std::shared_ptr<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    require(dtCreateNavMeshData(&square, &data, &size) &&
            dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)));
    return mesh;
}

} // namespace

Step detourCrowd(const Scenario& openField, bool withAvoidance) {
    const Behaviour& behaviour = openField.species[0].behaviour;
    const Spawn& spawn = openField.spawns[0];
    const std::shared_ptr<dtNavMesh> mesh = squareMesh(openField.arena.bounds.max.x);
    const std::shared_ptr<dtCrowd> crowd(dtAllocCrowd(), dtFreeCrowd);
    require(crowd->init(static_cast<int>(spawn.count), behaviour.radius, mesh.get()));

    dtCrowdAgentParams agent{};
    agent.radius = behaviour.radius;
    agent.height = agentHeight;
    agent.maxAcceleration = behaviour.acceleration;
    agent.maxSpeed = behaviour.maxSpeed;
    agent.collisionQueryRange = behaviour.senseRadius;
    agent.separationWeight = behaviour.separation;
    agent.updateFlags = DT_CROWD_SEPARATION | (withAvoidance ? DT_CROWD_OBSTACLE_AVOIDANCE : 0);
    for (std::size_t i = 0; i < spawn.count; ++i) {
        const std::array position{spawn.positions[i].x, 0.0F, spawn.positions[i].y};
        const std::array velocity{spawn.velocities[i].x, 0.0F, spawn.velocities[i].y};
        const int index = crowd->addAgent(position.data(), &agent);
        require(index >= 0 && crowd->getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING &&
                crowd->requestMoveVelocity(index, velocity.data()));
    }
    return [mesh, crowd, dt = 1 / openField.settings.tickRate] { crowd->update(dt, nullptr); };
}

} // namespace throng::bench
