//! Spending a Hero Point on a character's latest check, whoever has rolled since.

use std::sync::Arc;

use super::{Campaign, Procedure, Rewind};
use crate::rules::{
    circus::{Performer, PerformerId},
    dice::{Answer, CheckRoll, Entry, Line, Step, Table},
    refuse,
};

impl Rewind {
    /// For a `procedure` that took the campaign from `before` to `after`, if it had checks with
    /// consequences.
    pub(crate) fn of(
        before: &Campaign,
        after: &Campaign,
        procedure: &Procedure,
        answers: &[Answer],
    ) -> Option<Self> {
        let (Procedure::Act(who, _)
        | Procedure::Undergo(who, _)
        | Procedure::Help { helper: who, .. }) = procedure
        else {
            return None;
        };
        let entry = after.log.get(0).filter(|_| before.log != after.log)?;
        entry.checks().next()?;
        let pairs = before.troupe.iter().zip(after.troupe.iter());
        let changed = pairs.filter(|(old, new)| old.id == *who || old != new);
        Some(Self {
            who: who.clone(),
            procedure: procedure.clone(),
            answers: answers.to_vec(),
            story: entry.lines.clone(),
            performers: changed.map(|(old, new)| [Arc::clone(old), Arc::clone(new)]).collect(),
            surroundings: [before.surroundings.clone(), after.surroundings.clone()],
        })
    }

    pub(crate) fn who(&self) -> &PerformerId {
        &self.who
    }
}

/// A check in the log that a Hero Point could reroll now.
pub(crate) struct RerollOffer {
    /// Of its entry, counted from the newest.
    pub(crate) place: usize,
    pub(crate) check: CheckRoll,
    pub(crate) procedure: Procedure,
}

impl Campaign {
    /// The latest entry in which `who` made a check, and its place, if they have a Hero Point.
    fn latest_check(&self, who: &PerformerId) -> Result<(usize, &Entry), String> {
        let sheet = self.troupe.get(who).and_then(|performer| performer.sheet());
        refuse(!sheet.is_some_and(|sheet| sheet.has_hero_point()), "No Hero Point is left.")?;
        let id = who.to_string();
        let is_theirs =
            |(_, entry): &(_, &Entry)| entry.performer == id && entry.checks().next().is_some();
        self.log.newest_first().enumerate().find(is_theirs).ok_or_else(|| NO_CHECK.into())
    }

    /// The latest check of `who`, if it stands alone and they could reroll it now.
    pub(crate) fn check_to_reroll(&self, who: &PerformerId) -> Result<&CheckRoll, String> {
        self.may_roll(who)?;
        self.latest_check(who)?.1.open_check().ok_or_else(|| NO_CHECK.into())
    }

    /// What `who` could reroll now. `rewind` is that of their latest procedure, if one was kept.
    pub(crate) fn reroll_offers(
        &self,
        who: &PerformerId,
        rewind: Option<&Rewind>,
    ) -> Vec<RerollOffer> {
        let Ok((place, entry)) = self.latest_check(who) else { return Vec::new() };
        let offer =
            |check: &CheckRoll, procedure| RerollOffer { place, check: check.clone(), procedure };
        match rewind.filter(|rewind| rewind.story == entry.lines) {
            Some(rewind) => {
                let mut offers = Vec::new();
                for (index, check) in entry.checks().enumerate() {
                    if self.clone().rewind(rewind, index).is_ok() {
                        offers.push(offer(
                            check,
                            Procedure::RerollWithin(Box::new(rewind.clone()), index),
                        ));
                    }
                }
                offers
            }
            None => match self.check_to_reroll(who) {
                Ok(check) => vec![offer(check, Procedure::Reroll(who.clone(), check.clone()))],
                Err(_) => Vec::new(),
            },
        }
    }

    /// Takes back what a procedure did, and returns its answers up to the check with this `index`.
    fn rewind(&mut self, rewind: &Rewind, index: usize) -> Result<Vec<Answer>, String> {
        let (_, entry) = self.latest_check(&rewind.who)?;
        let can_reroll = entry.checks().nth(index).is_some_and(CheckRoll::can_reroll);
        refuse(entry.lines != rewind.story || !can_reroll, NO_CHECK)?;
        let [surroundings_before, surroundings_after] = &rewind.surroundings;
        let is_as_left =
            |[_, after]: &[Arc<Performer>; 2]| self.troupe.get(&after.id) == Some(after);
        refuse(
            !rewind.performers.iter().all(is_as_left) || self.surroundings != *surroundings_after,
            "What came of that check has changed since.",
        )?;
        for [before, _] in &rewind.performers {
            self.put_performer(Performer::clone(before))?;
        }
        self.surroundings = surroundings_before.clone();

        let mut checks_made = 0;
        for (length, answer) in (1..).zip(&rewind.answers) {
            // With a Hero Point less, an earlier check might not lead to the same choice.
            refuse(checks_made > 0 && matches!(answer, Answer::Option(_)), NO_CHECK)?;
            let (_, story) = self.clone().play(&rewind.procedure, &rewind.answers[..length]);
            checks_made = story.iter().filter(|line| matches!(line, Line::Check(_))).count();
            if checks_made > index {
                return Ok(rewind.answers[..length].to_vec());
            }
        }
        Err(NO_CHECK.into())
    }

    pub(super) fn reroll_within(
        &mut self,
        rewind: &Rewind,
        index: usize,
        table: &mut Table<'_>,
    ) -> Step {
        let earlier = self.rewind(rewind, index)?;
        if let Some(sheet) = self.troupe.get_mut(&rewind.who).and_then(|one| one.sheet_mut()) {
            let before = sheet.hero_points;
            sheet.spend_hero_point()?;
            table.note(format!(
                "Hero Points {before} → {}. The first result is taken back.",
                sheet.hero_points
            ));
        }
        table.reroll_after(earlier);
        self.carry_out(&rewind.procedure, table)
    }
}

const NO_CHECK: &str = "There is no check to reroll.";
