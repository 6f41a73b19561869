//! What a creature can do, whom it is for, its odds, and doing it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Area;
use crate::rules::{
    Check, CreatureId, Keyword,
    action::{Action, ActionOdds, Against, Cost, Harm, SkillAction, Target},
    casting::{self, Cast, CastOdds, CastOutcome},
    character::{
        Ability, Activity, ConditionName, Creature, Item, Mark, SheetEffect, Supply, Treatment,
    },
    dice::{Adjustment, Attempt, Step, Table},
    is_default, refuse,
};

/// By name, so that it still means the same after the sheet has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Move {
    Strike(String),
    Cast(Cast),
    Ability(String),
    Skill(SkillAction),
    Aid(Check),
    /// By the DC that the healer tries for.
    BattleMedicine(i32),
    Check(Check, Against),
    Item(String),
    /// Put on by the GM's hand, for no action.
    Effect(Box<SheetEffect>),
    Sustain(String),
    RaiseShield,
    Stand,
}

/// A move, with whom it is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct AimedMove {
    #[serde(rename = "move")]
    pub(crate) what: Move,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) targets: Vec<Target>,
    /// To the casting check if there is one, and else to the attack.
    #[serde(skip)]
    pub(crate) adjustment: Adjustment,
}

impl AimedMove {
    pub(crate) fn new(what: Move, targets: Vec<Target>) -> Self {
        Self { what, targets, adjustment: Adjustment::default() }
    }
}

/// What a move may come to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveOdds {
    /// `works` and the damage count the chance that a spell is not cast, and the degrees do not.
    pub(crate) action: ActionOdds,
    pub(crate) casting: Option<CastOdds>,
}

/// Whether there is a casting check, which then takes a move's adjustment in place of its attack.
pub(super) fn is_by_a_check(casting: Option<&CastOdds>) -> bool {
    casting.is_some_and(|odds| odds.dc.is_some())
}

impl Move {
    /// Its name on a button, in the log and in the Undo menu.
    pub(crate) fn title(&self) -> String {
        match self {
            Self::Strike(name) | Self::Ability(name) | Self::Item(name) => name.clone(),
            Self::Cast(cast) => casting::CasterAction::Cast(cast.clone()).title(),
            Self::Skill(action) => action.to_string(),
            Self::Aid(check) => format!("Aid with {check}"),
            Self::BattleMedicine(_) => Treatment::BATTLE_MEDICINE.into(),
            Self::Check(check, _) => check.to_string(),
            Self::Effect(effect) => effect.name.clone(),
            Self::Sustain(name) => format!("Sustain {name}"),
            Self::RaiseShield => Activity::RaiseShield.title(),
            Self::Stand => "Stand".into(),
        }
    }

    /// Whether the two are one move, at the same or another level or DC.
    pub(crate) fn is_a_way_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cast(one), Self::Cast(other)) => {
                one.spell.name == other.spell.name && one.from_scroll == other.from_scroll
            }
            (Self::BattleMedicine(_), Self::BattleMedicine(_)) => true,
            _ => self == other,
        }
    }

    fn item<'a>(&self, by: &'a Creature) -> Option<&'a Item> {
        let Some(Supply::Item(place)) = self.supply(by) else { return None };
        by.sheet.build.gear.get(place)
    }

    /// What it uses up, if anything.
    pub(super) fn supply(&self, by: &Creature) -> Option<Supply> {
        let build = &by.sheet.build;
        match self {
            Self::Item(name) => {
                let named = build.gear.iter().enumerate().filter(|(_, item)| item.name == *name);
                named.max_by_key(|(_, item)| item.quantity).map(|(place, _)| Supply::Item(place))
            }
            Self::Ability(name) => by.daily_use(name),
            _ => None,
        }
    }
}

impl Area {
    /// All that `who` has ready. A spell is listed once for each level that it can be cast at.
    pub(crate) fn moves(&self, who: &CreatureId) -> Result<Vec<Move>, String> {
        let creature = self.scene.get(who)?;
        let (build, stats) = (&creature.sheet.build, creature.stats());
        let mut moves: Vec<_> =
            self.scene.sustained_by(who).into_iter().map(Move::Sustain).collect();
        moves.extend(creature.is(ConditionName::Prone).then_some(Move::Stand));
        moves.extend(stats.strikes().into_iter().map(|strike| Move::Strike(strike.name)));
        moves.extend(self.caster(who)?.ready_casts().into_iter().map(Move::Cast));
        let treatments = stats.battle_treatments();
        // These feats have a move or a question of their own.
        let is_built_in = |feat: &Ability| {
            let is = |name| feat.name.trim().eq_ignore_ascii_case(name);
            (is(Treatment::BATTLE_MEDICINE) && !treatments.is_empty())
                || (is(Creature::SHIELD_BLOCK) && build.shield.is_some())
        };
        let feats = build.feats.iter().filter(|feat| feat.can_be_used() && !is_built_in(feat));
        let abilities = feats.map(|one| &one.name);
        let daily =
            build.daily_uses.iter().filter(|daily| daily.dice.is_some()).map(|one| &one.name);
        moves.extend(abilities.chain(daily).unique().cloned().map(Move::Ability));
        moves.extend(build.shield.is_some().then_some(Move::RaiseShield));
        if creature.hazard().is_none() {
            let is_held = creature.is(ConditionName::Immobilized);
            let open =
                SkillAction::ALL.iter().filter(|&&action| action != SkillAction::Escape || is_held);
            moves.extend(open.copied().map(Move::Skill));
        }
        moves.extend(treatments.iter().filter_map(|one| one.attempt.dc).map(Move::BattleMedicine));
        moves.extend(build.usable_items().map(|(_, item)| Move::Item(item.name.clone())));
        Ok(moves)
    }

    /// `what`, with the numbers that `who` has now.
    pub(crate) fn action(&self, who: &CreatureId, what: &Move) -> Result<Action, String> {
        self.action_as(who, self.scene.get(who)?, what)
    }

    /// The same with all that its targets add to it.
    fn aimed_action(&self, who: &CreatureId, aimed: &AimedMove) -> Result<Action, String> {
        let plain = self.action(who, &aimed.what)?;
        let Some(sneak) = self.scene.sneaking(who, &plain, &aimed.targets) else {
            return Ok(plain);
        };
        let mut action = self.action_as(who, &sneak, &aimed.what)?;
        if action.damage != plain.damage {
            action.reasons.push("With Sneak Attack: the target is off-guard.".into());
        }
        Ok(action)
    }

    fn action_as(&self, who: &CreatureId, by: &Creature, what: &Move) -> Result<Action, String> {
        let (build, title) = (&by.sheet.build, what.title());
        let missing = || format!("{} has no {title}.", by.name);
        Ok(match what {
            Move::Strike(name) => {
                let strike = by.stats().strikes().into_iter().find(|strike| strike.name == *name);
                let mut action = Action::strike(by, &strike.ok_or_else(missing)?);
                if self.fight.is_some() && by.sheet.turn.is_none() {
                    action.cost = Cost::Reaction;
                }
                action
            }
            Move::Cast(cast) => self.caster(who)?.action(cast, CastOutcome::Cast),
            Move::Ability(name) => Action::ability(by, &build.ability(name).ok_or_else(missing)?)?,
            Move::Skill(action) => action.action(by),
            Move::Aid(check) => Action::aid(by, check)?,
            Move::BattleMedicine(dc) => {
                let treatment = by
                    .stats()
                    .battle_treatments()
                    .into_iter()
                    .find(|one| one.attempt.dc == Some(*dc));
                Action::battle_medicine(&treatment.ok_or_else(missing)?)
            }
            Move::Check(check, against) => Action::check(by, check, against.clone()),
            Move::Item(_) => Action::item(by, what.item(by).ok_or_else(missing)?),
            Move::Effect(effect) => {
                let mut action = Action::named(title, Cost::Free);
                (action.traits, action.effect) =
                    (effect.traits.clone().with(["area"]), Some(*effect.clone()));
                action
            }
            Move::Sustain(_) | Move::RaiseShield | Move::Stand => {
                Action::named(title, Cost::Actions(1))
            }
        })
    }

    /// The living on the side of `who`, or on the other one.
    pub(crate) fn side(&self, who: &CreatureId, is_own: bool) -> Vec<Target> {
        if who.is_an_enemy() == is_own { self.enemies() } else { self.allies() }
    }

    /// Those that live.
    pub(crate) fn enemies(&self) -> Vec<Target> {
        self.scene.living().into_iter().filter(CreatureId::is_an_enemy).map_into().collect()
    }

    /// The party and all who are with it, but for the dead.
    pub(crate) fn allies(&self) -> Vec<Target> {
        self.scene.living().into_iter().filter(|id| !id.is_an_enemy()).map_into().collect()
    }

    /// Whom an action is for, while the GM has `picked` these: a Shield does not go on the enemy
    /// that was struck before it, and an Anthem goes on the whole party.
    pub(crate) fn targets(
        &self,
        who: &CreatureId,
        what: &Move,
        action: &Action,
        picked: &[Target],
    ) -> Vec<Target> {
        if *what == Move::Skill(SkillAction::Escape) {
            let effects =
                self.scene.get(who).into_iter().flat_map(|one| one.sheet.active_effects());
            let mut holds = effects.filter(|effect| effect.mark == Some(Mark::Held));
            if let Some(holder) = holds.find_map(|hold| hold.maker.clone()) {
                return vec![holder.into()];
            }
        }
        let is_an_ally = |at: &Target| at.id.is_an_enemy() == who.is_an_enemy();
        let mut targets: Vec<_> = match (action.helps(), action.is_for_all()) {
            _ if !action.reaches_anyone() => return Vec::new(),
            (true, true) => self.side(who, true),
            (false, true) if picked.is_empty() => self.side(who, false),
            (true, false) if action.is_personal() => Vec::new(),
            (true, false) => {
                let is_hurt = |at: &Target| {
                    let both = action.damage.as_ref().zip(self.scene.get(&at.id).ok());
                    both.is_some_and(|(damage, target)| target.is_hurt_by(damage))
                };
                let is_meant = |at: &&Target| {
                    if action.damage.is_some() && !is_an_ally(at) {
                        is_hurt(at)
                    } else {
                        is_an_ally(at)
                    }
                };
                picked.iter().filter(is_meant).cloned().collect()
            }
            (false, _) => picked
                .iter()
                .filter(|at| at.id != *who || action.attack.is_none())
                .cloned()
                .collect(),
        };
        let is_for_oneself =
            action.helps() && !matches!(what, Move::Aid(_)) && !action.traits.has("void");
        if targets.is_empty() && is_for_oneself {
            targets.push(who.clone().into());
        }
        action.reached(&targets).to_vec()
    }

    /// The action, if `who` may do it now. Its button gives the same reason.
    pub(super) fn allowed(
        &self,
        who: &CreatureId,
        aimed: &AimedMove,
    ) -> Result<(Action, Option<CastOdds>), String> {
        let (by, mut action) = (self.scene.get(who)?, self.aimed_action(who, aimed)?);
        let is_physical = action.traits.has("attack") || action.traits.has("manipulate");
        match &aimed.what {
            Move::Effect(_) => {}
            Move::RaiseShield => by.allows(&Activity::RaiseShield)?,
            // A hazard may have no HP at all.
            _ if by.hazard().is_some() => by.is_alive()?,
            // A potion can be taken from the belt of whoever is unconscious.
            Move::Item(_) if self.fight.is_none() => {}
            Move::Stand => by.can_move()?,
            _ if is_physical => by.can_move()?,
            _ => by.can_act()?,
        }
        if let Some(supply) = aimed.what.supply(by) {
            by.can_use(supply)?;
        }
        aimed.what.is_charged(by)?;
        self.pouring_check(who, &aimed.what)?;
        let is_delaying = self.fight.as_ref().and_then(|fight| fight.place(who)?.delayed).is_some();
        refuse(
            is_delaying && action.cost == Cost::Reaction,
            "No one has a reaction while they delay.",
        )?;
        let casting = match &aimed.what {
            Move::Cast(cast) => {
                let caster = self.caster(who)?;
                Some(caster.cast_odds(
                    &casting::CasterAction::Cast(cast.clone()).adjusted(aimed.adjustment),
                )?)
            }
            _ => None,
        };
        if let Some(attack) = action.attack.as_mut().filter(|_| !is_by_a_check(casting.as_ref())) {
            attack.adjustment = aimed.adjustment;
        }
        Ok((action, casting))
    }

    /// The flat check that the surroundings put before the use of an item.
    fn pouring_check(&self, who: &CreatureId, what: &Move) -> Result<Option<Attempt>, String> {
        let by = self.scene.get(who)?;
        what.item(by).map_or(Ok(None), |item| self.surroundings.pouring_check(who, by, item))
    }

    /// What `aimed` may come to, or why it is not allowed now.
    pub(crate) fn odds(&self, who: &CreatureId, aimed: &AimedMove) -> Result<MoveOdds, String> {
        let (action, casting) = self.allowed(who, aimed)?;
        let mut odds = self.scene.odds(who, &action, &aimed.targets)?;
        if let (Move::Cast(cast), Some(casting)) = (&aimed.what, &casting) {
            let (whole, weakened) = (casting.works() - casting.weakened, casting.weakened);
            let mut weaker = odds.harm;
            if weakened > 0.0 {
                let action = self.caster(who)?.action(cast, CastOutcome::Weakened);
                weaker = self.scene.odds(who, &action, &aimed.targets)?.harm;
            }
            odds.works *= casting.works();
            odds.harm = odds.harm.zip(weaker).map(|(full, weak)| Harm {
                mean: whole * full.mean + weakened * weak.mean,
                drops: whole * full.drops + weakened * weak.drops,
            });
        }
        if let Some(flows) = self.pouring_check(who, &aimed.what)?.and_then(|check| check.odds()) {
            let chance = flows.success();
            odds.works *= chance;
            odds.harm =
                odds.harm.map(|all| Harm { mean: chance * all.mean, drops: chance * all.drops });
        }
        Ok(MoveOdds { action: odds, casting })
    }

    pub(crate) fn perform(
        &mut self,
        who: &CreatureId,
        aimed: &AimedMove,
        table: &mut Table<'_>,
    ) -> Step {
        // A Primal Call's attack goes by its element, so that is asked for first.
        if let Move::Cast(cast) = &aimed.what {
            self.allowed(who, aimed)?;
            self.as_caster(who, |caster| caster.settle_element(cast, table))?;
        }
        let (mut action, _) = self.allowed(who, aimed)?;
        self.scene.spend(who, action.cost)?;
        let by = self.scene.get_mut(who)?;
        if let Some(item) = aimed.what.item(by)
            && !self.surroundings.pour(who, by, item, table)?
        {
            return Ok(());
        }
        if let Some(supply) = aimed.what.supply(by) {
            by.spend_supply(supply, table);
        }
        match &aimed.what {
            Move::Sustain(name) => return self.scene.sustain(who, name, table),
            Move::RaiseShield => return self.undergo(who, &Activity::RaiseShield, table),
            Move::Stand => {
                return self.undergo(
                    who,
                    &Activity::SetCondition(ConditionName::Prone.into(), 0),
                    table,
                );
            }
            Move::Cast(cast) => {
                let outcome = self.as_caster(who, |caster| {
                    caster.adjustment = aimed.adjustment;
                    caster.cast(cast, table)
                })?;
                match outcome {
                    CastOutcome::NotCast => return Ok(()),
                    CastOutcome::Cast => {}
                    CastOutcome::Weakened => {
                        let weaker = self.caster(who)?.action(cast, outcome);
                        (action.damage, action.healing) = (weaker.damage, weaker.healing);
                        action.outcomes = weaker.outcomes;
                    }
                }
            }
            _ if !action.reaches_anyone() => table.note("The table settles what it does."),
            _ => {}
        }
        if let Some(place) = self.fight.as_mut().and_then(|fight| fight.place_mut(who))
            && action.healing.is_none()
            && action.effect.as_ref().is_some_and(|effect| effect.mark.is_none())
        {
            place.again = Some(Box::new(AimedMove::new(aimed.what.clone(), aimed.targets.clone())));
        }
        self.scene.perform(who, &action, &aimed.targets, table)?;
        self.start_to_recharge(who, &aimed.what, table)
    }
}
