//! Brings together two versions of one thing that were changed apart.
//!
//! It works on the saved form, so a new field takes part without a line here. Whatever only one
//! side changed is taken from that side, and the same change on both counts once. Lists are merged
//! entry by entry.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use super::place::{Holds, Place};
use crate::{
    campaign::from_json,
    rules::{
        character::{Amount, Coins},
        keywords,
        words::{clipped, join},
    },
};

/// The first of these keys that an entry has says which entry it is.
const IDENTITY: [&str; 5] = ["imported_as", "id", "name", "text", "to"];

/// A value that the two sides changed in different ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    pub(crate) place: Place,
    /// What the sheet calls it.
    pub(crate) name: String,
    pub(crate) ours: String,
    pub(crate) theirs: String,
    /// What the two changes come to together, if they can be put together.
    pub(crate) both: Option<String>,
    /// Whose change stands. `None` while that needs a choice.
    pub(crate) side: Option<Side>,
}

keywords! {
    /// Whose change stands at a clash.
    pub(crate) enum Side: "a side" {
        Ours = "ours", "as here";
        Theirs = "theirs", "as in the file";
        Both = "both", "with both changes";
    }
}

pub(crate) type Choices = BTreeMap<Place, Side>;

/// Base, ours and theirs. Null stands for what a side does not have.
type Sides<'a> = [&'a Value; 3];

/// Ours stands at each clash that has no choice made.
pub(super) struct Merger<'a> {
    choices: &'a Choices,
    pub(super) clashes: Vec<Clash>,
}

impl<'a> Merger<'a> {
    pub(super) fn new(choices: &'a Choices) -> Self {
        Self { choices, clashes: Vec::new() }
    }

    /// The sides are the base, ours and theirs, which both started as the base.
    pub(super) fn merge<T: DeserializeOwned>(&mut self, sides: Sides<'_>) -> Result<T, String> {
        let merged = self.value(sides, &Place::default()).to_string();
        from_json(&merged, &mut |_| {}).map_err(failure)
    }

    /// Ours or theirs, of something that is not taken apart. With no `base`, any difference is a
    /// clash.
    pub(super) fn either<T: PartialEq>(
        &mut self,
        key: &str,
        base: Option<T>,
        [ours, theirs]: [(T, String); 2],
    ) -> T {
        let [(ours, our_words), (theirs, their_words)] = [ours, theirs];
        if ours == theirs || base.as_ref() == Some(&theirs) {
            return ours;
        }
        if base.as_ref() == Some(&ours) {
            return theirs;
        }
        match self.clash(&Place::default().key(key), [our_words, their_words], None) {
            Side::Theirs => theirs,
            Side::Ours | Side::Both => ours,
        }
    }

    fn clash(&mut self, place: &Place, [ours, theirs]: [String; 2], both: Option<String>) -> Side {
        let adds_up = both.is_some() && place.holds() != Holds::Track;
        let (name, side) = (place.to_string(), adds_up.then_some(Side::Both));
        self.clashes.push(Clash { place: place.clone(), name, ours, theirs, both, side });
        self.choices.get(place).copied().unwrap_or(Side::Ours)
    }

    fn value(&mut self, sides: Sides<'_>, place: &Place) -> Value {
        let [base, ours, theirs] = sides;
        if ours == base || ours == theirs {
            return theirs.clone();
        }
        if theirs == base {
            return ours.clone();
        }
        let holds = place.holds();
        if ours.is_object() && theirs.is_object() && holds != Holds::Coins {
            return self.object(sides, place);
        }
        if let [Some(base), Some(ours), Some(theirs)] = sides.map(|side| entries(side, place)) {
            return self.list([base, ours, theirs]);
        }
        let both = combined(sides, holds);
        let words = |side: &Value| match (holds, purse(side)) {
            (Holds::Coins, Some(coins)) if !side.is_null() => coins.to_string(),
            _ => in_words(side),
        };
        match (self.clash(place, [ours, theirs].map(words), both.as_ref().map(words)), both) {
            (Side::Theirs, _) => theirs.clone(),
            (Side::Both, Some(both)) => both,
            _ => ours.clone(),
        }
    }

    fn object(&mut self, sides: Sides<'_>, place: &Place) -> Value {
        let keys: BTreeSet<_> =
            sides.iter().filter_map(|side| side.as_object()).flat_map(Map::keys).collect();
        let mut merged = Map::new();
        for key in keys {
            let value = self.value(sides.map(|side| &side[key]), &place.key(key));
            if !value.is_null() {
                merged.insert(key.clone(), value);
            }
        }
        merged.into()
    }

    /// In their order, and then what only we have.
    fn list(&mut self, sides: [Vec<(Place, &Value)>; 3]) -> Value {
        let by_place = sides.each_ref().map(|side| side.iter().cloned().collect::<HashMap<_, _>>());
        let (mut seen, mut merged) = (HashSet::new(), Vec::new());
        for (place, _) in sides[2].iter().chain(&sides[1]).filter(|(place, _)| seen.insert(place)) {
            let mut found = by_place
                .each_ref()
                .map(|side| side.get(place).map_or(Value::Null, |&entry| entry.clone()));
            // An entry with nothing but a name is saved as that name.
            if found.iter().any(Value::is_object) {
                for bare in found.iter_mut().filter(|entry| entry.is_string()) {
                    *bare = match place.holds() {
                        Holds::Item => json!({ "name": bare, "quantity": 1 }),
                        _ => json!({ "name": bare }),
                    };
                }
            }
            let entry = self.value(found.each_ref(), place);
            if !entry.is_null() {
                merged.push(entry);
            }
        }
        merged.into()
    }
}

pub(super) fn saved(side: &impl Serialize) -> Result<Value, String> {
    serde_json::to_value(side).map_err(failure)
}

fn failure(error: impl std::fmt::Display) -> String {
    format!("The two versions could not be brought together: {error}.")
}

fn purse(side: &Value) -> Option<Coins> {
    Option::<Coins>::deserialize(side).ok().map(Option::unwrap_or_default)
}

/// Both changes, unless together they pass a limit, as when both sides have spent the same coins.
fn combined([base, ours, theirs]: Sides<'_>, holds: Holds) -> Option<Value> {
    let sum = || {
        let number = |side: &Value| if side.is_null() { Some(0) } else { side.as_i64() };
        i32::try_from(number(ours)? + number(theirs)? - number(base)?).ok()
    };
    match holds {
        Holds::Coins => saved(&purse(ours)?.after_change(purse(base)?, purse(theirs)?).ok()?).ok(),
        // Healing past the maximum is lost.
        Holds::Damage => Some(Amount::new(sum()?).get().into()),
        Holds::Quantity | Holds::Track => Some(Amount::checked(sum()?)?.get().into()),
        Holds::Notes => {
            let [base, ours, theirs] = [base, ours, theirs].map(|it| it.as_str().unwrap_or(""));
            Some(both_notes(base, ours, theirs).into())
        }
        Holds::Item | Holds::Other => None,
    }
}

/// Ours, and under it what they have written.
fn both_notes(base: &str, ours: &str, theirs: &str) -> String {
    let known: HashSet<_> = base.lines().chain(ours.lines()).collect();
    let added = theirs.strip_prefix(base).map_or(theirs, str::trim_start);
    let added = added.lines().filter(|line| line.is_empty() || !known.contains(line));
    format!("{ours}\n{}", join(added, "\n").trim()).trim().into()
}

/// Each entry of the list at `place`, with its own place. `None` unless all of them have names.
fn entries<'a>(list: &'a Value, place: &Place) -> Option<Vec<(Place, &'a Value)>> {
    if list.is_null() {
        return Some(Vec::new());
    }
    let (mut counts, mut placed) = (HashMap::<String, usize>::new(), Vec::new());
    for entry in list.as_array()? {
        let identity = if entry.is_string() {
            entry
        } else {
            IDENTITY.iter().find_map(|&key| entry.get(key))?
        };
        let name = in_words(identity);
        let namesakes = counts.entry(name.clone()).or_default();
        placed.push((place.entry(&name, *namesakes), entry));
        *namesakes += 1;
    }
    Some(placed)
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
                let field = |(key, field): (&String, _)| {
                    format!("{} {}", key.replace('_', " "), in_words(field))
                };
                join(fields.iter().map(field), ", ")
            }
        },
    };
    clipped(&words).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `side` chosen at every clash.
    fn merged(sides: &[Value; 3], side: Side) -> (Value, Vec<Clash>) {
        let merge = |choices: Choices| {
            let mut merger = Merger::new(&choices);
            (merger.merge::<Value>(sides.each_ref()).unwrap(), merger.clashes)
        };
        merge(merge(Choices::new()).1.into_iter().map(|clash| (clash.place, side)).collect())
    }

    #[test]
    fn each_side_keeps_what_only_it_changed() {
        let sides = [
            json!({ "hp": 8, "gear": ["Rope", "Torch", "Chalk"], "speed": 25 }),
            json!({ "hp": 9, "gear": [{ "name": "Rope", "quantity": 1, "notes": "frayed" }, "Chalk", "Ruby"] }),
            json!({ "hp": 8, "gear": ["Tent", { "name": "Rope", "quantity": 2 }, "Torch"], "speed": 25 }),
        ];
        let gear = json!(["Tent", { "name": "Rope", "quantity": 2, "notes": "frayed" }, "Ruby"]);
        assert_eq!(merged(&sides, Side::Ours), (json!({ "hp": 9, "gear": gear }), Vec::new()));
    }

    #[test]
    fn both_changes_make_no_money_and_no_torches() {
        let with = |coins, torches| json!({ "build": { "coins": coins, "gear": [{ "name": "Torch", "quantity": torches }] } });
        // Of 2 gp, one side spends 5 sp and the other 1 gp.
        let sides = [
            with(json!({ "gp": 2 }), 3),
            with(json!({ "gp": 1, "sp": 5 }), 2),
            with(json!({ "gp": 1 }), 1),
        ];
        assert_eq!(merged(&sides, Side::Both).0, with(json!({ "sp": 5 }), 0));
    }

    #[test]
    fn a_name_does_not_make_a_thing_coins_or_notes() {
        let with = |die| json!({ "strikes": [{ "name": "Coins", "fatal": die }] });
        let (merged, clashes) = merged(&[8, 10, 12].map(with), Side::Theirs);
        let [Clash { name, ours, theirs, both: None, side: None, .. }] = &clashes[..] else {
            panic!("{clashes:?}")
        };
        assert_eq!([name, ours, theirs], ["Strikes › Coins › Fatal", "10", "12"]);
        assert_eq!(merged, with(12));
    }

    #[test]
    fn notes_keep_what_each_side_wrote_and_repeat_nothing() {
        assert_eq!(both_notes("Tall.", "Tall. Cursed.", "Tall. Paid."), "Tall. Cursed.\nPaid.");
        assert_eq!(
            both_notes("One\nTwo", "One\nTwo\nThree", "Nil\nOne\nTwo"),
            "One\nTwo\nThree\nNil"
        );
        assert_eq!(both_notes("Old", "", "New"), "New");
    }
}
