// Draws the bottom layer of cells, from a raster that is already coloured.

@group(0) @binding(1) var colours: texture_2d<f32>;
@group(0) @binding(3) var blending: sampler;

@fragment
fn fill(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = frame.middle_texel - 0.5 + from_middle(position) / frame.texel_zoom;
    let first = floor(point);
    if LATTICE == SQUARE {
        // Squeezing the blend into one pixel lets the sampler work out the coverage.
        let beyond = cover_past((point - first - 0.5) * max(tilted_zoom(frame.texel_zoom), 1.0));
        return textureSampleLevel(colours, blending, (first + 0.5 + beyond) / frame.texture_size, 0.0);
    }
    return four_texels(colours, first) * cell_coverage(point - first, frame.texel_zoom, first + frame.raster_parity);
}
