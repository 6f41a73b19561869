//! The steps of a cast that all systems share.

use super::{
    ActionRules, CastOdds, Caster, Element, Spell, SpellDefence, SpellKind, SpellLevel, SpellRef,
    System, Track, caster::success_chance,
};
use crate::rules::{
    Ranged,
    character::ConditionName,
    dice::{Attempt, Damage, Step, Table},
    refuse,
};

impl Track {
    pub(crate) const FOCUS_POINTS: Self = Self::counter(
        "Focus Points",
        |caster| caster.character.sheet.focus_points(),
        |caster, left| {
            let sheet = &mut caster.character.sheet;
            sheet.focus_spent = Ranged::new(sheet.build.focus_points.get() - left);
        },
    )
    .up_to(3);
}

/// How a spell is paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CastMethod {
    /// Cantrips, innate spells, and spells under no system.
    Free,
    FocusPoint,
    /// The system's own check and costs.
    By(System),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cast {
    pub(crate) spell: SpellRef,
    pub(crate) method: CastMethod,
    /// Whose powers it takes, even when it is free.
    pub(crate) system: Option<System>,
    pub(crate) element: Option<Element>,
    /// The third or a later spell of the turn.
    pub(crate) hurried: bool,
    pub(crate) from_scroll: bool,
}

impl Cast {
    pub(crate) fn by(system: System, spell: SpellRef) -> Self {
        let (method, system) = (CastMethod::By(system), Some(system));
        Self { spell, method, system, element: None, hurried: false, from_scroll: false }
    }
}

impl ActionRules for Cast {
    fn title(&self) -> String {
        format!("Cast {}{}", self.spell.name, if self.from_scroll { " from a scroll" } else { "" })
    }

    fn odds(&self, caster: &Caster) -> Result<CastOdds, String> {
        if let Some(system) = self.system {
            system.rules().can_cast(caster)?;
        }
        let mut odds = match self.method {
            CastMethod::Free => CastOdds::certain("Cast, with no check and no cost."),
            CastMethod::FocusPoint => {
                refuse(caster.track(Track::FOCUS_POINTS) == 0, "No Focus Point is left.")?;
                CastOdds::certain("Cast for 1 Focus Point.")
            }
            CastMethod::By(system) => {
                if !self.from_scroll {
                    caster.within_reach(&self.spell)?;
                }
                system.rules().cast_odds(caster, self)?
            }
        };
        for system in caster.systems() {
            odds = system.after_cast_odds(caster, self, odds);
        }
        let lost = 1.0 - success_chance(caster.stupefied_check().as_ref());
        Ok(odds.unless(lost, "Stupefied: the spell is lost, and no track moves."))
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        for system in caster.systems() {
            system.before_cast(caster);
        }
        match self.method {
            CastMethod::Free => {}
            CastMethod::FocusPoint => caster.raise(Track::FOCUS_POINTS, -1, table),
            CastMethod::By(system) => system.rules().spend(caster, self),
        }
        if !caster.resolve(caster.stupefied_check(), table)?.succeeded() {
            table.alarm(format!("{} is lost.", self.spell.name));
            return Ok(());
        }
        match self.method {
            CastMethod::Free | CastMethod::FocusPoint => announce(&self.spell, table),
            CastMethod::By(system) => system.rules().cast(caster, self, table)?,
        }
        caster.systems().try_for_each(|system| system.after_cast(caster, self, table))
    }
}

impl Caster {
    /// The levels at which `spell` can be cast, lowest first. There is always one.
    pub(crate) fn levels_of(&self, spell: &Spell) -> Vec<SpellLevel> {
        match (spell.kind, self.method_of(spell)) {
            (SpellKind::Levelled, _) if spell.level <= self.highest_level() => {
                self.levels_in_reach().filter(|&level| level >= spell.level).collect()
            }
            (SpellKind::Levelled | SpellKind::Innate, _) => vec![spell.level],
            (_, CastMethod::By(_)) => vec![self.highest_level()],
            _ => vec![SpellLevel::highest_at(self.character.level)],
        }
    }

    fn method_of(&self, spell: &Spell) -> CastMethod {
        match (spell.kind, self.magic.system_of(spell)) {
            (SpellKind::Levelled, Some(system)) => CastMethod::By(system),
            (SpellKind::Revelation, Some(system)) if system.rules().casts_revelations() => {
                CastMethod::By(system)
            }
            (SpellKind::Focus | SpellKind::Revelation, _) => CastMethod::FocusPoint,
            _ => CastMethod::Free,
        }
    }

    /// How a spell on the sheet is cast, at its lowest level.
    pub(crate) fn cast_of(&self, spell: &Spell) -> Cast {
        Cast {
            spell: spell.at(self.levels_of(spell)[0]),
            method: self.method_of(spell),
            system: self.magic.system_of(spell),
            element: spell.element,
            hurried: false,
            from_scroll: false,
        }
    }

    /// A spell's dice at `level`, as this caster's systems leave them.
    pub(crate) fn dice_of(&self, spell: &Spell, level: SpellLevel) -> Option<Damage> {
        let dice = spell.dice_at(level)?;
        Some(self.systems().fold(dice, |dice, system| system.alter_dice(self, spell, dice)))
    }

    /// `Basic Reflex 27`. Blank for a spell with no save.
    pub(crate) fn save_against(&self, spell: &Spell) -> String {
        match spell.defence {
            None | Some(SpellDefence::Attack) => String::new(),
            Some(save) => {
                format!("{save} {}", self.character.stats().spell_dc_from(&spell.source).total())
            }
        }
    }

    fn stupefied_check(&self) -> Option<Attempt> {
        match self.character.conditions.value(ConditionName::Stupefied) {
            0 => None,
            value => self.flat_check("Stupefied flat check", 5 + value),
        }
    }
}

pub(super) fn announce(spell: &SpellRef, table: &mut Table<'_>) {
    table.note(format!("{} is cast at level {}.", spell.name, spell.level));
}

pub(super) fn announce_failure(spell: &SpellRef, table: &mut Table<'_>) {
    table.note(format!("{} is not cast (level {}).", spell.name, spell.level));
}
