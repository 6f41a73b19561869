//! The `bigtop` program.

fn main() -> std::process::ExitCode {
    bigtop::run()
}
