//! What it takes to cast with only paper and dice.

use super::{
    CastMethod, Caster, Spell, SpellLevel, Surroundings, System,
    system_rules::{Fact, fact},
};
use crate::rules::words::join;

impl Caster {
    /// With nothing that passes, on the creature or around it.
    pub(crate) fn unaffected(&self) -> Self {
        let mut plain = self.clone();
        plain.surroundings.set_levels(Surroundings::default());
        *plain.creature_mut() = self.creature().unaffected();
        plain
    }

    /// How to cast by `system`, each point under a label.
    pub(crate) fn on_paper(&self, system: System) -> Vec<Fact> {
        let (rules, rested) = (system.rules(), self.rested());
        let dcs: Vec<_> = self
            .levels_in_reach()
            .filter_map(|level| Some((level, rules.check_odds(&rested, level).dc?)))
            .collect();
        let dcs = dcs.chunk_by(|one, next| one.1 == next.1).map(|same| match same {
            [(first, dc), .., (last, _)] => format!("DC\u{a0}{dc} at levels\u{a0}{first}–{last}"),
            _ => format!("DC\u{a0}{} at level\u{a0}{}", same[0].1, same[0].0),
        });
        let mut facts = vec![fact("By spell level", join(dcs, " · "))];
        facts.extend(rules.directions(&rested));
        facts.extend(rules.standing(self));
        facts.retain(|(_, words)| !words.is_empty());
        facts
    }

    /// The tables that `system` sends a player to, each under its heading.
    pub(crate) fn tables(&self, system: System) -> Vec<(String, Vec<Fact>)> {
        let mut tables = system.rules().tables(self);
        tables.iter_mut().for_each(|(_, rows)| rows.retain(|(_, words)| !words.is_empty()));
        tables
    }

    /// [`Self::rested_success`] for `spell` at `level`. `None` if nothing is left to chance.
    pub(crate) fn rested_chance(&self, spell: &Spell, level: SpellLevel) -> Option<f64> {
        let CastMethod::By(system) = self.cast_of(spell).method else { return None };
        let odds = system.rules().check_odds(&self.rested(), level);
        odds.is_uncertain().then(|| odds.success())
    }
}
