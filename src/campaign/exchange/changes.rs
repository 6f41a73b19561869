//! What an import would change on a sheet, number by number.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use crate::rules::{
    Check, Keyword,
    casting::Caster,
    character::{Attribute, Conditions, Stats},
    circus::Performer,
    words::{Number, Signed, count, join, list},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SheetChange {
    /// `None` on the side that does not have it.
    Figure {
        name: String,
        before: Option<String>,
        after: Option<String>,
    },
    List {
        name: &'static str,
        added: Vec<String>,
        removed: Vec<String>,
    },
}

impl SheetChange {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Figure { name, .. } => name,
            Self::List { name, .. } => name,
        }
    }

    /// `+7 → +9`, or `adds Fleet; takes away Toughness`.
    pub(crate) fn in_words(&self) -> String {
        match self {
            Self::Figure { before: Some(before), after: Some(after), .. } => {
                format!("{before} → {after}")
            }
            Self::Figure { after: Some(after), .. } => format!("new: {after}"),
            Self::Figure { .. } => "taken away".into(),
            Self::List { added, removed, .. } if removed.is_empty() => {
                format!("adds {}", list(added))
            }
            Self::List { added, removed, .. } if added.is_empty() => {
                format!("takes away {}", list(removed))
            }
            Self::List { added, removed, .. } => {
                format!("adds {}; takes away {}", list(added), list(removed))
            }
        }
    }
}

impl fmt::Display for SheetChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name(), self.in_words())
    }
}

pub(super) fn between(old: &Performer, new: &Performer) -> Vec<SheetChange> {
    let [before, after] = [old, new].map(figures);
    let [was, is]: [BTreeMap<_, _>; 2] =
        [&before, &after].map(|all| all.iter().map(|(name, value)| (name, value)).collect());
    let gone = before.iter().filter(|(name, _)| !is.contains_key(name));
    let mut changes = Vec::new();
    for (name, _) in after.iter().chain(gone).filter(|(name, _)| was.get(name) != is.get(name)) {
        let [before, after] = [&was, &is].map(|side| side.get(name).map(|&value| value.clone()));
        // A count that comes or goes at 0 is no news.
        if [&before, &after].iter().any(|side| side.as_ref().is_some_and(|value| value != "0")) {
            changes.push(SheetChange::Figure { name: name.clone(), before, after });
        }
    }
    for ((name, before), (_, after)) in lists(old).into_iter().zip(lists(new)) {
        let only_in = |one: &[String], other: &[String]| {
            let other: BTreeSet<_> = other.iter().collect();
            one.iter().filter(|entry| !other.contains(entry)).cloned().collect::<Vec<_>>()
        };
        let (added, removed) = (only_in(&after, &before), only_in(&before, &after));
        if !added.is_empty() || !removed.is_empty() {
            changes.push(SheetChange::List { name, added, removed });
        }
    }
    changes
}

pub(super) fn figure(performer: &Performer, name: &str) -> String {
    let found = figures(performer).into_iter().find(|(other, _)| other == name);
    found.map_or_else(|| "none".into(), |(_, value)| value)
}

/// Every number, under its name. The totals are without the conditions of the moment.
fn figures(performer: &Performer) -> Vec<(String, String)> {
    let mut all = vec![("Level".to_owned(), performer.creature.level.to_string())];
    let mut add = |name: &dyn fmt::Display, value: &dyn fmt::Display| {
        all.push((name.to_string(), value.to_string()))
    };
    let Some(stats) = performer.stats() else {
        performer.modifiers.iter().for_each(|(check, total)| add(check, &Signed(total.get())));
        return all;
    };
    add(&"Name", &performer.creature.name);
    add(&"HP", &stats.hp());
    add(&"Temporary HP", &stats.sheet.health.temporary);
    add(&"Hero Points", &stats.sheet.hero_points);
    add(&"Focus Points spent", &stats.sheet.focus_spent);
    add(&"XP", &stats.sheet.build.xp);
    add(&"Notes", &count(performer.player_notes.split_whitespace().count(), "word"));
    for (condition, value) in performer.creature.conditions.iter() {
        add(condition, &value);
    }
    if performer.has_sheet {
        let caster = Caster::alone(performer.creature.clone());
        for system in &performer.creature.sheet.casting.systems {
            for &track in system.tracks().iter().filter(|track| !track.is_flag()) {
                add(&track, &caster.track(track));
            }
            for &stock in system.stocks() {
                add(&stock, &caster.stock(stock).len());
            }
        }
    }
    let none = Conditions::default();
    let stats = Stats::new(stats.sheet, stats.level, &none);
    let build = &stats.sheet.build;
    add(&"Maximum HP", &stats.max_hp());
    for (name, total) in
        [("AC", stats.ac()), ("Speed", stats.speed()), ("Class DC", stats.class_dc())]
    {
        add(&name, &Number(total.total()));
    }
    for attribute in Attribute::ALL {
        add(attribute, &Signed(build.attribute(*attribute)));
    }
    add(&"Initiative", &Signed(stats.initiative(&Check::Perception).total()));
    for check in Check::senses_and_saves().chain(build.skills()) {
        add(&check, &Signed(stats.check(&check).total()));
    }
    if performer.creature.sheet.casts() {
        add(&"Spell attack", &Signed(stats.spell_attack().total()));
        add(&"Spell DC", &stats.spell_dc().total());
        add(&"Focus Points", &build.focus_points);
    }
    for source in &build.spell_sources {
        add(&format!("DC of {}", source.name), &stats.spell_dc_from(&source.name).total());
    }
    // A strike goes by its key, which a rune does not change.
    for strike in stats.strikes() {
        let thrown = if strike.name.ends_with("(thrown)") { " (thrown)" } else { "" };
        let name = format!("{}{thrown}", strike.key());
        add(&name, &Signed(stats.attack(&strike, 0).total()));
        if let Some(damage) = stats.damage(&strike, false) {
            add(&format!("{name} damage"), &join(damage.parts(), " + "));
        }
    }
    if let Some(shield) = &build.shield {
        add(&"Shield", &format!("{}, Hardness {}, HP {}", shield.name, shield.hardness, shield.hp));
    }
    for effect in &build.effects {
        add(&format!("{} (effect)", effect.name), &effect.summary());
    }
    for companion in build.companions.iter().filter(|companion| !companion.familiar) {
        add(&companion.name, &format!("HP {}, AC {}", companion.hp, companion.ac));
    }
    for (heading, entries) in build.defences.lists() {
        add(&heading, &entries);
    }
    if !build.coins.to_string().is_empty() {
        add(&"Coins", &build.coins);
    }
    all
}

fn lists(performer: &Performer) -> [(&'static str, Vec<String>); 5] {
    let build = performer.sheet().map(|sheet| sheet.build.clone()).unwrap_or_default();
    let switches = build.modifiers.iter().filter(|modifier| modifier.is_a_switch());
    [
        (
            "Situational modifiers",
            switches.map(|one| format!("{} {}", one.name, Signed(one.value.get()))).collect(),
        ),
        ("Feats", build.feats.iter().map(ToString::to_string).collect()),
        (
            "Spells",
            performer.creature.sheet.spells.iter().map(|spell| spell.name.clone()).collect(),
        ),
        ("Gear", build.gear.iter().map(ToString::to_string).collect()),
        ("Languages and senses", [build.languages, build.senses].concat()),
    ]
}
