//! Reads the flags of `life` and `life_gui`. clap cannot express flags such as `-tx`.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::base::count;
use crate::base::diagnostic::{Diagnostic, Location, Source, quoted};
use crate::pattern::terrain::Ranges;

const MAX_CELL_SIZE: u32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Life,
    LifeGui,
}

pub struct Flags {
    pub help: bool,
    /// Whether to print a terrain file instead of a picture.
    pub as_file: bool,
    pub generations: num_bigint::BigUint,
    pub cell_size: u32,
    pub terrain: Ranges,
    pub window: Ranges,
    /// The pattern to read, or `-` for standard input.
    pub input: PathBuf,
}

impl Program {
    pub fn name(self) -> &'static str {
        match self {
            Program::Life => "life",
            Program::LifeGui => "life_gui",
        }
    }

    pub fn help(self) -> String {
        let (summary, own_flags) = match self {
            Program::Life => (
                "Prints a generation of Conway's Game of Life.",
                "  -v        print a picture of the window (the default)\n  \
                   -f        print a terrain file instead",
            ),
            Program::LifeGui => (
                "Shows a generation of Conway's Game of Life in the viewer. Press H there for keys.",
                "  -s n      pixels a cell (default 10); grid lines show from 4 up\n  \
                   -f, -v    accepted and ignored",
            ),
        };
        format!(
            "{summary}

Usage: {} [FLAGS] [FILE]

FILE is a terrain file, `Life = {{ ... }};`, or any other pattern. Without it, standard input is read.
Flags override the file, and later flags override earlier ones.

  -g n      the generation to show (default 0)
  -tx l..h  the terrain's x range (default 0..0)
  -ty l..h  the terrain's y range (default 0..0); y grows upwards
  -wx l..h  the window's x range (default: the terrain's)
  -wy l..h  the window's y range (default: the terrain's)
{own_flags}
  -h        print this help",
            self.name()
        )
    }

    /// Reads the arguments. An error points into the command line, as if that were a file.
    pub fn parse(self, arguments: &[OsString]) -> Result<Flags, Diagnostic> {
        let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
        let diagnostic = |index: usize, message: String| {
            let start = self.name().len()
                + 1
                + words[..index].iter().map(|word| word.len() + 1).sum::<usize>();
            let line = format!("{} {}", self.name(), words.join(" "));
            let location = Location::new(1, &line, start..start + words[index].len());
            Diagnostic::error(Source::File, message).at(location).in_file("<command line>")
        };
        let mut flags = Flags {
            help: false,
            as_file: false,
            generations: Default::default(),
            cell_size: 10,
            terrain: Ranges::default(),
            window: Ranges::default(),
            input: "-".into(),
        };
        let mut has_input = false;
        let mut remaining = words.iter().map(AsRef::as_ref).enumerate();
        while let Some((index, word)) = remaining.next() {
            match word {
                "-h" | "--help" => return Ok(Flags { help: true, ..flags }),
                "-f" | "-v" => flags.as_file = word == "-f",
                "-g" | "-tx" | "-ty" | "-wx" | "-wy" | "-s"
                    if word != "-s" || self == Program::LifeGui =>
                {
                    let (index, value) = remaining.next().unwrap_or((index, ""));
                    flags
                        .set(word, value)
                        .map_err(|message| diagnostic(index, format!("after {word}, {message}")))?;
                }
                _ if word.starts_with('-') && word != "-" => {
                    let size = if self == Program::LifeGui { " -s," } else { "" };
                    let known = format!("-f, -g, -h,{size} -tx, -ty, -v, -wx or -wy");
                    return Err(diagnostic(
                        index,
                        format!("expected {known}, but found {}", quoted(word)),
                    ));
                }
                _ if has_input => {
                    return Err(diagnostic(index, "expected only one file".to_owned()));
                }
                _ => {
                    flags.input = arguments[index].clone().into();
                    has_input = true;
                }
            }
        }
        Ok(flags)
    }
}

impl Flags {
    fn set(&mut self, flag: &str, value: &str) -> Result<(), String> {
        match flag {
            "-tx" => self.terrain.x = Some(value.parse()?),
            "-ty" => self.terrain.y = Some(value.parse()?),
            "-wx" => self.window.x = Some(value.parse()?),
            "-wy" => self.window.y = Some(value.parse()?),
            "-g" => self.generations = count::generations(value)?,
            _ => {
                let size = value.parse().ok().filter(|size| (1..=MAX_CELL_SIZE).contains(size));
                self.cell_size =
                    size.ok_or(format!("expected a whole number from 1 to {MAX_CELL_SIZE}"))?;
            }
        }
        Ok(())
    }
}
