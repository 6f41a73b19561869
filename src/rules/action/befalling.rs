//! What happens to creatures with no one's action behind it: a Surge, Panic, the GM's word.

use super::{Action, Cost, Scene};
use crate::rules::{
    CreatureId, Traits,
    character::{Consequence, Outcome, Twist},
    dice::{Step, Table},
};

impl Scene {
    pub(crate) fn living(&self) -> Vec<CreatureId> {
        let living = self.members.iter().filter(|one| one.creature.is_alive().is_ok());
        living.map(|one| one.id.clone()).collect()
    }

    /// Asks for any of `among`, with those that are `likely` ticked.
    pub(crate) fn ask_who(
        &self,
        prompt: impl Into<String>,
        among: &[CreatureId],
        likely: impl Fn(&CreatureId) -> bool,
        table: &mut Table<'_>,
    ) -> Step<Vec<CreatureId>> {
        let members = self.members.iter().filter(|one| among.contains(&one.id));
        let options = members.map(|one| (&one.creature.name, likely(&one.id), one.id.clone()));
        table.choose_some(prompt, options)
    }

    /// With no duration its conditions last as they usually do, and the rest until it is ended.
    pub(crate) fn befall(
        &mut self,
        name: &str,
        consequence: &Consequence,
        on: &CreatureId,
        table: &mut Table<'_>,
    ) -> Step {
        self.turn_to(on, table);
        let mut effect = consequence.effect_named(name);
        let is_zealous = effect.twists.contains(&Twist::Zeal);
        effect.twists.retain(|twist| *twist != Twist::Zeal);
        let mut outcome = Outcome::default();
        if effect.rounds.get() == 0 && effect.until.is_none() {
            outcome.conditions = std::mem::take(&mut effect.conditions);
        }
        outcome.effects.extend(effect.does_anything().then_some(effect));
        if let Some(dice) = &consequence.damage {
            let rolled = table.damage_or_number(name, dice)?;
            if rolled.is_healing() {
                self.get_mut(on)?.heal(rolled.amount(), table)?;
            } else {
                self.hurt(on, &rolled, Traits::NONE, table)?;
            }
        }
        self.bring(on, &Action::named(name, Cost::Free), &outcome, on, table)?;
        if is_zealous { self.offer_a_strike(on, table) } else { Ok(()) }
    }

    fn offer_a_strike(&mut self, who: &CreatureId, table: &mut Table<'_>) -> Step {
        let by = self.get(who)?;
        let strikes = by.stats().strikes();
        if by.sheet.reaction_spent || by.can_move().is_err() || strikes.is_empty() {
            table.note("No Strike can be made.");
            return Ok(());
        }
        let living = self.living();
        let others = self.members.iter().filter(|one| one.id != *who && living.contains(&one.id));
        let others = others.map(|one| (one.creature.name.as_str(), Some(one.id.clone())));
        let prompt = format!("{} lashes out. Who is nearest?", by.name);
        let Some(nearest) = table.choose(prompt, others.chain([("No one is in reach", None)]))?
        else {
            table.note("No one is in reach of a Strike.");
            return Ok(());
        };
        let prompt = format!("What does {} strike with?", by.name);
        let strike = table.choose(prompt, strikes.iter().map(|strike| (&strike.name, strike)))?;
        let action = Action::strike(by, strike);
        table.note(format!("A Strike with {}, for a reaction.", strike.name));
        self.spend(who, Cost::Reaction)?;
        self.perform(who, &action, &[nearest.into()], table)
    }

    /// Hears what the GM says of all that has been handed to them, and applies what it names.
    /// Says whether there was anything to hear.
    pub(crate) fn hear_the_gm(&mut self, table: &mut Table<'_>) -> Step<bool> {
        const LONGEST_NAME: usize = 32;
        let Some(words) = table.hear_gm()? else { return Ok(false) };
        let ruling = Consequence::read(&words);
        if ruling.does_anything() {
            let prompt = format!("{}. Whom does that fall on?", ruling.summary());
            let about = table.roller().cloned();
            let is_about = |id: &CreatureId| Some(id) == about.as_ref();
            let opening = words.split([',', ';', ':', '.']).next().unwrap_or_default();
            let is_a_name = opening.chars().count() <= LONGEST_NAME
                && !Consequence::read(opening).does_anything();
            let name = if is_a_name { opening } else { "The GM’s call" };
            for id in self.ask_who(prompt, &self.living(), is_about, table)? {
                self.befall(name, &ruling, &id, table)?;
            }
        }
        Ok(true)
    }

    /// Deals the damage that the effects of `who` bring each round.
    pub(crate) fn harm_for_a_round(&mut self, who: &CreatureId, table: &mut Table<'_>) -> Step {
        for (source, dice) in self.get(who)?.harms_of_a_round() {
            self.turn_to(who, table);
            table.note(format!("{source} deals {dice} damage."));
            let rolled = table.damage_or_number(&source, &dice)?;
            self.hurt(who, &rolled, Traits::NONE, table)?;
        }
        Ok(())
    }
}
