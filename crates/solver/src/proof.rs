//! Writes a proof: a file with the winner's complete strategy, which can be checked using only the
//! rules of the game.

use std::io::{BufWriter, Write};
use std::path::Path;

use rustc_hash::FxHashMap;
use upstar_formats::files::write_file_with;
use upstar_formats::graphs::without_neutral_colours;
use upstar_games::board::{Narrowed, Planes, Wide};
use upstar_games::{AnyPosition, AnyRuleset, GridFamily, Input, OnGrid, Row, Ruleset};
use upstar_values::budget::{Budget, Meter};
use upstar_values::error::{Error, Limit};
use upstar_values::short::{Game, Player};

use crate::Workspace;
use crate::search::{Goal, Search};
use crate::sum_proof::{HEAD_OF_SUM, as_stored, part_lines, sum_name};

/// The first line of a proof, which names the format and its version.
pub(crate) const HEAD: &str = "upstar proof 1";
/// The first line of a proof that has `rule:` lines in the place of a `ruleset:` line.
pub(crate) const HEAD_WITH_RULES: &str = "upstar proof 2";
/// The first line of a proof about a ruleset of the user's own, whose rules are not in the file.
pub(crate) const HEAD_OF_OWN_RULES: &str = "upstar proof 3";
/// The maximum number of replies in a proof.
pub(crate) const MAX_REPLIES: usize = 20_000_000;

/// In a position with more options than this, the reply is the first winning move found, instead of
/// the one that keeps the proof smallest.
const MAX_COMPARED_OPTIONS: usize = 512;
/// The most characters of a position's text that a proof about a user's own ruleset shows.
const MAX_SHOWN_CHARACTERS: usize = 1000;

/// Gives the name of a position of your own ruleset in a proof. Equal positions must have the same
/// name in every run, and different positions must have different names.
pub type PositionNamer = fn(&AnyPosition) -> Result<String, Error>;

/// The name of a position, in a form that fits in one field of a line.
pub(crate) fn proof_name(namer: PositionNamer, position: &AnyPosition) -> Result<String, Error> {
    Ok(namer(position)?.trim().escape_debug().to_string())
}

/// The rules of the game that a proof is about.
#[derive(Clone, Copy)]
pub enum ProofRules {
    /// Rules that the file names or contains.
    Stored(AnyRuleset),
    /// A ruleset of the user's own, which must be supplied again to check the proof.
    Own(PositionNamer),
    /// A sum, whose parts the file describes one by one.
    Sum,
}

impl ProofRules {
    /// The rules for a proof about a sum. It fails if a file cannot describe one of the parts.
    pub fn of_sum(sum: &AnyPosition) -> Result<ProofRules, Error> {
        part_lines(sum).map(|_| ProofRules::Sum)
    }

    fn key(self, position: &AnyPosition, mover: Player) -> Key {
        match self {
            ProofRules::Stored(ruleset) => Key::of(ruleset, position, mover),
            ProofRules::Own(_) | ProofRules::Sum => Key::Position(position.clone(), mover),
        }
    }

    fn name(self, position: &AnyPosition) -> Result<String, Error> {
        match self {
            ProofRules::Stored(_) => Ok(position.to_string()),
            ProofRules::Own(namer) => proof_name(namer, position),
            ProofRules::Sum => proof_name(sum_name, position),
        }
    }

    /// The lines of a proof that come before its claims.
    fn head(self, position: &AnyPosition) -> Result<String, Error> {
        let name = self.name(position)?;
        Ok(match self {
            ProofRules::Stored(AnyRuleset::Builtin(builtin)) => {
                format!("{HEAD}\nruleset: {builtin}\nposition: {name}")
            }
            ProofRules::Stored(AnyRuleset::File(file)) => {
                let rules: String =
                    file.text().lines().map(|line| format!("rule: {line}\n")).collect();
                format!("{HEAD_WITH_RULES}\nrule: name: {}\n{rules}position: {name}", file.name())
            }
            ProofRules::Own(_) => {
                let text = position.to_string().replace(char::is_control, " ");
                let shown: String = text.chars().take(MAX_SHOWN_CHARACTERS).collect();
                format!("{HEAD_OF_OWN_RULES}\nposition: {shown}\nstart: {name}")
            }
            ProofRules::Sum => format!("{HEAD_OF_SUM}\n{}start: {name}", part_lines(position)?),
        })
    }
}

/// The error for a result of the search that the plain moves do not bear out.
fn contradiction(position: &AnyPosition) -> Error {
    Error::input(format!(
        "the moves of {position} contradict the result of the search, so its ruleset declares a \
         wrong split or normal form"
    ))
}

/// A claim that a player wins or loses when moving first.
#[derive(Clone, Copy)]
pub struct Claim {
    /// The player who moves first.
    pub player: Player,
    /// Whether that player wins.
    pub wins: bool,
}

impl std::fmt::Display for Claim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} first {}", word(self.player), if self.wins { "wins" } else { "loses" })
    }
}

/// A position and the player to move.
///
/// Boards have the same key if a symmetry that their game declares maps one to the other. Keys do
/// not use the search's normal forms, so a bug in those cannot make a wrong proof pass.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Board(Planes<u64, 3>, Player),
    LargeBoard(Box<Planes<Wide, 3>>, Player),
    Text(Box<str>, Player),
    /// A position of a user's own ruleset.
    Position(AnyPosition, Player),
}

/// The grid family of a game, if its proofs treat symmetric boards as one position.
pub(crate) fn symmetric_family(ruleset: AnyRuleset) -> Option<&'static GridFamily> {
    ruleset.builtin()?.grids().filter(|grids| grids.is_board)
}

impl Key {
    pub(crate) fn of(ruleset: AnyRuleset, position: &AnyPosition, mover: Player) -> Key {
        let Some(grids) = symmetric_family(ruleset) else {
            return Key::of_text(ruleset, &position.to_string(), mover);
        };
        if let Some(row) = position.downcast::<Row>() {
            return Key::Text(row.sorted_stretches().into(), mover);
        }
        let large = match position.downcast::<OnGrid<u64>>() {
            Some(small) => return Key::of_board(grids, &small.board, mover),
            None => position.grid().expect("a game on a grid has a board").planes,
        };
        if let Some(Narrowed::One(small)) = large.narrowed() {
            return Key::of_board(grids, &small, mover);
        }
        // A board may fit in 64 bits once it is rotated.
        let (least, mover) = grids.symmetries.least(&large, mover);
        match least.narrowed() {
            Some(Narrowed::One(small)) => Key::of_board(grids, &small, mover),
            _ => Key::LargeBoard(Box::new(least), mover),
        }
    }

    /// The words in the text of a graph are its edges and vertices. Their order depends on how the
    /// graph was first written, so the key sorts them. The colour `:g` means no colour.
    pub(crate) fn of_text(ruleset: AnyRuleset, text: &str, mover: Player) -> Key {
        let input = ruleset.builtin().map(|builtin| builtin.description().input);
        if !matches!(input, Some(Input::Graph | Input::RootedGraph)) {
            return Key::Text(text.into(), mover);
        }
        let text = without_neutral_colours(text);
        let mut words: Vec<&str> = text.split(' ').collect();
        words.sort_unstable();
        Key::Text(words.join(" ").into(), mover)
    }

    pub(crate) fn of_board(grids: &GridFamily, board: &Planes<u64, 3>, mover: Player) -> Key {
        let (least, mover) = grids.symmetries.least(board, mover);
        Key::Board(least, mover)
    }

    /// The position and player from which the proof continues, given that this is the key of
    /// `position`. For a board, it is the symmetric image that the key holds.
    pub(crate) fn position(
        &self,
        ruleset: AnyRuleset,
        position: &AnyPosition,
    ) -> (AnyPosition, Player) {
        match (self, ruleset.builtin()) {
            (Key::Board(board, mover), Some(game)) => {
                (AnyPosition::of(OnGrid::new(*board, game)), *mover)
            }
            (Key::LargeBoard(board, mover), Some(game)) => {
                (AnyPosition::of(OnGrid::new(**board, game)), *mover)
            }
            (Key::Board(_, mover) | Key::LargeBoard(_, mover), None)
            | (Key::Text(_, mover) | Key::Position(_, mover), _) => (position.clone(), *mover),
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Key::Board(..) => 0,
            Key::LargeBoard(board, _) => 16 + size_of_val(&**board),
            Key::Text(text, _) => 16 + text.len(),
            Key::Position(position, _) => position.heap_bytes(),
        }
    }
}

/// The state of a proof that is being written.
struct Writer<'a> {
    rules: ProofRules,
    out: &'a mut dyn Write,
    /// For each position in the proof, whether the player to move wins.
    known: FxHashMap<Key, bool>,
    /// Lost positions whose options do not have replies yet.
    open: Vec<(AnyPosition, Player)>,
    meter: Meter,
    replies: usize,
    steps: u64,
}

impl Writer<'_> {
    /// Adds a position to the proof. If it is new, returns the position from which to continue.
    fn note(
        &mut self,
        position: &AnyPosition,
        mover: Player,
        wins: bool,
    ) -> Result<Option<(AnyPosition, Player)>, Error> {
        let key = self.rules.key(position, mover);
        if let Some(&known) = self.known.get(&key) {
            return if known == wins { Ok(None) } else { Err(contradiction(position)) };
        }
        let next = match self.rules {
            ProofRules::Stored(ruleset) => key.position(ruleset, position),
            ProofRules::Own(_) | ProofRules::Sum => (position.clone(), mover),
        };
        self.meter.charge(key.heap_bytes())?;
        self.meter.insert(&mut self.known, key, wins)?;
        Ok(Some(next))
    }

    /// Adds a position that `mover` loses, and queues it so that each of its options gets a reply.
    fn lost(&mut self, position: &AnyPosition, mover: Player) -> Result<(), Error> {
        let Some(next) = self.note(position, mover, false)? else { return Ok(()) };
        self.meter.charge(next.0.heap_bytes())?;
        self.meter.reserve(&mut self.open, 1)?;
        self.open.push(next);
        Ok(())
    }

    /// Chooses a winning move that is likely to keep the proof small. It prefers a position that is
    /// already in the proof, and then one that leaves the opponent few moves.
    fn reply(
        &self,
        search: &mut Search<'_>,
        position: &AnyPosition,
        mover: Player,
    ) -> Result<Option<AnyPosition>, Limit> {
        let is_lost = |search: &mut Search<'_>, option: &AnyPosition| {
            Ok(!search.wins(option, Game::ZERO, !mover)?)
        };
        let mut options = Vec::new();
        let mut open = Vec::new();
        if position.any_ranked_option(mover, |option| {
            options.push(option);
            options.len() > MAX_COMPARED_OPTIONS
        }) {
            return search.accepted_option(position, mover, is_lost);
        }
        for option in options {
            match self.known.get(&self.rules.key(&option, !mover)) {
                Some(false) => return Ok(Some(option)),
                Some(true) => {}
                None => open.push(option),
            }
        }
        open.sort_by_cached_key(|option| {
            let mut replies = 0;
            option.any_option(!mover, |_| {
                replies += 1;
                replies == 1000
            });
            replies
        });
        let each = |offer: &mut dyn FnMut(_) -> bool| open.iter().cloned().any(offer);
        search.first_accepted(300, each, is_lost)
    }

    /// Adds a position that `mover` wins, and writes the winning reply.
    fn won(
        &mut self,
        workspace: &mut Workspace,
        position: &AnyPosition,
        mover: Player,
        budget: &Budget,
    ) -> Result<(), Error> {
        let Some((ref position, mover)) = self.note(position, mover, true)? else { return Ok(()) };
        self.replies += 1;
        if self.replies > MAX_REPLIES {
            return Err(Limit::Proof.into());
        }
        budget.check()?;
        let after = workspace.job(budget, |job| {
            job.search(Goal::Win, |search| self.reply(search, position, mover))
        })?;
        let after = after.ok_or_else(|| contradiction(position))?;
        // Each job counts its steps from zero, so the limit on their total is enforced here.
        self.steps += 1 + workspace.meter.steps();
        if budget.nodes().is_some_and(|most| self.steps > most) {
            return Err(Limit::Nodes.into());
        }
        writeln!(
            self.out,
            "{}\t{}\t{}",
            word(mover),
            self.rules.name(position)?,
            self.rules.name(&after)?
        )
        .map_err(|error| Error::Rule(error.to_string()))?;
        self.lost(&after, !mover)
    }
}

/// The name of a player in a proof file.
pub(crate) fn word(player: Player) -> &'static str {
    ["left", "right"][player as usize]
}

impl Workspace {
    /// Writes a proof of `claims`, which must be true. If it fails, it leaves no partial file.
    pub fn write_proof(
        &mut self,
        file: &Path,
        (rules, position): (ProofRules, &AnyPosition),
        claims: &[Claim],
        budget: &Budget,
    ) -> Result<(), Error> {
        let position = &match rules {
            ProofRules::Sum => as_stored(position, budget)?,
            ProofRules::Stored(_) | ProofRules::Own(_) => position.clone(),
        };
        let head = rules.head(position)?;
        let mut failure = None;
        let half = budget.clone().with_memory(budget.memory() / 2);
        let written = write_file_with(file, &mut |file| {
            let mut out = BufWriter::new(file);
            writeln!(out, "{head}")?;
            claims.iter().try_for_each(|claim| writeln!(out, "claim: {claim}"))?;
            let known = Default::default();
            let open = Vec::new();
            let meter = Meter::new(&half);
            let mut writer =
                Writer { rules, out: &mut out, known, open, meter, replies: 0, steps: 0 };
            let mut write = || {
                for &Claim { player, wins } in claims {
                    match wins {
                        true => writer.won(self, position, player, &half)?,
                        false => writer.lost(position, player)?,
                    }
                }
                while let Some((position, loser)) = writer.open.pop() {
                    writer.meter.release(position.heap_bytes());
                    let mut result = Ok(());
                    position.any_option(loser, |option| {
                        result = writer.won(self, &option, !loser, &half);
                        result.is_err()
                    });
                    result?;
                }
                Ok(())
            };
            match write() {
                Ok(()) => out.flush(),
                Err(Error::Rule(cause)) => Err(std::io::Error::other(cause)),
                Err(error) => Err(std::io::Error::other(failure.insert(error).to_string())),
            }
        });
        failure.map_or(written, Err)
    }
}
