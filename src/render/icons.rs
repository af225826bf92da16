//! Packs a rule's icons into one texture, with a square for each state.

use crate::rule::{IconAtlas, Icons};
use crate::viewer::Texel;

/// The texture is this many icons wide and high, which gives one for each of 256 states.
pub const ICONS_PER_ROW: usize = 16;

/// Chooses the side, in texels, of the icons for cells that are `zoom` pixels wide. Built-in shapes
/// can be drawn at any size, so they get a finer one.
pub fn side_for(icons: &Icons, zoom: f64) -> usize {
    let side = IconAtlas::SIDES
        .into_iter()
        .rfind(|&side| side as f64 <= zoom)
        .unwrap_or(IconAtlas::SIDES[0]);
    if let Icons::Shape(_) = icons { 2 * side + 2 } else { side }
}

/// The texels of the texture. Grey icons become white with their brightness as opacity, and black
/// is transparent.
pub fn atlas(atlas: &IconAtlas) -> Vec<Texel> {
    let side = atlas.side;
    let width = ICONS_PER_ROW * atlas.side;
    let texel = |index: usize| {
        let x = index % width;
        let y = index / width;
        match atlas.icon((y / side * ICONS_PER_ROW + x / side) as u8)[y % side * side + x % side] {
            [grey, ..] if atlas.is_grey => [grey; 4],
            [0, 0, 0] => [0; 4],
            [red, green, blue] => [red, green, blue, u8::MAX],
        }
    };
    (0..width * width).map(texel).collect()
}
