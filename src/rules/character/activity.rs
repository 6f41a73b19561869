//! What any character does or suffers.

use super::{
    Amount, Condition, ConditionName, Creature, HeroPoints, Reactions, Repair, SheetEffect, Shield,
    Treatment, turn,
};
use crate::rules::{
    Ranged, Traits,
    dice::{Damage, DamagePart, Step, Table},
    refuse,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    /// Any dice in it are rolled first.
    Damage(Damage),
    Heal(Damage),
    SetTemporaryHp(Damage),
    BeTreated(Treatment),
    Rest,
    Refocus,
    StartTurn,
    EndTurn,
    /// A value of 0 ends it.
    SetCondition(Condition, i32),
    EndPersistent(usize),
    SetHeroPoints(HeroPoints),
    StartEffect(Box<SheetEffect>),
    EndEffect(String),
    RaiseShield,
    LowerShield,
    RepairShield(Repair),
}

impl Activity {
    /// Damage or healing, as `rolled` says that it is.
    pub(crate) fn applying(rolled: Damage) -> Self {
        if rolled.is_healing() { Self::Heal(rolled) } else { Self::Damage(rolled) }
    }

    /// Its name in the log and in the Undo menu.
    pub(crate) fn title(&self) -> String {
        match self {
            Self::Damage(damage) if damage.plain().is_some() => format!("Take {damage} damage"),
            Self::Damage(damage) => format!("Take {damage}"),
            Self::Heal(healing) => match healing.at_once() {
                Some(formula) => format!("Heal {formula}"),
                None => "Heal".into(),
            },
            Self::SetTemporaryHp(_) => "Temporary HP".into(),
            Self::BeTreated(_) => "Treat Wounds".into(),
            Self::Rest => "A night’s rest".into(),
            Self::Refocus => "Refocus".into(),
            Self::StartTurn => "Start turn".into(),
            Self::EndTurn => "End turn".into(),
            Self::SetCondition(condition, _) => format!("Set {condition}"),
            Self::EndPersistent(_) => "End persistent damage".into(),
            Self::SetHeroPoints(_) => "Set Hero Points".into(),
            Self::StartEffect(effect) => effect.name.clone(),
            Self::EndEffect(name) => format!("End {name}"),
            Self::RaiseShield => "Raise a Shield".into(),
            Self::LowerShield => "Lower the shield".into(),
            Self::RepairShield(_) => "Repair".into(),
        }
    }

    pub(crate) fn perform(&self, who: &mut impl Reactions, table: &mut Table<'_>) -> Step {
        let (may_block, creature) = (who.may_block(), who.creature_mut());
        creature.allows(self)?;
        match self {
            Self::Damage(damage) => {
                let blow = table.damage_or_number("Damage", damage)?;
                // What is dealt by hand is taken for a hit.
                let traits = Traits::from_iter(["attack"]);
                let taken = creature.take_blow(&blow, &traits, may_block, table)?;
                who.react(taken, table)?;
            }
            Self::Heal(healing) => {
                let amount = table.damage_or_number("Healing", &healing.as_healing())?.amount();
                creature.heal(amount, table)?;
            }
            Self::SetTemporaryHp(dice) => {
                let amount = table.damage_or_number("Temporary HP", dice)?.amount();
                creature.set_temporary_hp(Amount::new(amount), table);
            }
            Self::BeTreated(treatment) => treatment.give(who, table)?,
            Self::Rest => rest(who, table)?,
            Self::StartTurn => {
                let told = table.told();
                creature.start_turn(table)?;
                if table.told() == told {
                    table.note("The turn starts.");
                }
            }
            Self::EndTurn => {
                let told = table.told();
                turn::end_turn(who, table)?;
                if table.told() == told {
                    table.note("The turn ends.");
                }
            }
            Self::Refocus => {
                let before = creature.sheet.focus_points();
                creature.sheet.focus_spent = Ranged::new(creature.sheet.focus_spent.get() - 1);
                table.note(format!(
                    "Focus Points {before} → {}, after ten minutes.",
                    creature.sheet.focus_points()
                ));
            }
            Self::SetCondition(condition, value) => {
                let hp = creature.stats().hp();
                let is_gained = *value > 0 && creature.conditions.value_of(condition) == 0;
                let gained =
                    creature.as_gained(&[(condition.clone(), *value)].into_iter().collect());
                let value = if is_gained { gained.value_of(condition) } else { *value };
                creature.change_condition(condition.clone(), value, table);
                creature.report_hp(hp, table)?;
            }
            Self::EndPersistent(index) => creature.end_persistent(*index, table),
            Self::SetHeroPoints(points) => {
                let before = std::mem::replace(&mut creature.sheet.hero_points, *points);
                table.note(format!("Hero Points {before} → {points}."));
            }
            Self::StartEffect(effect) => creature.start_effect(effect, table),
            Self::EndEffect(name) => creature.end_effects(|effect| effect.name == *name, table),
            Self::RaiseShield | Self::LowerShield => {
                let before = creature.stats().ac().total();
                if let Some(shield) = &mut creature.sheet.build.shield {
                    shield.raised = *self == Self::RaiseShield;
                }
                table.note(format!("AC {before} → {}.", creature.stats().ac().total()));
            }
            Self::RepairShield(repair) => repair.make(creature, table)?,
        }
        Ok(())
    }
}

impl Creature {
    /// Refuses an activity that is not possible now. Its button gives the same reason.
    pub(crate) fn allows(&self, activity: &Activity) -> Result<(), String> {
        match activity {
            Activity::Damage(damage) | Activity::Heal(damage) => {
                self.is_alive()?;
                let is_nothing =
                    |part: &DamagePart| part.formula.dice_count() == 0 && part.amount() <= 0;
                refuse(damage.parts().iter().all(is_nothing), "Type an amount above 0 first.")
            }
            Activity::Rest => {
                self.is_alive()?;
                let is_dying = self.conditions.has(ConditionName::Dying);
                refuse(is_dying, format!("{} cannot rest while Dying.", self.name))
            }
            Activity::SetTemporaryHp(_)
            | Activity::BeTreated(_)
            | Activity::StartTurn
            | Activity::StartEffect(_) => self.is_alive(),
            Activity::Refocus => {
                self.can_act()?;
                refuse(self.sheet.focus_spent.get() == 0, "No Focus Point is spent.")
            }
            Activity::RaiseShield => {
                self.can_move()?;
                self.shield()?.can_raise()
            }
            Activity::RepairShield(_) => {
                let shield = self.shield()?;
                refuse(shield.damage.get() == 0, "The shield is whole.")?;
                refuse(shield.hp_left() == 0, "A destroyed shield is past repair.")
            }
            Activity::EndEffect(name) => {
                refuse(self.sheet.standing.has(name), "It lasts for as long as its cause does.")
            }
            Activity::EndTurn
            | Activity::SetCondition(..)
            | Activity::EndPersistent(_)
            | Activity::SetHeroPoints(_)
            | Activity::LowerShield => Ok(()),
        }
    }

    fn shield(&self) -> Result<&Shield, String> {
        self.sheet.build.shield.as_ref().ok_or_else(|| format!("{} has no shield.", self.name))
    }
}

fn rest(who: &mut impl Reactions, table: &mut Table<'_>) -> Step {
    let told = table.told();
    if who.may_sleep(table)? {
        who.creature_mut().sleep(table)?;
        who.after_sleep(table);
    }
    who.creature_mut().start_a_day(table);
    who.new_day(table);
    if table.told() == told {
        table.note("Nothing changes.");
    }
    Ok(())
}
