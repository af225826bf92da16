//! The programs that are compared, and how to ask each for a population.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::common::time;

pub const LIFEVIEWER: &str = env!("CARGO_BIN_EXE_lifeviewer");
const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");

#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    /// This project's `lifeviewer run`, with this `--engine`.
    Ours(&'static str),
    /// Golly's `bgolly`, with this algorithm.
    Golly(&'static str),
    LifelibTiles,
    LifelibHashLife,
}

/// Where lifelib and the soups are kept between runs.
pub fn work_dir() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers")
}

pub fn output(command: &mut Command) -> Result<String, Box<dyn Error>> {
    let ran = command
        .current_dir(work_dir())
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    match ran.status.success() {
        true => Ok(String::from_utf8_lossy(&ran.stdout).into_owned()),
        false => Err(format!("{command:?}: {}", String::from_utf8_lossy(&ran.stderr)).into()),
    }
}

fn python() -> Command {
    Command::new(work_dir().join("venv/bin/python"))
}

/// Installs lifelib from PyPI, has it compile Life, and builds its tile engine for this processor.
pub fn prepare_lifelib() -> Result<(), Box<dyn Error>> {
    std::fs::create_dir_all(work_dir())?;
    if work_dir().join("lifelib_tiles").exists() {
        return Ok(());
    }
    eprintln!("installing and compiling lifelib in {}", work_dir().display());
    output(Command::new("python3").args(["-m", "venv", "venv"]))?;
    output(python().args(["-m", "pip", "install", "python-lifelib==2.5.6"]))?;
    let printed =
        output(python().args([
            "-c",
            "import lifelib; lifelib.load_rules('b3s23'); print(lifelib.__path__[0])",
        ]))?;
    let headers = printed.lines().last().unwrap_or_default();
    let source = format!("{HERE}/lifelib_tiles.cpp");
    output(Command::new("g++").args([
        "-O3",
        "-march=native",
        "-I",
        headers,
        &source,
        "-o",
        "lifelib_tiles",
    ]))
    .map(drop)
}

impl Program {
    pub fn name(self) -> String {
        match self {
            Program::Ours(engine) => engine.to_owned(),
            Program::Golly(algorithm) => format!("bgolly {algorithm}"),
            Program::LifelibTiles => "lifelib tiles".to_owned(),
            Program::LifelibHashLife => "lifelib HashLife".to_owned(),
        }
    }

    fn command(self, file: &Path, generations: u64, quiet: bool) -> Command {
        let count = generations.to_string();
        let mut command = match self {
            Program::Ours(_) => Command::new(LIFEVIEWER),
            Program::Golly(_) => Command::new("bgolly"),
            Program::LifelibTiles => Command::new(work_dir().join("lifelib_tiles")),
            Program::LifelibHashLife => python(),
        };
        match self {
            Program::Ours(engine) => {
                command.args(["run", "--json", "--engine", engine, "-g", &count]).arg(file)
            }
            Program::Golly(algorithm) => {
                let stride = generations.max(1).to_string();
                command
                    .args([
                        "-a",
                        algorithm,
                        "-s",
                        "/usr/share/golly/Rules/",
                        "-m",
                        &count,
                        "-i",
                        &stride,
                    ])
                    .args(["-q", "-q"].iter().filter(|_| quiet))
                    .arg(file)
            }
            Program::LifelibTiles => command.arg(file).arg(count),
            Program::LifelibHashLife => {
                command.arg(format!("{HERE}/lifelib_hashlife.py")).arg(file).arg(count)
            }
        };
        command
    }

    pub fn population(self, file: &Path, generations: u64) -> Result<String, Box<dyn Error>> {
        let printed = output(&mut self.command(file, generations, false))?;
        if let Program::Ours(_) = self {
            let report: serde_json::Value = serde_json::from_str(&printed)?;
            return Ok(report["population"].as_str().unwrap_or_default().to_owned());
        }
        Ok(printed.split_whitespace().last().unwrap_or_default().replace(',', ""))
    }

    /// Times a whole process. `bgolly` is run quietly, so that it does not count its cells.
    pub fn time(self, file: &Path, generations: u64) -> Result<Duration, Box<dyn Error>> {
        let mut command = self.command(file, generations, true);
        let mut outcome = Ok(String::new());
        let taken = time(|| outcome = output(&mut command));
        outcome.map(|_| taken)
    }
}
