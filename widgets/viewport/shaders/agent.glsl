in vec3 vertexPosition;
in vec3 vertexNormal;
in float vertexBrightness; // below 0, it glows

in vec3 agentPosition;
in vec3 agentHeading;
in vec2 agentScale; // across, and upward
in vec3 agentColour;
in vec2 agentGait; // its phase in radians, and its vigour from 0 at rest to 1

uniform mat4 worldToClip;
uniform vec3 sun;

out vec3 colour;

// Draws a vertex that has been posed in the shape's own frame.
void place(vec3 posed) {
    vec3 left = normalize(vec3(-agentHeading.y, agentHeading.x + 1e-5, 0.0));
    mat3 turned = mat3(agentHeading, left, cross(agentHeading, left));
    // The ambient share is high so that a colour can still be matched with the legend.
    float light = 0.66 + 0.4 * max(dot(turned * vertexNormal, sun), 0.0);
    colour = vertexBrightness < 0.0 ? vec3(1.0, 0.2, 0.12) : agentColour * light * vertexBrightness;
    gl_Position = worldToClip * vec4(agentPosition + turned * (posed * agentScale.xxy), 1.0);
}
