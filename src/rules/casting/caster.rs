//! What all seven systems share: the dispatch, the checks, and the steps around a cast.

use super::{
    Action, Cast, CastMethod, CastOdds, Casting, CastingRules, Element, Magic, Setting, Spell,
    SpellKind, SpellLevel, SpellRef, Stock, Surroundings, System, Track, spell_level_dc,
};
use crate::rules::{
    Check, Degree, DegreeOdds, Modifiers, Ranged, Skill,
    character::{Attribute, Character, ConditionName},
    dice::{Attempt, CheckRoll, Damage, Step, Table, refuse},
};

/// A working copy of a character, and of all else that casting reads or changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Caster {
    pub(crate) character: Character,
    pub(crate) magic: Magic,
    pub(crate) surroundings: Surroundings,
    pub(crate) rules: CastingRules,
}

impl Caster {
    /// What `action` may come to, or why it is not allowed now.
    pub(crate) fn cast_odds(&self, action: &Action) -> Result<CastOdds, String> {
        match action {
            Action::Cast(cast) => self.forecast_cast(cast),
            Action::Dedicate => self.forecast_dedication(),
            Action::Prepare(miracles) => self.forecast_preparation(miracles),
            Action::CrisisOfFaith => Ok(CastOdds::certain(self.doubt_warning("Doubt rises by 1."))),
            Action::Purify => self.forecast_purification(),
            Action::Zeal => self.forecast_zeal(),
            Action::Atone => self.forecast_atonement(),
            Action::Cleanse => self.forecast_cleansing(),
            Action::DawnOrDusk | Action::MoveOn => self.forecast_settling(action),
            Action::Calm(element) => self.forecast_calming(*element),
            Action::Memorise(spell) => self.forecast_memorising(spell),
            Action::TremendousHit => self.forecast_hit(),
            Action::Surprise => self.forecast_surprise(),
            Action::Scribe(spell) => self.forecast_scroll(spell),
            Action::Study(spell) => self.forecast_study(spell),
            Action::Superstition(index) => self.forecast_superstition(*index),
            Action::Correct(..) | Action::Add(..) | Action::Remove(..) | Action::EndGeas(_) => {
                Ok(CastOdds::default())
            }
        }
    }

    pub(crate) fn perform(&mut self, action: &Action, table: &mut Table<'_>) -> Step {
        self.cast_odds(action)?;
        match action {
            Action::Cast(cast) => self.cast(cast, table)?,
            Action::Correct(track, value) => {
                self.set(*track, *value, table);
                if *track == Track::Saturation(Element::Blood) {
                    self.roll_blood_catastrophe(table)?;
                }
            }
            Action::Add(stock, spell) => self.add_by_hand(*stock, spell, table),
            Action::Remove(stock, spell) => self.remove_by_hand(*stock, spell, table),
            Action::Dedicate => self.dedicate(table)?,
            Action::Prepare(miracles) => self.prepare(miracles, table),
            Action::CrisisOfFaith => self.add_doubt(table),
            Action::Purify => self.purify(table)?,
            Action::Zeal => self.zeal(table)?,
            Action::Atone => self.atone(table)?,
            Action::Cleanse => self.cleanse(table)?,
            Action::DawnOrDusk => self.dawn_or_dusk(table),
            Action::Calm(element) => self.raise(Track::Saturation(*element), -1, table),
            Action::MoveOn => self.move_on(table),
            Action::Memorise(spell) => self.memorise(spell, table)?,
            Action::TremendousHit => self.tremendous_hit(table)?,
            Action::Surprise => self.surprise(table)?,
            Action::Scribe(spell) => self.scribe(spell, table)?,
            Action::Study(spell) => self.study(spell, table)?,
            Action::Superstition(index) => self.keep_superstition(*index, table),
            Action::EndGeas(index) => self.end_geas(*index, table),
        }
        Ok(())
    }

    /// How a spell on the sheet is cast.
    pub(crate) fn cast_of(&self, spell: &Spell) -> Cast {
        let system = self.magic.system_of(spell);
        let (method, level) = match (spell.kind, system) {
            (SpellKind::Levelled, Some(system)) => (CastMethod::Check(system), spell.level),
            (SpellKind::Revelation, Some(system @ (System::Oracle | System::Shaman))) => {
                (CastMethod::Check(system), self.highest_level())
            }
            (SpellKind::Focus | SpellKind::Revelation, _) => (CastMethod::FocusPoint, spell.level),
            _ => (CastMethod::Free, spell.level),
        };
        let reference = SpellRef { level, ..spell.reference() };
        Cast { spell: reference, method, system, element: spell.element, hurried: false }
    }

    /// A spell's dice, a step smaller just after a sorcerer has botched it.
    pub(crate) fn dice_of(&self, spell: &Spell) -> Option<Damage> {
        let weakened = self.casting().sorcerer.weakened.as_ref().is_some_and(|weak| spell.is(weak));
        spell.dice.as_ref().map(|dice| {
            if weakened { dice.map(|part| part.formula.stepped_down()) } else { dice.clone() }
        })
    }

    /// For each spell level from 1, the chance that this character, rested and with clear tracks,
    /// gets a success or better on the check of `system`.
    pub(crate) fn rested_success(&self, system: System) -> Vec<f64> {
        let mut rested = Self { surroundings: Surroundings::default(), ..self.clone() };
        rested.character.conditions = Default::default();
        *rested.casting_mut() =
            Casting { highest_level: Some(self.highest_level()), ..Casting::default() };
        let chance = |level| {
            let level = SpellLevel::new(level);
            let attempt = match system {
                System::Cleric => rested.doubt_check(level),
                System::Oracle => Some(rested.oracle_check(level)),
                System::Shaman => Some(rested.primal_call(level, Element::Fire)),
                System::Wizard => Some(rested.memorising_check(level)),
                System::Sorcerer => Some(rested.sorcerer_check(level)),
                System::Bard => return rested.forecast_performance(level).success(),
                System::Witch => None,
            };
            success_chance(attempt.as_ref())
        };
        (1..=self.highest_level().get()).map(chance).collect()
    }

    fn forecast_cast(&self, cast: &Cast) -> Result<CastOdds, String> {
        match cast.system.filter(|_| cast.method != CastMethod::Scroll) {
            Some(System::Cleric) => self.has_powers()?,
            Some(System::Witch) => self.has_familiar()?,
            _ => {}
        }
        let level = cast.spell.level;
        let mut cast_odds = match cast.method {
            CastMethod::Free => CastOdds::certain("Cast, with no check and no cost."),
            CastMethod::FocusPoint => {
                refuse(self.character.sheet.focus_points() == 0, "No Focus Point is left.")?;
                CastOdds::certain("Cast for 1 Focus Point.")
            }
            CastMethod::Scroll => {
                self.holds(Stock::Scrolls, &cast.spell, "There is no such scroll.")?;
                CastOdds::certain("Cast in 2 actions. The scroll is destroyed.")
            }
            CastMethod::Check(system) => {
                self.within_reach(level)?;
                match system {
                    System::Cleric => self.forecast_miracle(&cast.spell)?,
                    System::Oracle => self.forecast_revelation(level),
                    System::Shaman => self.forecast_call(cast)?,
                    System::Wizard => self.forecast_release(&cast.spell)?,
                    System::Sorcerer => self.forecast_sorcery(level),
                    System::Bard => self.forecast_performance(level),
                    System::Witch => self.forecast_hex(level),
                }
            }
        };
        if cast.hurried
            && let Ok(hit) = self.after_spending(cast).forecast_hit()
        {
            cast_odds = cast_odds.followed_by("A Tremendous Hit check", hit);
        }
        let lost = 1.0 - success_chance(self.stupefied_check().as_ref());
        Ok(cast_odds.unless(lost, "Stupefied: the spell is lost, and no track moves."))
    }

    /// With the spell of `cast` out of the mind, if that is where it was.
    fn after_spending(&self, cast: &Cast) -> Self {
        let mut after = self.clone();
        if cast.method == CastMethod::Check(System::Wizard) {
            let _unread = Table::run(&[], |table| {
                after.spend(cast, table);
                after.release(&cast.spell, table);
                Ok(())
            });
        }
        after
    }

    fn cast(&mut self, cast: &Cast, table: &mut Table<'_>) -> Step {
        let spell = &cast.spell;
        self.casting_mut().sorcerer.weakened = None;
        self.spend(cast, table);
        if !self.resolve(self.stupefied_check(), table)?.succeeded() {
            table.alarm(format!("{} is lost.", spell.name));
            return Ok(());
        }
        match cast.method {
            CastMethod::Free | CastMethod::FocusPoint | CastMethod::Scroll => {
                announce(spell, table)
            }
            CastMethod::Check(System::Cleric) => self.work_miracle(spell, table)?,
            CastMethod::Check(System::Oracle) => self.reveal(spell, table)?,
            CastMethod::Check(System::Shaman) => self.call(cast, table)?,
            CastMethod::Check(System::Wizard) => self.release(spell, table),
            CastMethod::Check(System::Sorcerer) => self.sorcery(spell, table)?,
            CastMethod::Check(System::Bard) => self.give_performance(spell, table)?,
            CastMethod::Check(System::Witch) => self.hex(spell, table),
        }
        if cast.hurried && self.forecast_hit().is_ok() {
            table.note("A third spell in one turn counts as a Tremendous Hit.");
            self.tremendous_hit(table)?;
        }
        Ok(())
    }

    /// Uses up what the cast comes from, whether or not it then works.
    fn spend(&mut self, cast: &Cast, table: &mut Table<'_>) {
        match cast.method {
            CastMethod::FocusPoint => {
                let sheet = &mut self.character.sheet;
                sheet.focus_spent = Ranged::new(sheet.focus_spent.get() + 1);
                table.note(format!("Focus Points left: {}.", sheet.focus_points()));
            }
            CastMethod::Scroll => self.take(Stock::Scrolls, &cast.spell),
            CastMethod::Check(System::Wizard) => self.take(Stock::Held, &cast.spell),
            CastMethod::Check(System::Cleric) => {
                self.take(Stock::Miracles, &cast.spell);
                self.put(Stock::SpentMiracles, &cast.spell);
            }
            CastMethod::Free | CastMethod::Check(_) => {}
        }
    }

    fn stupefied_check(&self) -> Option<Attempt> {
        let value = self.character.conditions.value(ConditionName::Stupefied);
        self.flat_check("Stupefied flat check", 5 + value).filter(|_| value > 0)
    }

    pub(crate) fn casting(&self) -> &Casting {
        &self.magic.casting
    }

    pub(super) fn casting_mut(&mut self) -> &mut Casting {
        &mut self.magic.casting
    }

    pub(super) fn level(&self) -> i32 {
        self.character.level.get()
    }

    pub(crate) fn highest_level(&self) -> SpellLevel {
        self.casting().highest_level.unwrap_or(SpellLevel::highest_at(self.character.level))
    }

    pub(super) fn within_reach(&self, level: SpellLevel) -> Result<(), String> {
        let highest = self.highest_level();
        refuse(level > highest, format!("{} casts up to level {highest}.", self.character.name))
    }

    /// An attribute as a multiplier of damage.
    pub(super) fn multiplier(&self, attribute: Attribute) -> i32 {
        self.character.attribute(attribute).max(1)
    }

    /// The radius of a wizard's or sorcerer's explosion, in feet.
    pub(super) fn blast_radius(&self) -> i32 {
        10 * self.level()
    }

    pub(super) fn ranks(&self, skill: Skill) -> i32 {
        self.character.sheet.build.proficiency(&Check::Skill(skill)).rank as i32
    }

    pub(super) fn skill_check(&self, skill: Skill, dc: i32) -> Attempt {
        Attempt::new(skill.to_string(), self.character.stats().check(&Check::Skill(skill)))
            .against(dc)
    }

    /// Religion against the DC of the highest spell level, plus `harder`.
    pub(super) fn rite_check(&self, harder: i32) -> Attempt {
        self.skill_check(Skill::Religion, spell_level_dc(self.highest_level()) + harder)
    }

    /// `None` when it succeeds without a roll.
    pub(super) fn flat_check(&self, name: &str, dc: i32) -> Option<Attempt> {
        let lowest = if self.rules.has(Setting::FlatDcOneSucceeds) { 2 } else { 1 };
        (dc >= lowest).then(|| Attempt::new(name, Modifiers::default()).against(dc))
    }

    /// Rolls a check, and offers a Hero Point if it fails.
    pub(super) fn roll(&mut self, attempt: &Attempt, table: &mut Table<'_>) -> Step<CheckRoll> {
        self.roll_for(Degree::Success, attempt, table)
    }

    /// Rolls a check, and offers a Hero Point if it falls short of what is `wanted`.
    pub(super) fn roll_for(
        &mut self,
        wanted: Degree,
        attempt: &Attempt,
        table: &mut Table<'_>,
    ) -> Step<CheckRoll> {
        let roll = table.check(attempt)?;
        let falls_short = roll.degree().is_some_and(|degree| degree < wanted);
        let options = [("Keep the roll", false), ("Spend a Hero Point", true)];
        if falls_short
            && roll.can_reroll()
            && self.character.sheet.has_hero_point()
            && table.choose("Reroll?", options)?
        {
            return self.character.reroll(&roll, table);
        }
        Ok(roll)
    }

    /// The degree of a check. Without one it is a success.
    pub(super) fn resolve(
        &mut self,
        attempt: impl Into<Option<Attempt>>,
        table: &mut Table<'_>,
    ) -> Step<Degree> {
        let roll = attempt.into().map(|attempt| self.roll(&attempt, table)).transpose()?;
        Ok(roll.and_then(|roll| roll.degree()).unwrap_or(Degree::Success))
    }
}

pub(super) fn success_chance(attempt: Option<&Attempt>) -> f64 {
    attempt.and_then(Attempt::odds).map_or(1.0, DegreeOdds::success)
}

pub(super) fn announce(spell: &SpellRef, table: &mut Table<'_>) {
    table.note(format!("{} is cast.", spell.name));
}

pub(super) fn announce_failure(spell: &SpellRef, table: &mut Table<'_>) {
    table.note(format!("{} is not cast.", spell.name));
}
