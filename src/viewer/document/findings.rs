//! Puts what Identify found into words and lists once, so that a frame only has to draw them.

use std::sync::Arc;

use glam::I64Vec2;

use crate::analysis::{Certainty, Identity, Motion, Object, Output, RegularGrowth};
use crate::base::geometry::Cell;
use crate::rule::Tiling;

#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    pub headline: String,
    /// Why the answer is only likely, if it is.
    pub caveat: Option<String>,
    /// The figures, each with its name.
    pub rows: Vec<(&'static str, String)>,
    pub objects: Option<Arc<ObjectList>>,
}

/// A census, or the output of a gun or a puffer.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectList {
    pub title: &'static str,
    pub entries: Vec<ListedObject>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedObject {
    /// The common name or else the kind of object, and for output where it goes.
    pub name: String,
    pub apgcode: Option<String>,
    pub count: u64,
    pub cells: Vec<(Cell, u8)>,
}

impl Findings {
    pub fn new(identity: &Identity, tiling: Tiling) -> Findings {
        Findings {
            headline: identity.headline(),
            caveat: caveat(identity),
            rows: rows(identity, tiling),
            objects: objects(identity, tiling)
                .filter(|list| !list.entries.is_empty())
                .map(Arc::new),
        }
    }
}

fn caveat(identity: &Identity) -> Option<String> {
    let checked_to = match identity {
        Identity::GrowsRegularly(growth) if growth.certainty == Certainty::Likely => {
            growth.checked_to
        }
        Identity::Grows(growth) => growth.checked_to,
        _ => return None,
    };
    Some(format!("This is only likely: the pattern may change after generation {checked_to}."))
}

/// The figures, without those for the output of a gun or a puffer, which is in the list of objects.
fn rows(identity: &Identity, tiling: Tiling) -> Vec<(&'static str, String)> {
    let Identity::GrowsRegularly(growth) = identity else { return identity.rows(tiling) };
    Identity::GrowsRegularly(RegularGrowth { output: Vec::new(), ..growth.clone() }).rows(tiling)
}

fn objects(identity: &Identity, tiling: Tiling) -> Option<ObjectList> {
    if let Identity::GrowsRegularly(growth) = identity {
        let entries = growth.output.iter().map(|output| listed_output(output, tiling)).collect();
        return Some(ObjectList { title: "Made in each period", entries });
    }
    let entries = identity.listed_census()?.entries.iter();
    let entries = entries.map(|(object, count)| listed(object, *count)).collect();
    Some(ObjectList { title: "Census", entries })
}

fn listed(object: &Object, count: u64) -> ListedObject {
    let kind = match object.period {
        period if object.displacement != I64Vec2::ZERO => format!("period {period} spaceship"),
        1 => format!("{}-cell still life", object.cells.len()),
        period => format!("period {period} oscillator"),
    };
    ListedObject {
        name: object.name().map_or(kind, str::to_owned),
        apgcode: object.apgcode.clone(),
        count,
        cells: object.cells.clone(),
    }
}

fn listed_output(output: &Output, tiling: Tiling) -> ListedObject {
    let entry = listed(&output.object, output.count);
    let fate = match Motion::of_object(&output.object) {
        Some(motion) => {
            let heading = motion.heading(tiling).unwrap_or_else(|| "moving".to_owned());
            format!("{heading} at {}", motion.speed())
        }
        None => "left behind".to_owned(),
    };
    ListedObject { name: format!("{}, {fate}", entry.name), ..entry }
}
