//! The actions that a sheet gives: its strikes, its abilities and its consumables.

use super::{Action, Against, Attack, Cost, SavingThrow};
use crate::rules::{
    Check, Degree, Keyword, Modifier, Modifiers, Traits,
    character::{Ability, Creature, Item, Stat, StatBlock, Strike, magic::AttackOrSave},
    dice::{Damage, DamageType},
};

impl Action {
    pub(crate) fn named(name: impl Into<String>, cost: Cost) -> Self {
        Self { name: name.into(), cost, ..Self::default() }
    }

    /// With the repeat penalty of the attacks that `by` has made this turn.
    pub(crate) fn strike(by: &Creature, strike: &Strike) -> Self {
        let stats = by.stats();
        let critical = stats.damage(strike, true).zip(stats.undoubled_critical(strike));
        let modifiers = stats.attack(strike, by.attacks_made());
        let mut action = Self {
            traits: strike.all_traits(),
            level: stats.true_level(),
            attack: Some(Attack {
                modifiers,
                counts_as: 1,
                critical: critical.map(Into::into),
                ..Attack::default()
            }),
            damage: stats.damage(strike, false),
            ..Self::named(&strike.name, Cost::Actions(1))
        };
        // Its totals are tempered already, and give no reasons.
        if let Some(dice) = &strike.damage {
            stats.involving(&action.traits).tempered(dice, &mut action.reasons);
        }
        action.outcomes[Degree::CriticalSuccess] = strike.critical_hit.clone();
        for degree in [Degree::Success, Degree::CriticalSuccess] {
            let text = &mut action.outcomes[degree].text;
            for rider in &strike.riders {
                *text = format!("{text} The hit brings {rider}.").trim_start().into();
            }
        }
        action
    }

    pub(crate) fn ability(by: &Creature, ability: &Ability) -> Result<Self, String> {
        let cost = Cost::read(&ability.actions).unwrap_or_default();
        if !ability.strike.is_empty() {
            return Self::with_a_strike(by, ability, cost);
        }
        let has_an_area = !ability.area.is_empty();
        let implied = [
            (ability.limited || ability.recharge.is_some(), StatBlock::LIMITED),
            (has_an_area, "area"),
            (!has_an_area, Self::PERSONAL),
        ];
        let traits = (ability.traits.clone())
            .with(implied.into_iter().filter_map(|(holds, name)| holds.then_some(name)))
            .with(ability.dice.iter().flat_map(Damage::parts).take(1).map(|part| part.kind.key()));
        let stats = by.stats().involving(&traits);
        let dc = stats.ability_dc(ability).total();
        let attack = || Modifiers::from_iter([Modifier::untyped("its DC less 10", dc - 10)]);
        let dice = ability.dice.as_ref().map(|dice| stats.with_bonus(dice, Stat::AbilityDamage));
        let action = Self {
            level: stats.true_level(),
            outcomes: ability.outcomes.clone(),
            effect: ability.effect.clone(),
            traits,
            ..Self::named(&ability.name, cost)
        };
        Ok(action.with_dice(dice).against(by, ability.defence, dc, attack).tempered(by))
    }

    /// A feat such as Vicious Swing, whose dice are added to a strike's.
    fn with_a_strike(by: &Creature, ability: &Ability, cost: Cost) -> Result<Self, String> {
        let strikes = by.stats().strikes();
        let strike =
            strikes.iter().find(|one| one.name == ability.strike || one.key() == ability.strike);
        let strike =
            strike.ok_or_else(|| format!("{} has no {} strike.", by.name, ability.strike))?;
        let mut action = Self::strike(by, &strike.adding(ability.dice.as_ref()));
        (action.name, action.cost) = (ability.name.clone(), cost);
        if let Some(attack) = &mut action.attack {
            attack.counts_as = ability.attacks.get();
        }
        for &degree in Degree::ALL {
            action.outcomes[degree].add(&ability.outcomes[degree]);
        }
        Ok(action)
    }

    pub(crate) fn item(by: &Creature, item: &Item) -> Self {
        let action =
            Self { traits: item.traits.clone(), ..Self::named(&item.name, Cost::Actions(1)) };
        action.with_dice(item.dice.clone()).tempered(by)
    }

    /// With all its dice as the effects on `by` leave them.
    pub(crate) fn tempered(mut self, by: &Creature) -> Self {
        let stats = by.stats().involving(&self.traits);
        let mut temper = |dice: &mut Option<Damage>| {
            *dice = dice.as_ref().and_then(|dice| stats.tempered(dice, &mut self.reasons));
        };
        temper(&mut self.damage);
        Degree::ALL.iter().for_each(|&degree| temper(&mut self.outcomes[degree].damage));
        self
    }

    /// Of all that it may deal.
    pub(super) fn damage_types(&self) -> impl Iterator<Item = DamageType> {
        let more = Degree::ALL.iter().flat_map(|&degree| &self.outcomes[degree].damage);
        self.damage.iter().chain(more).flat_map(Damage::parts).map(|part| part.kind)
    }

    /// Any check against any DC of a target.
    pub(crate) fn check(by: &Creature, check: &Check, against: Against) -> Self {
        let attack = Attack { modifiers: by.stats().check(check), against, ..Attack::default() };
        Self { attack: Some(attack), ..Self::named(check.to_string(), Cost::Actions(1)) }
    }

    pub(crate) fn with_dice(mut self, dice: Option<Damage>) -> Self {
        match dice {
            Some(dice) if dice.is_healing() => self.healing = Some(dice),
            dice => self.damage = dice,
        }
        self
    }

    /// With the attack or the save that `defence` names. The attack trait beside a save gives both.
    pub(crate) fn against(
        mut self,
        by: &Creature,
        defence: Option<AttackOrSave>,
        dc: i32,
        attack: impl FnOnce() -> Modifiers,
    ) -> Self {
        let Some(defence) = defence else { return self };
        self.save = defence.save().map(|(save, is_basic)| SavingThrow { save, dc, is_basic });
        if self.save.is_none() || (self.traits.has("attack") && self.traits.has("spell")) {
            let mut modifiers = attack();
            modifiers.extend(by.repeat_penalty());
            // Only its text says so, and none of its published data.
            let worsens_the_save = self.name.eq_ignore_ascii_case("Disintegrate");
            self.attack =
                Some(Attack { modifiers, counts_as: 1, worsens_the_save, ..Attack::default() });
            self.traits = Traits::with(self.traits, ["attack"]);
        }
        self
    }
}
