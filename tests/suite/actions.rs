//! `lifeviewer actions`, and a test script's `do`.

use crate::support::{LIFEVIEWER, Sandbox, run};

#[test]
fn every_listed_action_can_be_done_and_does_what_its_keys_do() {
    let sandbox = Sandbox::with(&[]);
    let listing = sandbox.lifeviewer(&["actions"]).ok();
    assert!(listing.lines().any(|line| line.starts_with("toggle-grid ")));
    let (mut by_name, mut by_key) = (String::new(), String::new());
    let trial =
        |command: String| format!("load glider\nkey space space ctrl+a\n{command}\nprint\n");
    for line in listing.lines() {
        let name = line.split(' ').next().unwrap();
        // These two need a graphics adapter, and name the file that they write.
        if ["screenshot", "toggle-recording"].contains(&name) {
            continue;
        }
        let named = trial(format!("do {name}"));
        match line.split_once(" (key ") {
            Some((_, keys)) => {
                for key in keys.strip_suffix(')').unwrap().split(" or ") {
                    by_name += &named;
                    by_key += &trial(format!("key {key}"));
                }
            }
            None => assert!(sandbox.script(&named).contains("population")),
        }
    }
    let (by_name, by_key) = (sandbox.script(&by_name), sandbox.script(&by_key));
    assert!(by_name.lines().count() > 100);
    for (named, pressed) in by_name.lines().zip(by_key.lines()) {
        assert_eq!(named, pressed);
    }
}

#[test]
fn a_wrong_name_or_box_is_reported_with_its_place() {
    for (line, message) in [
        ("do togle-grid", "1:4: `togle-grid` is not an action; did you mean toggle-grid?"),
        ("select 0 0 0 5", "1:12: expected a width of 1 or more, not `0`"),
    ] {
        run(&mut Sandbox::with(&[]).command(LIFEVIEWER, &["test", "-"]), line)
            .assert_refused(1, message);
    }
}
