//! Draws a position on a graph. Left's colour is blue and Right's is red. In Hackenbush, edges that
//! either player may cut are green.

use std::f64::consts::TAU;
use std::fmt;

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;
use upstar_games::Diagram;

use super::canvas::{BLACK, Canvas, GREEN, MAX_LENGTH, Medium, PLAYER_COLOURS, Pen, Point, WHITE};
use super::layout::{self, bounds};
use crate::latex;

const STEP: f64 = 44.0;
const RADIUS: f64 = 5.0;
const MARGIN: f64 = 12.0;
/// In a graph with more edges than this, edges are not bent around vertices, because the picture is
/// too dense for that to help.
const MAX_BENT_EDGES: usize = 1_000;

/// The points of a curve whose middle is a distance `bow` to one side of the straight line.
fn arc([x0, y0]: Point, [x1, y1]: Point, bow: f64) -> Vec<Point> {
    let length = (x1 - x0).hypot(y1 - y0).max(1e-9);
    let point = |t: f64| {
        let rise = 4.0 * t * (1.0 - t) * bow / length;
        [x0 + t * (x1 - x0) + rise * (y1 - y0), y0 + t * (y1 - y0) - rise * (x1 - x0)]
    };
    let pieces = if bow == 0.0 { 1 } else { 16 };
    (0..=pieces).map(|i| point(f64::from(i) / f64::from(pieces))).collect()
}

/// A circle through a point, whose centre is in the direction `angle`.
fn ring([x, y]: Point, angle: f64, radius: f64) -> Vec<Point> {
    let point = |turn: f64| {
        [x + radius * (angle.cos() - turn.cos()), y + radius * (angle.sin() - turn.sin())]
    };
    (0..=24).map(|i| point(angle + TAU * f64::from(i) / 24.0)).collect()
}

/// The distance from a point to a polyline.
fn distance([x, y]: Point, line: &[Point]) -> f64 {
    let to_piece = |piece: &[Point]| {
        let [x0, y0] = piece[0];
        let [dx, dy] = [0, 1].map(|k| piece[1][k] - piece[0][k]);
        let t = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
        (x0 + t * dx - x).hypot(y0 + t * dy - y)
    };
    line.windows(2).map(to_piece).fold(f64::INFINITY, f64::min)
}

/// The direction in the middle of the widest gap between `angles`, or straight up if there are
/// none.
fn free_direction(mut angles: Vec<f64>) -> f64 {
    angles.sort_by(f64::total_cmp);
    angles.extend(angles.first().map(|first| first + TAU));
    let widest = angles.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    widest.map_or(-TAU / 4.0, |gap| gap[0].midpoint(gap[1]))
}

/// The path of an edge. Its points are computed on demand, because all edges together may have
/// millions.
#[derive(Clone, Copy)]
enum Route {
    Arc { from: usize, to: usize, bow: f64 },
    Ring { at: usize, angle: f64 },
}

impl Route {
    fn points(self, places: &[Point]) -> Vec<Point> {
        match self {
            Route::Arc { from, to, bow } => arc(places[from], places[to], bow),
            Route::Ring { at, angle } => ring(places[at], angle, 9.0),
        }
    }
}

/// Returns the route of each edge, and for each vertex the directions in which edges leave it. Each
/// edge is as straight as possible while avoiding parallel edges, other vertices and the ground.
fn routes(diagram: &Diagram, places: &[Point]) -> (Vec<Route>, Vec<Vec<f64>>) {
    let Diagram { graph, ground, .. } = diagram;
    let is_dense = graph.edge_count() > MAX_BENT_EDGES;
    let mut routes = vec![Route::Ring { at: 0, angle: 0.0 }; graph.edge_count()];
    let mut angles = vec![vec![]; places.len()];
    let mut next_bend = FxHashMap::<[usize; 2], u32>::default();
    let mut edges: Vec<_> = graph.edge_references().collect();
    edges.sort_by_key(|edge| edge.source() == edge.target());
    for edge in edges {
        let [a, b] = [edge.source(), edge.target()].map(NodeIndex::index);
        let first = next_bend.entry([a.min(b), a.max(b)]).or_default();
        let route = if a == b && is_dense {
            // In a dense graph, finding the widest gap for every loop would take quadratic time.
            *first += 1;
            Route::Ring { at: a, angle: f64::from(*first) }
        } else if a == b {
            let is_grounded = ground.contains(&edge.source());
            let floor = (0..=16).map(|i| TAU * f64::from(i) / 32.0).filter(|_| is_grounded);
            let angle = free_direction(angles[a].iter().copied().chain(floor).collect());
            let sides = [-1.0, 0.0, 1.0].map(|turn| angle + turn + TAU / 2.0);
            angles[a].extend(sides.map(|side| side.rem_euclid(TAU) - TAU / 2.0));
            Route::Ring { at: a, angle }
        } else {
            let bent = |bend: u32| {
                let side = if (bend % 2 == 1) == (a < b) { 1.0 } else { -1.0 };
                Route::Arc { from: a, to: b, bow: side * 9.0 * f64::from(bend.div_ceil(2)) }
            };
            let is_clear = |&bend: &u32| {
                let line = bent(bend).points(places);
                let misses = |v| v == a || v == b || distance(places[v], &line) > RADIUS + 2.5;
                let middle = line[(line.len() - 1) / 2][1] + line[line.len() / 2][1];
                (ground.is_empty() || middle < 0.0) && (is_dense || (0..places.len()).all(misses))
            };
            let bend = (*first..*first + 24).find(is_clear).unwrap_or(*first);
            *first = bend + 1;
            let line = bent(bend).points(places);
            for (end, [x, y]) in [(a, line[1]), (b, line[line.len() - 2])] {
                angles[end].push((y - places[end][1]).atan2(x - places[end][0]));
            }
            bent(bend)
        };
        routes[edge.id().index()] = route;
    }
    (routes, angles)
}

/// The place of each vertex and the points of each edge, for a front end that draws them itself.
#[cfg(feature = "routes")]
pub(crate) fn graph_geometry(diagram: &Diagram) -> (Vec<Point>, Vec<Vec<Point>>) {
    let places: Vec<Point> = layout::places(diagram).iter().map(|p| p.map(|x| STEP * x)).collect();
    let (routes, _) = routes(diagram, &places);
    let lines = routes.iter().map(|route| route.points(&places)).collect();
    (places, lines)
}

/// The head of an arrow, which touches the vertex at the end of `line`.
fn head(line: &[Point]) -> [Point; 3] {
    let end = line[line.len() - 1];
    let away = |point: &Point| (point[0] - end[0]).hypot(point[1] - end[1]);
    let from = line.iter().rfind(|point| away(point) > 2.0 * RADIUS).unwrap_or(&line[0]);
    let [x, y] = [0, 1].map(|k| (from[k] - end[k]) / away(from).max(1e-9));
    [(0.0, 0.0), (7.0, 2.5), (7.0, -2.5)].map(|(back, side)| {
        [end[0] + (RADIUS + back) * x - side * y, end[1] + (RADIUS + back) * y + side * x]
    })
}

/// Writes the picture shape by shape, so that its whole text is never in memory.
pub(super) fn write(diagram: &Diagram, medium: Medium, out: &mut dyn fmt::Write) -> fmt::Result {
    let Diagram { graph, ground, .. } = diagram;
    let is_grounded = !ground.is_empty();
    let places = layout::places(diagram);
    let [low, high] = bounds(places.iter().copied());
    let steps = (high[0] - low[0]).max(high[1] - low[1]).max(1.0);
    // Half of the greatest length is kept for the labels and for bent edges.
    let step = if medium == Medium::Tikz { STEP.min(MAX_LENGTH / 2.0 / steps) } else { STEP };
    let places: Vec<Point> = places.iter().map(|p| p.map(|x| step * x)).collect();
    let (routes, angles) = routes(diagram, &places);
    let lines = || routes.iter().map(|route| route.points(&places));
    // The centre and half-width of each vertex's label.
    let label = |((place, angles), (name, _)): ((&Point, Vec<f64>), &(String, _))| {
        let length = match medium {
            Medium::Svg => name.chars().count(),
            Medium::Tikz => latex::shown_length(name),
        };
        let half = 2.6 * length as f64;
        let angle = free_direction(angles);
        ([place[0] + (9.0 + half) * angle.cos(), place[1] + 12.5 * angle.sin()], half)
    };
    let labels = places.iter().zip(angles).zip(graph.node_weights()).map(label);
    let labels: Vec<(Point, f64)> = labels.filter(|_| !is_grounded).collect();
    let edges = labels.iter().flat_map(|&([x, y], half)| [[x - half, y], [x + half, y]]);
    let [low, high] = bounds(places.iter().copied().chain(lines().flatten()).chain(edges));
    let at = |point: Point| [0, 1].map(|k| point[k] - low[k] + MARGIN);
    let size = at(high).map(|length| length + MARGIN);

    let pen = |name, colour, width| Pen { name, colour, width, dashes: None };
    let paint = |canvas: &mut Canvas, emit: &mut dyn FnMut(String) -> fmt::Result| {
        if is_grounded {
            let level = at([0.0; 2])[1];
            canvas.path(&[[2.0, level], [size[0] - 2.0, level]], pen("ground", BLACK, 1.0), None);
        }
        for (edge, line) in graph.edge_references().zip(lines()) {
            let stroke = match *edge.weight() {
                Some(player) => pen(
                    ["left edge", "right edge"][player as usize],
                    PLAYER_COLOURS[player as usize],
                    2.0,
                ),
                None if is_grounded => pen("green edge", GREEN, 2.0),
                None => pen("plain edge", BLACK, 1.0),
            };
            let line: Vec<Point> = line.into_iter().map(at).collect();
            canvas.path(&line, stroke, None);
            if diagram.is_one_way(edge.id()) {
                canvas.path(&head(&line), pen("arrow head", BLACK, 0.5), Some(BLACK));
            }
            emit(canvas.take_shapes())?;
        }
        for (&place, (_, colour)) in places.iter().zip(graph.node_weights()) {
            let fill = colour.map_or(WHITE, |player| PLAYER_COLOURS[player as usize]);
            let style =
                colour.map_or("vertex", |player| ["left vertex", "right vertex"][player as usize]);
            let radius = if is_grounded { RADIUS / 2.0 } else { RADIUS };
            canvas.circle(at(place), radius, pen(style, BLACK, 0.8), fill);
        }
        for (&(place, _), (name, _)) in labels.iter().zip(graph.node_weights()) {
            canvas.name(at(place), name);
        }
        emit(canvas.take_shapes())
    };
    let mut canvas = Canvas::new(medium);
    if medium == Medium::Tikz {
        // The styles are defined before the shapes, so a first pass collects them.
        paint(&mut canvas, &mut |_| Ok(()))?;
    }
    out.write_str(&canvas.opening(size))?;
    paint(&mut canvas, &mut |shapes| out.write_str(&shapes))?;
    out.write_str(canvas.closing())
}
