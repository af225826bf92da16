//! Compares results with Golly's.

use crate::support::{Sandbox, run};

/// The cells of an RLE file, from the top-left corner of their box.
fn shape(text: &str) -> Vec<(i64, i64)> {
    let cells: Vec<_> = lifeviewer::Pattern::read(text.as_bytes()).unwrap().cells().collect();
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let mut cells: Vec<_> = cells.into_iter().map(|(x, y)| (x - left, y - top)).collect();
    cells.sort_unstable();
    cells
}

#[test]
#[ignore = "needs bgolly"]
fn soups_evolve_as_in_golly() {
    let mut state = 1u64;
    let mut cell = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        if state >> 63 == 1 { 'o' } else { 'b' }
    };
    for rule in [
        "B3/S23",
        "B3678/S34678",
        "B2/S34H",
        "B13/S012V",
        "B017/S01",
        "B0123478/S01234678",
        "B3/S23:P70,66",
        "B3/S23:T70+9,66",
        "B36/S23:T66,70-3",
        "B3/S23:K70*+1,66",
        "B3/S23:K70,67*",
        "B3/S23:C70,66",
        "B3/S23:S67",
    ] {
        let rows: Vec<String> = (0..66).map(|_| (0..66).map(|_| cell()).collect()).collect();
        let sandbox = Sandbox::with(&[(
            "a.rle",
            &format!("x = 66, y = 66, rule = {rule}\n{}!\n", rows.join("$\n")),
        )]);
        sandbox.lifeviewer(&["run", "a.rle", "-g", "101", "-o", "ours.rle"]).ok();
        run(&mut sandbox.command("bgolly", &["-m", "101", "-o", "theirs.rle", "a.rle"]), "").ok();
        let theirs = shape(&sandbox.read("theirs.rle"));
        assert!(!theirs.is_empty(), "{rule}");
        assert_eq!(shape(&sandbox.read("ours.rle")), theirs, "{rule}");
    }
}
