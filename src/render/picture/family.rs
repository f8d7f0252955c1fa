//! A plot of the terms of a family, or of the P-positions of a table.

use upstar_values::short::{Player, Value};

use super::canvas::{Anchor, BLACK, Canvas, Colour, Medium, Pen};
use crate::api::sequences::FamilyReport;

const WIDTH: f64 = 420.0;
const BLUE: Colour = [0, 114, 178];
const RED: Colour = [213, 94, 0];

/// The data to plot against n.
struct Plot {
    name: &'static str,
    /// Each dot's n, height and colour.
    dots: Vec<(f64, f64, Colour)>,
    /// The tick marks of the vertical axis, with their labels.
    marks: Vec<(f64, String)>,
}

/// Evenly spaced integer tick marks, from `low` to about `high`.
fn marks(low: f64, high: f64) -> Vec<(f64, String)> {
    let low = low.floor();
    let high = high.ceil();
    let step = ((high - low) / 5.0).ceil().max(1.0);
    let heights = (0..=5).map(|i| low + step * f64::from(i)).take_while(|&y| y <= high);
    heights.map(|y| (y, y.to_string())).collect()
}

fn plot(report: &FamilyReport) -> Plot {
    let first = f64::from(report.from);
    if report.has_m {
        let dots = report.p_positions().into_iter().map(|[m, n]| (n.into(), m.into(), BLUE));
        let last = first + report.rows.len() as f64 - 1.0;
        return Plot { name: "m", dots: dots.collect(), marks: marks(first, last) };
    }
    let values = report.rows.first().map_or(&[][..], |row| &row.values);
    if values.is_empty() {
        let outcomes = report.rows.iter().flat_map(|row| &row.outcomes).map(ToString::to_string);
        let outcomes: Vec<String> = outcomes.collect();
        let classes: std::collections::BTreeSet<&String> = outcomes.iter().collect();
        let height =
            |outcome: &String| classes.iter().filter(|class| **class > outcome).count() as f64;
        let dots = outcomes
            .iter()
            .enumerate()
            .map(|(i, outcome)| (first + i as f64, height(outcome), BLUE));
        let marks = classes.iter().map(|&class| (height(class), class.clone())).collect();
        return Plot { name: "outcome", dots: dots.collect(), marks };
    }
    let all = |height: fn(&Value) -> Option<f64>, colour| {
        let dot = |(i, g)| Some((first + i as f64, height(g)?, colour));
        values.iter().enumerate().map(dot).collect::<Option<Vec<_>>>()
    };
    fn stop(g: &Value, player: Player) -> Option<f64> {
        let stop = g.stop(player);
        Some(*stop.numer() as f64 / *stop.denom() as f64)
    }
    let ups = |g: &Value| {
        let is_small = g.stop(Player::Left) == 0.into();
        Some(g.root.form.as_up_star().filter(|_| is_small)?.0 as f64)
    };
    let (name, dots) = if let Some(dots) = all(|g| Some(g.root.as_nimber()? as f64), BLUE) {
        ("nimber", dots)
    } else if let Some(dots) = all(ups, BLUE) {
        ("ups", dots)
    } else {
        let stops = [all(|g| stop(g, Player::Right), RED), all(|g| stop(g, Player::Left), BLUE)];
        ("stops", stops.into_iter().flatten().flatten().collect())
    };
    let [low, high] =
        [f64::min, f64::max].map(|extreme| dots.iter().map(|dot| dot.1).fold(0.0, extreme));
    Plot { name, dots, marks: marks(low, high) }
}

/// Plots a family against n. The plot shows nim-values if all terms are nimbers, multiples of up if
/// all are ups plus a nimber, and otherwise stops. If there are no values, it shows outcomes. For a
/// family with two parameters, it has a dot for each P-position.
pub fn family(report: &FamilyReport, medium: Medium) -> String {
    let Plot { name, dots, marks: heights } = plot(report);
    let first = f64::from(report.from);
    let count = report.rows.iter().map(|row| row.outcomes.len()).max().unwrap_or(0);
    let span = (count as f64 - 1.0).max(1.0);
    let height = if report.has_m { WIDTH } else { 170.0 };
    let all = dots.iter().map(|dot| dot.1).chain(heights.iter().map(|mark| mark.0));
    let low = all.clone().reduce(f64::min).unwrap_or(0.0);
    let rise = (all.fold(low, f64::max) - low).max(1.0);
    let place = |n: f64, y: f64| {
        [55.0 + WIDTH * (n - first) / span, 30.0 + height * (1.0 - (y - low) / rise)]
    };
    let [left, base] = place(first, low);
    let [right, top] = place(first + span, low + rise);
    let mut canvas = Canvas::new(medium);
    let pen = |name, colour, width| Pen { name, colour, width, dashes: None };
    let axes = [[left - 8.0, top], [left - 8.0, base + 8.0], [right, base + 8.0]];
    canvas.path(&axes, pen("axis", BLACK, 0.5), None);
    canvas.name([left - 8.0, top - 15.0], name);
    canvas.name([right + 15.0, base + 8.0], "n");
    for (n, label) in marks(first, first + span) {
        canvas.label([place(n, low)[0], base + 18.0], Anchor::Middle, &label);
    }
    for (y, label) in &heights {
        canvas.label([left - 12.0, place(first, *y)[1]], Anchor::End, label);
    }
    let radius = (WIDTH / span / 3.0).clamp(0.8, 3.0);
    let dots: Vec<_> = dots.into_iter().map(|(n, y, colour)| (place(n, y), colour)).collect();
    canvas.dots("term", &dots, radius, radius);
    canvas.finish([right + 28.0, base + 30.0])
}
