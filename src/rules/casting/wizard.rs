//! The wizard: spells held in the mind like ammunition, which can go off.

use serde::{Deserialize, Serialize};

use super::{
    CastOdds, Caster, Setting, SpellLevel, SpellRef, Stock, System, Track,
    caster::{announce, success_chance},
    grade, spell_level_dc,
};
use crate::rules::{
    Degree, Skill,
    character::{Amount, Attribute, ConditionName},
    dice::{Attempt, Step, Table, refuse},
    is_default,
    words::{self, percent},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Wizard {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) strain: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) held: Vec<SpellRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) scrolls: Vec<SpellRef>,
}

/// What a misfire comes to, once it has begun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ChainOdds {
    /// The chance that at least one more spell goes off.
    pub(super) spreads: f64,
    pub(super) mean_damage: f64,
    pub(super) most_damage: i32,
}

/// The spell that a misfire starts with.
#[derive(Clone, Copy)]
pub(super) enum Spark {
    BeingMemorised(SpellLevel),
    HighestHeld,
    AnyHeld,
}

#[derive(Clone, Copy, PartialEq)]
enum Blast {
    OnTheWizard,
    Directed { stands_in_it: bool },
    SomethingElse,
}

impl Caster {
    /// The least damage that is a Tremendous Hit.
    pub(crate) fn tremendous_damage(&self) -> i32 {
        ((self.character.stats().max_hp() + 3) / 4).max(1)
    }

    pub(super) fn memorising_check(&self, level: SpellLevel) -> Attempt {
        self.skill_check(Skill::Arcana, spell_level_dc(level) + self.track(Track::Strain))
    }

    fn strain_check(&self) -> Attempt {
        let modifiers = self.character.stats().attribute_check(Attribute::Intelligence);
        Attempt::new("Intelligence Check", modifiers).against(self.track(Track::Strain))
    }

    fn backlash(&self, level: SpellLevel) -> i32 {
        level.get() * if self.rules.has(Setting::DoubleBacklash) { 2 } else { 1 }
    }

    pub(super) fn chain_odds(&self, spark: Spark) -> ChainOdds {
        let levels = || self.stock(Stock::Held).iter().map(|spell| spell.level.get());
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

    fn misfire_text(&self, spark: Spark) -> String {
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

    pub(super) fn forecast_memorising(&self, spell: &SpellRef) -> Result<CastOdds, String> {
        self.within_reach(spell.level)?;
        let level = spell.level.get();
        let backlash = self.backlash(spell.level);
        let texts = [
            self.misfire_text(Spark::BeingMemorised(spell.level)),
            format!("Strain rises by {level}. It Fizzles, or is held for {backlash} Backlash."),
            format!("Held. Strain rises by {}.", (level + 1) / 2),
            "Held. Strain rises by 1.".into(),
        ];
        let risks =
            vec![format!("It takes {}, unaware of all else.", words::count(level, "minute"))];
        Ok(CastOdds { risks, ..CastOdds::of(Some(&self.memorising_check(spell.level)), texts) })
    }

    pub(super) fn memorise(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let degree = self.resolve(self.memorising_check(spell.level), table)?;
        let strain = match degree {
            Degree::CriticalSuccess => 1,
            Degree::Success => (spell.level.get() + 1) / 2,
            Degree::Failure => spell.level.get(),
            Degree::CriticalFailure => return self.misfire(spell, false, table),
        };
        self.raise(Track::Strain, strain, table);
        if degree.succeeded() || self.keeps_by_backlash(spell, table)? {
            self.put(Stock::Held, spell);
            table.note(format!("{} is held in mind.", spell.name));
        }
        Ok(())
    }

    fn keeps_by_backlash(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step<bool> {
        let damage = self.backlash(spell.level);
        let keep = format!("Keep it, for {damage} Backlash");
        let prompt = format!("{} is slipping.", spell.name);
        let keeps = table.choose(prompt, [("Let it Fizzle", false), (&keep, true)])?;
        if keeps {
            table.note(format!("Backlash: {damage} mental damage."));
            self.character.take_damage(damage, table)?;
        } else {
            table.note(format!("{} Fizzles.", spell.name));
        }
        Ok(keeps)
    }

    pub(super) fn forecast_release(&self, spell: &SpellRef) -> Result<CastOdds, String> {
        self.holds(Stock::Held, spell, "Memorise it first.")?;
        Ok(CastOdds::certain("Cast in at most 2 actions. Strain falls by 1."))
    }

    pub(super) fn release(&mut self, spell: &SpellRef, table: &mut Table<'_>) {
        announce(spell, table);
        self.raise(Track::Strain, -1, table);
    }

    /// Damage other than Backlash or a misfire, which may jog a wizard's spells loose.
    pub(super) fn wizard_is_hit(&mut self, amount: i32, table: &mut Table<'_>) -> Step {
        let is_wizard = self.casting().systems.contains(&System::Wizard);
        if is_wizard && amount >= self.tremendous_damage() && self.holds_any().is_ok() {
            table.alarm("A Tremendous Hit.");
            self.tremendous_hit(table)?;
        }
        Ok(())
    }

    fn holds_any(&self) -> Result<(), String> {
        refuse(self.stock(Stock::Held).is_empty(), "No spell is held in mind.")
    }

    pub(super) fn forecast_hit(&self) -> Result<CastOdds, String> {
        self.holds_any()?;
        let (slip, fine) = ("One spell Fizzles, or is kept for Backlash.", "No harm.");
        let texts = [&self.misfire_text(Spark::AnyHeld), slip, fine, fine];
        Ok(CastOdds::of(Some(&self.strain_check()), texts))
    }

    pub(super) fn tremendous_hit(&mut self, table: &mut Table<'_>) -> Step {
        match self.resolve(self.strain_check(), table)? {
            Degree::CriticalSuccess | Degree::Success => table.note("The spells hold."),
            Degree::Failure => {
                let spell =
                    table.choose("Which spell is shaken loose?", self.options(Stock::Held))?;
                if !self.keeps_by_backlash(&spell, table)? {
                    self.take(Stock::Held, &spell);
                    self.raise(Track::Strain, -1, table);
                }
            }
            Degree::CriticalFailure => {
                let spell = self.draw_held(|_| true, table)?;
                self.misfire(&spell, true, table)?;
            }
        }
        Ok(())
    }

    fn surprise_check(&self) -> Option<Attempt> {
        self.flat_check("Surprise flat check", 1)
    }

    pub(super) fn forecast_surprise(&self) -> Result<CastOdds, String> {
        self.holds_any()?;
        let misfire = &*self.misfire_text(Spark::HighestHeld);
        Ok(CastOdds::of(self.surprise_check().as_ref(), [misfire, misfire, "No harm.", "No harm."]))
    }

    pub(super) fn surprise(&mut self, table: &mut Table<'_>) -> Step {
        if self.resolve(self.surprise_check(), table)?.succeeded() {
            table.note("The spells hold.");
            return Ok(());
        }
        let highest = self.stock(Stock::Held).iter().map(|spell| spell.level).max();
        let spell = self.draw_held(|spell| Some(spell.level) == highest, table)?;
        self.misfire(&spell, true, table)
    }

    /// Takes one of the held spells that are `eligible` out of the mind, at random.
    fn draw_held(
        &mut self,
        eligible: impl Fn(&SpellRef) -> bool,
        table: &mut Table<'_>,
    ) -> Step<SpellRef> {
        let held = self.stock(Stock::Held).iter().filter(|spell| eligible(spell));
        let spell =
            table.draw("Which held spell goes off?", held.map(|spell| (spell, spell.clone())))?;
        self.take(Stock::Held, &spell);
        Ok(spell)
    }

    /// Only the misfire of a spell that `was_held` can be directed.
    fn misfire(&mut self, first: &SpellRef, was_held: bool, table: &mut Table<'_>) -> Step {
        table.alarm(format!("{first} misfires."));
        let (mut levels, mut freed) = (first.level.get(), i32::from(was_held));
        let link = Attempt { name: "Intelligence to end the chain".into(), ..self.strain_check() };
        while self.holds_any().is_ok() && !self.resolve(link.clone(), table)?.succeeded() {
            let next = self.draw_held(|_| true, table)?;
            table.alarm(format!("{next} goes off too."));
            levels += next.level.get();
            freed += 1;
        }
        self.raise(Track::Strain, -freed, table);
        self.explode(levels, was_held, table)
    }

    fn explode(&mut self, levels: i32, can_direct: bool, table: &mut Table<'_>) -> Step {
        let damage = levels * self.multiplier(Attribute::Intelligence);
        let drained = self.character.conditions.value(ConditionName::Drained) + levels;
        let fatal = self.character.stats().max_hp() <= levels * self.level();
        let price = format!("Drained {drained}{}", if fatal { ", which is fatal" } else { "" });
        let directed = [
            (format!("Direct it and stand clear: {price}"), false),
            (format!("Direct it and stand in it: {damage} damage and {price}"), true),
        ]
        .map(|(label, stands_in_it)| (label, Blast::Directed { stands_in_it }));
        let options = [(format!("It explodes: take {damage} damage"), Blast::OnTheWizard)]
            .into_iter()
            .chain(directed.into_iter().filter(|_| can_direct))
            .chain([("The GM has something else in mind".into(), Blast::SomethingElse)]);
        let blast = table
            .choose(format!("{} break loose.", words::count(levels, "spell level")), options)?;
        if blast == Blast::SomethingElse {
            table.hand_to_gm("The misfire does not explode. Anything could happen.");
            return Ok(());
        }
        let centre = match blast {
            Blast::Directed { .. } => format!("a point up to {} feet away", 15 * self.level()),
            _ => self.character.name.clone(),
        };
        table.alarm(format!(
            "{damage} damage within {} feet of {centre}, basic Reflex DC {}.",
            self.blast_radius(),
            self.character.stats().spell_dc().total()
        ));
        if blast != Blast::OnTheWizard {
            let hp = self.character.stats().hp();
            self.character.set_condition(ConditionName::Drained.into(), drained);
            table.note(format!("Drained {} → {drained}.", drained - levels));
            if fatal {
                table.alarm(format!("{} crumbles to dust.", self.character.name));
                self.character.die(table);
            }
            self.character.report_hp(hp, table)?;
        }
        if blast != (Blast::Directed { stands_in_it: false }) {
            self.character.take_damage(damage, table)?;
        }
        Ok(())
    }

    fn scroll_check(&self, level: SpellLevel) -> Attempt {
        self.skill_check(Skill::Arcana, spell_level_dc(level))
    }

    pub(super) fn forecast_scroll(&self, spell: &SpellRef) -> Result<CastOdds, String> {
        self.within_reach(spell.level)?;
        let (lost, made) = ("The days and the ink are lost.", "The scroll is made.");
        let cast_odds =
            CastOdds::of(Some(&self.scroll_check(spell.level)), [lost, lost, made, made]);
        Ok(CastOdds { risks: vec![scroll_cost(spell.level)], ..cast_odds })
    }

    pub(super) fn scribe(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let made = self.resolve(self.scroll_check(spell.level), table)?.succeeded();
        table.note(scroll_cost(spell.level));
        if made {
            self.put(Stock::Scrolls, spell);
        }
        table.note(if made { "The scroll is made." } else { "The days and the ink are lost." });
        Ok(())
    }

    pub(super) fn wizard_sleeps(&mut self, table: &mut Table<'_>) {
        let held = self.stock(Stock::Held).len() as i32;
        self.set(Track::Strain, self.track(Track::Strain).min(held), table);
    }
}

fn scroll_cost(level: SpellLevel) -> String {
    let days = words::count(grade(level), "day");
    format!("It takes {days}, and ink melded with an object of level {level} or more.")
}
