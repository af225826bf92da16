//! Draws scenes into a texture instead of a window, and reads the pictures back.

use std::sync::mpsc;

use glam::UVec2;

use super::{Gpu, GraphicsError, Image, Renderer};
use crate::viewer::Scene;

pub struct Offscreen {
    gpu: Gpu,
    renderer: Renderer,
    target: wgpu::TextureView,
}

const TARGET_USAGE: wgpu::TextureUsages =
    wgpu::TextureUsages::RENDER_ATTACHMENT.union(wgpu::TextureUsages::COPY_SRC);

impl Offscreen {
    pub fn new() -> Result<Offscreen, GraphicsError> {
        let gpu = Gpu::first_backend(|backends| {
            let defaults = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
            Gpu::open(&wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..defaults }), None)
        })?;
        Ok(Offscreen::with_gpu(gpu))
    }

    /// Draws on `gpu` if that is given, and otherwise on a device of its own.
    pub fn sharing(gpu: Option<Gpu>) -> Result<Offscreen, GraphicsError> {
        gpu.map_or_else(Offscreen::new, |gpu| Ok(Offscreen::with_gpu(gpu)))
    }

    fn with_gpu(gpu: Gpu) -> Offscreen {
        let target = gpu.create_texture(UVec2::ONE, TARGET_USAGE);
        Offscreen { renderer: Renderer::new(&gpu, target.texture().format()), target, gpu }
    }

    /// Draws `scene` and reads it back.
    pub fn picture(&mut self, scene: &Scene) -> Result<Image, GraphicsError> {
        self.draw(scene)?;
        self.image()
    }

    fn size(&self) -> UVec2 {
        UVec2::new(self.target.texture().width(), self.target.texture().height())
    }

    /// Submits the commands, and waits for them but not for those that the window submits later.
    fn submit_and_wait(&self, encoder: wgpu::CommandEncoder) -> Result<(), GraphicsError> {
        let submission_index = Some(self.gpu.submit(encoder));
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        self.gpu.device.poll(wait).map_err(GraphicsError::failed)?;
        self.gpu.check_for_failure()
    }

    /// Draws `scene`, and returns once the picture is complete.
    pub fn draw(&mut self, scene: &Scene) -> Result<(), GraphicsError> {
        if self.size() != scene.size {
            self.target = self.gpu.create_texture(scene.size, TARGET_USAGE);
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        drop(self.renderer.draw(scene, &mut encoder, &self.target));
        self.submit_and_wait(encoder)
    }

    /// Reads back the picture that was last drawn.
    pub fn image(&self) -> Result<Image, GraphicsError> {
        let size = self.size();
        let texture = self.target.texture();
        let stride = (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(stride) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(stride),
            rows_per_image: None,
        };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let (sender, mapped) = mpsc::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |outcome| {
            sender.send(outcome).ok();
        });
        self.submit_and_wait(encoder)?;
        // Whichever thread polls the device first runs the callback, so it may not have run yet.
        mapped.recv().map_err(GraphicsError::failed)?.map_err(GraphicsError::failed)?;

        let bytes = buffer.get_mapped_range(..).map_err(GraphicsError::failed)?;
        let rows = bytes.chunks(stride as usize).map(|row| &row.as_chunks().0[..size.x as usize]);
        let pixels = rows.flatten().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        Ok(Image { size, pixels })
    }
}
