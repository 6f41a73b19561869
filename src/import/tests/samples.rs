//! The sample libraries. They are other people's, and lie outside the repository, so the tests that
//! read them are ignored until `scripts/check-characters` has unpacked them.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use serde_json::Value;

use crate::import::Node;

pub(super) const LIBRARIES: [&str; 2] = ["assembled-2026-08", "release-6.6.2"];

pub(super) fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path)
}

/// The entries of every pack, the newer library's first.
static ENTRIES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/samples");
    let mut entries = Vec::new();
    for library in LIBRARIES {
        for pack in fs::read_dir(folder.join(library).join("packs")).unwrap() {
            let pack: Vec<Value> =
                serde_json::from_slice(&fs::read(pack.unwrap().path()).unwrap()).unwrap();
            entries.extend(pack);
        }
    }
    entries
});

pub(in crate::import) fn entries() -> impl Iterator<Item = Node<'static>> {
    ENTRIES.iter().map(Node::new)
}

pub(in crate::import) fn of_type(kind: &str) -> impl Iterator<Item = Node<'static>> {
    entries().filter(move |entry| entry.0["type"] == kind)
}
