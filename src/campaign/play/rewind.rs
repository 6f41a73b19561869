//! Playing an entry of the log again, with another die, degree or target, or for a Hero Point.

use std::sync::Arc;

use super::Procedure;
use crate::{
    campaign::Campaign,
    rules::{
        CreatureId,
        action::{Participant, Target},
        casting::Surroundings,
        circus::PerformerId,
        dice::{Line, LogEntry, Revision, Stop, Transcript},
        encounter::{AimedMove, Fight},
        refuse,
    },
};

const MOST_KEPT: usize = 40;
const TOO_LATE: &str = "Something has happened to one of them since. Undo goes further back.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// To the roll on this line of the entry.
    Roll(usize, Revision),
    /// In place of those that it had.
    Targets(Vec<Target>),
}

/// What it takes to play a procedure again. Each pair is from before it and after it.
#[derive(Debug)]
pub(super) struct Rewind {
    entry: LogEntry,
    procedure: Procedure,
    record: Transcript,
    /// Those that it changed, or was aimed at.
    creatures: Vec<[Participant; 2]>,
    surroundings: Option<[Surroundings; 2]>,
    fight: Option<[Option<Fight>; 2]>,
}

/// What to play in the place of an entry that is taken back.
pub(super) struct Replay {
    pub(super) procedure: Procedure,
    /// The dice and the choices that stand.
    pub(super) earlier: Transcript,
    /// Who has spent a Hero Point on it, and what the log says of that.
    pub(super) hero: Option<(CreatureId, String)>,
}

/// A file keeps what was rolled and not the state before it, so these last only while the campaign
/// is open, and two campaigns are equal whatever theirs are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rewinds(Vec<Arc<Rewind>>);

impl PartialEq for Rewinds {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Rewinds {}

impl Rewinds {
    pub(super) fn keep(&mut self, rewind: Rewind) {
        self.0.push(Arc::new(rewind));
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
    }
}

fn if_changed<T: PartialEq>(before: T, after: T) -> Option<[T; 2]> {
    (before != after).then_some([before, after])
}

impl Rewind {
    /// `None` if there is nothing in it to change.
    pub(super) fn of(
        campaigns: [&Campaign; 2],
        procedure: Procedure,
        record: Transcript,
        entry: &LogEntry,
    ) -> Option<Self> {
        let targets = match &procedure {
            Procedure::Move(_, aimed) => aimed.targets.iter().map(|at| &at.id).collect(),
            Procedure::Show(..) | Procedure::Dice(_) | Procedure::EndEncounter => return None,
            _ => Vec::new(),
        };
        if targets.is_empty() && !entry.lines.iter().any(|line| line.result().is_some()) {
            return None;
        }
        let [before, after] = campaigns.map(|campaign| campaign.area_for(&procedure));
        let pairs = before.scene.members.into_iter().zip(after.scene.members);
        let creatures = pairs.filter(|(old, new)| old != new || targets.contains(&&old.id));
        Some(Self {
            entry: entry.clone(),
            creatures: creatures.map(Into::into).collect(),
            surroundings: if_changed(before.surroundings, after.surroundings),
            fight: if_changed(before.fight, after.fight),
            procedure,
            record,
        })
    }

    /// A lone check changed nothing, so the log holds all that it takes, even after a restart.
    fn of_lone_check(entry: &LogEntry) -> Option<Self> {
        let check = entry.open_check().filter(|_| !entry.performer.is_empty())?;
        let who = entry.roller_of(check)?;
        Some(Self {
            entry: entry.clone(),
            procedure: Procedure::Check(who, check.attempt()),
            record: entry.lines.clone().into(),
            creatures: Vec::new(),
            surroundings: None,
            fight: None,
        })
    }
}

impl Campaign {
    /// The rewind of `entry`, if all that it touched is still as it left them.
    fn rewind_of(&self, entry: &LogEntry) -> Result<Arc<Rewind>, String> {
        let kept = self.rewinds.0.iter().rev().find(|rewind| rewind.entry == *entry).cloned();
        let rewind = kept.or_else(|| Rewind::of_lone_check(entry).map(Arc::new));
        let rewind = rewind.ok_or("That is too far back to change.")?;
        let area = self.area_for(&rewind.procedure);
        let is_as_left =
            rewind.creatures.iter().all(|[_, after]| area.scene.members.contains(after))
                && rewind.surroundings.iter().all(|[_, after]| *after == area.surroundings)
                && rewind.fight.iter().all(|[_, after]| *after == area.fight);
        refuse(!is_as_left, TOO_LATE)?;
        Ok(rewind)
    }

    /// Whether a die, a degree or a target of `entry` can still be changed.
    pub(crate) fn may_revise(&self, entry: &LogEntry) -> Result<(), String> {
        self.rewind_of(entry).map(drop)
    }

    /// Who did what to whom, if `entry` is a move that can still be changed.
    pub(crate) fn move_of(&self, entry: &LogEntry) -> Option<(CreatureId, AimedMove)> {
        match &self.rewind_of(entry).ok()?.procedure {
            Procedure::Move(who, aimed) => Some((who.clone(), aimed.clone())),
            _ => None,
        }
    }

    /// Who could spend a Hero Point on the check on this `line` of `entry`. It must be in the
    /// latest entry that they rolled a check in.
    pub(crate) fn hero_for(&self, entry: &LogEntry, line: usize) -> Result<PerformerId, String> {
        const NO_CHECK: &str = "There is no check to reroll.";
        let Some(Line::Check(check)) = entry.lines.get(line) else { return Err(NO_CHECK.into()) };
        let id = entry
            .roller_of(check)
            .filter(|id| id.owner().is_none() && check.can_reroll())
            .ok_or(NO_CHECK)?;
        let hero = PerformerId::behind(&id).and_then(|id| self.troupe.get(&id)).ok_or(NO_CHECK)?;
        refuse(!hero.creature.sheet.has_hero_point(), "No Hero Point is left.")?;
        let is_theirs =
            |one: &&LogEntry| one.checks().any(|check| one.roller_of(check).as_ref() == Some(&id));
        refuse(
            self.log.newest_first().find(is_theirs) != Some(entry),
            "That is no longer the latest roll.",
        )?;
        self.may_revise(entry).map(|()| hero.id.clone())
    }

    pub(super) fn rewind(&mut self, entry: &LogEntry, change: &Change) -> Result<Replay, String> {
        let rewind = self.rewind_of(entry)?;
        let (mut procedure, mut record, mut hero) =
            (rewind.procedure.clone(), rewind.record.clone(), None);
        match (change, &mut procedure) {
            (Change::Roll(line, revision), _) => {
                hero = (*revision == Revision::Reroll)
                    .then(|| self.hero_for(entry, *line))
                    .transpose()?;
                record.revise(*line, revision)?;
            }
            (Change::Targets(targets), Procedure::Move(_, aimed)) => {
                aimed.targets.clone_from(targets)
            }
            (Change::Targets(_), _) => return Err("That had no targets.".into()),
        }
        let restored = self.change_area(&rewind.procedure, |area| {
            for [before, _] in &rewind.creatures {
                let place = area.scene.place_of(&before.id)?;
                area.scene.members[place] = before.clone();
            }
            rewind.surroundings.iter().for_each(|[before, _]| area.surroundings = before.clone());
            rewind.fight.iter().for_each(|[before, _]| area.fight = before.clone());
            Ok(())
        });
        if let Err(Stop::Refused(reason)) = restored {
            return Err(reason);
        }
        let place = self.log.newest_first().position(|logged| logged == entry);
        self.log.remove(place.ok_or("That is no longer in the log.")?);
        self.rewinds.0.retain(|kept| !Arc::ptr_eq(kept, &rewind));
        let Some(hero) = hero.and_then(|id| self.troupe.get_mut(&id)) else {
            return Ok(Replay { procedure, earlier: record, hero: None });
        };
        let before = hero.creature.sheet.hero_points;
        hero.creature_mut().sheet.spend_hero_point()?;
        let note = format!("Hero Points {before} → {}.", hero.creature.sheet.hero_points);
        Ok(Replay { procedure, earlier: record, hero: Some(((&hero.id).into(), note)) })
    }
}
