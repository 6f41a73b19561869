//! The wizard: spells held in the mind like ammunition, which can go off.

mod memorising;
pub(super) mod misfire;
mod scrolls;
mod shaken_loose;

use super::{
    ActionRules, Cast, CastMethod, CastOdds, CastOutcome, Caster, Setting, SpellLevel, SpellRef,
    Stock, System, SystemRules, Track,
    system_rules::{Fact, fact},
};
use crate::rules::{
    Ranged,
    action::Cost,
    character::Attribute,
    dice::{Step, Table},
    words,
};

pub(crate) const STRAIN: Track = Track::counter(
    "Memory Strain",
    |caster| caster.casting().wizard.strain.get(),
    |caster, value| caster.casting_mut().wizard.strain = Ranged::new(value),
);

pub(crate) const HELD: Stock = Stock {
    name: "Held in mind",
    get: |casting| &casting.wizard.held,
    get_mut: |casting| &mut casting.wizard.held,
};
pub(crate) const SCROLLS: Stock = Stock {
    name: "Scrolls",
    get: |casting| &casting.wizard.scrolls,
    get_mut: |casting| &mut casting.wizard.scrolls,
};

pub(super) const DOUBLE_BACKLASH: Setting = Setting {
    key: "double_backlash",
    question: "A wizard’s Backlash deals",
    answers: ["The spell’s level", "Twice the spell’s level"],
};

/// In one turn.
const SAFE_SPELLS: i32 = 2;

pub(super) struct WizardRules;

impl SystemRules for WizardRules {
    fn tracks(&self) -> &'static [Track] {
        &[STRAIN]
    }

    fn stocks(&self) -> &'static [Stock] {
        &[HELD, SCROLLS]
    }

    fn settings(&self) -> &'static [Setting] {
        &[DOUBLE_BACKLASH]
    }

    fn cast_odds(&self, caster: &Caster, cast: &Cast) -> Result<CastOdds, String> {
        if cast.from_scroll {
            caster.holds(SCROLLS, &cast.spell, "There is no such scroll.")?;
            return Ok(CastOdds::certain("Cast in 2 actions. The scroll is destroyed."));
        }
        caster.holds(HELD, &cast.spell, "Memorise it first.")?;
        Ok(CastOdds::certain("Cast in at most 2 actions. Strain falls by 1."))
    }

    fn stored_casts(&self, caster: &Caster) -> Vec<(Cast, usize)> {
        let held = caster
            .tally(HELD)
            .into_iter()
            .map(|(spell, copies)| (Cast::by(System::Wizard, spell), copies));
        let scrolls = caster.tally(SCROLLS).into_iter();
        held.chain(scrolls.map(|(spell, copies)| (Cast::from_scroll(spell), copies))).collect()
    }

    fn cost(&self, cast: &Cast, usual: Cost) -> Cost {
        let is_quick = !cast.from_scroll && matches!(usual, Cost::Actions(1) | Cost::Reaction);
        if is_quick || cast.method != CastMethod::By(System::Wizard) {
            usual
        } else {
            Cost::Actions(2)
        }
    }

    fn spend(&self, caster: &mut Caster, cast: &Cast) {
        caster.take(if cast.from_scroll { SCROLLS } else { HELD }, &cast.spell);
    }

    fn cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome> {
        if !cast.from_scroll {
            caster.raise(STRAIN, -1, table);
        }
        Ok(CastOutcome::Cast)
    }

    fn check_odds(&self, caster: &Caster, level: SpellLevel) -> CastOdds {
        caster.memorising_odds(level)
    }

    fn directions(&self, caster: &Caster) -> Vec<Fact> {
        let [arcana, intelligence] =
            [caster.scroll_check(SpellLevel::default()), caster.strain_check()]
                .map(|check| words::Signed(check.modifiers.total()));
        vec![
            fact(
                "Memorising",
                format!(
                    "Arcana {arcana} against that DC + Strain. Strain rises by 1 on a critical \
                     success, half the spell’s level on a success and all of it on a failure, \
                     when it also Fizzles or deals {} mental damage per level. A critical \
                     failure is a misfire.",
                    caster.backlash(SpellLevel::default())
                ),
            ),
            fact(
                "Casting",
                "No check, and Strain falls by 1. A night’s rest lowers Strain to the \
                     number of spells held.",
            ),
            fact(
                "Misfire",
                format!(
                    "Intelligence {intelligence} against Strain until one succeeds; each \
                     failure sets off another held spell. {} damage per spell level, within {} \
                     feet.",
                    caster.multiplier(Attribute::Intelligence),
                    caster.blast_radius()
                ),
            ),
            fact(
                "Shaken loose",
                "After a Tremendous Hit or a turn’s third spell, Intelligence against \
                     Strain: a failure is a Fizzle or Backlash, and a critical one a misfire. \
                     Surprise takes a DC 1 flat check.",
            ),
        ]
    }

    fn standing(&self, caster: &Caster) -> Vec<Fact> {
        vec![fact("Tremendous Hit", format!("{} damage or more", caster.tremendous_damage()))]
    }

    fn after_cast(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        if caster.spells_this_turn() > SAFE_SPELLS && caster.holds_any().is_ok() {
            table.note("A third spell in one turn counts as a Tremendous Hit.");
            caster.tremendous_hit(table)?;
        }
        Ok(())
    }

    fn after_cast_odds(&self, caster: &Caster, cast: &Cast, odds: CastOdds) -> CastOdds {
        if caster.spells_this_turn() < SAFE_SPELLS {
            return odds;
        }
        let mut after = caster.clone();
        if cast.method == CastMethod::By(System::Wizard) {
            self.spend(&mut after, cast);
            let _unread = Table::run(&[], |table| self.cast(&mut after, cast, table));
        }
        match after.hit_odds() {
            Ok(hit) => odds.followed_by("A Tremendous Hit check", hit),
            Err(_) => odds,
        }
    }

    /// Backlash and the wizard's own blast never come here.
    fn after_damage(&self, caster: &mut Caster, amount: i32, table: &mut Table<'_>) -> Step {
        if amount >= caster.tremendous_damage() && caster.holds_any().is_ok() {
            table.alarm("A Tremendous Hit.");
            caster.tremendous_hit(table)?;
        }
        Ok(())
    }

    fn when_surprised(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        if caster.holds_any().is_ok() { caster.surprise(table) } else { Ok(()) }
    }

    fn after_sleep(&self, caster: &mut Caster, table: &mut Table<'_>) {
        let held = caster.stock(HELD).len() as i32;
        caster.set(STRAIN, caster.track(STRAIN).min(held), table);
    }
}

impl Cast {
    pub(crate) fn from_scroll(spell: SpellRef) -> Self {
        Self { from_scroll: true, ..Self::by(System::Wizard, spell) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WizardAction {
    Memorise(SpellRef),
    TremendousHit,
    Surprise,
    Scribe(SpellRef),
}

impl ActionRules for WizardAction {
    fn takes_a_waking_caster(&self) -> bool {
        matches!(self, Self::Memorise(_) | Self::Scribe(_))
    }

    fn title(&self) -> String {
        match self {
            Self::Memorise(spell) => format!("Memorise {}", spell.name),
            Self::TremendousHit => "Tremendous Hit".into(),
            Self::Surprise => "Surprise".into(),
            Self::Scribe(spell) => format!("Make a scroll of {}", spell.name),
        }
    }

    fn odds(&self, caster: &Caster) -> Result<CastOdds, String> {
        match self {
            Self::Memorise(spell) => {
                caster.within_reach(spell)?;
                Ok(caster.memorising_odds(spell.level))
            }
            Self::TremendousHit => caster.hit_odds(),
            Self::Surprise => caster.surprise_odds(),
            Self::Scribe(spell) => caster.scroll_odds(spell),
        }
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        match self {
            Self::Memorise(spell) => caster.memorise(spell, table),
            Self::TremendousHit => caster.tremendous_hit(table),
            Self::Surprise => caster.surprise(table),
            Self::Scribe(spell) => caster.scribe(spell, table),
        }
    }
}
