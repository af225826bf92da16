// Draws every layer above the bottom one, in a single pass from the top down.
//
// A colour is a straight-line function of its shade, so it is enough to add up how much of the
// pixel is alive or dead and the mean shade of each, and to look at the theme once at the end.

// Each texel holds the shades of a cell and of those to its right, below, and below right.
@group(0) @binding(2) var quad_shades: texture_2d<f32>;

@fragment
fn fill(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // Software adapters would fetch these again on every turn of the loop.
    let middle = frame.middle_texel - 0.5;
    let last = frame.raster_size - 1.0;
    let shrink = frame.layer_shrink;
    let growth = 1.0 / shrink;
    let shades_a_layer = frame.shades_a_layer / 255.0;
    let dimming = 0.4 / (frame.layer_count - 1.0);

    var zoom = frame.texel_zoom * frame.top_magnification;
    var offset = from_middle(position) / zoom;
    var uncovered = 1.0;
    // For live and for dead cells, x is their coverage and y is their coverage times their shade.
    var live = vec2f(0.0);
    var dead = vec2f(0.0);
    for (var layer = frame.layer_count - 1.0; layer > 0.5 && uncovered > 0.002; layer -= 1.0) {
        let point = clamp(middle + offset, vec2f(0.0), last);
        let first = floor(point);
        let shades = textureLoad(quad_shades, vec2i(first), 0);
        let shown = shades > vec4f(layer * shades_a_layer - 0.002);
        let cover = select(vec4f(0.0), cell_coverage(point - first, zoom, first + frame.raster_parity), shown);
        let live_cover = select(vec4f(0.0), cover, shades > vec4f(0.25));
        let every = vec2f(sum(cover), dot(cover, shades)) * uncovered;
        let living = vec2f(sum(live_cover), dot(live_cover, shades)) * uncovered;
        live += living * (0.6 + dimming * layer);
        dead += every - living;
        uncovered -= every.x;
        zoom *= shrink;
        offset *= growth;
    }
    let aged = (255.0 * live.y - 64.0 * live.x) / 63.0;
    let faded = (63.0 * dead.x - 255.0 * dead.y) / 62.0;
    let colour = frame.born * live.x + (frame.alive - frame.born) * aged
        + frame.died * dead.x + (frame.dead - frame.died) * faded;
    return vec4f(colour.rgb, 1.0 - uncovered);
}

fn sum(four: vec4f) -> f32 {
    return four.x + four.y + four.z + four.w;
}
