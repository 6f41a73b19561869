//! The element of a spell, and what a Saturation does to anyone's spell of it.

use super::Element;
use crate::rules::{
    Keyword, Traits,
    casting::{Cast, CastMethod, Caster, Spell, System},
    character::Twist,
    dice::{Step, Table},
};

impl Element {
    /// The trait that a modifier picks its spells by.
    pub(in crate::rules::casting) fn as_trait(self) -> &'static str {
        match self {
            Self::Ice => "cold",
            Self::Lightning => "electricity",
            Self::Leaf => "plant",
            other => other.key(),
        }
    }

    /// The `traits` of a spell that is called with this element, and so is of no other.
    pub(in crate::rules::casting) fn in_place_of_any(self, traits: &Traits) -> Traits {
        let is_an_element = |name: &&str| Self::ALL.iter().any(|one| one.as_trait() == *name);
        traits.iter().filter(|name| !is_an_element(name)).chain([self.as_trait()]).collect()
    }
}

impl Caster {
    /// The one that its traits or its dice give.
    pub(crate) fn natural_element(&self, spell: &Spell) -> Option<Element> {
        let heals = spell.dice.as_ref().is_some_and(|dice| dice.is_healing());
        Element::of_traits(&self.traits_of(spell).with(heals.then_some("healing")))
    }

    /// `None` unless it is a Primal Call whose element is known.
    pub(in crate::rules::casting) fn element_called(&self, cast: &Cast) -> Option<Element> {
        let spell = (cast.method == CastMethod::By(System::Shaman)).then(|| self.spell_of(cast))?;
        cast.element.or(spell.element).or_else(|| self.natural_element(&spell))
    }

    /// Asks for the element of a Primal Call that has none, and keeps it for next time.
    pub(in crate::rules) fn settle_element(
        &mut self,
        cast: &Cast,
        table: &mut Table<'_>,
    ) -> Step<Option<Element>> {
        let known = self.element_called(cast);
        if known.is_some() || cast.method != CastMethod::By(System::Shaman) {
            return Ok(known);
        }
        let prompt = format!("Which element does {} call on?", cast.spell.name);
        let element = table.choose(prompt, Element::ALL.iter().map(|&one| (one, one)))?;
        let spells = self.creature_mut().sheet.spells.iter_mut();
        for spell in spells.filter(|spell| spell.name == cast.spell.name) {
            spell.element = Some(element);
        }
        Ok(Some(element))
    }

    /// What the GM is to make of `cast`, if it is cast.
    pub(in crate::rules::casting) fn wild_magic(&self, cast: &Cast) -> Vec<WildMagic> {
        let is_of = |element: Element| match self.element_called(cast) {
            Some(called) => called == element,
            None => {
                let spell = self.spell_of(cast);
                self.traits_of(&spell).has(element.as_trait())
                    || self.natural_element(&spell) == Some(element)
            }
        };
        let wild = |(source, twist): (&str, &Twist)| match *twist {
            Twist::SideEffect(element) if is_of(element) => Some(WildMagic {
                mishap: "Side effect",
                guidance: format!("{source} gives the spell an unintended side effect."),
            }),
            Twist::RunsWild(element) if is_of(element) => Some(WildMagic {
                mishap: "Runs wild",
                guidance: format!("{source} makes the spell run wild, with grave side effects."),
            }),
            _ => None,
        };
        self.creature().sheet.twists().filter_map(wild).collect()
    }
}

pub(in crate::rules::casting) struct WildMagic {
    pub(in crate::rules::casting) mishap: &'static str,
    pub(in crate::rules::casting) guidance: String,
}
