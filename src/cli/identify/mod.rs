//! `lifeviewer identify`, which says what patterns are and measures them.

mod infobox;
mod lines;
mod many;
mod one;

use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::arguments::Identify;
use super::{Outcome, expand_folders};
use crate::analysis::{self, DEFAULT_TIME_LIMIT, Identity, SearchLimits};
use crate::engine::{Limit, Options, RunControl, Universe};
use crate::pattern::{Pattern, file, listing};

pub fn identify(arguments: Identify) -> Outcome {
    let setup = arguments.common.setup(Default::default())?;
    let paths = expand_folders(&arguments.patterns, listing::is_pattern, "pattern files")?;
    let count = paths.iter().map(|path| file::count_patterns(path, &setup.overrides)).sum();
    let search = Search {
        generations: arguments.generations.clone(),
        time_limit: arguments.seconds.map_or(DEFAULT_TIME_LIMIT, Duration::from_secs_f64),
    };
    let maps = [&arguments.period_map, &arguments.frequency_map];
    let needs_one = arguments.infobox || maps.iter().any(|path| path.is_some());
    // A folder gets a line for each pattern even if it holds one, so that scripts can rely on that.
    // A zip file that is named alone stands for its first pattern, as it does for `run`.
    let is_one_file = paths.len() == 1 && paths == arguments.patterns;
    let is_one = (is_one_file && !arguments.csv) || (count == 1 && needs_one);
    if is_one {
        one::identify(&paths[0], &arguments, &setup, &search)
    } else if needs_one {
        Err(format!("an infobox or a map is made for one pattern, and there are {count}").into())
    } else {
        many::identify(paths, count, lines::Format::of(&arguments), setup, search)
    }
}

/// What is done to each pattern.
#[derive(Clone)]
struct Search {
    /// How far the pattern is advanced first.
    generations: BigUint,
    time_limit: Duration,
}

impl Search {
    /// Advances `pattern` to the generation that is to be identified.
    fn advance(
        &self,
        pattern: &mut Pattern,
        options: Options,
        control: RunControl<'_>,
    ) -> Result<(), Limit> {
        if self.generations != BigUint::ZERO {
            let mut universe = Universe::new(pattern, options)?;
            universe.advance_fully(&mut self.generations.clone(), control)?;
            pattern.cells = universe.cells();
            pattern.generation += &self.generations;
        }
        Ok(())
    }

    fn identify(&self, pattern: &Pattern, options: Options) -> Result<Identity, Limit> {
        let limits = SearchLimits {
            deadline: Some(Instant::now() + self.time_limit),
            cells: u128::MAX,
            control: RunControl::uncancellable(),
        };
        analysis::identify(pattern, options, limits)
    }
}
