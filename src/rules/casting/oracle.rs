//! The oracle: every spell feeds a curse.

use super::{
    ActionRules, Cast, CastOdds, CastOutcome, Caster, Casting, SpellLevel, SpellRef, SystemRules,
    Track,
    cast_odds::is_critical_failure,
    grade,
    system_rules::{Fact, fact},
};
use crate::rules::{
    Degree, Ranged,
    character::{Attribute, SheetEffect},
    dice::{Attempt, Step, Table},
    refuse,
    words::Signed,
};

pub(crate) const CREEP: Track = Track::counter(
    "Creep",
    |caster| caster.casting().oracle.creep.get(),
    |caster, value| caster.casting_mut().oracle.creep = Ranged::new(value),
);
pub(crate) const MALIGNANCY: Track = Track::counter(
    "Malignancy",
    |caster| caster.casting().oracle.malignancy.get(),
    |caster, value| caster.casting_mut().oracle.malignancy = Ranged::new(value),
)
.up_to(4);
pub(crate) const LOCKED_OUT: Track = Track::flag(
    "Cleansing barred today",
    ["A Cleansing can be tried again.", "No more Cleansing today."],
    |caster| caster.casting().oracle.locked_out.into(),
    |caster, value| caster.casting_mut().oracle.locked_out = value > 0,
);

pub(super) struct OracleRules;

impl SystemRules for OracleRules {
    fn tracks(&self) -> &'static [Track] {
        &[CREEP, MALIGNANCY, LOCKED_OUT]
    }

    fn main_tracks(&self) -> &'static [Track] {
        &[CREEP, MALIGNANCY]
    }

    fn casts_revelations(&self) -> bool {
        true
    }

    fn lasting(&self, casting: &Casting) -> Vec<SheetEffect> {
        let (mystery, reached) = (&casting.oracle.mystery, casting.oracle.malignancy.get());
        let levels = mystery.malignancy.iter().take(reached as usize);
        let written = levels.filter(|level| !level.is_blank());
        let each = written.map(|level| level.effect_named(format!("Malignancy {reached}")));
        let whole = each.reduce(|mut whole, graver| {
            whole.add(&graver);
            whole
        });
        whole.map(SheetEffect::without_an_end).into_iter().collect()
    }

    fn cast_odds(&self, caster: &Caster, cast: &Cast) -> Result<CastOdds, String> {
        Ok(caster.revelation_odds(cast.spell.level))
    }

    fn cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome> {
        caster.reveal(&cast.spell, table)
    }

    fn check_odds(&self, caster: &Caster, level: SpellLevel) -> CastOdds {
        caster.revelation_odds(level)
    }

    fn directions(&self, caster: &Caster) -> Vec<Fact> {
        let rite = caster.rite_check(0);
        vec![
            fact(
                "Casting",
                format!(
                    "Religion {}. A success adds 1 Creep, a critical one none, and a failure \
                     the spell’s level. On a critical failure the spell is not cast, Malignancy \
                     rises and the Catastrophe strikes. Creep above its limit raises Malignancy \
                     too, and Creep then returns to 0.",
                    Signed(rite.modifiers.total())
                ),
            ),
            fact(
                "Cleansing",
                format!(
                    "{rite}. A success removes all Creep, and a critical one also 1 Malignancy. \
                     A failure bars it for the day, and a critical one brings the Catastrophe."
                ),
            ),
        ]
    }

    fn standing(&self, caster: &Caster) -> Vec<Fact> {
        let mystery = &caster.casting().oracle.mystery;
        let mut facts =
            vec![fact("Mystery", &mystery.name), fact("Creep limit", caster.creep_limit())];
        for (level, effect) in (1..).zip(&mystery.malignancy) {
            facts.push(fact(format!("Malignancy {level}"), effect));
        }
        facts.push(fact("Catastrophe", &mystery.catastrophe));
        facts.push(fact("Ritual of Cleansing", &mystery.cleansing));
        facts
    }

    fn new_day(&self, caster: &mut Caster, table: &mut Table<'_>) {
        caster.set(LOCKED_OUT, 0, table);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OracleAction {
    Cleanse,
}

impl ActionRules for OracleAction {
    fn title(&self) -> String {
        match self {
            Self::Cleanse => "Ritual of Cleansing".into(),
        }
    }

    fn odds(&self, caster: &Caster) -> Result<CastOdds, String> {
        match self {
            Self::Cleanse => caster.cleansing_odds(),
        }
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        match self {
            Self::Cleanse => caster.cleanse(table),
        }
    }
}

impl Caster {
    /// The most Creep that leaves Malignancy alone.
    pub(crate) fn creep_limit(&self) -> i32 {
        let usual = self.level() + self.creature().attribute(Attribute::Charisma);
        self.casting().oracle.creep_limit.map_or(usual.max(1), Ranged::get)
    }

    pub(crate) fn creep_rule(&self) -> String {
        format!("Above {} Creep, Malignancy rises (a ruling).", self.creep_limit())
    }

    fn oracle_check(&self, level: SpellLevel) -> Attempt {
        self.casting_check(self.rite_check(grade(level)))
    }

    fn overflows_creep(&self, added: i32) -> bool {
        added > 0 && self.track(CREEP) + added > self.creep_limit()
    }

    fn revelation_odds(&self, level: SpellLevel) -> CastOdds {
        let creep = |added| {
            let advance = if self.overflows_creep(added) { ", so Malignancy advances" } else { "" };
            format!("Cast. Creep rises by {added}{advance}.")
        };
        let worst = "Not cast. Malignancy advances, and the Catastrophe strikes.".into();
        let texts = [worst, creep(level.get()), creep(1), "Cast. The curse is held at bay.".into()];
        let advances = |degree| match degree {
            Degree::CriticalFailure => true,
            Degree::Failure => self.overflows_creep(level.get()),
            Degree::Success => self.overflows_creep(1),
            Degree::CriticalSuccess => false,
        };
        let mishap = if advances(Degree::Failure) { "Malignancy" } else { "Catastrophe" };
        CastOdds::of(Some(&self.oracle_check(level)), texts)
            .working_on(|degree| !is_critical_failure(degree))
            .with_mishap_on(mishap, advances)
    }

    fn reveal(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step<CastOutcome> {
        let creep = match self.resolve(self.oracle_check(spell.level), table)? {
            Degree::CriticalSuccess => 0,
            Degree::Success => 1,
            Degree::Failure => spell.level.get(),
            Degree::CriticalFailure => {
                self.advance_curse(table)?;
                self.curse_catastrophe(table)?;
                return Ok(CastOutcome::NotCast);
            }
        };
        let overflows = self.overflows_creep(creep);
        self.raise(CREEP, creep, table);
        if overflows {
            table.note(format!("That is past the Creep limit of {}.", self.creep_limit()));
            self.advance_curse(table)?;
        }
        Ok(CastOutcome::Cast)
    }

    fn advance_curse(&mut self, table: &mut Table<'_>) -> Step {
        let rises = self.track(MALIGNANCY) < MALIGNANCY.max();
        self.raise(MALIGNANCY, 1, table);
        self.set(CREEP, 0, table);
        let oracle = &self.casting().oracle;
        let level = &oracle.mystery.malignancy[oracle.malignancy.get() as usize - 1];
        if !level.is_blank() {
            table.alarm(level.to_string());
        }
        if rises {
            self.undergo_written("Malignancy", &level.onset(), table)?;
        }
        self.take_hold(table)
    }

    /// The GM settles one that is only words.
    fn curse_catastrophe(&mut self, table: &mut Table<'_>) -> Step {
        let written = self.casting().oracle.mystery.catastrophe.clone();
        let words = format!("The curse’s Catastrophe strikes. {}", written.text);
        if written.does_anything() {
            table.alarm(words.trim_end());
        } else {
            table.hand_to_gm(words.trim_end());
        }
        self.undergo_written("Catastrophe", &written, table)
    }

    fn cleansing_odds(&self) -> Result<CastOdds, String> {
        refuse(self.casting().oracle.locked_out, "It failed today. A rest starts a new day.")?;
        let clean = self.track(CREEP) + self.track(MALIGNANCY) == 0;
        refuse(clean, "There is no Creep or Malignancy to cleanse.")?;
        let texts = [
            "The Catastrophe strikes, and there is no more Cleansing today.",
            "No effect, and no more Cleansing today.",
            "All Creep is removed.",
            "All Creep is removed, and Malignancy falls by 1.",
        ];
        Ok(CastOdds::of(Some(&self.rite_check(0)), texts))
    }

    fn cleanse(&mut self, table: &mut Table<'_>) -> Step {
        let degree = self.resolve(self.rite_check(0), table)?;
        if degree.succeeded() {
            self.set(CREEP, 0, table);
        } else {
            self.set(LOCKED_OUT, 1, table);
        }
        match degree {
            Degree::CriticalSuccess => self.raise(MALIGNANCY, -1, table),
            Degree::CriticalFailure => self.curse_catastrophe(table)?,
            Degree::Success | Degree::Failure => {}
        }
        Ok(())
    }
}
