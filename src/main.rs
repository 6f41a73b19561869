//! The `bigtop` program.

fn main() {}
