//! Wiring: the window, dialogs, background work and subcommands.

mod bigtop;
mod characters;
mod cli;
mod desktop;
mod files;
mod preferences;
mod printing;
mod question;
#[cfg(feature = "test-support")]
pub mod testing;
mod window;

use std::process::ExitCode;

use clap::Parser;

use self::bigtop::Bigtop;

/// Opens the window, or runs the subcommand that the program's arguments name.
pub fn run() -> ExitCode {
    let cli::Arguments { file, command } = cli::Arguments::parse();
    match command.map_or_else(|| window::open(file), cli::Command::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
