//! Presses keys and drags the mouse at random.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Sandbox;

/// None of these opens another pattern, saves or quits.
const KEYS: &str = "return space tab b shift+\\ u r e m n 0 f shift+f [ shift+] 4 3 shift+2 left shift+up . shift+. ' c q x / \
    g y i j w f2 f2 f3 f4 f4 f5 f7 ctrl+0 ctrl+2 ctrl+a ctrl+c ctrl+x ctrl+z ctrl+y delete shift+delete shift+5 \
    alt+x alt+y ctrl+. ctrl+, alt+left alt+down k shift+k";
const PATTERNS: [&str; 6] = ["glider", "tour", "torus", "snowflake", "triangles", "wire-clock"];

fn command() -> impl Strategy<Value = String> {
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    prop_oneof![
        12 => proptest::sample::select(keys).prop_map(|key| format!("key {key}")),
        3 => [0..200, 0..150, 0..200, 0..150].prop_map(|[a, b, c, d]| format!("drag {a} {b} {c} {d}")),
        1 => (0..60).prop_map(|generation| format!("seek {generation}")),
        1 => Just("frames 2".to_owned()),
        1 => Just("clipboard 2o$obo!\nkey f4 ctrl+v".to_owned()),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_is_done_can_be_undone(
        pattern in proptest::sample::select(&PATTERNS[..]),
        commands in proptest::collection::vec(command(), 80),
    ) {
        let first = "key f5\nseek 0\nkey ctrl+c\nprint\n";
        let undo = " ctrl+z".repeat(commands.len());
        let script = format!("size 200 150\nload {pattern}\n{first}{}\nkey{undo}\n{first}", commands.join("\n"));
        let printed = Sandbox::with(&[]).script(&script);
        let states: Vec<serde_json::Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        prop_assert_eq!(&states[0]["clipboard"], &states[1]["clipboard"]);
        prop_assert_eq!(&states[1]["unsaved"], false);
    }
}
