//! The cleric: Miracles bought with Faith each morning, and Doubt that grows as they are cast.

use serde::{Deserialize, Serialize};

use super::{
    CastOdds, Caster, Setting, SpellLevel, SpellRef, Stock, System, Track, caster::announce, grade,
    tables::TABLES,
};
use crate::rules::{
    Degree, Ranged, Skill,
    character::{Amount, Attribute},
    dice::{Attempt, Step, Table, refuse},
    is_default, words,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Cleric {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) doubt: Amount,
    /// Above 0 only between the Dedication and the end of preparing.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) faith_points: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) first_is_free: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) dedicated: bool,
    /// The last Dedication was a critical failure.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) shaken: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) suspended: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) faith_lost: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) purifications: Ranged<0, 2>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) ready: Vec<SpellRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) spent: Vec<SpellRef>,
    /// The Miracles last prepared, to prepare the same again.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) last_prepared: Vec<SpellRef>,
}

/// What Doubt above a threshold does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DoubtStep {
    SideEffect,
    Misfire,
    Suspension,
    Forsaken,
}

/// The Faith Points that `miracles` take. A free one is the dearest, as anyone would choose.
pub(crate) fn preparation_cost(miracles: &[SpellRef], first_is_free: bool) -> i32 {
    let costs =
        miracles.iter().map(|spell| TABLES.faith_cost_by_grade[grade(spell.level) as usize - 1]);
    costs.clone().sum::<i32>() - costs.max().filter(|_| first_is_free).unwrap_or(0)
}

impl Caster {
    /// Each step, with the least Doubt that reaches it.
    fn doubt_steps(&self) -> [(DoubtStep, i32); 4] {
        let level = self.level();
        [
            (DoubtStep::SideEffect, level / 2 + 1),
            (DoubtStep::Misfire, level + 1),
            (DoubtStep::Suspension, (3 * level + 1) / 2 + 1),
            (DoubtStep::Forsaken, 2 * level + 1),
        ]
    }

    /// Without the steps that only come once the powers are gone, and so never touch a cast.
    pub(crate) fn doubt_steps_in_play(&self) -> Vec<(DoubtStep, i32)> {
        let matters = |&(step, from): &(DoubtStep, i32)| {
            step != DoubtStep::Suspension || !self.takes_the_powers(from)
        };
        self.doubt_steps().into_iter().filter(matters).collect()
    }

    pub(crate) fn doubt_effect(&self, step: DoubtStep) -> &'static str {
        match step {
            DoubtStep::SideEffect => "Doubt Checks are 3 harder, and a failure has a side effect",
            DoubtStep::Misfire if self.rules.has(Setting::PowersLostAboveLevel) => {
                "The powers are lost until an Atonement"
            }
            DoubtStep::Misfire => "A failed Doubt Check misfires",
            DoubtStep::Suspension => "A failure also takes the powers until the next Dedication",
            DoubtStep::Forsaken => "The powers are lost until a greater Atonement",
        }
    }

    fn doubt_step(&self) -> Option<DoubtStep> {
        let reached = |&(_, from): &(DoubtStep, i32)| self.track(Track::Doubt) >= from;
        self.doubt_steps().into_iter().rfind(reached).map(|(step, _)| step)
    }

    /// Whether a Dedication would still be heard.
    fn has_faith(&self) -> Result<(), String> {
        refuse(self.casting().cleric.faith_lost, "The faith is lost entirely.")?;
        let is_lost = self.takes_the_powers(self.track(Track::Doubt));
        refuse(is_lost, "Doubt has taken the powers, until an Atonement.")
    }

    fn takes_the_powers(&self, doubt: i32) -> bool {
        let early = self.rules.has(Setting::PowersLostAboveLevel);
        let limit = if early { DoubtStep::Misfire } else { DoubtStep::Forsaken };
        self.doubt_steps().iter().any(|&(step, from)| step == limit && doubt >= from)
    }

    /// `text`, with a warning if one more Doubt is one too many.
    pub(super) fn doubt_warning(&self, text: &str) -> String {
        let is_the_last = self.takes_the_powers(self.track(Track::Doubt) + 1);
        let warning = if is_the_last { " That takes the powers, until an Atonement." } else { "" };
        format!("{text}{warning}")
    }

    pub(crate) fn has_powers(&self) -> Result<(), String> {
        self.has_faith()?;
        refuse(
            self.casting().cleric.suspended,
            "The powers are gone until the next Daily Dedication.",
        )
    }

    /// The Miracles that can be prepared, lowest first.
    pub(crate) fn known_miracles(&self) -> Vec<SpellRef> {
        let known = self.magic.spells_of(System::Cleric).into_iter();
        known
            .map(|(_, spell)| spell.reference())
            .filter(|spell| spell.level <= self.highest_level())
            .collect()
    }

    fn dedication_check(&self) -> Attempt {
        self.rite_check(grade(self.highest_level()))
    }

    fn least_faith(&self) -> i32 {
        self.level() + self.character.attribute(Attribute::Wisdom)
    }

    pub(super) fn forecast_dedication(&self) -> Result<CastOdds, String> {
        self.has_faith()?;
        refuse(
            self.casting().cleric.dedicated,
            "Today’s Dedication is done. A rest starts a new day.",
        )?;
        let less = format!(
            "Faith Points: the result less the shortfall, at least {}.",
            self.least_faith()
        );
        let more = "Faith Points: the result plus the margin.";
        let shaken = format!("{less} Today’s Doubt Checks are against spell level + 1.");
        let texts = [shaken, less, more.into(), format!("{more} One Miracle is free.")];
        Ok(CastOdds::of(Some(&self.dedication_check()), texts))
    }

    pub(super) fn dedicate(&mut self, table: &mut Table<'_>) -> Step {
        let attempt = self.dedication_check();
        let roll = self.roll(&attempt, table)?;
        let margin = attempt.dc.map_or(0, |dc| roll.total() - dc);
        let points = (roll.total() + margin).max(self.least_faith());
        self.set(Track::Suspended, 0, table);
        let cleric = &mut self.casting_mut().cleric;
        cleric.ready.clear();
        cleric.spent.clear();
        cleric.dedicated = true;
        cleric.faith_points = Amount::new(points);
        cleric.shaken = roll.degree() == Some(Degree::CriticalFailure);
        cleric.first_is_free = roll.degree() == Some(Degree::CriticalSuccess);
        table.note(format!("{} to spend.", words::count(cleric.faith_points, "Faith Point")));
        if cleric.first_is_free {
            table.note("The dearest Miracle is free.");
        }
        if cleric.shaken {
            table.alarm("Until the next Dedication, Doubt Checks are against spell level + 1.");
        }
        Ok(())
    }

    pub(super) fn forecast_preparation(&self, miracles: &[SpellRef]) -> Result<CastOdds, String> {
        let points = self.track(Track::FaithPoints);
        refuse(points == 0, "Faith Points come from the Daily Dedication.")?;
        refuse(miracles.is_empty(), "Choose at least one Miracle.")?;
        let known = self.known_miracles();
        if let Some(unknown) = miracles.iter().find(|spell| !known.contains(spell)) {
            return Err(format!("{unknown} is not a known Miracle."));
        }
        let cost = preparation_cost(miracles, self.casting().cleric.first_is_free);
        refuse(cost > points, format!("These cost {cost} Faith Points, and there are {points}."))?;
        Ok(CastOdds::certain(format!("Unspent Faith Points are lost: {}.", points - cost)))
    }

    pub(super) fn prepare(&mut self, miracles: &[SpellRef], table: &mut Table<'_>) {
        let cleric = &mut self.casting_mut().cleric;
        let cost = preparation_cost(miracles, std::mem::take(&mut cleric.first_is_free));
        let points = std::mem::take(&mut cleric.faith_points);
        cleric.ready.extend_from_slice(miracles);
        cleric.last_prepared = miracles.to_vec();
        let tally = self.tally(Stock::Miracles).into_iter();
        let names = words::list(tally.map(|(spell, count)| format!("{count} × {}", spell.name)));
        table.note(format!("{names}, for {cost} of {points} Faith Points."));
    }

    pub(super) fn doubt_check(&self, level: SpellLevel) -> Option<Attempt> {
        let base = if self.casting().cleric.shaken { level.get() + 1 } else { grade(level) };
        self.flat_check("Doubt Check", base + if self.doubt_step().is_some() { 3 } else { 0 })
    }

    pub(super) fn forecast_miracle(&self, spell: &SpellRef) -> Result<CastOdds, String> {
        self.holds(Stock::Miracles, spell, "It is not prepared.")?;
        let failure = match self.doubt_step() {
            None => "Cast, but Doubt rises by 1.",
            Some(DoubtStep::SideEffect) => "Cast with a side effect, and Doubt rises by 1.",
            Some(DoubtStep::Misfire) => "It misfires, and Doubt rises by 1.",
            Some(_) => "It misfires, Doubt rises by 1, and the powers go.",
        };
        let failure = &*self.doubt_warning(failure);
        let texts = [failure, failure, "Cast.", "Cast."];
        Ok(CastOdds::of(self.doubt_check(spell.level).as_ref(), texts))
    }

    pub(super) fn work_miracle(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        if self.resolve(self.doubt_check(spell.level), table)?.succeeded() {
            announce(spell, table);
            return Ok(());
        }
        let step = self.doubt_step();
        if step >= Some(DoubtStep::Misfire) {
            table.hand_to_gm(format!(
                "{} misfires: part of it fizzles, it is Misspelled, or divine wrath takes some \
                 other form.",
                spell.name
            ));
        } else {
            announce(spell, table);
        }
        if step == Some(DoubtStep::SideEffect) {
            table.hand_to_gm(
                "Side effect: the Miracle does something unmeant, such as costing the cleric or \
                 catching a bystander.",
            );
        }
        if step >= Some(DoubtStep::Suspension) {
            self.set(Track::Suspended, 1, table);
        }
        self.add_doubt(table);
        Ok(())
    }

    pub(super) fn add_doubt(&mut self, table: &mut Table<'_>) {
        let had_faith = self.has_faith().is_ok();
        self.raise(Track::Doubt, 1, table);
        if let (true, Err(loss)) = (had_faith, self.has_faith()) {
            table.alarm(loss);
        }
    }

    /// The spell levels that a Purification gives back.
    fn purified_levels(&self, degree: Degree) -> i32 {
        let for_each_rank = match degree {
            Degree::CriticalFailure => 0,
            Degree::Failure => 1,
            Degree::Success | Degree::CriticalSuccess => 2,
        };
        for_each_rank * self.ranks(Skill::Religion).max(1)
    }

    pub(super) fn forecast_purification(&self) -> Result<CastOdds, String> {
        self.has_powers()?;
        let done = self.track(Track::Purifications) == Track::Purifications.max();
        refuse(done, "Both of today’s Purifications are done.")?;
        refuse(self.stock(Stock::SpentMiracles).is_empty(), "No Miracle has been cast today.")?;
        Ok(CastOdds::by_degree(&self.rite_check(0), |degree| self.purification(degree)))
    }

    /// What a Purification of this `degree` brings, in words.
    fn purification(&self, degree: Degree) -> String {
        let levels = self.purified_levels(degree);
        let allowance = format!("up to {} of Miracles", words::count(levels, "level"));
        let spent = self.stock(Stock::SpentMiracles);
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
        self.raise(Track::Purifications, 1, table);
        let mut levels = self.purified_levels(degree);
        table.note(self.purification(degree));
        if degree == Degree::CriticalSuccess {
            let prompt = "Regain which Miracle, of any level, as the extra one?";
            let extra = table.choose(prompt, self.options(Stock::SpentMiracles))?;
            self.regain(&extra, table);
        }
        loop {
            let fitting =
                self.options(Stock::SpentMiracles).filter(|(_, spell)| spell.level.get() <= levels);
            let prompt = format!("Regain which Miracle? {} left.", words::count(levels, "level"));
            let Some(spell) = table.choose(prompt, or_stop(fitting))? else { return Ok(()) };
            levels -= spell.level.get();
            self.regain(&spell, table);
        }
    }

    fn regain(&mut self, spell: &SpellRef, table: &mut Table<'_>) {
        self.take(Stock::SpentMiracles, spell);
        self.put(Stock::Miracles, spell);
        table.note(format!("Regained {spell}."));
    }

    pub(super) fn forecast_zeal(&self) -> Result<CastOdds, String> {
        self.has_powers()?;
        refuse(self.stock(Stock::Miracles).is_empty(), "No uncast Miracle is left to exchange.")?;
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
            known.iter().filter(allowed).map(|new| (new.to_string(), new.clone())).collect()
        };
        let mut exchanged = false;
        for _ in 0..swaps {
            let tradable =
                self.options(Stock::Miracles).filter(|(_, old)| !replacements(old).is_empty());
            let Some(old) = table.choose("Give up which Miracle?", or_stop(tradable))? else {
                break;
            };
            let new = table.choose(format!("Exchange {old} for which?"), replacements(&old))?;
            self.take(Stock::Miracles, &old);
            self.put(Stock::Miracles, &new);
            table.note(format!("{old} becomes {new}."));
            exchanged = true;
        }
        if swaps > 0 && !exchanged {
            table.note("Nothing is exchanged.");
        }
        Ok(())
    }

    /// Only the greater Atonement ends in a check.
    fn atonement_check(&self) -> Option<Attempt> {
        self.needs_greater_atonement().then(|| self.rite_check(0))
    }

    pub(crate) fn needs_greater_atonement(&self) -> bool {
        self.doubt_step() == Some(DoubtStep::Forsaken)
    }

    pub(super) fn forecast_atonement(&self) -> Result<CastOdds, String> {
        refuse(self.casting().cleric.faith_lost, "The faith is lost entirely.")?;
        refuse(self.track(Track::Doubt) == 0, "There is no Doubt to atone for.")?;
        let (lost, cleared) = ("The faith is lost entirely.", "All Doubt is removed.");
        let mut cast_odds =
            CastOdds::of(self.atonement_check().as_ref(), [lost, lost, cleared, cleared]);
        cast_odds.risks.push("It takes three days or more, a real cost, or a great deed.".into());
        Ok(cast_odds)
    }

    pub(super) fn atone(&mut self, table: &mut Table<'_>) -> Step {
        if self.resolve(self.atonement_check(), table)?.succeeded() {
            self.set(Track::Doubt, 0, table);
        } else {
            self.casting_mut().cleric.faith_lost = true;
            table.alarm("The faith is lost entirely.");
        }
        Ok(())
    }

    pub(super) fn cleric_new_day(&mut self, table: &mut Table<'_>) {
        self.set(Track::Purifications, 0, table);
        self.set(Track::FaithPoints, 0, table);
        let cleric = &mut self.casting_mut().cleric;
        (cleric.dedicated, cleric.first_is_free) = (false, false);
        cleric.spent.clear();
        table.note("The Daily Dedication is due.");
    }
}

/// `options`, and a last one to take none of them.
fn or_stop(
    options: impl Iterator<Item = (String, SpellRef)>,
) -> impl Iterator<Item = (String, Option<SpellRef>)> {
    options.map(|(label, spell)| (label, Some(spell))).chain([("No more".into(), None)])
}
