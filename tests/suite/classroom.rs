//! `life`, `life_gui` and the LED board.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{GLIDER, LIFEVIEWER, Ran, Running, Sandbox, eventually, run};
use crate::terminal::Terminal;
use crate::window::Desktop;

const LIFE: &str = env!("CARGO_BIN_EXE_life");
const LIFE_GUI: &str = env!("CARGO_BIN_EXE_life_gui");

/// An L in the top-left corner, which becomes a block, and a blinker against the right edge.
const CORNER: &str = "Life = {
    Name = \"corner # and bar\";
    Terrain = { Xrange = -3..4; Yrange = -2..2; };
    Initial = { Alive = (-3, 2), (-2, 2), (-3, 1), (2, 0), (3, 0), (4, 0); };
};";

fn life(flags: &str, input: &str) -> Ran {
    run(
        Sandbox::with(&[("corner.life", CORNER)]).command(LIFE, &[]).args(flags.split_whitespace()),
        input,
    )
}

fn picture(rows: &str) -> String {
    rows.replace(' ', "\n") + "\n"
}

#[test]
fn each_flag_and_default() {
    for (flags, rows) in [
        ("", "@@~~~~~~ @~~~~~~~ ~~~~~@@@ ~~~~~~~~ ~~~~~~~~"),
        ("-g 1", "@@~~~~~~ @@~~~~@~ ~~~~~~@~ ~~~~~~@~ ~~~~~~~~"),
        ("-g 7 -f -v -g 2 -wy 0..1", "@@~~~~~~ ~~~~~@@@"),
        ("-wx -5..-3 -wy 1..3", "~~~ ~~@ ~~@"),
        ("-tx -10..-2 -ty 1..2 -g 1", "~~~~~~~@@ ~~~~~~~@@"),
        // With no room to turn, the blinker dies.
        ("-ty 0..0 -wy -1..1 -wx 2..4 -g 1", "~~~ ~@~ ~~~"),
    ] {
        assert_eq!(life(flags, CORNER).ok(), picture(rows), "{flags}");
        assert_eq!(life(&format!("{flags} corner.life"), "").ok(), picture(rows), "{flags}");
    }
    assert_eq!(life("", "Life = {};").ok(), "~\n");
    assert!(life("-v -f", CORNER).ok().starts_with("Life = {\n  Name = \"corner # and bar\";"));
}

#[test]
fn the_file_sets_characters_and_window_and_flags_set_the_terrain_before_cells_are_dropped() {
    let file = "Life = { Chars = { Alive = 35; }; Window = { Xrange = 0..3; }; Initial = { Alive = (2, 0); }; };";
    let cut = life("", file);
    assert!(
        cut.err.contains("<stdin>:1:84: the cell (2, 0) lies outside the terrain"),
        "{}",
        cut.err
    );
    assert_eq!(cut.ok(), "~~~~\n");
    let roomy = life("-tx 0..9 -ty -1..0", file);
    assert_eq!((roomy.out.as_str(), roomy.err.as_str()), ("~~#~\n~~~~\n", ""));
}

#[test]
fn another_format_keeps_its_rule_and_is_framed_by_its_cells() {
    assert_eq!(life("-g 400", GLIDER).ok(), picture("~@~ ~~@ @@@"));
    assert_eq!(life("-g 1", "x = 1, y = 1, rule = B1/SV\no!").ok(), picture("~@~ @~@ ~@~"));
    assert_eq!(life("-g 397", &life("-f -g 3", GLIDER).ok()).ok(), picture("~@~ ~~@ @@@"));
    // In a corner a glider becomes a block.
    assert_eq!(life("-g 99 -tx 0..3 -ty -3..0", GLIDER).ok(), picture("~~~~ ~~~~ ~~@@ ~~@@"));
}

#[test]
fn help_needs_no_input_and_no_display() {
    for (program, own_flag) in [(LIFE, "-f  "), (LIFE_GUI, "-s n")] {
        let help = run(&mut Sandbox::with(&[]).command(program, &["-g", "1", "-h"]), "").ok();
        assert!(
            [own_flag, "-g n", "-tx l..h", "-wy l..h"].iter().all(|flag| help.contains(flag)),
            "{help}"
        );
    }
}

#[test]
fn a_bad_flag_or_file_is_located_and_prints_nothing() {
    life("-tx 5..1", CORNER)
        .assert_refused(2, "1:10: after -tx, expected a range low..high, but 5 is above 1");
    life("-wy 5", CORNER).assert_refused(2, "1:10: after -wy, expected a range");
    life("-g -1", CORNER).assert_refused(2, "1:9: after -g, expected a whole number");
    life("-v -g", CORNER).assert_refused(2, "1:9: after -g, expected a whole number");
    life("-q", CORNER).assert_refused(2, "1:6: expected -f, -g, -h, -tx");
    life("a b", "").assert_refused(2, "1:8: expected only one file");
    life("missing.life", "").assert_refused(1, "missing.life: there is no such file");
    life("", "Life = { Name = 3; };").assert_refused(1, "<stdin>:1:17: expected a quoted string");
    life("-f", "x = 1, y = 1, rule = B36/S23\no!").assert_refused(1, "holds only B3/S23");
    run(&mut Sandbox::with(&[]).command(LIFE_GUI, &["-s", "0"]), CORNER)
        .assert_refused(2, "after -s, expected");
}

#[cfg(target_os = "linux")]
const VAST: &str = "Life = { Terrain = { Xrange = -1000000..999999; Yrange = -1000000..999999; };
    Initial = { Alive = (999997, 999999), (999998, 999999), (999999, 999999), (-1000000, 0); }; };";

#[test]
#[cfg(target_os = "linux")]
fn a_vast_terrain_streams_in_little_memory_and_ends_quietly_on_a_closed_pipe() {
    use std::io::Read;
    use std::process::Stdio;

    assert_eq!(
        life("-g 1 -wx 999997..999999 -wy 999998..1000000", VAST).ok(),
        picture("~~~ ~@~ ~@~")
    );

    let sandbox = Sandbox::with(&[("a", VAST)]);
    let child = sandbox.command(LIFE, &["a"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = child.unwrap();
    let mut first_row = vec![0; 2_000_001];
    child.stdout.as_mut().unwrap().read_exact(&mut first_row).unwrap();
    assert!(first_row.ends_with(b"~~@@@\n"));
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    assert!(kilobytes.trim_end_matches("kB").trim().parse::<u32>().unwrap() < 4000, "{kilobytes}");
    child.stdout = None;
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

/// One generation of a picture whose outside stays dead.
fn naive_step(rows: &str, alive: char, dead: char) -> String {
    let grid: Vec<Vec<char>> = rows.lines().map(|row| row.chars().collect()).collect();
    let next = |x: usize, y: usize| {
        let near = grid.iter().take(y + 2).skip(y.saturating_sub(1));
        let count = near.flat_map(|row| row.iter().take(x + 2).skip(x.saturating_sub(1)));
        match count.filter(|&&cell| cell == alive).count() {
            3 => alive,
            4 => grid[y][x],
            _ => dead,
        }
    };
    (0..grid.len())
        .map(|y| (0..grid[y].len()).map(|x| next(x, y)).collect::<String>() + "\n")
        .collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 25, rng_seed: RngSeed::Fixed(229), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn a_written_file_reads_back_to_the_same_state(
        (left, bottom) in (-70..70, -70..70), (width, height) in (0..12, 0..12), name in "[ -!#-~]{0,9}",
        cells in prop::collection::vec((0..13, 0..13), 0..70), (first, second) in (0..5, 0..5)
    ) {
        let pairs: Vec<String> = cells.iter().map(|(x, y)| format!("({}, {})", left + x, bottom + y)).collect();
        let file = format!(
            "Life = {{ Name = \"{name}\"; Chars = {{ Alive = 88; Dead = 46; }}; Colors = {{ Dead = (1, 2, 3); }};
             Terrain = {{ Xrange = {left}..{}; Yrange = {bottom}..{}; }}; Initial = {{ Alive = {}; }}; }};",
            left + width, bottom + height, pairs.join(",")
        );
        let saved = life(&format!("-f -g {first}"), &file).ok();
        let expected = (0..first + second).fold(life("", &file).ok(), |rows, _| naive_step(&rows, 'X', '.'));
        prop_assert_eq!(life(&format!("-g {second}"), &saved).ok(), expected);
        let whole = life(&format!("-f -g {}", first + second), &file).ok();
        prop_assert!(whole.contains("Dead = (1, 2, 3)") && (name.is_empty() || whole.contains(&name)));
        prop_assert_eq!(life(&format!("-f -g {second}"), &saved).ok(), whole);
    }
}

#[test]
fn lifeviewer_opens_and_writes_terrain_files() {
    let sandbox = Sandbox::with(&[("a", CORNER)]);
    let report = sandbox.lifeviewer(&["run", "a", "-g", "1", "-o", "b.life", "--json"]).json();
    assert_eq!(report["bounds"], serde_json::json!({"x": -3, "y": -2, "width": 7, "height": 4}));
    assert_eq!(life("", &sandbox.read("b.life")).ok(), life("-g 1", CORNER).ok());
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn life_gui_shows_the_window_in_the_files_colours_and_takes_keys() {
    let file = CORNER
        .replace("Terrain =", "Colors = { Alive = (255, 0, 0); Dead = (0, 0, 80); }; Terrain =");
    let desktop = Desktop::with(&[("a", &file)]);
    // The window is 640×480, centred on (1, 0.5); the blinker's middle cell is (3, 0).
    for (flags, size) in [("-s 20", 20), ("-f -v", 10), ("-s 3", 3)] {
        let mut command = desktop.command(LIFE_GUI, &["a", "-g", "1"]);
        let (mut gui, _) = desktop.open(command.args(flags.split(' ')), "^corner # and bar$");
        let (x, y) = (320 + 2 * size, 240 - size / 2);
        desktop.wait_for_pixel(x + size - 1, y - 2, 0xFF0000);
        assert_eq!(desktop.pixel(x + size + 1, y + 1), 0x000050);
        assert_eq!(desktop.pixel(x, y + 1) == 0xFF0000, size < 4, "grid lines at {size}");
        desktop.xdotool("key space");
        desktop.wait_for_pixel(x + size + 1, y + 1, 0xFF0000);
        desktop.xdotool("key Escape");
        eventually("it ends", || gui.0.try_wait().unwrap().is_some());
    }
}

/// The first board of a seed, as rows of `O` and `.`.
fn first_board(seed: u32) -> String {
    let printed =
        Sandbox::with(&[]).lifeviewer(&["led", "--terminal", "--seed", &seed.to_string()]).ok();
    printed.lines().skip(2).map(|row| format!("{row}\n")).collect()
}

#[test]
fn boards_follow_the_seed_and_are_half_lit() {
    assert_eq!(first_board(1), first_board(1));
    let boards: std::collections::BTreeSet<String> = (0..40).map(first_board).collect();
    assert!(boards.len() == 40 && boards.iter().all(|board| board.len() == 30));
    // 1,000 tosses of a coin are within 60 of 500 all but once in 6,000 times.
    let lit: usize = boards.iter().map(|board| board.matches('O').count()).sum();
    assert!(lit.abs_diff(500) < 60, "{lit}");
}

#[test]
fn a_steps_the_board_and_b_deals_another_by_key_or_button() {
    let mut script = "led 7\n".to_owned();
    let mut board = first_board(7);
    for press in ["key a", "key shift+a", "drag 110 300 110 300"] {
        board = naive_step(&board, 'O', '.');
        script += &format!("{press}\nexpect population {}\n", board.matches('O').count());
    }
    script += "drag 400 300 300 300\nkey left 1\nexpect x 0.5\nexpect generation 3\n";
    script += "key b\nexpect generation 0\nkey a\nprint\nled 7\nkey a\nprint\n";
    script += "drag 690 300 690 300\nkey a\nprint\n";
    let states = run(&mut Sandbox::with(&[]).command(LIFEVIEWER, &["test", "-"]), &script).ok();
    let figures: Vec<&str> =
        states.lines().map(|state| state.split("},").next().unwrap()).collect();
    assert!(figures[0] == figures[2] && figures[0] != figures[1], "{figures:?}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn the_led_window_lights_the_live_cells() {
    let desktop = Desktop::with(&[]);
    let _board: (Running, _) =
        desktop.open(&mut desktop.command(LIFEVIEWER, &["led", "--seed", "7"]), "LED board");
    // Nine cells take 80% of the width of 800, and a lit lamp's middle is nearly white.
    let lamp = |x: usize, y: usize| desktop.pixel(258 + 71 * x, 158 + 71 * y) & 0xFF00 > 0x9000;
    let shown = || -> String {
        (0..5)
            .map(|y| (0..5).map(|x| if lamp(x, y) { 'O' } else { '.' }).collect::<String>() + "\n")
            .collect()
    };
    let first = first_board(7);
    let second = naive_step(&first, 'O', '.');
    eventually("the first board", || shown() == first);
    desktop.xdotool("mousemove 110 300 click 1");
    eventually("button A steps it", || shown() == second);
    desktop.xdotool("key b");
    eventually("key B deals", || ![&first, &second].contains(&&shown()));
}

#[test]
#[ignore = "needs tmux"]
fn the_led_board_plays_in_a_terminal() {
    let terminal = Terminal::running(&[], &format!("{LIFEVIEWER} led --seed 7"));
    terminal.wait_for("| B |");
    terminal.wait_for("2;255;42;26m");
    terminal.press("a");
    let lit = naive_step(&first_board(7), 'O', '.').matches('O').count();
    terminal.wait_for(&format!("gen 1  pop {lit} "));
}
