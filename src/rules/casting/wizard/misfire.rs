//! A misfire, and the chain of held spells that it sets off.

use super::{HELD, STRAIN};
use crate::rules::{
    casting::{Caster, SpellLevel, SpellRef, blast::Blast, caster::success_chance},
    character::{Attribute, ConditionName},
    dice::{Attempt, Step, Table},
    refuse,
    words::{self, percent},
};

/// What a misfire comes to, once it has begun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::rules::casting) struct ChainOdds {
    /// The chance that at least one more spell goes off.
    pub(in crate::rules::casting) spreads: f64,
    pub(in crate::rules::casting) mean_damage: f64,
    pub(in crate::rules::casting) most_damage: i32,
}

/// The spell that a misfire starts with.
#[derive(Clone, Copy)]
pub(in crate::rules::casting) enum Spark {
    BeingMemorised(SpellLevel),
    HighestHeld,
    AnyHeld,
}

#[derive(Clone, Copy, PartialEq)]
enum Release {
    OnTheWizard,
    Directed { stands_in_it: bool },
    SomethingElse,
}

impl Caster {
    pub(super) fn strain_check(&self) -> Attempt {
        let modifiers = self.creature().stats().attribute_check(Attribute::Intelligence);
        Attempt::new("Intelligence Check", modifiers).against(self.track(STRAIN))
    }

    pub(super) fn holds_any(&self) -> Result<(), String> {
        refuse(self.stock(HELD).is_empty(), "No spell is held in mind.")
    }

    pub(in crate::rules::casting) fn chain_odds(&self, spark: Spark) -> ChainOdds {
        let levels = || self.stock(HELD).iter().map(|spell| spell.level.get());
        let (held, sum) = (levels().count() as i32, levels().sum::<i32>());
        let (first, others, all) = match spark {
            Spark::BeingMemorised(level) => (f64::from(level.get()), held, sum + level.get()),
            Spark::HighestHeld => (f64::from(levels().max().unwrap_or(0)), held - 1, sum),
            Spark::AnyHeld => (f64::from(sum) / f64::from(held.max(1)), held - 1, sum),
        };
        // Each link holds with the same chance, and sets off a spell of the mean level.
        let link = 1.0 - success_chance(Some(&self.strain_check()));
        let links: f64 = (1..=others).map(|length| link.powi(length)).sum();
        let mean_level = (f64::from(all) - first) / f64::from(others.max(1));
        let multiplier = self.multiplier(Attribute::Intelligence);
        ChainOdds {
            spreads: if others > 0 { link } else { 0.0 },
            mean_damage: (first + links * mean_level) * f64::from(multiplier),
            most_damage: all * multiplier,
        }
    }

    pub(super) fn misfire_text(&self, spark: Spark) -> String {
        let ChainOdds { spreads, mean_damage, most_damage } = self.chain_odds(spark);
        if spreads == 0.0 {
            return format!("A misfire, for {mean_damage:.0} damage.");
        }
        format!(
            "A misfire, for {mean_damage:.1} damage on average and {most_damage} at most. It sets \
             off more spells {} of the time.",
            percent(spreads, 0)
        )
    }

    /// Takes one of the held spells that are `eligible` out of the mind, at random.
    pub(super) fn draw_held(
        &mut self,
        eligible: impl Fn(&SpellRef) -> bool,
        table: &mut Table<'_>,
    ) -> Step<SpellRef> {
        let held = self.stock(HELD).iter().filter(|spell| eligible(spell));
        let spell =
            table.draw("Which held spell goes off?", held.map(|spell| (spell, spell.clone())))?;
        self.take(HELD, &spell);
        Ok(spell)
    }

    /// Only the misfire of a spell that `was_held` can be directed.
    pub(super) fn misfire(
        &mut self,
        first: &SpellRef,
        was_held: bool,
        table: &mut Table<'_>,
    ) -> Step {
        table.alarm(format!("{first} misfires."));
        let (mut levels, mut freed) = (first.level.get(), i32::from(was_held));
        let link = Attempt { name: "Intelligence to end the chain".into(), ..self.strain_check() };
        while self.holds_any().is_ok() && !self.resolve(link.clone(), table)?.succeeded() {
            let next = self.draw_held(|_| true, table)?;
            table.alarm(format!("{next} goes off too."));
            levels += next.level.get();
            freed += 1;
        }
        self.raise(STRAIN, -freed, table);
        self.explode(first, levels, was_held, table)
    }

    fn explode(
        &mut self,
        first: &SpellRef,
        levels: i32,
        can_direct: bool,
        table: &mut Table<'_>,
    ) -> Step {
        let damage = levels * self.multiplier(Attribute::Intelligence);
        let mut blast = Blast { name: "Misfire", spell: first, amount: damage, reach: None };
        let felt = self.blast_damage(&blast).amount();
        let drained = self.creature().conditions.value(ConditionName::Drained) + levels;
        let hp_drained = levels * self.level();
        let fatal = self.creature().stats().max_hp() <= hp_drained;
        let price = if fatal {
            format!("Drained {drained}, which is fatal")
        } else {
            format!("Drained {drained}, for {hp_drained} HP")
        };
        let directed = [
            (format!("Direct it and stand clear: {price}"), false),
            (format!("Direct it and stand in it: {felt} damage and {price}"), true),
        ]
        .map(|(label, stands_in_it)| (label, Release::Directed { stands_in_it }));
        let options = [(format!("It explodes: take {felt} damage"), Release::OnTheWizard)]
            .into_iter()
            .chain(directed.into_iter().filter(|_| can_direct))
            .chain([("The GM has something else in mind".into(), Release::SomethingElse)]);
        let release = table
            .choose(format!("{} break loose.", words::count(levels, "spell level")), options)?;
        if release == Release::SomethingElse {
            table.hand_to_gm("The misfire does not explode. Anything could happen.");
            return Ok(());
        }
        blast.reach = (release != Release::OnTheWizard).then(|| 15 * self.level());
        let explosion = self.blast(&blast, table)?;
        if release != Release::OnTheWizard {
            let hp = self.creature().stats().hp();
            self.creature_mut().set_condition(ConditionName::Drained.into(), drained);
            table.note(format!("Drained {} → {drained}.", drained - levels));
            if fatal {
                table.alarm(format!("{} crumbles to dust.", self.creature().name));
                self.creature_mut().die(table);
            }
            self.creature_mut().report_hp(hp, table)?;
        }
        if release != (Release::Directed { stands_in_it: false }) {
            self.creature_mut().take_damage(explosion, table)?;
        }
        Ok(())
    }
}
