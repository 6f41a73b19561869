//! The rounds before a breath can be used again. They are an effect on its user, which counts down
//! like any other, and which the GM can end.

use super::{Area, Move};
use crate::rules::{
    CreatureId,
    character::{Amount, Creature, SheetEffect},
    dice::{Step, Table},
};

fn effect_name(ability: &str) -> String {
    format!("Recharging {ability}")
}

impl Move {
    pub(super) fn is_charged(&self, by: &Creature) -> Result<(), String> {
        let Self::Ability(ability) = self else { return Ok(()) };
        let name = effect_name(ability);
        let recharging = by.sheet.active_effects().find(|effect| effect.name == name);
        recharging.map_or(Ok(()), |effect| Err(format!("{}.", effect.label())))
    }
}

impl Area {
    /// Outside a fight no one counts the rounds.
    pub(super) fn start_to_recharge(
        &mut self,
        who: &CreatureId,
        what: &Move,
        table: &mut Table<'_>,
    ) -> Step {
        let (Move::Ability(ability), Some(_)) = (what, &self.fight) else { return Ok(()) };
        let known = self.scene.get(who)?.sheet.build.ability(ability);
        let Some(dice) = known.and_then(|known| known.recharge) else { return Ok(()) };
        self.scene.turn_to(who, table);
        let rounds = match dice.dice_count() {
            0 => dice.total(&[]),
            _ => table.roll("Rounds to recharge", &dice)?.total(),
        };
        let effect = SheetEffect {
            rounds: Amount::new(rounds.max(1)),
            text: format!("{ability} cannot be used until this ends."),
            ..SheetEffect::default()
        };
        self.scene.put_effect(who, &effect_name(ability), &effect, who, table)
    }
}
