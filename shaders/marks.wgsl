// Draws labels, arrows and polygons, from a picture that was made on the CPU.

@group(0) @binding(5) var marks: texture_2d<f32>;

@fragment
fn fill(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(marks, vec2i(position.xy - frame.marks_corner), 0);
}
