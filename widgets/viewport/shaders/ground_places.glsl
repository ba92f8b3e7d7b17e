uniform mat4 worldToClip;
uniform float floorHeight;
uniform vec2 gridOrigin;
uniform float gridSpacing;
uniform vec2 heatCorner;
uniform vec2 heatSize;

out vec2 gridPlace;
out vec2 heatPlace;

void placeOnGround(vec3 position) {
    gridPlace = (position.xy - gridOrigin) / gridSpacing;
    heatPlace = (position.xy - heatCorner) / heatSize;
    gl_Position = worldToClip * vec4(position, 1.0);
}
