//! Gives a pattern the cells that its script asks for: random fills, offsets and pastes.

use std::sync::Arc;

use glam::I64Vec2;

use crate::base::geometry::{Cell, Rect};
use crate::base::rng::{Random, Rc4};
use crate::engine::{Choice, Limit, Options, RunControl, Universe};
use crate::pattern::{Cells, Content, Events, Pattern, Stamp};
use crate::rule::Rule;
use crate::script::paste::{Paste, Placement, Source};
use crate::script::{Randomness, Settings};

/// `seed` decides whatever is random.
pub fn apply_script(
    mut pattern: Pattern,
    settings: &Settings,
    seed: &str,
    options: Options,
) -> Result<Pattern, Limit> {
    let mut random = Random::of_parts(seed.bytes().map(u64::from));
    pattern.rule.seed = random.bits();
    let randomness = &settings.randomness;
    if let Some(states) = randomness.fill_states {
        let mut source = Rc4::new(seed);
        fill(&mut pattern, randomness, states, || source.fraction());
        // Saved with these cells, the word would replace them when the file is opened.
        pattern
            .comments
            .iter_mut()
            .for_each(|comment| comment.drop_words(&["RANDOMIZE", "RANDOMIZE2"]));
    }
    let room = pattern.rule.area();
    match &mut pattern.cells {
        _ if settings.offset == I64Vec2::ZERO => {}
        Content::Runs(cells) => {
            cells.translate(pattern.rule.nearest_shift(settings.offset));
            *cells = cells.within(room);
        }
        // A tree cannot be moved, so what a script counts from goes the other way.
        Content::Tree(_) => {
            (pattern.middle, pattern.corner) =
                (pattern.middle - settings.offset, pattern.corner - settings.offset)
        }
    }
    let options = Options { shades: false, ..options };
    let mut runner = SnippetRunner { options, used: None, work_left: SnippetRunner::WORK };
    let stamps = settings
        .pastes
        .iter()
        .map(|paste| stamp(paste, &pattern, randomness.density, &mut random, &mut runner));
    let events =
        Events { stamps: stamps.collect::<Result<_, _>>()?, kills_gliders: settings.kills_gliders };
    if events.due(0).next().is_some() {
        let mut universe = Universe::new(&pattern, options)?;
        universe.apply(&events, 0)?;
        pattern.cells = universe.cells();
    }
    Ok(Pattern { events: Arc::new(events), ..pattern })
}

/// Replaces the cells by a random box, in up to `states` states.
pub fn fill(
    pattern: &mut Pattern,
    randomness: &Randomness,
    states: u16,
    draw: impl FnMut() -> f64,
) {
    let mut cells =
        soup(randomness.size, randomness.density, states.min(pattern.rule.states()), draw);
    if let Some(grid) = pattern.rule.grid {
        cells.translate(-(randomness.size / 2));
        cells = cells.within(grid.area);
    }
    (pattern.cells, pattern.corner, pattern.middle) =
        (Content::Runs(cells), Cell::ZERO, randomness.size / 2);
}

/// The draws are made in the web LifeViewer's order, so that a seed gives the same cells.
fn soup(size: I64Vec2, density: f64, states: u16, mut draw: impl FnMut() -> f64) -> Cells {
    let cells = Rect::at(Cell::ZERO, size).cells();
    Cells::of_states(cells.filter_map(|cell| {
        if draw() <= density {
            Some((cell, 1 + (draw() * f64::from(states - 1)) as u8))
        } else {
            None
        }
    }))
}

fn placed(cells: &Cells, area: Rect, Placement { transform, offset }: Placement) -> (Cells, Rect) {
    let moved = |cell: Cell| transform.apply(cell) + offset;
    let (first, last) = (moved(area.min), moved(area.max - 1));
    (
        Cells::of_states(cells.states().map(|(cell, state)| (moved(cell), state))),
        Rect { min: first.min(last), max: first.max(last) + 1 },
    )
}

/// Runs snippets on their own. All of it comes before the first picture, so its work is limited.
struct SnippetRunner {
    options: Options,
    /// The last universe, for what it has learnt about the rule.
    used: Option<Universe>,
    /// In about nanoseconds.
    work_left: u64,
}

impl SnippetRunner {
    const WORK: u64 = 1_000_000_000;
    const WORK_TO_START: u64 = 20_000;
    const STRIDE: u64 = 16;

    fn evolved(&mut self, cells: Cells, rule: &Rule, generations: u64) -> Result<Cells, Limit> {
        let pattern = Pattern::new(cells, rule.clone().on(None));
        let options = Options { choice: Choice::Tiles, ..self.options };
        let fresh = self
            .used
            .take()
            .map_or_else(|| Universe::new(&pattern, options), |used| used.restarted(&pattern));
        let universe = self.used.insert(fresh?);
        for done in (0..generations).step_by(Self::STRIDE as usize) {
            if universe.work > self.work_left {
                return Err(Limit::Evolution);
            }
            universe.advance_fully(
                &mut Self::STRIDE.min(generations - done).into(),
                RunControl::unattended(),
            )?;
        }
        let population = universe.stats().population as u64;
        let work = universe.work + Self::WORK_TO_START + 200 * population;
        self.work_left = self.work_left.checked_sub(work).ok_or(Limit::Evolution)?;
        universe.cells_within(Rect::EVERYWHERE)
    }
}

fn stamp(
    paste: &Paste,
    pattern: &Pattern,
    density: f64,
    random: &mut Random,
    runner: &mut SnippetRunner,
) -> Result<Stamp, Limit> {
    let (cells, size) = match &paste.snippet.source {
        Source::Cells(cells, size) => (&**cells, *size),
        Source::Random(size) => {
            (&soup(*size, density, pattern.rule.states(), || random.fraction()), *size)
        }
    };
    let (mut cells, mut area) =
        placed(cells, Rect::at(Cell::ZERO, size.max(Cell::ONE)), paste.snippet.placement);
    if paste.evolution > 0 {
        cells = runner.evolved(cells, &pattern.rule, paste.evolution)?;
        area = cells.bounds().unwrap_or(area);
        if !paste.mode.spares_gaps() {
            let work = 10.0 * area.size().as_dvec2().element_product() * paste.copies.len() as f64;
            runner.work_left = runner.work_left.checked_sub(work as u64).ok_or(Limit::Evolution)?;
        }
    }
    let placement =
        Placement { offset: paste.placement.offset + pattern.script_corner(), ..paste.placement };
    let (cells, area) = placed(&cells, area, placement);
    Ok(Stamp { cells, area, mode: paste.mode, copies: paste.copies.clone(), delta: paste.delta })
}
