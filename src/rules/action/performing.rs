//! The one procedure, from an action's cost to what it leaves on each target.

use super::{Action, Against, Aim, Attack, Grip, SavingThrow, Scene, Target, aim::Portion};
use crate::rules::{
    CreatureId, Degree, Keyword, Traits,
    character::{Mark, Outcome},
    dice::{Attempt, CheckRoll, Damage, DamageRoll, Step, Table},
    is_default,
};

const HEALING: &str = "Healing";
const MORE_DAMAGE: &str = "More damage";

/// What the dice have decided for one target, before any of it is applied.
#[derive(Default)]
struct Fate {
    /// Why the action goes no further.
    stopped: Option<String>,
    rolls: Vec<CheckRoll>,
    attack: Option<Degree>,
    deciding: Option<Degree>,
    heals: bool,
    damage: Option<(Damage, Portion)>,
}

impl Scene {
    /// Does `action`, whose cost is already spent. With no target it makes the actor's own rolls,
    /// and says what the table must settle.
    pub(crate) fn perform(
        &mut self,
        by: &CreatureId,
        action: &Action,
        targets: &[Target],
        table: &mut Table<'_>,
    ) -> Step {
        let targets = action.reached(targets);
        table.roll_for(by);
        action.reasons.iter().for_each(|reason| table.note(reason));
        if targets.is_empty() {
            leave_to_the_table(action, table)?;
        } else {
            self.resolve(by, action, targets, table)?;
        }
        if let Some(attack) = &action.attack {
            self.get_mut(by)?.count_attacks(attack.counts_as);
            self.end_marks(by, Mark::Aided, None, table)?;
        }
        Ok(())
    }

    fn resolve(
        &mut self,
        by: &CreatureId,
        action: &Action,
        targets: &[Target],
        table: &mut Table<'_>,
    ) -> Step {
        let aims =
            targets.iter().map(|at| self.aim(by, action, at)).collect::<Result<Vec<_>, _>>()?;
        // What is rolled once for all comes first, as it does at a table.
        let mut rolled = Vec::new();
        let reached = || aims.iter().filter(|aim| aim.immunity.is_none() && aim.attack.is_none());
        let damage = action.damage.as_ref().filter(|_| reached().any(|aim| !aim.heals));
        let healing = action.healing.as_ref().filter(|_| reached().any(|aim| aim.heals));
        for dice in damage.into_iter().chain(healing) {
            once(&mut rolled, action, dice, table)?;
        }
        let fates = decide(by, &aims, table)?;
        for (at, fate) in targets.iter().zip(fates) {
            self.turn_to(&at.id, table);
            table.roll_for(by);
            self.land(by, action, &at.id, fate, &mut rolled, table)?;
        }
        Ok(())
    }

    fn land(
        &mut self,
        by: &CreatureId,
        action: &Action,
        on: &CreatureId,
        fate: Fate,
        rolled: &mut Vec<(Damage, Damage)>,
        table: &mut Table<'_>,
    ) -> Step {
        fate.rolls.into_iter().for_each(|roll| table.tell(roll));
        if action.traits.has("melee") {
            self.end_marks(on, Mark::OpenToNextMelee, Some(by), table)?;
        }
        if let Some(reason) = fate.stopped {
            table.note(reason);
            return Ok(());
        }
        let mut outcome = fate.deciding.map(|degree| action.outcomes[degree].clone());
        let more = outcome.as_mut().and_then(|it| it.damage.take_if(|dice| !dice.is_healing()));
        if let Some(healing) = action.healing.as_ref().filter(|_| fate.heals) {
            let amount = once(rolled, action, healing, table)?.amount();
            self.get_mut(on)?.heal(amount, table)?;
        } else if fate.damage.is_none() && action.leaves_damage_open() {
            table.note("The table settles how much of the damage this takes.");
        }
        let spares_persistent = outcome.as_ref().is_some_and(|it| it.spares_persistent);
        if let Some(mut blow) = blow(action, fate.damage, spares_persistent, more, rolled, table)? {
            blow.critical |=
                action.save.is_some() && fate.deciding == Some(Degree::CriticalFailure);
            self.hurt(on, &blow, &action.traits, table)?;
        }
        match (action.grip, fate.attack) {
            (Some(Grip::Takes), _) => self.end_marks(on, Mark::Held, Some(by), table)?,
            (Some(Grip::Escapes), Some(degree)) if degree.succeeded() => {
                self.turn_to(by, table);
                self.get_mut(by)?.break_free(table);
            }
            _ => {}
        }
        if let Some(outcome) = &outcome {
            self.bring(by, action, outcome, on, table)?;
        }
        if let Some(effect) = &action.effect {
            self.put_effect(by, &action.name, effect, on, table)?;
        }
        if fate.attack == Some(Degree::CriticalFailure) && !action.backfires.is_empty() {
            self.turn_to(by, table);
            let options = action.backfires.iter().map(|outcome| (outcome.summary(), outcome));
            let outcome = table.choose("What does the target do?", options)?;
            self.bring(on, action, outcome, by, table)?;
        }
        Ok(())
    }

    /// Puts all of `outcome` but its share on a creature.
    pub(crate) fn bring(
        &mut self,
        by: &CreatureId,
        action: &Action,
        outcome: &Outcome,
        on: &CreatureId,
        table: &mut Table<'_>,
    ) -> Step {
        if let Some(dice) = &outcome.damage {
            let name = if dice.is_healing() { HEALING } else { MORE_DAMAGE };
            let rolled = table.damage_or_number(name, dice)?;
            if rolled.is_healing() {
                self.get_mut(on)?.heal(rolled.amount(), table)?;
            } else {
                self.hurt(on, &rolled, &action.traits, table)?;
            }
        }
        if !is_default(&outcome.conditions) {
            self.get_mut(on)?.gain(&outcome.conditions, table)?;
        }
        for effect in &outcome.effects {
            self.put_effect(by, &action.name, effect, on, table)?;
        }
        if !outcome.text.is_empty() {
            table.note(&outcome.text);
        }
        Ok(())
    }

    /// Deals damage that is already rolled.
    pub(crate) fn hurt(
        &mut self,
        on: &CreatureId,
        blow: &Damage,
        traits: &Traits,
        table: &mut Table<'_>,
    ) -> Step {
        let target = self.get_mut(on)?;
        let may_block = traits.has("attack") && target.has_shield_block();
        let taken = target.take_blow(blow, traits, may_block, table)?;
        self.wounds.extend((taken > 0).then(|| (on.clone(), taken)));
        Ok(())
    }
}

/// Makes every d20 roll. The saves are asked for together.
fn decide(by: &CreatureId, aims: &[Aim<'_>], table: &mut Table<'_>) -> Step<Vec<Fate>> {
    let mut fates = Vec::new();
    for aim in aims {
        let mut fate = Fate { stopped: aim.immunity.clone(), heals: aim.heals, ..Fate::default() };
        let mut roll = |attempt: &Option<Attempt>, fate: &mut Fate| -> Step<Option<Degree>> {
            let Some(attempt) = attempt.as_ref().filter(|_| fate.stopped.is_none()) else {
                return Ok(None);
            };
            fate.rolls.extend(table.untold_checks(&[(by, attempt)])?);
            Ok(fate.rolls.last().and_then(CheckRoll::degree))
        };
        if roll(&aim.flat_check, &mut fate)?.is_some_and(|degree| !degree.succeeded()) {
            fate.stopped = Some("It does not find its target.".into());
        }
        fate.attack = roll(&aim.attack, &mut fate)?;
        fates.push(fate);
    }
    let save_of = |(aim, fate): (&Aim<'_>, &Fate)| {
        aim.save_after(fate.attack).filter(|_| fate.stopped.is_none())
    };
    let saves: Vec<_> = aims.iter().zip(&fates).map(save_of).collect();
    let asked = aims.iter().zip(&saves).filter_map(|(aim, save)| Some((aim.id, save.as_ref()?)));
    let mut rolls = table.untold_checks(&asked.collect::<Vec<_>>())?.into_iter();
    for ((aim, fate), save) in aims.iter().zip(&mut fates).zip(&saves) {
        let roll = save.as_ref().and_then(|_| rolls.next());
        let save = roll.as_ref().and_then(CheckRoll::degree);
        fate.rolls.extend(roll);
        fate.deciding = aim.deciding(fate.attack, save);
        fate.damage = aim.damage(fate.attack, save).map(|(dice, portion)| (dice.clone(), portion));
    }
    Ok(fates)
}

/// A target's `portion` of the action's dice and the `more` that its degree brings are one blow,
/// which meets each defence once.
fn blow(
    action: &Action,
    portion: Option<(Damage, Portion)>,
    spares_persistent: bool,
    more: Option<Damage>,
    rolled: &mut Vec<(Damage, Damage)>,
    table: &mut Table<'_>,
) -> Step<Option<Damage>> {
    let mut blow = None;
    if let Some((dice, portion)) = portion {
        blow = portion
            .of(&once(rolled, action, &dice, table)?)
            .and_then(|all| all.without(|part| spares_persistent && !part.is_at_once()));
        table.mark_applied();
        if portion == Portion::Splash {
            table.note("Only the splash lands.");
        }
    }
    if let Some(dice) = more {
        let more = table.damage_or_number(MORE_DAMAGE, &dice)?;
        blow = Some(blow.map_or(Ok(more.clone()), |first| first.and(&more))?);
    }
    Ok(blow.map(|blow| blow.gathered()))
}

/// What `dice` came to, rolling them unless they are among those `rolled`. Healing and damage of
/// the same dice are one roll.
fn once(
    rolled: &mut Vec<(Damage, Damage)>,
    action: &Action,
    dice: &Damage,
    table: &mut Table<'_>,
) -> Step<Damage> {
    let is_same = |known: &Damage| known == dice || known.as_healing() == *dice;
    if let Some((_, result)) = rolled.iter().find(|(known, _)| is_same(known)) {
        return Ok(result.clone());
    }
    let result = table.damage(&dice_name(action, dice), dice)?.result();
    rolled.push((dice.clone(), result.clone()));
    Ok(result)
}

fn dice_name(action: &Action, dice: &Damage) -> String {
    if dice.is_healing() { HEALING.into() } else { format!("{} damage", action.name) }
}

/// One roll serves for both the damage and the healing, where they have the same dice.
fn roll_for_anyone(action: &Action, table: &mut Table<'_>) -> Step {
    let mut first: Option<DamageRoll> = None;
    for dice in action.each_dice() {
        let same = first.take().filter(|roll| roll.damage.dice().eq(dice.dice()));
        let settled = same.map(|roll| dice.showing(&roll.faces));
        first = Some(table.damage(&dice_name(action, dice), settled.as_ref().unwrap_or(dice))?);
    }
    Ok(())
}

fn leave_to_the_table(action: &Action, table: &mut Table<'_>) -> Step {
    if let Some(Attack { modifiers, against, adjustment, .. }) = &action.attack {
        let attempt = adjustment.apply(Attempt::new(&action.name, modifiers.clone()));
        let (attempt, to_reach) = match against {
            Against::Ac => (attempt, Some("AC".into())),
            Against::DcOf(check) => (attempt, Some(format!("{check} DC"))),
            Against::Dc(dc) => (attempt.against(dc.get()), None),
        };
        table.check(&attempt)?;
        if let Some(to_reach) = to_reach {
            table.note(format!("Compare that with the target’s {to_reach}."));
        }
    }
    roll_for_anyone(action, table)?;
    let mut who_saves = action.healing.is_none().then_some("Each target");
    if action.healing.is_some() && action.damage.is_some() {
        table.note(if action.hurts_the_living() {
            "It hurts the living, and heals the undead."
        } else {
            "It heals the living, and hurts the undead."
        });
        who_saves = Some("Each target that it hurts");
    }
    if let Some((SavingThrow { save, dc, is_basic }, who)) = action.save.zip(who_saves) {
        let basic = if is_basic { "basic " } else { "" };
        table.note(format!("{who} makes a {basic}{save} save against DC {dc}."));
    }
    for &degree in Degree::ALL.iter().rev() {
        let summary = action.outcomes[degree].summary();
        if !summary.is_empty() {
            table.note(format!("{degree}: {summary}"));
        }
    }
    Ok(())
}

impl Action {
    /// Whether it has dice and a save, and nothing says what share of them each degree takes.
    pub(super) fn leaves_damage_open(&self) -> bool {
        let is_unsaid = |&degree: &Degree| self.outcomes[degree].share.is_none();
        self.damage.is_some()
            && self.save.is_some_and(|throw| !throw.is_basic)
            && Degree::ALL.iter().all(is_unsaid)
    }
}
