//! Colours a raster. The window and the terminal share this, so they agree.

use crate::engine::{Block, Raster, shade};
use crate::theme::{Ink, Palette};

/// Red, green, blue and alpha, premultiplied. Where no cell has lived it is clear.
pub type Texel = [u8; 4];

/// How much a block with one live cell in it shows, compared with a full one.
const FAINTEST_LIFE: f32 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Colouring {
    pub palette: Palette,
    /// The generations by which trails have faded since life ended.
    pub fade: u8,
    /// Whether a texel of several cells shows their density, rather than their highest shade.
    pub by_density: bool,
}

impl Colouring {
    /// The shade that is drawn for `shade`.
    pub fn faded(&self, shade: u8) -> u8 {
        let faded = shade.saturating_sub(self.fade).max(shade::LONG_DEAD);
        if (shade::LONG_DEAD..=shade::JUST_DIED).contains(&shade) { faded } else { shade }
    }

    /// The colour of a cell, with live colours scaled by `brightness`.
    pub fn texel(&self, state: u8, shade: u8, brightness: f32) -> Texel {
        let themed = |shade: u8| self.palette.theme.colour(self.faded(shade));
        let colour = match self.palette.inks.get(usize::from(state)) {
            Some(Ink::Fixed(colour)) => *colour,
            Some(Ink::Trail) => themed(as_trail(shade)),
            _ if shade == shade::NEVER_LIVED => return [0; 4],
            _ => themed(shade),
        };
        let factor = if shade >= shade::JUST_BORN { brightness } else { 1.0 };
        let scaled = |channel: u8| (f32::from(channel) * factor).round() as u8;
        [scaled(colour.red), scaled(colour.green), scaled(colour.blue), u8::MAX]
    }

    /// Fills `texels` with the bottom layer of `raster`.
    pub fn paint(&self, raster: &Raster, brightness: f32, texels: &mut Vec<Texel>) {
        let by_shade: [Texel; shade::COUNT] =
            std::array::from_fn(|shade| self.texel(0, shade as u8, brightness));
        let colour = |shade: u8| by_shade[usize::from(shade) % shade::COUNT];
        texels.clear();
        if raster.states.is_empty() {
            texels.extend(raster.shades.iter().map(|&shade| colour(shade)));
        } else {
            let fixed = |state: usize| {
                [0, shade::JUST_BORN].map(|shade| self.texel(state as u8, shade, brightness))
            };
            let inks: Vec<(Ink, [Texel; 2])> = self
                .palette
                .inks
                .iter()
                .enumerate()
                .map(|(state, &ink)| (ink, fixed(state)))
                .collect();
            texels.extend(raster.states.iter().zip(&raster.shades).map(|(&state, &shade)| {
                match inks.get(usize::from(state)) {
                    Some((Ink::Fixed(_), dim_or_not)) => {
                        dim_or_not[usize::from(shade >= shade::JUST_BORN)]
                    }
                    Some((Ink::Trail, _)) => colour(as_trail(shade)),
                    _ => colour(shade),
                }
            }));
        }
        if raster.blocks.is_empty() || !self.by_density {
            return;
        }
        // The square root keeps sparse patterns bright; weights are out of 256.
        let weights: [u32; 256] = std::array::from_fn(|density| {
            let share = (density as f32 / 255.0).sqrt();
            (256.0 * (FAINTEST_LIFE + (1.0 - FAINTEST_LIFE) * share)).round() as u32
        });
        for (texel, &Block { trail, density }) in texels.iter_mut().zip(&raster.blocks) {
            *texel = mix(
                colour(trail),
                *texel,
                if density == 0 { 256 } else { weights[usize::from(density)] },
            );
        }
    }
}

/// The shade of a cell that has died, whether or not that was seen.
fn as_trail(shade: u8) -> u8 {
    if (shade::LONG_DEAD..=shade::JUST_DIED).contains(&shade) { shade } else { shade::LONG_DEAD }
}

/// Blends two channels at a time.
fn mix(from: Texel, to: Texel, weight: u32) -> Texel {
    const ALTERNATE: u32 = 0x00FF_00FF;
    let (from, to) = (u32::from_le_bytes(from), u32::from_le_bytes(to));
    let pair = |from: u32, to: u32| {
        ((from & ALTERNATE) * (256 - weight) + (to & ALTERNATE) * weight) >> 8 & ALTERNATE
    };
    (pair(from, to) | pair(from >> 8, to >> 8) << 8).to_le_bytes()
}
