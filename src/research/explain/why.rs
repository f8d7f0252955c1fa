//! Proves a comparison `A ≥ B` by giving Left's answer to each move of Right in the game `A − B`.

use upstar_values::error::{Error, quote};
use upstar_values::short::{Player, Value};

use super::writer::operand;
use super::{Reason, Rule, Sides, Why, Working, is_as_good, limited};

/// One side of a comparison.
#[derive(Clone, PartialEq)]
pub(super) struct Form {
    pub(super) value: Value,
    /// The options, unless they are those of the canonical form.
    pub(super) sides: Option<Sides>,
}

impl Form {
    pub(super) fn canonical(value: &Value) -> Form {
        Form { value: value.clone(), sides: None }
    }

    fn options(&self, player: Player) -> Result<Vec<Form>, Error> {
        match &self.sides {
            Some(sides) => limited(sides[player as usize].iter().map(Form::canonical)),
            None => limited(self.value.options(player).map(|value| Form { value, sides: None })),
        }
    }
}

/// The statement that the first game is at least as great as the second.
#[derive(Clone)]
pub(super) struct Claim([Form; 2]);

impl Claim {
    /// The statement that `g` is at least as good as `h` for `player`.
    pub(super) fn new(player: Player, g: Form, h: Form) -> Claim {
        Claim(player.first([g, h]))
    }

    /// The differences to which `player` can move from the difference of the two games.
    fn moves(&self, player: Player) -> Result<impl Iterator<Item = Claim>, Error> {
        let [g, h] = &self.0;
        let in_g = g.options(player)?.into_iter().map(|option| Claim([option, h.clone()]));
        let in_h = h.options(!player)?.into_iter().map(|option| Claim([g.clone(), option]));
        Ok(in_g.chain(in_h))
    }
}

/// The opening words of a proof, and its cases. Each case has words and a simpler claim.
type Proof = (String, Vec<(String, Claim)>);

impl Working<'_> {
    /// The proof at `path`: the number of a step, and then the number of a case at each level.
    pub(super) fn why(&self, path: &str) -> Result<Why, Error> {
        let missing = || {
            Error::input(format!(
                "there is no step or case {}; give the number of a step, such as 1, or of a case in its proof, such as 1.2",
                quote(path)
            ))
        };
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let indices: Vec<usize> =
            path.split('.').map(index).collect::<Option<_>>().ok_or_else(missing)?;
        if let Some(step) = self.steps.get(indices[0]).filter(|step| step.rule == Rule::NimSum) {
            return if indices.len() == 1 { Ok(self.why_nim_sum(step)) } else { Err(missing()) };
        }
        let mut proof = match &self.claims.get(indices[0]).ok_or_else(missing)?[..] {
            [] => {
                let step = indices[0] + 1;
                return Err(Error::input(format!("step {step} does not rest on a comparison")));
            }
            [claim] => self.prove(claim)?,
            claims => {
                let case =
                    |claim: &Claim| Ok((format!("{}.", self.statement(claim)?), claim.clone()));
                let text =
                    "The two games are equal, because each is at least as great as the other.";
                (text.to_owned(), claims.iter().map(case).collect::<Result<_, Error>>()?)
            }
        };
        for &index in &indices[1..] {
            proof = self.prove(&proof.1.get(index).ok_or_else(missing)?.1)?;
        }
        let (text, cases) = proof;
        let mut reasons = Vec::new();
        for (number, (text, claim)) in (1..).zip(cases) {
            let [greater, lesser] = self.texts(&claim)?;
            reasons.push(Reason { path: format!("{path}.{number}"), text, greater, lesser });
        }
        Ok(Why { text, reasons })
    }

    fn texts(&self, Claim([g, h]): &Claim) -> Result<[String; 2], Error> {
        let text = |form: &Form| match &form.sides {
            Some(sides) => self.writer.sides(sides),
            None => self.writer.value(&form.value),
        };
        Ok([text(g)?, text(h)?])
    }

    fn statement(&self, claim: &Claim) -> Result<String, Error> {
        let [g, h] = self.texts(claim)?;
        Ok(self.writer.as_good(Player::Left, &g, &h))
    }

    fn difference(&self, claim: &Claim) -> Result<String, Error> {
        let [g, h] = self.texts(claim)?;
        Ok(self.writer.math(&format!("{g} - {}", operand(&h))))
    }

    fn prove(&self, claim: &Claim) -> Result<Proof, Error> {
        let statement = self.statement(claim)?;
        let [g, h] = &claim.0;
        if g == h {
            let text = format!(
                "{statement}, because they are the same game. In their difference, the second \
                 player wins by copying each move in the other part."
            );
            return Ok((text, Vec::new()));
        }
        if claim.0.iter().all(|form| form.sides.is_none() && form.value.as_number().is_some()) {
            let text = format!("{statement}, because numbers compare as in ordinary arithmetic.");
            return Ok((text, Vec::new()));
        }
        let mut cases = Vec::new();
        for after in claim.moves(Player::Right)? {
            let answer = self.answer(&after)?;
            let text = format!(
                "If Right moves to {}, Left moves to {} and wins, because {}.",
                self.difference(&after)?,
                self.difference(&answer)?,
                self.statement(&answer)?
            );
            cases.push((text, answer));
        }
        let ending =
            if cases.is_empty() { "Right has no move." } else { "Left can answer every move." };
        let text = format!(
            "{statement} means that Left wins {} when Right moves first. {ending}",
            self.difference(claim)?
        );
        Ok((text, cases))
    }

    /// A winning move for Left in a difference that Left wins moving first.
    fn answer(&self, difference: &Claim) -> Result<Claim, Error> {
        for answer in difference.moves(Player::Left)? {
            let [g, h] = &answer.0;
            if is_as_good(Player::Left, &g.value, &h.value, self.budget)? {
                return Ok(answer);
            }
        }
        Err(Error::input(
            "the comparison does not hold, so the rules of this game are inconsistent",
        ))
    }
}
