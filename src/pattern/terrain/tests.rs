//! Tests of reading and writing terrain files, the format of `life` and `life_gui`.

use proptest::prelude::*;

use crate::base::geometry::{Cell, Rect};
use crate::pattern::{Format, Loaded, Pattern};
use crate::testing::{pattern, seeded, written};

fn read(text: &str) -> Result<Loaded, String> {
    Pattern::read(text.as_bytes(), "a", &Default::default())
        .map_err(|diagnostic| diagnostic.to_string())
}

#[test]
fn white_space_and_comments_may_stand_between_any_tokens() {
    let tokens = "Life = { Initial = { Alive = ( -1 , +2 ) , ( 3 , 0 ) ; } ; \
                  Terrain = { Yrange = 0 .. 2 ; Xrange = -1 .. 3 ; } ; Name = \"a#b\" ; } ;";
    for gap in ["", "\r\n\t", " # (9, 9); \"\n"] {
        let pattern = read(&tokens.replace(' ', gap)).unwrap().pattern;
        assert_eq!(
            pattern.cells.positions().collect::<Vec<_>>(),
            [Cell::new(-1, -2), Cell::new(3, 0)]
        );
        assert_eq!(pattern.rule.grid.unwrap().area, Rect::at(Cell::new(-1, -2), Cell::new(5, 3)));
        assert_eq!(pattern.name(), Some("a#b"));
    }
}

#[test]
fn an_error_says_where_it_is_and_what_was_expected() {
    for (text, message) in [
        ("Life = {}\n", "1:10: expected `;`, but found the end of the file"),
        ("Life {};", "1:6: expected `=`, but found `{};`"),
        ("Lfe = {};", "1:1: expected `Life`, but found `Lfe`"),
        ("Life = 3;", "1:8: expected a struct { ... } of Name, Terrain"),
        ("Life = {}; more", "1:12: expected the end of the file, but found `more`"),
        ("Life = {\n Name = \"x\"\n};", "3:1: expected `;`"),
        ("Life = { Name = \"x; };", "1:23: expected a closing `\"`"),
        ("Life = { Name = 3; };", "1:17: expected a quoted string"),
        ("Life = { Name = ; };", "1:17: expected a quoted string"),
        ("Life = { Name = \"a\"; Name = \"b\"; };", "1:22: expected Name only once"),
        (
            "Life = { Chars = { Alve = 3; }; };",
            "1:20: expected Alive or Dead, but found `Alve`; did you mean Alive?",
        ),
        ("Life = { Chars = { Dead = 128; }; };", "1:27: expected an ASCII code from 0 to 127"),
        ("Life = { Colors = { Dead = (1, 2); }; };", "1:28: expected a triple"),
        ("Life = { Colors = { Dead = (1, 2, 256); }; };", "1:28: expected a triple"),
        (
            "Life = { Window = { Xrange = 3..2; }; };",
            "1:30: expected a range low..high, but 3 is above 2",
        ),
        ("Life = { Window = { Xrange = 3; }; };", "1:30: expected a range low..high"),
        (
            "Life = { Window = { Xrange = { }; }; };",
            "1:30: expected `(` or a quoted string or a whole number",
        ),
        ("Life = { Initial = { Alive = (1, 2) (3, 4); }; };", "1:37: expected `,` or `;`"),
        ("Life = { Initial = { Alive = (1, 2, 3); }; };", "1:30: expected a pair (x, y)"),
        (
            "Life = { Initial = { Alive = (1, 99999999999999999999); }; };",
            "1:30: expected a whole number within",
        ),
    ] {
        let found = read(text).expect_err(text);
        assert!(found.starts_with(&format!("a:{message}")), "{text:?} gave {found}");
    }
}

#[test]
fn cells_outside_the_terrain_are_dropped_with_a_warning() {
    let loaded = read("Life = { Initial = { Alive = (0, 0), (0, 1), (5, 5); }; };").unwrap();
    assert_eq!(loaded.pattern.cells.population(), 1);
    let warning = "a:1:38: the cell (0, 1) and 1 more lie outside the terrain and are dropped";
    assert_eq!(loaded.warnings[0].to_string(), warning);
}

#[test]
fn an_unbounded_pattern_stays_unbounded_and_keeps_its_script() {
    let original = pattern("#N Glider\n#C [[ GRID ]]\nx = 3, y = 3\nbo$2bo$3o!");
    let back = pattern(&written(Format::Terrain, &original));
    assert_eq!(written(Format::Rle, &back), written(Format::Rle, &original));
}

#[test]
fn as_rle_a_terrain_keeps_its_name_and_its_cells_places_in_the_grid() {
    let text = "Life = { Name = \"N\"; Terrain = { Xrange = 10..13; Yrange = 0..2; };
                Initial = { Alive = (13, 2); }; };";
    let expected = "#CXRLE Pos=1,-1\n#N N\nx = 1, y = 1, rule = B3/S23:P4,3\no!\n";
    assert_eq!(written(Format::Rle, &pattern(text)), expected);
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    for rule in ["B36/S23", "B3/S23:T9,9"] {
        assert!(
            Format::Terrain.check_can_write(&pattern(&format!("x=1,y=1,rule={rule}\no!"))).is_err()
        );
    }
    let vast = pattern("Life = { Terrain = { Xrange = 0..2000000000; }; };");
    assert!(Format::Rle.check_can_write(&vast).is_err());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_text_panics_the_reader(
        text in "Life ?= ?\\{(Name|Initial|Alive|Window|Xrange|=|= \\{|\\};|\\(1, 2\\)|\\.\\.|[;,(\"#\n é1-]){0,16}"
    ) {
        if let Err(diagnostic) = Pattern::read(text.as_bytes(), "a", &Default::default()) {
            prop_assert!(diagnostic.location.is_some() && !diagnostic.message.starts_with("expected ,"), "{diagnostic}");
        }
    }
}
