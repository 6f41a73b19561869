//! The shaman: every Primal Call leaks an element into the surroundings.

mod circle;
mod lore;
mod overflow;
mod presence;
mod reach;
mod surroundings;
mod tables;
mod wild_magic;

pub(crate) use self::{circle::Circle, lore::ElementLore, surroundings::Surroundings};
use self::{
    lore::{BloodTables, Caller},
    presence::Presence,
    tables::TABLES,
};
use super::{
    ActionRules, Cast, CastOdds, CastOutcome, Caster, Setting, Spell, SpellLevel, SystemRules,
    Track,
    cast_odds::is_critical_failure,
    grade, spell_level_dc,
    system_rules::{Fact, fact},
};
pub(crate) use crate::rules::character::magic::{CircleName, Element};
use crate::rules::{
    Degree, Keyword, Modifier, Modifiers, Skill,
    character::{Attribute, SheetEffect, Until},
    dice::{Attempt, Step, Table},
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
                |caster, level| {
                    let by = Caller::of(caster.creature());
                    caster.surroundings.set_saturation(Element::$element, level, by)
                },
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

    fn is_a_revelation(&self, caster: &Caster, spell: &Spell) -> bool {
        let own = caster.casting().shaman.circle.map(|name| caster.surroundings.circle(name));
        Circle::any_grants(&spell.name) || own.is_some_and(|circle| circle.grants(&spell.name))
    }

    fn cast_odds(&self, caster: &Caster, cast: &Cast) -> Result<CastOdds, String> {
        Ok(match caster.element_called(cast) {
            Some(element) => caster.call_odds(element, cast.spell.level),
            None => caster.open_call_odds(cast.spell.level),
        })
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
        let caller = Caller::of(caster.creature());
        let table = |&element: &Element| {
            let rows = caster.surroundings.lore(element).rows().into_iter();
            // The words that ship give their numbers, and the table's own may not.
            let shipped = TABLES.elements[&element].rows();
            let rows = rows.map(|row| match caller.behind(row.1) {
                written if shipped.contains(&row) => fact(row.0, written.text),
                written => fact(row.0, written),
            });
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
    /// The GM's word on any creature, shaman or not.
    SetOutside(bool),
    SetBlood(bool),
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
            Self::SetOutside(true) => "Leave the area".into(),
            Self::SetOutside(false) => "Enter the area".into(),
            Self::SetBlood(_) => "Blood".into(),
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
            Self::SetOutside(_) | Self::SetBlood(_) => Ok(CastOdds::default()),
        }
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        match self {
            Self::DawnOrDusk => caster.settle(1, table),
            Self::Calm(element) => caster.raise(saturation(*element), -1, table),
            Self::MoveOn => caster.settle(Surroundings::CATASTROPHE, table),
            Self::SetOutside(outside) => {
                table.note(if *outside { "Outside the area." } else { "In the area." });
                let id = caster.id().clone();
                caster.surroundings.change_presence(&id, |one| one.outside = *outside);
            }
            Self::SetBlood(has_blood) => {
                table.note(if *has_blood { "Has blood." } else { "Has no blood." });
                let id = caster.id().clone();
                caster.surroundings.change_presence(&id, |one| one.has_blood = Some(*has_blood));
            }
        }
        Ok(())
    }
}

impl Caster {
    /// After the party's rest.
    pub(crate) fn offer_dawn(&mut self, table: &mut Table<'_>) -> Step {
        let options = [("Yes, dawn comes", true), ("No", false)];
        if !self.has_nothing_to_settle()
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

    pub(crate) fn overflow_rule(&self) -> String {
        format!("Adding to an Infusion above {} overflows.", words::Number(self.infusion_limit()))
    }

    pub(crate) fn would_overflow(&self, element: Element) -> bool {
        self.surroundings.infusion(element) > self.infusion_limit()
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
        self.casting_check(call.with(Modifier::untyped(infusion(opposite).to_string(), opposed)))
    }

    /// The Saturation that a critical failure adds.
    fn saturation_lost(&self, level: SpellLevel, element: Element) -> i32 {
        (grade(level) + 1).min(Surroundings::CATASTROPHE - self.surroundings.saturation(element))
    }

    /// For a spell that has yet to be given an element: those of the one that is hardest to call.
    fn open_call_odds(&self, level: SpellLevel) -> CastOdds {
        let each = Element::ALL.iter().map(|&element| self.call_odds(element, level));
        let hardest = each.min_by(|one, other| one.works().total_cmp(&other.works()));
        let mut odds = hardest.unwrap_or_default();
        odds.risks.push("Its first cast asks for its element. This is the hardest to call.".into());
        odds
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
        CastOdds::of(Some(&self.primal_call(level, element)), texts)
            .risking(format!("The {element} Catastrophe strikes"), fills_it)
            .working_on(|degree| !is_critical_failure(degree))
            .with_mishap_on("Catastrophe", fills_it)
            .with_mishap_on("Surge", |degree| {
                is_critical_failure(degree) || (overflows && degree != Degree::CriticalSuccess)
            })
    }

    fn call(&mut self, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome> {
        let element = cast.element.ok_or_else(|| "A Primal Call needs an element.".to_owned())?;
        let level = cast.spell.level;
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
        let overflows = gained > 0 && self.would_overflow(element);
        self.raise(infusion(element), gained, table);
        self.raise(infusion(element.opposite()), -1, table);
        if overflows {
            self.overflow(element, table)?;
        }
        Ok(CastOutcome::Cast)
    }

    fn has_nothing_to_settle(&self) -> bool {
        let mut effects =
            self.scene.members.iter().flat_map(|one| one.creature.sheet.active_effects());
        self.surroundings.is_calm() && !effects.any(lasts_until_dawn)
    }

    fn settling_odds(&self, outcome: &str) -> Result<CastOdds, String> {
        refuse(self.has_nothing_to_settle(), "The elements are already calm.")?;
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
        self.surroundings.regroup();
        self.scene.end_effects(&lasts_until_dawn, table);
    }
}

fn lasts_until_dawn(effect: &SheetEffect) -> bool {
    effect.until == Some(Until::DawnOrDusk)
}
