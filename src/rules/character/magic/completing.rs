//! Completing a spell from another entry for it: the library's, or another sheet's.

use super::{AsPublished, Element, OtherDice, Spell, SpellKind, SpellLevel};
use crate::rules::dice::Damage;

impl Spell {
    /// This spell with the details that it lacks and `other` has, if there are any.
    pub(crate) fn completed_by(&self, other: &Self) -> Option<Self> {
        let has_dice = self.dice.is_some() || !self.dice_from.is_empty();
        let keeps_its_level = has_dice || self.kind.is_fixed();
        let mut details = other.as_of(if keeps_its_level { self.level } else { other.level });
        if has_dice {
            details.as_published.take_if(|_| self.dice != details.dice);
            details.dice_from.clear();
            details.dice = None;
        }
        let element = Element::of_traits(&details.traits).filter(|_| self.traits.is_empty());
        let mut completed = self.clone();
        completed.absorb(Self { notes: String::new(), learned: None, element, ..details });
        // A cantrip's or a focus spell's level matters only to its dice.
        let is_only_level = completed == Self { level: completed.level, ..self.clone() };
        let is_news =
            !is_only_level || (self.kind == SpellKind::Levelled && completed.level < self.level);
        is_news.then_some(completed)
    }

    /// As if `level` were its own.
    pub(crate) fn as_of(&self, level: SpellLevel) -> Self {
        let mut spell = self.clone();
        if level != self.level {
            spell
                .as_published
                .get_or_insert(AsPublished { level: self.level, dice: self.dice.clone() });
            spell.dice_from.retain(|&from, _| from > level);
            (spell.level, spell.dice, spell.other_dice) =
                (level, self.dice_at(level), OtherDice::default());
            (spell.outcomes, spell.effect) =
                (self.outcomes_at(level), self.effect_at(level).cloned());
        }
        spell
    }

    /// As another caster would have it. `own` and `theirs` are the two casting attributes' modifiers.
    pub(crate) fn lent(&self, own: i32, theirs: i32) -> Self {
        let bonus = |dice: &Damage| {
            let formula = &dice.parts()[0].formula;
            formula.total(&vec![1; formula.dice_count()]) - formula.dice_count() as i32
        };
        let is_changed =
            self.as_published.as_ref().is_some_and(|published| published.level == self.level);
        // Typed dice do not say what their bonus is, but a spell's own grows with its level.
        let adds_the_modifier = (is_changed || self.traits.is_empty())
            && own > 0
            && self.dice.as_ref().is_some_and(|dice| bonus(dice) == own)
            && self.heightening.as_ref().is_none_or(|growth| bonus(&growth.adds) == 0);
        let mut lent = self.clone();
        if adds_the_modifier {
            for dice in lent.dice.iter_mut().chain(lent.dice_from.values_mut()) {
                let mut gap = theirs - own;
                *dice = dice.map(|part| {
                    let sum = part.formula.plus(std::mem::take(&mut gap));
                    sum.map_or_else(|_| part.formula.clone(), |sum| sum.gathered())
                });
            }
        } else if is_changed {
            return lent.without_dice();
        }
        lent
    }

    pub(crate) fn without_dice(mut self) -> Self {
        self.dice_from.clear();
        Self {
            dice: None,
            heightening: None,
            other_dice: OtherDice::default(),
            as_published: None,
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::character::magic::Heightening;

    fn spell(dice: &str, adds: &str) -> Spell {
        let heightening =
            Some(Heightening { every: Default::default(), adds: adds.parse().unwrap() });
        Spell { dice: dice.parse().ok(), heightening, ..Spell::new("Daze", 1) }
    }

    #[test]
    fn a_lent_spell_takes_the_borrowers_modifier_and_none_of_the_lenders_feats() {
        assert_eq!(spell("1d6 + 7 mental", "1d6").lent(7, 4), spell("1d6 + 4 mental", "1d6"));
        let soothing = spell("1d10 + 4 healing", "1d10 + 4");
        assert_eq!(soothing.lent(4, 3), soothing);
        let as_published =
            Some(AsPublished { level: SpellLevel::new(1), dice: "1d8".parse().ok() });
        assert_eq!(
            Spell { as_published, ..spell("1d10", "1d10") }.lent(4, 3),
            Spell::new("Daze", 1)
        );
    }
}
