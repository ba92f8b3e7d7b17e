#version 330 core

in vec3 vertexPosition;
in float vertexBrightness;

uniform mat4 worldToClip;
uniform vec2 gridOrigin;
uniform float gridSpacing;
uniform vec2 heatCorner;
uniform vec2 heatSize;

out vec2 gridPlace;
out vec2 heatPlace;
flat out float brightness;

void main() {
    gridPlace = (vertexPosition.xy - gridOrigin) / gridSpacing;
    heatPlace = (vertexPosition.xy - heatCorner) / heatSize;
    brightness = vertexBrightness;
    gl_Position = worldToClip * vec4(vertexPosition, 1.0);
}
