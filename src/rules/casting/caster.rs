//! A character as the systems see them, and the checks that they share.

use std::sync::Arc;

use super::{
    CastOdds, CasterAction, Casting, CastingRules, SpellLevel, SpellRef, Surroundings, System,
    SystemRules, settings::FLAT_DC_ONE_SUCCEEDS, spell_level_dc,
};
use crate::rules::{
    Check, CreatureId, Degree, DegreeOdds, Modifiers, Skill,
    action::{Participant, Scene},
    character::{Attribute, Consequence, Creature},
    dice::{Adjustment, Attempt, Step, Table},
    refuse,
};

/// A scene, as one creature in it casts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Caster {
    pub(crate) scene: Scene,
    /// Among the scene's members.
    place: usize,
    pub(crate) surroundings: Surroundings,
    pub(crate) rules: CastingRules,
    /// To the main check of the action under way.
    pub(crate) adjustment: Adjustment,
    /// What the caster's effects add to the check of the spell under way.
    pub(super) on_the_check: Modifiers,
}

impl Caster {
    pub(crate) fn new(
        scene: Scene,
        who: &CreatureId,
        surroundings: Surroundings,
        rules: CastingRules,
    ) -> Result<Self, String> {
        Ok(Self {
            place: scene.place_of(who)?,
            scene,
            surroundings,
            rules,
            adjustment: Adjustment::default(),
            on_the_check: Modifiers::default(),
        })
    }

    /// With no one else about, in calm surroundings and under the default rulings.
    pub(crate) fn alone(creature: impl Into<Arc<Creature>>) -> Self {
        let scene =
            Scene::new(vec![Participant::new(CreatureId::Ally("".into()), creature)], false);
        let (surroundings, rules, adjustment, on_the_check) = Default::default();
        Self { scene, place: 0, surroundings, rules, adjustment, on_the_check }
    }

    pub(super) fn id(&self) -> &CreatureId {
        &self.scene.members[self.place].id
    }

    pub(crate) fn creature(&self) -> &Creature {
        &self.scene.members[self.place].creature
    }

    pub(crate) fn creature_mut(&mut self) -> &mut Creature {
        Arc::make_mut(&mut self.scene.members[self.place].creature)
    }

    /// What `action` may come to, or why it is not allowed now.
    pub(crate) fn cast_odds(&self, action: &CasterAction) -> Result<CastOdds, String> {
        if action.rules().takes_a_waking_caster() {
            self.creature().can_act()?;
        }
        action.rules().odds(self)
    }

    pub(crate) fn perform(&mut self, action: &CasterAction, table: &mut Table<'_>) -> Step {
        self.cast_odds(action)?;
        action.rules().perform(self, table)?;
        self.take_hold(table)
    }

    /// Brings the standing effects up to date, and turns the story back to the caster.
    pub(super) fn take_hold(&mut self, table: &mut Table<'_>) -> Step {
        self.surroundings.take_hold(&mut self.scene, table)?;
        self.turn_to_the_caster(table);
        Ok(())
    }

    /// A story that has named no one is theirs already.
    pub(super) fn turn_to_the_caster(&self, table: &mut Table<'_>) {
        if table.roller().is_some() {
            self.scene.turn_to(self.id(), table);
        }
    }

    /// Applies something that the table has written to the caster.
    pub(super) fn undergo_written(
        &mut self,
        name: &str,
        written: &Consequence,
        table: &mut Table<'_>,
    ) -> Step {
        if written.does_anything() {
            self.scene.befall(name, written, &self.id().clone(), table)?;
        }
        Ok(())
    }

    /// The rules of each system that is switched on.
    pub(super) fn systems(&self) -> impl Iterator<Item = &'static dyn SystemRules> + use<> {
        self.casting().systems.clone().into_iter().map(System::rules)
    }

    /// This caster with no conditions and clear tracks.
    pub(super) fn rested(&self) -> Self {
        let mut rested = Self { surroundings: Surroundings::default(), ..self.clone() };
        rested.creature_mut().conditions = Default::default();
        rested.creature_mut().sheet.standing = Default::default();
        *rested.casting_mut() =
            Casting { highest_level: Some(self.highest_level()), ..Casting::default() };
        rested
    }

    /// For each spell level from 1, the chance that this character, rested and with clear tracks,
    /// gets a success or better on the check of `system`.
    pub(crate) fn rested_success(&self, system: System) -> Vec<f64> {
        let rested = self.rested();
        self.levels_in_reach()
            .map(|level| system.rules().check_odds(&rested, level).success())
            .collect()
    }

    /// The main tracks that have moved, such as `Doubt 3`.
    pub(crate) fn track_summary(&self) -> Vec<String> {
        const MOST: usize = 3;
        let tracks = self.systems().flat_map(|system| system.main_tracks());
        let moved = tracks.filter(|&&track| self.track(track) > 0);
        moved.take(MOST).map(|&track| format!("{track} {}", self.track(track))).collect()
    }

    pub(crate) fn casting(&self) -> &Casting {
        &self.creature().sheet.casting
    }

    pub(super) fn casting_mut(&mut self) -> &mut Casting {
        &mut self.creature_mut().sheet.casting
    }

    pub(super) fn level(&self) -> i32 {
        self.creature().level.get()
    }

    pub(crate) fn highest_level(&self) -> SpellLevel {
        self.casting().highest_level.unwrap_or(SpellLevel::highest_at(self.creature().level))
    }

    pub(crate) fn levels_in_reach(&self) -> impl Iterator<Item = SpellLevel> + use<> {
        (1..=self.highest_level().get()).map(SpellLevel::new)
    }

    pub(super) fn reaches(&self, level: SpellLevel) -> Result<(), String> {
        let highest = self.highest_level();
        refuse(level > highest, format!("{} casts up to level {highest}.", self.creature().name))
    }

    /// Refuses a level above the caster's highest, or below the spell's own.
    pub(super) fn within_reach(&self, spell: &SpellRef) -> Result<(), String> {
        self.reaches(spell.level)?;
        let entries = self.creature().sheet.spells.iter().filter(|known| known.name == spell.name);
        match entries.map(|known| known.level).min() {
            Some(own) if spell.level < own => {
                Err(format!("{} is a level {own} spell.", spell.name))
            }
            _ => Ok(()),
        }
    }

    /// An attribute as a multiplier of damage.
    pub(super) fn multiplier(&self, attribute: Attribute) -> i32 {
        self.creature().attribute(attribute).max(1)
    }

    pub(super) fn ranks(&self, skill: Skill) -> i32 {
        self.creature().sheet.build.proficiency(&Check::Skill(skill)).rank as i32
    }

    pub(super) fn skill_check(&self, skill: Skill, dc: i32) -> Attempt {
        let modifiers = self.creature().stats().check(&Check::Skill(skill));
        self.adjustment.apply(Attempt::new(skill.to_string(), modifiers).against(dc))
    }

    /// Religion against the DC of the highest spell level, plus `harder`.
    pub(super) fn rite_check(&self, harder: i32) -> Attempt {
        self.skill_check(Skill::Religion, spell_level_dc(self.highest_level()) + harder)
    }

    /// `None` when it succeeds without a roll.
    pub(super) fn flat_check(&self, name: &str, dc: i32) -> Option<Attempt> {
        let lowest = if self.rules.has(FLAT_DC_ONE_SUCCEEDS) { 2 } else { 1 };
        (dc >= lowest).then(|| Attempt::new(name, Modifiers::default()).against(dc))
    }

    /// `attempt`, as the check that casts the spell under way.
    pub(super) fn casting_check(&self, mut attempt: Attempt) -> Attempt {
        attempt.modifiers.extend(self.on_the_check.iter().map(|(modifier, _)| modifier.clone()));
        attempt
    }

    /// The degree of a check. Without one it is a success.
    pub(super) fn resolve(
        &mut self,
        attempt: impl Into<Option<Attempt>>,
        table: &mut Table<'_>,
    ) -> Step<Degree> {
        let roll = attempt.into().map(|attempt| table.check(&attempt)).transpose()?;
        Ok(roll.and_then(|roll| roll.degree()).unwrap_or(Degree::Success))
    }
}

pub(super) fn success_chance(attempt: Option<&Attempt>) -> f64 {
    attempt.and_then(Attempt::odds).map_or(1.0, DegreeOdds::success)
}
