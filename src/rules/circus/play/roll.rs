//! The modifier and the DC of each move that rolls.

use crate::rules::circus::{Act, Bill, Phase, ShowMove, ShowState, Slot};
use crate::rules::{
    Degree, DegreeOdds, Face, Modifier, ModifierType, Modifiers,
    dice::Dice,
    words::{Number, Signed},
};

/// A d20 about to be rolled, with the source of every number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Roll {
    pub(crate) modifiers: Modifiers,
    pub(crate) dc: Modifiers,
}

impl Roll {
    pub(crate) fn odds(&self) -> DegreeOdds {
        DegreeOdds::of(self.modifiers.total(), self.dc.total())
    }

    /// Reads a face, or a total such as `=23`, as it was typed.
    pub(crate) fn read_face(&self, typed: &str) -> Result<Face, String> {
        let Some(total) = typed.trim().strip_prefix('=') else {
            return Ok(Face::new(Dice::new(1, 20).read(typed)?[0]));
        };
        let total = total.trim().replace('−', "-").parse::<i16>();
        let total = total.map_err(|_| "After “=”, type the total as a number.")?;
        let modifier = self.modifiers.total();
        Face::checked(i32::from(total) - modifier).ok_or_else(|| {
            let [least, most] = [1, 20].map(|face| Number(face + modifier));
            format!("At {} the total is from {least} to {most}.", Signed(modifier))
        })
    }

    pub(crate) fn degree(&self, face: i32) -> Degree {
        Degree::of(face, self.modifiers.total(), self.dc.total())
    }
}

/// What kind of roll a move takes.
enum Rolled<'a> {
    TrickCheck {
        slot: Slot,
        check: u8,
    },
    /// A Costar's or a role's own modifiers, against the DC of the trick in `slot`.
    Support {
        slot: Slot,
        modifiers: &'a Modifiers,
    },
    FlatCheck {
        dc: i32,
    },
}

impl Bill {
    /// The roll that `played` needs, if it needs one.
    pub(crate) fn roll(&self, state: &ShowState, played: ShowMove) -> Option<Roll> {
        let (slot, modifiers) = match self.rolled(played)? {
            Rolled::TrickCheck { slot, check } => {
                let mut modifiers = self.modifiers(slot, check);
                modifiers.extend(self.passing_modifiers(state, slot, check));
                (slot, modifiers)
            }
            Rolled::Support { slot, modifiers } => (slot, modifiers.clone()),
            Rolled::FlatCheck { dc } => {
                let dc = [Modifier::untyped("for a flat check", dc)].into_iter().collect();
                return Some(Roll { modifiers: Modifiers::default(), dc });
            }
        };
        let mut dc = self[slot].member.trick.as_ref()?.explained_dc(self[slot].member.level);
        dc.extend(self.dc_changes());
        if state.opener_change(slot) != 0 {
            dc.push(Modifier::untyped("Opener", state.opener_change(slot)));
        }
        Some(Roll { modifiers, dc })
    }

    /// The odds of [`Self::roll`], without the cost of naming its sources.
    pub(crate) fn odds(&self, state: &ShowState, played: ShowMove) -> Option<DegreeOdds> {
        let (slot, modifier) = match self.rolled(played)? {
            Rolled::TrickCheck { slot, check } => (slot, self.trick_modifier(state, slot, check)),
            Rolled::Support { slot, modifiers } => (slot, modifiers.total()),
            Rolled::FlatCheck { dc } => return Some(DegreeOdds::of(0, dc)),
        };
        Some(DegreeOdds::of(modifier, self.base_dc(slot) + state.opener_change(slot)))
    }

    #[inline]
    pub(super) fn trick_modifier(&self, state: &ShowState, slot: Slot, check: u8) -> i32 {
        let standing = self[slot].check(check).stack.joined(self[slot].effects);
        let passing = self.passing_modifiers(state, slot, check);
        passing.fold(standing, |stack, modifier| stack.with(&modifier)).total()
    }

    fn rolled(&self, played: ShowMove) -> Option<Rolled<'_>> {
        let (slot, rating) = match played {
            ShowMove::Perform { slot, check } => return Some(Rolled::TrickCheck { slot, check }),
            ShowMove::InjuryCheck => return Some(Rolled::FlatCheck { dc: self.injury_dc()? }),
            ShowMove::Stop(_) => return None,
            ShowMove::Costar { slot, check, helper } => {
                (slot, self.costar_rating(slot, check, helper)?)
            }
            _ => (played.slot()?, self.staff.owner_of(played)?.rating()?),
        };
        Some(Rolled::Support { slot, modifiers: &rating.modifiers })
    }

    /// The modifiers on a trick check that depend on the moment.
    #[inline]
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
