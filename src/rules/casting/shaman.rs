//! The shaman: every Primal Call leaks an element into the surroundings.

use serde::{Deserialize, Serialize};

use super::{
    Action, Cast, CastOdds, Caster, CircleName, Element, Setting, SpellLevel, Surroundings, Track,
    caster::{announce, announce_failure},
    grade, spell_level_dc,
    tables::TABLES,
};
use crate::rules::{
    Degree, Keyword, Modifier, Modifiers, Ranged, Skill,
    character::Attribute,
    dice::{Attempt, Dice, Step, Table, refuse},
    is_default, words,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shaman {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) circle: Option<CircleName>,
}

fn element_of(cast: &Cast) -> Result<Element, String> {
    cast.element.ok_or_else(|| "Choose the spell’s element first.".into())
}

impl Caster {
    /// The most Infusion that this shaman can add to without an Overflow.
    pub(crate) fn infusion_limit(&self) -> i32 {
        self.character.attribute(Attribute::Wisdom)
    }

    pub(crate) fn would_overflow(&self, element: Element) -> bool {
        self.surroundings.infusion(element) > self.infusion_limit()
    }

    pub(crate) fn is_in_catastrophe(&self, element: Element) -> bool {
        self.surroundings.saturation(element) == Surroundings::CATASTROPHE
    }

    /// What an element's Saturation is doing now, mildest first.
    pub(crate) fn effects_in_force(&self, element: Element) -> Vec<String> {
        let (lore, level) =
            (self.surroundings.lore(element), self.surroundings.saturation(element));
        let madness = self.surroundings.blood_catastrophe.filter(|_| element == Element::Blood);
        let madness = madness.map(|face| &TABLES.blood_catastrophes[face.get() as usize - 1]);
        let texts = lore.saturation.iter().chain([&lore.catastrophe]).take(level as usize);
        texts
            .chain(madness)
            .filter(|text| !text.is_empty())
            .map(|text| self.fill_in(text))
            .collect()
    }

    /// Puts this shaman's numbers into a text from the tables.
    fn fill_in(&self, text: &str) -> String {
        text.replace("{level}", &self.level().to_string())
            .replace("{wisdom}", &self.infusion_limit().max(0).to_string())
            .replace("{class DC}", &self.character.stats().class_dc().total().to_string())
    }

    pub(super) fn primal_call(&self, level: SpellLevel, element: Element) -> Attempt {
        let call = if self.rules.has(Setting::PrimalCallIsNatureCheck) {
            self.skill_check(Skill::Nature, spell_level_dc(level))
        } else {
            let ranks = Modifier::untyped("Nature ranks", self.ranks(Skill::Nature));
            Attempt::new("Primal Call", Modifiers::default()).with(ranks).against(level.get())
        };
        let opposite = element.opposite();
        let opposed = -self.surroundings.infusion(opposite);
        let drenched =
            element == Element::Fire && self.surroundings.saturation(Element::Water) >= 3;
        call.with(Modifier::untyped(Track::Infusion(opposite).to_string(), opposed))
            .with(Modifier::untyped("Water Saturation", if drenched { -4 } else { 0 }))
    }

    /// The Saturation that a critical failure adds.
    fn saturation_lost(&self, level: SpellLevel, element: Element) -> i32 {
        (grade(level) + 1).min(Surroundings::CATASTROPHE - self.surroundings.saturation(element))
    }

    fn wild_magic(&self, element: Element) -> impl Iterator<Item = String> {
        let in_force = TABLES.wild_magic.iter().filter(move |wild| {
            let saturation = self.surroundings.saturation(wild.saturated);
            wild.spell == element && (wild.from..=wild.to).contains(&saturation)
        });
        in_force.map(|wild| wild.effect.clone())
    }

    pub(super) fn forecast_call(&self, cast: &Cast) -> Result<CastOdds, String> {
        let (element, level) = (element_of(cast)?, cast.spell.level);
        let (overflows, gain) =
            (self.would_overflow(element), self.saturation_lost(level, element));
        let ending = if overflows { " and overflows" } else { "" };
        let infuse = |amount| format!("Cast. {element} Infusion rises by {amount}{ending}.");
        let surges = words::count(gain, "Surge");
        let worst = format!("Not cast. {element} Saturation rises by {gain}, with {surges}.");
        let texts = [worst, infuse(grade(level)), infuse(1), "Cast, with no Infusion.".into()];
        let room = Surroundings::CATASTROPHE - self.surroundings.saturation(element);
        let fills_it = |degree| match degree {
            Degree::CriticalFailure => room > 0 && gain == room,
            Degree::Failure | Degree::Success => overflows && room == 1,
            Degree::CriticalSuccess => false,
        };
        let cast_odds = CastOdds::of(Some(&self.primal_call(level, element)), texts)
            .risking(format!("The {element} Catastrophe strikes"), fills_it);
        Ok(CastOdds { risks: self.wild_magic(element).collect(), ..cast_odds })
    }

    pub(super) fn call(&mut self, cast: &Cast, table: &mut Table<'_>) -> Step {
        let (element, level) = (element_of(cast)?, cast.spell.level);
        let infusion = match self.resolve(self.primal_call(level, element), table)? {
            Degree::CriticalSuccess => 0,
            Degree::Success => 1,
            Degree::Failure => grade(level),
            Degree::CriticalFailure => {
                announce_failure(&cast.spell, table);
                let gain = self.saturation_lost(level, element);
                return (0..gain).try_for_each(|_| self.overflow(element, table));
            }
        };
        announce(&cast.spell, table);
        self.wild_magic(element).for_each(|effect| table.hand_to_gm(effect));
        let overflows = infusion > 0 && self.would_overflow(element);
        self.raise(Track::Infusion(element), infusion, table);
        self.raise(Track::Infusion(element.opposite()), -1, table);
        if overflows { self.overflow(element, table) } else { Ok(()) }
    }

    /// One Surge, and one more level of Saturation if there is room for it.
    fn overflow(&mut self, element: Element, table: &mut Table<'_>) -> Step {
        let lore = self.surroundings.lore(element).clone();
        let surge = self.fill_in(format!("{element} Surge. {}", lore.surge).trim_end());
        if element == Element::Blood {
            table.alarm(surge);
            let face = d4("Blood Surge", table)?;
            table.alarm(&TABLES.blood_surges[face as usize - 1]);
        } else {
            table.hand_to_gm(surge);
        }
        let before = self.surroundings.saturation(element);
        self.raise(Track::Saturation(element), 1, table);
        if before + 1 == Surroundings::CATASTROPHE {
            let text =
                self.fill_in(format!("{element} Catastrophe. {}", lore.catastrophe).trim_end());
            if element == Element::Blood {
                table.alarm(text);
                self.roll_blood_catastrophe(table)?;
            } else {
                table.hand_to_gm(text);
            }
        } else if let Some(effect) =
            lore.saturation.get(before as usize).filter(|text| !text.is_empty())
        {
            table.note(self.fill_in(effect));
        }
        Ok(())
    }

    /// Does nothing unless one has begun and has no form yet.
    pub(super) fn roll_blood_catastrophe(&mut self, table: &mut Table<'_>) -> Step {
        if self.is_in_catastrophe(Element::Blood) && self.surroundings.blood_catastrophe.is_none() {
            let face = d4("Blood Catastrophe", table)?;
            self.surroundings.blood_catastrophe = Some(Ranged::new(face));
            table.alarm(&TABLES.blood_catastrophes[face as usize - 1]);
        }
        Ok(())
    }

    pub(super) fn forecast_settling(&self, action: &Action) -> Result<CastOdds, String> {
        refuse(self.surroundings.is_calm(), "The elements are already calm.")?;
        Ok(CastOdds::certain(match action {
            Action::MoveOn => "In a new place, all Infusion and Saturation are left behind.",
            _ => "All Infusion clears, and each Saturation falls by 1.",
        }))
    }

    pub(super) fn forecast_calming(&self, element: Element) -> Result<CastOdds, String> {
        refuse(
            self.surroundings.saturation(element) == 0,
            format!("{element} has no Saturation."),
        )?;
        Ok(CastOdds::certain(format!("{element} Saturation falls by 1.")))
    }

    pub(super) fn dawn_or_dusk(&mut self, table: &mut Table<'_>) {
        self.settle(1, table);
    }

    pub(super) fn move_on(&mut self, table: &mut Table<'_>) {
        self.settle(Surroundings::CATASTROPHE, table);
    }

    fn settle(&mut self, saturation: i32, table: &mut Table<'_>) {
        for &element in Element::ALL {
            self.set(Track::Infusion(element), 0, table);
            self.raise(Track::Saturation(element), -saturation, table);
        }
    }
}

fn d4(name: &str, table: &mut Table<'_>) -> Step<i32> {
    Ok(table.roll(name, &Dice::new(1, 4).into())?.total())
}
