//! Brings together two versions of one thing that were changed apart.
//!
//! It works on the saved form, so a new field takes part without a line here. Whatever only one
//! side changed is taken from that side. Lists are merged entry by entry.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::rules::{
    character::Coins,
    words::{capitalised, clipped, join},
};

/// The first of these keys that an entry has says which entry it is.
const IDENTITY: [&str; 5] = ["imported_as", "id", "name", "text", "to"];
/// Change is made from pile to pile, so one side's gold with the other's silver is no true amount.
const PURSE: &str = "Coins";

/// A value that the two sides changed in different ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    /// Where it is in the file, such as `Strikes › Rapier › damage`.
    pub(crate) place: String,
    /// What the sheet calls it, or else its place.
    pub(crate) name: String,
    pub(super) is_a_number: bool,
    pub(crate) ours: String,
    pub(crate) theirs: String,
    /// What the two changes come to together, if they can be put together.
    pub(crate) both: Option<String>,
}

/// Whose change stands at a clash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Side {
    #[default]
    Ours,
    Theirs,
    Both,
}

/// By the places of the clashes.
pub(crate) type Choices = BTreeMap<String, Side>;

/// `ours` and `theirs` both started as `base`. Ours wins each clash that has no choice made.
pub(super) fn merge<T: Serialize + DeserializeOwned>(
    [base, ours, theirs]: [&T; 3],
    choices: &Choices,
) -> Result<(T, Vec<Clash>), String> {
    let failed = |error| format!("The two versions could not be brought together: {error}.");
    let [base, ours, theirs] = [base, ours, theirs].map(serde_json::to_value);
    let sides = [base.map_err(failed)?, ours.map_err(failed)?, theirs.map_err(failed)?];
    let mut merger = Merger { choices, clashes: Vec::new() };
    let merged = merger.value(sides.each_ref(), "");
    Ok((serde_json::from_value(merged).map_err(failed)?, merger.clashes))
}

/// Base, ours and theirs. Null stands for what a side does not have.
type Sides<'a> = [&'a Value; 3];

struct Merger<'a> {
    choices: &'a Choices,
    clashes: Vec<Clash>,
}

impl Merger<'_> {
    fn value(&mut self, sides: Sides<'_>, place: &str) -> Value {
        let [base, ours, theirs] = sides;
        if ours == base || ours == theirs {
            return theirs.clone();
        }
        if theirs == base {
            return ours.clone();
        }
        if ours.is_object() && theirs.is_object() && place != PURSE {
            return self.object(sides, place);
        }
        if let [Some(base), Some(ours), Some(theirs)] = sides.map(entries) {
            return self.list([base, ours, theirs], place);
        }
        let both = combined(sides, place);
        self.clashes.push(Clash {
            both: both.as_ref().map(in_words),
            place: place.into(),
            name: place.into(),
            is_a_number: ours.is_number() || theirs.is_number() || place == PURSE,
            ours: in_words(ours),
            theirs: in_words(theirs),
        });
        match (self.choices.get(place), both) {
            (Some(Side::Theirs), _) => theirs.clone(),
            (Some(Side::Both), Some(both)) => both,
            _ => ours.clone(),
        }
    }

    fn object(&mut self, sides: Sides<'_>, place: &str) -> Value {
        let keys: BTreeSet<_> =
            sides.iter().filter_map(|side| side.as_object()).flat_map(Map::keys).collect();
        let mut merged = Map::new();
        for key in keys {
            let value =
                self.value(sides.map(|side| &side[key]), &within(place, &key.replace('_', " ")));
            if !value.is_null() {
                merged.insert(key.clone(), value);
            }
        }
        merged.into()
    }

    /// In their order, and then what only we have.
    fn list(&mut self, sides: [Vec<(String, &Value)>; 3], place: &str) -> Value {
        let by_name = sides.each_ref().map(|side| side.iter().cloned().collect::<HashMap<_, _>>());
        let (mut seen, mut merged) = (HashSet::new(), Vec::new());
        for (name, _) in sides[2].iter().chain(&sides[1]).filter(|(name, _)| seen.insert(name)) {
            let mut found = by_name
                .each_ref()
                .map(|side| side.get(name).map_or(Value::Null, |&entry| entry.clone()));
            // An item with nothing but a name is saved as that name.
            if found.iter().any(Value::is_object) {
                for bare in found.iter_mut().filter(|entry| entry.is_string()) {
                    *bare = json!({ "name": bare, "quantity": 1 });
                }
            }
            let entry = self.value(found.each_ref(), &within(place, name));
            if !entry.is_null() {
                merged.push(entry);
            }
        }
        merged.into()
    }
}

/// Both changes: to a number by adding them up, and to notes one under the other.
fn combined([base, ours, theirs]: Sides<'_>, place: &str) -> Option<Value> {
    if place == PURSE {
        let purse = |side| Option::<Coins>::deserialize(side).ok().map(Option::unwrap_or_default);
        let both = purse(ours)?.after_change(purse(base)?, purse(theirs)?);
        return serde_json::to_value(both.ok()?).ok();
    }
    if let (Some(ours), Some(theirs)) = (ours.as_str(), theirs.as_str()) {
        let added = theirs.strip_prefix(base.as_str().unwrap_or_default()).unwrap_or(theirs);
        let are_notes = place.to_lowercase().ends_with("notes");
        return are_notes.then(|| format!("{ours}\n{}", added.trim_start()).into());
    }
    let number = |side: &Value| if side.is_null() { Some(0) } else { side.as_i64() };
    Some((number(ours)? + number(theirs)? - number(base)?).into())
}

/// Each entry of a list, under a name that no other has. `None` unless all of them have names.
fn entries(list: &Value) -> Option<Vec<(String, &Value)>> {
    if list.is_null() {
        return Some(Vec::new());
    }
    let (mut counts, mut named) = (HashMap::<String, usize>::new(), Vec::new());
    for entry in list.as_array()? {
        let identity = if entry.is_string() {
            entry
        } else {
            IDENTITY.iter().find_map(|&key| entry.get(key))?
        };
        let name = in_words(identity);
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        named.push((if *count == 1 { name } else { format!("{name} ({count})") }, entry));
    }
    Some(named)
}

fn within(place: &str, name: &str) -> String {
    match (place, name) {
        // These only group keys in the file.
        (_, "sheet" | "build") => place.into(),
        ("", _) => capitalised(name),

        _ => format!("{place} › {name}"),
    }
}

fn in_words(value: &Value) -> String {
    let words = match value {
        Value::Null => "none".into(),
        Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.clone(),
        Value::Array(entries) => join(entries.iter().map(in_words), ", "),
        Value::Object(fields) => match fields.get("name") {
            Some(name) => in_words(name),
            None => {
                join(fields.iter().map(|(key, field)| format!("{key} {}", in_words(field))), ", ")
            }
        },
    };
    clipped(&words).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_keeps_what_only_it_changed() {
        let base = json!({ "hp": 8, "gear": ["Rope", "Torch", "Chalk"], "speed": 25 });
        let ours = json!({ "hp": 9, "gear": [{ "name": "Rope", "quantity": 1, "notes": "frayed" }, "Chalk", "Ruby"] });
        let theirs = json!({ "hp": 8, "gear": ["Tent", { "name": "Rope", "quantity": 2 }, "Torch"], "speed": 25 });
        let gear = json!(["Tent", { "name": "Rope", "quantity": 2, "notes": "frayed" }, "Ruby"]);
        let merged = merge([&base, &ours, &theirs], &Choices::new());
        assert_eq!(merged, Ok((json!({ "hp": 9, "gear": gear }), Vec::new())));
    }

    #[test]
    fn both_changes_make_no_money_and_no_torches() {
        let with = |coins, torches| json!({ "coins": coins, "gear": [{ "name": "Torch", "quantity": torches }] });
        // Of 2 gp, one side spends 5 sp and the other 1 gp.
        let sides = [
            with(json!({ "gp": 2 }), 3),
            with(json!({ "gp": 1, "sp": 5 }), 2),
            with(json!({ "gp": 1 }), 1),
        ];
        let choices = [PURSE, "Gear › Torch › quantity"].map(|place| (place.into(), Side::Both));
        assert_eq!(
            merge(sides.each_ref(), &choices.into()).unwrap().0,
            with(json!({ "sp": 5 }), 0)
        );
    }

    #[test]
    fn a_clash_is_ours_until_it_is_conceded() {
        let with = |die| json!({ "strikes": [{ "name": "Pick", "fatal": die }] });
        let sides = [8, 10, 12].map(with);
        let (merged, clashes) = merge(sides.each_ref(), &Choices::new()).unwrap();
        let [Clash { place, ours, theirs, .. }] = &clashes[..] else { panic!("{clashes:?}") };
        assert_eq!([place, ours, theirs], ["Strikes › Pick › fatal", "10", "12"]);
        assert_eq!(merged, with(10));
        assert_eq!(
            merge(sides.each_ref(), &[(place.clone(), Side::Theirs)].into()).unwrap().0,
            with(12)
        );
    }
}
