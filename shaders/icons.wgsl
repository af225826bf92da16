// Draws the bottom layer of cells, each as its state's icon.

@group(0) @binding(1) var colours: texture_2d<f32>;
@group(0) @binding(2) var states: texture_2d<f32>;
@group(0) @binding(3) var blending: sampler;
// An atlas of icons, 16 across and 16 down, in the order of their states.
@group(0) @binding(4) var icons: texture_2d<f32>;

// The colour of a cell, `offset` cells from its centre.
fn icon(cell: vec2f, offset: vec2f) -> vec4f {
    let texel = vec2i(clamp(cell, vec2f(0.0), frame.raster_size - 1.0));
    let own = textureLoad(colours, texel, 0);
    let state = round(255.0 * textureLoad(states, texel, 0).r);
    let side = f32(textureDimensions(icons).x) / 16.0;
    let point = clamp((offset + 0.5) * side - 0.5, vec2f(0.0), vec2f(side - 1.0));
    let sharp = floor(point) + 0.5 + cover_past((fract(point) - 0.5) * max(frame.zoom / side, 1.0));
    let icon_colour = textureSampleLevel(icons, blending, (vec2f(state % 16.0, floor(state / 16.0)) + sharp / side) / 16.0, 0.0);
    return select(icon_colour * mix(vec4f(1.0), own, frame.icon_tint), own, state == 0.0);
}

@fragment
fn fill(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = frame.middle_texel - 0.5 + from_middle(position) / frame.zoom;
    let first = floor(point);
    var cover = cell_coverage(point - first, frame.zoom, first);
    var colour = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        if cover[corner] > 0.0 {
            let cell = first + vec2f(vec2u(corner & 1u, corner >> 1u));
            colour += cover[corner] * icon(cell, point - cell);
        }
    }
    return colour;
}
