//! What one creature does to others. A strike, a spell, a monster's breath, a Trip and a wizard's
//! blast are all an [`Action`]: a cost, then an attack, saves or both, then what each degree brings.
//!
//! A [`Scene`] performs one, or gives its odds. Both go by the same [`Aim`].

mod action_odds;
mod aim;
mod befalling;
mod building;
mod cost;
mod effects;
mod performing;
mod scene;
mod skill_action;
mod target;

use serde::{Deserialize, Serialize};

pub(crate) use self::{
    action_odds::{ActionOdds, Harm},
    aim::Aim,
    cost::Cost,
    scene::{Participant, Scene},
    skill_action::SkillAction,
    target::{Cover, Sight, Target},
};
use crate::rules::{
    Bonus, Check, Modifiers, Save, Traits,
    character::{Outcome, Outcomes, SheetEffect},
    dice::{Adjustment, Damage},
};

/// With every number of whoever does it worked out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Action {
    pub(crate) name: String,
    pub(crate) traits: Traits,
    pub(crate) cost: Cost,
    /// Incapacitation does less to a creature above this level.
    pub(crate) level: i32,
    pub(crate) attack: Option<Attack>,
    pub(crate) save: Option<SavingThrow>,
    pub(crate) damage: Option<Damage>,
    /// Beside `damage`, it is for those whom the damage's vitality or void does not hurt.
    pub(crate) healing: Option<Damage>,
    /// By the degree of the save if there is one, and else of the attack.
    pub(crate) outcomes: Outcomes,
    /// For every target, with no roll.
    pub(crate) effect: Option<SheetEffect>,
    /// What a critical failure of the attack does to the attacker: any one of these.
    backfires: Vec<Outcome>,
    grip: Option<Grip>,
    /// Why its dice are not the usual ones.
    pub(crate) reasons: Vec<String>,
}

/// A roll of whoever acts, against one target.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attack {
    pub(crate) modifiers: Modifiers,
    pub(crate) against: Against,
    pub(crate) adjustment: Adjustment,
    /// How many attacks it counts as, for the repeat penalty.
    counts_as: i32,
    /// A weapon's own critical damage: doubled, and for a target that is immune to the doubling.
    critical: Option<[Damage; 2]>,
    /// Whether a critical hit makes the save that follows one degree worse.
    worsens_the_save: bool,
}

/// What an attack or a check must reach.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Against {
    #[default]
    Ac,
    /// 10 more than the target's modifier.
    DcOf(Check),
    Dc(Bonus),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SavingThrow {
    pub(crate) save: Save,
    pub(crate) dc: i32,
    pub(crate) is_basic: bool,
}

/// What an action has to do with one creature's hold on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Grip {
    /// Whatever hold the attacker had gives way to the new result.
    Takes,
    Escapes,
}

impl Action {
    /// The trait of one that has no range, and so is for whoever does it.
    pub(crate) const PERSONAL: &str = "personal";

    /// The trait of a spell that is for one creature.
    pub(crate) const ONE_TARGET: &str = "one target";

    /// However many are picked.
    pub(crate) fn has_one_target(&self) -> bool {
        self.attack.is_some() || self.traits.has(Self::ONE_TARGET)
    }

    /// As many of `targets` as it can have.
    pub(crate) fn reached<'a>(&self, targets: &'a [Target]) -> &'a [Target] {
        if self.has_one_target() { &targets[..targets.len().min(1)] } else { targets }
    }

    /// Whether it is something to wish on an ally.
    pub(crate) fn helps(&self) -> bool {
        match &self.attack {
            Some(attack) => matches!(attack.against, Against::Dc(_)),
            None if self.healing.is_some() => true,
            None => {
                let is_harmless = self.save.is_none() && self.damage.is_none();
                is_harmless && self.effect.as_ref().is_none_or(SheetEffect::helps)
            }
        }
    }

    fn hurts_the_living(&self) -> bool {
        self.damage.as_ref().is_some_and(Damage::hurts_the_living)
    }

    /// Its damage and its healing. What the living get comes first.
    fn each_dice(&self) -> impl Iterator<Item = &Damage> {
        let (damage, healing) = (self.damage.as_ref(), self.healing.as_ref());
        if self.hurts_the_living() { [damage, healing] } else { [healing, damage] }
            .into_iter()
            .flatten()
    }

    /// Its dice for those `aims`, or with none for anyone: `1d8 void or healing`.
    pub(crate) fn dice_in_words(&self, aims: &[Aim<'_>]) -> String {
        let is_met = |heals| aims.is_empty() || aims.iter().any(|aim| aim.heals == heals);
        let damage = self.damage.as_ref().filter(|_| is_met(false));
        match (damage, self.healing.as_ref().filter(|_| is_met(true))) {
            (Some(damage), Some(healing)) => damage.or_healing(healing),
            (damage, healing) => damage.or(healing).map(Damage::to_string).unwrap_or_default(),
        }
    }

    /// Whether it does anything to a target that Bigtop can apply.
    pub(crate) fn reaches_anyone(&self) -> bool {
        let has_dice = self.damage.is_some() || self.healing.is_some();
        has_dice || self.attack.is_some() || self.save.is_some() || self.effect.is_some()
    }

    fn is_only_an_effect(&self) -> bool {
        self.effect.is_some() && self.attack.is_none() && self.healing.is_none()
    }

    /// Whether it is for a whole side, as an Anthem is.
    pub(crate) fn is_for_all(&self) -> bool {
        self.is_only_an_effect()
            && ["area", "aura", "composition"].iter().any(|name| self.traits.has(name))
    }

    pub(crate) fn is_personal(&self) -> bool {
        self.is_only_an_effect() && self.helps() && self.traits.has(Self::PERSONAL)
    }

    /// Whether someone must say whom it is for.
    pub(crate) fn leaves_a_choice(&self) -> bool {
        self.reaches_anyone() && !self.is_for_all() && !self.is_personal()
    }

    pub(crate) fn is_a_strike(&self) -> bool {
        self.traits.has("melee") || self.traits.has("ranged")
    }
}
