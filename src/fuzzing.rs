//! Feeds any bytes to each parser, and uses what it makes of them. Nothing may panic or hang.
//!
//! `tests/fuzz` runs these under cargo-fuzz, and the tests below run them on seeded mutations.

use crate::engine::{Options, RunControl, Universe};
use crate::pattern::{Format, Loaded, Overrides, Pattern};
use crate::player::Setup;
use crate::rule::Rule;
use crate::script::Mode;
use crate::viewer::Screen;

const GLIDER: &str = "bo$2bo$3o!";

fn setup(mode: Mode) -> Setup {
    let engine = Options { max_memory: 4 << 20, ..Options::default() };
    Setup { engine, mode, screen: Screen::unscaled((64, 48).into()), ..Setup::default() }
}

fn read(bytes: &[u8]) -> Option<Loaded> {
    Pattern::read(bytes, "", &Overrides::default()).map_err(|diagnostic| diagnostic.styled()).ok()
}

fn play(loaded: Loaded, mode: Mode) -> Option<()> {
    let mut player = setup(mode).start(loaded).ok()?;
    player
        .viewer
        .document()
        .file()
        .diagnostics()
        .iter()
        .for_each(|diagnostic| drop(diagnostic.styled()));
    // A script may ask for any amount of work, which is for the user to interrupt.
    player.viewer.jump_to(0);
    for key in ["0", "space", "j", "k", "i"] {
        player.viewer.press(key.parse().ok()?);
        player.viewer.tick(0.0);
        if player.viewer.document().request(None).moment.generation > 100 {
            player.viewer.jump_to(2);
        }
        player.scene().ok()?;
        drop((player.viewer.overlay(), player.viewer.state(), player.viewer.playback_length()));
    }
    Some(())
}

/// A small pattern must also come back from RLE as it was.
pub fn pattern(bytes: &[u8]) {
    let Some(loaded) = read(bytes) else { return };
    let pattern = &loaded.pattern;
    if pattern.cells.population() > 10_000 {
        return;
    }
    let is_compact = pattern.cells.bounds().is_none_or(|bounds| bounds.size().max_element() < 1000);
    for format in
        [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::Terrain]
    {
        let mut written = Vec::new();
        if is_compact
            && format.check_can_write(pattern).is_ok()
            && format.write(pattern, &mut written).is_ok()
            && format == Format::Rle
        {
            let again = read(&written).map(|again| again.pattern.cells.population());
            assert_eq!(
                again,
                Some(pattern.cells.population()),
                "{}",
                String::from_utf8_lossy(&written)
            );
        }
    }
    if pattern.rule.reach().max_element() < 20 {
        play(loaded, Mode::Full);
    }
}

/// A rule's canonical spelling must be a rule too.
pub fn rule_string(bytes: &[u8]) {
    let Ok(rule) = String::from_utf8_lossy(bytes).parse::<Rule>() else { return };
    assert!(rule.to_string().parse::<Rule>().is_ok(), "{rule}");
    let cells =
        [(0, 0), (1, 0), (1, 1)].map(Into::into).into_iter().collect::<crate::pattern::Cells>();
    let cells = rule.grid.map_or(cells.clone(), |grid| cells.within(grid.area));
    if rule.reach().max_element() < 20
        && let Ok(mut universe) =
            Universe::new(&Pattern::new(cells, rule), setup(Mode::Full).engine)
    {
        universe.advance_fully(&mut 2u8.into(), RunControl::uncancellable()).ok();
    }
}

/// What follows a rule file's first line.
pub fn rule_file(bytes: &[u8]) {
    pattern(&[b"x = 3, y = 3, rule = Own\n", GLIDER.as_bytes(), b"\n@RULE Own\n", bytes].concat());
}

/// The commands of one block.
pub fn script(bytes: &[u8]) {
    let commands = String::from_utf8_lossy(bytes).replace(['\n', '\r'], "\n#C ");
    let rule = ["B3/S23", "LifeHistory", "B2/S34H", "345/2/4:T20,20"][bytes.len() % 4];
    let Some(loaded) =
        read(format!("#C [[ {commands} ]]\nx = 3, y = 3, rule = {rule}\n{GLIDER}").as_bytes())
    else {
        return;
    };
    play(loaded, if bytes.len().is_multiple_of(7) { Mode::Golly } else { Mode::Full });
}

/// What follows the opening of a terrain file.
pub fn terrain(bytes: &[u8]) {
    pattern(&[b"Life = {", bytes].concat());
}

/// It is only read, since it could name any file.
#[cfg(feature = "programs")]
pub fn test_script(bytes: &[u8]) {
    let Ok(script) = crate::base::text::read(bytes) else { return };
    crate::harness::diagnostics_in(&script.text)
        .iter()
        .for_each(|diagnostic| drop(diagnostic.styled()));
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::base::rng::Random;

    const MUTANTS: usize = 40;
    const NUMBERS: [&str; 8] = [
        "0",
        "-1",
        "255",
        "65536",
        "4294967296",
        "9223372036854775807",
        "1e308",
        "99999999999999999999999",
    ];

    fn mutated(seed: &[u8], random: &mut Random) -> Vec<u8> {
        let mut bytes = seed.to_vec();
        for _ in 0..=random.bits() % 3 {
            let [at, from] = [0; 2].map(|_| random.bits() as usize % (bytes.len() + 1));
            let end = (at + random.bits() as usize % 4).min(bytes.len());
            let insert = match random.bits() % 4 {
                0 => Vec::new(),
                1 => vec![random.bits() as u8],
                2 => NUMBERS[random.bits() as usize % NUMBERS.len()].into(),
                _ => bytes[from..(from + 12).min(bytes.len())].to_vec(),
            };
            bytes.splice(at..end, insert);
        }
        bytes
    }

    /// The seeds include every input with which a fuzzer has found a fault.
    fn try_seeds(target: &str, feed: fn(&[u8])) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/seeds").join(target);
        let seeds = crate::pattern::listing::contents(&folder, 1);
        assert!(!seeds.is_empty());
        for path in seeds {
            let (seed, mut random) = (std::fs::read(&path).unwrap(), Random::new(1));
            for input in
                [seed.clone()].into_iter().chain((0..MUTANTS).map(|_| mutated(&seed, &mut random)))
            {
                let survives = std::panic::catch_unwind(|| feed(&input)).is_ok();
                assert!(survives, "from {}: {}", path.display(), input.escape_ascii());
            }
        }
    }

    macro_rules! targets {
        ($($name:ident)*) => { $(#[test] fn $name() { try_seeds(stringify!($name), super::$name) })* };
    }

    targets!(pattern rule_string rule_file script terrain);
    #[cfg(feature = "programs")]
    targets!(test_script);
}
