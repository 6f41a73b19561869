//! Promote the Circus.

use crate::rules::{
    Bonus, Check, Degree, Level, Modifier, ModifierType, Skill, Spread,
    circus::{Kind, PaperTry, Performer, PerformerId, PlannedTry, Promoter, Promotion, Show},
    dc_by_level,
    dice::{Attempt, Step, Table},
    refuse,
};

const HELPERS_DC: i32 = 20;
const HELPERS_BONUS: i32 = 2;

impl Promoter {
    pub(crate) fn new(performer: &Performer) -> Result<Self, String> {
        let name = &performer.creature.name;
        refuse(performer.retired, format!("{name} has left the circus."))?;
        performer.may_roll()?;
        refuse(
            performer.kind != Kind::Pc,
            format!("{name} is an NPC act, and promotion is for PCs."),
        )?;
        let society =
            performer.in_calm().as_ref().unwrap_or(performer).modifiers_for(&Promotion::CHECK);
        Ok(Self {
            id: performer.id.clone(),
            name: name.clone(),
            society: society.ok_or_else(|| format!("{name} has no Society modifier."))?,
            level: performer.creature.level,
            charisma: Bonus::new(performer.charisma().unwrap_or(0)),
        })
    }

    /// The check, with the bonus of someone who has `helped`.
    pub(crate) fn attempt(&self, helped: Option<&Self>, party_level: Level) -> Attempt {
        let attempt = Attempt::new(format!("{}’s promotion", self.name), self.society.clone())
            .against(dc_by_level(party_level.get()));
        match helped {
            Some(helper) => attempt.with(Modifier::new(
                helper.name.clone(),
                ModifierType::Circumstance,
                HELPERS_BONUS,
            )),
            None => attempt,
        }
    }

    pub(crate) fn help(&self) -> Attempt {
        Attempt::new(format!("{}’s help", self.name), self.society.clone()).against(HELPERS_DC)
    }

    pub(crate) fn roll(
        &self,
        helper: Option<&Self>,
        party_level: Level,
        table: &mut Table<'_>,
    ) -> Step<Promotion> {
        let mut helped = None;
        if let Some(helper) = helper
            && table.check_by(&helper.id, &helper.help())?.degree().is_some_and(Degree::succeeded)
        {
            helped = Some(helper);
        }
        let roll = table.check_by(&self.id, &self.attempt(helped, party_level))?;
        let helper = helper.map(|helper| helper.id.clone());
        let made_by = Some(PlannedTry { performer: self.id.clone(), helper });
        let promotion = Promotion {
            by: self.name.clone(),
            made_by,
            level: self.level,
            charisma: self.charisma,
            roll,
        };
        table.note(format!("Anticipation +{}.", promotion.anticipation()));
        Ok(promotion)
    }

    /// The Anticipation that a check of this `degree` brings.
    pub(crate) fn gain(&self, degree: Degree) -> i32 {
        gain(self.level, self.charisma, degree)
    }

    /// What [`Self::roll`] can bring.
    pub(crate) fn anticipation(&self, helper: Option<&Self>, party_level: Level) -> Spread {
        let is_helped =
            helper.and_then(|helper| helper.help().odds()).map_or(0.0, |odds| odds.success());
        let mut results = Vec::new();
        for (helped, share) in [(helper, is_helped), (None, 1.0 - is_helped)] {
            let degrees =
                self.attempt(helped, party_level).odds().into_iter().flat_map(|odds| odds.iter());
            results.extend(degrees.map(|(degree, chance)| (self.gain(degree), share * chance)));
        }
        results.into_iter().collect()
    }
}

impl PaperTry {
    pub(super) fn anticipation(&self) -> Spread {
        self.promoter.anticipation(self.helper.as_ref(), self.party_level)
    }
}

impl Promotion {
    /// Each takes two days of the week.
    pub(crate) const TRIES: usize = 3;
    pub(crate) const CHECK: Check = Check::Skill(Skill::Society);

    pub(crate) fn anticipation(&self) -> i32 {
        self.roll.degree().map_or(0, |degree| gain(self.level, self.charisma, degree))
    }
}

fn gain(level: Level, charisma: Bonus, degree: Degree) -> i32 {
    let pull = (level.get() + charisma.get()).max(1);
    match degree {
        Degree::CriticalSuccess => 2 * pull,
        Degree::Success => pull,
        Degree::Failure => 1,
        Degree::CriticalFailure => 0,
    }
}

impl Show {
    /// How many tries at promotion have not been rolled.
    pub(crate) fn tries_left(&self) -> usize {
        Promotion::TRIES.saturating_sub(self.preparation.promotions.len())
    }

    /// The planned tries that can still be rolled.
    pub(crate) fn open_tries(&self) -> &[PlannedTry] {
        let left = if self.night.is_some() { 0 } else { self.tries_left() };
        &self.preparation.tries[..left.min(self.preparation.tries.len())]
    }

    /// The week's tries as they would be planned again: those that were rolled, then the rest.
    pub(crate) fn tries_to_repeat(&self) -> Vec<PlannedTry> {
        let rolled = self.preparation.promotions.iter().filter_map(|one| one.made_by.as_ref());
        rolled.chain(&self.preparation.tries).take(Promotion::TRIES).cloned().collect()
    }

    /// Records a try that has been rolled. In each plan it takes the place of one that was planned.
    pub(crate) fn add_promotion(&mut self, planned: &PlannedTry, promotion: Promotion) {
        self.preparation.promotions.push(promotion);
        let others = self.other_plans.iter_mut().map(|plan| &mut plan.tries);
        for tries in others.chain([&mut self.preparation.tries]).filter(|tries| !tries.is_empty()) {
            tries.remove(tries.iter().position(|other| other == planned).unwrap_or(0));
        }
    }

    /// Someone who is busy neither promotes nor helps, in any plan.
    pub(crate) fn set_busy(&mut self, who: &PerformerId, is_busy: bool) {
        if is_busy {
            self.edit_each_plan(|show| show.preparation.drop_tries_of(who));
            self.preparation.busy.insert(who.clone());
        } else {
            self.preparation.busy.remove(who);
        }
    }
}
