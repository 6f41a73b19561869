//! Effects that one creature puts on another, and whose turns they count.

use std::{collections::BTreeSet, sync::Arc};

use super::Scene;
use crate::rules::{
    CreatureId,
    character::{Countdown, Mark, Moment, SheetEffect, Until},
    dice::{Step, Table},
};

impl Scene {
    /// An effect with no name of its own takes that of the `action`.
    pub(crate) fn put_effect(
        &mut self,
        maker: &CreatureId,
        action: &str,
        effect: &SheetEffect,
        on: &CreatureId,
        table: &mut Table<'_>,
    ) -> Step {
        let name = if effect.name.is_empty() { action } else { &effect.name };
        let countdown = self.countdown(maker, effect, on)?;
        let made = SheetEffect {
            name: name.into(),
            maker: Some(maker.clone()),
            countdown,
            ..effect.clone()
        };
        self.get_mut(on)?.receive(made, maker == on, table)
    }

    fn countdown(
        &self,
        maker: &CreatureId,
        effect: &SheetEffect,
        on: &CreatureId,
    ) -> Result<Option<Countdown>, String> {
        // With no order of turns, only the bearer's own can be counted.
        let maker = if self.in_encounter { maker } else { on };
        let to_the_end_of_the_next = |whose: &CreatureId| -> Result<i32, String> {
            Ok(1 + i32::from(self.get(whose)?.sheet.turn.is_some()))
        };
        let (rounds, moment, whose) = match effect.until {
            None if effect.rounds.get() == 0 => return Ok(None),
            Some(Until::DayEnds | Until::DawnOrDusk) => return Ok(None),
            None if self.in_encounter => (effect.rounds.get(), Moment::TurnStarts, maker),
            None => return Ok(self.get(on)?.own_countdown(effect)),
            Some(Until::ThisTurnEnds) => {
                let acting = self.members.iter().find(|one| one.creature.sheet.turn.is_some());
                (
                    1,
                    Moment::TurnEnds,
                    acting.filter(|_| self.in_encounter).map_or(maker, |one| &one.id),
                )
            }
            Some(Until::MakersNextTurnEnds | Until::NotSustained) => {
                (to_the_end_of_the_next(maker)?, Moment::TurnEnds, maker)
            }
            Some(Until::NextTurnStarts) => (1, Moment::TurnStarts, on),
            Some(Until::NextTurnEnds) => (to_the_end_of_the_next(on)?, Moment::TurnEnds, on),
        };
        Ok(Some(Countdown::new(rounds, moment, (whose != on).then(|| whose.clone()))))
    }

    /// The names of the effects that `maker` could Sustain.
    pub(crate) fn sustained_by(&self, maker: &CreatureId) -> Vec<String> {
        let all = self.members.iter().flat_map(|one| one.creature.sheet.active_effects());
        let mut names: Vec<_> = all
            .filter(|effect| effect.is_sustained_by(maker))
            .map(|effect| effect.name.clone())
            .collect();
        names.sort();
        names.dedup();
        names
    }

    /// Makes an effect last to the end of its maker's next turn.
    pub(crate) fn sustain(
        &mut self,
        maker: &CreatureId,
        name: &str,
        table: &mut Table<'_>,
    ) -> Step {
        let is_it = |effect: &SheetEffect| effect.name == name && effect.is_sustained_by(maker);
        for id in self.ids().collect::<Vec<_>>() {
            let Some(effect) = self.get(&id)?.sheet.active_effects().find(|one| is_it(one)) else {
                continue;
            };
            let countdown = self.countdown(maker, effect, &id)?;
            for effect in self.get_mut(&id)?.sheet.effects_mut().filter(|one| is_it(one)) {
                effect.countdown.clone_from(&countdown);
            }
        }
        table.note(format!("{name} goes on."));
        Ok(())
    }

    /// Counts down, on everyone else, what goes by the turns of `whose`.
    pub(crate) fn count_down(&mut self, whose: &CreatureId, moment: Moment, table: &mut Table<'_>) {
        let counts = |effect: &SheetEffect| effect.counts(moment, Some(whose));
        for place in self.bearers(&counts) {
            self.turn_to(&self.members[place].id, table);
            Arc::make_mut(&mut self.members[place].creature).count_down(moment, Some(whose), table);
        }
    }

    /// Counts a whole turn for each maker who has left, so that their effects still run out.
    pub(crate) fn count_down_for_the_departed(&mut self, table: &mut Table<'_>) {
        let effects = self.members.iter().flat_map(|one| one.creature.sheet.active_effects());
        let counted = effects.filter_map(|effect| effect.countdown.as_ref()?.turns_of.clone());
        let departed: BTreeSet<_> = counted.filter(|id| self.place_of(id).is_err()).collect();
        for id in &departed {
            self.count_down(id, Moment::TurnStarts, table);
            self.count_down(id, Moment::TurnEnds, table);
        }
    }

    /// Ends every effect that `ends` picks, on anyone.
    pub(crate) fn end_effects(
        &mut self,
        ends: &dyn Fn(&SheetEffect) -> bool,
        table: &mut Table<'_>,
    ) {
        for place in self.bearers(ends) {
            self.turn_to(&self.members[place].id, table);
            Arc::make_mut(&mut self.members[place].creature).end_effects(ends, table);
        }
    }

    /// Ends the effects with `mark` on one creature: those of one `maker`, or of any.
    pub(crate) fn end_marks(
        &mut self,
        on: &CreatureId,
        mark: Mark,
        maker: Option<&CreatureId>,
        table: &mut Table<'_>,
    ) -> Step {
        let ends = |effect: &SheetEffect| {
            effect.mark == Some(mark)
                && maker.is_none_or(|maker| effect.maker.as_ref() == Some(maker))
        };
        if self.get(on)?.sheet.active_effects().any(ends) {
            self.turn_to(on, table);
            self.get_mut(on)?.end_effects(ends, table);
        }
        Ok(())
    }

    /// The places of those who have such an effect.
    fn bearers(&self, is_such: &dyn Fn(&SheetEffect) -> bool) -> Vec<usize> {
        let has_one =
            |&place: &usize| self.members[place].creature.sheet.active_effects().any(is_such);
        (0..self.members.len()).filter(has_one).collect()
    }
}
