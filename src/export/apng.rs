//! Writes an animated PNG, in which each frame stores only the box round the pixels that changed.

use std::fs::File;
use std::io::{self, BufWriter};

use glam::UVec2;

use super::Encoder;
use crate::render::Image;

pub struct Apng {
    writer: png::Writer<BufWriter<File>>,
    previous: Option<Image>,
}

impl Apng {
    pub fn new(out: BufWriter<File>, size: UVec2, frames: u32, fps: u32) -> io::Result<Apng> {
        let mut encoder = png::Encoder::new(out, size.x, size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_animated(frames, 0)?;
        encoder.set_frame_delay(1, fps as u16)?;
        Ok(Apng { writer: encoder.write_header()?, previous: None })
    }
}

impl Encoder for Apng {
    fn add(&mut self, image: Image, _: f64) -> io::Result<()> {
        let (corner, size) = image.changed_box(self.previous.as_ref());
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(size.x, size.y)?;
        self.writer.set_frame_position(corner.x, corner.y)?;
        self.writer.write_image_data(image.crop(corner, size).pixels.as_flattened())?;
        self.previous = Some(image);
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(self.writer.finish()?)
    }
}
