#version 330 core

#pragma include ground_paint.glsl
#pragma include night_air.glsl

in vec2 arenaPlace;   // from 0 to 1 within the arena
in vec2 terrainPlace; // in columns and rows
in vec2 ownGradient;  // of the slope or the hills
in float height;      // above the floor
in float broadLight;

uniform sampler2D terrainHeights;
uniform vec2 terrainPerMetre; // 0 on a slope, which hides the terrain
uniform sampler2D shadeHeights;
uniform float shadeSpacing;
uniform float floorHeight;
uniform float lightestHeight;
uniform float steepestGradient;
uniform vec3 sun;
uniform vec4 highColour;
uniform vec4 steepColour;

out vec4 fragment;

// As the agents meet it, however coarse the mesh is.
vec2 terrainGradient() {
    ivec2 last = textureSize(terrainHeights, 0) - 1;
    vec2 within = clamp(terrainPlace, vec2(0.0), vec2(last));
    ivec2 first = max(min(ivec2(within), last - 1), 0);
    ivec2 next = min(first + 1, last);
    vec2 share = within - vec2(first);
    float southWest = texelFetch(terrainHeights, first, 0).r;
    float southEast = texelFetch(terrainHeights, ivec2(next.x, first.y), 0).r;
    float northWest = texelFetch(terrainHeights, ivec2(first.x, next.y), 0).r;
    float northEast = texelFetch(terrainHeights, next, 0).r;
    vec2 rise = vec2(mix(southEast - southWest, northEast - northWest, share.y),
                     mix(northWest - southWest, northEast - southEast, share.x));
    return rise * terrainPerMetre * vec2(equal(within, terrainPlace));
}

// What the floor is multiplied by in a shadow, and beyond open edges.
float dimming() {
    float depthInShade = textureLod(shadeHeights, arenaPlace, 0.0).r - floorHeight - max(height, 0.0);
    float shade = clamp(depthInShade / (4.0 * shadeSpacing) - 0.1, 0.0, 1.0);
    bool outside = any(greaterThan(abs(arenaPlace - 0.5), vec2(0.5001)));
    return outside ? 0.72 : 1.0 - 0.34 * shade;
}

// Level ground at the floor's height comes out just as the floor does.
void main() {
    vec2 gradient = ownGradient + terrainGradient();
    float fineLight = dot(normalize(vec3(-gradient, 1.0)), sun);
    float facing = mix(broadLight, fineLight, 0.4) - sun.z;
    float light = max(1.0 + facing * (facing > 0.0 ? 3.2 : 1.1), 0.42) * dimming();

    vec3 colour = groundPaint() + highColour.rgb * sqrt(clamp(height / lightestHeight, 0.0, 1.0));
    // Stripes set it apart from the heat map's reds.
    float stripe = fract((gl_FragCoord.x - gl_FragCoord.y) / 6.0 + 0.05) < 0.33 ? 0.8 : 0.3;
    colour = mix(colour, steepColour.rgb, length(gradient) > steepestGradient ? stripe : 0.0);
    fragment = vec4(throughAir(colour * light), 1.0);
}
