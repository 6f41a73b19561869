//! What the preview tells of a file: numbers in doubt, and what was not read.

use std::mem;

use super::Draft;
use crate::{
    import::MOST_ENTRIES,
    rules::{
        Check, Ranged,
        character::{Attribute, Build, Caveat, Scope, Stat},
        words::{Number, capitalised, clipped, list},
    },
};

const CLASSES: &str = "alchemist animist barbarian bard champion cleric commander druid exemplar \
    fighter guardian gunslinger inventor investigator kineticist magus monk oracle psychic ranger \
    rogue shaman sorcerer summoner swashbuckler thaumaturge witch wizard";

impl Draft {
    /// Marks numbers that the file does not determine.
    pub(crate) fn doubt(
        &mut self,
        text: impl Into<String>,
        about: impl IntoIterator<Item = Scope>,
    ) {
        add_caveat(&mut self.sheet.build.to_confirm, text.into(), about);
    }

    /// The same, for a `reason` that is to be followed by the names of the numbers.
    pub(crate) fn doubt_about(&mut self, reason: &str, about: &[Scope]) {
        add_caveat(&mut self.open_doubts, reason.into(), about.iter().cloned());
    }

    /// Lists something that the file has and the sheet does not.
    pub(crate) fn leave_out(&mut self, heading: &'static str, what: &str) {
        let what = clipped(what).to_string();
        match self.left_out.iter_mut().find(|(old, _)| *old == heading) {
            Some((_, listed)) if listed.contains(&what) || listed.len() >= MOST_ENTRIES => {}
            Some((_, listed)) => listed.push(what),
            None => self.left_out.push((heading, vec![what])),
        }
    }

    /// `value`, or the nearest that a sheet can hold, with a mark if that is another.
    pub(crate) fn limited<const MIN: i32, const MAX: i32>(
        &mut self,
        what: &str,
        value: i32,
        about: &[Scope],
    ) -> Ranged<MIN, MAX> {
        let kept = Ranged::new(value);
        self.check_range(what, value, kept.get(), about);
        kept
    }

    pub(crate) fn check_range(&mut self, what: &str, stated: i32, kept: i32, about: &[Scope]) {
        if stated != kept {
            let (what, stated, kept) = (clipped(what), Number(stated), Number(kept));
            self.doubt(
                format!("{what} comes to {stated} in the file, and a sheet can hold only {kept}."),
                about.to_vec(),
            );
        }
    }

    /// A misspelt class would silently go without its casting system.
    pub(crate) fn doubt_misspelt_class(&mut self, class: &str) {
        let class = clipped(class).to_lowercase();
        let words = || class.split(|letter: char| !letter.is_alphabetic());
        if words().any(|word| CLASSES.split_whitespace().any(|known| known == word)) {
            return;
        }
        let is_near = |known: &&str| {
            words().any(|word| {
                strsim::osa_distance(word, known) <= if known.len() > 6 { 2 } else { 1 }
            })
        };
        if let Some(known) = CLASSES.split_whitespace().find(is_near) {
            let (class, known) = (capitalised(&class), capitalised(known));
            self.doubt(
                format!(
                    "The class is “{class}”. If that means {known}, correct it and import again."
                ),
                [],
            );
        }
    }

    /// Finishes the caveats, and returns a line for each kind of thing that was not read.
    pub(super) fn close_report(&mut self) -> Vec<String> {
        for Caveat { text, about } in mem::take(&mut self.open_doubts) {
            let about = compressed(about, &self.sheet.build);
            let reach = if about.is_empty() {
                String::new()
            } else {
                format!(" It could change {}.", list(&about))
            };
            self.doubt(format!("{text}.{reach}"), about);
        }
        self.left_out
            .iter()
            .map(|(heading, listed)| format!("{heading}: {}.", list(listed)))
            .collect()
    }
}

fn add_caveat(caveats: &mut Vec<Caveat>, text: String, about: impl IntoIterator<Item = Scope>) {
    if !caveats.iter().any(|caveat| caveat.text == text) && caveats.len() < MOST_ENTRIES {
        caveats.push(Caveat { text: text.clone(), about: Vec::new() });
    }
    if let Some(caveat) = caveats.iter_mut().find(|caveat| caveat.text == text) {
        for scope in about {
            if !caveat.about.contains(&scope) {
                caveat.about.push(scope);
            }
        }
    }
}

/// With `All skills` or `All saves` in place of every one of them.
pub(crate) fn compressed(mut scopes: Vec<Scope>, build: &Build) -> Vec<Scope> {
    for group in [Stat::Saves, Stat::Skills].map(Scope::from) {
        let mut members =
            Check::standard().chain(build.lores()).map(Scope::from).filter(|one| group.covers(one));
        if members.all(|member| scopes.contains(&member)) {
            scopes.retain(|scope| !group.covers(scope));
            scopes.insert(0, group.clone());
        }
    }
    scopes
}

/// The numbers that an attribute is a part of, or may be.
pub(crate) fn resting_on(attribute: Attribute) -> Vec<Scope> {
    let stats: &[Stat] = match attribute {
        Attribute::Strength => &[Stat::Attack, Stat::Damage],
        Attribute::Dexterity => &[Stat::Attack, Stat::Ac],
        Attribute::Constitution => &[Stat::HitPoints],
        _ => &[Stat::SpellAttack, Stat::SpellDc],
    };
    let checks = Check::standard().filter(|check| Attribute::of(check) == attribute);
    checks.map(Scope::from).chain(stats.iter().copied().map(Scope::from)).collect()
}
