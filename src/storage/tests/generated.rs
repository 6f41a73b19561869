//! Campaigns made by random play, through the same edits that the screens make.

use std::{collections::BTreeSet, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::*;
use crate::{
    campaign::{LedgerEntry, Procedure, ShowTask},
    import,
    rules::{
        Keyword, Ranged, Score,
        casting::{CasterAction, Element, System, bard, cleric, oracle, shaman, witch, wizard},
        character::Activity,
        circus::{Bill, FinalScores, NightEntry, PerformerId, Place, ScoreKind, Slot, Stretch},
        dice::{Answer, Attempt, Luck, Question, Stop},
    },
};

const TEXTS: [&str; 6] =
    ["", " ", "Zoë \"Z\" \\ O’Hara", "🎪\u{202e}\u{feff}", "a\r\nb\t\0", "null"];
pub(super) const EXPORTS: [&str; 3] = [
    include_str!("../../../tests/characters/pathbuilder.json"),
    include_str!("../../../tests/characters/foundry-character.json"),
    include_str!("../../../tests/characters/foundry-npc.json"),
];

/// `None` when there is nothing to do it to.
type Edit = fn(&mut Players) -> Option<()>;

/// Each with how often it is tried.
const EDITS: [(&str, usize, Edit); 13] = [
    ("cast", 6, Players::cast),
    ("roll", 2, Players::roll),
    ("import", 1, Players::import),
    ("write", 1, Players::write),
    ("dismiss", 1, Players::dismiss),
    ("place", 2, Players::place),
    ("prepare", 3, Players::prepare),
    ("buy", 2, Players::buy),
    ("perform", 8, Players::perform),
    ("overrule", 3, Players::overrule),
    ("finish", 3, Players::finish),
    ("record", 1, Players::record),
    ("go back", 1, Players::go_back),
];

/// Players who do things at random.
pub(super) struct Players {
    pub(super) campaign: Campaign,
    rng: StdRng,
}

impl Players {
    pub(super) fn new(campaign: Campaign, seed: u64) -> Self {
        Self { campaign, rng: StdRng::seed_from_u64(seed) }
    }

    /// Names the edit, if it changed anything.
    pub(super) fn edit(&mut self) -> Option<&'static str> {
        let weighted = EDITS.iter().flat_map(|edit| std::iter::repeat_n(edit, edit.1));
        let ((name, _, edit), before) = (self.pick(weighted)?, self.campaign.clone());
        edit(self);
        (self.campaign != before).then_some(*name)
    }

    fn pick<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        options.into_iter().choose(&mut self.rng)
    }

    fn number<const MIN: i32, const MAX: i32>(&mut self) -> Ranged<MIN, MAX> {
        let usual = self.rng.random_range(0..=20);
        Ranged::new(self.pick([MIN, MAX, usual, usual, usual, usual]).unwrap())
    }

    fn text(&mut self) -> String {
        self.pick(TEXTS).unwrap().into()
    }

    fn someone(&mut self) -> Option<PerformerId> {
        Some(self.campaign.troupe.iter().choose(&mut self.rng)?.id.clone())
    }

    /// The next show, if it has not started.
    fn plan(&self) -> Option<ShowId> {
        self.campaign.shows.next().filter(|&show| self.campaign.shows[show].night.is_none())
    }

    fn play(&mut self, play: &Procedure) -> Option<()> {
        let mut answers = Vec::new();
        loop {
            answers.push(match self.campaign.play(play, &answers).0 {
                Ok(()) => return Some(()),
                Err(Stop::Refused(_)) => return None,
                Err(Stop::Ask(Question::Choice { options, .. })) => {
                    Answer::Option(self.pick(0..options.len())?)
                }
                Err(Stop::Ask(question)) => question
                    .by_chance(|sides| self.rng.random_range(1..=sides))
                    .unwrap_or_else(|| Answer::Words(self.text())),
            });
        }
    }

    fn cast(&mut self) -> Option<()> {
        let pc = self.campaign.party().choose(&mut self.rng)?.clone();
        let caster = self.campaign.caster(&pc)?;
        let cast = caster.cast_of(self.pick(&caster.creature().sheet.spells)?);
        let (spell, system) = (cast.spell.clone(), cast.system?);
        let own = match system {
            System::Cleric => {
                use cleric::ClericAction::*;
                [Dedicate, Prepare(vec![spell]), Purify, Atone].map(CasterAction::Cleric).to_vec()
            }
            System::Oracle => vec![CasterAction::Oracle(oracle::OracleAction::Cleanse)],
            System::Shaman => {
                use shaman::ShamanAction::*;
                [DawnOrDusk, Calm(*self.pick(Element::ALL)?)].map(CasterAction::Shaman).to_vec()
            }
            System::Wizard => {
                use wizard::WizardAction::*;
                [Memorise(spell.clone()), Scribe(spell), Surprise]
                    .map(CasterAction::Wizard)
                    .to_vec()
            }
            System::Bard => vec![CasterAction::Bard(bard::BardAction::Study(spell))],
            System::Witch => {
                use witch::WitchAction::*;
                [Superstition(0), EndGeas(0)].map(CasterAction::Witch).to_vec()
            }
            System::Sorcerer => Vec::new(),
        };
        let correction = self.pick(system.tracks())?.correction(self.number::<0, 9999>().get());
        let common = [CasterAction::Cast(cast.clone()), CasterAction::Cast(cast), correction];
        let action = self.pick(own.into_iter().chain(common))?;
        let activity =
            self.pick([Activity::Damage(4.into()), Activity::Heal(5.into()), Activity::Rest])?;
        let act = Procedure::Casting((&pc.id).into(), action);
        let procedure =
            self.pick([act.clone(), act, Procedure::Undergo((&pc.id).into(), activity)])?;
        self.play(&procedure)
    }

    fn roll(&mut self) -> Option<()> {
        let who = self.someone()?;
        let attempts = self.campaign.trick_attempts(self.campaign.troupe.get(&who)?);
        let luck = *self.pick(&Luck::ALL[..3])?;
        let check = Procedure::Check((&who).into(), Attempt { luck, ..self.pick(attempts)?.1 });
        let damage = Procedure::Damage((&who).into(), self.text(), "d4 - 3".parse().ok()?);
        let play = self.pick([
            check,
            damage,
            Procedure::Dice("2d6 + 1".parse().ok()?),
            Procedure::RestParty,
        ])?;
        self.play(&play)
    }

    fn import(&mut self) -> Option<()> {
        let arrival = import::read(self.pick(EXPORTS)?).unwrap();
        let over = self.someone().filter(|_| self.rng.random());
        self.campaign.take_in(arrival, over.as_ref()).ok().map(drop)
    }

    fn write(&mut self) -> Option<()> {
        let gold = format!("{} cp", self.number::<-100_000_000, 100_000_000>()).parse().unwrap();
        let (prestige, note) = (self.number(), self.text());
        self.campaign.write_entry(LedgerEntry { gold, prestige, note, ..LedgerEntry::default() });
        let (who, name, notes) = (self.someone()?, self.text(), self.text());
        let performer = self.campaign.troupe.get_mut(&who)?;
        (performer.creature_mut().name, performer.gm_notes, performer.player_notes) =
            (name, notes.clone(), notes);
        Some(())
    }

    fn dismiss(&mut self) -> Option<()> {
        let who = self.someone()?;
        match self.pick(0..3)? {
            0 => self.campaign.delete_performer(&who),
            1 => self.campaign.set_retired(&who, self.rng.random()),
            _ => self.campaign.delete_role(&self.campaign.roles.own().first()?.id.clone()),
        }
        Some(())
    }

    fn place(&mut self) -> Option<()> {
        let (show_id, who) = (self.plan()?, self.someone()?);
        let roles = self.campaign.roles.all().into_iter().map(|role| Place::Role(role.id));
        let to = self.pick(Slot::all().map(Place::Slot).chain(roles))?;
        let show = &self.campaign.shows[show_id];
        let from = show.places_of(&who).next().unwrap_or(Place::Bench);
        let moved = show.moved(&who, &from, &to, &self.campaign.live_context(show)).ok()?;
        self.campaign.shows.edit(show_id, |show| *show = moved).ok()
    }

    fn prepare(&mut self) -> Option<()> {
        let promote = ShowTask::Promote(crate::rules::circus::PlannedTry {
            performer: self.someone()?,
            helper: self.someone(),
        });
        let event = self.campaign.tables.events().iter().choose(&mut self.rng)?.id.clone();
        let task = self.pick([promote, ShowTask::RollEvent, ShowTask::PickEvent(event)])?;
        self.play(&Procedure::Show(self.plan()?, task))
    }

    fn buy(&mut self) -> Option<()> {
        let upgrade = self.campaign.tables.upgrades().iter().choose(&mut self.rng)?.clone();
        let show = self.plan()?;
        self.campaign.buy(&upgrade, Some(show)).ok()
    }

    fn perform(&mut self) -> Option<()> {
        let show_id = self.campaign.shows.next()?;
        let show = Arc::clone(&self.campaign.shows[show_id]);
        let Some(night) = &show.night else {
            return self.play(&Procedure::Show(show_id, ShowTask::Start));
        };
        let bill = Bill::new(&show, &night.context);
        let moves = bill.moves(&night.replay(&bill).now.state);
        let by_hand = self.pick(moves).map(ShowTask::Play);
        let others = Stretch::ALL
            .iter()
            .copied()
            .map(|stretch| ShowTask::RollOn(stretch, None))
            .chain([ShowTask::SpendHeroPoint]);
        let task = self.pick(others.chain(by_hand.clone()).chain(by_hand))?;
        self.play(&Procedure::Show(show_id, task))
    }

    fn overrule(&mut self) -> Option<()> {
        let show_id = self.campaign.shows.next()?;
        let entries = self.campaign.shows[show_id].night.as_ref()?.entries.len();
        let (entry, face, note) = (self.pick(0..entries)?, self.number(), self.text());
        let modifier = NightEntry::Modifier { value: self.number(), note: note.clone() };
        let adjust =
            NightEntry::Adjust { score: *self.pick(ScoreKind::ALL)?, by: self.number(), note };
        let ruling = self.pick([modifier, adjust])?;
        match self.pick(0..3)? {
            0 => self.campaign.take_back(show_id, entry),
            1 => self.campaign.shows.edit_night(show_id, |night, _| night.correct(entry, face)),
            _ => self.campaign.shows.edit_night(show_id, |night, bill| night.record(bill, ruling)),
        }
        .ok()
    }

    fn finish(&mut self) -> Option<()> {
        match self.campaign.shows.next() {
            Some(show) => self.campaign.finish(show),
            None => self.campaign.add_show(self.campaign.shows.following_show()),
        }
        .ok()
    }

    fn record(&mut self) -> Option<()> {
        let show = self.campaign.shows.next()?;
        let (excitement, anticipation): (Score, Score) = (self.number(), self.number());
        let on_stage = self.campaign.shows[show].filled_slots().map(|(_, plan)| &plan.performer);
        let injured = on_stage.choose(&mut self.rng).into_iter().cloned().collect();
        let events = self.campaign.shows[show].preparation.events().to_vec();
        self.campaign
            .record_on_paper(show, FinalScores { excitement, anticipation, injured }, &events)
            .ok()
    }

    fn go_back(&mut self) -> Option<()> {
        let show_id = self.campaign.shows.next()?;
        let show = &self.campaign.shows[show_id];
        if show.night.is_none() {
            self.campaign.shows.reopen(self.campaign.shows.finished().pop()?.0).ok()?;
        } else if self.campaign.has_moved_on_from(show) {
            self.campaign.catch_up(show_id).ok()?;
        } else {
            self.campaign.abandon_night(show_id).ok()?;
        }
        Some(())
    }
}

#[test]
fn whatever_play_makes_can_be_saved_and_loads_the_same() {
    let starts = [version_1(), crate::storage::sample()];
    let mut made = BTreeSet::new();
    for (seed, start) in seeds(6).zip(starts.iter().cycle()) {
        let _blame = Blame(&format!("seed {seed}"));
        let mut group = Players::new(start.clone(), seed);
        for _ in 0..10 {
            made.extend((0..15).filter_map(|_| group.edit()));
            assert_survives_saving(&group.campaign);
        }
    }
    assert_eq!(made, EDITS.iter().map(|(name, ..)| *name).collect());
}
