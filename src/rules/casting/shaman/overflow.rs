//! Surges and Catastrophes.

use super::{BloodTables, Caller, Element, Surroundings, saturation};
use crate::rules::{
    Check, CreatureId, Ranged, Save, Traits,
    action::Scene,
    casting::Caster,
    character::{Consequence, Twist},
    dice::{Attempt, CheckRoll, Dice, Step, Table},
};

impl Caster {
    /// One more level of Saturation if there is room for it, and then one Surge.
    pub(super) fn overflow(&mut self, element: Element, table: &mut Table<'_>) -> Step {
        let (lore, caller) = (self.surroundings.lore(element).clone(), Caller::of(self.creature()));
        let reached = lore.levels().nth(self.surroundings.saturation(element) as usize);
        let reached = reached.map(|level| caller.behind(level));
        self.raise(saturation(element), 1, table);
        let is_catastrophe = self.surroundings.is_in_catastrophe(element);
        if let Some(level) = reached.as_ref().filter(|one| !is_catastrophe && !one.text.is_empty())
        {
            table.note(&level.text);
        }
        self.take_hold(table)?;

        let surge = caller.behind(&lore.surge);
        let name = format!("{element} Surge");
        let words = format!("{name}. {}", surge.text).trim_end().to_owned();
        match &lore.by_d4 {
            Some(tables) => {
                table.alarm(words);
                self.blood_surge(tables, caller, table)?;
            }
            None if surge.does_anything() => {
                table.alarm(words);
                let (near, prompt) = (self.near(&surge), format!("Whom does the {name} catch?"));
                for id in self.scene.ask_who(prompt, &near, |_| true, table)? {
                    self.scene.befall(&name, &surge, &id, table)?;
                }
            }
            None => table.hand_to_gm(words),
        }
        self.turn_to_the_caster(table);

        let Some(level) = reached else { return Ok(()) };
        let name = self.surroundings.name_of(element);
        if is_catastrophe {
            let words = format!("{name}. {}", level.text).trim_end().to_owned();
            if lore.by_d4.is_some() {
                table.alarm(words)
            } else {
                table.hand_to_gm(words)
            }
            self.roll_blood_catastrophe(table)?;
        }
        for id in self.near(&level) {
            self.scene.befall(&name, &level.onset(), &id, table)?;
        }
        self.take_hold(table)
    }

    /// Those in the area whom `consequence` can fall on.
    fn near(&self, consequence: &Consequence) -> Vec<CreatureId> {
        let within = self.scene.members.iter().filter(|one| self.surroundings.holds(one));
        let fitting = within.filter(|one| {
            consequence.falls_on(&self.surroundings.traits_of(&one.id, &one.creature))
        });
        fitting.map(|one| one.id.clone()).collect()
    }

    fn blood_surge(&mut self, tables: &BloodTables, caller: Caller, table: &mut Table<'_>) -> Step {
        let form = caller.behind(&tables.surges[d4("Blood Surge", table)? as usize - 1]);
        table.alarm(format!("{}: {}", form.effect.name, form.text));
        let name = format!("Blood Surge: {}", form.effect.name);
        let only = Traits::from_iter([Surroundings::BLOODED]);
        let blooded = self.near(&Consequence { only, ..Consequence::default() });
        let saves = will_saves(&blooded, caller, &self.scene, table)?;
        for (id, save) in blooded.iter().zip(saves) {
            if !passes(id, save, &self.scene, table) {
                // One cast may bring several Surges, and Sorrow answers all but its own.
                let has_sorrow = self.scene.get(id)?.has_twist(&Twist::Sorrow);
                self.scene.befall(&name, &form, id, table)?;
                if has_sorrow {
                    self.scene.get_mut(id)?.sob(table);
                }
            }
        }
        Ok(())
    }

    /// Does nothing unless one has begun and has no form yet.
    pub(super) fn roll_blood_catastrophe(&mut self, table: &mut Table<'_>) -> Step {
        if self.surroundings.is_in_catastrophe(Element::Blood)
            && self.surroundings.blood_catastrophe.is_none()
        {
            self.surroundings.blood_catastrophe =
                Some(Ranged::new(d4("Blood Catastrophe", table)?));
            if let Some(form) = self.surroundings.catastrophe_form().cloned() {
                table.alarm(format!("{}: {}", form.effect.name, form.text));
                for id in self.near(&form) {
                    self.scene.befall("Blood Catastrophe", &form.onset(), &id, table)?;
                }
            }
        }
        Ok(())
    }
}

impl Surroundings {
    /// What the Blood Catastrophe is, while it lasts.
    pub(super) fn catastrophe_form(&self) -> Option<&Consequence> {
        let tables = self.lore(Element::Blood).by_d4.as_ref()?;
        Some(&tables.catastrophes[self.blood_catastrophe?.get() as usize - 1])
    }

    /// As a round starts for `everyone`.
    pub(super) fn resist_the_catastrophe(
        &mut self,
        everyone: &[CreatureId],
        scene: &mut Scene,
        table: &mut Table<'_>,
    ) -> Step {
        let Some(form) = self.catastrophe_form() else { return Ok(()) };
        let prompt = format!(
            "Who tries to resist {}? A success is Slowed 2 and Stupefied 2 for the round.",
            form.effect.name
        );
        for id in everyone {
            self.change_presence(id, |presence| presence.resists = false);
        }
        self.reach(scene);
        let mut able = self.within(scene);
        able.retain(|id| {
            everyone.contains(id)
                && scene.get(id).is_ok_and(|one| one.hazard().is_none() && !one.is_down())
        });
        let trying = scene.ask_who(prompt, &able, |_| true, table)?;
        let saves = will_saves(&trying, self.caller(Element::Blood, scene), scene, table)?;
        for (id, save) in trying.iter().zip(saves) {
            if passes(id, save, scene, table) {
                table.note("Resists for this round: Slowed 2 and Stupefied 2.");
                self.change_presence(id, |presence| presence.resists = true);
            }
        }
        self.reach(scene);
        Ok(())
    }
}

fn d4(name: &str, table: &mut Table<'_>) -> Step<i32> {
    Ok(table.roll(name, &Dice::new(1, 4).into())?.total())
}

/// They are against emotion, but no immunity is asked about.
fn will_saves(
    everyone: &[CreatureId],
    caller: Caller,
    scene: &Scene,
    table: &mut Table<'_>,
) -> Step<Vec<CheckRoll>> {
    let (will, traits) = (Check::Save(Save::Will), Traits::from_iter(["emotion"]));
    let mut attempts = Vec::new();
    for id in everyone {
        let modifiers = scene.get(id)?.stats().involving(&traits).check(&will);
        attempts.push(Attempt::new(will.to_string(), modifiers).against(caller.class_dc.get()));
    }
    table.untold_checks(&everyone.iter().zip(&attempts).collect::<Vec<_>>())
}

/// Tells of a save under its roller's name.
fn passes(who: &CreatureId, save: CheckRoll, scene: &Scene, table: &mut Table<'_>) -> bool {
    let passes = save.degree().is_some_and(|degree| degree.succeeded());
    scene.turn_to(who, table);
    table.tell(save);
    passes
}
