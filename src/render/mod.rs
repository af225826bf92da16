//! Draws a [`Scene`] into a texture.
//!
//! The stages go back to front: stars, the bottom layer of cells, grid lines, a bounded grid's rim,
//! and the upper layers. Each covers only the part of the view where it can show. Colours are
//! blended as sRGB values, so the target's format must not be an sRGB one.

mod frame;
mod gpu;
mod icons;
mod offscreen;
mod stage;
mod textures;

use bytemuck::cast_slice;
use glam::Vec2;
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;

pub use gpu::{Gpu, GraphicsError};
pub use offscreen::{Image, Offscreen};

use crate::geometry::Lattice;
use crate::viewer::Scene;
use frame::{Frame, Uniforms};
use stage::Stage;
use textures::Textures;

pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    layout: wgpu::BindGroupLayout,
    /// Each is compiled when it is first needed.
    pipelines: FxHashMap<(Stage, Lattice), wgpu::RenderPipeline>,
    uniforms: wgpu::Buffer,
    sampler: wgpu::Sampler,
    textures: Textures,
}

impl Renderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Renderer {
        let device = &gpu.device;
        Renderer {
            gpu: gpu.clone(),
            format,
            layout: stage::bind_group_layout(device),
            pipelines: FxHashMap::default(),
            uniforms: device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("frame"),
                size: size_of::<Uniforms>() as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            textures: Textures::new(gpu),
        }
    }

    /// Draws `scene` and returns the open pass, so that more can be drawn over it.
    pub fn draw(
        &mut self,
        scene: &Scene,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'static> {
        self.textures.update(&self.gpu, scene);
        let frame = Frame::new(scene);
        let uniforms = frame.uniforms(self.textures.size(), self.textures.are_icons_grey());
        self.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let mut pass = begin_pass(encoder, target, scene).forget_lifetime();
        pass.set_bind_group(0, &self.bind_group(), &[]);
        if !scene.stars.is_empty() {
            self.prepare(&mut pass, Stage::Stars, Lattice::Square, cast_slice(&scene.stars));
            pass.draw(0..3, 0..scene.stars.len() as u32);
        }
        for stage in Stage::FLAT {
            let corners: Vec<Vec2> = frame.triangles(stage);
            if !corners.is_empty() {
                self.prepare(&mut pass, stage, scene.lattice, cast_slice(&corners));
                pass.draw(0..corners.len() as u32, 0..1);
            }
        }
        pass
    }

    fn prepare(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        stage: Stage,
        lattice: Lattice,
        vertices: &[u8],
    ) {
        let device = &self.gpu.device;
        let compile = || stage.pipeline(device, &self.layout, self.format, lattice);
        pass.set_pipeline(self.pipelines.entry((stage, lattice)).or_insert_with(compile));
        let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: vertices,
            usage: wgpu::BufferUsages::VERTEX,
        });
        pass.set_vertex_buffer(0, buffer.slice(..));
    }

    fn bind_group(&self) -> wgpu::BindGroup {
        let [colours, details, icons] = self.textures.views();
        let resources = [
            self.uniforms.as_entire_binding(),
            wgpu::BindingResource::TextureView(colours),
            wgpu::BindingResource::TextureView(details),
            wgpu::BindingResource::Sampler(&self.sampler),
            wgpu::BindingResource::TextureView(icons),
        ];
        let entries = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries.collect::<Vec<_>>(),
        })
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    scene: &Scene,
) -> wgpu::RenderPass<'a> {
    let (r, g, b) = scene.colouring.palette.theme.unoccupied.into_format::<f64>().into_components();
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("scene"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                store: wgpu::StoreOp::Store,
            },
        })],
        ..Default::default()
    })
}
