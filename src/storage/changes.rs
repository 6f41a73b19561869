//! One text as its differences from another, so that a small edit to a large file is a small write.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{disk::LARGEST_FILE, source::Fingerprint};

/// How to make a later text from a base.
#[derive(Serialize, Deserialize)]
pub(super) struct Changes {
    base: Fingerprint,
    parts: Vec<ChangedPart>,
    /// What they come to. The first release did not say.
    later: Option<Fingerprint>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ChangedPart {
    /// These bytes of the base.
    Kept(Range<usize>),
    New(String),
}

impl Changes {
    pub(super) fn between(base: &str, later: &str) -> Self {
        let mut starts = FxHashMap::default();
        for piece in pieces(base) {
            starts.entry(&base[piece.clone()]).or_insert(piece.start);
        }
        let mut parts = Vec::new();
        for piece in pieces(later) {
            let piece = &later[piece];
            match (parts.last_mut(), starts.get(piece)) {
                (Some(ChangedPart::Kept(kept)), _) if base[kept.end..].starts_with(piece) => {
                    kept.end += piece.len();
                }
                (_, Some(&start)) => parts.push(ChangedPart::Kept(start..start + piece.len())),
                (Some(ChangedPart::New(text)), None) => text.push_str(piece),
                (_, None) => parts.push(ChangedPart::New(piece.into())),
            }
        }
        let [base, later] = [base, later].map(|text| Fingerprint::of(text.as_bytes()));
        Self { base, parts, later: Some(later) }
    }

    /// `None` if they were made from another base, or have been damaged.
    pub(super) fn apply(&self, base: &str) -> Option<String> {
        if Fingerprint::of(base.as_bytes()) != self.base {
            return None;
        }
        let mut text = String::new();
        for part in &self.parts {
            text.push_str(match part {
                ChangedPart::Kept(range) => base.get(range.clone())?,
                ChangedPart::New(new) => new,
            });
            if text.len() > LARGEST_FILE {
                return None;
            }
        }
        self.later.is_none_or(|later| later == Fingerprint::of(text.as_bytes())).then_some(text)
    }
}

/// Cuts pretty-printed JSON where an edit seldom reaches across: between the items of the top
/// lists, such as performers, shows and rolls, and around any long line, such as a picture's.
fn pieces(json: &str) -> Vec<Range<usize>> {
    const INSIDE_AN_ITEM: &str = "     ";
    const LONG_LINE: usize = 500;
    let mut pieces = Vec::new();
    let (mut start, mut end) = (0, 0);
    for line in json.split_inclusive('\n') {
        if line.len() > LONG_LINE && start < end {
            pieces.push(start..end);
            start = end;
        }
        end += line.len();
        if line.len() > LONG_LINE || !line.starts_with(INSIDE_AN_ITEM) || end == json.len() {
            pieces.push(start..end);
            start = end;
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn edits_far_apart_cost_only_what_they_touch() {
        let picture = |number: usize| format!("{number}é").repeat(20_000);
        let mut file = json!({
            "name": "Our circus",
            "performers": (0..30).map(|id| json!({ "id": id, "picture": picture(id) })).collect::<Vec<_>>(),
            "log": (0..500).map(|number| json!({ "title": number })).collect::<Vec<_>>(),
        });
        let base = format!("{file:#}");
        file["name"] = "Zoë’s circus".into();
        file["performers"][7]["id"] = "seven".into();
        let log = file["log"].as_array_mut().unwrap();
        log.remove(0);
        log.push(json!({ "title": "new" }));
        let later = format!("{file:#}");

        let changes = Changes::between(&base, &later);
        assert!(serde_json::to_vec(&changes).unwrap().len() < 1_000);
        assert!(changes.apply(&base) == Some(later.clone()));
        assert!(changes.apply(&later).is_none());
    }
}
