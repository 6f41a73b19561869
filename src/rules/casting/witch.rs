//! The witch: no casting checks, but a patron who notices.

use serde::{Deserialize, Serialize};

use super::{CastOdds, Caster, Setting, SpellLevel, SpellRef, Track, caster::announce};
use crate::rules::{
    Degree, Ranged,
    character::Amount,
    dice::{Attempt, Step, Table, refuse},
    is_default,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Witch {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) attention: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) familiar: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) familiar_away: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) superstitions: Vec<Superstition>,
    /// Every geas not yet ended, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) geasa: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Superstition {
    pub(crate) name: String,
    /// The Attention that keeping it removes.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) removes: Ranged<1, 99>,
}

impl Caster {
    pub(super) fn has_familiar(&self) -> Result<(), String> {
        refuse(self.casting().witch.familiar_away, "The familiar is away.")
    }

    pub(super) fn forecast_hex(&self, level: SpellLevel) -> CastOdds {
        let attention = self.track(Track::Attention) + level.get();
        let mut cast_odds =
            CastOdds::certain(format!("Cast. Patron Attention rises to {attention}."));
        let tonight = gaze_forecast(self.gaze_check(attention).as_ref());
        if tonight.worst().is_some() {
            let chance = crate::rules::words::percent(1.0 - tonight.success(), 0);
            cast_odds
                .risks
                .push(format!("A quest or a geas at the next rest is then {chance} likely."));
        }
        cast_odds
    }

    pub(super) fn hex(&mut self, spell: &SpellRef, table: &mut Table<'_>) {
        announce(spell, table);
        self.raise(Track::Attention, spell.level.get(), table);
    }

    pub(super) fn forecast_superstition(&self, index: usize) -> Result<CastOdds, String> {
        let kept = self
            .casting()
            .witch
            .superstitions
            .get(index)
            .ok_or("There is no such Superstition.")?;
        refuse(self.track(Track::Attention) == 0, "The patron is paying no Attention.")?;
        Ok(CastOdds::certain(format!("Patron Attention falls by {}.", kept.removes)))
    }

    pub(super) fn keep_superstition(&mut self, index: usize, table: &mut Table<'_>) {
        let kept = self.casting().witch.superstitions[index].clone();
        table.note(kept.name);
        self.raise(Track::Attention, -kept.removes.get(), table);
    }

    fn gaze_check(&self, attention: i32) -> Option<Attempt> {
        let rank = self.character.sheet.build.spellcasting.rank as i32;
        self.flat_check("Patron’s Gaze", attention - 2 * rank)
    }

    pub(super) fn forecast_gaze(&self) -> CastOdds {
        gaze_forecast(self.gaze_check(self.track(Track::Attention)).as_ref())
    }

    /// Whether the patron lets the witch sleep.
    pub(super) fn meet_gaze(&mut self, table: &mut Table<'_>) -> Step<bool> {
        let degree = self.resolve(self.gaze_check(self.track(Track::Attention)), table)?;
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
                self.casting_mut().witch.geasa.push(geas);
            }
        }
        if self.rules.has(Setting::GazeClearsAttention) {
            self.set(Track::Attention, 0, table);
        }
        Ok(degree != Degree::Failure)
    }

    pub(super) fn end_geas(&mut self, index: usize, table: &mut Table<'_>) {
        let geasa = &mut self.casting_mut().witch.geasa;
        if index < geasa.len() {
            table.note(format!("Ended: {}", geasa.remove(index)));
        }
    }
}

fn gaze_forecast(check: Option<&Attempt>) -> CastOdds {
    let quiet = "A quiet night.";
    CastOdds::of(check, ["Sleep, under a geas.", "A minor quest in place of sleep.", quiet, quiet])
}
