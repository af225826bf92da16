//! Names the speed and the direction of whatever moves.

use glam::I64Vec2;

use crate::analysis::{Cycle, EdgeMotion, Object, RegularGrowth, gcd};
use crate::rule::Tiling;

/// A displacement that is not zero, and the generations that it takes.
#[derive(Clone, Copy)]
pub struct Motion {
    pub displacement: I64Vec2,
    period: u64,
}

impl Motion {
    fn new(displacement: I64Vec2, period: u64) -> Option<Motion> {
        (displacement != I64Vec2::ZERO).then_some(Motion { displacement, period })
    }

    pub fn of_cycle(cycle: &Cycle) -> Option<Motion> {
        Motion::new(cycle.displacement, cycle.period)
    }

    pub fn of_object(object: &Object) -> Option<Motion> {
        Motion::new(object.displacement, object.period)
    }

    /// The motion of a puffer's engine, if that was told apart.
    pub fn of_engine(growth: &RegularGrowth) -> Option<Motion> {
        Motion::new(growth.source?.displacement, growth.period)
    }

    /// The greater and the lesser of the distances along the axes.
    fn distances(self) -> (u64, u64) {
        let steps = self.displacement.abs().as_u64vec2();
        (steps.max_element(), steps.min_element())
    }

    pub fn is_oblique(self) -> bool {
        let (major, minor) = self.distances();
        minor != 0 && minor != major
    }

    /// The speed over the whole period, such as `2c/4` or `(12,4)c/42`.
    pub fn unreduced_speed(self) -> String {
        let distance = match self.distances() {
            (major, minor) if self.is_oblique() => format!("({major},{minor})"),
            (1, _) => String::new(),
            (major, _) => major.to_string(),
        };
        match self.period {
            1 => format!("{distance}c"),
            period => format!("{distance}c/{period}"),
        }
    }

    /// The speed in lowest terms, such as `c/2` or `(6,2)c/21`.
    pub fn reduced_speed(self) -> String {
        let (major, minor) = self.distances();
        let divisor = gcd(gcd(major, minor), self.period);
        let displacement = self.displacement / divisor as i64;
        Motion { displacement, period: self.period / divisor }.unreduced_speed()
    }

    /// The speed as it is usually written, which is in lowest terms unless it is oblique.
    pub fn speed(self) -> String {
        if self.is_oblique() { self.unreduced_speed() } else { self.reduced_speed() }
    }

    pub fn direction(self, tiling: Tiling) -> Option<&'static str> {
        (tiling == Tiling::Square).then_some(match self.distances() {
            (_, 0) => "orthogonal",
            _ if self.is_oblique() => "oblique",
            _ => "diagonal",
        })
    }

    /// The direction, with the name of its slope if that has one.
    pub fn full_direction(self, tiling: Tiling) -> Option<&'static str> {
        let direction = self.direction(tiling)?;
        Some(match self.distances() {
            (major, minor) if major == 2 * minor => "oblique knightwise",
            (major, minor) if major == 3 * minor => "oblique camelwise",
            _ => direction,
        })
    }

    /// The greater distance over the lesser, or 0 if the motion is orthogonal.
    pub fn slope(self, tiling: Tiling) -> Option<String> {
        (tiling == Tiling::Square).then(|| match self.distances() {
            (_, 0) => "0".to_owned(),
            (major, minor) => fraction(major as i64, minor),
        })
    }

    /// The point of the compass, with north at the top. Any oblique motion gets the point between
    /// its two neighbours, such as `north-northwest`.
    pub fn heading(self, tiling: Tiling) -> Option<String> {
        let I64Vec2 { x, y } = self.displacement;
        let across = ["west", "", "east"][(x.signum() + 1) as usize];
        let down = ["north", "", "south"][(y.signum() + 1) as usize];
        let nearest = if x.abs() > y.abs() { across } else { down };
        (tiling == Tiling::Square).then(|| {
            if self.is_oblique() {
                format!("{nearest}-{down}{across}")
            } else {
                format!("{down}{across}")
            }
        })
    }
}

impl EdgeMotion {
    /// Each edge's name and its speed in cells a generation, in the order and with the signs of
    /// TRACKBOX.
    pub(super) fn speeds(&self) -> [(&'static str, String); 4] {
        [("east", self.max.x), ("south", self.max.y), ("west", self.min.x), ("north", self.min.y)]
            .map(|(name, cells)| (name, fraction(cells, self.generations)))
    }
}

/// Writes a fraction in lowest terms, or as a whole number if it is one.
fn fraction(numerator: i64, denominator: u64) -> String {
    let divisor = gcd(denominator, numerator.unsigned_abs());
    match (numerator / divisor as i64, denominator / divisor) {
        (whole, 1) => whole.to_string(),
        (numerator, denominator) => format!("{numerator}/{denominator}"),
    }
}
