// Draws every layer above the bottom one, when colours are not a linear function of the shade.

@group(0) @binding(1) var colours: texture_2d<f32>;
// Each texel holds the shades of a cell and of those to its right, below, and below right.
@group(0) @binding(2) var quad_shades: texture_2d<f32>;

@fragment
fn fill(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var zoom = frame.texel_zoom * frame.top_magnification;
    var colour = vec4f(0.0);
    for (var layer = frame.layer_count - 1.0; layer > 0.5 && colour.a < 0.998; layer -= 1.0) {
        let point = clamp(frame.middle_texel - 0.5 + from_middle(position) / zoom, vec2f(0.0), frame.raster_size - 1.0);
        let first = floor(point);
        let shades = textureLoad(quad_shades, vec2i(first), 0);
        let shown = shades > vec4f(layer * frame.shades_a_layer / 255.0 - 0.002);
        let cover = select(vec4f(0.0), cell_coverage(point - first, zoom, first + frame.raster_parity), shown);
        // The texture has live cells as dim as they are on the bottom layer.
        let gain = select(vec4f(1.0), vec4f(1.0 + layer / (frame.layer_count - 1.0) / 1.5), shades > vec4f(0.25));
        let four = four_texels(colours, first);
        colour += vec4f((four * (cover * gain)).rgb, (four * cover).a) * (1.0 - colour.a);
        zoom *= frame.layer_shrink;
    }
    return colour;
}
