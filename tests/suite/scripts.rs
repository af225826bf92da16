//! Runs the `.lvtest` files in `tests/scripts`.

use crate::support::{LIFEVIEWER, Sandbox, in_project, run};

fn run_folder(folder: &str, flags: &[&str]) {
    let sandbox = Sandbox::with(&[]);
    let mut command = sandbox.command(LIFEVIEWER, &["test"]);
    let ran = run(command.args(flags).arg(in_project("tests/scripts").join(folder)), "");
    assert!(!ran.err.lines().last().unwrap().starts_with("0 passed"), "{}", ran.err);
    ran.ok();
}

#[test]
fn keys() {
    run_folder("keys", &[]);
}

#[test]
fn commands() {
    run_folder("commands", &[]);
}

#[test]
fn golly_mode() {
    run_folder("golly", &["--golly"]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pixels() {
    run_folder("pixels", &[]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn golly_mode_pixels() {
    run_folder("golly_pixels", &["--golly"]);
}
