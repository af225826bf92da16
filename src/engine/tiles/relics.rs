//! The trails of tiles in which nothing is left and nothing fades any more.
//!
//! An escaping glider leaves such tiles without end. Here they cost a step nothing, those that are
//! alike share their memory, and so does a copy of the whole.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::reach::AROUND;
use super::sketch::{SKETCH_SIDE, Sketch};
use super::trail::Ages;
use crate::engine::shade;
use crate::geometry::{Rect, include};
use crate::plane::{Place, Plane, SIDE, area_of};

/// A district is 2 to this power tiles a side, and is copied when it is changed.
const DISTRICT_LEVEL: u32 = 5;

pub struct Relic {
    lived: Plane,
    pub sketch: Sketch<SKETCH_SIDE>,
}

impl Relic {
    fn new(lived: Plane) -> Relic {
        let mut relic = Relic { lived, sketch: Sketch::BLANK };
        relic.sketch = Sketch::reduced(&relic.shades());
        relic
    }

    #[inline(always)]
    pub fn shades(&self) -> [[u8; SIDE]; SIDE] {
        let row = |cells: u64| std::array::from_fn(|x| (cells >> x & 1) as u8 * shade::LONG_DEAD);
        std::array::from_fn(|y| row(self.lived.row(y)))
    }
}

type District = FxHashMap<Place, Arc<Relic>>;

#[derive(Clone, Default)]
pub struct Relics {
    districts: FxHashMap<Place, Arc<District>>,
    /// The box round every cell that has been in one.
    pub bounds: Option<Rect>,
    /// Roughly.
    pub bytes: usize,
}

impl Relics {
    const ENTRY_BYTES: usize = 2 * size_of::<(Place, Arc<Relic>)>();

    fn get(&self, place: Place) -> Option<&Arc<Relic>> {
        self.districts.get(&(place >> DISTRICT_LEVEL))?.get(&place)
    }

    pub fn add(&mut self, place: Place, lived: Plane) {
        let Some(bounds) = lived.bounds() else { return };
        include(&mut self.bounds, Rect::at(area_of(place).min + bounds.min, bounds.size()));
        let mut near = AROUND.iter().filter_map(|&way| self.get(place + way));
        let twin = near.find(|other| other.lived == lived).cloned();
        self.bytes += Self::ENTRY_BYTES + if twin.is_some() { 0 } else { size_of::<Relic>() };
        let district = self.districts.entry(place >> DISTRICT_LEVEL).or_default();
        Arc::make_mut(district).insert(place, twin.unwrap_or_else(|| Arc::new(Relic::new(lived))));
    }

    /// The ages that a new tile at `place` starts with.
    pub fn take(&mut self, place: Place) -> Option<Ages> {
        self.get(place)?;
        let district = self.districts.get_mut(&(place >> DISTRICT_LEVEL))?;
        let relic = Arc::make_mut(district).remove(&place)?;
        let own = if Arc::strong_count(&relic) == 1 { size_of::<Relic>() } else { 0 };
        self.bytes = self.bytes.saturating_sub(Self::ENTRY_BYTES + own);
        Some(Ages::long_dead(&relic.lived))
    }

    pub fn within(&self, places: Rect) -> impl Iterator<Item = (Place, &Relic)> {
        let wanted = places.in_blocks(DISTRICT_LEVEL);
        let districts = self.districts.iter().filter(move |(place, _)| wanted.contains(**place));
        let relics = districts.flat_map(|(_, district)| district.iter());
        relics
            .map(|(&place, relic)| (place, &**relic))
            .filter(move |(place, _)| places.contains(*place))
    }

    /// What a copy takes beside what it shares.
    pub fn copy_bytes(&self) -> usize {
        self.districts.capacity() * size_of::<(Place, Arc<District>)>()
    }
}
