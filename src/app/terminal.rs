//! Writing to a terminal that may have gone, or a pipe that may be full.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
};

/// Prints a result. A reader that has had enough is no error.
pub(super) fn result(text: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Prints a message, if it can. The work goes on whether or not anyone hears of it.
pub(super) fn message(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}
