//! Wiring: the window, dialogs, background work and subcommands.

mod cli;

use std::process::ExitCode;

use clap::Parser;

/// Runs the subcommand that the program's arguments name.
pub fn run() -> ExitCode {
    match cli::Arguments::parse().command.map_or(Ok(()), cli::Command::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
