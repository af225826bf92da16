//! Files that are too large or try to do harm, and output that has nowhere to go.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};

use flate2::write::GzEncoder;

use crate::support::{GLIDER, LIFEVIEWER, Ran, Sandbox, run};

/// With 1 GB of addresses, so that taking what a file asks for would be the end of it.
fn capped(sandbox: &Sandbox, arguments: &[&str]) -> Ran {
    let mut command =
        sandbox.command("sh", &["-c", r#"ulimit -v 1048576; exec "$@""#, "sh", LIFEVIEWER]);
    run(command.args(arguments).env("RAYON_NUM_THREADS", "2").env("MALLOC_ARENA_MAX", "2"), "")
}

/// Many small members of one gzip file, which inflate to `megabytes` of `text`.
fn bomb(text: &str, megabytes: usize) -> Vec<u8> {
    let mut member = GzEncoder::new(Vec::new(), Default::default());
    member.write_all(text.repeat((1 << 20) / text.len()).as_bytes()).unwrap();
    member.finish().unwrap().repeat(megabytes)
}

const TABLE: &str = "@RULE A\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n";

/// Few nodes, of which nearly every pair meets somewhere.
fn tangled_macrocell() -> Vec<u8> {
    const WIDTH: u64 = 1000;
    let mut text = "[M2]\n".to_owned();
    for node in 0..WIDTH {
        text.extend(
            (0..10).map(|bit| ["*", ".", "*$", ".$"][(node >> bit & 1 | (bit % 2) << 1) as usize]),
        );
        text.push('\n');
    }
    let mut random = 1u64;
    for (level, _) in (4..40).flat_map(|level| (0..WIDTH).map(move |node| (level, node))) {
        let [a, b, c, d] = [0; 4].map(|_| {
            random = random * 48_271 % 0x7FFF_FFFF;
            (level - 4) * WIDTH + random % WIDTH + 1
        });
        text += &format!("{level} {a} {b} {c} {d}\n");
    }
    text.into_bytes()
}

#[test]
fn a_file_past_a_limit_is_refused_by_name() {
    let sandbox = Sandbox::with(&[]);
    File::create(sandbox.path("huge")).unwrap().set_len(1 << 33).unwrap();
    capped(&sandbox, &["run", "huge"])
        .assert_refused(1, "huge: it is larger than the limit of 256 MB");
    capped(&sandbox, &["run", "/dev/zero"]).assert_refused(1, "larger than the limit of 256 MB");
    let rle =
        |rule: &str, cells: &str| format!("x = 1, y = 1, rule = {rule}\n{cells}!").into_bytes();
    for (contents, reason) in [
        (bomb("o", 4000), "inflates to more than the limit of 256 MB"),
        (bomb("#\n", 20), "more lines than the limit of 4194304"),
        (bomb("o", 65), "more symbols of live cells than the limit of 67108864"),
        (rle("B3/S23", "2000000000o"), "longer than the limit of 16777216"),
        (rle("B3/S23", "99999999999o"), "longer than the limit of 16777216"),
        (rle("B3/S23", &"16000000o$".repeat(70)), "more live cells than the limit of 1073741824"),
        (rle("B3/S23", &"o64b".repeat(2_000_000)), "needs more than 128 MB"),
        (rle("A", &format!("o!\n{TABLE}{}", "100000\n".repeat(270_000))), "limit of 262144"),
        (tangled_macrocell(), "unfold into more than the limit"),
        (rle("R501,C0,M0,S1..2,B1..2,NM", "o"), "500"),
        (rle(&"B3".repeat(3_000_000), "o"), "longer than the limit of 4194304"),
        (
            format!("#CXRLE Gen={}\n{GLIDER}", "9".repeat(20_000)).into_bytes(),
            "limit of 10000 digits",
        ),
        (
            b"#C [[ RLE a 2o$2bo$bobo! PASTE a[1000000] ]]\nx = 1, y = 1, rule = B2/S\no!".to_vec(),
            "limit of about a second",
        ),
    ] {
        fs::write(sandbox.path("a"), contents).unwrap();
        let ran = capped(&sandbox, &["run", "a"]);
        assert!(ran.err.contains("error: a:"), "{}", ran.err);
        ran.assert_refused(1, reason);
    }
}

#[test]
fn a_trusted_file_may_be_larger_and_a_header_claims_nothing() {
    let claim =
        "x = 1000000000000, y = 1000000000000, rule = B3/S23:P2000000000,2000000000\n2o$2o!";
    let sandbox = Sandbox::with(&[("long", "x = 1, y = 1\n17000000o!"), ("claim", claim)]);
    assert_eq!(
        sandbox.lifeviewer(&["run", "long", "--any-size", "--json"]).json()["population"],
        "17000000"
    );
    assert_eq!(capped(&sandbox, &["run", "claim", "-g", "9", "--json"]).json()["population"], "4");
}

#[test]
fn a_script_past_a_limit_is_a_fault_and_the_pattern_opens() {
    let sandbox = Sandbox::with(&[]);
    for (script, reason) in [
        ("GRID ".repeat(300_000), "longer than the limit of 1 MB"),
        ("\"a ".repeat(300_000), "no closing quote"),
        ("BOGUS ".repeat(150_000), "after 100 faults"),
        ("ARROW 0 0 1 1 8 ".repeat(2001), "limit of 2000 labels"),
        (format!("TITLE \"{}\"", "#R".repeat(100_000)), "limit of 4096 characters"),
        (format!("POLYFILL {}8", "0 1 ".repeat(10_001)), "limit of 10000 points"),
        ("PASTE o! 0 0 ".repeat(10_001), "limit of 10000 pastes"),
        ("PASTEMODE ONE PASTE 5000b5000$o!".to_owned(), "limit of 16777216 pasted cells"),
        (
            (1..40).fold("RECIPE r0 1".to_owned(), |all, n| {
                format!("{all} RECIPE r{n} 1 r{0} r{0}", n - 1)
            }),
            "limit of 4194304 gaps",
        ),
    ] {
        fs::write(sandbox.path("a"), format!("#C [[ {script} ]]\n{GLIDER}")).unwrap();
        let ran = capped(&sandbox, &["check", "a", "--json"]);
        assert!(
            ran.status == 1 && ran.out.contains(r#""loaded":true"#) && ran.out.contains(reason),
            "{reason}: {ran:?}"
        );
    }
}

#[test]
fn a_pattern_that_outgrows_the_process_is_stopped_not_killed() {
    let sandbox = Sandbox::with(&[("a", "x = 4, y = 3, rule = B2/S\n2o$2bo$bobo!")]);
    capped(&sandbox, &["run", "a", "-g", "1e6", "--max-memory", "8M"])
        .assert_refused(1, "needs more than 8 MB");
}

#[test]
fn a_rules_name_reaches_no_other_folder() {
    let sandbox = Sandbox::with(&[("outside.rule", &format!("{TABLE}100000"))]);
    fs::create_dir(sandbox.path("in")).unwrap();
    for name in ["../outside".to_owned(), sandbox.path("outside").to_string_lossy().into_owned()] {
        fs::write(sandbox.path("in/a.rle"), format!("x = 1, y = 1, rule = {name}\no!")).unwrap();
        sandbox.lifeviewer(&["run", "in/a.rle"]).assert_refused(1, "cannot use the rule");
    }
}

#[test]
#[ignore = "needs the program script"]
fn control_characters_never_reach_a_terminal() {
    let pattern = "#N \x1b]0;name\x07\n#C \u{9b}2J [[ \x1b]1 TITLE \"\x1b]2\" LABEL 0 0 32 \"\x1b]3\" ]]\nx = 1, y = 1\no!";
    let sandbox =
        Sandbox::with(&[("a\x1b]4.rle", pattern), ("b.rle", "x = 1, y = 1, rule = \x1b]5\no!")]);
    for arguments in
        ["run a* -o -", "check a*", "check a* --json", "identify a*", "a*", "run b.rle"]
    {
        let line = format!("TERM=dumb {LIFEVIEWER} {arguments}");
        let shown = run(&mut sandbox.command("script", &["-qc", &line, "/dev/null"]), "").out;
        assert!(
            shown.len() > 20 && !shown.contains("\x1b]") && !shown.contains(['\x07', '\u{9b}']),
            "{arguments}: {shown:?}"
        );
    }
}

#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_none() {
    let sandbox = Sandbox::with(&[("a.rle", GLIDER), ("a.lvtest", "load a.rle\nprint\nprint")]);
    let status = |command: &mut Command| {
        let output = command.stderr(Stdio::piped()).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    for arguments in [
        &["run", "a.rle", "-o", "-"][..],
        &["run", "a.rle", "--csv"],
        &["check", "a.rle"],
        &["identify", "a.rle"],
        &["test", "a.lvtest"],
        &["--list"],
        &["man"],
        &["completions", "zsh"],
    ] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let (code, said) = status(sandbox.command(LIFEVIEWER, arguments).stdout(full));
        assert!(code == Some(1) && said.contains("No space left"), "{arguments:?}: {said}");
        let (_, closed) = std::io::pipe().unwrap();
        let (code, said) = status(sandbox.command(LIFEVIEWER, arguments).stdout(closed));
        assert!(code == Some(0) && !said.contains("error"), "{arguments:?}: {said}");
    }
}

#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file() {
    let sandbox = Sandbox::with(&[("a.rle", "old")]);
    let mut command =
        sandbox.command("sh", &["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$@""#, "sh", LIFEVIEWER]);
    run(command.args(["run", "acorn", "-g", "5000", "-o", "a.rle"]), "")
        .assert_refused(1, "a.rle: cannot write it");
    assert_eq!((sandbox.read("a.rle").as_str(), sandbox.names().len()), ("old", 1));
}
