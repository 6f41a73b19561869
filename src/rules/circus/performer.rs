mod last_import;
mod saved;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

pub(crate) use self::last_import::LastImport;
use self::saved::SavedPerformer;
use super::{HouseRules, PerformerId, Roll, Trick};
use crate::rules::{
    Bonus, Check, Keyword, Modifier, Modifiers, Rank,
    character::{Attribute, ConditionName, Creature, Sheet, Stat, Stats},
    is_default, keywords, refuse,
};

keywords! {
    #[derive(Default)]
    pub(crate) enum Kind: "a kind of performer" {
        Pc = "pc", "PC";
        #[default]
        Npc = "npc", "NPC";
    }
}

keywords! {
    /// What a PC's player wants from a suggested plan.
    pub(crate) enum Wish: "a wish" {
        Perform = "perform", "To perform";
        Role = "role", "To take a role";
    }
}

/// A creature that travels with the circus: a PC or an NPC act.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedPerformer", into = "SavedPerformer")]
pub(crate) struct Performer {
    pub(crate) id: PerformerId,
    pub(crate) kind: Kind,
    /// Shared with every undo step and procedure that has not changed it.
    pub(crate) creature: Arc<Creature>,
    /// Otherwise the creature's sheet is blank, and `modifiers` stand in for it.
    pub(crate) has_sheet: bool,
    /// Totals, for a performer with no character sheet.
    pub(crate) modifiers: BTreeMap<Check, Bonus>,
    pub(crate) trick: Option<Trick>,
    pub(crate) wish: Option<Wish>,
    /// No player's file, page or screen has these.
    pub(crate) gm_notes: String,
    pub(crate) player_notes: String,
    pub(crate) retired: bool,
    pub(crate) last_import: Option<Arc<LastImport>>,
}

impl Performer {
    /// It has a sheet if anything is written on the creature's.
    pub(crate) fn new(id: PerformerId, kind: Kind, creature: Creature) -> Self {
        let has_sheet = !is_default(&creature.sheet);
        Self { id, kind, has_sheet, creature: Arc::new(creature), ..Self::default() }
    }

    /// Copies the creature first, if it is shared.
    pub(crate) fn creature_mut(&mut self) -> &mut Creature {
        Arc::make_mut(&mut self.creature)
    }

    pub(crate) fn sheet(&self) -> Option<&Sheet> {
        self.has_sheet.then_some(&self.creature.sheet)
    }

    pub(crate) fn sheet_mut(&mut self) -> Option<&mut Sheet> {
        self.has_sheet.then(|| &mut self.creature_mut().sheet)
    }

    /// A PC who is still with the circus.
    pub(crate) fn is_in_the_party(&self) -> bool {
        self.kind == Kind::Pc && !self.retired
    }

    /// Refuses the dead.
    pub(crate) fn may_roll(&self) -> Result<(), String> {
        refuse(
            self.creature.conditions.has(ConditionName::Dead),
            format!("{} is dead.", self.creature.name),
        )
    }

    /// What this performer adds to `check`, or `None` if nobody has said.
    pub(crate) fn modifiers_for(&self, check: &Check) -> Option<Modifiers> {
        if let Some(stats) = self.stats() {
            return stats.rating(check).map(|(modifiers, _)| modifiers);
        }
        let total = Modifier::untyped(check.to_string(), self.modifiers.get(check)?.get());
        Some([total].into_iter().chain(self.creature.conditions.on_check(check)).collect())
    }

    /// As a plan sees them, if any Saturation is on them: it will have passed by the show.
    pub(crate) fn in_calm(&self) -> Option<Self> {
        (!self.creature.sheet.standing.surroundings.is_empty()).then(|| {
            let mut calm = self.clone();
            calm.creature_mut().sheet.standing.surroundings.clear();
            calm
        })
    }

    /// [`Self::modifiers_for`], with what falls on their trick if `check` is one of its checks.
    pub(super) fn modifiers_in_the_ring(&self, check: &Check) -> Option<Modifiers> {
        let mut modifiers = self.modifiers_for(check)?;
        if let Some(trick) = self.trick.as_ref().filter(|trick| trick.checks.contains(check)) {
            let traits = trick.traits.iter().map(|one| one.key()).collect();
            let more = self.creature.stats().involving(&traits).added_to(Stat::Tricks);
            modifiers.extend(more.iter().map(|(modifier, _)| modifier.clone()));
        }
        Some(modifiers)
    }

    /// Without a sheet a performer counts as trained, which is below master.
    pub(crate) fn rank(&self, check: &Check) -> Rank {
        self.stats().and_then(|stats| stats.rating(check)).map_or(Rank::Trained, |(_, rank)| rank)
    }

    /// The Charisma modifier, which only a sheet gives.
    pub(crate) fn charisma(&self) -> Option<i32> {
        Some(self.sheet()?.build.attribute(Attribute::Charisma))
    }

    /// Every check that this performer lists a modifier for.
    pub(crate) fn checks(&self) -> Vec<Check> {
        match self.sheet() {
            Some(sheet) => Check::senses_and_saves().chain(sheet.build.skills()).collect(),
            None => self.modifiers.keys().cloned().collect(),
        }
    }

    /// The part of the sheet that an import gives, as it stands now.
    pub(crate) fn importable(&self) -> Option<LastImport> {
        Some(LastImport {
            build: self.sheet()?.build.clone(),
            spells: self.creature.sheet.spells.clone(),
        })
    }

    /// The attack rolls that could be a check of their trick.
    pub(crate) fn attack_checks(&self) -> Vec<Check> {
        self.stats().map_or_else(
            || vec![Check::Attack(String::new()), Check::SpellAttack],
            Stats::attack_checks,
        )
    }

    /// What a PC's trick has earned by levelling, and not yet taken.
    pub(crate) fn room_in_trick(&self) -> Option<&'static str> {
        self.trick.as_ref().filter(|_| self.kind == Kind::Pc)?.room_at(self.creature.level)
    }

    /// The totals of the sheet, if there is one.
    pub(crate) fn stats(&self) -> Option<Stats<'_>> {
        self.has_sheet.then(|| self.creature.stats())
    }

    /// Starts a sheet from the plain modifiers, unless there is one.
    pub(crate) fn give_sheet(&mut self) {
        let plain = std::mem::take(&mut self.modifiers);
        if !std::mem::replace(&mut self.has_sheet, true) {
            self.creature_mut().sheet = Sheet::starting_from(&plain);
        }
    }

    /// `Gnome Wizard 5`, or `Level 1 NPC`.
    pub(crate) fn summary(&self) -> String {
        let words =
            self.sheet().into_iter().flat_map(|sheet| [&sheet.build.ancestry, &sheet.build.class]);
        match crate::rules::words::join(words, " ").trim() {
            "" => format!("Level {} {}", self.creature.level, self.kind),
            what => format!("{what} {}", self.creature.level),
        }
    }

    /// The roll for `check` as a trick's first, with no role or event to change it.
    pub(crate) fn trick_roll(&self, check: &Check, rules: HouseRules) -> Option<Roll> {
        let mut modifiers = self.modifiers_in_the_ring(check)?;
        let trick = self.trick.as_ref()?;
        modifiers.extend(trick.trait_bonuses(check, rules));
        Some(Roll { modifiers, dc: trick.explained_dc(self.creature.level) })
    }

    /// The design limits that a PC's trick passes. NPC acts have none.
    pub(crate) fn design_warnings(&self) -> Vec<String> {
        match (&self.trick, self.kind) {
            (Some(trick), Kind::Pc) => trick.over_the_limits(self.creature.level),
            _ => Vec::new(),
        }
    }
}
