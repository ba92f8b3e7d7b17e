#version 330 core

#pragma include night_air.glsl

in vec3 colour;

out vec4 fragment;

void main() {
    fragment = vec4(throughAir(colour), 1.0);
}
