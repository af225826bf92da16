//! Paints the graph of population, births and deaths.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::ui_colours::{UiColours, to_color32};
use crate::analysis::Sample;
use crate::script::{Colours, Target};
use crate::viewer::{Plot, count_text};

/// Reads one curve's value from a sample, if the sample has it.
type Measure = fn(&Sample) -> Option<u128>;

/// Each curve's label, the script colour that overrides its default, that default, and its value.
const CURVES: [(&str, Target, Color32, Measure); 3] = [
    ("deaths", Target::GraphDeaths, Color32::from_rgb(255, 110, 110), |sample| {
        Some(sample.changes?[1].into())
    }),
    ("births", Target::GraphBirths, Color32::from_rgb(90, 220, 140), |sample| {
        Some(sample.changes?[0].into())
    }),
    ("population", Target::GraphAlive, Color32::from_rgb(240, 243, 250), |sample| {
        Some(sample.population)
    }),
];

/// Rounds `value` up to two significant digits of which the second is even, so that the top and the
/// middle of the axis both have round labels.
fn round_up(value: u128) -> u128 {
    let unit = 10u128.pow(value.max(10).ilog10() - 1);
    value.max(1).checked_next_multiple_of(2 * unit).unwrap_or(value)
}

/// Paints the graph at the bottom of `available`, and returns the rectangle that it covers.
pub fn paint(
    painter: &Painter,
    ui_colours: UiColours,
    colours: &Colours,
    available: Rect,
    plot: &Plot,
) -> Rect {
    let colour_of = |target: Target, default_colour: Color32| {
        colours.get(target).map_or(default_colour, to_color32)
    };
    let card =
        available.with_min_y(available.bottom() - (available.height() * 0.36).clamp(90.0, 260.0));
    UiColours { backdrop: colour_of(Target::GraphBackdrop, ui_colours.backdrop), ..ui_colours }
        .card(painter, card, plot.opacity);

    let font = FontId::proportional(11.5);
    let axis = colour_of(Target::GraphAxis, ui_colours.dim);
    let samples = &plot.series.samples;
    let y_max = round_up(
        CURVES
            .iter()
            .flat_map(|&(.., measure)| samples.iter().filter_map(measure))
            .max()
            .unwrap_or(0),
    );
    let format_count = |count: u128| count_text(&count.to_string());
    let indent = painter.layout_no_wrap(format_count(y_max), font.clone(), axis).size().x + 20.0;
    let axes = Rect { min: card.min + vec2(indent, 32.0), max: card.max - vec2(14.0, 24.0) };
    let x_of = |generation: u128| {
        axes.left() + axes.width() * (generation as f64 / plot.end as f64).min(1.0) as f32
    };
    let y_of = |count: u128| axes.bottom() - axes.height() * (count as f64 / y_max as f64) as f32;
    for count in [0, y_max / 2, y_max] {
        painter.hline(
            axes.x_range(),
            y_of(count),
            Stroke::new(1.0, axis.gamma_multiply(if count == 0 { 0.6 } else { 0.18 })),
        );
        painter.text(
            pos2(axes.left() - 8.0, y_of(count)),
            Align2::RIGHT_CENTER,
            format_count(count),
            font.clone(),
            axis,
        );
    }
    painter.text(
        axes.left_bottom() + vec2(0.0, 4.0),
        Align2::LEFT_TOP,
        &plot.labels[0],
        font.clone(),
        axis,
    );
    painter.text(
        axes.right_bottom() + vec2(0.0, 4.0),
        Align2::RIGHT_TOP,
        &plot.labels[1],
        font.clone(),
        axis,
    );
    painter.vline(
        x_of(plot.now),
        axes.y_range(),
        Stroke::new(1.0, ui_colours.accent.gamma_multiply(0.7)),
    );

    // During playback the series lags a little, so its last sample may have to stand in.
    let current = usize::try_from(plot.now >> plot.series.spacing_level)
        .ok()
        .and_then(|index| samples.get(index))
        .or(samples.last());
    let is_exact = plot.series.spacing_level == 0;
    let mut legend = pos2(axes.right(), card.top() + 16.0);
    for (label, target, default_colour, measure) in CURVES {
        let colour = colour_of(target, default_colour);
        // Nothing leads to the first generation, so it has no births or deaths to plot.
        let counts = samples.iter().enumerate().skip(usize::from(target != Target::GraphAlive));
        let points: Vec<Pos2> = counts
            .filter_map(|(index, sample)| {
                Some(pos2(x_of(plot.series.generation(index)), y_of(measure(sample)?)))
            })
            .collect();
        if plot.has_points {
            painter.extend(points.iter().map(|&point| Shape::circle_filled(point, 1.2, colour)));
        } else {
            // Each segment is painted alone, since one long line would grow spikes at sharp
            // corners.
            painter.extend(
                points
                    .windows(2)
                    .map(|ends| Shape::line_segment([ends[0], ends[1]], Stroke::new(1.2, colour))),
            );
        }
        let value = current
            .filter(|_| is_exact)
            .and_then(measure)
            .map(|count| format!(" {}", format_count(count)));
        let text = painter.layout_no_wrap(
            format!("{label}{}", value.unwrap_or_default()),
            font.clone(),
            colour,
        );
        legend.x -= (text.size().x / 16.0).ceil() * 16.0 + 8.0;
        painter.galley(legend + vec2(8.0, -text.size().y / 2.0), text, colour);
    }
    card
}
