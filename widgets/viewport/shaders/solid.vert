#version 330 core

in vec3 vertexPosition;
in vec3 vertexNormal;
in float vertexBrightness;

uniform mat4 worldToClip;
uniform vec3 sun;
uniform vec4 baseColour;

out vec3 colour;

void main() {
    // Not clamped at 0, so that walls in the shade still differ by the way they face.
    float light = 0.62 + 0.44 * dot(vertexNormal, sun);
    colour = baseColour.rgb * light * vertexBrightness;
    gl_Position = worldToClip * vec4(vertexPosition, 1.0);
}
