//! The shaman: every Primal Call leaks an element into the surroundings.

mod surroundings;
mod tables;

pub(crate) use self::surroundings::{Circle, ElementLore, Surroundings};
use self::tables::TABLES;
use super::{
    ActionRules, Cast, CastOdds, CastOutcome, Caster, Setting, SpellLevel, SystemRules, Track,
    cast_odds::is_critical_failure,
    grade, spell_level_dc,
    system_rules::{Fact, fact},
};
pub(crate) use crate::rules::character::magic::{CircleName, Element};
use crate::rules::{
    Degree, Keyword, Modifier, Modifiers, Ranged, Skill,
    character::Attribute,
    dice::{Attempt, Dice, Step, Table},
    refuse, words,
};

macro_rules! element_tracks {
    ($($element:ident),+) => {
        &[$(
            Track::counter(
                concat!(stringify!($element), " Infusion"),
                |caster| caster.surroundings.infusion(Element::$element),
                |caster, level| caster.surroundings.set_infusion(Element::$element, level),
            ),
            Track::counter(
                concat!(stringify!($element), " Saturation"),
                |caster| caster.surroundings.saturation(Element::$element),
                |caster, level| caster.surroundings.set_saturation(Element::$element, level),
            )
            .up_to(Surroundings::CATASTROPHE),
        )+]
    };
}

/// Two for each element, in the order of [`Element`].
const TRACKS: &[Track] = element_tracks![Water, Air, Fire, Earth, Ice, Lightning, Leaf, Blood];

pub(crate) fn infusion(element: Element) -> Track {
    TRACKS[2 * element as usize]
}

pub(crate) fn saturation(element: Element) -> Track {
    TRACKS[2 * element as usize + 1]
}

pub(super) const PRIMAL_CALL_IS_NATURE_CHECK: Setting = Setting {
    key: "primal_call_is_nature_check",
    question: "A shaman’s Primal Call is",
    answers: ["A flat check with Nature ranks", "A full Nature check"],
};

fn element_of(cast: &Cast) -> Result<Element, String> {
    cast.element.ok_or_else(|| "Choose the spell’s element first.".into())
}

pub(super) struct ShamanRules;

impl SystemRules for ShamanRules {
    fn tracks(&self) -> &'static [Track] {
        TRACKS
    }

    fn settings(&self) -> &'static [Setting] {
        &[PRIMAL_CALL_IS_NATURE_CHECK]
    }

    fn main_tracks(&self) -> &'static [Track] {
        TRACKS
    }

    fn other_class(&self) -> Option<&'static str> {
        Some("druid")
    }

    fn casts_revelations(&self) -> bool {
        true
    }

    fn cast_odds(&self, caster: &Caster, cast: &Cast) -> Result<CastOdds, String> {
        Ok(caster.call_odds(element_of(cast)?, cast.spell.level))
    }

    fn cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome> {
        caster.call(cast, table)
    }

    fn check_odds(&self, caster: &Caster, level: SpellLevel) -> CastOdds {
        caster.call_odds(Element::Fire, level)
    }

    fn directions(&self, caster: &Caster) -> Vec<Fact> {
        let call = caster.primal_call(SpellLevel::default(), Element::Fire);
        let pairs = Element::PAIRS.map(|[one, other]| format!("{one} and {other}"));
        vec![
            fact(
                "Casting",
                format!(
                    "{} {}, less the opposite element’s Infusion. A success adds 1 Infusion, a \
                     critical one none, and a failure the spell’s Grade; the opposite falls by \
                     1. On a critical failure the spell is not cast, and Saturation rises by \
                     Grade + 1, with a Surge for each.",
                    call.name,
                    words::Signed(call.modifiers.total())
                ),
            ),
            fact("Grade", "1 at levels 1–3, 2 at 4–6, 3 at 7–9 and 4 at 10."),
            fact(
                "Overflow",
                "Adding to an Infusion above the limit brings a Surge and 1 Saturation. At \
                     5 the Catastrophe strikes. Dawn or dusk clears all Infusion and 1 of each \
                     Saturation.",
            ),
            fact("Opposites", words::join(pairs, "; ")),
        ]
    }

    fn tables(&self, caster: &Caster) -> Vec<(String, Vec<Fact>)> {
        let table = |&element: &Element| {
            let lore = caster.surroundings.lore(element);
            let mut rows = vec![fact("Surge", &lore.surge)];
            rows.extend(
                (1..)
                    .zip(&lore.saturation)
                    .map(|(level, does)| fact(format!("Saturation {level}"), does)),
            );
            rows.push(fact("Catastrophe", &lore.catastrophe));
            if element == Element::Blood {
                for (name, faces) in
                    [("Surge", &TABLES.blood_surges), ("Catastrophe", &TABLES.blood_catastrophes)]
                {
                    rows.extend(
                        (1..)
                            .zip(faces)
                            .map(|(face, does)| fact(format!("{name}, on a {face}"), does)),
                    );
                }
            }
            let rows = rows.into_iter().map(|(key, words)| (key, caster.fill_in(&words)));
            (element.to_string(), rows.collect())
        };
        Element::ALL.iter().map(table).collect()
    }

    fn standing(&self, caster: &Caster) -> Vec<Fact> {
        let circle = caster.casting().shaman.circle.map_or("", CircleName::label);
        vec![fact("Circle", circle), fact("Infusion limit", caster.infusion_limit())]
    }

    fn after_correction(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        caster.roll_blood_catastrophe(table)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ShamanAction {
    DawnOrDusk,
    Calm(Element),
    MoveOn,
}

impl ActionRules for ShamanAction {
    fn takes_a_waking_caster(&self) -> bool {
        matches!(self, Self::Calm(_))
    }

    fn title(&self) -> String {
        match self {
            Self::DawnOrDusk => "Dawn or dusk".into(),
            Self::Calm(element) => format!("Ritual to calm {element}"),
            Self::MoveOn => "Move on".into(),
        }
    }

    fn odds(&self, caster: &Caster) -> Result<CastOdds, String> {
        match self {
            Self::DawnOrDusk => {
                caster.settling_odds("All Infusion clears, and each Saturation falls by 1.")
            }
            Self::Calm(element) => caster.calming_odds(*element),
            Self::MoveOn => {
                caster.settling_odds("In a new place, all Infusion and Saturation are left behind.")
            }
        }
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        match self {
            Self::DawnOrDusk => caster.settle(1, table),
            Self::Calm(element) => caster.raise(saturation(*element), -1, table),
            Self::MoveOn => caster.settle(Surroundings::CATASTROPHE, table),
        }
        Ok(())
    }
}

impl Caster {
    /// After the party's rest.
    pub(crate) fn offer_dawn(&mut self, table: &mut Table<'_>) -> Step {
        let options = [("Yes, dawn comes", true), ("No", false)];
        if !self.surroundings.is_calm()
            && table.choose("Does a dawn pass over the elements?", options)?
        {
            table.heading("Dawn");
            self.settle(1, table);
        }
        Ok(())
    }

    /// The most Infusion that this shaman can add to without an Overflow.
    pub(crate) fn infusion_limit(&self) -> i32 {
        self.creature().attribute(Attribute::Wisdom)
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
            .replace("{class DC}", &self.creature().stats().class_dc().total().to_string())
    }

    fn primal_call(&self, level: SpellLevel, element: Element) -> Attempt {
        let call = if self.rules.has(PRIMAL_CALL_IS_NATURE_CHECK) {
            self.skill_check(Skill::Nature, spell_level_dc(level))
        } else {
            let ranks = Modifier::untyped("Nature ranks", self.ranks(Skill::Nature));
            self.adjustment.apply(
                Attempt::new("Primal Call", Modifiers::default()).with(ranks).against(level.get()),
            )
        };
        let opposite = element.opposite();
        let opposed = -self.surroundings.infusion(opposite);
        let drenched =
            element == Element::Fire && self.surroundings.saturation(Element::Water) >= 3;
        call.with(Modifier::untyped(infusion(opposite).to_string(), opposed))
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

    fn call_odds(&self, element: Element, level: SpellLevel) -> CastOdds {
        let (overflows, gain) =
            (self.would_overflow(element), self.saturation_lost(level, element));
        let ending = if overflows { " and overflows" } else { "" };
        let infuse = |amount| format!("Cast. {element} Infusion rises by {amount}{ending}.");
        let surges = words::count(gain.max(1), "Surge");
        let worst = format!("Not cast. {element} Saturation rises by {gain}, with {surges}.");
        let texts = [worst, infuse(grade(level)), infuse(1), "Cast, with no Infusion.".into()];
        let room = Surroundings::CATASTROPHE - self.surroundings.saturation(element);
        let fills_it = |degree| match degree {
            Degree::CriticalFailure => room > 0 && gain == room,
            Degree::Failure | Degree::Success => overflows && room == 1,
            Degree::CriticalSuccess => false,
        };
        let cast_odds = CastOdds::of(Some(&self.primal_call(level, element)), texts)
            .risking(format!("The {element} Catastrophe strikes"), fills_it)
            .working_on(|degree| !is_critical_failure(degree))
            .with_mishap_on("Catastrophe", fills_it)
            .with_mishap_on("Surge", |degree| {
                is_critical_failure(degree) || (overflows && degree != Degree::CriticalSuccess)
            });
        CastOdds { risks: self.wild_magic(element).collect(), ..cast_odds }
    }

    fn call(&mut self, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome> {
        let (element, level) = (element_of(cast)?, cast.spell.level);
        let gained = match self.resolve(self.primal_call(level, element), table)? {
            Degree::CriticalSuccess => 0,
            Degree::Success => 1,
            Degree::Failure => grade(level),
            Degree::CriticalFailure => {
                let gain = self.saturation_lost(level, element);
                // With no room left there is still one Surge.
                (0..gain.max(1)).try_for_each(|_| self.overflow(element, table))?;
                return Ok(CastOutcome::NotCast);
            }
        };
        self.wild_magic(element).for_each(|effect| table.hand_to_gm(effect));
        let overflows = gained > 0 && self.would_overflow(element);
        self.raise(infusion(element), gained, table);
        self.raise(infusion(element.opposite()), -1, table);
        if overflows {
            self.overflow(element, table)?;
        }
        Ok(CastOutcome::Cast)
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
        self.raise(saturation(element), 1, table);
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
    fn roll_blood_catastrophe(&mut self, table: &mut Table<'_>) -> Step {
        if self.is_in_catastrophe(Element::Blood) && self.surroundings.blood_catastrophe.is_none() {
            let face = d4("Blood Catastrophe", table)?;
            self.surroundings.blood_catastrophe = Some(Ranged::new(face));
            table.alarm(&TABLES.blood_catastrophes[face as usize - 1]);
        }
        Ok(())
    }

    fn settling_odds(&self, outcome: &str) -> Result<CastOdds, String> {
        refuse(self.surroundings.is_calm(), "The elements are already calm.")?;
        Ok(CastOdds::certain(outcome))
    }

    fn calming_odds(&self, element: Element) -> Result<CastOdds, String> {
        refuse(
            self.surroundings.saturation(element) == 0,
            format!("{element} has no Saturation."),
        )?;
        Ok(CastOdds::certain(format!("{element} Saturation falls by 1.")))
    }

    /// Clears all Infusion, and lowers each Saturation `by` so much.
    fn settle(&mut self, by: i32, table: &mut Table<'_>) {
        for &element in Element::ALL {
            self.set(infusion(element), 0, table);
            self.raise(saturation(element), -by, table);
        }
    }
}

fn d4(name: &str, table: &mut Table<'_>) -> Step<i32> {
    Ok(table.roll(name, &Dice::new(1, 4).into())?.total())
}
