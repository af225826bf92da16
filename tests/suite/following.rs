//! The follow key and `--follow`: where the camera goes, the script that is offered, and the films.

use serde_json::Value;

use crate::export::{film, mean_difference};
use crate::support::{GLIDER, Sandbox};

/// It emits a glider to the southeast every 30 generations, and lies within 36×9 cells.
const GUN: &str = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o!\n";
/// A B-heptomino between two spaceships, which goes north at c/2 with period 128.
const PUFFER: &str = "x = 27, y = 7\nb3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$\
    3bo2bo13bo2bo$3bo2b2o11b2o2bo$2bo3b2o11b2o3bo!\n";
/// It settles in generation 1103 into six gliders, and ash that spans 109×51 cells.
const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!\n";

/// Each state that a test script prints.
fn states(sandbox: &Sandbox, script: &str) -> Vec<Value> {
    let out = sandbox.script(script);
    out.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

fn camera(state: &Value) -> [f64; 3] {
    ["x", "y", "zoom"].map(|field| state[field].as_f64().unwrap())
}

#[track_caller]
fn assert_same_view(a: &Value, b: &Value) {
    let is_same = camera(a).into_iter().zip(camera(b)).all(|(a, b)| (a - b).abs() < 0.01);
    assert!(is_same, "{:?} is not {:?}", camera(a), camera(b));
}

/// The state after the follow key has been pressed in generation `from`, and the pattern has been
/// played to generation `to`. Its clipboard has the script.
fn followed(pattern: &str, commands: &str, from: u32, to: u32) -> Value {
    let script = format!(
        "load a.rle {commands}\nseek {from}\nkey f7\nuntil {to}\nframes 200\nkey shift+f7\nprint"
    );
    states(&Sandbox::with(&[("a.rle", pattern)]), &script).remove(0)
}

#[test]
fn the_copied_script_gives_the_view_that_following_gave() {
    let moved_gun = format!("#CXRLE Pos=-700,300\n{GUN}");
    for (pattern, from, to) in [
        (GUN, 0, 200),
        (&moved_gun, 77, 200),
        (PUFFER, 0, 300),
        (PUFFER, 51, 300),
        (R_PENTOMINO, 0, 1200),
    ] {
        let state = followed(pattern, "", from, to);
        assert_eq!(state["following"], true);
        let pasted = format!("{}{pattern}", state["clipboard"].as_str().unwrap());
        let sandbox = Sandbox::with(&[("a.rle", &pasted)]);
        assert_same_view(&state, &states(&sandbox, &format!("load a.rle\nuntil {to}\nprint"))[0]);
        assert_eq!(sandbox.lifeviewer(&["check", "a.rle"]).err, "", "{pasted}");
    }
}

#[test]
fn identify_offers_the_script_that_the_viewer_copies() {
    for pattern in [GLIDER, GUN, PUFFER, R_PENTOMINO] {
        let copied = followed(pattern, "", 0, 10)["clipboard"].as_str().unwrap().replace("#C ", "");
        let report = Sandbox::with(&[("a.rle", pattern)]).lifeviewer(&["identify", "a.rle"]).ok();
        assert!(report.contains(&copied), "no {copied} in:\n{report}");
    }
}

#[test]
fn a_gun_is_shown_whole_with_some_of_its_stream() {
    let [x, y, zoom] = camera(&followed(GUN, "", 0, 500));
    let [half_width, half_height] = [400.0 / zoom, 300.0 / zoom];
    assert!(x - half_width < 0.0 && x + half_width > 50.0, "{x} at zoom {zoom}");
    assert!(y - half_height < 0.0 && y + half_height > 35.0 && zoom >= 6.0, "{y} at zoom {zoom}");
}

#[test]
fn the_camera_keeps_behind_the_front_of_a_puffer() {
    for generation in [256, 768] {
        let state = followed(PUFFER, "", 0, generation);
        let [_, y, zoom] = camera(&state);
        let pixels_to_front = (y - state["bounds"]["y"].as_f64().unwrap()) * zoom;
        assert!((150.0..290.0).contains(&pixels_to_front), "{pixels_to_front}");
    }
}

#[test]
fn a_methuselah_is_fitted_without_its_gliders() {
    assert!(camera(&followed(R_PENTOMINO, "", 0, 20))[2] > 20.0);
    // The gliders then span about 400 cells, so that a fit of all the cells would be near zoom 1.
    assert!(camera(&followed(R_PENTOMINO, "", 0, 1000))[2] > 4.0);
    let zoom = camera(&followed(R_PENTOMINO, "", 0, 1300))[2];
    assert!((zoom - 0.8 * 800.0 / 109.0).abs() < 0.15, "{zoom}");
}

#[test]
fn the_patterns_own_script_does_not_move_a_following_camera() {
    for (pattern, to) in [(GUN, 100), (PUFFER, 100), (R_PENTOMINO, 200)] {
        let plain = followed(pattern, "", 0, to);
        for commands in
            ["ZOOM 2 X 90 TRACKLOOP 8 1 0", "AUTOFIT HISTORYFIT STOP 5", "T 50 ZOOM 1 X 70"]
        {
            assert_same_view(&plain, &followed(pattern, commands, 0, to));
        }
    }
}

#[test]
fn a_reset_of_the_camera_keeps_a_followed_gun_in_view() {
    let script = "load a.rle X 500\nkey f7\nuntil 100\nprint\nkey r r\nprint";
    let states = states(&Sandbox::with(&[("a.rle", GUN)]), script);
    assert_eq!(states[1]["generation"].to_string().trim_matches('"'), "0");
    assert_same_view(&states[0], &states[1]);
}

#[test]
#[ignore = "needs ffmpeg and a graphics adapter"]
fn a_film_of_a_repeating_pattern_is_one_period_of_what_it_does_for_ever() {
    for (pattern, period, frames) in
        [(GLIDER, 4, 12), ("x = 3, y = 1\n3o!", 2, 12), (GUN, 30, 30), (PUFFER, 128, 128)]
    {
        let sandbox = Sandbox::with(&[("a.rle", pattern)]);
        let (looped, _) = film(&sandbox, "a.gif", &["--follow"]);
        assert_eq!(looped.len(), frames);
        assert!(mean_difference(&looped[0], &looped[frames / 2]) > 0.05);
        assert!(mean_difference(&looped[0], &film(&sandbox, "a.png", &["--follow"]).0[0]) < 0.01);

        // A film of a given length is not made to loop, and this one goes on past the loop's end.
        // A gun is framed by its first cells, so its film has to start from the same ones.
        let (start, skipped) = if pattern == GUN { (0, 20 * frames) } else { (period * 600, 0) };
        let seconds = ((skipped + frames + 3) as f64 / 30.0).to_string();
        let flags = ["--follow", "-g", &start.to_string(), "--seconds", &seconds];
        let steady = film(&sandbox, "b.apng", &flags).0.split_off(skipped);
        assert!(mean_difference(&steady[frames], &steady[0]) < 0.01, "{pattern}");
        assert!(
            looped.iter().cycle().zip(&steady).all(|(a, b)| mean_difference(a, b) < 0.01),
            "{pattern}"
        );
    }
}

#[test]
#[ignore = "needs ffmpeg and a graphics adapter"]
fn a_film_of_a_pattern_that_settles_ends_soon_after_it_has() {
    // The pi-heptomino settles in generation 173, and the film has 30 generations a second.
    let sandbox = Sandbox::with(&[("a.rle", "x = 3, y = 3\n3o$obo$obo!")]);
    let (_, seconds) = film(&sandbox, "a.gif", &["--follow", "--fps", "5"]);
    assert!((seconds - (173.0 / 30.0 + 2.0)).abs() < 0.4, "{seconds}");
}

#[test]
#[ignore = "needs ffmpeg and a graphics adapter"]
fn a_zoom_on_the_command_line_wins_over_following_and_one_in_the_file_does_not() {
    let picture = |pattern: &str, script: &str| {
        film(&Sandbox::with(&[("a.rle", pattern)]), "a.png", &["--follow", "--script", script]).0
    };
    let plain = picture(GUN, "");
    assert!(picture(&format!("#C [[ ZOOM 1 ]]\n{GUN}"), "") == plain);
    assert!(picture(GUN, "ZOOM 1") != plain);
}
