use serde::{Deserialize, Serialize};

use crate::rules::{
    casting::Spell,
    character::{Ability, Build, Strike},
    is_default,
};

/// The build and spells as an export last gave them. What differs on the sheet is the player's
/// own work, which the next import keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LastImport {
    pub(crate) build: Build,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spells: Vec<Spell>,
}

impl LastImport {
    /// An export that was read with no library has only names, and takes no details from a sheet
    /// whose `earlier` one was read with it.
    pub(crate) fn keep_details_of(&mut self, earlier: &Self) {
        for spell in self.spells.iter_mut().filter(|spell| spell.description.is_empty()) {
            let is_it = |old: &&Spell| {
                (&old.name, old.kind) == (&spell.name, spell.kind) && !old.description.is_empty()
            };
            if let Some(old) = earlier.spells.iter().find(is_it) {
                *spell =
                    Spell { source: spell.source.clone(), system: spell.system, ..old.clone() };
            }
        }
        let (build, old) = (&mut self.build, &earlier.build);
        let mut kept = Vec::new();
        for feat in build.feats.iter_mut().filter(|feat| feat.description.is_empty()) {
            if let Some(old) =
                old.feats.iter().find(|old| old.name == feat.name && !old.description.is_empty())
            {
                feat.clone_from(old);
                kept.push(&old.name);
            }
        }
        for item in build.gear.iter_mut().filter(|item| item.is_bare()) {
            if let Some(old) = old.gear.iter().find(|old| old.name == item.name && !old.is_bare()) {
                *item = item.clone().completed_by(old.clone());
                kept.push(&old.name);
            }
        }
        let is_kept = |name: &str| kept.iter().any(|source| Ability::is_source(source, name));
        keep(&mut build.modifiers, &old.modifiers, |one| &one.name, is_kept);
        keep(&mut build.effects, &old.effects, |one| &one.name, is_kept);
        keep(&mut build.daily_uses, &old.daily_uses, |one| &one.name, is_kept);
        for strike in &mut build.strikes {
            let caveat =
                build.to_confirm.iter().position(|caveat| caveat.is_about_the_traits_of(strike));
            let was_known = |old: &&Strike| {
                old.key() == strike.key()
                    && !earlier
                        .build
                        .to_confirm
                        .iter()
                        .any(|caveat| caveat.is_about_the_traits_of(old))
            };
            if let (Some(caveat), Some(known)) = (caveat, old.strikes.iter().find(was_known)) {
                *strike = strike.with_facts_of(known);
                build.to_confirm.remove(caveat);
            }
        }
    }
}

/// Adds those of `old` whose names are wanted, and not among `new`.
fn keep<T: Clone>(
    new: &mut Vec<T>,
    old: &[T],
    name: fn(&T) -> &String,
    is_wanted: impl Fn(&str) -> bool,
) {
    let lacks =
        |one: &&T| is_wanted(name(one)) && !new.iter().any(|other| name(other) == name(one));
    let lacking: Vec<_> = old.iter().filter(lacks).cloned().collect();
    new.extend(lacking);
}
