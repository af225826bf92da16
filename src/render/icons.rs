//! Lays a rule's icons out in one picture.

use crate::rule::{IconAtlas, Icons};
use crate::viewer::Texel;

/// An atlas is this many icons a side, one for each state.
pub const ACROSS: usize = 16;

/// The side of the icons that suit cells `zoom` pixels wide. Shapes can be drawn at any size.
pub fn side_for(icons: &Icons, zoom: f64) -> usize {
    let side = IconAtlas::SIDES
        .into_iter()
        .rfind(|&side| side as f64 <= zoom)
        .unwrap_or(IconAtlas::SIDES[0]);
    if let Icons::Shape(_) = icons { 2 * side + 2 } else { side }
}

/// Grey icons become white, with their brightness as their opacity.
pub fn atlas(atlas: &IconAtlas) -> Vec<Texel> {
    let (side, width) = (atlas.side, ACROSS * atlas.side);
    let texel = |index: usize| {
        let (x, y) = (index % width, index / width);
        match atlas.icon((y / side * ACROSS + x / side) as u8)[y % side * side + x % side] {
            [grey, ..] if atlas.is_grey => [grey; 4],
            [0, 0, 0] => [0; 4],
            [red, green, blue] => [red, green, blue, u8::MAX],
        }
    };
    (0..width * width).map(texel).collect()
}
