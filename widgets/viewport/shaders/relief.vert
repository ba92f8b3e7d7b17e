#version 330 core

#pragma include ground_places.glsl

in vec3 vertexPosition;
in vec3 vertexNormal;
in float vertexBrightness;

uniform vec2 arenaSize;
uniform vec2 terrainCorner;
uniform vec2 terrainPerMetre;

out vec2 arenaPlace;
out vec2 terrainPlace;
out vec2 ownGradient;
out float height;
out float broadLight;

void main() {
    arenaPlace = (vertexPosition.xy - gridOrigin) / arenaSize;
    terrainPlace = (vertexPosition.xy - terrainCorner) * terrainPerMetre;
    ownGradient = -vertexNormal.xy / vertexNormal.z;
    height = vertexPosition.z - floorHeight;
    broadLight = vertexBrightness;
    placeOnGround(vertexPosition);
}
