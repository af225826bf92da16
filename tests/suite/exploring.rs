//! `identify`, `run --csv`, the tracking check, folders, and saving from the viewer.

use std::fs;
use std::io::Write;

use crate::support::{GLIDER, LIFEVIEWER, Sandbox, run};

#[test]
fn identify_reports_in_words_or_json_and_gives_up_in_time() {
    let sandbox = Sandbox::with(&[("a.rle", GLIDER)]);
    let words = sandbox.lifeviewer(&["identify", "a.rle"]).ok();
    assert!(
        words.starts_with("Spaceship\n") && words.contains("[[ TRACKLOOP 4 1/4 1/4 ]]"),
        "{words}"
    );
    let ash = sandbox.lifeviewer(&["identify", "diehard", "-g", "100", "--json"]).json();
    assert_eq!((ash["kind"].as_str(), ash["generations"].as_u64()), (Some("empty"), Some(30)));
    // Under Seeds, these cells fill a torus with chaos that does not repeat.
    let chaos = "x = 4, y = 3, rule = B2/S:T200,200\n2o$o2bo$b3o!";
    let sandbox = Sandbox::with(&[("b.rle", chaos)]);
    let unknown = sandbox.lifeviewer(&["identify", "b.rle", "--seconds", "0.1", "--json"]).json();
    assert_eq!(unknown["kind"], "unknown");
    assert!(unknown["last_population"].as_u64() > Some(0), "{unknown}");
}

#[test]
fn csv_has_a_row_for_every_generation() {
    let sandbox = Sandbox::with(&[(
        "a.rle",
        "#CXRLE Gen=7\n#C [[ PASTET 2 PASTE 2o$2o! 9 9 ]]\nx = 3, y = 1\n3o!",
    )]);
    let expected = "generation,population,births,deaths\n7,3,0,0\n8,3,2,2\n9,7,6,2\n10,7,2,2\n";
    assert_eq!(sandbox.lifeviewer(&["run", "a.rle", "-g", "3", "--csv"]).ok(), expected);
    sandbox.lifeviewer(&["run", "a.rle", "-g", "3", "--csv", "a.csv", "--engine", "tiles"]).ok();
    assert_eq!(sandbox.read("a.csv"), expected);
}

#[test]
fn check_gives_the_tracking_that_fits() {
    let sandbox =
        Sandbox::with(&[("a.rle", GLIDER), ("walled.rle", &GLIDER.replace("S23", "S23:P100,100"))]);
    let advice = |pattern: &str, script: &str| {
        let report = sandbox.lifeviewer(&["check", pattern, "--json", "--script", script]).json();
        let fault = report["diagnostics"].get(0).cloned()?;
        assert_eq!(
            (fault["severity"].as_str(), fault["column"].as_u64()),
            (Some("warning"), Some(1))
        );
        Some(fault["message"].as_str().unwrap().to_owned())
    };
    for fitting in ["TRACK 0.25 0.25", "TRACKLOOP 8 1/4 1/4"] {
        assert_eq!(advice("a.rle", fitting), None);
    }
    assert!(advice("a.rle", "TRACK 1/4 -1/4").unwrap().ends_with("write TRACK 1/4 1/4"));
    assert!(advice("a.rle", "TRACKLOOP 6 1/4 1/4").unwrap().ends_with("write TRACKLOOP 4 1/4 1/4"));
    assert_eq!(advice("puffer-train", "TRACK 1/2 0"), None);
    assert!(advice("puffer-train", "TRACKLOOP 7 1/2 0").unwrap().ends_with("a multiple of 2"));
    assert_eq!(advice("walled.rle", "TRACKLOOP 4 1/4 1/4"), None);
    assert!(advice("puffer-train", "TRACK 0.4 0").unwrap().contains("1/2 in the east"));
}

#[test]
fn folders_and_zip_files_are_opened_out() {
    let sandbox = Sandbox::with(&[]);
    fs::create_dir_all(sandbox.path("all/deep")).unwrap();
    fs::create_dir(sandbox.path("none")).unwrap();
    for (name, text) in [
        ("all/a.rle", "o!"),
        ("all/B.rle", "x = 1, y = 1, rule = B9\no!"),
        ("all/notes.txt", "?"),
        ("all/deep/c.cells", "OO"),
    ] {
        fs::write(sandbox.path(name), text).unwrap();
    }
    let mut zip = zip::ZipWriter::new(fs::File::create(sandbox.path("all/z.zip")).unwrap());
    for (name, text) in [("d.rle", "3o!"), ("/etc/../e.rle", "4o!")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    let ran = sandbox.lifeviewer(&["check", "all", "--json"]);
    let loaded: Vec<bool> = ran.out.lines().map(|line| line.contains(r#""loaded":true"#)).collect();
    assert_eq!((ran.status, loaded), (1, vec![true, false, true, true, true]), "{}", ran.out);
    sandbox.lifeviewer(&["check", "none"]).assert_refused(1, "holds no pattern files");
    sandbox.lifeviewer(&["test", "none"]).assert_refused(1, "holds no .lvtest files");
    sandbox.script(
        "load all\nkey pagedown\nexpect panel faults\nexpect population 1\nkey pagedown\nexpect population 2\n\
         key pagedown pagedown\nexpect population 4\nexpect page 5\nkey pagedown pageup pageup\nexpect population 3",
    );
}

#[test]
fn saving_asks_before_it_replaces_and_keeps_what_was_drawn() {
    let soup = "#C [[ RANDOMIZE RANDWIDTH 4 RANDHEIGHT 4 ]]\nx = 1, y = 1\no!";
    let sandbox = Sandbox::with(&[("a.rle", GLIDER), ("soup.rle", soup)]);
    let draw = "load a.rle ZOOM 20\nkey f2\nclick 100 100\n";
    sandbox.script(&format!("{draw}key ctrl+s return esc\nexpect unsaved true"));
    assert_eq!(sandbox.read("a.rle"), GLIDER);
    sandbox.script(&format!(
        "{draw}key ctrl+s\ntype b.png\nkey return\nexpect dialog.refused true\nexpect unsaved true"
    ));
    sandbox.script(&format!(
        "{draw}key ctrl+q return return return\nexpect closed true\nload a.rle\nexpect population 6"
    ));

    // An edit in a later generation is saved with that generation.
    sandbox.script("load a.rle ZOOM 20\nkey space f2\nclick 100 500\nkey r ctrl+q return return\nexpect closed true");
    assert!(sandbox.read("a-1.rle").contains("Gen=1"));
    sandbox.script(
        "load soup.rle\nkey ctrl+a delete ctrl+s return return\nload soup.rle\nexpect population 0",
    );
}

#[test]
fn only_an_earlier_version_of_the_same_drawing_is_replaced_unasked() {
    let sandbox = Sandbox::with(&[]);
    let draw = "key alt+n\nclick 100 100\nkey ctrl+s return\n";
    sandbox.script(&format!(
        "load glider\n{draw}click 300 100\nkey ctrl+s return\nexpect unsaved false\n\
         {draw}expect dialog.marked \"Replace it\"\nload untitled.rle\nexpect population 2"
    ));
    // What is saved on leaving is what was drawn, not what has become of it.
    sandbox.script("load untitled.rle\nkey f2\nclick 9 9\nkey space ctrl+q return return return\nload untitled.rle\nexpect population 3");
}

#[test]
#[ignore = "needs bgolly"]
fn a_bgolly_script_prints_what_bgolly_prints() {
    let script = "load a.rle\nshow\nstep 5000\nedges\nget 1251 1252\nget 0 0\ngetnext 0 1252\ngetnext 0 0\n\
                  copy 1249 1249 1260 1260\nshowcut\npaste 7 7\nstep 4\nset -5 -5\nset -4 -5\nset -3 -5\nset 9 9\nunset 9 9\n\
                  step 1\nedges\ncut -9 -9 -1 -1\nsetmaxmem 100\nload gun.rle\nstep 12000\nedges\nhelp\nquit\nshow\n";
    let gun = "x = 36, y = 9, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
               2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n";
    let sandbox = Sandbox::with(&[("a.rle", GLIDER), ("gun.rle", gun), ("script", script)]);
    let theirs = run(&mut sandbox.command("bgolly", &["--exec", "script"]), "").out;
    let ours = run(&mut sandbox.command(LIFEVIEWER, &["test", "script"]), "").ok();
    // Its first two lines name the program and repeat its arguments.
    assert_eq!(ours.lines().collect::<Vec<_>>(), theirs.lines().skip(2).collect::<Vec<_>>());
}
