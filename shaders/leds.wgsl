// Draws the LED board: a circuit board with 5×5 lamps, each lighting the board round it.

fn rounded_box(point: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let beyond = abs(point) - half_size + radius;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// The share of the pixel inside a shape whose edge is `distance` cells away, negative within.
fn inside(distance: f32) -> f32 {
    return saturate(0.5 - distance * frame.zoom);
}

fn is_lit(lamp: vec2f) -> bool {
    let index = u32((lamp.y + 2.0) * 5.0 + lamp.x + 2.0);
    return (frame.lamps.x >> index & 1u) == 1u;
}

@fragment
fn fill(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = from_middle(position) / frame.zoom;
    let red = frame.alive.rgb;

    let edge = rounded_box(point, vec2f(5.3, 3.05), 0.6);
    let board = vec3f(0.095, 0.1, 0.12) * (1.0 - 0.06 * point.y) + 0.07 * inside(abs(edge + 0.12) - 0.012);
    var colour = mix(frame.dead.rgb, board, inside(edge));

    let lamp = clamp(round(point), vec2f(-2.0), vec2f(2.0));
    let across = point - lamp;
    let radius = length(across) / 0.3;
    let dome = max(1.0 - radius * radius, 0.0);
    let shine = exp(-60.0 * dot(across + 0.11, across + 0.11) / 0.3);
    let unlit = vec3f(0.15, 0.05, 0.05) + 0.08 * dome * red + 0.22 * shine;
    let lit = red * (0.85 + 0.15 * dome) + vec3f(0.0, 0.62, 0.5) * pow(dome, 4.0);
    colour = mix(colour, vec3f(0.035), inside(length(across) - 0.35));
    colour = mix(colour, select(unlit, lit, is_lit(lamp)), inside(length(across) - 0.3));

    var glow = 0.0;
    for (var y = -2.0; y < 2.5; y += 1.0) {
        for (var x = -2.0; x < 2.5; x += 1.0) {
            let away = point - vec2f(x, y);
            let falloff = 1.0 / (1.0 + 7.0 * dot(away, away));
            glow += select(0.0, falloff * falloff, is_lit(vec2f(x, y)));
        }
    }
    // Light is screened over what it falls on, so that it brightens without clipping.
    return vec4f(1.0 - (1.0 - colour) * (1.0 - red * min(1.3 * glow, 1.0)), 1.0);
}
