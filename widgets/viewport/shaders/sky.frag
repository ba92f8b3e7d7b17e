#version 330 core

#pragma include night_air.glsl

in vec3 sight;

out vec4 fragment;

const vec3 zenithColour = vec3(0.03, 0.045, 0.09);
const vec3 moonColour = vec3(0.9, 0.93, 0.86);
// In the south-west, where the light comes from, but low enough to be seen.
const vec3 moon = vec3(-0.79, -0.461, 0.404);

float stars(vec3 way) {
    vec3 place = way * 70.0;
    vec3 cell = floor(place);
    vec3 mixed = fract(cell * vec3(0.1031, 0.103, 0.0973));
    mixed += dot(mixed, mixed.yxz + 33.33);
    float luck = fract((mixed.x + mixed.y) * mixed.z);
    return max(luck - 0.75, 0.0) * 4.0 * clamp(1.4 - length(place - cell - 0.5) * 8.0, 0.0, 1.0);
}

void main() {
    vec3 way = normalize(sight);
    float rise = max(way.z, 0.0);
    vec3 colour = mix(hazeColour, zenithColour, rise / (rise + 0.22));
    float fromMoon = length(way - moon);
    colour += moonColour * (0.03 / (fromMoon + 0.09) - 0.02 + stars(way)) * min(rise * 4.0, 1.0);
    colour = mix(colour, moonColour, clamp((0.035 - fromMoon) * 400.0, 0.0, 1.0));
    // Beyond the arena's edge, it stands in for dark ground.
    fragment = vec4(colour * (1.0 - 0.6 * clamp(-way.z * 5.0, 0.0, 1.0)), 1.0);
}
