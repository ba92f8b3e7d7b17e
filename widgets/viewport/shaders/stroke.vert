#version 330 core

in vec3 vertexPosition; // 0 or 1 along the stroke, and -1 or 1 across it

in vec3 strokeFrom;
in vec3 strokeTo;
in vec3 strokeStyle; // width in pixels, dashed, through walls
in vec4 strokeColour;

uniform mat4 worldToClip;
uniform vec2 viewSize;

out vec2 place; // in pixels along and across
flat out vec2 style;
flat out vec4 colour;

vec3 rowOf(int row) {
    return vec3(worldToClip[0][row], worldToClip[1][row], worldToClip[2][row]);
}

// That of a point a little nearer, so that a line on the ground is not half buried in it.
float depthOf(vec4 clip) {
    float metresPerPixel = 2.0 * clip.w / (viewSize.y * length(rowOf(1)));
    vec4 nearer = clip - worldToClip * vec4(normalize(rowOf(2)) * (0.15 + 6.0 * metresPerPixel), 0.0);
    return strokeStyle.z > 0.5 || nearer.z <= -nearer.w ? -0.99999 : nearer.z / nearer.w;
}

void main() {
    vec4 from = worldToClip * vec4(strokeFrom, 1.0);
    vec4 to = worldToClip * vec4(strokeTo, 1.0);
    style = strokeStyle.xy;
    colour = strokeColour;

    // What lies before the near plane is cut off.
    vec2 clearance = vec2(from.z + from.w, to.z + to.w);
    if (max(clearance.x, clearance.y) <= 0.0) {
        place = vec2(0.0);
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    if (clearance.x < 0.0) {
        from = mix(from, to, clearance.x / (clearance.x - clearance.y));
    } else if (clearance.y < 0.0) {
        to = mix(from, to, clearance.x / (clearance.x - clearance.y));
    }

    vec2 span = (to.xy / to.w - from.xy / from.w) * viewSize / 2.0;
    vec2 along = length(span) > 0.001 ? normalize(span) : vec2(1.0, 0.0);
    vec4 end = vertexPosition.x > 0.5 ? to : from;
    place = vertexPosition.xy * vec2(length(span), strokeStyle.x / 2.0 + 0.5);
    gl_Position = vec4(end.xy / end.w + vec2(-along.y, along.x) * place.y * 2.0 / viewSize, depthOf(end), 1.0);
}
