#version 330 core

in vec2 place;
flat in vec2 style; // width, dashed
flat in vec4 colour;

out vec4 fragment;

const float dashPeriod = 8.0;

void main() {
    float cover = clamp(style.x / 2.0 + 0.5 - abs(place.y), 0.0, 1.0);
    float gap = style.y * step(0.55 * dashPeriod, mod(place.x, dashPeriod));
    fragment = vec4(colour.rgb, 1.0) * colour.a * cover * (1.0 - gap);
}
