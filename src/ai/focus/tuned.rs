//! The strongest heuristic, with weights that `upstar tune` fits to self-play.

use super::heuristic::{Counts, Heuristic, Term, heuristic_of_counts, pieces_held};
use crate::board::Word;
use crate::rules::focus::{BOARD, Position, Seat};

pub(crate) const TERMS: usize = 12;

/// Without reserves, and with them. A score is 100 times the log of the odds of a win.
#[rustfmt::skip]
const WEIGHTS: [[i32; TERMS]; 2] = [
    [67, 0, -4, 20, 7, 14, 4, 37, 24, 25, 1, -15],
    [65, 90, -1, 20, -2, 4, 3, 45, 18, 28, 6, -3],
];

const CENTRE: u64 = 0x0000_3c3c_3c3c_0000;

/// Weighs pieces, space and threats.
#[derive(Clone, Copy, Debug)]
pub struct Tuned;

/// The most pieces that `seat` can take with one move, and the tallest enemy stack within reach.
#[inline(always)]
fn threats(position: &Position, seat: Seat) -> (i32, i32) {
    let own = position.control(seat);
    let beside =
        own << 1 & 0xfefe_fefe_fefe_fefe | own >> 1 & 0x7f7f_7f7f_7f7f_7f7f | own << 8 | own >> 8;
    // By the number of pieces that move, less one.
    let mut reach = [if position.reserves(seat) > 0 { BOARD } else { beside }, 0, 0, 0, 0];
    for from in (own & position.at_least(2)).indices() {
        let height = position.at(from as u8).height();
        for pieces in 2..6 {
            reach[pieces as usize - 1] |=
                if pieces <= height { position.targets(from as u8, pieces) } else { 0 };
        }
    }
    let overflowing: [u64; 5] = std::array::from_fn(|i| reach[i] & position.at_least(5 - i as u32));
    let mut gain = 0;
    if overflowing.iter().fold(0, |all, set| all | set) != 0 {
        for (kept, targets) in (0..5).rev().zip(overflowing) {
            for to in targets.indices() {
                let (fallen, _) = position.at(to as u8).lifted(kept);
                gain = gain.max(
                    fallen.height()
                        - if position.rules().reserves { 0 } else { fallen.count(seat) },
                );
            }
        }
    }
    let exposed = reach.iter().fold(0, |all, set| all | set) & !own;
    (gain as i32, (1..6).map(|height| i32::from(position.at_least(height).meets(exposed))).sum())
}

impl Counts<TERMS> for Tuned {
    const NAMES: [&str; TERMS] = [
        "captured",
        "reserves",
        "stacks",
        "pieces held",
        "own pieces held",
        "tall stacks",
        "centre",
        "capture at hand",
        "takeover at hand",
        "capture threatened",
        "takeover threatened",
        "turn",
    ];

    #[inline(always)]
    fn weights(position: &Position) -> &'static [i32; TERMS] {
        &WEIGHTS[usize::from(position.rules().reserves)]
    }

    #[inline(always)]
    fn counts(position: &Position, seat: Seat) -> [i32; TERMS] {
        let within = |squares: u64| (position.control(seat) & squares).count_ones() as i32;
        let (capture, takeover) = threats(position, seat);
        let to_move = i32::from(position.turn() == seat);
        [
            position.captured(seat) as i32,
            position.reserves(seat) as i32,
            within(BOARD),
            pieces_held(position, seat),
            position.own_pieces(seat) as i32,
            within(position.at_least(3)),
            within(CENTRE),
            capture * to_move,
            takeover * to_move,
            capture * (1 - to_move),
            takeover * (1 - to_move),
            to_move,
        ]
    }
}

heuristic_of_counts!(Tuned);
