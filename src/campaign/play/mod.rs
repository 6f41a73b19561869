//! Rolls, casts and moves, played against the campaign and written in its log.

mod area;
mod procedure;
mod rewind;
#[cfg(test)]
mod tests;

pub(super) use self::rewind::Rewinds;
use self::rewind::{Replay, Rewind};
pub(crate) use self::{procedure::Procedure, rewind::Change};
use super::Campaign;
use crate::rules::{
    Check, CreatureId,
    character::Activity,
    circus::{Performer, PerformerId, Roll},
    dice::{Answer, Attempt, Line, LogEntry, Step, Stop, Table, Transcript},
    encounter::Area,
};

impl Campaign {
    /// Runs `play` as far as `answers` take it, and returns the story so far. Only a play that
    /// reaches its end changes the campaign.
    pub(crate) fn play(&mut self, play: &Procedure, answers: &[Answer]) -> (Step, Vec<Line>) {
        let mut before = self.clone();
        let Replay { procedure: play, earlier, hero } = match play {
            Procedure::Revise(entry, change) => match before.rewind(entry, change) {
                Ok(again) => again,
                Err(reason) => return (Err(reason.into()), Vec::new()),
            },
            play => Replay { procedure: play.clone(), earlier: Transcript::default(), hero: None },
        };
        let mut after = before.clone();
        let (step, record) = Table::run_again(earlier, answers, |table| {
            after.carry_out(&play, table)?;
            if let Some((hero, note)) = &hero {
                after.area(&[hero]).scene.turn_to(hero, table);
                table.note(note);
            }
            Ok(())
        });
        let lines = record.lines.clone();
        if step.is_ok() {
            if !lines.is_empty() {
                let entry = before.log_entry(&play, lines.clone());
                if let Some(rewind) = Rewind::of([&before, &after], play, record, &entry) {
                    after.rewinds.keep(rewind);
                }
                after.log.push(entry);
            }
            after.refresh_standing();
            *self = after;
        }
        (step, lines)
    }

    fn log_entry(&self, play: &Procedure, lines: Vec<Line>) -> LogEntry {
        let who = match play {
            Procedure::Show(show_id, _) => self.shows[*show_id].name.clone(),
            _ => play.who().map(|id| self.name_of(id)).unwrap_or_default(),
        };
        let performer = play.who().and_then(PerformerId::behind);
        let performer = performer.map(|id| id.to_string()).unwrap_or_default();
        LogEntry { who, performer, title: play.title(), lines }
    }

    /// The dice so far of a `play` that has stopped at a question, as the log keeps them.
    pub(crate) fn unfinished_entry(&self, play: &Procedure, mut story: Vec<Line>) -> LogEntry {
        story.push(Line::Note("These dice have changed nothing so far.".into()));
        self.log_entry(play, story)
    }

    /// Runs `play` to its end, with `die` for all that it asks. It must have no choices in it.
    pub(crate) fn play_by_chance(
        &mut self,
        play: &Procedure,
        mut die: impl FnMut(i32) -> i32,
    ) -> Result<(), String> {
        let mut answers = Vec::new();
        loop {
            match self.play(play, &answers).0 {
                Ok(()) => return Ok(()),
                Err(Stop::Refused(reason)) => return Err(reason),
                Err(Stop::Ask(question)) => {
                    answers.push(question.by_chance(&mut die).ok_or("That needs a choice.")?)
                }
            }
        }
    }

    /// Each check of `performer`'s trick as it is rolled outside a show: with its trait bonus,
    /// against the DC of their level.
    pub(crate) fn trick_attempts(&self, performer: &Performer) -> Vec<(Check, Attempt)> {
        let Some(trick) = &performer.trick else { return Vec::new() };
        let attempt = |check: &Check| {
            let Roll { modifiers, dc } = performer.trick_roll(check, self.circus_rules)?;
            let name = format!("{} ({check})", trick.name);
            let dc = (!self.hides_dcs_from_its_user()).then(|| dc.total());
            Some((check.clone(), Attempt { dc, ..Attempt::new(name, modifiers) }))
        };
        trick.checks.iter().filter_map(attempt).collect()
    }

    /// The PCs with sheets who are still with the circus.
    pub(crate) fn party(&self) -> impl Iterator<Item = &Performer> {
        let belongs = |one: &&Performer| one.is_in_the_party() && one.has_sheet;
        self.troupe.iter().map(AsRef::as_ref).filter(belongs)
    }

    fn carry_out(&mut self, play: &Procedure, table: &mut Table<'_>) -> Step {
        match play {
            Procedure::Dice(typed) => match typed.dice.plain() {
                Some(formula) => table.roll(&typed.title(), formula).map(drop),
                None => table.damage(&typed.title(), &typed.dice).map(drop),
            },
            Procedure::Show(show_id, task) => self.do_for_show(*show_id, task, table),
            // Conditions are all that a performer with no sheet can have.
            Procedure::Undergo(who, Activity::SetCondition(condition, value))
                if let Some(id) = PerformerId::behind(who)
                    && let Some(plain) = self.troupe.get_mut(&id).filter(|one| !one.has_sheet) =>
            {
                if let Some(change) = plain.creature.conditions.change(condition, *value) {
                    table.note(change);
                }
                plain.creature_mut().conditions.set(condition.clone(), *value);
                Ok(())
            }
            Procedure::EndEncounter => self.end_encounter(table),
            _ => {
                let party: Vec<_> = self.party().map(|one| CreatureId::from(&one.id)).collect();
                if let Some(who) = play
                    .who()
                    .filter(|_| matches!(play, Procedure::Check(..) | Procedure::Damage(..)))
                {
                    self.may_roll(who)?;
                }
                match play {
                    Procedure::Undergo(who, activity)
                    | Procedure::Help { helped: who, activity, .. } => {
                        self.allows(who, activity)?
                    }
                    _ => {}
                }
                let saturated = match play {
                    Procedure::RollInitiative(id, _) => self.encounters.get(*id)?.saturated,
                    _ => None,
                };
                self.change_area(play, |area| {
                    area.play(table, |area, table| {
                        saturated.into_iter().try_for_each(|place| area.saturate(place, table))?;
                        in_the_area(area, play, &party, table)
                    })
                })
            }
        }
    }

    /// Refuses what `who` cannot do or undergo now. Its button gives the same reason.
    pub(crate) fn allows(&self, who: &CreatureId, activity: &Activity) -> Result<(), String> {
        if let Some(fight) =
            self.encounters.current().and_then(|encounter| encounter.fight.as_ref())
        {
            fight.allows(who, activity)?;
        }
        self.creature(who).map_or(Ok(()), |creature| creature.allows(activity))
    }

    /// Refuses the dead.
    pub(crate) fn may_roll(&self, who: impl Into<CreatureId>) -> Result<(), String> {
        self.creature(&who.into()).map_or(Ok(()), |creature| creature.is_alive())
    }
}

fn in_the_area(
    area: &mut Area,
    play: &Procedure,
    party: &[CreatureId],
    table: &mut Table<'_>,
) -> Step {
    if let Some(who) = play.who() {
        table.roll_for(who);
        area.scene.open_with(who, table);
    }
    match play {
        Procedure::Check(who, attempt) => area.check(who, attempt, table),
        Procedure::Damage(_, name, damage) => table.damage(name, damage).map(drop),
        Procedure::Undergo(who, activity) => area.undergo(who, activity, table),
        Procedure::UndergoEach(_, all) => all.iter().try_for_each(|(who, activity)| {
            area.scene.turn_to(who, table);
            area.undergo(who, activity, table)
        }),
        Procedure::Help { helper, helped, activity } => {
            area.scene.get(helper)?.can_act()?;
            area.scene.turn_to(helped, table);
            table.roll_for(helper);
            area.undergo(helped, activity, table)
        }
        Procedure::Casting(who, action) => {
            area.as_caster(who, |caster| caster.perform(action, table))
        }
        Procedure::Move(who, aimed) => area.perform(who, aimed, table),
        Procedure::RollInitiative(_, chosen) => area.roll_initiative(chosen, table),
        Procedure::NextTurn => area.next_turn(table),
        Procedure::Delay => area.delay(table),
        Procedure::ComeBack(who) => area.come_back(who, table),
        Procedure::BreakOff => area.end_the_fight(table),
        Procedure::RestParty => {
            let party: Vec<_> = party.iter().flat_map(|who| area.with_companions(who)).collect();
            area.rest(&party, table)
        }
        Procedure::Dice(_)
        | Procedure::EndEncounter
        | Procedure::Revise(..)
        | Procedure::Show(..) => Err(Stop::Refused("That is nothing for a creature to do.".into())),
    }
}
