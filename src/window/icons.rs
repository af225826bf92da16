//! The toolbar's icons. They are shapes on a 16×16 square, so that they are sharp at any scale.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

type Points = &'static [(f32, f32)];

#[derive(Clone, Copy)]
pub enum Part {
    Line(Points),
    Closed(Points),
    /// A filled polygon, which must be convex.
    Solid(Points),
    /// An arc's centre and radius, and the angles at which it starts and ends, in degrees clockwise
    /// from the right.
    Arc((f32, f32), f32, f32, f32),
    /// A filled circle's centre and radius.
    Dot((f32, f32), f32),
}

use Part::{Arc, Closed, Dot, Line, Solid};

pub type Icon = &'static [Part];

pub fn paint(painter: &Painter, icon: Icon, centre: Pos2, colour: Color32, is_mirrored: bool) {
    let direction = vec2(if is_mirrored { -1.0 } else { 1.0 }, 1.0);
    let on_screen = |point: Vec2| centre + (point - Vec2::splat(8.0)) * direction;
    let path = |points: Points| -> Vec<Pos2> {
        points.iter().map(|&point| on_screen(point.into())).collect()
    };
    let stroke = Stroke::new(1.4, colour);
    painter.extend(icon.iter().map(|&part| match part {
        Line(points) => Shape::line(path(points), stroke),
        Closed(points) => Shape::closed_line(path(points), stroke),
        Solid(points) => Shape::convex_polygon(path(points), colour, Stroke::NONE),
        Dot(centre, radius) => Shape::circle_filled(on_screen(centre.into()), radius, colour),
        Arc(centre, radius, from, to) => {
            let along =
                |step: u8| Vec2::angled(egui::lerp(from..=to, f32::from(step) / 24.0).to_radians());
            Shape::line(
                (0..=24).map(|step| on_screen(Vec2::from(centre) + radius * along(step))).collect(),
                stroke,
            )
        }
    }));
}

macro_rules! icons {
    ($($name:ident: $parts:expr;)*) => { $(pub const $name: Icon = &$parts;)* };
}

icons! {
    PLAY: [Solid(&[(3.5, 1.5), (14.5, 8.0), (3.5, 14.5)])];
    PAUSE: [Solid(&[(3.0, 2.0), (6.5, 2.0), (6.5, 14.0), (3.0, 14.0)]), Solid(&[(9.5, 2.0), (13.0, 2.0), (13.0, 14.0), (9.5, 14.0)])];
    STEP: [Solid(&[(3.0, 3.0), (10.5, 8.0), (3.0, 13.0)]), Solid(&[(11.0, 3.0), (13.0, 3.0), (13.0, 13.0), (11.0, 13.0)])];
    TURN: [Arc((8.0, 8.5), 5.5, 20.0, 320.0), Line(&[(13.0, 1.5), (13.0, 5.5), (9.0, 5.5)])];
    REVERSE: [Line(&[(2.0, 5.0), (14.0, 5.0)]), Line(&[(5.0, 2.0), (2.0, 5.0), (5.0, 8.0)]), Line(&[(2.0, 11.0), (14.0, 11.0)]), Line(&[(11.0, 8.0), (14.0, 11.0), (11.0, 14.0)])];
    MINUS: [Line(&[(4.0, 8.0), (12.0, 8.0)])];
    PLUS: [Line(&[(4.0, 8.0), (12.0, 8.0)]), Line(&[(8.0, 4.0), (8.0, 12.0)])];
    CROSS: [Line(&[(4.0, 4.0), (12.0, 12.0)]), Line(&[(12.0, 4.0), (4.0, 12.0)])];
    UP: [Line(&[(3.0, 10.5), (8.0, 5.5), (13.0, 10.5)])];
    DOWN: [Line(&[(3.0, 5.5), (8.0, 10.5), (13.0, 5.5)])];
    OPEN: [Closed(&[(1.5, 2.5), (6.0, 2.5), (7.5, 4.5), (14.5, 4.5), (14.5, 13.5), (1.5, 13.5)])];
    SAVE: [Closed(&[(2.0, 2.0), (11.5, 2.0), (14.0, 4.5), (14.0, 14.0), (2.0, 14.0)]), Line(&[(5.0, 14.0), (5.0, 9.0), (11.0, 9.0), (11.0, 14.0)]), Line(&[(5.0, 5.0), (9.0, 5.0)])];
    EXPORT: [Line(&[(2.0, 9.0), (2.0, 14.0), (14.0, 14.0), (14.0, 9.0)]), Line(&[(8.0, 10.5), (8.0, 2.0)]), Line(&[(4.5, 5.5), (8.0, 2.0), (11.5, 5.5)])];
    RECORD: [Dot((8.0, 8.0), 5.5)];
    PAN: [Line(&[(8.0, 1.0), (8.0, 15.0)]), Line(&[(1.0, 8.0), (15.0, 8.0)]), Line(&[(5.8, 3.2), (8.0, 1.0), (10.2, 3.2)]), Line(&[(5.8, 12.8), (8.0, 15.0), (10.2, 12.8)]), Line(&[(3.2, 5.8), (1.0, 8.0), (3.2, 10.2)]), Line(&[(12.8, 5.8), (15.0, 8.0), (12.8, 10.2)])];
    DRAW: [Closed(&[(2.0, 14.0), (2.8, 10.2), (11.0, 2.0), (14.0, 5.0), (5.8, 13.2)]), Line(&[(9.0, 4.0), (12.0, 7.0)])];
    PICK: [Arc((8.0, 8.0), 4.8, 0.0, 360.0), Line(&[(8.0, 0.5), (8.0, 5.0)]), Line(&[(8.0, 11.0), (8.0, 15.5)]), Line(&[(0.5, 8.0), (5.0, 8.0)]), Line(&[(11.0, 8.0), (15.5, 8.0)])];
    SELECT: [Line(&[(2.0, 4.5), (2.0, 2.0), (4.5, 2.0)]), Line(&[(11.5, 2.0), (14.0, 2.0), (14.0, 4.5)]), Line(&[(14.0, 11.5), (14.0, 14.0), (11.5, 14.0)]), Line(&[(4.5, 14.0), (2.0, 14.0), (2.0, 11.5)]), Line(&[(6.5, 2.0), (9.5, 2.0)]), Line(&[(6.5, 14.0), (9.5, 14.0)]), Line(&[(2.0, 6.5), (2.0, 9.5)]), Line(&[(14.0, 6.5), (14.0, 9.5)])];
    FIT: [Line(&[(2.0, 6.0), (2.0, 2.0), (6.0, 2.0)]), Line(&[(10.0, 2.0), (14.0, 2.0), (14.0, 6.0)]), Line(&[(14.0, 10.0), (14.0, 14.0), (10.0, 14.0)]), Line(&[(6.0, 14.0), (2.0, 14.0), (2.0, 10.0)]), Dot((8.0, 8.0), 2.0)];
    THEME: [Arc((8.0, 8.0), 6.5, 0.0, 360.0), Dot((8.0, 4.9), 1.5), Dot((5.2, 9.7), 1.5), Dot((10.8, 9.7), 1.5)];
    LAYERS: [Closed(&[(8.0, 1.5), (14.5, 5.0), (8.0, 8.5), (1.5, 5.0)]), Line(&[(1.5, 8.2), (8.0, 11.7), (14.5, 8.2)]), Line(&[(1.5, 11.4), (8.0, 14.9), (14.5, 11.4)])];
    GRID: [Line(&[(5.5, 1.5), (5.5, 14.5)]), Line(&[(10.5, 1.5), (10.5, 14.5)]), Line(&[(1.5, 5.5), (14.5, 5.5)]), Line(&[(1.5, 10.5), (14.5, 10.5)])];
    STARS: [Closed(&[(7.0, 3.0), (8.5, 7.5), (13.0, 9.0), (8.5, 10.5), (7.0, 15.0), (5.5, 10.5), (1.0, 9.0), (5.5, 7.5)]), Dot((13.0, 3.0), 1.3)];
    GRAPH: [Line(&[(2.0, 2.0), (2.0, 14.0), (14.5, 14.0)]), Line(&[(4.5, 11.0), (7.5, 6.0), (10.0, 9.0), (14.0, 3.5)])];
    IDENTIFY: [Arc((6.8, 6.8), 4.8, 0.0, 360.0), Line(&[(10.3, 10.3), (14.5, 14.5)])];
    INFO: [Arc((8.0, 8.0), 6.5, 0.0, 360.0), Dot((8.0, 5.0), 1.0), Line(&[(8.0, 7.2), (8.0, 11.8)])];
    HELP: [Arc((8.0, 5.5), 3.3, 180.0, 450.0), Line(&[(8.0, 8.3), (8.0, 11.0)]), Dot((8.0, 13.6), 1.1)];
    UNDO: [Line(&[(5.5, 2.5), (2.0, 6.0), (5.5, 9.5)]), Line(&[(2.0, 6.0), (10.0, 6.0)]), Arc((10.0, 9.8), 3.8, -90.0, 90.0), Line(&[(10.0, 13.6), (6.0, 13.6)])];
    FLIP_X: [Solid(&[(6.5, 2.0), (6.5, 14.0), (1.0, 14.0)]), Closed(&[(10.0, 4.5), (14.2, 13.3), (10.0, 13.3)])];
    FLIP_Y: [Solid(&[(2.0, 6.5), (14.0, 1.0), (14.0, 6.5)]), Closed(&[(4.5, 10.0), (13.3, 10.0), (13.3, 14.2)])];
    DICE: [Closed(&[(2.0, 2.0), (14.0, 2.0), (14.0, 14.0), (2.0, 14.0)]), Dot((5.2, 5.2), 1.2), Dot((8.0, 8.0), 1.2), Dot((10.8, 10.8), 1.2)];
}
