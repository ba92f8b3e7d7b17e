#version 330 core
#pragma include agent.glsl

uniform float shamble; // 1 for the dead, who limp and lurch; 0 for the living, who swing their arms

const float hip = 0.8;
const float shoulder = 1.42;

void main() {
    vec3 v = vertexPosition;
    float side = sign(v.y);
    float swing = sin(agentGait.x) * agentGait.y;
    if (v.z < hip) {
        float reach = (hip - v.z) * (side < 0.0 ? 1.0 - 0.35 * shamble : 1.0);
        float lifted = max(side * cos(agentGait.x), 0.0) * agentGait.y;
        v.x += 0.55 * reach * side * swing + (v.z > 0.3 ? 0.1 * lifted : 0.0);
        v.z += 0.18 * reach * lifted;
    } else {
        float aloft = v.z - hip;
        if (abs(v.y) > 0.21) {
            v.x -= (1.0 - shamble) * 0.6 * (shoulder - v.z) * side * swing;
        }
        v.z += shamble * 0.3 * max(v.x - 0.33, 0.0) * side * swing - 0.04 * swing * swing;
        v.y += shamble * 0.13 * aloft * swing;
        v.x += 0.14 * aloft * agentGait.y;
    }
    place(v);
}
