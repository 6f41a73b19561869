//! A move as its button has it: aimed, and with its odds.

use super::{AimedMove, Area, Move, MoveOdds, moves::is_by_a_check};
use crate::rules::{
    CreatureId,
    action::{Action, Against, SavingThrow, SkillAction, Target},
    casting::{Cast, CastMethod, CastOdds, Spell, SpellKind},
    character::Supply,
    dice::{Adjustment, Attempt},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Offer {
    pub(crate) aimed: AimedMove,
    pub(crate) action: Action,
    /// Whether it is for someone, and none of those picked will do.
    pub(crate) asks_whom: bool,
    /// Against its target, once it has one.
    pub(crate) attack: Option<Attempt>,
    /// Unless it heals all of its targets.
    pub(crate) save: Option<SavingThrow>,
    /// In words, as its targets get them.
    pub(crate) dice: String,
    /// Why it would do nothing to any of its targets.
    pub(crate) immunity: Option<String>,
    /// Or why it is not allowed now.
    pub(crate) odds: Result<MoveOdds, String>,
}

impl Offer {
    fn casting(&self) -> Option<&CastOdds> {
        self.odds.as_ref().ok()?.casting.as_ref()
    }

    /// The odds of its casting, if anything hangs on them.
    pub(crate) fn casting_at_stake(&self) -> Option<&CastOdds> {
        self.casting().filter(|odds| odds.has_stakes())
    }

    /// Whether it has a roll that can take a modifier or fortune.
    pub(crate) fn is_adjustable(&self) -> bool {
        self.action.attack.is_some() || is_by_a_check(self.casting())
    }
}

impl Area {
    /// Whether `who` has spells for a system to cast, and none ready: a cleric before the day's
    /// prayers, or a wizard who holds nothing.
    pub(crate) fn has_no_spell_ready(&self, who: &CreatureId) -> bool {
        let Ok(creature) = self.scene.get(who) else { return false };
        let sheet = &creature.sheet;
        let is_a_systems =
            |spell: &Spell| spell.kind == SpellKind::Levelled && sheet.system_of(spell).is_some();
        let is_by_a_system = |cast: &Cast| matches!(cast.method, CastMethod::By(_));
        sheet.spells.iter().any(is_a_systems)
            && self.caster(who).is_ok_and(|one| !one.ready_casts().iter().any(is_by_a_system))
    }

    /// `what`, while the GM has `picked` these. What has one target is for the last that suits it,
    /// and nothing harmful goes to allies alone without asking.
    pub(crate) fn offer(
        &self,
        who: &CreatureId,
        what: Move,
        picked: &[Target],
    ) -> Result<Offer, String> {
        let action = self.action(who, &what)?;
        let is_a_foe = |at: &Target| at.id.is_an_enemy() != who.is_an_enemy();
        let mut picked = picked.to_vec();
        if action.has_one_target() {
            picked.reverse();
        }
        if !action.helps() && (action.has_one_target() || !picked.iter().any(is_a_foe)) {
            picked.retain(is_a_foe);
        }
        let mut targets = self.targets(who, &what, &action, &picked);
        let asks_whom = match what {
            Move::Skill(SkillAction::Escape) => targets.is_empty(),
            Move::Check(_, Against::Dc(_)) => false,
            _ => action.leaves_a_choice() && !targets.iter().any(|at| picked.contains(at)),
        };
        if asks_whom {
            targets.clear();
        }
        Ok(self.weigh(who, AimedMove::new(what, targets), action, asks_whom))
    }

    /// `offer`, with a modifier or fortune for this once.
    pub(crate) fn adjusted(&self, who: &CreatureId, offer: Offer, adjustment: Adjustment) -> Offer {
        self.weigh(who, AimedMove { adjustment, ..offer.aimed }, offer.action, offer.asks_whom)
    }

    fn weigh(&self, who: &CreatureId, aimed: AimedMove, action: Action, asks_whom: bool) -> Offer {
        let action = self.allowed(who, &aimed).map_or(action, |(adjusted, _)| adjusted);
        let aims = || aimed.targets.iter().filter_map(|at| self.scene.aim(who, &action, at).ok());
        let attack = aims().next().and_then(|aim| aim.attack);
        let immunity = aims().map(|aim| aim.immunity).reduce(Option::and).flatten();
        let is_saved = aimed.targets.is_empty() || aims().any(|aim| aim.save.is_some());
        let save = action.save.filter(|_| is_saved);
        let dice = action.dice_in_words(&aims().collect::<Vec<_>>());
        Offer {
            odds: self.odds(who, &aimed),
            aimed,
            action,
            asks_whom,
            attack,
            save,
            dice,
            immunity,
        }
    }

    /// How many more times `who` can make it today, if it uses anything up.
    pub(crate) fn uses_left(&self, who: &CreatureId, what: &Move) -> Option<i32> {
        let by = self.scene.get(who).ok()?;
        let supply = match what {
            Move::Cast(cast) => match cast.method {
                CastMethod::FocusPoint => return Some(by.sheet.focus_points()),
                CastMethod::Free => self.caster(who).ok()?.slot_for(&cast.spell),
                CastMethod::By(_) => {
                    return self.caster(who).ok()?.copies_of(cast)?.try_into().ok();
                }
            },
            _ => what.supply(by),
        };
        Some(match supply? {
            Supply::Item(place) => by.sheet.build.gear[place].quantity.get(),
            Supply::DailyUse(place) => by.sheet.build.daily_uses[place].left(),
        })
    }

    /// The name of the last move by which `who` brought an effect, and that move for those of its
    /// targets who are still here. `None` while the effect still holds on them all.
    pub(crate) fn again(&self, who: &CreatureId) -> Option<(String, AimedMove)> {
        let mut aimed = *self.fight.as_ref()?.place(who)?.again.clone()?;
        aimed.targets.retain(|at| self.scene.get(&at.id).is_ok_and(|one| one.is_alive().is_ok()));
        let (Action { name, effect, .. }, _) = self.allowed(who, &aimed).ok()?;
        let brought = effect
            .map(|effect| effect.name)
            .filter(|own| !own.is_empty())
            .unwrap_or_else(|| name.clone());
        let holds = |at: &Target| {
            self.scene
                .get(&at.id)
                .is_ok_and(|one| one.sheet.active_effects().any(|effect| effect.name == brought))
        };
        (!aimed.targets.iter().all(holds)).then_some((name, aimed))
    }
}
