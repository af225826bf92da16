//! Compares results with Golly's, and opens all that Golly comes with.

use std::path::{Path, PathBuf};

use crate::support::{Sandbox, run};

const GOLLY: &str = "/usr/share/golly";

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    /// About two in five of the characters.
    fn some(&mut self, characters: &str) -> String {
        characters.chars().filter(|_| self.below(5) < 2).collect()
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    /// Counts from 2 to 6, with letters.
    fn isotropic(&mut self) -> String {
        let letters = ["aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn"];
        let counts = (2..).zip(letters).map(|(count, letters)| match self.some(letters) {
            chosen if chosen.is_empty() => count.to_string(),
            chosen => format!("{count}{}{chosen}", self.pick(&["", "-"])),
        });
        counts.collect()
    }

    fn grid(&mut self) -> &'static str {
        self.pick(&[
            "",
            "",
            ":P70,66",
            ":T70+9,66",
            ":T66,70-3",
            ":K70*+1,66",
            ":K70,67*",
            ":C70,66",
            ":S67",
        ])
    }
}

/// The cells of an RLE file, with its header and line breaks left out.
fn body(text: &str) -> String {
    text.lines()
        .filter(|line| !line.starts_with(['#', 'x']))
        .collect::<String>()
        .replace('b', ".")
        .replace('o', "A")
}

/// Runs a soup in both programs. `file` is the rule's, if it needs one.
fn assert_as_in_golly(algorithm: &str, rule: &str, states: usize, file: &str, dice: &mut Dice) {
    let mut cell = || match (dice.below(2), dice.below(2) * dice.below(states - 1)) {
        (0, _) => ".".to_owned(),
        (_, more) => format!("{}{}", ["", "p"][more / 24], char::from(b'A' + (more % 24) as u8)),
    };
    let rows: Vec<String> = (0..66).map(|_| (0..66).map(|_| cell()).collect()).collect();
    let soup = format!("x = 66, y = 66, rule = {rule}\n{}!\n", rows.join("$\n"));
    let sandbox = Sandbox::with(&[("a.rle", &soup), ("Random.rule", file)]);
    let rules = if file.is_empty() { format!("{GOLLY}/Rules/") } else { "./".to_owned() };
    let arguments = ["-a", algorithm, "-s", &rules, "-m", "21", "-o", "theirs.rle", "a.rle"];
    run(&mut sandbox.command("bgolly", &arguments), "").ok();
    for engine in ["tiles", "hashlife"] {
        let ours =
            sandbox.lifeviewer(&["run", "a.rle", "-g", "21", "--engine", engine, "-o", "-"]).ok();
        assert_eq!(body(&ours), body(&sandbox.read("theirs.rle")), "{rule} in {engine}\n{file}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn random_rules_evolve_as_in_golly() {
    let dice = &mut Dice(1);
    for _ in 0..6 {
        let map: String =
            (0..84).map(|_| dice.pick(&["A", "B", "C", "g", "Q", "I", "w", "7", "+"])).collect();
        let (range, low) = (2 + dice.below(5), 3 + dice.below(5));
        let cases = [
            (
                "QuickLife",
                format!("B3{}/S{}{}", dice.some("45678"), dice.some("012345678"), dice.grid()),
                2,
            ),
            ("QuickLife", format!("B0{}/S{}", dice.some("12345678"), dice.some("012345678")), 2),
            ("QuickLife", format!("B0{}/S{}H", dice.some("123456"), dice.some("0123456")), 2),
            (
                "QuickLife",
                format!("B{}/S{}V{}", dice.some("1234"), dice.some("01234"), dice.grid()),
                2,
            ),
            ("QuickLife", format!("B{}/S{}{}", dice.isotropic(), dice.isotropic(), dice.grid()), 2),
            (
                "QuickLife",
                format!("B0{}/S{}{}", dice.isotropic(), dice.isotropic(), dice.some("8")),
                2,
            ),
            ("QuickLife", format!("MAPA{map}A{}", dice.grid()), 2),
            ("QuickLife", format!("W{}", 2 * dice.below(128)), 2),
            (
                "Generations",
                format!("{}/{}/5{}", dice.isotropic(), dice.isotropic(), dice.grid()),
                5,
            ),
            ("Generations", format!("{}/2{}/30H", dice.some("0123456"), dice.some("3456")), 30),
            ("Generations", format!("MAPA{}A/3", &map[..20]), 3),
            (
                "Larger than Life",
                format!(
                    "R{range},C3,M{},S{low}..12,B{low}..{},N{}{}",
                    dice.below(2),
                    low + 4,
                    dice.pick(&["M", "N", "C"]),
                    dice.pick(&[":T70,66", ":P66,80"])
                ),
                3,
            ),
            ("JvN", format!("JvN29{}", dice.grid()), 29),
            ("JvN", "Nobili32".to_owned(), 32),
            ("JvN", "Hutton32".to_owned(), 32),
            // Golly has rule files for these, and ours are built in.
            ("RuleLoader", format!("LifeHistory{}", dice.grid()), 7),
            ("RuleLoader", "WireWorld".to_owned(), 4),
            ("RuleLoader", "Langtons-Ant".to_owned(), 10),
            (
                "RuleLoader",
                dice.pick(&["Codd", "Byl-Loop", "Banks-II", "Worm-1040512"]).to_owned(),
                3,
            ),
        ];
        for (algorithm, rule, states) in cases {
            assert_as_in_golly(algorithm, &rule, states, "", dice);
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn random_tables_evolve_as_in_golly() {
    let dice = &mut Dice(2);
    for (neighbourhood, size, symmetries) in [
        ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
        ("Moore", 8, "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute"),
        ("hexagonal", 6, "rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("oneDimensional", 2, "none reflect"),
    ] {
        for symmetry in symmetries.split(' ') {
            let mut file = format!(
                "@RULE Random\n@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n"
            );
            file += "var a={3,1,2}\nvar b={0,a}\nvar c={1,0}\nvar d={b}\nvar e={b}\n";
            for _ in 0..12 {
                let others: Vec<&str> = (0..size)
                    .map(|_| dice.pick(&["0", "0", "1", "a", "b", "c", "d", "e"]))
                    .collect();
                file += &format!(
                    "{},a,{},{}\n",
                    others[0],
                    others[1..].join(","),
                    dice.pick(&["0", "2", "a", others[1]])
                );
            }
            assert_as_in_golly("RuleLoader", "Random", 4, &file, dice);
        }
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs Debian's golly package"]
fn every_pattern_and_rule_of_gollys_opens() {
    let mut files = files_under(&Path::new(GOLLY).join("Patterns"));
    // One zip file holds nothing but a Lua script.
    files.retain(|path| {
        path.extension().unwrap() != "lua"
            && !path.ends_with("unit-fraction-orthogonal-spaceships.zip")
    });
    let rules = files_under(&Path::new(GOLLY).join("Rules")).into_iter();
    files.extend(rules.filter(|path| {
        path.extension().is_some_and(|kind| kind == "rule") && !path.ends_with("Worm-shared.rule")
    }));
    assert!(files.len() > 300);
    for path in files {
        lifeviewer::Pattern::open(&path).unwrap();
    }
}
