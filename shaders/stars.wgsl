// Draws stars or snow, as soft dots. Stars come before the cells, so that any cell that has lived
// hides them, and snow comes after.

struct Dot {
    @builtin(position) position: vec4f,
    // The offset from the star's centre, in radii.
    @location(0) offset: vec2f,
    @location(1) opacity: f32,
}

// A star is its place in pixels, its radius and its opacity. One triangle encloses its circle.
@vertex
fn star_corner(@builtin(vertex_index) index: u32, @location(0) star: vec4f) -> Dot {
    let offset = vec2f(1.7321 * (f32(index) - 1.0), select(1.0, -2.0, index == 1u));
    return Dot(clip_position(star.xy + offset * star.z), offset, star.w);
}

@fragment
fn fill(star: Dot) -> @location(0) vec4f {
    return select(frame.star, frame.snow, SNOW) * star.opacity * saturate(1.0 - dot(star.offset, star.offset));
}
