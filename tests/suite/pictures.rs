//! Compares whole pictures with those in `tests/reference`. After a deliberate change, run with
//! `UPDATE_REFERENCES=1` and look at the new ones.

use std::path::Path;

use crate::support::{LIFEVIEWER, Sandbox, in_project, run};

const CASES: [(&str, &str, &str, &str); 6] = [
    ("grid", "glider", "3", "ZOOM 14"),
    ("turned", "gosper-gun", "90", "ZOOM 9.5 ANGLE 30 GRID"),
    ("layers", "puffer-train", "300", "ZOOM 2"),
    ("hex", "snowflake", "6", "GRID ANGLE 10"),
    ("far", "acorn", "1400", "ZOOM -3 LAYERS 1 STARS OFF"),
    ("rim", "torus", "90", "ANGLE 20"),
];

fn load(path: &Path) -> ((u32, u32), Vec<u8>) {
    let file = std::io::BufReader::new(std::fs::File::open(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    ((info.width, info.height), bytes)
}

/// Adapters round differently, so channels may be a little off, and a few may be further.
fn assert_matches_references(backend: &str) {
    let sandbox = Sandbox::with(&[]);
    for (name, pattern, generation, script) in CASES {
        let arguments = [
            "render", pattern, "-g", generation, "--script", script, "--size", "320x200", "-o",
            "a.png",
        ];
        run(sandbox.command(LIFEVIEWER, &arguments).env("WGPU_BACKEND", backend), "").ok();
        let reference = in_project(&format!("tests/reference/{name}.png"));
        if std::env::var_os("UPDATE_REFERENCES").is_some() && backend == "vulkan" {
            std::fs::copy(sandbox.path("a.png"), &reference).unwrap();
        }
        let ((size, drawn), (expected_size, expected)) =
            (load(&sandbox.path("a.png")), load(&reference));
        assert_eq!((size, expected_size), ((320, 200), (320, 200)));
        let wrong = drawn
            .iter()
            .zip(expected)
            .filter(|(drawn, expected)| drawn.abs_diff(*expected) > 6)
            .count();
        assert!(wrong <= 40, "{name} on {backend}: {wrong} channels differ");
    }
}

#[test]
#[ignore = "needs a Vulkan adapter"]
fn vulkan_draws_the_references() {
    assert_matches_references("vulkan");
}

#[test]
#[ignore = "needs a GL adapter"]
fn gl_draws_the_references() {
    assert_matches_references("gl");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn stars_keep_still_across_a_track_loop_and_hide_behind_trails() {
    let glider = lifeviewer::Pattern::read(b"bo$2bo$3o!").unwrap();
    let mut renderer = lifeviewer::Renderer::new().unwrap();
    let mut picture = |script: &str| {
        let mut viewer =
            lifeviewer::Viewer::new(&glider, &format!("AUTOSTART ZOOM 16 {script}"), 400, 300)
                .unwrap();
        viewer.wait(std::time::Duration::from_millis(700)).unwrap();
        renderer.draw(&mut viewer).unwrap();
        renderer.pixels().unwrap()
    };
    // A glider flies down and right, so the top-right corner is only ever sky.
    let sky = |pixels: &[[u8; 3]]| -> Vec<u8> {
        pixels.chunks(400).take(100).flat_map(|row| &row[280..]).map(|pixel| pixel[0]).collect()
    };
    let (tracked, looped) = (picture("STARS TRACK 1/4 1/4"), picture("STARS TRACKLOOP 4 1/4 1/4"));
    assert!(sky(&tracked).iter().filter(|&&red| red > 20).count() > 10, "no stars");
    assert!(sky(&tracked).iter().zip(sky(&looped)).all(|(a, b)| a.abs_diff(b) <= 1));
    assert_ne!(sky(&tracked), sky(&picture("STARS")), "no parallax");

    // Inside a trail, and only there, theme 9 is exactly A00000.
    let (plain, starry) =
        (picture("THEME 9 ZOOM 32 X 5 Y 5"), picture("THEME 9 ZOOM 32 X 5 Y 5 STARS"));
    let trail: Vec<_> =
        plain.iter().zip(&starry).filter(|(plain, _)| **plain == [0xA0, 0, 0]).collect();
    assert!(trail.len() > 10_000 && trail.iter().all(|(plain, starry)| plain == starry));
}

#[test]
fn without_an_adapter_render_names_the_package() {
    let sandbox = Sandbox::with(&[]);
    let mut command = sandbox.command(LIFEVIEWER, &["render", "glider", "-o", "a.png"]);
    run(command.env("WGPU_BACKEND", "noop"), "").assert_refused(1, "mesa-vulkan-drivers");
    assert!(!sandbox.path("a.png").exists());
}
