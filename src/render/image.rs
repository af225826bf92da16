//! An RGB picture in memory, which can be saved as PNG and read from it.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use glam::UVec2;

use crate::base::atomic_file;
use crate::base::diagnostic::Diagnostic;
use crate::viewer::MAX_SIDE_LEN;

#[derive(Clone)]
pub struct Image {
    pub size: UVec2,
    /// The red, green and blue of each pixel, row by row from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    pub fn pixel(&self, at: UVec2) -> Option<[u8; 3]> {
        at.cmplt(self.size).all().then(|| self.pixels[(at.y * self.size.x + at.x) as usize])
    }

    pub fn crop(&self, corner: UVec2, size: UVec2) -> Image {
        let rows =
            self.pixels.chunks(self.size.x as usize).skip(corner.y as usize).take(size.y as usize);
        Image {
            size,
            pixels: rows
                .flat_map(|row| &row[corner.x as usize..][..size.x as usize])
                .copied()
                .collect(),
        }
    }

    /// The corner and the size of the box round the pixels that differ from `previous`. The box is
    /// never empty, and with no previous image it is the whole image.
    pub fn changed_box(&self, previous: Option<&Image>) -> (UVec2, UVec2) {
        let Some(previous) = previous else { return (UVec2::ZERO, self.size) };
        let width = self.size.x as usize;
        let mut first = UVec2::MAX;
        let mut last = UVec2::ZERO;
        for ((row, old), y) in self.pixels.chunks(width).zip(previous.pixels.chunks(width)).zip(0..)
        {
            let differs = |&x: &u32| row[x as usize] != old[x as usize];
            if let Some((left, right)) =
                (0..self.size.x).find(differs).zip((0..self.size.x).rfind(differs))
            {
                first = first.min(UVec2::new(left, y));
                last = last.max(UVec2::new(right, y));
            }
        }
        (first.min(last), last - first.min(last) + 1)
    }

    pub fn save_png(&self, path: &Path) -> Result<(), Diagnostic> {
        atomic_file::replace_file(path, |out| self.write_png(out))
    }

    fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }

    pub fn open_png(path: &Path) -> io::Result<Image> {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        if UVec2::from(reader.info().size()).max_element() > MAX_SIDE_LEN {
            return Err(io::Error::other(format!(
                "its sides are longer than {MAX_SIDE_LEN} pixels"
            )));
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes)?;
        let colour = |samples: &[u8]| samples.first_chunk().copied().unwrap_or([samples[0]; 3]);
        let pixels =
            bytes[..frame.buffer_size()].chunks(frame.color_type.samples()).map(colour).collect();
        Ok(Image { size: UVec2::new(frame.width, frame.height), pixels })
    }
}
