//! Keeps the scene's raster on the graphics adapter, sending it again only when it changes.

use std::sync::Arc;

use glam::UVec2;

use super::{Gpu, MarkPicture, icons};
use crate::engine::Raster;
use crate::rule::Icons;
use crate::viewer::{Colouring, PlacedAnnotation, Scene, Texel};

/// Textures grow in steps of this many texels, so that a growing pattern seldom needs new ones.
const GROWTH: u32 = 256;

/// What the texture of details holds.
#[derive(Clone, Copy, PartialEq)]
enum Details {
    Nothing,
    Footprints,
    States,
}

pub struct Textures {
    colours: wgpu::TextureView,
    details: wgpu::TextureView,
    sent: Option<(Arc<Raster>, Colouring, Details)>,
    atlas: wgpu::TextureView,
    /// The icons in the atlas, the side that they were chosen for, and whether they are grey.
    sent_icons: Option<(Icons, usize, bool)>,
    marks: wgpu::TextureView,
    /// The marks that were drawn, the size of their view, and the corners of the part that they take.
    sent_marks: (Vec<PlacedAnnotation>, UVec2),
    marked_area: Option<(UVec2, UVec2)>,
    texels: Vec<Texel>,
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Textures {
        let [colours, details, atlas, marks] = [UVec2::ONE; 4].map(|size| create(gpu, size));
        Textures {
            colours,
            details,
            sent: None,
            atlas,
            sent_icons: None,
            marks,
            sent_marks: Default::default(),
            marked_area: None,
            texels: Vec::new(),
        }
    }

    pub fn views(&self) -> [&wgpu::TextureView; 4] {
        [&self.colours, &self.details, &self.atlas, &self.marks]
    }

    pub fn marked_area(&self) -> Option<(UVec2, UVec2)> {
        self.marked_area
    }

    pub fn are_icons_grey(&self) -> bool {
        self.sent_icons.as_ref().is_some_and(|&(.., is_grey)| is_grey)
    }

    /// The size of the texture of colours, of which the raster takes the top-left part.
    pub fn size(&self) -> UVec2 {
        size_of_texture(&self.colours)
    }

    pub fn update(&mut self, gpu: &Gpu, scene: &Scene) {
        if (&self.sent_marks.0, self.sent_marks.1) != (&scene.marks, scene.size) {
            let picture = MarkPicture::draw(&scene.marks, scene.size);
            picture
                .iter()
                .for_each(|picture| send(gpu, &mut self.marks, picture.size, picture.texels()));
            self.marked_area =
                picture.map(|picture| (picture.corner, picture.corner + picture.size));
            self.sent_marks = (scene.marks.clone(), scene.size);
        }
        self.update_cells(gpu, scene);
    }

    fn update_cells(&mut self, gpu: &Gpu, scene: &Scene) {
        let Some(raster) = scene.raster.as_ref().filter(|raster| !raster.shades.is_empty()) else {
            return;
        };
        let details = match &scene.icons {
            Some(icons) if scene.shows_icons() => {
                self.update_icons(gpu, icons, icons::side_for(icons, scene.camera.zoom));
                Details::States
            }
            _ if scene.layers.count > 1 => Details::Footprints,
            _ => Details::Nothing,
        };
        let colouring = &scene.colouring;
        if let Some((sent, with, beside)) = &self.sent
            && Arc::ptr_eq(sent, raster)
            && (with, *beside) == (colouring, details)
        {
            return;
        }
        let size = raster.size().as_uvec2();
        colouring.paint(raster, scene.layers.brightness(0), &mut self.texels);
        send(gpu, &mut self.colours, size, &self.texels);
        match details {
            Details::Nothing => {}
            Details::Footprints => pack_footprints(raster, colouring, &mut self.texels),
            Details::States => (0..)
                .zip(&mut self.texels)
                .for_each(|(index, texel)| *texel = [raster.state(index); 4]),
        }
        if details != Details::Nothing {
            send(gpu, &mut self.details, size, &self.texels);
        }
        self.sent = Some((raster.clone(), colouring.clone(), details));
    }

    fn update_icons(&mut self, gpu: &Gpu, icons: &Icons, side: usize) {
        if self
            .sent_icons
            .as_ref()
            .is_some_and(|(sent, chosen_for, _)| (sent, *chosen_for) == (icons, side))
        {
            return;
        }
        let atlas = icons.atlas(side);
        let size = UVec2::splat((icons::ACROSS * atlas.side) as u32);
        self.atlas = create(gpu, size);
        send(gpu, &mut self.atlas, size, &icons::atlas(&atlas));
        self.sent_icons = Some((icons.clone(), side, atlas.is_grey));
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
