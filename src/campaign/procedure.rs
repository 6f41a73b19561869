//! Rolls and casts, played against the campaign and written in its log.

use std::sync::Arc;

use super::{Campaign, ShowId, ShowTask};
use crate::rules::{
    Check,
    casting::{self, Action, Caster, Surroundings},
    character::{Activity, Supply},
    circus::{Performer, PerformerId, Roll},
    dice::{Answer, Attempt, CheckRoll, Damage, Entry, LabelledDice, Line, Step, Stop, Table},
    refuse,
};

/// Something that one click starts: one log entry and one undo step, however many dice it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Procedure {
    Check(PerformerId, Attempt),
    /// Spends a Hero Point.
    Reroll(PerformerId, CheckRoll),
    /// Spends a Hero Point on the check with this index in a procedure, and plays on from there.
    RerollWithin(Box<Rewind>, usize),
    /// Rolls named damage or healing, for the log to apply.
    Damage(PerformerId, String, Damage),
    /// Rolls named healing, and gives it to someone.
    Heal {
        healer: PerformerId,
        name: String,
        dice: Damage,
        on: PerformerId,
    },
    /// The dice box.
    Dice(LabelledDice),
    /// What any character does or suffers.
    Undergo(PerformerId, Activity),
    /// The same, for several at once, under one title.
    UndergoEach(String, Vec<(PerformerId, Activity)>),
    /// What one character's check does for another, such as Treat Wounds.
    Help {
        helper: PerformerId,
        helped: PerformerId,
        activity: Activity,
    },
    /// Uses up a named supply, and applies its dice to whoever it is used `on`.
    Use {
        owner: PerformerId,
        name: String,
        supply: Supply,
        on: Option<PerformerId>,
    },
    /// What a casting system lets a character do.
    Act(PerformerId, Action),
    RestParty,
    Show(ShowId, ShowTask),
}

/// What it takes to play a procedure again from one of its checks, such as a casting check.
///
/// A file keeps what was rolled and not the state before it, so this lasts only while the
/// campaign is open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rewind {
    pub(super) who: PerformerId,
    pub(super) procedure: Procedure,
    pub(super) answers: Vec<Answer>,
    pub(super) story: Vec<Line>,
    /// Each performer that it changed or that rolled, before and after.
    pub(super) performers: Vec<[Arc<Performer>; 2]>,
    pub(super) surroundings: [Surroundings; 2],
}

impl Procedure {
    /// What each of some characters undergoes, as one entry in the log.
    pub(crate) fn for_each(title: &str, all: Vec<(PerformerId, Activity)>) -> Self {
        match <[_; 1]>::try_from(all) {
            Ok([(who, activity)]) => Self::Undergo(who, activity),
            Err(all) => Self::UndergoEach(title.into(), all),
        }
    }

    pub(crate) fn title(&self) -> String {
        match self {
            Self::Check(_, Attempt { name, .. })
            | Self::Reroll(_, CheckRoll { name, .. })
            | Self::Damage(_, name, _)
            | Self::UndergoEach(name, _)
            | Self::Heal { name, .. }
            | Self::Use { name, .. } => name.clone(),
            Self::RerollWithin(rewind, _) => rewind.procedure.title(),
            Self::Dice(typed) => typed.title(),
            Self::Undergo(_, activity) | Self::Help { activity, .. } => activity.title(),
            Self::Act(_, action) => action.title(),
            Self::RestParty => "The party rests".into(),
            Self::Show(_, task) => task.title(),
        }
    }

    pub(crate) fn who(&self) -> Option<&PerformerId> {
        match self {
            Self::Check(who, _)
            | Self::Reroll(who, _)
            | Self::Damage(who, ..)
            | Self::Undergo(who, _)
            | Self::Help { helper: who, .. }
            | Self::Heal { healer: who, .. }
            | Self::Use { owner: who, .. }
            | Self::Act(who, _) => Some(who),
            Self::RerollWithin(rewind, _) => Some(&rewind.who),
            Self::Dice(_) | Self::UndergoEach(..) | Self::RestParty | Self::Show(..) => None,
        }
    }
}

impl Campaign {
    /// Runs `play` as far as `answers` take it, and returns the story so far. Only a play that
    /// reaches its end changes the campaign.
    pub(crate) fn play(&mut self, play: &Procedure, answers: &[Answer]) -> (Step, Vec<Line>) {
        let mut after = self.clone();
        let (step, lines) = Table::run(answers, |table| after.carry_out(play, table));
        if step.is_ok() {
            if !lines.is_empty() {
                after.log.push(self.log_entry(play, lines.clone()));
            }
            *self = after;
        }
        (step, lines)
    }

    fn log_entry(&self, play: &Procedure, lines: Vec<Line>) -> Entry {
        let who = match play {
            Procedure::Show(show_id, _) => self.shows[*show_id].name.clone(),
            _ => play.who().map(|id| self.troupe.name_of(id)).unwrap_or_default(),
        };
        let performer = play.who().map(ToString::to_string).unwrap_or_default();
        Entry { who, performer, title: play.title(), lines }
    }

    /// The dice so far of a `play` that has stopped at a question, as the log keeps them.
    pub(crate) fn unfinished_entry(&self, play: &Procedure, mut story: Vec<Line>) -> Entry {
        story.push(Line::Note("Not finished, so it changed nothing.".into()));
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

    /// `performer` with all that casting depends on. `None` without a sheet.
    pub(crate) fn caster(&self, performer: &Performer) -> Option<Caster> {
        performer.has_sheet.then(|| Caster {
            creature: Arc::clone(&performer.creature),
            adjustment: Default::default(),
            surroundings: self.surroundings.clone(),
            rules: self.casting_rules.clone(),
        })
    }

    /// Each check of `performer`'s trick as it is rolled outside a show: with its trait bonus,
    /// against the DC of their level.
    pub(crate) fn trick_attempts(&self, performer: &Performer) -> Vec<(Check, Attempt)> {
        let Some(trick) = &performer.trick else { return Vec::new() };
        let attempt = |check: &Check| {
            let Roll { modifiers, dc } = performer.trick_roll(check, self.circus_rules)?;
            let name = format!("{} ({check})", trick.name);
            Some((check.clone(), Attempt::new(name, modifiers).against(dc.total())))
        };
        trick.checks.iter().filter_map(attempt).collect()
    }

    /// The PCs with sheets who are still with the circus.
    pub(crate) fn party(&self) -> impl Iterator<Item = &Performer> {
        let belongs = |one: &&Performer| one.is_in_the_party() && one.has_sheet;
        self.troupe.iter().map(AsRef::as_ref).filter(belongs)
    }

    pub(super) fn carry_out(&mut self, play: &Procedure, table: &mut Table<'_>) -> Step {
        match play {
            Procedure::Check(who, attempt) => {
                self.may_roll(who)?;
                table.check(attempt).map(drop)
            }
            Procedure::Damage(who, name, damage) => {
                self.may_roll(who)?;
                table.damage(name, damage).map(drop)
            }
            Procedure::Heal { healer, name, dice, on } => {
                self.may_roll(healer)?;
                let rolled = table.damage(name, dice)?.result();
                self.undergo_from(healer, on, &Activity::Heal(rolled), table)
            }
            Procedure::Dice(typed) => match typed.dice.plain() {
                Some(formula) => table.roll(&typed.title(), formula).map(drop),
                None => table.damage(&typed.title(), &typed.dice).map(drop),
            },
            Procedure::Reroll(who, old) => {
                refuse(self.check_to_reroll(who)? != old, "That is no longer the latest roll.")?;
                self.act(who, |caster| caster.creature_mut().reroll(old, table).map(drop))
            }
            Procedure::RerollWithin(rewind, index) => self.reroll_within(rewind, *index, table),
            Procedure::Undergo(who, activity) => self.undergo(who, activity, table),
            Procedure::UndergoEach(_, all) => {
                for (who, activity) in all {
                    table.heading(self.troupe.name_of(who));
                    self.undergo(who, activity, table)?;
                }
                Ok(())
            }
            Procedure::Help { helper, helped, activity } => {
                self.act(helper, |caster| Ok(caster.creature().can_act()?))?;
                self.undergo_from(helper, helped, activity, table)
            }
            Procedure::Use { owner, supply, on, .. } => {
                let rolled =
                    self.act(owner, |caster| caster.creature_mut().use_up(*supply, table))?;
                let (Some(rolled), Some(target)) = (rolled, on) else { return Ok(()) };
                self.undergo_from(owner, target, &Activity::applying(rolled), table)
            }
            Procedure::Act(who, action) => self.act(who, |caster| caster.perform(action, table)),
            Procedure::RestParty => self.rest_party(table),
            Procedure::Show(show_id, task) => self.do_for_show(*show_id, task, table),
        }
    }

    /// Refuses the dead.
    pub(crate) fn may_roll(&self, who: &PerformerId) -> Result<(), String> {
        self.troupe.get(who).map_or(Ok(()), |performer| performer.may_roll())
    }

    /// What one character's roll does to `who`, who may be the same one.
    fn undergo_from(
        &mut self,
        roller: &PerformerId,
        who: &PerformerId,
        activity: &Activity,
        table: &mut Table<'_>,
    ) -> Step {
        if roller != who {
            table.heading(format!("For {}", self.troupe.name_of(who)));
        }
        self.undergo(who, activity, table)
    }

    fn undergo(&mut self, who: &PerformerId, activity: &Activity, table: &mut Table<'_>) -> Step {
        // Conditions are all that a performer with no sheet can have.
        if let Activity::SetCondition(condition, value) = activity
            && let Some(plain) = self.troupe.get_mut(who).filter(|one| !one.has_sheet)
        {
            if let Some(change) = plain.conditions.change(condition, *value) {
                table.note(change);
            }
            plain.conditions.set(condition.clone(), *value);
            return Ok(());
        }
        self.act(who, |caster| activity.perform(caster, table))
    }

    fn act<T>(&mut self, who: &PerformerId, act: impl FnOnce(&mut Caster) -> Step<T>) -> Step<T> {
        let caster = self.troupe.get(who).and_then(|performer| self.caster(performer));
        let mut caster = caster.ok_or_else(|| {
            Stop::Refused(format!(
                "That takes a full sheet, and {} has none.",
                self.troupe.name_of(who)
            ))
        })?;
        let result = act(&mut caster)?;
        self.take_over(who, caster);
        Ok(result)
    }

    fn rest_party(&mut self, table: &mut Table<'_>) -> Step {
        let (ids, mut party): (Vec<_>, Vec<_>) =
            self.party().filter_map(|one| Some((one.id.clone(), self.caster(one)?))).unzip();
        let mut surroundings = self.surroundings.clone();
        casting::rest_party(&mut party, &mut surroundings, table)?;
        ids.iter().zip(party).for_each(|(id, caster)| self.take_over(id, caster));
        self.surroundings = surroundings;
        Ok(())
    }

    fn take_over(&mut self, who: &PerformerId, caster: Caster) {
        self.surroundings = caster.surroundings;
        if let Some(performer) = self.troupe.get_mut(who) {
            performer.creature = caster.creature;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{
        Level, Rank,
        casting::{Element, shaman},
        character::{ConditionName, Creature, Proficiency},
        circus::{Kind, Show, Slot, SlotPlan, Trick},
        dice::Question,
    };

    fn with_pcs(names: &[&str]) -> Campaign {
        let mut campaign = Campaign::default();
        for &name in names {
            let mut pc =
                Performer::new(name.into(), Kind::Pc, Creature::new(name, Level::default()));
            pc.give_sheet();
            campaign.put_performer(pc).unwrap();
        }
        campaign
    }

    #[test]
    fn a_play_that_stops_to_ask_changes_nothing() {
        let mut campaign = with_pcs(&["Ash"]);
        let (before, play) = (campaign.clone(), Procedure::Dice("d6 + 1".parse().unwrap()));
        assert!(matches!(campaign.play(&play, &[]).0, Err(Stop::Ask(Question::Dice { .. }))));
        assert_eq!(campaign, before);
        assert_eq!(campaign.play(&play, &[Answer::Faces("4".parse().unwrap())]).0, Ok(()));
        assert_eq!(
            campaign.log.newest_first().next().unwrap().lines[0].result(),
            Some(("1d6 + 1", 5))
        );
    }

    #[test]
    fn a_hero_point_rerolls_only_its_owners_check_whatever_the_names() {
        let mut campaign = with_pcs(&["Ash", "Birch"]);
        let (ash, birch) = (PerformerId::from("Ash"), PerformerId::from("Birch"));
        for id in [&ash, &birch] {
            let performer = campaign.troupe.get_mut(id).unwrap();
            performer.name = "Twin".into();
            performer.sheet_mut().unwrap().refund_hero_point();
        }
        campaign.play_by_chance(&Procedure::Check(ash.clone(), Attempt::default()), |_| 2).unwrap();
        campaign.troupe.get_mut(&ash).unwrap().name = "Renamed".into();
        let check = campaign.check_to_reroll(&ash).unwrap().clone();
        let mut reroll =
            |who| campaign.play_by_chance(&Procedure::Reroll(who, check.clone()), |_| 9);
        assert_eq!(reroll(birch), Err("There is no check to reroll.".into()));
        assert_eq!(reroll(ash), Ok(()));
    }

    #[test]
    fn the_party_shares_the_elements_and_one_dawn() {
        let mut campaign = with_pcs(&["Ash", "Birch"]);
        for procedure in [
            Procedure::Act("Birch".into(), shaman::saturation(Element::Fire).correction(3)),
            Procedure::Undergo("Birch".into(), Activity::Damage(5.into())),
            Procedure::Undergo("Birch".into(), Activity::Rest),
        ] {
            assert_eq!(campaign.play(&procedure, &[]).0, Ok(()));
        }
        let fire = |campaign: &Campaign| {
            campaign.caster(&campaign.troupe[0]).unwrap().track(shaman::saturation(Element::Fire))
        };
        assert_eq!(fire(&campaign), 3);
        assert_eq!(campaign.play(&Procedure::RestParty, &[Answer::Option(0)]).0, Ok(()));
        assert_eq!((fire(&campaign), campaign.troupe[1].stats().unwrap().hp()), (2, 16 - 5 + 2));
    }

    #[test]
    fn a_plan_follows_the_sheet_and_names_the_conditions_that_lower_it() {
        let mut campaign = with_pcs(&["Ash"]);
        let (ash, thievery) = (PerformerId::from("Ash"), "thievery".parse::<Check>().unwrap());
        let (mut show, opener) = (Show::first(), Slot::all().next().unwrap());
        show.set_slot(
            opener,
            Some(SlotPlan { performer: ash.clone(), checks: Vec::new(), costar: None }),
        );
        campaign.add_show(show).unwrap();
        let performer = campaign.troupe.get_mut(&ash).unwrap();
        performer.trick = Some(Trick { checks: vec![thievery.clone()], ..Trick::default() });
        performer.level = Level::new(3);
        performer
            .sheet_mut()
            .unwrap()
            .build
            .set_proficiency(thievery, Proficiency::of(Rank::Expert));
        performer.conditions.set(ConditionName::Clumsy.into(), 2);
        performer.conditions.set(ConditionName::Stupefied.into(), 3);

        let resolved = campaign.resolve(ShowId::nth(0));
        assert_eq!(resolved.bill.modifiers(opener, 0).total(), 3 + 4 - 2);
        assert!(resolved.warnings().contains(&"Ash is Clumsy 2, which lowers the odds.".into()));

        campaign.troupe.get_mut(&ash).unwrap().conditions.set(ConditionName::Fascinated.into(), 1);
        campaign.troupe.get_mut(&ash).unwrap().conditions.set(ConditionName::Clumsy.into(), 0);
        let resolved = campaign.resolve(ShowId::nth(0));
        assert_eq!(resolved.bill.modifiers(opener, 0).total(), 3 + 4 - 2);
        assert!(resolved.warnings().contains(&"Ash is Fascinated, which lowers the odds.".into()));
    }
}
