//! Fills in the LifeWiki template that suits a pattern. As LifeWiki asks, a parameter whose value
//! is not known is left out.

use std::path::Path;

use crate::analysis::{Certainty, Cycle, Identity, Motion, RegularGrowth};
use crate::pattern::Pattern;
use crate::rule::Tiling;

/// Martin Gardner's methuselahs take longer than this to settle.
const METHUSELAH_LIFESPAN: u64 = 50;
/// The template has room for this many discoverers.
const DISCOVERERS: [&str; 5] =
    ["discoverer", "discoverer2", "discoverer3", "discoverer4", "discoverer5"];
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// A parameter's name, and its value if that is known.
type Parameter = (&'static str, Option<String>);

/// The template for `pattern`, which was read from `path`, as wiki text.
pub fn infobox(identity: &Identity, pattern: &Pattern, path: &Path) -> String {
    let file_name = path.file_stem().filter(|&stem| stem != "-").unwrap_or_default();
    let name = pattern.name().map_or(file_name.to_string_lossy(), Into::into);
    let page_name = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let (template, figures) = template(identity, pattern.rule.tiling());
    // LifeWiki gives the least population of a pattern that repeats, and the box round its phases.
    let (cells, size) = match identity.cycle().filter(|cycle| cycle.settles == 0) {
        Some(cycle) => (cycle.figures.alive.min.into(), Some(cycle.figures.extent)),
        None => (pattern.cells.population(), pattern.cells.bounds().map(|bounds| bounds.size())),
    };
    let common = [
        ("name", Some(escaped(&name))),
        ("pname", Some(page_name)),
        ("c", Some(cells.to_string())),
        ("bx", size.map(|size| size.x.to_string())),
        ("by", size.map(|size| size.y.to_string())),
    ];

    let mut text = format!("{{{{{template}\n");
    for (name, value) in common.into_iter().chain(figures).chain(discovery(pattern)) {
        text.extend(value.map(|value| format!("|{name:<12} = {value}\n")));
    }
    text += "}}\n";
    if let Identity::GrowsRegularly(RegularGrowth { certainty: Certainty::Likely, .. }) = identity {
        text += "<!-- The kind and its figures are probable, but were not confirmed. -->\n";
    }
    if !pattern.rule.is_life() {
        text += &format!("<!-- The rule is {}. -->\n", escaped(&pattern.rule.to_string()));
    }
    text
}

/// The name of the template, and the parameters that only it has.
fn template(identity: &Identity, tiling: Tiling) -> (&'static str, Vec<Parameter>) {
    match identity {
        Identity::Repeats(cycle) if cycle.settles == 0 => template_of_cycle(cycle, tiling),
        Identity::GrowsRegularly(growth) => {
            let mut figures = vec![("p", Some(growth.period.to_string()))];
            figures.extend(of_motion(Motion::of_engine(growth), tiling));
            (if growth.is_gun { "Gun" } else { "Puffer" }, figures)
        }
        Identity::Empty(_) | Identity::Repeats(_) | Identity::Settles(_)
            if identity.generations() > METHUSELAH_LIFESPAN =>
        {
            ("Methuselah", vec![("l", Some(identity.generations().to_string()))])
        }
        _ => ("Pattern", Vec::new()),
    }
}

fn template_of_cycle(cycle: &Cycle, tiling: Tiling) -> (&'static str, Vec<Parameter>) {
    let apgcode = ("apgcode", cycle.apgcode.clone());
    let Some(heat) = cycle.figures.heat else { return ("Stilllife", vec![apgcode]) };
    let motion = Motion::of_cycle(cycle);
    let mut figures = vec![
        ("p", Some(cycle.period.to_string())),
        ("m", cycle.figures.modulus.as_ref().map(|modulus| modulus.generations.to_string())),
    ];
    figures.extend(of_motion(motion, tiling));
    figures.extend([
        ("h", Some(((heat.mean() * 10.0).round() / 10.0).to_string())),
        ("v", cycle.volatility().map(ratio)),
        ("sv", cycle.strict_volatility().map(ratio)),
        apgcode,
    ]);
    (if motion.is_some() { "Spaceship" } else { "Oscillator" }, figures)
}

fn of_motion(motion: Option<Motion>, tiling: Tiling) -> Vec<Parameter> {
    let Some(motion) = motion else { return Vec::new() };
    let direction = motion.direction(tiling).map(|word| word[..1].to_uppercase() + &word[1..]);
    vec![
        ("dir", direction),
        ("slope", motion.slope(tiling).filter(|_| motion.is_oblique())),
        ("s", Some(motion.reduced_speed())),
    ]
}

/// Writes a ratio with two decimal places, or as many more as tell it from zero.
fn ratio(value: f64) -> String {
    let scaled = |places: i32| (value * 10f64.powi(places)).round();
    let places = (2..=f64::DIGITS as i32).find(|&places| scaled(places) > 0.0).unwrap_or(2);
    format!("{:.*}", places as usize, scaled(places) / 10f64.powi(places))
}

/// The discoverers and the year, from a comment such as `#O Dean Hickerson, 12 May 1997`.
fn discovery(pattern: &Pattern) -> Vec<Parameter> {
    let credit = pattern.comments.iter().find_map(|comment| {
        let text = comment.text();
        text.strip_prefix("#O ").or_else(|| comment.prose().strip_prefix("Author:"))
    });
    let credit = credit.unwrap_or_default().replace(" and ", ",").replace(" with ", ",");
    let parts = credit.split([',', ';', '&', '(', ')']).map(str::trim);
    let people = parts.map(without_date).filter(|person| !person.is_empty());
    let mut parameters: Vec<Parameter> =
        DISCOVERERS.into_iter().zip(people.map(|person| Some(escaped(&person)))).collect();
    let is_year = |word: &&str| word.parse().is_ok_and(|year: u32| (1900..2200).contains(&year));
    let year = credit.split(|letter: char| !letter.is_alphanumeric()).find(is_year);
    parameters.push(("discoveryear", year.map(str::to_owned)));
    parameters
}

/// Drops the date that `text` ends with or consists of. A name may start with a digit or a month,
/// as in `83bismuth38` and `April Smith`, so only the last words are looked at.
fn without_date(text: &str) -> String {
    let is_of_date = |word: &str| {
        let word = word.trim_end_matches('.');
        let is_month = word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word));
        is_month || !word.contains(char::is_alphabetic)
    };
    let mut words: Vec<&str> = text.split_whitespace().collect();
    if words.last().is_some_and(|last| last.ends_with(|letter: char| letter.is_ascii_digit())) {
        while words.pop_if(|word| is_of_date(word)).is_some() {}
    }
    words.join(" ")
}

/// Replaces the characters that would end a parameter, a template or a comment.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '|' | '{' | '}' | '[' | ']' | '<' | '>' => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
