//! Writes MP4 and WebM by piping frames to `ffmpeg`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use glam::UVec2;

use super::{Encoder, Medium};
use crate::render::Image;

/// Colour is kept at half the resolution, which needs even sides. The number of threads is fixed, as
/// it changes the bytes.
const COMMON: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 \
    -sws_flags accurate_rnd+bitexact -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 \
    -color_trc iec61966-2-1 -threads 4 -fflags +bitexact -flags:v +bitexact";
const MP4: &str = "-c:v libx264 -crf 16 -movflags +faststart -f mp4";
const WEBM: &str = "-c:v libvpx-vp9 -crf 20 -b:v 0 -cpu-used 4 -f webm";

pub struct Video {
    ffmpeg: Child,
    messages: File,
}

impl Video {
    pub fn new(path: &Path, medium: Medium, size: UVec2, fps: u32) -> io::Result<Video> {
        let input = format!(
            "-v error -y -f rawvideo -pix_fmt rgb24 -s {}x{} -r {fps} -i pipe:0",
            size.x, size.y
        );
        let options = [input.as_str(), COMMON, if medium == Medium::Mp4 { MP4 } else { WEBM }];
        // With this before it, no name can be taken for an option or a protocol.
        let mut output = OsString::from("file:");
        output.push(path);
        let messages = tempfile::tempfile()?;
        let mut command = Command::new("ffmpeg");
        command.args(options.into_iter().flat_map(str::split_whitespace)).arg(output);
        let started = command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(messages.try_clone()?)
            .spawn();
        let ffmpeg = started.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("MP4 and WebM need the program ffmpeg, which was not found; install it, or use a .gif or .apng name"),
            _ => io::Error::other(format!("ffmpeg could not be started: {error}")),
        })?;
        Ok(Video { ffmpeg, messages })
    }

    /// Waits for it to end, and says why if it failed.
    fn outcome(&mut self) -> io::Result<()> {
        let status = self.ffmpeg.wait()?;
        let mut said = Vec::new();
        self.messages.rewind()?;
        (&self.messages).take(400).read_to_end(&mut said)?;
        // It reports some failures to write only in words.
        match String::from_utf8_lossy(&said).lines().next() {
            Some(first) => Err(io::Error::other(format!("ffmpeg failed: {first}"))),
            None if status.success() => Ok(()),
            None => Err(io::Error::other(format!("ffmpeg failed with {status}"))),
        }
    }
}

impl Encoder for Video {
    fn add(&mut self, image: Image, _: f64) -> io::Result<()> {
        let sent = self
            .ffmpeg
            .stdin
            .iter_mut()
            .try_for_each(|pipe| pipe.write_all(image.pixels.as_flattened()));
        sent.or_else(|error| {
            self.outcome().and(Err(io::Error::other(format!("ffmpeg stopped reading: {error}"))))
        })
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.outcome()
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        // It may have ended already.
        self.ffmpeg.kill().ok();
        self.ffmpeg.wait().ok();
    }
}
