in vec2 gridPlace;
in vec2 heatPlace;

uniform sampler2D heat;

// How much of this pixel a line at a whole number covers. Lines fade before they crowd into a moiré.
float lines(vec2 place, vec2 pixelsApart) {
    vec2 cover = max(1.0 - abs(place - roundEven(place)) * pixelsApart, 0.0) * min(pixelsApart / 16.0, 1.0);
    return max(cover.x, cover.y);
}

// The heat map, with the grid over it.
vec3 groundPaint() {
    vec2 pixelsApart = 1.0 / fwidth(gridPlace);
    float grid = max(0.035 * lines(gridPlace, pixelsApart), 0.08 * lines(gridPlace / 5.0, pixelsApart * 5.0));
    return textureLod(heat, heatPlace, 0.0).rgb + grid;
}
