//! Puts what Identify found into words and lists once, so that a frame only has to draw them.

use std::sync::Arc;

use glam::I64Vec2;

use crate::analysis::{Census, Certainty, Identity, Object, Output};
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
    pub title: String,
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
            rows: identity.rows(tiling),
            objects: objects(identity).filter(|list| !list.entries.is_empty()).map(Arc::new),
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
    Some(format!("This is only likely. It holds to generation {checked_to}, but may change later."))
}

fn objects(identity: &Identity) -> Option<ObjectList> {
    match identity {
        Identity::Settles(ash) => ash.census.as_ref().map(census_list),
        // The census of a pattern that is one object from the start would say nothing new.
        Identity::Repeats(cycle) => {
            let census = cycle.census.as_ref();
            census.filter(|census| cycle.settles > 0 || total(census) > 1).map(census_list)
        }
        Identity::GrowsRegularly(growth) => Some(ObjectList {
            title: "Made in each period".to_owned(),
            entries: growth.output.iter().map(listed_output).collect(),
        }),
        Identity::Empty(_) | Identity::Grows(_) | Identity::Unknown(_) => None,
    }
}

fn total(census: &Census) -> u64 {
    census.entries.iter().map(|(_, count)| count).sum()
}

fn census_list(census: &Census) -> ObjectList {
    ObjectList {
        title: match (total(census), census.entries.len()) {
            (1, _) => "Census: 1 object".to_owned(),
            (objects, 1) => format!("Census: {objects} objects"),
            (objects, kinds) => format!("Census: {objects} objects of {kinds} kinds"),
        },
        entries: census.entries.iter().map(|(object, count)| listed(object, *count)).collect(),
    }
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

fn listed_output(output: &Output) -> ListedObject {
    let entry = listed(&output.object, output.count);
    let sign = output.object.displacement.signum() + 1;
    let north_or_south = ["north", "", "south"][sign.y as usize];
    let west_or_east = ["west", "", "east"][sign.x as usize];
    let name = match output.object.displacement {
        I64Vec2::ZERO => format!("{}, left behind", entry.name),
        _ => format!("{}, going {north_or_south}{west_or_east}", entry.name),
    };
    ListedObject { name, ..entry }
}
