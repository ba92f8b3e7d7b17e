#version 330 core

in vec2 place;
flat in vec2 halfSize;
flat in vec3 style;
flat in vec4 colour;

uniform sampler2D caption;
uniform vec2 captionRoom;

out vec4 fragment;

const float dashedLine = 1.0;
const float captionBox = 3.0;
const float dashPeriod = 10.0;

void main() {
    float beyond = length(max(abs(place) - halfSize, 0.0)) - style.y;
    float alpha = colour.a * clamp(0.5 - beyond, 0.0, 1.0);
    vec3 paint = colour.rgb;
    if (style.x == dashedLine) {
        alpha *= step(mod(style.z + halfSize.x + place.x, dashPeriod), 0.6 * dashPeriod);
    } else if (style.x == captionBox) {
        paint = textureLod(caption, (place + halfSize + style.y) / captionRoom, 0.0).rgb;
    }
    fragment = vec4(paint, 1.0) * alpha;
}
