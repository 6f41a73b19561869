//! The steps of a cast that all systems share.

use serde::{Deserialize, Serialize};

use super::{
    ActionRules, AttackOrSave, CastOdds, Caster, Element, Spell, SpellKind, SpellLevel, SpellRef,
    System, Track, caster::success_chance,
};
use crate::rules::{
    Modifiers, Ranged, Traits,
    character::{ConditionName, Stat},
    dice::{Attempt, Damage, Step, Table},
    is_default, refuse,
};

impl Track {
    pub(crate) const FOCUS_POINTS: Self = Self::counter(
        "Focus Points",
        |caster| caster.creature().sheet.focus_points(),
        |caster, left| {
            let sheet = &mut caster.creature_mut().sheet;
            sheet.focus_spent = Ranged::new(sheet.build.focus_points.get() - left);
        },
    )
    .up_to(3);
}

/// How a spell is paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CastMethod {
    /// Cantrips, innate spells, and spells under no system.
    Free,
    FocusPoint,
    /// The system's own check and costs.
    By(System),
}

/// What a casting system made of a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CastOutcome {
    NotCast,
    /// At the level that was asked for.
    Cast,
    /// With every die one size smaller.
    Weakened,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub(crate) spell: SpellRef,
    pub(crate) method: CastMethod,
    /// Whose powers it takes, even when it is free.
    pub(crate) system: Option<System>,
    pub(crate) element: Option<Element>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) from_scroll: bool,
    /// In the spell's second way, such as Heal with two actions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) other_dice: bool,
}

impl Cast {
    pub(crate) fn by(system: System, spell: SpellRef) -> Self {
        let (method, system) = (CastMethod::By(system), Some(system));
        Self { spell, method, system, element: None, from_scroll: false, other_dice: false }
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
            CastMethod::Free => match caster.slot_for(&self.spell) {
                Some(slot) => caster
                    .creature()
                    .can_use(slot)
                    .map(|()| CastOdds::certain("Cast for one of today’s uses."))?,
                None => CastOdds::certain("Cast, with no check and no cost."),
            },
            CastMethod::FocusPoint => {
                refuse(caster.track(Track::FOCUS_POINTS) == 0, "No Focus Point is left.")?;
                CastOdds::certain("Cast for 1 Focus Point.")
            }
            CastMethod::By(system) => {
                if !self.from_scroll {
                    caster.within_reach(&self.spell)?;
                }
                let mut casting = caster.clone();
                casting.on_the_check = caster.on_the_check_of(self);
                system.rules().cast_odds(&casting, self)?
            }
        };
        for wild in caster.wild_magic(self) {
            let chance = odds.works();
            odds = odds.with_mishap(wild.mishap, chance);
            odds.risks.push(wild.guidance);
        }
        for system in caster.systems() {
            odds = system.after_cast_odds(caster, self, odds);
        }
        let lost = 1.0 - success_chance(caster.stupefied_check().as_ref());
        Ok(odds.unless(lost, "Stupefied: the spell is lost, and no track moves."))
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        caster.cast(self, table).map(drop)
    }
}

impl Caster {
    /// Pays for a spell and makes its checks. Only ever called once its odds have allowed it.
    pub(crate) fn cast(&mut self, cast: &Cast, table: &mut Table<'_>) -> Step<CastOutcome> {
        let SpellRef { name, level } = &cast.spell;
        if let Some(turn) = &mut self.creature_mut().sheet.turn {
            turn.spells = Ranged::new(turn.spells.get() + 1);
        }
        match cast.method {
            CastMethod::Free => {
                if let Some(slot) = self.slot_for(&cast.spell) {
                    self.creature_mut().spend_supply(slot, table);
                }
            }
            CastMethod::FocusPoint => self.raise(Track::FOCUS_POINTS, -1, table),
            CastMethod::By(system) => system.rules().spend(self, cast),
        }
        if !self.resolve(self.stupefied_check(), table)?.succeeded() {
            table.alarm(format!("{name} is lost."));
            return Ok(CastOutcome::NotCast);
        }
        let cast = &Cast { element: self.settle_element(cast, table)?, ..cast.clone() };
        // The spell finds the surroundings as they were before it.
        let (start, wild_magic) = (table.told(), self.wild_magic(cast));
        self.on_the_check = self.on_the_check_of(cast);
        let outcome = match cast.method {
            CastMethod::Free | CastMethod::FocusPoint => CastOutcome::Cast,
            CastMethod::By(system) => system.rules().cast(self, cast, table)?,
        };
        self.on_the_check = Modifiers::default();
        table.note_after_roll(
            start,
            match outcome {
                CastOutcome::NotCast => format!("{name} is not cast (level {level})."),
                CastOutcome::Cast | CastOutcome::Weakened => {
                    format!("{name} is cast at level {level}.")
                }
            },
        );
        if outcome != CastOutcome::NotCast {
            if self.spell_of(cast).leaves_dice_to_the_table() {
                table.note("Its dice are in its text, for the table to roll and apply.");
            }
            wild_magic.into_iter().for_each(|wild| table.hand_to_gm(wild.guidance));
        }
        self.systems().try_for_each(|system| system.after_cast(self, table))?;
        Ok(outcome)
    }

    /// A Primal Call goes by the element that it is cast with, and any other spell by its traits.
    pub(super) fn on_the_check_of(&self, cast: &Cast) -> Modifiers {
        let traits = match self.element_called(cast) {
            Some(element) => Traits::from_iter(["spell", element.as_trait()]),
            None => self.traits_of(&self.spell_of(cast)),
        };
        self.creature().stats().involving(&traits).added_to(Stat::CastingCheck)
    }

    /// The spells that it has cast in a turn of its own that is under way.
    pub(super) fn spells_this_turn(&self) -> i32 {
        self.creature().sheet.turn.map_or(0, |turn| turn.spells.get())
    }

    /// The levels at which `spell` can be cast, lowest first. There is always one.
    pub(crate) fn levels_of(&self, spell: &Spell) -> Vec<SpellLevel> {
        match (spell.kind, self.method_of(spell)) {
            (SpellKind::Levelled, _) if spell.level <= self.highest_level() => {
                self.levels_in_reach().filter(|&level| level >= spell.level).collect()
            }
            (SpellKind::Levelled | SpellKind::Fixed | SpellKind::Innate, _) => vec![spell.level],
            (_, CastMethod::By(_)) => vec![self.highest_level()],
            _ => vec![SpellLevel::highest_at(self.creature().level)],
        }
    }

    fn method_of(&self, spell: &Spell) -> CastMethod {
        match (spell.kind, self.creature().sheet.system_of(spell)) {
            (SpellKind::Levelled, Some(system)) => CastMethod::By(system),
            (SpellKind::Revelation, Some(system)) if system.rules().casts_revelations() => {
                CastMethod::By(system)
            }
            (SpellKind::Focus, Some(system)) if system.rules().is_a_revelation(self, spell) => {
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
            system: self.creature().sheet.system_of(spell),
            element: spell.element,
            from_scroll: false,
            other_dice: false,
        }
    }

    /// A spell's dice at `level`, as this caster's effects leave them.
    pub(crate) fn dice_of(&self, spell: &Spell, level: SpellLevel) -> Option<Damage> {
        let traits = self.traits_of(spell);
        let stats = self.creature().stats().involving(&traits);
        let dice = stats.with_bonus(&spell.dice_at(level)?, Stat::SpellDamage);
        stats.tempered(&dice, &mut Vec::new())
    }

    /// `Basic Reflex 27`, or `Attack, then Will 27`. Blank for a spell with no save.
    pub(crate) fn save_against(&self, spell: &Spell) -> String {
        match spell.defence {
            None | Some(AttackOrSave::Attack) => String::new(),
            Some(save) => {
                let first = if spell.traits.has("attack") { "Attack, then " } else { "" };
                let dc = self.creature().stats().spell_dc_from(&spell.source).total();
                format!("{first}{save} {dc}")
            }
        }
    }

    fn stupefied_check(&self) -> Option<Attempt> {
        match self.creature().value(ConditionName::Stupefied) {
            0 => None,
            value => self.flat_check("Stupefied flat check", 5 + value),
        }
    }
}
