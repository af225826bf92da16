// Every layer above the bottom one, in a single pass from the top down.
//
// A colour is a straight-line function of its shade, so it is enough to add up how much of the
// pixel is alive or dead and the mean shade of each, and to look at the theme once at the end.

// Each texel holds the shades of a cell and of those to its right, below, and below right.
@group(0) @binding(2) var footprints: texture_2d<f32>;

@fragment
fn fill(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let offset = from_middle(position);
    var zoom = frame.texel_zoom * frame.top_magnification;
    var uncovered = 1.0;
    var live = vec4f(0.0);
    var live_shades = vec4f(0.0);
    var dead = vec4f(0.0);
    var dead_shades = vec4f(0.0);
    for (var layer = frame.layer_count - 1.0; layer > 0.5; layer -= 1.0) {
        let point = frame.middle_texel - 0.5 + offset * (1.0 / zoom);
        let held = clamp(point, vec2f(0.0), frame.raster_size - 1.0);
        let first = floor(held);
        let shades = textureLoad(footprints, vec2i(first), 0) * 255.0;
        let shown = shades > vec4f(layer * frame.shades_a_layer - 0.5);
        let cover = select(vec4f(0.0), weights(held - first, zoom) * uncovered, shown);
        let live_cover = select(vec4f(0.0), cover, shades > vec4f(63.5));
        let lit = live_cover * (0.6 + 0.4 * layer / (frame.layer_count - 1.0));
        live += lit;
        live_shades += lit * shades;
        dead += cover - live_cover;
        dead_shades += (cover - live_cover) * shades;
        uncovered -= dot(cover, vec4f(1.0));
        zoom *= frame.layer_shrink;
    }
    let all = vec4f(1.0);
    let aged = (dot(live_shades, all) - 64.0 * dot(live, all)) / 63.0;
    let faded = (63.0 * dot(dead, all) - dot(dead_shades, all)) / 62.0;
    let colour = frame.born * dot(live, all) + (frame.alive - frame.born) * aged
        + frame.died * dot(dead, all) + (frame.dead - frame.died) * faded;
    return vec4f(colour.rgb, 1.0 - uncovered);
}
