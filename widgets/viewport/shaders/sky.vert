#version 330 core

in vec3 vertexPosition; // a corner of the view

uniform vec3 ahead;
uniform vec3 toRight;
uniform vec3 toTop;

out vec3 sight;

void main() {
    sight = ahead + toRight * vertexPosition.x + toTop * vertexPosition.y;
    gl_Position = vec4(vertexPosition.xy, 0.0, 1.0);
}
