//! The witch: no casting checks, but a patron who notices.

use super::{
    ActionRules, Cast, CastOdds, CastOutcome, Caster, Casting, Setting, SpellLevel, SystemRules,
    Track,
    system_rules::{Fact, fact},
};
pub(crate) use crate::rules::character::magic::Superstition;
use crate::rules::{
    Degree, Ranged,
    character::{Consequence, SheetEffect},
    dice::{Attempt, Step, Table},
    refuse, words,
};

pub(crate) const ATTENTION: Track = Track::counter(
    "Patron Attention",
    |caster| caster.casting().witch.attention.get(),
    |caster, value| caster.casting_mut().witch.attention = Ranged::new(value),
);
pub(crate) const FAMILIAR_AWAY: Track = Track::flag(
    "Familiar away",
    ["The familiar is back.", "The familiar is away."],
    |caster| caster.casting().witch.familiar_away.into(),
    |caster, value| caster.casting_mut().witch.familiar_away = value > 0,
);

pub(super) const GAZE_CLEARS_ATTENTION: Setting = Setting {
    key: "gaze_clears_attention",
    question: "After the Patron’s Gaze, Attention",
    answers: ["Stays", "Returns to 0"],
};

pub(super) struct WitchRules;

impl SystemRules for WitchRules {
    fn tracks(&self) -> &'static [Track] {
        &[ATTENTION, FAMILIAR_AWAY]
    }

    fn settings(&self) -> &'static [Setting] {
        &[GAZE_CLEARS_ATTENTION]
    }

    fn lasting(&self, casting: &Casting) -> Vec<SheetEffect> {
        let geasa = &casting.witch.geasa;
        let name = |number| if geasa.len() == 1 { "Geas".into() } else { format!("Geas {number}") };
        let effect =
            |(number, geas): (i32, &Consequence)| geas.effect_named(name(number)).without_an_end();
        (1..).zip(geasa).map(effect).collect()
    }

    fn can_cast(&self, caster: &Caster) -> Result<(), String> {
        refuse(caster.casting().witch.familiar_away, "The familiar is away.")
    }

    fn cast_odds(&self, caster: &Caster, cast: &Cast) -> Result<CastOdds, String> {
        Ok(caster.hex_odds(cast.spell.level))
    }

    fn cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome> {
        caster.raise(ATTENTION, cast.spell.level.get(), table);
        Ok(CastOutcome::Cast)
    }

    fn check_odds(&self, caster: &Caster, level: SpellLevel) -> CastOdds {
        caster.hex_odds(level)
    }

    fn directions(&self, caster: &Caster) -> Vec<Fact> {
        vec![
            fact(
                "Casting",
                "No check, but the familiar must be present. Add the spell’s level to \
                     Patron Attention.",
            ),
            fact(
                "Patron’s Gaze",
                format!(
                    "At each rest, a flat check of DC Attention − {}. A failure brings a quest \
                     in place of sleep, and a critical one a geas.",
                    caster.overlooked()
                ),
            ),
        ]
    }

    fn standing(&self, caster: &Caster) -> Vec<Fact> {
        let witch = &caster.casting().witch;
        let kept =
            witch.superstitions.iter().map(|kept| format!("{} (−{})", kept.name, kept.removes));
        vec![
            fact("Familiar", &witch.familiar),
            fact("Superstitions", words::join(kept, "; ")),
            fact("Geas", words::join(&witch.geasa, "; ")),
        ]
    }

    fn rest_odds(&self, caster: &Caster) -> Option<CastOdds> {
        Some(gaze_odds(caster.gaze_check(caster.track(ATTENTION)).as_ref()))
    }

    fn may_sleep(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step<bool> {
        caster.meet_gaze(table)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WitchAction {
    Superstition(usize),
    EndGeas(usize),
}

impl ActionRules for WitchAction {
    fn takes_a_waking_caster(&self) -> bool {
        matches!(self, Self::Superstition(_))
    }

    fn title(&self) -> String {
        match self {
            Self::Superstition(_) => "Keep a Superstition".into(),
            Self::EndGeas(_) => "End the geas".into(),
        }
    }

    fn odds(&self, caster: &Caster) -> Result<CastOdds, String> {
        match self {
            Self::Superstition(index) => caster.superstition_odds(*index),
            Self::EndGeas(_) => Ok(CastOdds::default()),
        }
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        match self {
            Self::Superstition(index) => caster.keep_superstition(*index, table),
            Self::EndGeas(index) => caster.end_geas(*index, table),
        }
        Ok(())
    }
}

impl Caster {
    fn hex_odds(&self, level: SpellLevel) -> CastOdds {
        let attention = self.track(ATTENTION) + level.get();
        let mut cast_odds =
            CastOdds::certain(format!("Cast. Patron Attention rises to {attention}."));
        let tonight = gaze_odds(self.gaze_check(attention).as_ref());
        if tonight.worst().is_some() {
            let chance = words::percent(1.0 - tonight.success(), 0);
            cast_odds
                .risks
                .push(format!("A quest or a geas at the next rest is then {chance} likely."));
        }
        cast_odds.with_mishap("Gaze tonight", 1.0 - tonight.success())
    }

    fn superstition_odds(&self, index: usize) -> Result<CastOdds, String> {
        let kept = self
            .casting()
            .witch
            .superstitions
            .get(index)
            .ok_or("There is no such Superstition.")?;
        refuse(self.track(ATTENTION) == 0, "The patron is paying no Attention.")?;
        Ok(CastOdds::certain(format!("Patron Attention falls by {}.", kept.removes)))
    }

    fn keep_superstition(&mut self, index: usize, table: &mut Table<'_>) {
        let kept = self.casting().witch.superstitions[index].clone();
        table.note(kept.name);
        self.raise(ATTENTION, -kept.removes.get(), table);
    }

    /// The Attention that the witch's proficiency turns aside.
    fn overlooked(&self) -> i32 {
        2 * self.creature().sheet.build.spellcasting.rank as i32
    }

    fn gaze_check(&self, attention: i32) -> Option<Attempt> {
        self.flat_check("Patron’s Gaze", attention - self.overlooked())
    }

    /// Whether the patron lets the witch sleep.
    fn meet_gaze(&mut self, table: &mut Table<'_>) -> Step<bool> {
        let degree = self.resolve(self.gaze_check(self.track(ATTENTION)), table)?;
        match degree {
            Degree::Success | Degree::CriticalSuccess => table.note("The patron’s gaze passes by."),
            Degree::Failure => table.hand_to_gm(
                "The patron sets a minor quest, in place of the night’s healing and recovery.",
            ),
            Degree::CriticalFailure => {
                table.alarm("The patron lays a geas.");
                let mut geas = table.words("GM: what is the geas?")?;
                if geas.is_empty() {
                    geas = "The GM has yet to name it.".into();
                }
                table.note(format!("Geas: {geas}"));
                let geas = Consequence::read(&geas);
                self.undergo_written("Geas", &geas.onset(), table)?;
                self.casting_mut().witch.geasa.push(geas);
            }
        }
        if self.rules.has(GAZE_CLEARS_ATTENTION) {
            self.set(ATTENTION, 0, table);
        }
        Ok(degree != Degree::Failure)
    }

    fn end_geas(&mut self, index: usize, table: &mut Table<'_>) {
        let geasa = &mut self.casting_mut().witch.geasa;
        if index < geasa.len() {
            table.note(format!("Ended: {}", geasa.remove(index)));
        }
    }
}

fn gaze_odds(check: Option<&Attempt>) -> CastOdds {
    let quiet = "A quiet night.";
    CastOdds::of(check, ["Sleep, under a geas.", "A minor quest in place of sleep.", quiet, quiet])
}
