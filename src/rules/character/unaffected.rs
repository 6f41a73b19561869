use super::{Conditions, Creature, NamedModifier, SheetEffect};
use crate::rules::{ModifierType, is_default};

impl SheetEffect {
    /// Whether it is on, with no end, and is none of the things that a fight switches back and
    /// forth: a stance, a circumstance such as cover, or extra damage.
    pub(crate) fn lasts(&self) -> bool {
        let is_a_circumstance = |one: &NamedModifier| one.kind == ModifierType::Circumstance;
        self.on
            && is_default(&(self.rounds, self.until))
            && is_default(&self.conditions)
            && self.damage.is_empty()
            && !self.traits.has("stance")
            && !self.modifiers.iter().any(is_a_circumstance)
    }
}

impl Creature {
    /// Without what comes and goes in a fight: conditions, a raised shield, and the effects and
    /// modifiers that depend on the moment. Its wounds stay.
    pub(crate) fn unaffected(&self) -> Self {
        let mut plain = Self { conditions: Conditions::default(), ..self.clone() };
        let (sheet, lasts) = (&mut plain.sheet, |one: &NamedModifier| !one.is_a_switch());
        (sheet.passing_effects, sheet.standing, sheet.turn) = Default::default();
        sheet.modifiers.retain(lasts);
        let build = &mut sheet.build;
        build.effects.retain(SheetEffect::lasts);
        build.modifiers.retain(lasts);
        build.strikes.iter_mut().for_each(|strike| strike.modifiers.retain(lasts));
        build.shield.iter_mut().for_each(|shield| shield.raised = false);
        build.companions.iter_mut().for_each(|one| one.standing = Default::default());
        plain
    }
}
