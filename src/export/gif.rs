//! Writes an animated GIF, in which each frame stores only what changed.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use glam::UVec2;

use super::Encoder;
use super::palette::Palette;
use crate::render::Image;

const TICKS_PER_SECOND: f64 = 100.0;

pub struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    previous: Option<Image>,
    /// The length so far. Each delay is worked out from this, so that rounding errors do not add
    /// up.
    ticks: u64,
}

impl Gif {
    pub fn new(out: BufWriter<File>, size: UVec2) -> io::Result<Gif> {
        let mut encoder =
            gif::Encoder::new(out, size.x as u16, size.y as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Gif { encoder, previous: None, ticks: 0 })
    }
}

/// Compresses `pixels` into a frame. Those that are the same in `previous` become transparent.
fn compress(
    pixels: &[[u8; 3]],
    previous: Option<&[[u8; 3]]>,
    palette: &Palette,
) -> gif::Frame<'static> {
    let transparent = palette.colours.len() as u8;
    let index = |(at, colour): (usize, &[u8; 3])| match previous {
        Some(previous) if previous[at] == *colour => transparent,
        _ => palette.indices[colour],
    };
    let mut frame = gif::Frame {
        buffer: pixels.iter().enumerate().map(index).collect(),
        palette: Some([palette.colours.as_flattened(), &[0; 3]].concat()),
        transparent: previous.map(|_| transparent),
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

impl Encoder for Gif {
    fn add(&mut self, image: Image, until: f64) -> io::Result<()> {
        let (corner, size) = image.changed_box(self.previous.as_ref());
        let pixels = image.crop(corner, size).pixels;
        let previous =
            self.previous.replace(image).map(|previous| previous.crop(corner, size).pixels);
        let palette = Palette::new(&pixels);
        // Transparent holes break up runs of colour, so the whole box may compress better.
        let (whole, with_holes) = rayon::join(
            || compress(&pixels, None, &palette),
            || previous.as_deref().map(|previous| compress(&pixels, Some(previous), &palette)),
        );
        let frame = with_holes
            .filter(|with_holes| with_holes.buffer.len() < whole.buffer.len())
            .unwrap_or(whole);
        let delay = ((until * TICKS_PER_SECOND).round() as u64)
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
