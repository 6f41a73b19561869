//! Promote the Circus.

use crate::rules::{
    Bonus, Check, Degree, Level, Modifier, ModifierType, Skill,
    circus::{Performer, Promotion},
    dc_by_level,
    dice::{Attempt, Step, Table},
};

const HELPERS_DC: i32 = 20;

impl Promotion {
    /// Each takes two days of the week.
    pub(crate) const TRIES: usize = 3;
    pub(crate) const CHECK: Check = Check::Skill(Skill::Society);

    /// The check before any help.
    pub(crate) fn attempt(promoter: &Performer, party_level: Level) -> Result<Attempt, String> {
        society(promoter, "Promote the Circus", dc_by_level(party_level.get()))
    }

    pub(crate) fn roll(
        promoter: &Performer,
        helper: Option<&Performer>,
        party_level: Level,
        table: &mut Table<'_>,
    ) -> Step<Self> {
        let mut attempt = Self::attempt(promoter, party_level)?;
        if let Some(helper) = helper {
            let help =
                table.check(&society(helper, &format!("{} helps", helper.name), HELPERS_DC)?)?;
            if help.degree().is_some_and(Degree::succeeded) {
                attempt =
                    attempt.with(Modifier::new(helper.name.clone(), ModifierType::Circumstance, 2));
            }
        }
        let promotion = Self {
            by: promoter.name.clone(),
            level: promoter.level,
            charisma: Bonus::new(promoter.charisma().unwrap_or(0)),
            roll: table.check(&attempt)?,
        };
        table.note(format!("Anticipation +{}.", promotion.anticipation()));
        Ok(promotion)
    }

    pub(crate) fn anticipation(&self) -> i32 {
        self.roll.degree().map_or(0, |degree| gain(self.level, self.charisma.get(), degree))
    }

    /// What a try by `promoter` brings on average, before any help.
    pub(crate) fn mean_anticipation(promoter: &Performer, party_level: Level) -> Option<f64> {
        let odds = Self::attempt(promoter, party_level).ok()?.odds()?;
        let gain = |degree| gain(promoter.level, promoter.charisma().unwrap_or(0), degree);
        Some(odds.iter().map(|(degree, chance)| chance * f64::from(gain(degree))).sum())
    }
}

fn gain(level: Level, charisma: i32, degree: Degree) -> i32 {
    let pull = (level.get() + charisma).max(1);
    match degree {
        Degree::CriticalSuccess => 2 * pull,
        Degree::Success => pull,
        Degree::Failure => 1,
        Degree::CriticalFailure => 0,
    }
}

fn society(performer: &Performer, name: &str, dc: i32) -> Result<Attempt, String> {
    let modifiers = performer.modifiers_for(&Promotion::CHECK);
    let modifiers =
        modifiers.ok_or_else(|| format!("{} has no Society modifier.", performer.name))?;
    Ok(Attempt::new(name, modifiers).against(dc))
}
