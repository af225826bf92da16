// Draws the ring of cells round a bounded grid, at least a pixel thick.

// How far each point is outside the grid along the axis where that is furthest.
fn outside(x: vec4f, y: vec4f) -> vec4f {
    let across = max(frame.bounded.x - x, x - frame.bounded.z);
    return max(across, max(frame.bounded.y - y, y - frame.bounded.w));
}

@fragment
fn fill(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = frame.middle_cell + from_middle(position) / frame.zoom;
    if frame.zoom < 1.0 {
        let pixels = outside(point.xxxx, point.yyyy).x * frame.zoom;
        return frame.rim * saturate(1.0 - abs(pixels - 0.5));
    }
    let centre = floor(point - 0.5) + 0.5;
    let four = outside(centre.x + vec4f(0.0, 1.0, 0.0, 1.0), centre.y + vec4f(0.0, 0.0, 1.0, 1.0));
    let in_ring = select(vec4f(0.0), vec4f(1.0), abs(four - 0.5) < vec4f(0.25));
    return frame.rim * dot(in_ring, cell_coverage(point - centre, frame.zoom, centre - 0.5 + frame.cell_parity));
}
