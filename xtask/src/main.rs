//! Tools for the maintainers of Upstar. Run `cargo xtask --help` for a list.

mod learn;
mod proof_costs;
mod tune;

use std::process::ExitCode;

use clap::Parser;

/// Tools for the maintainers of Upstar
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    Learn(learn::Args),
    ProofCosts(proof_costs::Args),
    Tune(tune::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Learn(args) => learn::run(&args),
        Command::ProofCosts(args) => proof_costs::run(&args),
        Command::Tune(args) => tune::run(&args).map(|table| print!("{table}")),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_commands_in_the_readme_parse() {
        let lines = include_str!("../README.md").lines();
        let commands: Vec<_> = lines.filter(|line| line.starts_with("cargo xtask")).collect();
        assert_eq!(commands.len(), 3);
        for command in commands {
            assert!(Command::try_parse_from(command.split(' ').skip(1)).is_ok(), "{command}");
        }
    }
}
