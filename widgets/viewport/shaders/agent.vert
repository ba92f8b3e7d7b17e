#version 330 core

in vec3 vertexPosition;
in vec3 vertexNormal;
in float vertexBrightness;

in vec3 agentPosition;
in float agentRadius;
in vec2 agentHeading;
in vec3 agentColour;

uniform mat4 worldToClip;
uniform vec3 sun;
uniform float lift; // in radii

out vec3 colour;

vec3 turned(vec3 v) {
    return vec3(v.x * agentHeading + v.y * vec2(-agentHeading.y, agentHeading.x), v.z);
}

void main() {
    // The ambient share is high so that a colour can still be matched with the legend.
    float light = 0.66 + 0.4 * max(dot(turned(vertexNormal), sun), 0.0);
    colour = agentColour * light * vertexBrightness;
    vec3 offset = turned(vertexPosition) + vec3(0.0, 0.0, lift);
    gl_Position = worldToClip * vec4(agentPosition + offset * agentRadius, 1.0);
}
