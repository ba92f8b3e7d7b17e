#version 330 core
#pragma include agent.glsl

// A wave runs down the body, and grows toward the tail.
void main() {
    vec3 v = vertexPosition;
    float behind = max(0.35 - v.x, 0.0);
    v.y += 0.2 * behind * behind * agentGait.y * sin(agentGait.x - 3.0 * behind);
    place(v);
}
