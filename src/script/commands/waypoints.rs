//! Commands for waypoints and points of interest.

use super::{Command, command, no_op};
use crate::script::parameter::{UNLIMITED, real, whole};
use crate::script::reader::{Reader, Scope};
use crate::script::{Arrival, Given, Poi, View, Waypoint};

/// The shortest PAUSE, in seconds.
const ONE_FRAME: f64 = 0.016;

pub static COMMANDS: &[Command] = &[
    command("T", "n", "a waypoint at a generation", at_generation),
    command("PAUSE", "s", "a waypoint after some seconds", |r| {
        // The waypoint starts even if its time is wrong, so that the settings after it do not go to
        // the one before.
        let seconds = r.number(real("s", 0.0, UNLIMITED));
        start_waypoint(r, Arrival::AfterSeconds(seconds.unwrap_or(0.0).max(ONE_FRAME)));
        seconds.map(drop)
    }),
    command("LINEAR", "ALL|X|Y|ZOOM", "move at a steady pace", |r| easing(r, true)),
    command("BEZIER", "ALL|X|Y|ZOOM", "ease in and out", |r| easing(r, false)),
    no_op("TIME", "has no effect"),
    command("POI", "[INITIAL]", "a point of interest", |r| {
        let index = r.settings.pois.len();
        r.settings.pois.push(Poi::default());
        r.scope = Scope::Poi(index);
        if r.eat_word("INITIAL") {
            r.check_once(Scope::Opening, "POI INITIAL", false);
            r.settings.initial_poi = Some(index);
        }
        Some(())
    }),
    command("POIT", "n", "go to a generation", |r| {
        let generation = r.number(whole("n", 0.0, UNLIMITED))?;
        r.poi().map(|poi| poi.generation = Some(generation as u128))
    }),
    command("POIRESET", "", "rewind", |r| {
        r.poi()?.generation.get_or_insert(0);
        check_once_in_poi(r, "POIRESET")
    }),
    command("POIPLAY", "", "play", |r| plays(r, true)),
    command("POISTOP", "", "pause", |r| plays(r, false)),
    command("POITRANS", "n", "frames of the glide", |r| {
        let frames = r.number(real("n", 0.0, 200.0))?;
        r.poi()?.frames = Some(frames);
        check_once_in_poi(r, "POITRANS")
    }),
    command("ALL", "INITIAL", "take the opening settings", all_initial),
    // POIADDLABELS takes effect in `Reader::finish`, once every label is known.
    no_op("POIADDLABELS", "a point of interest for each label"),
];

fn start_waypoint(reader: &mut Reader<'_>, arrival: Arrival) {
    reader.scope = Scope::Waypoint(reader.settings.waypoints.len());
    reader.settings.waypoints.push(Waypoint { arrival, view: View::default() });
}

fn at_generation(reader: &mut Reader<'_>) -> Option<()> {
    let generation = reader.number(whole("n", 0.0, UNLIMITED)).map(|generation| generation as u128);
    let waypoints = &reader.settings.waypoints;
    let latest = waypoints.iter().rev().find_map(|waypoint| match waypoint.arrival {
        Arrival::AtGeneration(generation) => Some(generation),
        Arrival::AfterSeconds(_) => None,
    });
    let latest = latest.unwrap_or(0);
    match generation {
        Some(0) => {
            reader.scope = waypoints.len().checked_sub(1).map_or(Scope::Opening, Scope::Waypoint)
        }
        Some(later) if later > latest => start_waypoint(reader, Arrival::AtGeneration(later)),
        _ => {
            start_waypoint(reader, Arrival::AfterSeconds(ONE_FRAME));
            return generation.and_then(|_| {
                reader.fail(format!("T must be later than the waypoint before, at {latest}"))
            });
        }
    }
    Some(())
}

fn easing(reader: &mut Reader<'_>, is_linear: bool) -> Option<()> {
    let axes: &[usize] = reader.choice(
        "the axis",
        &[("ALL", &[0, 1, 2][..]), ("X", &[0]), ("Y", &[1]), ("ZOOM", &[2]), ("Z", &[2])],
    )?;
    if let Scope::Poi(_) = reader.scope {
        reader.warn(&reader.current().1, "only waypoints have an easing");
    }
    let given = axes
        .iter()
        .filter(|&&axis| reader.view().linear[axis].replace(is_linear).is_some())
        .count();
    if given > 0
        && reader
            .used
            .keys()
            .any(|&(scope, name)| scope == reader.scope && ["LINEAR", "BEZIER"].contains(&name))
    {
        reader.error(
            &reader.current().1,
            "this easing was already set in this waypoint; this value wins",
        );
    }
    Some(())
}

fn check_once_in_poi(reader: &mut Reader<'_>, name: &str) -> Option<()> {
    reader.check_once(reader.scope, name, false);
    Some(())
}

fn plays(reader: &mut Reader<'_>, plays: bool) -> Option<()> {
    reader.poi()?.plays = Some(plays);
    check_once_in_poi(reader, "POIPLAY or POISTOP")
}

fn all_initial(reader: &mut Reader<'_>) -> Option<()> {
    reader.choice("the next word", &[("INITIAL", ())])?;
    let view = &mut reader.poi()?.view;
    for field in [&mut view.x, &mut view.y, &mut view.zoom, &mut view.angle, &mut view.tilt] {
        *field = Given::Initial;
    }
    view.depth = Given::Initial;
    view.layers = Given::Initial;
    view.theme = Given::Initial;
    view.gps = Given::Initial;
    view.step = Given::Initial;
    view.stop = Given::Initial;
    view.loop_at = Given::Initial;
    let names = [
        "X", "Y", "ZOOM", "ANGLE", "TILT", "DEPTH", "LAYERS", "THEME", "GPS", "STEP", "STOP",
        "LOOP",
    ];
    reader.check_once_each(&names);
    Some(())
}
