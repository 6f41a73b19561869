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
mod library;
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

use std::{ffi::OsString, process::ExitCode};

use clap::Parser;

use self::bigtop::Bigtop;

/// Opens the window, or runs the subcommand that the program's arguments name.
pub fn run() -> ExitCode {
    let outcome = match parse(std::env::args_os()) {
        Ok(cli::Arguments { file, command: None }) => window::open(file),
        Ok(cli::Arguments { command: Some(command), .. }) => {
            platform::join_terminal();
            command.run()
        }
        Err(usage) => {
            platform::join_terminal();
            usage.exit()
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::message(error);
            ExitCode::FAILURE
        }
    }
}

/// The Finder may add a process serial number, such as `-psn_0_1234`.
fn parse(arguments: impl Iterator<Item = OsString>) -> Result<cli::Arguments, clap::Error> {
    cli::Arguments::try_parse_from(
        arguments.filter(|argument| !argument.as_encoded_bytes().starts_with(b"-psn_")),
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_finders_serial_number_is_no_mistake() {
        let arguments = ["bigtop", "-psn_0_1234"].into_iter().map(Into::into);
        let arguments = super::parse(arguments).unwrap();
        assert!(arguments.file.is_none() && arguments.command.is_none());
    }
}
