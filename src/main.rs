//! The `bigtop` program.

// A double click must not open a console. Subcommands join the terminal that they were run from.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    bigtop::run()
}
