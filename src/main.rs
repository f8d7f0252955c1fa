//! The `upstar` command.

fn main() -> std::process::ExitCode {
    upstar::cli::main()
}
