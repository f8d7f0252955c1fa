//! The values of Domineering rectangles.

use upstar::{Budget, Error, Evaluator, domineering};

fn main() -> Result<(), Error> {
    let (mut evaluator, budget) = (Evaluator::new(), Budget::default());
    for rows in 1..=5 {
        for columns in rows..=5 {
            let board: domineering::Position = vec![".".repeat(columns); rows].join("|").parse()?;
            println!("{rows}×{columns}  {}", evaluator.value(&board, &budget)?);
        }
    }
    Ok(())
}
