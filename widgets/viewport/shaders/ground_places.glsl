uniform mat4 worldToClip;
uniform float floorHeight;
uniform vec2 gridOrigin;
uniform float gridSpacing;
uniform vec2 heatCorner;
uniform vec2 heatSize;
uniform vec2 cellCorner;
uniform vec2 cellSize;

out vec2 gridPlace;
out vec2 heatPlace;
out vec2 cellPlace;

void placeOnGround(vec3 position) {
    gridPlace = (position.xy - gridOrigin) / gridSpacing;
    heatPlace = (position.xy - heatCorner) / heatSize;
    cellPlace = (position.xy - cellCorner) / cellSize;
    gl_Position = worldToClip * vec4(position, 1.0);
}
