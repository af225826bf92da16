//! Replaces the pattern by random cells in a random rule, as the script's RAND words say.

use crate::base::rng::Random;
use crate::pattern::Pattern;
use crate::rule::{Family, Rule, Tiling};
use crate::script::Randomness;
use crate::simulation;
use crate::viewer::Viewer;

impl Viewer {
    pub(super) fn shuffle(&mut self) {
        let randomness = &self.script.settings.randomness;
        let mut random = Random::of_parts([self.pattern.rule.seed, self.playback.moment.resets]);
        let old = &self.pattern.rule;
        let spelt = random_rule(old, randomness, &mut random).filter(|_| !randomness.keeps_rule);
        let mut rule = spelt
            .and_then(|text| text.parse::<Rule>().ok())
            .map_or_else(|| old.clone(), |rule| rule.on(old.grid));
        rule.seed = random.bits();
        let notice = format!("Random cells in {rule}");
        let mut pattern = Pattern::new(Default::default(), rule);
        simulation::fill(&mut pattern, randomness, randomness.fill_states.unwrap_or(256), || {
            random.fraction()
        });
        self.become_untitled(pattern, self.script.clone());
        self.notify(&notice);
    }
}

/// Another rule like `rule`, for the families whose rules are lists or tables.
fn random_rule(rule: &Rule, randomness: &Randomness, random: &mut Random) -> Option<String> {
    let (size, suffix) = match rule.tiling() {
        Tiling::Square => (8, ""),
        Tiling::Hex => (6, "H"),
        Tiling::Triangular => return None,
    };
    // Without B0 in it, every family can take the rule.
    let [birth, survival] = [0, 1].map(|list| -> String {
        let counts =
            (1 - list..=size).filter(|&count| random.fraction() < randomness.chances[list][count]);
        counts.map(|count| count.to_string()).collect()
    });
    match rule.family() {
        Family::Plain => Some(format!("B{birth}/S{survival}{suffix}")),
        Family::Generations => Some(format!("{survival}/{birth}/{}{suffix}", rule.states())),
        Family::History => Some(format!("B{birth}/S{survival}{suffix}History")),
        Family::Margolus => Some(format!("M{}", random_table(randomness, random))),
        Family::Particles => Some(format!("2PCA4,{}", random_table(randomness, random))),
        _ => None,
    }
}

fn random_table(randomness: &Randomness, random: &mut Random) -> String {
    let mut unused: Vec<u8> = (1..16).collect();
    let entries = (1..16u8).map(|block| {
        let fits =
            |entry: &u8| !randomness.keeps_population || entry.count_ones() == block.count_ones();
        let choices: Vec<u8> = unused.iter().copied().filter(fits).collect();
        let entry = choices[(random.fraction() * choices.len() as f64) as usize];
        unused.retain(|&other| !randomness.is_reversible || other != entry);
        format!(",{entry}")
    });
    format!("0{}", entries.collect::<String>())
}
