//! `identify` with many files, and its infoboxes and maps.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{GLIDER, LIFEVIEWER, Sandbox};

const BLINKER: &str = "x = 3, y = 1\n3o!";
/// It grows chaotically, so a search of it takes all of its time.
const CHAOS: &str = "x = 3, y = 3, rule = B2/S\n2o$obo$bo!";

#[test]
fn many_files_get_a_line_each_in_order_and_a_bad_one_fails_alone() {
    let sandbox = Sandbox::with(&[
        ("a.rle", CHAOS),
        ("b.rle", "x = 1, y = 1, rule = B9\no!"),
        ("c.rle", GLIDER),
    ]);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(sandbox.path("d.zip")).unwrap());
    for (name, text) in [("e.rle", BLINKER), ("f.rle", GLIDER)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let alone = sandbox.lifeviewer(&["identify", "d.zip", "--json"]).ok();
    assert_eq!(alone.lines().count(), 1, "a zip file alone gives one object");
    let files = ["a.rle", "b.rle", "c.rle", "d.zip"];
    let ran = sandbox.lifeviewer(&[&["identify", "--json", "--seconds", "2"], &files[..]].concat());
    assert_eq!(ran.status, 1);
    assert!(ran.err.contains("b.rle:1:"), "{}", ran.err);
    let lines: Vec<Value> = ran.out.lines().map(|line| line.parse().unwrap()).collect();
    let column = |name: &str| lines.iter().map(|line| line[name].clone()).collect::<Vec<_>>();
    assert_eq!(column("file"), ["a.rle", "b.rle", "c.rle", "d.zip/e.rle", "d.zip/f.rle"]);
    assert_eq!(column("kind")[2..], ["spaceship", "oscillator", "spaceship"]);
    assert!(lines[1]["kind"].is_null() && lines[1]["error"].is_string());
    let keys = |line: &Value| line.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert!(lines.iter().all(|line| keys(line) == keys(&lines[0])));
}

#[test]
fn csv_has_a_header_and_quotes_what_it_must() {
    let sandbox = Sandbox::with(&[("one, two.rle", BLINKER)]);
    let text = sandbox.lifeviewer(&["identify", "one, two.rle", "--csv"]).ok();
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let row = reader.records().next().unwrap().unwrap();
    let field = |name: &str| &row[header.iter().position(|other| other == name).unwrap()];
    assert_eq!(
        ["file", "period_map", "census", "speed"].map(field),
        ["one, two.rle", "1:1 2:4", "xp2_7:1", ""]
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_lines_so_far_and_does_not_wait_for_the_search() {
    let sandbox = Sandbox::with(&[("a.rle", GLIDER), ("b.rle", CHAOS)]);
    let arguments = ["identify", "a.rle", "b.rle", "--seconds", "60"];
    let mut command = sandbox.command(LIFEVIEWER, &arguments);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "a.rle: Spaceship, period 4, c/4 diagonal");
    sandbox.command("sh", &["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(lines.next().is_none());
}

#[test]
fn an_infobox_has_the_figures_and_the_credits() {
    let toad = "#N Toad | p2\n#O Simon Norton and 83bismuth38, 12 May 1970\nx = 4, y = 2\nb3o$3o!";
    let sandbox = Sandbox::with(&[("a.rle", toad)]);
    let text = sandbox.lifeviewer(&["identify", "a.rle", "--infobox"]).ok();
    assert_eq!(
        text.split_whitespace().collect::<Vec<_>>().join(" "),
        "{{Oscillator |name = Toad &#124; p2 |pname = toadp2 |c = 6 |bx = 4 |by = 4 |p = 2 |m = 2 \
         |h = 8 |v = 0.80 |sv = 0.80 |apgcode = xp2_7e |discoverer = Simon Norton \
         |discoverer2 = 83bismuth38 |discoveryear = 1970 }}"
    );
    let diehard = sandbox.lifeviewer(&["identify", "diehard", "--infobox"]).ok();
    assert!(diehard.starts_with("{{Methuselah\n") && diehard.contains("= 130\n"), "{diehard}");
    sandbox
        .lifeviewer(&["identify", "a.rle", "glider", "--infobox"])
        .assert_refused(1, "one pattern");
}

#[test]
fn a_map_gives_the_rotor_one_colour_and_the_stator_another() {
    let sandbox = Sandbox::with(&[("a.rle", BLINKER)]);
    sandbox.lifeviewer(&["identify", "a.rle", "--period-map", "a.png"]).ok();
    let file = BufReader::new(std::fs::File::open(sandbox.path("a.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    // The map is square and fills the height, so these pixels are within its nine cells.
    let middle = |index: usize| (2 + 3 * index) * frame.height as usize / 10;
    let cell = |x, y| &bytes[middle(y) * frame.line_size + 3 * middle(x)..][..3];
    assert_eq!([cell(1, 0), cell(2, 1), cell(1, 2)], [cell(0, 1); 3]);
    assert!(cell(0, 0) != cell(0, 1) && cell(0, 1) != cell(1, 1) && cell(1, 1) != cell(0, 0));

    let ship = sandbox.lifeviewer(&["identify", "glider", "--frequency-map", "b.png"]);
    ship.assert_refused(1, "only an oscillator has maps");
    assert_eq!(sandbox.names(), ["a.png", "a.rle"]);
}
