//! A small library of our own invention, for tests.

use std::io::Write;

use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};
use serde_json::{Value, json};

macro_rules! files {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../tests/library/", $name)))),+] };
}

pub(crate) const FILES: [(&str, &str); 6] = files![
    "packs/spells.json",
    "packs/feats.json",
    "packs/equipment.json",
    "packs/menagerie.json",
    "packs/journals.json",
    "lang/en.json"
];

/// A zip of these names and texts.
pub(crate) fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let write = || -> Result<_, Box<dyn std::error::Error>> {
        let mut zip = ZipArchiveWriter::new(Vec::new());
        for &(name, text) in files {
            let (mut file, checks) =
                zip.new_file(name).compression_method(CompressionMethod::DEFLATE).start()?;
            let mut writer = checks.wrap(DeflateEncoder::new(&mut file, Compression::fast()));
            writer.write_all(text.as_bytes())?;
            let (encoder, descriptor) = writer.finish()?;
            encoder.finish()?;
            file.finish(descriptor)?;
        }
        Ok(zip.finish()?)
    };
    write().expect("memory can be written to")
}

/// The Pathbuilder export of a level 5 druid, with names that this library has.
pub(crate) fn export() -> Value {
    let mut file: Value =
        serde_json::from_str(include_str!("../../tests/characters/pathbuilder.json"))
            .expect("JSON");
    let build = &mut file["build"];
    build["level"] = 5.into();
    build["feats"] =
        json!([["Sure Footing"], ["Thick Hide"], ["Fire Eater"], ["Show Stance"], ["Own Trick"]]);
    build["equipment"] = json!([["Minor Roustabout's Tonic", 2], ["Popcorn", 1], ["Unicycle", 1]]);
    build["weapons"] = json!([{ "name": "Tent Mallet", "prof": "simple", "die": "d6", "attack": 9, "damageBonus": 1 }]);
    build["focus"] = json!({});
    build["spellCasters"] = json!([{ "name": "Druid", "magicTradition": "primal", "ability": "wis", "proficiency": 2, "spells": [
        { "spellLevel": 0, "list": ["Spark Juggle"] },
        { "spellLevel": 1, "list": ["Stage Fright", "Drumroll", "Stage Flight"] },
        { "spellLevel": 3, "list": ["Tinker's Tinsel"] },
    ]}]);
    file
}

/// Makes `zip` the library in `folder`.
#[cfg(test)]
pub(crate) fn install(
    zip: &[u8],
    folder: &std::path::Path,
) -> Result<super::Library, super::LibraryError> {
    let file = folder.join(super::ZIP_NAME);
    std::fs::write(&file, zip)?;
    super::unpack(&file, folder, &|_| std::ops::ControlFlow::Continue(()))?.keep()
}

/// With the folder that holds it.
#[cfg(test)]
pub(crate) fn library() -> (tempfile::TempDir, super::Library) {
    let folder = tempfile::tempdir().unwrap();
    let library = install(&zipped(&FILES), folder.path()).unwrap();
    (folder, library)
}
