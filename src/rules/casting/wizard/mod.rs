//! The wizard: spells held in the mind like ammunition, which can go off.

pub(super) mod misfire;

use serde::{Deserialize, Serialize};

use self::misfire::Spark;
use super::{
    ActionRules, Cast, CastMethod, CastOdds, Caster, Setting, SpellLevel, SpellRef, Stock, System,
    SystemRules, Track,
    cast::announce,
    cast_odds::is_critical_failure,
    grade, spell_level_dc,
    system_rules::{Fact, fact},
};
use crate::rules::{
    Degree, Ranged, Skill,
    character::{Amount, Attribute},
    dice::{Attempt, Damage, DamageType, Step, Table},
    is_default, words,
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Wizard {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) strain: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) held: Vec<SpellRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) scrolls: Vec<SpellRef>,
}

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

    fn spend(&self, caster: &mut Caster, cast: &Cast) {
        caster.take(if cast.from_scroll { SCROLLS } else { HELD }, &cast.spell);
    }

    fn cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step {
        announce(&cast.spell, table);
        if !cast.from_scroll {
            caster.raise(STRAIN, -1, table);
        }
        Ok(())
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

    fn after_cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step {
        if cast.hurried && caster.holds_any().is_ok() {
            table.note("A third spell in one turn counts as a Tremendous Hit.");
            caster.tremendous_hit(table)?;
        }
        Ok(())
    }

    fn after_cast_odds(&self, caster: &Caster, cast: &Cast, odds: CastOdds) -> CastOdds {
        if !cast.hurried {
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

impl Caster {
    /// The least damage that is a Tremendous Hit.
    pub(crate) fn tremendous_damage(&self) -> i32 {
        ((self.character.stats().max_hp() + 3) / 4).max(1)
    }

    fn memorising_check(&self, level: SpellLevel) -> Attempt {
        self.skill_check(Skill::Arcana, spell_level_dc(level) + self.track(STRAIN))
    }

    fn backlash(&self, level: SpellLevel) -> i32 {
        level.get() * if self.rules.has(DOUBLE_BACKLASH) { 2 } else { 1 }
    }

    fn memorising_odds(&self, level: SpellLevel) -> CastOdds {
        let backlash = self.backlash(level);
        let texts = [
            self.misfire_text(Spark::BeingMemorised(level)),
            format!("Strain rises by {level}. It Fizzles, or is held for {backlash} Backlash."),
            format!("Held. Strain rises by {}.", (level.get() + 1) / 2),
            "Held. Strain rises by 1.".into(),
        ];
        let risks =
            vec![format!("It takes {}, unaware of all else.", words::count(level, "minute"))];
        let odds = CastOdds::of(Some(&self.memorising_check(level)), texts);
        CastOdds { risks, ..odds.with_mishap_on("Misfire", is_critical_failure) }
    }

    fn memorise(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let degree = self.resolve(self.memorising_check(spell.level), table)?;
        let strain = match degree {
            Degree::CriticalSuccess => 1,
            Degree::Success => (spell.level.get() + 1) / 2,
            Degree::Failure => spell.level.get(),
            Degree::CriticalFailure => return self.misfire(spell, false, table),
        };
        self.raise(STRAIN, strain, table);
        if degree.succeeded() || self.keeps_by_backlash(spell, table)? {
            self.put(HELD, spell);
            table.note(format!("{} is held in mind at level {}.", spell.name, spell.level));
        }
        Ok(())
    }

    fn keeps_by_backlash(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step<bool> {
        let damage = self.backlash(spell.level);
        let keep = format!("Keep it, for {damage} Backlash");
        let prompt = format!("{} is slipping.", spell.name);
        let keeps = table.choose(prompt, [("Let it Fizzle", false), (&keep, true)])?;
        if keeps {
            table.note(format!("Backlash: {damage} mental damage."));
            self.character.take_damage(Damage::of(damage.into(), DamageType::Mental), table)?;
        } else {
            table.note(format!("{} Fizzles.", spell.name));
        }
        Ok(keeps)
    }

    fn hit_check(&self) -> Attempt {
        self.adjustment.apply(self.strain_check())
    }

    fn hit_odds(&self) -> Result<CastOdds, String> {
        self.holds_any()?;
        let (slip, fine) = ("One spell Fizzles, or is kept for Backlash.", "No harm.");
        let texts = [&self.misfire_text(Spark::AnyHeld), slip, fine, fine];
        Ok(CastOdds::of(Some(&self.hit_check()), texts)
            .with_mishap_on("Misfire", is_critical_failure)
            .with_mishap_on("Slip", |degree| !degree.succeeded()))
    }

    fn tremendous_hit(&mut self, table: &mut Table<'_>) -> Step {
        match self.resolve(self.hit_check(), table)? {
            Degree::CriticalSuccess | Degree::Success => table.note("The spells hold."),
            Degree::Failure => {
                let spell = table.choose("Which spell is shaken loose?", self.options(HELD))?;
                if !self.keeps_by_backlash(&spell, table)? {
                    self.take(HELD, &spell);
                    self.raise(STRAIN, -1, table);
                }
            }
            Degree::CriticalFailure => {
                let spell = self.draw_held(|_| true, table)?;
                self.misfire(&spell, true, table)?;
            }
        }
        Ok(())
    }

    fn surprise_check(&self) -> Option<Attempt> {
        Some(self.adjustment.apply(self.flat_check("Surprise flat check", 1)?))
    }

    fn surprise_odds(&self) -> Result<CastOdds, String> {
        self.holds_any()?;
        let misfire = &*self.misfire_text(Spark::HighestHeld);
        Ok(CastOdds::of(self.surprise_check().as_ref(), [misfire, misfire, "No harm.", "No harm."]))
    }

    fn surprise(&mut self, table: &mut Table<'_>) -> Step {
        if self.resolve(self.surprise_check(), table)?.succeeded() {
            table.note("The spells hold.");
            return Ok(());
        }
        let highest = self.stock(HELD).iter().map(|spell| spell.level).max();
        let spell = self.draw_held(|spell| Some(spell.level) == highest, table)?;
        self.misfire(&spell, true, table)
    }

    fn scroll_check(&self, level: SpellLevel) -> Attempt {
        self.skill_check(Skill::Arcana, spell_level_dc(level))
    }

    fn scroll_odds(&self, spell: &SpellRef) -> Result<CastOdds, String> {
        self.within_reach(spell)?;
        let (lost, made) = ("The days and the ink are lost.", "The scroll is made.");
        let cast_odds =
            CastOdds::of(Some(&self.scroll_check(spell.level)), [lost, lost, made, made]);
        Ok(CastOdds { risks: vec![scroll_cost(spell.level)], ..cast_odds })
    }

    fn scribe(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let made = self.resolve(self.scroll_check(spell.level), table)?.succeeded();
        table.note(scroll_cost(spell.level));
        if made {
            self.put(SCROLLS, spell);
        }
        table.note(if made {
            format!("The scroll is made: {spell}.")
        } else {
            "The days and the ink are lost.".into()
        });
        Ok(())
    }
}

fn scroll_cost(level: SpellLevel) -> String {
    let days = words::count(grade(level), "day");
    format!("It takes {days}, and ink melded with an object of level {level} or more.")
}
