//! `lifeviewer run` beside Golly's `bgolly`, whole process against whole process.

mod common;

use std::error::Error;
use std::process::Command;

use common::{median, soup, time};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("soup.rle");
    std::fs::write(&path, soup(2048, "B3/S23"))?;
    let mut ours = Command::new(env!("CARGO_BIN_EXE_lifeviewer"));
    ours.args(["run", "-g", "1000"]).arg(&path);
    let mut theirs = Command::new("bgolly");
    theirs.args(["-q", "-q", "-m", "1000", "-i", "1000"]).arg(&path);
    let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
    for _ in 0..9 {
        our_times.push(time(|| assert!(ours.output().is_ok_and(|ran| ran.status.success()))));
        their_times.push(time(|| assert!(theirs.output().is_ok_and(|ran| ran.status.success()))));
    }
    let (ours, theirs) = (median(our_times), median(their_times));
    println!("{ours:.1?} against {theirs:.1?}: {:.1}×", theirs.div_duration_f64(ours));
    Ok(())
}
