#version 330 core

#pragma include ground_paint.glsl
#pragma include night_air.glsl

flat in float brightness;

out vec4 fragment;

void main() {
    fragment = vec4(throughAir(groundPaint() * brightness), 1.0);
}
