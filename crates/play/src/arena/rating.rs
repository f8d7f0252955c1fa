//! Estimates players' strengths from their scores.

use serde::Serialize;

/// The first player's share of the points and Elo lead, each with a 95% confidence interval.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The first player's share of the points, from 0 to 1.
    pub score: f64,
    /// The confidence interval of `score`.
    pub score_interval: [f64; 2],
    /// The first player's lead in Elo points.
    pub elo: f64,
    /// The confidence interval of `elo`. If one player won every game, one end is infinite, which
    /// is `null` in JSON.
    pub elo_interval: [f64; 2],
}

impl Rating {
    /// Rates a player who scored `points` in `games` games, with the Wilson score interval. That
    /// interval is slightly too wide for paired games and for draws, which have less variance.
    #[doc(hidden)]
    pub fn new(points: f64, games: u32) -> Rating {
        const Z: f64 = 1.96;
        let n = f64::from(games.max(1));
        let score = points / n;
        let centre = score + Z * Z / (2.0 * n);
        let spread = Z * (score * (1.0 - score) / n + Z * Z / (4.0 * n * n)).sqrt();
        let rounded = |x: f64, scale: f64| (x * scale).round() / scale + 0.0;
        let score_interval =
            [-spread, spread].map(|x| rounded((centre + x) / (1.0 + Z * Z / n), 1e6));
        let elo = |score: f64| rounded(400.0 * (score / (1.0 - score)).log10(), 10.0);
        Rating {
            score,
            score_interval,
            // A perfect score is moved by half a point, to keep the estimate finite.
            elo: elo(score.clamp(0.5 / n, 1.0 - 0.5 / n)),
            elo_interval: score_interval.map(elo),
        }
    }
}

/// Estimates Elo ratings with a mean of 0. `points[a][b]` is what player `a` scored against `b`.
///
/// This is the maximum-likelihood fit of the Bradley-Terry model. Each player is first given one
/// extra drawn game, shared among its opponents, so that a perfect score has a finite rating.
pub fn fit_ratings(points: &[Vec<f64>]) -> Vec<f64> {
    let count = points.len();
    if count < 2 {
        return vec![0.0; count];
    }
    let scored = |a: usize, b: usize| points[a][b] + 0.5 / (count - 1) as f64;
    let mut strengths = vec![1.0_f64; count];
    // Newman's iteration (2023), which converges much faster than Zermelo's.
    for _ in 0..10_000 {
        let mut change = 0.0_f64;
        for a in 0..count {
            let mut won = 0.0;
            let mut lost = 0.0;
            for b in (0..count).filter(|&b| b != a) {
                won += scored(a, b) * strengths[b] / (strengths[a] + strengths[b]);
                lost += scored(b, a) / (strengths[a] + strengths[b]);
            }
            change = change.max((won / lost / strengths[a]).ln().abs());
            strengths[a] = won / lost;
        }
        if change < 1e-9 {
            break;
        }
    }
    let mean = strengths.iter().map(|strength| strength.log10()).sum::<f64>() / count as f64;
    let elo = |strength: &f64| (4000.0 * (strength.log10() - mean)).round() / 10.0 + 0.0;
    strengths.iter().map(elo).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_a_lead_of_191_elo() {
        let rating = Rating::new(75.0, 100);
        assert_eq!(rating.elo, 190.8);
        let [low, high] = rating.score_interval;
        assert!((low - 0.657).abs() < 0.001, "{low}");
        assert!((high - 0.825).abs() < 0.001, "{high}");
    }

    #[test]
    fn a_perfect_score_has_a_finite_estimate_and_no_upper_bound() {
        let rating = Rating::new(10.0, 10);
        assert_eq!(rating.elo, 511.5);
        assert_eq!(rating.elo_interval[1], f64::INFINITY);
    }
}
