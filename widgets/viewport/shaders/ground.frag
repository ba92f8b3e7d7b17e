#version 330 core

#pragma include ground_paint.glsl

flat in float brightness;

out vec4 fragment;

void main() {
    fragment = vec4(groundPaint() * brightness, 1.0);
}
