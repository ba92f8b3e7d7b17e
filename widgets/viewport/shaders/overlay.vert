#version 330 core

in vec3 vertexPosition; // a corner of the square from -1 to 1

in vec4 markEnds;
in vec3 markStyle; // shape, radius, travelled
in vec4 markColour;

uniform vec2 viewSize;

// Every mark is a box grown by a radius. A line's box lies along it and has no width.
out vec2 place; // in pixels from the box's centre
flat out vec2 halfSize;
flat out vec3 style;
flat out vec4 colour;

const float rectangle = 2.0;

void main() {
    vec2 span = markEnds.zw - markEnds.xy;
    bool upright = markStyle.x >= rectangle || length(span) < 0.001;
    vec2 along = upright ? vec2(1.0, 0.0) : normalize(span);
    halfSize = (upright ? abs(span) : vec2(length(span), 0.0)) / 2.0;
    place = vertexPosition.xy * (halfSize + markStyle.y + 1.0);
    style = markStyle;
    colour = markColour;
    vec2 pixel = markEnds.xy + span / 2.0 + along * place.x + vec2(-along.y, along.x) * place.y;
    gl_Position = vec4((pixel / viewSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
