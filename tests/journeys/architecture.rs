//! Holds the source to what `docs/architecture.md` says never happens.

use std::path::{Path, PathBuf};

const ABOVE_CAMPAIGN: [&str; 6] = ["app", "ui", "storage", "print", "import", "library"];
const OUTSIDE_WORLD: [&str; 7] = ["egui", "eframe", "rfd", "fs", "rand", "jiff", "time"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries =
        std::fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("an entry").path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// Fails if code in `layer`, tests aside, has a path that goes through one of `modules`.
fn never_uses(layer: &str, modules: &[&str]) {
    for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
        let name = file.strip_prefix(env!("CARGO_MANIFEST_DIR")).expect("inside").to_string_lossy();
        if name.contains("tests") || name.contains("fixtures") {
            continue;
        }
        let source = std::fs::read_to_string(&file).expect("text");
        let code = source
            .lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.trim().starts_with("//"));
        let paths = code.flat_map(|line| {
            line.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter))
        });
        for path in
            paths.filter(|path| path.contains("::") && !path.starts_with(char::is_uppercase))
        {
            assert!(!path.split("::").any(|part| modules.contains(&part)), "{name} uses {path}");
        }
    }
}

#[test]
fn imports_point_one_way() {
    never_uses("rules", &["campaign"]);
    for core in ["rules", "campaign"] {
        never_uses(core, &ABOVE_CAMPAIGN);
    }
    for layer in ["storage", "print", "import", "library"] {
        never_uses(layer, &["app", "ui", "egui", "eframe"]);
    }
    never_uses("library", &["import"]);
    never_uses("ui", &["app", "storage", "fs", "rfd"]);
}

#[test]
fn the_folders_of_the_rules_import_one_way() {
    const IN_ORDER: &[&str] = &[
        "dice",
        "character",
        "action",
        "casting",
        "encounter",
        "circus",
        "season",
        "odds",
        "forecast",
        "search",
        "outlook",
    ];
    let rules = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules");
    let folders =
        std::fs::read_dir(rules).expect("a folder").flatten().filter(|entry| entry.path().is_dir());
    assert_eq!(folders.count(), IN_ORDER.len(), "every folder has a place in the order");
    for (index, folder) in IN_ORDER.iter().enumerate() {
        never_uses(&format!("rules/{folder}"), &IN_ORDER[index + 1..]);
    }
}

#[test]
fn the_core_has_no_screen_file_clock_or_dice_of_its_own() {
    never_uses("rules", &OUTSIDE_WORLD);
    never_uses("campaign", &OUTSIDE_WORLD);
}

/// The words in the `use super::…;` lines of `file`.
fn taken_from_its_folder(file: &Path) -> Vec<String> {
    let source = std::fs::read_to_string(file).expect("text");
    let imports = source.split("\nuse super::").skip(1).flat_map(|rest| rest.split(';').next());
    let words =
        imports.flat_map(|paths| paths.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words.map(String::from).collect()
}

#[test]
fn the_files_of_the_forecast_import_one_way() {
    let mut files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules/forecast"));
    let name = |file: &Path| file.file_stem().expect("a name").to_string_lossy().into_owned();
    files.retain(|file| !["mod", "tests"].contains(&name(file).as_str()));
    while !files.is_empty() {
        let left: Vec<_> = files.iter().map(|file| name(file)).collect();
        files.retain(|file| taken_from_its_folder(file).iter().any(|word| left.contains(word)));
        assert!(files.len() < left.len(), "there is a circle among {left:?}");
    }
}
