uniform float nightAir; // 1 in first person, and 0 in any other view

const vec3 hazeColour = vec3(0.2, 0.25, 0.34);

// The player carries a warm light, and what is far away sinks into haze. Both give flat walls a depth.
vec3 throughAir(vec3 colour) {
    float depth = 1.0 / gl_FragCoord.w;
    vec3 lit = colour * (0.68 + vec3(0.52, 0.3, 0.16) / (1.0 + 0.025 * depth * depth));
    return mix(colour, mix(lit, hazeColour, depth / (depth + 55.0)), nightAir);
}
