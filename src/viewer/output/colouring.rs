//! Turns a raster's shades and states into colours. The window and the terminal share this, so
//! they agree.

use palette::{FromColor, Hsv, Srgb};

use crate::engine::{Block, Raster, shade};
use crate::script::Shader;
use crate::theme::{Colour, Fades, Palette, StateColour};

/// Red, green, blue and alpha, premultiplied. A texel in which no cell has lived is clear.
pub type Texel = [u8; 4];

/// How much a block with one live cell in it shows, compared with a full one.
const FAINTEST_LIFE: f32 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Colouring {
    pub palette: Palette,
    pub fades: Fades,
    pub shader: Shader,
    /// Whether a cell has six neighbours rather than eight.
    pub is_hex: bool,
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
        let themed = |shade: u8| self.palette.theme.colour(self.faded(shade), self.fades);
        let colour = match self.palette.state_colours.get(usize::from(state)) {
            Some(StateColour::Fixed(colour)) => Some(*colour),
            Some(StateColour::Trail) => themed(as_trail(shade)),
            _ if self.shader == Shader::Age => themed(shade),
            _ => (shade >= shade::JUST_BORN).then_some(self.palette.theme.born),
        };
        colour.map_or([0; 4], |colour| {
            dimmed(colour, if shade >= shade::JUST_BORN { brightness } else { 1.0 })
        })
    }

    /// Whether a colour is a straight-line function of the shade, and of nothing else.
    pub fn is_linear(&self) -> bool {
        self.palette.state_colours.is_empty()
            && self.fades == Fades::FULL
            && self.shader == Shader::Age
    }

    /// Gives the live cells the hues of a shader that has them.
    fn tint(&self, raster: &Raster, brightness: f32, texels: &mut [Texel]) {
        /// The number of hues round the colour wheel.
        const HUES: usize = 128;
        let hue = |step: usize| {
            Srgb::from_color(Hsv::new(360.0 * step as f32 / HUES as f32, 0.85, 1.0)).into_format()
        };
        let wheel: [Texel; HUES] = std::array::from_fn(|step| dimmed(hue(step), brightness));
        let region = raster.region;
        let width = raster.size().x as usize;
        let is_alive =
            |index: usize| raster.shades.get(index).is_some_and(|&shade| shade >= shade::JUST_BORN);
        let offsets = [1, width, width + 1, width.wrapping_sub(1)];
        let neighbours = |index: usize| match raster.blocks.get(index) {
            Some(block) => usize::from(block.density) * 8 / 255,
            None => {
                let around = offsets[..4 - usize::from(self.is_hex)]
                    .iter()
                    .flat_map(|&by| [index + by, index.wrapping_sub(by)]);
                around.filter(|&other| is_alive(other)).count()
            }
        };
        for (index, (texel, place)) in texels
            .iter_mut()
            .zip(region.texels.cells())
            .enumerate()
            .filter(|&(index, _)| is_alive(index))
        {
            // From blue for a lone cell, through green and yellow to red and purple.
            let step = if self.shader == Shader::Rainbow {
                (place.element_sum() << region.level) as usize
            } else {
                HUES + 80 - 15 * neighbours(index)
            };
            *texel = wheel[step % HUES];
        }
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
            let state_colours: Vec<(StateColour, [Texel; 2])> = self
                .palette
                .state_colours
                .iter()
                .enumerate()
                .map(|(state, &ink)| (ink, fixed(state)))
                .collect();
            texels.extend(raster.states.iter().zip(&raster.shades).map(|(&state, &shade)| {
                match state_colours.get(usize::from(state)) {
                    Some((StateColour::Fixed(_), dim_or_not)) => {
                        dim_or_not[usize::from(shade >= shade::JUST_BORN)]
                    }
                    Some((StateColour::Trail, _)) => colour(as_trail(shade)),
                    _ => colour(shade),
                }
            }));
        }
        if matches!(self.shader, Shader::Rainbow | Shader::Neighbour) {
            self.tint(raster, brightness, texels);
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

fn dimmed(colour: Colour, factor: f32) -> Texel {
    let scaled = |channel: u8| (f32::from(channel) * factor).round() as u8;
    [scaled(colour.red), scaled(colour.green), scaled(colour.blue), u8::MAX]
}

/// The shade for a state that means a dead trail, which is long dead unless its death was seen.
fn as_trail(shade: u8) -> u8 {
    if (shade::LONG_DEAD..=shade::JUST_DIED).contains(&shade) { shade } else { shade::LONG_DEAD }
}

/// Blends from one texel to another by `weight` out of 256, two channels at a time for speed.
fn mix(from: Texel, to: Texel, weight: u32) -> Texel {
    const ALTERNATE: u32 = 0x00FF_00FF;
    let [from, to] = [from, to].map(u32::from_le_bytes);
    let pair = |from: u32, to: u32| {
        ((from & ALTERNATE) * (256 - weight) + (to & ALTERNATE) * weight) >> 8 & ALTERNATE
    };
    (pair(from, to) | pair(from >> 8, to >> 8) << 8).to_le_bytes()
}
