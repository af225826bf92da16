use proptest::prelude::*;

use super::*;
use crate::diagnostic::Severity;
use crate::pattern::Pattern;

fn read_file(text: &str, extra: &str, mode: Mode) -> Script {
    Script::read(
        &Pattern::read(text.as_bytes(), "a.rle", &Default::default()).unwrap(),
        &[extra.to_owned()],
        mode,
    )
}

fn read(commands: &str, mode: Mode) -> Script {
    read_file(&format!("#C [[ {commands} ]]\nx = 1, y = 1\no!"), "", mode)
}

fn messages(script: &Script) -> Vec<String> {
    script.faults.iter().map(ToString::to_string).collect()
}

#[test]
fn blocks_are_found_in_every_kind_of_comment() {
    let text = "[[ GRID ]]\n#N A \"name\n#C[[ ZOOM\n#C 4 ]] STOP 9\nx = 1, y = 1\n\
                # [[ {STEP 3} ]]\no! [[ STARS ]]\n#[[ LAYERS 3 ]]\n[[ GPS 7";
    let script = read_file(text, "", Mode::Full);
    assert_eq!(messages(&script), [""; 0]);
    let expected = Settings {
        grid: true,
        zoom: Some(4.0),
        step: 3,
        stars: true,
        gps: 7,
        ..Settings::default()
    };
    assert_eq!(script.settings, expected);
}

#[test]
fn numbers_have_several_spellings() {
    for written in ["-4", "0.25", ".25", "+1/4", "25e-2", "-1/-4", "0.5/2."] {
        assert_eq!(
            read(&format!("Z {written}"), Mode::Golly).settings.zoom,
            Some(0.25),
            "{written}"
        );
    }
}

#[test]
fn a_fault_gets_one_located_message_and_the_rest_applies() {
    for (commands, message) in [
        ("ZOM 4", "1:7: `ZOM` is not a command; did you mean ZOOM?"),
        ("stars", "1:7: `stars` is not a command; did you mean STARS?"),
        ("LAYERS 11", "1:14: LAYERS needs a whole number from 1 to 10, not `11`"),
        ("ZOOM 0", "1:12: ZOOM needs a number above 0 and up to 64, or -1 or less, not `0`"),
        ("ZOOM -1/4", "1:12: ZOOM needs a number above 0 and up to 64, or -1 or less, not `-1/4`"),
        ("ANGLE 360", "1:13: ANGLE needs a number from 0 to 359.9, not `360`"),
        ("STOP", "1:7: STOP needs a whole number from 1 up"),
        ("STOP 1e999", "1:12: STOP needs a whole number from 1 up, not `1e999`"),
        ("X left", "1:9: X needs a number from -4096 to 4096, not `left`"),
        ("TRACK 96 -8 -8", "1:13: in TRACK x y, x must be a number from -8 to 8, not `96`"),
        ("TRACKBOX 0 0 1 0", "1:7: in TRACKBOX e s w n, w must not exceed e, nor n exceed s"),
        ("1 2 3", "1:7: the number `1` belongs to no command"),
        ("[[", "1:7: a block is already open"),
        ("\"never closed", "1:7: this string has no closing quote"),
        ("ZOOM 5]] prose [[", "1:12: `5]]` needs a space before `]]`"),
        ("]] [[ZOOM 5 [[", "1:10: this is not read as a script; put a space after `[[`"),
        ("COLOR STARS 1 2 3", "1:7: COLOR is not supported and has no effect"),
        (
            "THEME Fyre",
            "1:13: THEME needs a theme's name or a whole number from 0 to 19, not `Fyre`; \
             did you mean Fire?",
        ),
    ] {
        let script = read(&format!("{commands} GRID"), Mode::Full);
        assert_eq!(messages(&script), [format!("a.rle:{message}")]);
        assert_eq!(script.settings, Settings { grid: true, ..Settings::default() }, "{commands}");
    }
}

#[test]
fn golly_mode_refuses_what_only_the_web_allows() {
    for commands in [
        "ZOOM 33",
        "ZOOM -17",
        "GPS 61",
        "STEP 51",
        "STEP 1.5",
        "DEPTH 2",
        "THEME 10",
        "THEME Fire",
        "GRIDMAJOR 17",
        "GRID OFF",
        "STOP OFF",
        "SNOW",
    ] {
        let is_error = |fault: &Diagnostic| fault.severity == Severity::Error;
        assert!(!read(commands, Mode::Full).faults.iter().any(is_error), "{commands}");
        let script = read(commands, Mode::Golly);
        assert_eq!(script.faults.iter().filter(|fault| is_error(fault)).count(), 1, "{commands}");
        assert_eq!(script.settings, Settings::default(), "{commands}");
    }
}

#[test]
fn a_repeat_is_a_fault_in_the_file_but_not_in_an_override() {
    let script = read("ZOOM 2 Z 3", Mode::Full);
    assert_eq!(messages(&script), ["a.rle:1:14: ZOOM was already set on line 1; this value wins"]);
    assert_eq!(script.settings.zoom, Some(3.0));

    let text = "#C [[ ZOOM 2 GRID TRACKLOOP 4 0 0 LOOP 9 ]]\nx=1,y=1\no!";
    assert_eq!(read_file(text, "", Mode::Full).settings.loop_length(), Some(4));
    let script = read_file(text, "[[ ZOOM 5 ]] GRID OFF LOOP 7", Mode::Full);
    assert_eq!(messages(&script), [""; 0]);
    let settings = script.settings;
    assert_eq!((settings.zoom, settings.grid, settings.loop_length()), (Some(5.0), false, Some(7)));
}

#[test]
fn a_waypoint_does_not_change_the_opening_view() {
    let script = read("T 0 ZOOM 2 T 50 ZOOM 8 \"Closer\" LOOP 60", Mode::Full);
    assert_eq!((script.settings.zoom, script.settings.loop_length()), (Some(2.0), Some(60)));
    assert!(script.faults.iter().all(|fault| fault.severity == Severity::Warning));
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn every_fault_in_any_script_is_located(
        commands in "(ZOOM|TRACKLOOP|THEME|OFF|T|RLE|\\[\\[|\\]\\]|\n#C|[ \"{é/.e019-]){0,30}"
    ) {
        let script = read_file(&format!("x=1,y=1\no! [[ {commands}"), &commands, Mode::Full);
        prop_assert!(script.faults.iter().all(|fault| fault.location.is_some()));
    }
}
