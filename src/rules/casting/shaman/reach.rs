//! What the surroundings do to each creature in the area.

use std::sync::Arc;

use super::{Caller, Element, Surroundings};
use crate::rules::{
    CreatureId, Keyword,
    action::{Participant, Scene},
    casting::System,
    character::{ConditionName, Consequence, Creature, SheetEffect, Standing, Twist},
    dice::{Step, Table},
    words::join,
};

impl Surroundings {
    /// Whoever last raised the Saturation, or else the highest shaman here.
    pub(super) fn caller(&self, element: Element, scene: &Scene) -> Caller {
        self.raised_by.get(&element).copied().unwrap_or_else(|| {
            let allies = scene.members.iter().filter(|one| !one.id.is_an_enemy());
            let highest = allies
                .map(|one| &one.creature)
                .max_by_key(|one| (one.sheet.casting.systems.contains(&System::Shaman), one.level));
            highest.map(|shaman| Caller::of(shaman)).unwrap_or_default()
        })
    }

    /// `Water Saturation 3`, or `Fire Catastrophe`.
    pub(crate) fn name_of(&self, element: Element) -> String {
        match self.saturation(element) {
            Self::CATASTROPHE => format!("{element} Catastrophe"),
            level => format!("{element} Saturation {level}"),
        }
    }

    /// The elements that have any Saturation.
    pub(crate) fn saturated(&self) -> impl Iterator<Item = Element> {
        Element::ALL.iter().copied().filter(|&element| self.saturation(element) > 0)
    }

    fn levels_in_force(&self, element: Element) -> impl Iterator<Item = &Consequence> {
        self.lore(element).levels().take(self.saturation(element) as usize)
    }

    /// What an element's Saturation is doing now, mildest first.
    pub(crate) fn in_force(&self, element: Element, scene: &Scene) -> Vec<Consequence> {
        let caller = self.caller(element, scene);
        let form = self.catastrophe_form().filter(|_| element == Element::Blood);
        let all = self.levels_in_force(element).chain(form);
        all.filter(|one| !one.is_blank()).map(|one| caller.behind(one)).collect()
    }

    /// All the levels of one element as one effect, as far as they fall `on` this creature.
    fn effect_of(&self, element: Element, on: &Participant, scene: &Scene) -> Option<SheetEffect> {
        let (caller, traits) = (self.caller(element, scene), self.traits_of(&on.id, &on.creature));
        let name = format!("{element} Saturation {}", self.saturation(element));
        let mut whole = SheetEffect { name, on: true, ..SheetEffect::default() };
        for level in self.levels_in_force(element).filter(|level| level.falls_on(&traits)) {
            whole.add(&caller.behind(level).effect);
        }
        if !traits.has(Self::BLOODED) {
            whole.twists.retain_mut(|twist| twist.measure_mut().is_none());
        }
        for switch in whole.modifiers.iter_mut().filter(|one| !one.when.is_empty()) {
            switch.off = !self.presence(&on.id).switches.contains(&switch.when);
        }
        whole.does_anything().then_some(whole)
    }

    /// The Blood Catastrophe, or what it costs to resist it.
    fn madness_of(&self, on: &Participant, scene: &Scene) -> Option<SheetEffect> {
        let form = self.catastrophe_form().filter(|_| on.creature.hazard().is_none())?;
        if self.presence(&on.id).resists {
            let held = [(ConditionName::Slowed, 2), (ConditionName::Stupefied, 2)];
            return Some(SheetEffect {
                name: "Resisting the Catastrophe".into(),
                on: true,
                conditions: held.into_iter().collect(),
                text: "For this round, in place of the Blood Catastrophe.".into(),
                ..SheetEffect::default()
            });
        }
        let name = format!("Blood Catastrophe: {}", form.effect.name);
        Some(self.caller(Element::Blood, scene).behind(form).effect_named(name))
    }

    pub(super) fn holds(&self, member: &Participant) -> bool {
        !member.is_elsewhere
            && !self.presence(&member.id).outside
            && member.creature.is_alive().is_ok()
    }

    /// The living in the area.
    pub(super) fn within(&self, scene: &Scene) -> Vec<CreatureId> {
        scene.members.iter().filter(|one| self.holds(one)).map(|one| one.id.clone()).collect()
    }

    fn standing_of(&self, member: &Participant, scene: &Scene) -> Standing {
        let mut standing =
            Standing { own: lasting_effects(&member.creature), surroundings: Vec::new() };
        if self.saturated().next().is_some() && self.holds(member) {
            let of_each = self.saturated().filter_map(|one| self.effect_of(one, member, scene));
            standing.surroundings = of_each.chain(self.madness_of(member, scene)).collect();
        }
        let frozen = &self.presence(&member.id).frozen;
        standing.surroundings.extend((!frozen.is_empty()).then(|| SheetEffect {
            name: format!("Frozen: {}", join(frozen, ", ")),
            on: true,
            text: "Unusable until the cold eases.".into(),
            ..SheetEffect::default()
        }));
        if member.creature.has_twist(&Twist::Dread) {
            for effect in standing.own.iter_mut().chain(&mut standing.surroundings) {
                effect.conditions = effect.conditions.dreaded();
            }
        }
        standing
    }

    /// Gives everyone in `scene` the standing effects that they should have, and no others.
    pub(crate) fn reach(&self, scene: &mut Scene) {
        for place in 0..scene.members.len() {
            let standing = self.standing_of(&scene.members[place], scene);
            let creature = &mut scene.members[place].creature;
            if standing.differs_from(&creature.sheet.standing) {
                Arc::make_mut(creature).sheet.standing = standing;
            }
        }
    }

    /// [`Self::reach`] within a procedure, with what happens once as an effect begins or ends.
    pub(crate) fn take_hold(&mut self, scene: &mut Scene, table: &mut Table<'_>) -> Step {
        self.forget_what_has_passed();
        let before = scene.clone();
        self.reach(scene);
        for Participant { id, creature, .. } in &before.members {
            let now = scene.get(id)?;
            if now.stats().max_hp() != creature.stats().max_hp() {
                scene.turn_to(id, table);
                scene.get_mut(id)?.report_hp(creature.stats().hp(), table)?;
            }
            let now = scene.get(id)?;
            let mut around = now.sheet.standing.surroundings.iter();
            let energy = around.find_map(|effect| {
                effect.twists.iter().find_map(|twist| match twist {
                    Twist::Energized(amount) => Some((effect.name.clone(), amount.of(now))),
                    _ => None,
                })
            });
            if let Some((source, amount)) = energy.filter(|_| !self.presence(id).energized) {
                self.change_presence(id, |presence| presence.energized = true);
                scene.turn_to(id, table);
                table.note(format!("Energized by {source}."));
                scene.get_mut(id)?.gain_temporary_hp(amount, table);
            }
        }
        Ok(())
    }

    fn forget_what_has_passed(&mut self) {
        let levels = || self.saturated().flat_map(|element| self.levels_in_force(element));
        let twists = || levels().flat_map(|level| &level.effect.twists);
        let energizes = twists().any(|twist| matches!(twist, Twist::Energized(_)));
        let freezes = twists().any(|twist| matches!(twist, Twist::LiquidsFreeze(_)));
        let (is_mad, is_clear) = (self.blood_catastrophe.is_some(), levels().next().is_none());
        for id in self.creatures.keys().cloned().collect::<Vec<_>>() {
            self.change_presence(&id, |presence| {
                presence.energized &= energizes;
                presence.resists &= is_mad;
                presence.frozen.retain(|_| freezes);
                presence.switches.retain(|_| !is_clear);
            });
        }
    }

    /// What a new round brings to each of `everyone`.
    pub(crate) fn start_a_round(
        &mut self,
        everyone: &[CreatureId],
        scene: &mut Scene,
        table: &mut Table<'_>,
    ) -> Step {
        self.take_hold(scene, table)?;
        for who in scene.living().iter().filter(|id| everyone.contains(id)) {
            scene.harm_for_a_round(who, table)?;
        }
        self.resist_the_catastrophe(everyone, scene, table)
    }
}

/// What the casting systems of `creature` keep on it.
fn lasting_effects(creature: &Creature) -> Vec<SheetEffect> {
    let casting = &creature.sheet.casting;
    casting.systems.iter().flat_map(|system| system.rules().lasting(casting)).collect()
}
