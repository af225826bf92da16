//! Measures a step back late in a soup, against the cost of getting there from the start.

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
    for (method, script, keys) in
        [("playing", "STEP 50 STOP 100000 AUTOSTART", ""), ("Shift N", "", "shift+n 1 e 5 return")]
    {
        let mut viewer = Viewer::new(&pattern, script, 800, 600)?;
        let time_to_reach = time(|| {
            for key in keys.split_whitespace() {
                viewer.press(key).expect("the soup fits in memory");
            }
            viewer.wait(Duration::from_secs(34)).expect("the soup fits in memory");
        });
        let steps_back: Vec<Duration> = (0..STEPS_BACK)
            .map(|_| time(|| viewer.press("b").expect("it fitted before")))
            .collect();
        assert!(viewer.state().contains(&format!(r#""generation":"{}""#, 100_000 - STEPS_BACK)));
        let mean = steps_back.iter().sum::<Duration>() / STEPS_BACK;
        let slowest = steps_back.iter().max().copied().unwrap_or_default();
        println!(
            "| {method} | {time_to_reach:.0?} | {mean:.1?} | {slowest:.1?} | 1/{:.0} |",
            time_to_reach.div_duration_f64(mean)
        );
    }
    Ok(())
}
