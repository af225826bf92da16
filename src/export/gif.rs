//! Writes a GIF that stores only what changes.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use glam::UVec2;

use super::Encoder;
use super::palette::Palette;
use crate::render::Image;

const TICKS_A_SECOND: f64 = 100.0;

pub struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    before: Option<Image>,
    /// Delays are rounded from the start, not one by one, so that the whole keeps true time.
    ticks: u64,
}

impl Gif {
    pub fn new(out: BufWriter<File>, size: UVec2) -> io::Result<Gif> {
        let mut encoder =
            gif::Encoder::new(out, size.x as u16, size.y as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Gif { encoder, before: None, ticks: 0 })
    }
}

/// `pixels`, compressed, with those left clear that are as in `before`.
fn packed(
    pixels: &[[u8; 3]],
    before: Option<&[[u8; 3]]>,
    palette: &Palette,
) -> gif::Frame<'static> {
    let clear = palette.colours.len() as u8;
    let index = |(at, colour): (usize, &[u8; 3])| match before {
        Some(before) if before[at] == *colour => clear,
        _ => palette.indices[colour],
    };
    let mut frame = gif::Frame {
        buffer: pixels.iter().enumerate().map(index).collect(),
        palette: Some([palette.colours.as_flattened(), &[0; 3]].concat()),
        transparent: before.map(|_| clear),
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

impl Encoder for Gif {
    fn add(&mut self, image: Image, until: f64) -> io::Result<()> {
        let (corner, size) = image.changes_from(self.before.as_ref());
        let pixels = image.part(corner, size).pixels;
        let before = self.before.replace(image).map(|before| before.part(corner, size).pixels);
        let palette = Palette::of(&pixels);
        // Holes break up runs, so where much has changed the whole box may be the smaller.
        let (whole, holed) = rayon::join(
            || packed(&pixels, None, &palette),
            || before.as_deref().map(|before| packed(&pixels, Some(before), &palette)),
        );
        let frame = holed.filter(|holed| holed.buffer.len() < whole.buffer.len()).unwrap_or(whole);
        let delay = ((until * TICKS_A_SECOND).round() as u64)
            .saturating_sub(self.ticks)
            .clamp(2, u16::MAX.into());
        self.ticks += delay;
        let [left, top, width, height] =
            [corner.x, corner.y, size.x, size.y].map(|pixels| pixels as u16);
        let frame = gif::Frame { left, top, width, height, delay: delay as u16, ..frame };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}
