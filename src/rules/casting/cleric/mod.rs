//! The cleric: Miracles bought with Faith each morning, and Doubt that grows as they are cast.

mod dedication;
mod doubt;
mod rites;

pub(crate) use self::{dedication::preparation_cost, doubt::WHILE_SHAKEN};
use super::{
    ActionRules, Cast, CastOdds, CastOutcome, Caster, Setting, SpellLevel, SpellRef, Stock, System,
    SystemRules, Track,
    system_rules::{Fact, fact},
};
use crate::rules::{
    Degree, Ranged,
    dice::{Step, Table},
};

pub(crate) const DOUBT: Track = Track::counter(
    "Doubt",
    |caster| caster.casting().cleric.doubt.get(),
    |caster, value| caster.casting_mut().cleric.doubt = Ranged::new(value),
);
pub(crate) const FAITH_POINTS: Track = Track::counter(
    "Faith Points",
    |caster| caster.casting().cleric.faith_points.get(),
    |caster, value| caster.casting_mut().cleric.faith_points = Ranged::new(value),
);
pub(crate) const PURIFICATIONS: Track = Track::counter(
    "Purifications today",
    |caster| caster.casting().cleric.purifications.get(),
    |caster, value| caster.casting_mut().cleric.purifications = Ranged::new(value),
)
.up_to(2);
pub(crate) const DEDICATED: Track = Track::flag(
    "Dedicated today",
    ["The Daily Dedication is due.", "Today’s Dedication is done."],
    |caster| caster.casting().cleric.dedicated.into(),
    |caster, value| caster.casting_mut().cleric.dedicated = value > 0,
);
pub(crate) const SHAKEN: Track = Track::flag(
    "Dedication critically failed",
    ["Doubt Checks are as usual.", "Doubt Checks are harder today."],
    |caster| caster.casting().cleric.shaken.into(),
    |caster, value| caster.casting_mut().cleric.shaken = value > 0,
);
pub(crate) const SUSPENDED: Track = Track::flag(
    "Powerless until Dedication",
    ["The powers return.", "The powers are gone until the next Dedication."],
    |caster| caster.casting().cleric.suspended.into(),
    |caster, value| caster.casting_mut().cleric.suspended = value > 0,
);
pub(crate) const FAITH_LOST: Track = Track::flag(
    "Faith lost",
    ["The faith is restored.", "The faith is lost entirely."],
    |caster| caster.casting().cleric.faith_lost.into(),
    |caster, value| caster.casting_mut().cleric.faith_lost = value > 0,
);

pub(crate) const MIRACLES: Stock = Stock {
    name: "Miracles ready",
    get: |casting| &casting.cleric.ready,
    get_mut: |casting| &mut casting.cleric.ready,
};
pub(crate) const SPENT_MIRACLES: Stock = Stock {
    name: "Miracles cast today",
    get: |casting| &casting.cleric.spent,
    get_mut: |casting| &mut casting.cleric.spent,
};

pub(super) const POWERS_LOST_ABOVE_LEVEL: Setting = Setting {
    key: "powers_lost_above_level",
    question: "A cleric’s powers go when Doubt is",
    answers: ["Above twice the level", "Above the level"],
};

pub(super) struct ClericRules;

impl SystemRules for ClericRules {
    fn tracks(&self) -> &'static [Track] {
        &[DOUBT, FAITH_POINTS, PURIFICATIONS, DEDICATED, SHAKEN, SUSPENDED, FAITH_LOST]
    }

    fn stocks(&self) -> &'static [Stock] {
        &[MIRACLES, SPENT_MIRACLES]
    }

    fn settings(&self) -> &'static [Setting] {
        &[POWERS_LOST_ABOVE_LEVEL]
    }

    fn can_cast(&self, caster: &Caster) -> Result<(), String> {
        caster.has_powers()
    }

    fn cast_odds(&self, caster: &Caster, cast: &Cast) -> Result<CastOdds, String> {
        caster.holds(MIRACLES, &cast.spell, "It is not prepared.")?;
        Ok(caster.miracle_odds(cast.spell.level))
    }

    fn stored_casts(&self, caster: &Caster) -> Vec<(Cast, usize)> {
        caster
            .tally(MIRACLES)
            .into_iter()
            .map(|(spell, copies)| (Cast::by(System::Cleric, spell), copies))
            .collect()
    }

    fn spend(&self, caster: &mut Caster, cast: &Cast) {
        caster.take(MIRACLES, &cast.spell);
        caster.put(SPENT_MIRACLES, &cast.spell);
    }

    fn cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome> {
        caster.work_miracle(&cast.spell, table)
    }

    fn check_odds(&self, caster: &Caster, level: SpellLevel) -> CastOdds {
        caster.miracle_odds(level)
    }

    fn directions(&self, caster: &Caster) -> Vec<Fact> {
        let rite = caster.rite_check(0);
        vec![
            fact(
                "Daily Dedication",
                format!(
                    "{}. Faith Points are the result plus its margin or less its shortfall, at \
                     least {}. On a critical success one Miracle is free; on a critical failure \
                     today’s Doubt Checks are against spell level + 1.",
                    caster.dedication_check(),
                    caster.least_faith()
                ),
            ),
            fact("A Miracle costs", "1 point at levels 1–3, 2 at 4–6, 4 at 7–9 and 8 at 10."),
            fact("Doubt Check", "A flat check for each Miracle cast. A failure adds 1 Doubt."),
            fact(
                "Purification",
                format!(
                    "{rite}, twice a day. Regain {} spell levels, or {} on a failure and none \
                     on a critical one. A critical success adds one Miracle of any level.",
                    caster.purified_levels(Degree::Success),
                    caster.purified_levels(Degree::Failure)
                ),
            ),
            fact(
                "Zeal",
                format!(
                    "{rite}. Exchange one Miracle for one of its level or lower: two on a \
                     critical success, and for a lower Grade on a failure."
                ),
            ),
        ]
    }

    fn standing(&self, caster: &Caster) -> Vec<Fact> {
        let steps = caster.doubt_steps_in_play().into_iter();
        steps
            .map(|(step, from)| fact(format!("From Doubt {from}"), caster.doubt_effect(step)))
            .collect()
    }

    fn new_day(&self, caster: &mut Caster, table: &mut Table<'_>) {
        caster.set(PURIFICATIONS, 0, table);
        caster.set(FAITH_POINTS, 0, table);
        let cleric = &mut caster.casting_mut().cleric;
        (cleric.dedicated, cleric.first_is_free) = (false, false);
        cleric.spent.clear();
        if !std::mem::take(&mut cleric.ready).is_empty() {
            table.note("Yesterday’s Miracles are gone.");
        }
        table.note("The Daily Dedication is due.");
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClericAction {
    Dedicate,
    Prepare(Vec<SpellRef>),
    CrisisOfFaith,
    Purify,
    Zeal,
    Atone,
}

impl ActionRules for ClericAction {
    fn takes_a_waking_caster(&self) -> bool {
        *self != Self::CrisisOfFaith
    }

    fn title(&self) -> String {
        match self {
            Self::Dedicate => "Daily Dedication".into(),
            Self::Prepare(_) => "Prepare Miracles".into(),
            Self::CrisisOfFaith => "Crisis of Faith".into(),
            Self::Purify => "Rite of Purification".into(),
            Self::Zeal => "Rite of Zeal".into(),
            Self::Atone => "Atonement".into(),
        }
    }

    fn odds(&self, caster: &Caster) -> Result<CastOdds, String> {
        match self {
            Self::Dedicate => caster.dedication_odds(),
            Self::Prepare(miracles) => caster.preparation_odds(miracles),
            Self::CrisisOfFaith => Ok(CastOdds::certain(caster.doubt_warning("Doubt rises by 1."))),
            Self::Purify => caster.purification_odds(),
            Self::Zeal => caster.zeal_odds(),
            Self::Atone => caster.atonement_odds(),
        }
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        match self {
            Self::Dedicate => caster.dedicate(table)?,
            Self::Prepare(miracles) => caster.prepare(miracles, table),
            Self::CrisisOfFaith => caster.add_doubt(table),
            Self::Purify => caster.purify(table)?,
            Self::Zeal => caster.zeal(table)?,
            Self::Atone => caster.atone(table)?,
        }
        Ok(())
    }
}
