//! Measures how the cost of drawing grows with the number of strokes, and the cost of large edits.

mod common;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use common::{soup, time};

const RUNS: usize = 5;

/// Runs a test script in `folder`, and returns its least time and its peak memory in megabytes.
fn measure(folder: &Path, script: &str, flags: &[&str]) -> Result<(Duration, u64), Box<dyn Error>> {
    fs::write(folder.join("bench.lvtest"), script)?;
    let mut command = Command::new("/usr/bin/time");
    command.args([
        "-f",
        "%M",
        "-o",
        "peak",
        env!("CARGO_BIN_EXE_lifeviewer"),
        "test",
        "bench.lvtest",
    ]);
    command.args(flags).current_dir(folder);
    let mut run = || {
        let output = command.output().expect("GNU time is installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    let least = (0..RUNS).map(|_| time(&mut run)).min().unwrap_or_default();
    let kilobytes: u64 = fs::read_to_string(folder.join("peak"))?.trim().parse()?;
    Ok((least, kilobytes / 1024))
}

/// A script that draws this many strokes of two cells each, none of which touches another.
fn strokes(count: u32) -> String {
    let starts = (0..count).map(|index| (2 + index % 80 * 12, 2 + index / 80 * 4));
    let drags: String = starts.map(|(x, y)| format!("drag {x} {y} {} {y}\n", x + 4)).collect();
    format!("size 960 500\nload empty.rle ZOOM 4\nkey f2\n{drags}expect population {}", 2 * count)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("empty.rle"), "x = 0, y = 0\n!")?;
    fs::write(folder.path().join("soup.rle"), soup(1000, "B3/S23"))?;
    let nudges = format!("load soup.rle\nkey ctrl+a {}", "alt+left ".repeat(200));
    let gun = "load gosper-gun\nkey w\nseek 4000000\nkey ctrl+a alt+left\nexpect unsaved true";
    println!("| work | time | peak memory |\n|---|---|---|");
    let mut times = Vec::new();
    for (name, script, flags) in [
        ("1,000 strokes", &*strokes(1000), &[][..]),
        ("10,000 strokes", &strokes(10_000), &[]),
        (
            "200 nudges of a 1000×1000 soup, with `--max-memory 64M`",
            &nudges,
            &["--max-memory", "64M"],
        ),
        ("Gosper's gun to generation 4,000,000, and a nudge of it all", gun, &[]),
    ] {
        let (least, megabytes) = measure(folder.path(), script, flags)?;
        println!("| {name} | {least:.0?} | {megabytes} MB |");
        times.push(least);
    }
    println!(
        "\nTen times the strokes take {:.1} times as long.",
        times[1].div_duration_f64(times[0])
    );
    Ok(())
}
