//! Keeps the scene's raster on the graphics adapter, sending it again only when it changes.

use std::sync::Arc;

use glam::UVec2;

use super::Gpu;
use crate::engine::Raster;
use crate::viewer::{Colouring, Scene, Texel};

/// Textures grow in steps of this many texels, so that a growing pattern seldom needs new ones.
const GROWTH: u32 = 256;

pub struct Textures {
    colours: wgpu::TextureView,
    footprints: wgpu::TextureView,
    /// What they hold: a raster, its colouring, and whether there are upper layers.
    sent: Option<(Arc<Raster>, Colouring, bool)>,
    texels: Vec<Texel>,
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Textures {
        let (colours, footprints) = (create(gpu, UVec2::ONE), create(gpu, UVec2::ONE));
        Textures { colours, footprints, sent: None, texels: Vec::new() }
    }

    pub fn views(&self) -> [&wgpu::TextureView; 2] {
        [&self.colours, &self.footprints]
    }

    /// The size of the texture of colours, of which the raster takes the top-left part.
    pub fn size(&self) -> UVec2 {
        size_of_texture(&self.colours)
    }

    pub fn update(&mut self, gpu: &Gpu, scene: &Scene) {
        let Some(raster) = scene.raster.as_ref().filter(|raster| !raster.shades.is_empty()) else {
            return;
        };
        let (colouring, layered) = (scene.colouring, scene.layers.count > 1);
        if let Some((sent, with, under_layers)) = &self.sent
            && Arc::ptr_eq(sent, raster)
            && (*with, *under_layers) == (colouring, layered)
        {
            return;
        }
        let size = raster.size().as_uvec2();
        colouring.paint(raster, scene.layers.brightness(0), &mut self.texels);
        send(gpu, &mut self.colours, size, &self.texels);
        if layered {
            pack_footprints(raster, &colouring, &mut self.texels);
            send(gpu, &mut self.footprints, size, &self.texels);
        }
        self.sent = Some((raster.clone(), colouring, layered));
    }
}

/// Gives each texel its own shade and three neighbours', so that a layer needs one lookup a pixel.
fn pack_footprints(raster: &Raster, colouring: &Colouring, texels: &mut Vec<Texel>) {
    let (shades, width) = (&raster.shades, raster.size().x as usize);
    let from = |start: usize| shades.get(start..).unwrap_or_default().iter();
    let fours = from(0).zip(from(1)).zip(from(width).zip(from(width + 1)));
    texels.clear();
    texels.extend(fours.map(|((&a, &b), (&c, &d))| [a, b, c, d]));
    // The last row has nothing below it. Like the last column's neighbours, that is never blended in.
    texels.extend(from(texels.len()).map(|&shade| [shade; 4]));
    if colouring.fade > 0 {
        texels.as_flattened_mut().iter_mut().for_each(|shade| *shade = colouring.faded(*shade));
    }
}

fn size_of_texture(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

fn create(gpu: &Gpu, size: UVec2) -> wgpu::TextureView {
    gpu.create_texture(size, wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST)
}

fn send(gpu: &Gpu, view: &mut wgpu::TextureView, size: UVec2, texels: &[Texel]) {
    if size.cmpgt(size_of_texture(view)).any() {
        let room = size.map(|side| side.next_multiple_of(GROWTH));
        *view = create(gpu, room.max(size_of_texture(view)));
    }
    gpu.queue.write_texture(
        view.texture().as_image_copy(),
        texels.as_flattened(),
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(4 * size.x),
            rows_per_image: None,
        },
        wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
    );
}
