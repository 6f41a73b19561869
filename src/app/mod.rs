//! Wiring: the window, dialogs, background work and subcommands.

mod bigtop;
mod characters;
mod choosing;
mod cli;
mod conflict;
mod crash;
mod desktop;
mod document;
mod files;
mod frame;
mod journal;
mod launch;
mod platform;
mod portraits;
mod preferences;
mod printing;
mod prompt;
mod quitting;
mod recovery;
mod safety_net;
mod terminal;
#[cfg(feature = "test-support")]
pub mod testing;
mod versions;
mod window;
mod words;

use std::process::ExitCode;

use clap::Parser;

use self::bigtop::Bigtop;

/// Opens the window, or runs the subcommand that the program's arguments name.
pub fn run() -> ExitCode {
    platform::join_terminal();
    let cli::Arguments { file, command } = cli::Arguments::parse();
    match command.map_or_else(|| window::open(file), cli::CliCommand::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::message(error);
            ExitCode::FAILURE
        }
    }
}
