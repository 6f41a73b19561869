//! Days of study, by which a spell joins the repertoire.

use crate::rules::{
    Modifier, Ranged, Skill,
    casting::{CastOdds, Caster, Spell, SpellLevel, SpellRef, System},
    character::{Amount, Attribute, magic::Study},
    dc_by_level,
    dice::{Attempt, Step, Table},
    refuse, words,
};

impl Caster {
    pub(crate) fn repertoire_limit(&self) -> usize {
        let intelligence = self.creature().attribute(Attribute::Intelligence);
        (self.level() + intelligence + self.ranks(Skill::Performance)).max(1) as usize
    }

    pub(super) fn correct_study(
        &mut self,
        spell: &SpellRef,
        successes: Option<Ranged<0, 10>>,
        table: &mut Table<'_>,
    ) {
        let studies = &mut self.casting_mut().bard.studies;
        let Some(place) = studies.iter().position(|study| study.spell == *spell) else { return };
        if let Some(successes) = successes {
            table.note(format!("Successes {} → {successes}.", studies[place].successes));
            studies[place].successes = successes;
        } else {
            studies.remove(place);
            table.note("The study is given up.");
        }
    }

    fn study_check(&self, level: SpellLevel) -> Attempt {
        let repertoire = self.creature().sheet.spells_of(System::Bard);
        let highest = repertoire.last().map_or(0, |(_, spell)| spell.level.get());
        let ease = Modifier::untyped("lower level", (highest - level.get()).max(0));
        self.skill_check(Skill::Performance, dc_by_level(self.level())).with(ease)
    }

    pub(super) fn study_odds(&self, spell: &SpellRef) -> Result<CastOdds, String> {
        refuse(spell.name.trim().is_empty(), "Name the spell first.")?;
        let repertoire = self.creature().sheet.spells_of(System::Bard);
        refuse(
            repertoire.iter().any(|(_, known)| known.covers(spell)),
            "It is already in the repertoire.",
        )?;
        self.reaches(spell.level)?;
        let (lost, gained) = ("The day brings nothing.", "The day counts as one success.");
        Ok(CastOdds::of(Some(&self.study_check(spell.level)), [lost, lost, gained, gained]))
    }

    pub(super) fn study(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let gained = i32::from(self.resolve(self.study_check(spell.level), table)?.succeeded());
        let studies = &mut self.casting_mut().bard.studies;
        let place = studies.iter().position(|study| study.spell == *spell);
        let so_far = place.map(|place| studies.remove(place));
        let (successes, days) =
            so_far.map_or((0, 0), |study| (study.successes.get(), study.days.get()));
        let (successes, days) = (Ranged::new(successes + gained), Amount::new(days + 1));
        table.note(format!("Day {days}: {successes} of {} successes.", spell.level));
        let study = Study { spell: spell.clone(), successes, days };
        if successes.get() <= study.most_successes() {
            studies.insert(place.unwrap_or(studies.len()), study);
            return Ok(());
        }
        let repertoire = self.creature().sheet.spells_of(System::Bard);
        let is_new = repertoire.iter().all(|(_, known)| known.name != spell.name);
        if is_new && repertoire.len() >= self.repertoire_limit() {
            let options = repertoire.iter().map(|(index, known)| (known.at(known.level), *index));
            let index = table.choose("The repertoire is full. Which spell makes way?", options)?;
            let old = self.creature_mut().sheet.spells.remove(index);
            table.note(format!("{} is forgotten.", old.name));
        }
        let learned =
            Spell { system: Some(System::Bard), ..Spell::new(&spell.name, spell.level.get()) };
        self.creature_mut().sheet.spells.push(learned);
        self.creature_mut().sheet.list_once();
        table.note(format!(
            "{} joins the repertoire, after {}.",
            spell.name,
            words::count(days, "day")
        ));
        Ok(())
    }
}
