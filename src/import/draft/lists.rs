//! The lists on a sheet, each of which holds a thing once.

use super::Draft;
use crate::{
    import::{MOST_ENTRIES, Node},
    rules::{
        Ranged,
        character::{
            Ability, Amount, Companion, DailyUse, Defence, Item, SheetEffect, SpellSource,
        },
        words::{capitalised, join},
    },
};

impl Draft {
    pub(crate) fn add_feat(&mut self, name: &str) {
        self.add_ability(Ability::named(name));
    }

    pub(crate) fn add_ability(&mut self, ability: Ability) {
        add_once(&mut self.sheet.build.feats, ability);
    }

    pub(crate) fn add_language(&mut self, name: &str) {
        let name = join(name.split([' ', '-']).map(capitalised), " ");
        add_once(&mut self.sheet.build.languages, name);
    }

    pub(crate) fn add_sense(&mut self, name: String) {
        add_once(&mut self.sheet.build.senses, name.to_lowercase());
    }

    /// Like items make one stack.
    pub(crate) fn add_item(&mut self, item: Item) {
        let gear = &mut self.sheet.build.gear;
        match gear.iter_mut().find(|old| old.name == item.name && old.notes == item.notes) {
            Some(old) => old.quantity = Amount::new(old.quantity.get() + item.quantity.get()),
            None if item.name.is_empty() => {}
            None => gear.push(item),
        }
    }

    /// Of two to the same thing, the higher stays.
    pub(crate) fn add_resistance(&mut self, new: Defence) {
        let listed = &mut self.sheet.build.defences.resistances;
        match listed.iter_mut().find(|old| old.to.eq_ignore_ascii_case(&new.to)) {
            Some(old) => old.value = old.value.max(new.value),
            None => listed.push(new),
        }
    }

    /// `coin` is `pp`, `gp`, `sp` or `cp`.
    pub(crate) fn add_coins(&mut self, coin: &str, count: Node<'_>) {
        let mut coins = self.sheet.build.coins;
        for (_, pile) in coins.piles().into_iter().filter(|(name, _)| *name == coin) {
            let total = pile.get().saturating_add(count.decimal().unwrap_or(0.0) as i32);
            *pile = self.limited(&format!("The {coin}"), total, &[]);
        }
        self.sheet.build.coins = coins;
    }

    pub(crate) fn add_daily_use(&mut self, name: &str, uses: i32) {
        let listed = &mut self.sheet.build.daily_uses;
        if uses > 0 && !listed.iter().any(|old| old.name == name) {
            listed.push(DailyUse {
                name: name.into(),
                per_day: Ranged::new(uses),
                ..DailyUse::default()
            });
        }
    }

    /// The effect with this name. If there is none yet, it is added with its switch as `on` says.
    pub(crate) fn effect(&mut self, name: &str, on: bool) -> &mut SheetEffect {
        let effects = &mut self.sheet.build.effects;
        let index = effects.iter().position(|effect| effect.name == name).unwrap_or_else(|| {
            effects.push(SheetEffect { name: name.into(), on, ..SheetEffect::default() });
            effects.len() - 1
        });
        &mut effects[index]
    }

    /// Returns the name that its spells know it by, which no other source has.
    pub(crate) fn add_spell_source(&mut self, mut source: SpellSource) -> String {
        let sources = &mut self.sheet.build.spell_sources;
        if source.name.is_empty()
            || sources.iter().any(|old| old.name == source.name && *old != source)
        {
            source.name = format!("{} ({})", source.name, source.attribute).trim().into();
        }
        let name = source.name.clone();
        if !sources.contains(&source) {
            sources.push(source);
        }
        name
    }

    pub(crate) fn add_familiar(&mut self, name: &str, notes: String) {
        let name = if name.is_empty() { "Familiar" } else { name }.into();
        let familiar = Companion {
            name,
            familiar: true,
            speed: Amount::new(25),
            notes,
            ..Companion::default()
        };
        self.sheet.build.companions.push(familiar);
    }
}

fn add_once<T: ToString>(listed: &mut Vec<T>, new: T) {
    let name = new.to_string();
    let is_same = |old: &T| old.to_string().eq_ignore_ascii_case(&name);
    if listed.len() <= MOST_ENTRIES && !listed.iter().any(is_same) && !name.is_empty() {
        listed.push(new);
    }
}
