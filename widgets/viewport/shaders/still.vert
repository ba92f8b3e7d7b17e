#version 330 core
#pragma include agent.glsl

void main() {
    place(vertexPosition);
}
