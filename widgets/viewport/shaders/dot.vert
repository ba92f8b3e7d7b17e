#version 330 core

in vec3 vertexPosition;
in vec3 vertexColour;
in float vertexPixels;

uniform mat4 worldToClip;
uniform float pixelRatio;

out vec3 colour;

void main() {
    colour = vertexColour;
    gl_PointSize = vertexPixels * pixelRatio;
    gl_Position = worldToClip * vec4(vertexPosition, 1.0);
}
