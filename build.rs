//! Icons and the Windows resource.

fn main() {}
