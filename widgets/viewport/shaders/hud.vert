#version 330 core

in vec3 vertexPosition; // a corner of the square from -1 to 1

uniform vec4 area; // its lower left corner and its size, as shares of the view

out vec2 place;

void main() {
    vec2 corner = vertexPosition.xy / 2.0 + 0.5;
    place = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4((area.xy + corner * area.zw) * 2.0 - 1.0, 0.0, 1.0);
}
