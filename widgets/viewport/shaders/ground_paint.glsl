in vec2 gridPlace;
in vec2 heatPlace;
in vec2 cellPlace; // in cells of the neighbour grid

uniform sampler2D heat;
uniform sampler2D cellAgents;
uniform vec2 cellExtent;
uniform vec4 occupiedColour;
uniform vec4 emptyColour;

// How much of this pixel a line at a whole number covers. Lines fade before they crowd into a moiré.
float lines(vec2 place, vec2 pixelsApart) {
    vec2 cover = max(1.0 - abs(place - roundEven(place)) * pixelsApart, 0.0) * min(pixelsApart / 16.0, 1.0);
    return max(cover.x, cover.y);
}

// An occupied cell is filled, and an empty one outlined. The last column and row may be wider than the rest.
vec3 withCells(vec3 paint) {
    vec2 last = vec2(textureSize(cellAgents, 0) - 1);
    vec2 cell = clamp(floor(cellPlace), vec2(0.0), last);
    vec2 farSide = mix(cell + 1.0, cellExtent, equal(cell, last));
    vec2 pixelsAcross = 1.0 / fwidth(cellPlace);
    vec2 pixelsInside = min(cellPlace - cell, farSide - cellPlace) * pixelsAcross;
    vec2 cover = max(1.0 - pixelsInside, 0.0) * min(pixelsAcross / 8.0, 1.0);
    float outline = max(cover.x, cover.y);
    vec3 painted = texelFetch(cellAgents, ivec2(cell), 0).r > 0.0
                       ? mix(paint, occupiedColour.rgb, 0.45 + 0.55 * outline)
                       : mix(paint, emptyColour.rgb, 0.06 + 0.6 * outline);
    return min(pixelsInside.x, pixelsInside.y) < 0.0 ? paint : painted;
}

// The heat map, with the metric grid or the cells over it.
vec3 groundPaint() {
    vec2 pixelsApart = 1.0 / fwidth(gridPlace);
    float grid = max(0.035 * lines(gridPlace, pixelsApart), 0.08 * lines(gridPlace / 5.0, pixelsApart * 5.0));
    vec3 paint = textureLod(heat, heatPlace, 0.0).rgb;
#ifdef SHOW_CELLS
    return withCells(paint);
#else
    return paint + grid;
#endif
}
