//! Chooses the palette of a GIF frame from the frame's own colours, so that a theme's stay exact.

use rustc_hash::FxHashMap;

type Rgb = [u8; 3];

/// One index is left for transparency.
const MAX_COLOURS: usize = 255;

pub struct Palette {
    pub colours: Vec<Rgb>,
    /// The index of the nearest palette colour, for each colour in the frame.
    pub indices: FxHashMap<Rgb, u8>,
}

/// The squared distance between colours, weighted by how bright each channel looks.
fn distance(a: Rgb, b: Rgb) -> u64 {
    let squares = a.into_iter().zip(b).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2));
    squares.zip([3, 6, 1]).map(|(square, weight)| square * weight).sum()
}

impl Palette {
    /// Chooses colours greedily. Each time, it adds the one with the greatest product of its number
    /// of pixels and its distance from the palette so far.
    pub fn new(pixels: &[Rgb]) -> Palette {
        let mut counts = FxHashMap::<Rgb, u64>::default();
        for run in pixels.chunk_by(Rgb::eq) {
            *counts.entry(run[0]).or_default() += run.len() as u64;
        }
        let mut counts: Vec<(Rgb, u64)> = counts.into_iter().collect();
        counts.sort_unstable();
        let mut nearest = vec![(u64::from(u32::MAX), 0u8); counts.len()];
        let mut colours = Vec::new();
        while colours.len() < MAX_COLOURS.min(counts.len()) {
            let errors = counts
                .iter()
                .zip(&nearest)
                .map(|(&(colour, count), (gap, _))| (count * gap, colour));
            let Some((_, chosen)) = errors.max() else { break };
            for ((colour, _), nearest) in counts.iter().zip(&mut nearest) {
                *nearest = (distance(*colour, chosen), colours.len() as u8).min(*nearest);
            }
            colours.push(chosen);
        }
        let indices =
            counts.into_iter().zip(nearest).map(|((colour, _), (_, index))| (colour, index));
        Palette { colours, indices: indices.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn among_thousands_of_blends_the_flat_colours_stay_exact() {
        let blends = (0..4096u32)
            .map(|index| [index % 16, index / 16 % 16, index / 256].map(|step| step as u8 * 17));
        let flat = [[1, 2, 47], [250, 144, 3]];
        let pixels: Vec<Rgb> =
            blends.chain(flat.into_iter().flat_map(|colour| [colour; 400])).collect();
        let palette = Palette::new(&pixels);
        let shown = |colour: Rgb| palette.colours[usize::from(palette.indices[&colour])];
        assert_eq!(flat.map(shown), flat);
        assert!(pixels.iter().all(|&colour| shown(colour)[1].abs_diff(colour[1]) <= 34));
    }
}
