//! The modifier and the DC of each move that rolls.

use crate::rules::circus::{Act, Bill, Member, Move, Phase, ShowState, Slot};
use crate::rules::{Degree, DegreeOdds, Modifier, ModifierType, Modifiers, dc_by_level};

/// A d20 about to be rolled, with the source of every number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Roll {
    pub(crate) modifiers: Modifiers,
    pub(crate) dc: Modifiers,
}

impl Roll {
    /// The DC of a trick of `level`, before anything changes it.
    pub(crate) fn dc_for(level: i32) -> Modifiers {
        [Modifier::untyped(format!("for level {level}"), dc_by_level(level))].into_iter().collect()
    }

    pub(crate) fn odds(&self) -> DegreeOdds {
        DegreeOdds::of(self.modifiers.total(), self.dc.total())
    }

    pub(crate) fn degree(&self, face: i32) -> Degree {
        Degree::of(face, self.modifiers.total(), self.dc.total())
    }
}

impl Bill {
    /// The roll that `played` needs, if it needs one.
    pub(crate) fn roll(&self, state: &ShowState, played: Move) -> Option<Roll> {
        let (standing, slot) = self.standing_modifiers(played)?;
        let mut modifiers = standing.cloned().unwrap_or_default();
        if let Move::Perform { slot, check } = played {
            modifiers.extend(self.passing_modifiers(state, slot, check));
        }
        let dc = match slot {
            Some(slot) => {
                let mut dc = Roll::dc_for(self[slot].level());
                dc.extend(self.dc_changes.iter().map(|(change, _)| change.clone()));
                dc.extend(
                    (state.opener_change(slot) != 0)
                        .then(|| Modifier::untyped("Opener", state.opener_change(slot))),
                );
                dc
            }
            None => [Modifier::untyped("for a flat check", self.injury_dc?)].into_iter().collect(),
        };
        Some(Roll { modifiers, dc })
    }

    /// The odds of [`Self::roll`], without the cost of naming its sources.
    pub(crate) fn odds(&self, state: &ShowState, played: Move) -> Option<DegreeOdds> {
        let (standing, slot) = self.standing_modifiers(played)?;
        let modifier = match played {
            Move::Perform { slot, check } => self.trick_modifier(state, slot, check),
            _ => standing.map_or(0, Modifiers::total),
        };
        let dc =
            slot.map(|slot| self.base_dc(slot) + state.opener_change(slot)).or(self.injury_dc)?;
        Some(DegreeOdds::of(modifier, dc))
    }

    pub(in crate::rules::circus) fn trick_modifier(
        &self,
        state: &ShowState,
        slot: Slot,
        check: u8,
    ) -> i32 {
        let passing = self.passing_modifiers(state, slot, check);
        passing.fold(self[slot].check(check).stack, |stack, modifier| stack.with(&modifier)).total()
    }

    /// For a move that rolls: the roller's modifiers, and the trick whose DC they face.
    /// A flat check has neither.
    fn standing_modifiers(&self, played: Move) -> Option<(Option<&Modifiers>, Option<Slot>)> {
        let (modifiers, slot) = match played {
            Move::Perform { slot, check } => (&self[slot].check(check).modifiers, slot),
            Move::Costar { slot, check, helper } => {
                (&self.costar_rating(slot, check, helper)?.modifiers, slot)
            }
            Move::Ringmaster { slot, .. } => {
                (&self.ringmaster.as_ref()?.ratings.get(&Member::RINGMASTER_CHECK)?.modifiers, slot)
            }
            Move::InjuryCheck => return Some((None, None)),
            _ => return None,
        };
        Some((Some(modifiers), Some(slot)))
    }

    /// The modifiers on a trick check that depend on the moment.
    fn passing_modifiers(
        &self,
        state: &ShowState,
        slot: Slot,
        check: u8,
    ) -> impl Iterator<Item = Modifier> {
        let performance = state.performance_of(slot);
        let build_up = if slot.act() == Act::BigNumber { state.bonus } else { 0 };
        let costar = match performance.phase {
            Phase::Aided { bonus, .. } => bonus,
            _ => 0,
        };
        [
            (
                "repeated check",
                ModifierType::Untyped,
                performance.times_rolled(check) * self[slot].repeat_penalty,
            ),
            ("Build-up", ModifierType::Untyped, build_up.into()),
            ("Costar", ModifierType::Circumstance, costar.into()),
            ("GM", ModifierType::Untyped, state.one_off.into()),
        ]
        .into_iter()
        .filter(|(.., value)| *value != 0)
        .map(|(source, kind, value)| Modifier::new(source, kind, value))
    }
}

impl ShowState {
    /// The Opener's change holds for every later trick, but not in the Opener itself.
    fn opener_change(&self, slot: Slot) -> i32 {
        if slot.act() == Act::Opener { 0 } else { self.opener.into() }
    }
}
