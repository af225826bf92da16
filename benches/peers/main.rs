//! Times `lifeviewer run` against Golly's `bgolly` and lifelib. Words on the command line pick
//! rows.
//!
//! Stepping time is a whole process at N generations less the same at 0. The programs take turns,
//! and each time is the least of several, since noise only ever adds.

#[path = "../common/mod.rs"]
mod common;
mod programs;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use common::{soup, time};
use programs::Program::{self, Golly, LifelibHashLife, LifelibTiles, Ours};
use programs::{LIFEVIEWER, output, prepare_lifelib, work_dir};

const ROUNDS: usize = 9;
const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";

const QUICKLIFE: Program = Golly("QuickLife");

/// Each row has a pattern (a soup's side and rule, or one of Golly's files), the generations, the
/// program to compare with, and those of our engines that can finish in reasonable time.
const ROWS: [(&str, u64, Program, &[&str]); 11] = [
    ("2048 B3/S23", 1000, LifelibTiles, &["tiles", "hashlife"]),
    ("Life/Methuselahs/lidka-predecessor.rle", 30_000, LifelibTiles, &["tiles", "hashlife"]),
    ("2048 B3678/S34678", 1000, QUICKLIFE, &["tiles", "hashlife"]),
    ("2048 B3/S23:T2048,2048", 300, QUICKLIFE, &["tiles"]),
    ("HashLife/metapixel-galaxy.mc.gz", 1 << 20, LifelibHashLife, &["hashlife"]),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 1 << 30, LifelibHashLife, &["hashlife"]),
    ("HashLife/unlimited-novelty.mc", 1 << 17, LifelibHashLife, &["hashlife"]),
    ("2048 B2n3/S23-q", 1000, QUICKLIFE, &["tiles"]),
    ("1024 345/2/4", 100, Golly("Generations"), &["tiles"]),
    ("1024 R5,C0,M1,S34..58,B34..45,NM", 200, Golly("Larger than Life"), &["tiles"]),
    ("WireWorld/primes.mc", 1 << 20, Golly("RuleLoader"), &["hashlife"]),
];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_picked = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    prepare_lifelib()?;
    println!(
        "| work | generations | ours | peer | ratio | auto ÷ better engine |\n|---|---|---|---|---|---|"
    );
    for (work, generations, peer, engines) in ROWS.into_iter().filter(|row| is_picked(row.0)) {
        compare(work, generations, peer, engines)?;
    }
    if is_picked("costs") {
        costs()?;
    }
    Ok(())
}

fn shortest(times: Vec<Duration>) -> Duration {
    times.into_iter().min().unwrap_or_default()
}

fn milliseconds(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

fn soup_file(side: usize, rule: &str) -> Outcome<PathBuf> {
    let path = work_dir().join(format!("soup-{side}.rle"));
    std::fs::write(&path, soup(side, rule))?;
    Ok(path)
}

/// For each program, its time at 0 generations and its further time for `generations`.
fn timings(
    programs: &[Program],
    file: &Path,
    generations: u64,
) -> Outcome<Vec<(Duration, Duration)>> {
    let mut samples = vec![(Vec::new(), Vec::new()); programs.len()];
    for _ in 0..ROUNDS {
        for (program, (loading, whole)) in programs.iter().zip(&mut samples) {
            loading.push(program.time(file, 0)?);
            whole.push(program.time(file, generations)?);
        }
    }
    let shortest_times =
        samples.into_iter().map(|(loading, whole)| (shortest(loading), shortest(whole)));
    Ok(shortest_times.map(|(loading, whole)| (loading, whole.saturating_sub(loading))).collect())
}

fn compare(work: &str, generations: u64, peer: Program, engines: &[&'static str]) -> Outcome<()> {
    let (name, file) = match work.split_once(' ') {
        Some((side, rule)) => (format!("{side}² soup, {rule}"), soup_file(side.parse()?, rule)?),
        None => (
            work.rsplit('/').next().unwrap_or(work).to_owned(),
            Path::new(GOLLY_PATTERNS).join(work),
        ),
    };
    let programs: Vec<Program> =
        [Ours("auto"), peer].into_iter().chain(engines.iter().copied().map(Ours)).collect();
    let expected = peer.population(&file, generations)?;
    for program in &programs {
        let found = program.population(&file, generations)?;
        if found != expected {
            return Err(
                format!("{name}: {} has {found} cells, not {expected}", program.name()).into()
            );
        }
    }
    let times: Vec<Duration> =
        timings(&programs, &file, generations)?.into_iter().map(|(_, stepping)| stepping).collect();
    let ours = times[0];
    let theirs = times[1];
    let (better, engine) = times[2..].iter().zip(engines).min().ok_or("no fixed engine")?;
    let ratio = theirs.div_duration_f64(ours);
    let overhead = ours.div_duration_f64(*better);
    let ours = milliseconds(ours);
    let theirs = milliseconds(theirs);
    println!(
        "| {name} | {generations} | {ours} | {}, {theirs} | {ratio:.1}× | {overhead:.2} ({engine}) |",
        peer.name()
    );
    Ok(())
}

/// Prints the table of the costs of loading, memory, size and shades, on soups in B3/S23.
fn costs() -> Outcome<()> {
    let small = soup_file(2048, "B3/S23")?;
    let large = soup_file(6476, "B3/S23")?;
    let times = timings(&[Ours("auto"), QUICKLIFE], &small, 1000)?;
    let (load, step) = times[0];
    let (their_load, their_step) = times[1];
    let (large_load, large_step) = timings(&[Ours("auto")], &large, 1000)?[0];
    let memory = peak_megabytes(&small)?;
    let large_memory = peak_megabytes(&large)?;
    let whole = load + step;
    let their_whole = their_load + their_step;
    let large_whole = large_load + large_step;
    let played = in_viewer(&small, 1)?;
    let skipped = in_viewer(&small, 250)?;
    println!("\n| the 2048² soup in B3/S23 | ours | against | ratio |\n|---|---|---|---|");
    let row = |what: &str, ours: Duration, other: &str, theirs: Duration| {
        let ratio = ours.div_duration_f64(theirs);
        println!(
            "| {what} | {} | {other}, {} | {ratio:.2} |",
            milliseconds(ours),
            milliseconds(theirs)
        );
    };
    row("loading", load, "bgolly", their_load);
    row("loading and 1000 generations", whole, "bgolly", their_whole);
    row("the viewer, with shades, a generation a frame", played, "plain stepping", step);
    row("the same, 250 generations a frame", skipped, "plain stepping", step);
    row("loading and 1000 generations of ten times the cells", large_whole, "this soup", whole);
    println!(
        "| memory for ten times the cells | {large_memory:.0} MB | this soup, {memory:.0} MB | {:.2} |",
        large_memory / memory
    );
    Ok(())
}

fn peak_megabytes(file: &Path) -> Outcome<f64> {
    output(
        Command::new("time")
            .args(["-f", "%M", "-o", "memory.txt", LIFEVIEWER, "run", "-g", "1000"])
            .arg(file),
    )?;
    Ok(std::fs::read_to_string(work_dir().join("memory.txt"))?.trim().parse::<f64>()? / 1024.0)
}

/// The time for 1000 generations in the viewer, which counts the cells at each step but draws nothing.
fn in_viewer(file: &Path, step: u32) -> Outcome<Duration> {
    let pattern = lifeviewer::Pattern::open(file)?;
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let mut viewer =
            lifeviewer::Viewer::new(&pattern, &format!("AUTOSTART GPS {}", 60 * step), 800, 600)?;
        let mut outcome = Ok(());
        times.push(time(|| outcome = viewer.wait(Duration::from_secs(1000) / (60 * step))));
        outcome?;
        if !viewer.state().contains(r#""generation":"1000""#) {
            return Err(format!("the viewer ended at {}", viewer.state()).into());
        }
    }
    Ok(shortest(times))
}
