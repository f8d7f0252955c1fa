//! A plot of nim-values against heap sizes.

use super::canvas::{Anchor, BLACK, Canvas, Medium, Pen};
use crate::api::sequences::SequenceReport;

const SIZE: [f64; 2] = [420.0, 170.0];

/// Plots a dot for each heap's nim-value, and marks the first period if one is proved.
pub fn sequence(report: &SequenceReport, medium: Medium) -> String {
    let last = report.values.len().saturating_sub(1).max(1) as u64;
    let greatest = report.values.iter().copied().max().unwrap_or(0).max(1);
    let place = |heap: u64, value: u64| {
        [
            45.0 + SIZE[0] * heap as f64 / last as f64,
            20.0 + SIZE[1] * (1.0 - value as f64 / greatest as f64),
        ]
    };
    let mut canvas = Canvas::new(medium);
    let pen = |name, colour, width| Pen { name, colour, width, dashes: None };
    let [left, base] = place(0, 0);
    let [right, top] = place(last, greatest);
    if let Some((start, period)) = report.preperiod.zip(report.period) {
        let [from, to] = [start, start + period].map(|heap| place(heap as u64, 0)[0]);
        let band = [[from, top], [to, top], [to, base], [from, base]];
        canvas.path(&band, pen("first period", [242, 207, 178], 0.8), Some([242, 207, 178]));
        canvas.label([from, top - 10.0], Anchor::Middle, &format!("p = {period}"));
    }
    canvas.path(
        &[[left - 5.0, top], [left - 5.0, base + 5.0], [right, base + 5.0]],
        pen("axis", BLACK, 0.5),
        None,
    );
    for quarter in 0..=4 {
        let heap = last * quarter / 4;
        let value = greatest * quarter / 4;
        canvas.label([place(heap, 0)[0], base + 15.0], Anchor::Middle, &heap.to_string());
        canvas.label([left - 9.0, place(0, value)[1]], Anchor::End, &value.to_string());
    }
    let radius = if last < 300 { 1.4 } else { 0.8 };
    let spacing = if last < 2_000 { 0.2 } else { 2.0 };
    let dot = |(heap, &value)| (place(heap, value), [0, 114, 178]);
    let dots: Vec<_> = (0..).zip(&report.values).map(dot).collect();
    canvas.dots("heap", &dots, radius, spacing);
    canvas.finish([right + 25.0, base + 26.0])
}
