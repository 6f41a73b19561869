//! The Rites of Purification and Zeal, which change the day's Miracles.

use super::{MIRACLES, PURIFICATIONS, SPENT_MIRACLES};
use crate::rules::{
    Degree, Skill,
    casting::{CastOdds, Caster, SpellRef, grade},
    dice::{Step, Table},
    refuse, words,
};

impl Caster {
    pub(crate) fn purifications_left(&self) -> i32 {
        PURIFICATIONS.max() - self.track(PURIFICATIONS)
    }

    /// The spell levels that a Purification gives back.
    pub(super) fn purified_levels(&self, degree: Degree) -> i32 {
        let for_each_rank = match degree {
            Degree::CriticalFailure => 0,
            Degree::Failure => 1,
            Degree::Success | Degree::CriticalSuccess => 2,
        };
        for_each_rank * self.ranks(Skill::Religion).max(1)
    }

    pub(super) fn purification_odds(&self) -> Result<CastOdds, String> {
        self.has_powers()?;
        refuse(self.purifications_left() == 0, "Both of today’s Purifications are done.")?;
        refuse(self.stock(SPENT_MIRACLES).is_empty(), "No Miracle has been cast today.")?;
        Ok(CastOdds::by_degree(&self.rite_check(0), |degree| self.purification(degree)))
    }

    /// What a Purification of this `degree` brings, in words.
    fn purification(&self, degree: Degree) -> String {
        let levels = self.purified_levels(degree);
        let allowance = format!("up to {} of Miracles", words::count(levels, "level"));
        let spent = self.stock(SPENT_MIRACLES);
        match degree {
            Degree::CriticalFailure => "Faith weakens: nothing is regained.".into(),
            Degree::CriticalSuccess => format!("Regain {allowance}, and one of any level."),
            _ if spent.iter().any(|spell| spell.level.get() <= levels) => {
                format!("Regain {allowance}.")
            }
            _ => format!("It gives {allowance}, and none that low has been cast."),
        }
    }

    pub(super) fn purify(&mut self, table: &mut Table<'_>) -> Step {
        let degree = self.resolve(self.rite_check(0), table)?;
        self.raise(PURIFICATIONS, 1, table);
        let mut levels = self.purified_levels(degree);
        table.note(self.purification(degree));
        if degree == Degree::CriticalSuccess {
            let prompt = "Regain which Miracle, of any level, as the extra one?";
            let extra = table.choose(prompt, self.options(SPENT_MIRACLES))?;
            self.regain(&extra, table);
        }
        loop {
            let fitting =
                self.options(SPENT_MIRACLES).filter(|(_, spell)| spell.level.get() <= levels);
            let prompt = format!("Regain which Miracle? {} left.", words::count(levels, "level"));
            let Some(spell) = table.choose(prompt, or_stop(fitting))? else { return Ok(()) };
            levels -= spell.level.get();
            self.regain(&spell, table);
        }
    }

    fn regain(&mut self, spell: &SpellRef, table: &mut Table<'_>) {
        self.take(SPENT_MIRACLES, spell);
        self.put(MIRACLES, spell);
        table.note(format!("Regained {spell}."));
    }

    pub(super) fn zeal_odds(&self) -> Result<CastOdds, String> {
        self.has_powers()?;
        refuse(self.stock(MIRACLES).is_empty(), "No uncast Miracle is left to exchange.")?;
        Ok(CastOdds::by_degree(&self.rite_check(0), |degree| self.exchanges(degree).1))
    }

    /// How many Miracles a Rite of Zeal can exchange, and on what terms.
    fn exchanges(&self, degree: Degree) -> (usize, &'static str) {
        match degree {
            Degree::CriticalSuccess => {
                (2, "Exchange up to two Miracles, each for one of its level or lower.")
            }
            Degree::Success => (1, "Exchange one Miracle for one of its level or lower."),
            Degree::Failure if grade(self.highest_level()) > 1 => {
                (1, "Exchange one Miracle for one of a lower Grade.")
            }
            Degree::Failure | Degree::CriticalFailure => (0, "Nothing is exchanged."),
        }
    }

    pub(super) fn zeal(&mut self, table: &mut Table<'_>) -> Step {
        let degree = self.resolve(self.rite_check(0), table)?;
        let (swaps, terms) = self.exchanges(degree);
        table.note(terms);
        let known = self.known_miracles();
        let replacements = |old: &SpellRef| -> Vec<_> {
            let allowed = |new: &&SpellRef| match degree {
                Degree::Failure => grade(new.level) < grade(old.level),
                _ => new.level <= old.level && *new != old,
            };
            known.iter().filter(allowed).collect()
        };
        let mut exchanged = false;
        for _ in 0..swaps {
            let tradable = self.options(MIRACLES).filter(|(_, old)| !replacements(old).is_empty());
            let Some(old) = table.choose("Give up which Miracle?", or_stop(tradable))? else {
                break;
            };
            let allowed = replacements(&old);
            let spells = allowed
                .chunk_by(|one, next| one.name == next.name)
                .map(|levels| (&levels[0].name, levels));
            let levels = table.choose(format!("Exchange {old} for which?"), spells)?;
            let levels = levels.iter().rev().map(|&new| (format!("Level {}", new.level), new));
            let new = table.choose("At which level?", levels)?.clone();
            self.take(MIRACLES, &old);
            self.put(MIRACLES, &new);
            table.note(format!("{old} becomes {new}."));
            exchanged = true;
        }
        if swaps > 0 && !exchanged {
            table.note("Nothing is exchanged.");
        }
        Ok(())
    }
}

/// `options`, and a last one to take none of them.
fn or_stop(
    options: impl Iterator<Item = (String, SpellRef)>,
) -> impl Iterator<Item = (String, Option<SpellRef>)> {
    options.map(|(label, spell)| (label, Some(spell))).chain([("No more".into(), None)])
}
