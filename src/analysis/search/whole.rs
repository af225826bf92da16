//! A search that only waits for the whole pattern to repeat or to die.
//!
//! The tracking check uses it, so that its verdicts do not depend on how much of its small limit the
//! full search would spend on guns, puffers and escaping ships.

use super::observer::Ending;
use super::{LAST_GENERATION, Search, without_events_and_marks};
use crate::analysis::Identity;
use crate::analysis::run::{Runner, SearchLimits, Stop};
use crate::engine::Options;
use crate::pattern::Pattern;

/// Finds `pattern` to be `Empty`, `Repeats` or `Unknown`. Returns `None` if it cannot be run.
pub fn identify_whole(
    pattern: &Pattern,
    options: Options,
    limits: SearchLimits<'_>,
) -> Option<Identity> {
    let pattern = without_events_and_marks(pattern);
    let runner = Runner::new(&pattern, options, limits).ok()?;
    let mut search = Search::new(&runner, pattern.cells).ok()?;
    let found = match search.observer.watch_until(LAST_GENERATION) {
        Ok(()) => Err(Stop::LimitReached),
        Err(Ending::Died(generation)) => Ok(Identity::Empty(generation)),
        Err(Ending::Repeats(repeat)) => search.describe_cycle(repeat).map(Identity::Repeats),
        Err(Ending::Stopped(stop)) => Err(stop),
    };
    match found {
        Err(Stop::LimitReached) => Some(Identity::Unknown(search.observer.progress())),
        found => found.ok(),
    }
}
