//! The names that people write for well-known rules.

use crate::diagnostic::did_you_mean;

const ALIASES: &[(&[&str], &str)] = &[
    (&["Life", "Conway's Life", "Conway"], "B3/S23"),
    (&["HighLife"], "B36/S23"),
    (&["Day & Night", "Day and Night"], "B3678/S34678"),
    (&["Seeds"], "B2/S"),
    (&["2x2"], "B36/S125"),
    (&["34 Life", "3-4 Life"], "B34/S34"),
    (&["Morley", "Move"], "B368/S245"),
    (&["Life without Death", "Flakes"], "B3/S012345678"),
    (&["DryLife"], "B37/S23"),
    (&["Pedestrian Life"], "B38/S23"),
    (&["EightLife"], "B3/S238"),
    (&["HoneyLife"], "B38/S238"),
    (&["DotLife"], "B3/S023"),
    (&["LowDeath"], "B368/S238"),
    (&["Flock"], "B3/S12"),
    (&["Maze"], "B3/S12345"),
    (&["Mazectric"], "B3/S1234"),
    (&["Coral"], "B3/S45678"),
    (&["Diamoeba"], "B35678/S5678"),
    (&["Amoeba"], "B357/S1358"),
    (&["Anneal"], "B4678/S35678"),
    (&["Replicator"], "B1357/S1357"),
    (&["Fredkin"], "B1357/S02468"),
    (&["Gnarl"], "B1/S1"),
    (&["LongLife"], "B345/S5"),
    (&["Serviettes", "Persian Rug"], "B234/S"),
    (&["Live Free or Die"], "B2/S0"),
    (&["AntiLife"], "B0123478/S01234678"),
    (&["Hexagonal Life"], "B2/S34H"),
];

/// The rule string that `name` stands for, whatever its case.
pub fn expand(name: &str) -> Option<&'static str> {
    ALIASES
        .iter()
        .find(|(names, _)| names.iter().any(|known| known.eq_ignore_ascii_case(name)))
        .map(|&(_, rule)| rule)
}

pub fn suggestion(name: &str) -> String {
    did_you_mean(name, ALIASES.iter().flat_map(|(names, _)| names.iter().copied()))
}
