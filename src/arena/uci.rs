//! Upstar as a UCI engine, in the dialect that Fairy-Stockfish speaks for Amazons.

use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use crate::ai::amazons::Ai;
use crate::ai::{Proved, Strategy};
use crate::board::Layout;
use crate::budget::{Budget, lock};
use crate::error::{Error, quote};
use crate::rules::amazons::{Move, State};
use crate::rules::{GameState, Notated, Playable};

/// What the pipes and the other side may add to a move's time.
const OVERHEAD: Duration = Duration::from_millis(30);
/// The search has no depth, so a depth stands for this many nodes a ply.
const NODES_PER_PLY: u64 = 50_000;
/// A proved result, in centipawns.
const PROVED: f64 = 20_000.0;

type Say<'a> = &'a (dyn Fn(&str) + Sync);

struct Thinking<'scope> {
    budget: Budget,
    /// In an infinite search or while pondering, the move is held back until this is dropped.
    hold: Option<Sender<()>>,
    thread: ScopedJoinHandle<'scope, ()>,
}

struct Engine<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    say: Say<'env>,
    player: &'env Mutex<Box<dyn Strategy<State>>>,
    budget: Budget,
    /// `None` after a `position` that could not be read: a move for the last one would mislead.
    state: Option<State>,
    thinking: Option<Thinking<'scope>>,
}

/// Answers the UCI `commands` until they end or say `quit`. Errors are said as `info string`.
///
/// ```
/// use std::sync::Mutex;
/// use upstar::{Budget, amazons::Ai, api::serve_uci};
///
/// let said = Mutex::new(String::new());
/// let commands = ["position fen q1Q b", "go nodes 100"].map(String::from).into_iter();
/// serve_uci(commands, &|text| *said.lock().unwrap() += text, Ai::Auto, 0, &Budget::default());
/// assert!(said.lock().unwrap().ends_with("bestmove a1b1,b1a1"));
/// ```
pub fn serve_uci(
    commands: impl Iterator<Item = String>,
    say: &(dyn Fn(&str) + Sync),
    ai: Ai,
    seed: u64,
    budget: &Budget,
) {
    let player = &Mutex::new(ai.strategy(seed));
    std::thread::scope(|scope| {
        let (budget, state) = (budget.clone(), Some(State::opening()));
        let mut engine = Engine { scope, say, player, budget, state, thinking: None };
        for line in commands {
            let words: Vec<&str> = line.split_whitespace().collect();
            match words[..] {
                ["quit", ..] => return engine.finish(true),
                ["stop" | "ponderhit", ..] => engine.finish(true),
                ["isready", ..] => say("readyok"),
                ["ucinewgame", ..] => {
                    engine.finish(false);
                    *lock(player) = ai.strategy(seed);
                }
                _ => {
                    engine.obey(&words).unwrap_or_else(|error| say(&format!("info string {error}")))
                }
            }
        }
        engine.finish(false);
    });
}

fn number(words: &[&str], name: &str) -> Option<u64> {
    let value = words.iter().skip_while(|word| **word != name).nth(1)?;
    // A clock that has run out is sent as a negative time.
    value.parse::<i64>().ok().map(|n| n.max(0) as u64)
}

fn uci_move(state: &State, mv: Move) -> String {
    let [from, to, arrow] = mv.algebraic_squares(state.position.rows());
    format!("{from}{to},{to}{arrow}")
}

fn read_position(words: &[&str]) -> Result<State, Error> {
    let (start, moves) = words.split_at(words.iter().take_while(|word| **word != "moves").count());
    let start = match start {
        ["startpos"] => State::opening(),
        ["fen", fields @ ..] => {
            let reading = crate::rules::amazons::Position::read(&fields.join(" "))?;
            State {
                position: reading.board,
                player: reading.to_move.unwrap_or(State::opening().player),
            }
        }
        _ => return Err(Error::input("position wants startpos or fen")),
    };
    moves.iter().skip(1).try_fold(start, |state, word| state.after(state.read_move(word)?))
}

/// The time for one move, if `go` names any.
fn move_time(words: &[&str], state: &State) -> Option<Duration> {
    let time = |name: &str| number(words, name).map(Duration::from_millis);
    let [clock, increment] =
        [["btime", "binc"], ["wtime", "winc"]][state.player as usize].map(time);
    // Filling territories takes no thought, so only some of the moves that are left need time.
    let expected = 3 + state.position.inner().disputed() / 5;
    let moves =
        number(words, "movestogo").map_or(expected, |moves| moves.clamp(1, expected.into()) as u32);
    let share = clock.map(|clock| {
        (clock / moves + increment.unwrap_or_default()).min(clock * 3 / 4).saturating_sub(OVERHEAD)
    });
    share.into_iter().chain(time("movetime")).min()
}

impl Engine<'_, '_> {
    /// Waits for the search, and stops it first if `stop` or if it would never end.
    fn finish(&mut self, stop: bool) {
        if let Some(Thinking { budget, hold, thread }) = self.thinking.take() {
            if stop || hold.is_some() {
                budget.cancel();
            }
            drop(hold);
            thread.join().ok();
        }
    }

    fn obey(&mut self, words: &[&str]) -> Result<(), Error> {
        match words {
            [] | ["debug", ..] => {}
            ["uci", ..] => (self.say)(&format!(
                "id name Upstar {}\nid author the Upstar project\n\
                 option name UCI_Variant type combo default amazons var amazons\n\
                 option name Threads type spin default {} min 1 max 1024\n\
                 option name Hash type spin default {} min 8 max 1048576\nuciok",
                env!("CARGO_PKG_VERSION"),
                self.budget.threads(),
                (self.budget.memory() >> 20).clamp(8, 1 << 20)
            )),
            ["setoption", "name", name, "value", value] => self.set(&name.to_lowercase(), value)?,
            ["position", rest @ ..] => {
                self.state = None;
                self.state = Some(read_position(rest)?);
            }
            ["d"] => self.state.iter().for_each(|s| {
                (self.say)(&format!("Fen: {}", s.position.write(&Layout::FEN, s.player)))
            }),
            ["go", rest @ ..] => self.go(rest),
            [word, ..] => return Err(Error::input(format!("unknown command {}", quote(word)))),
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.budget = match (name, value.parse::<usize>()) {
            ("threads", Ok(threads)) => self.budget.clone().with_threads(threads.min(1024)),
            ("hash", Ok(megabytes)) => {
                self.budget.clone().with_memory(megabytes.clamp(8, 1 << 20).saturating_mul(1 << 20))
            }
            ("uci_variant", _) if value.eq_ignore_ascii_case("amazons") => return Ok(()),
            _ => {
                return Err(Error::input(format!(
                    "cannot set {} to {}",
                    quote(name),
                    quote(value)
                )));
            }
        };
        Ok(())
    }

    fn go(&mut self, words: &[&str]) {
        self.finish(false);
        let (say, player) = (self.say, self.player);
        let Some(state) = self.state.clone() else { return say("bestmove (none)") };
        let time = move_time(words, &state);
        let nodes = number(words, "nodes")
            .or(number(words, "depth").map(|d| d.saturating_mul(NODES_PER_PLY)));
        let perft = number(words, "perft").map(|depth| depth.min(1000) as u32);
        let endless = words.contains(&"infinite") || words.contains(&"ponder");
        let endless = endless || time.is_none() && nodes.is_none() && perft.is_none();
        let mut budget = self.budget.child();
        budget = nodes.map_or(budget.clone(), |nodes| budget.with_nodes(nodes));
        // An endless search still has a clock, of which the solver gets its share.
        let year = Duration::from_secs(365 * 24 * 3600);
        budget =
            budget.with_time(time.or(endless.then_some(Duration::from_secs(600))).unwrap_or(year));

        let (hold, released) = mpsc::channel::<()>();
        let limits = budget.clone();
        let thread = self.scope.spawn(move || {
            let answer = match perft {
                Some(depth) => match state.position.perft(state.player, depth, &limits) {
                    Ok(nodes) => format!("Nodes searched: {nodes}"),
                    Err(limit) => format!("info string {limit}"),
                },
                None => think(lock(player).as_mut(), &state, &limits, say),
            };
            released.recv().ok();
            say(&answer);
        });
        self.thinking = Some(Thinking { budget, hold: endless.then_some(hold), thread });
    }
}

fn think(player: &mut dyn Strategy<State>, state: &State, budget: &Budget, say: Say<'_>) -> String {
    let start = Instant::now();
    let choice =
        player.choose(state, budget).inspect_err(|error| say(&format!("info string {error}")));
    let Ok(Some(choice)) = choice else { return "bestmove (none)".into() };
    let score = match (choice.proved, choice.estimate.unwrap_or(0.5)) {
        (Some(Proved::Win), _) => PROVED,
        (Some(Proved::Loss), _) => -PROVED,
        (None, chance) => {
            (100.0 * (chance / (1.0 - chance)).ln()).clamp(-PROVED / 2.0, PROVED / 2.0)
        }
    };
    let (mv, nodes, time) = (uci_move(state, choice.mv), choice.nodes, start.elapsed().as_millis());
    say(&format!("info depth 1 score cp {} nodes {nodes} time {time} pv {mv}", score as i32));
    format!("bestmove {mv}")
}
