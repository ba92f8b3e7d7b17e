#version 330 core

in vec2 place;

uniform sampler2D picture;

out vec4 fragment;

void main() {
    vec4 paint = textureLod(picture, place, 0.0);
    fragment = vec4(paint.rgb, 1.0) * paint.a;
}
