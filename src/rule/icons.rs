//! The icons that are drawn for a rule's states when the view is zoomed in far enough.

use std::sync::Arc;

use glam::Vec2;

use super::jvn::Arrow;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Icons {
    Shape(Shape),
    /// The icons of a rule file, with one atlas for each size that it has.
    Drawn(Arc<[IconAtlas]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Circles,
    Diamonds,
    /// Hexagons that are sheared, so that hexagonal rules can be shown on squares.
    Hexagons,
    /// Triangles for states 1 to 3: the lower-left half of the cell, the upper-right, and both.
    Triangles,
    /// The arrows and junctions of the JvN family.
    Circuitry,
}

/// The square icons of one size, from state 1 up. The last icon serves any further states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IconAtlas {
    pub side: usize,
    /// The colours, icon by icon and row by row. Black is transparent.
    pub pixels: Vec<[u8; 3]>,
    /// Whether a pixel's brightness is the opacity of its state's colour.
    pub is_grey: bool,
}

impl IconAtlas {
    pub const SIDES: [usize; 3] = [7, 15, 31];

    pub fn icon(&self, state: u8) -> &[[u8; 3]] {
        let area = self.side * self.side;
        let index = usize::from(state.saturating_sub(1)).min(self.pixels.len() / area - 1);
        &self.pixels[index * area..][..area]
    }
}

impl Icons {
    /// The atlas that best suits icons `side` pixels wide.
    pub fn atlas(&self, side: usize) -> IconAtlas {
        match self {
            Icons::Shape(shape) => shape.atlas(side),
            Icons::Drawn(atlases) => {
                let fit = |atlas: &&IconAtlas| (atlas.side < side, atlas.side.abs_diff(side));
                atlases
                    .iter()
                    .min_by_key(fit)
                    .cloned()
                    .unwrap_or_else(|| Shape::Circles.atlas(side))
            }
        }
    }
}

impl Shape {
    fn atlas(self, side: usize) -> IconAtlas {
        const SAMPLES: usize = 4;
        let count: u8 = match self {
            Shape::Circuitry => 31,
            Shape::Triangles => 3,
            _ => 1,
        };
        let pixel = |state: u8, index: usize| {
            let covered = (0..SAMPLES * SAMPLES).filter(|sample| {
                let x = index % side * SAMPLES + sample % SAMPLES;
                let y = index / side * SAMPLES + sample / SAMPLES;
                let point = (Vec2::new(x as f32, y as f32) + 0.5) / (side * SAMPLES) as f32;
                self.covers(state, 2.0 * point - 1.0)
            });
            [(covered.count() * 255 / (SAMPLES * SAMPLES)) as u8; 3]
        };
        let icons =
            (1..=count).flat_map(|state| (0..side * side).map(move |index| pixel(state, index)));
        IconAtlas { side, pixels: icons.collect(), is_grey: true }
    }

    /// Whether the icon for `state` covers `point`, where the cell spans -1 to 1 on each axis.
    fn covers(self, state: u8, point: Vec2) -> bool {
        match self {
            Shape::Circles => point.length() < 0.92,
            Shape::Diamonds => point.abs().element_sum() < 0.95,
            Shape::Hexagons => point.abs().max_element().max((point.x - point.y).abs()) < 0.95,
            Shape::Triangles => {
                (state & 1 != 0 && point.y - point.x > 0.06)
                    || (state & 2 != 0 && point.x - point.y > 0.06)
            }
            Shape::Circuitry => circuitry_covers(state, point),
        }
    }
}

fn circuitry_covers(state: u8, point: Vec2) -> bool {
    if let Some(arrow) = Arrow::of(state) {
        let heading = [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y][usize::from(arrow.direction)];
        let along = point.dot(heading);
        let across = point.perp_dot(heading).abs();
        let shaft = if arrow.excited { 0.3 } else { 0.14 };
        return (along < 0.2 && across < shaft) || (along > 0.1 && across < 0.95 - along);
    }
    let bars = point.abs().cmplt(Vec2::splat(0.22));
    let diamond = point.abs().element_sum();
    match state {
        25 => (0.6..0.95).contains(&diamond),
        26 => (0.6..0.95).contains(&diamond) || diamond < 0.35,
        27 => (0.3..0.95).contains(&diamond),
        28 => diamond < 0.95,
        29 => bars.y || (0.7..0.95).contains(&diamond),
        30 => bars.x || (0.7..0.95).contains(&diamond),
        31 => bars.any() || (0.7..0.95).contains(&diamond),
        _ => point.length() < 0.4 + 0.06 * f32::from(state),
    }
}
