//! A wizard's or a sorcerer's spell, as it explodes.

use super::{AttackOrSave, Caster, Spell, SpellRef};
use crate::rules::{
    CreatureId, Modifiers, Traits,
    action::{Action, Cost, Target},
    dice::{Damage, Step, Table},
};

pub(super) struct Blast<'a> {
    pub(super) name: &'a str,
    /// It gives the type of the damage.
    pub(super) spell: &'a SpellRef,
    pub(super) amount: i32,
    /// How many feet away its centre may be put, if that is not the caster.
    pub(super) reach: Option<i32>,
}

impl Caster {
    /// In feet.
    pub(super) fn blast_radius(&self) -> i32 {
        10 * self.level()
    }

    fn blast_action(&self, blast: &Blast<'_>) -> Action {
        let by = self.creature();
        let kind = by.sheet.spell(blast.spell).and_then(Spell::damage_type).unwrap_or_default();
        let mut action = Action::named(blast.name, Cost::Free);
        action.traits = Traits::from_iter(["area", "magical", "spell"]);
        action.damage = Some(Damage::of(blast.amount.into(), kind));
        let dc = by.stats().spell_dc().total();
        action.against(by, Some(AttackOrSave::BasicReflex), dc, Modifiers::default).tempered(by)
    }

    /// Before any save.
    pub(super) fn blast_damage(&self, blast: &Blast<'_>) -> Damage {
        self.blast_action(blast).damage.unwrap_or_else(|| 0.into())
    }

    /// Asks who else stands in `blast` and rolls their saves. Returns its damage, since the caster
    /// fares as their system says.
    pub(super) fn blast(&mut self, blast: &Blast<'_>, table: &mut Table<'_>) -> Step<Damage> {
        let (me, by) = (self.id().clone(), self.creature());
        let (action, damage) = (self.blast_action(blast), self.blast_damage(blast));
        let (radius, dc) = (self.blast_radius(), by.stats().spell_dc().total());
        let centre = match blast.reach {
            Some(feet) => format!("a point up to {feet} feet away"),
            None => by.name.clone(),
        };
        let extent = format!("{damage} damage within {radius} feet of {centre}");
        table.alarm(format!("{extent}, basic Reflex DC {dc}."));

        let mut others = self.scene.living();
        others.retain(|id| *id != me);
        let is_likely = |id: &CreatureId| blast.reach.is_none() || id.is_an_enemy();
        let caught = self.scene.ask_who("Who else stands in it?", &others, is_likely, table)?;
        let caught: Vec<_> = caught.into_iter().map(Target::from).collect();
        self.scene.perform(&me, &action, &caught, table)?;
        self.turn_to_the_caster(table);
        Ok(damage)
    }
}
