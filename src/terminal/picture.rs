//! Draws a scene on the CPU, so that the terminal needs no graphics adapter. That is fast enough
//! for its few thousand pixels.

use glam::{DVec2, I64Vec2, UVec2};

use crate::base::geometry::{Cell, Lattice, Point, Rect};
use crate::engine::{Raster, shade};
use crate::render::{AnnotationImage, Image};
use crate::theme::{self, Colour};
use crate::viewer::{Form, LEDS, Scene, Texel};

/// Stars of this opacity or less are left out, as with so few pixels they would fill the sky.
const FAINTEST_STAR: f32 = 0.6;

pub fn draw(scene: &Scene) -> Image {
    let theme = &scene.colouring.palette.theme;
    let mut colours = vec![theme.unoccupied; scene.size.element_product() as usize];
    for star in scene.stars.iter().filter(|star| star.opacity > FAINTEST_STAR) {
        let at = star.place.as_uvec2().min(scene.size - 1);
        let colour = theme::blend(theme.unoccupied, scene.star_colour, star.opacity - 0.45);
        colours[(at.y * scene.size.x + at.x) as usize] = colour;
    }
    let mut bottom_layer = Vec::new();
    if let Some(raster) = &scene.raster {
        scene.colouring.paint(raster, scene.layers.brightness(0), &mut bottom_layer);
    }
    let painter = Painter { scene, bottom_layer };
    let pixels = (0..).zip(colours).map(|(index, behind): (u32, Colour)| {
        let at = UVec2::new(index % scene.size.x, index / scene.size.x);
        painter.pixel(at.as_dvec2() + 0.5 - scene.size.as_dvec2() / 2.0, behind).into()
    });
    let mut image = Image { size: scene.size, pixels: pixels.collect() };
    for flake in scene.snow.iter().step_by(4) {
        let at = flake.place.as_uvec2().min(scene.size - 1);
        image.pixels[(at.y * scene.size.x + at.x) as usize] = scene.snow_colour.into();
    }
    // Text is written in the terminal's own characters instead.
    let shapes = scene.annotations.iter().filter(|mark| !matches!(mark.form, Form::Text(_)));
    if let Some(marks) = AnnotationImage::draw(shapes, scene.size) {
        for (index, &texel) in (0..).zip(marks.texels()) {
            let at = marks.corner + UVec2::new(index % marks.size.x, index / marks.size.x);
            let pixel = &mut image.pixels[(at.y * scene.size.x + at.x) as usize];
            *pixel = over(texel, (*pixel).into()).into();
        }
    }
    image
}

/// Blends a premultiplied texel over a colour.
fn over([red, green, blue, alpha]: Texel, behind: Colour) -> Colour {
    let mixed = |own: u8, behind: u8| {
        own.saturating_add((u32::from(behind) * u32::from(!alpha) / 255) as u8)
    };
    Colour::new(mixed(red, behind.red), mixed(green, behind.green), mixed(blue, behind.blue))
}

/// Works out the colour of one pixel at a time. Pixels are counted from the middle of the view.
struct Painter<'a> {
    scene: &'a Scene,
    /// The colour of each of the raster's texels in the bottom layer.
    bottom_layer: Vec<Texel>,
}

impl Painter<'_> {
    fn pixel(&self, pixel: DVec2, behind: Colour) -> Colour {
        if let Some(lamps) = self.scene.leds {
            return self.led_colour(lamps, pixel / self.scene.camera.zoom);
        }
        let Scene { layers, colouring, camera, size, .. } = self.scene;
        let Some(pixel) = camera.untilted(pixel, size.y.into()) else { return behind };
        let raster = self.scene.raster.as_deref();
        let upper = (1..layers.count).rev().find_map(|layer| {
            let index = self.texel_under(raster?, pixel / layers.magnification(layer))?;
            let shade = raster?.shades[index];
            let shown = u32::from(colouring.faded(shade)) >= layers.lowest_shade(layer);
            shown.then_some(colouring.texel(raster?.state(index), shade, layers.brightness(layer)))
        });
        let line_colour = || {
            self.line_colour(pixel).map(|colour| [colour.red, colour.green, colour.blue, u8::MAX])
        };
        let bottom_layer = || Some(self.bottom_layer[self.texel_under(raster?, pixel)?]);
        over(upper.or_else(line_colour).or_else(bottom_layer).unwrap_or_default(), behind)
    }

    /// The colour of the LED board at `point`, which is in cells from its middle.
    fn led_colour(&self, lamps: u32, point: DVec2) -> Colour {
        let theme = &self.scene.colouring.palette.theme;
        let light = LEDS.cells().zip(0..).map(|(lamp, bit)| {
            let distance = point.distance(lamp.as_dvec2());
            let body = (0.5 + (0.3 - distance) * self.scene.camera.zoom).clamp(0.0, 1.0);
            let glow = (1.0 + 9.0 * distance * distance).powi(-2);
            if lamps >> bit & 1 == 1 { body.max(glow) } else { 0.16 * body }
        });
        theme::blend(theme.dead, theme.alive, light.sum::<f64>().min(1.0) as f32)
    }

    /// The index of the texel to show. Where texels are smaller than pixels it is the one with the
    /// highest shade, so that no live cell is lost between them.
    fn texel_under(&self, raster: &Raster, pixel: DVec2) -> Option<usize> {
        let Scene { camera, lattice, .. } = self.scene;
        let side = f64::from(raster.region.level).exp2();
        let middle = camera.centre - Point::from(raster.region.cells().min);
        let spread = if camera.zoom * side < 0.999 { 0.25 } else { 0.0 };
        let probes = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(DVec2::from);
        let indices = probes.into_iter().filter_map(|probe| {
            let texel = lattice.cell_at(
                raster.region.texels.min,
                (middle + camera.unproject(*lattice, pixel + probe * spread)) / side,
            );
            let inside = Rect::at(I64Vec2::ZERO, raster.size()).contains(texel);
            inside.then(|| (texel.y * raster.size().x + texel.x) as usize)
        });
        indices
            .filter(|&index| raster.shades[index] != shade::NEVER_LIVED || raster.state(index) != 0)
            .max_by_key(|&index| raster.shades[index])
    }

    fn cell_under(&self, pixel: DVec2) -> Cell {
        let Scene { camera, lattice, .. } = self.scene;
        let within = camera.centre - Point::from(camera.centre.cell());
        camera.centre.cell().saturating_add(
            lattice.cell_at(camera.centre.cell(), within + camera.unproject(*lattice, pixel)),
        )
    }

    /// The colour of the rim or the grid line here, if there is one.
    fn line_colour(&self, pixel: DVec2) -> Option<Colour> {
        let Scene { grid, bounded, camera, lattice, colouring, .. } = self.scene;
        let cell = self.cell_under(pixel);
        if let Some(area) = bounded.filter(|area| !area.contains(cell)) {
            let thickness = camera.zoom.recip().ceil() as i64;
            return area.grown(thickness).contains(cell).then_some(self.scene.rim_colour);
        }
        let grid = (*grid)?;
        let lines = colouring.palette.theme.lines;
        let mut colour = None;
        for before in [DVec2::NEG_X, DVec2::NEG_Y].map(|step| self.cell_under(pixel + step)) {
            for axis in (0..2).filter(|&axis| before[axis] != cell[axis]) {
                let line = before[axis].max(cell[axis]).saturating_add(grid.carry[axis]);
                let major = *lattice == Lattice::Square
                    && line.checked_rem(grid.major_interval.into()) == Some(0);
                colour = if major { Some(lines.major) } else { colour.or(Some(lines.minor)) };
            }
        }
        colour
    }
}
