#version 330 core

#pragma include ground_places.glsl

in vec3 vertexPosition;
in float vertexBrightness;

flat out float brightness;

void main() {
    brightness = vertexBrightness;
    placeOnGround(vec3(vertexPosition.xy, floorHeight));
}
