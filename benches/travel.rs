//! What a step back costs late in a soup, beside the cost of getting there from the start.

mod common;

use std::error::Error;
use std::time::Duration;

use common::{soup, time};
use lifeviewer::{Pattern, Viewer};

const STEPS_BACK: u32 = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let pattern = Pattern::read(soup(512, "B3/S23").as_bytes())?;
    println!("Generation 100,000 of a 512×512 soup\n");
    println!(
        "| reached by | that took | a step back, mean | slowest | ratio |\n|---|---|---|---|---|"
    );
    for (way, script, keys) in
        [("playing", "STEP 50 STOP 100000 AUTOSTART", ""), ("Shift N", "", "shift+n 1 e 5 return")]
    {
        let mut viewer = Viewer::new(&pattern, script, 800, 600)?;
        let there = time(|| {
            keys.split_whitespace()
                .for_each(|key| viewer.press(key).expect("the soup fits in memory"));
            viewer.wait(Duration::from_secs(34)).expect("the soup fits in memory");
        });
        let backs: Vec<Duration> = (0..STEPS_BACK)
            .map(|_| time(|| viewer.press("b").expect("it fitted before")))
            .collect();
        assert!(viewer.state().contains(&format!(r#""generation":"{}""#, 100_000 - STEPS_BACK)));
        let (mean, slowest) = (
            backs.iter().sum::<Duration>() / STEPS_BACK,
            backs.iter().max().copied().unwrap_or_default(),
        );
        println!(
            "| {way} | {there:.0?} | {mean:.1?} | {slowest:.1?} | 1/{:.0} |",
            there.div_duration_f64(mean)
        );
    }
    Ok(())
}
