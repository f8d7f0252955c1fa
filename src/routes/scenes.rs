//! The routes that give a position as a picture to click on.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use upstar_games::Diagram;
use upstar_values::budget::Budget;
use upstar_values::error::Error;
use upstar_values::short::Player;

use super::{Reply, named, whole};
use crate::api::scene::{Edit, Picture, Scene};
use crate::api::{Builtin, Engine};
use crate::render::graph_geometry;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Request {
    position: String,
    ruleset: Option<String>,
    format: Option<String>,
    player: Option<String>,
    edit: Option<Edit>,
}

impl Request {
    /// The position after any edit, the player to move, and the notes on how the text was read.
    fn read(&self) -> Result<(Scene, Player, Vec<String>), Error> {
        let ruleset: Builtin = named(&self.ruleset)?.unwrap_or_default();
        let mut reading = ruleset.read_as(&self.position, named(&self.format)?)?;
        let player = named(&self.player)?.or(reading.to_move).unwrap_or(Player::Left);
        if let Some(edit) = &self.edit {
            reading = ruleset.read(&Scene::new(ruleset, reading.board).edited(edit)?)?;
        }
        Ok((Scene::new(ruleset, reading.board), player, reading.notes))
    }
}

fn graph(diagram: &Diagram, scene: &Scene) -> Json {
    let graph = &diagram.graph;
    let (places, lines) = graph_geometry(diagram);
    let vertices = graph.node_indices().zip(places).map(|(vertex, place)| {
        let (name, colour) = &graph[vertex];
        let is_ground = diagram.ground.contains(&vertex);
        json!({ "name": name, "colour": colour, "ground": is_ground, "place": place })
    });
    let edges = (0_u32..).zip(graph.raw_edges()).zip(lines).map(|((index, edge), line)| {
        json!({
            "name": diagram.edge_name(index),
            "ends": [&graph[edge.source()].0, &graph[edge.target()].0],
            "colour": edge.weight,
            "one_way": diagram.is_one_way(index.into()),
            "line": line,
        })
    });
    json!({
        "vertices": vertices.collect::<Json>(),
        "edges": edges.collect::<Json>(),
        "played_on": scene.played_on(),
        "has_colours": scene.has_colours(),
    })
}

pub(super) fn scene(request: &Request, budget: &Budget) -> Reply {
    let (scene, player, notes) = request.read()?;
    let (moves, complete) = scene.moves(player, budget)?;
    let mut answer = json!({
        "position": scene.position.to_string(),
        "player": player,
        "notes": notes,
        "moves": moves,
        "complete": complete,
    });
    match &scene.picture {
        Picture::Heaps(sizes) => {
            // The sizes are text, because JavaScript would round large numbers.
            let sizes: Json = sizes.iter().map(u64::to_string).collect();
            answer["heaps"] =
                json!({ "sizes": sizes, "any_number": scene.has_any_number_of_heaps() });
        }
        Picture::Graph(diagram) => answer["graph"] = graph(diagram, &scene),
        Picture::Board(rows) => answer["rows"] = json!(rows),
        Picture::Text => {}
    }
    whole(answer)
}

pub(super) fn winning(request: &Request, budget: &Budget) -> Reply {
    let (scene, player, _) = request.read()?;
    let mut engine = Engine::new();
    let report = engine.winning_moves(&scene.position, player, budget)?;
    let draws = report.wins == Some(false) && scene.is_draw(&mut engine, player, budget)?;
    let moves = report.moves.iter().zip(&report.options);
    let moves: Vec<_> = moves.map(|(name, after)| scene.describe(name, after)).collect();
    let answer = json!({
        "wins": report.wins,
        "draws": draws,
        "moves": moves,
        "complete": report.complete,
        "limit": report.limit,
    });
    Ok((answer, report.limit))
}
