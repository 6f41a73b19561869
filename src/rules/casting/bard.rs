//! The bard: a pool of d6s, in which sixes are Confidence and ones are Shame.

use serde::{Deserialize, Serialize};

use super::{
    ActionRules, Cast, CastOdds, Caster, Setting, Spell, SpellLevel, SpellRef, System, SystemRules,
    Track,
    cast::{announce, announce_failure},
    caster::success_chance,
    grade,
    system_rules::{Fact, fact},
};
use crate::rules::{
    Degree, Modifier, Ranged, Skill,
    character::{Amount, Attribute, Reactions},
    dc_by_level,
    dice::{Attempt, Damage, DamageType, Faces, Step, Table, refuse},
    is_default,
    words::{self, percent},
};

pub(crate) const SHAME: Track = Track::counter(
    "Shame",
    |caster| caster.casting().bard.shame.get(),
    |caster, value| caster.casting_mut().bard.shame = Ranged::new(value),
);
pub(crate) const CONFIDENCE: Track = Track::counter(
    "Confidence carried",
    |caster| caster.casting().bard.confidence.get(),
    |caster, value| caster.casting_mut().bard.confidence = Ranged::new(value),
);

pub(crate) const CONFIDENCE_CARRIES_OVER: Setting = Setting {
    key: "confidence_carries_over",
    question: "A bard’s Confidence",
    answers: ["Lasts one roll", "Carries over from failed attempts"],
};
pub(super) const DAMAGE_BY_TOTAL_SHAME: Setting = Setting {
    key: "damage_by_total_shame",
    question: "A bard’s failed spell deals 1 damage",
    answers: ["Per 1 rolled", "Per point of total Shame"],
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Bard {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) shame: Amount,
    /// Carried over from failed attempts, under that setting.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) confidence: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) last_roll: Faces,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) studies: Vec<Study>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) specialization: Specialization,
}

/// A performance on its way into the repertoire.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Study {
    pub(crate) spell: SpellRef,
    pub(crate) successes: Ranged<0, 10>,
    pub(crate) days: Amount,
}

/// Written by the player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Specialization {
    pub(crate) name: String,
    pub(crate) panic: String,
    pub(crate) breakdown: String,
}

/// What one roll of the pool means. The cast and its odds both go by this.
struct Reception {
    confidence: i32,
    is_cast: bool,
    damage: i32,
    side_effect: bool,
    panic: bool,
    breakdown: bool,
    /// The DC of the flat check against Attracting Attention; 0 for none.
    attention_dc: i32,
}

pub(super) struct BardRules;

impl SystemRules for BardRules {
    fn tracks(&self) -> &'static [Track] {
        &[SHAME, CONFIDENCE]
    }

    fn settings(&self) -> &'static [Setting] {
        &[CONFIDENCE_CARRIES_OVER, DAMAGE_BY_TOTAL_SHAME]
    }

    fn cast_odds(&self, caster: &Caster, cast: &Cast) -> Result<CastOdds, String> {
        Ok(caster.performance_odds(cast.spell.level))
    }

    fn cast(&self, caster: &mut Caster, cast: &Cast, table: &mut Table<'_>) -> Step {
        caster.give_performance(&cast.spell, table)
    }

    fn check_odds(&self, caster: &Caster, level: SpellLevel) -> CastOdds {
        caster.performance_odds(level)
    }

    fn directions(&self, caster: &Caster) -> Vec<Fact> {
        let kept = if caster.rules.has(CONFIDENCE_CARRIES_OVER) {
            " Sixes carry over from failed attempts."
        } else {
            ""
        };
        let per =
            if caster.rules.has(DAMAGE_BY_TOTAL_SHAME) { "point of Shame" } else { "1 rolled" };
        vec![
            fact(
                "Casting",
                format!(
                    "Roll the pool for as many sixes as the spell’s level.{kept} A failure \
                     deals 1 mental damage per {per}, at least 1. Each 1 adds a Shame, which a \
                     night’s rest clears. More ones than a third of the spell’s level, rounded \
                     up, bring a Side Effect."
                ),
            ),
            fact(
                "With Shame",
                "Attracting Attention is a flat check against the ones rolled, and clears \
                     Shame if it fails. In Stage Fright each 1 cancels a 6, a failure is Panic, \
                     and ones with no six are a Mental Breakdown.",
            ),
        ]
    }

    fn standing(&self, caster: &Caster) -> Vec<Fact> {
        let Bard { specialization, studies, .. } = &caster.casting().bard;
        let studies =
            studies.iter().map(|study| format!("{}: {} so far", study.spell, study.successes));
        vec![
            fact("Pool", format!("{}d6", caster.pool())),
            fact("Attracts Attention", format!("above {} Shame", caster.attention_above())),
            fact("Stage Fright", format!("above {} Shame", caster.stage_fright_above())),
            fact("Specialization", &specialization.name),
            fact("Panic", &specialization.panic),
            fact("Mental Breakdown", &specialization.breakdown),
            fact("Studying", words::join(studies, "; ")),
        ]
    }

    fn after_sleep(&self, caster: &mut Caster, table: &mut Table<'_>) {
        caster.set(SHAME, 0, table);
        caster.set(CONFIDENCE, 0, table);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BardAction {
    Study(SpellRef),
    /// Sets the successes of a study by hand, or gives it up.
    CorrectStudy(SpellRef, Option<Ranged<0, 10>>),
}

impl ActionRules for BardAction {
    fn takes_a_waking_caster(&self) -> bool {
        matches!(self, Self::Study(_))
    }

    fn title(&self) -> String {
        match self {
            Self::Study(spell) => format!("Study {spell}"),
            Self::CorrectStudy(spell, _) => format!("Correct the study of {}", spell.name),
        }
    }

    fn odds(&self, caster: &Caster) -> Result<CastOdds, String> {
        match self {
            Self::Study(spell) => caster.study_odds(spell),
            Self::CorrectStudy(..) => Ok(CastOdds::default()),
        }
    }

    fn perform(&self, caster: &mut Caster, table: &mut Table<'_>) -> Step {
        match self {
            Self::Study(spell) => caster.study(spell, table)?,
            Self::CorrectStudy(spell, successes) => caster.correct_study(spell, *successes, table),
        }
        Ok(())
    }
}

impl Caster {
    pub(crate) fn pool(&self) -> i32 {
        self.stage_fright_above().max(1)
    }

    pub(crate) fn stage_fright_above(&self) -> i32 {
        self.level() + self.character.attribute(Attribute::Charisma)
    }

    pub(crate) fn attention_above(&self) -> i32 {
        self.level()
    }

    pub(crate) fn repertoire_limit(&self) -> usize {
        let intelligence = self.character.attribute(Attribute::Intelligence);
        (self.level() + intelligence + self.ranks(Skill::Performance)).max(1) as usize
    }

    fn reception(&self, level: SpellLevel, sixes: i32, ones: i32) -> Reception {
        let shame = self.track(SHAME);
        let fright = shame > self.stage_fright_above();
        let carries = self.rules.has(CONFIDENCE_CARRIES_OVER);
        let carried = if carries { self.track(CONFIDENCE) } else { 0 };
        let confidence = (carried + sixes - if fright { ones } else { 0 }).max(0);
        let breakdown = fright && sixes == 0 && ones > 0;
        let is_cast = confidence >= level.get() && !breakdown;
        let hurt = ones + if self.rules.has(DAMAGE_BY_TOTAL_SHAME) { shame } else { 0 };
        Reception {
            confidence,
            is_cast,
            damage: if is_cast { 0 } else { hurt.max(1) },
            side_effect: ones > grade(level),
            panic: fright && !is_cast,
            breakdown,
            attention_dc: if shame > self.attention_above() { ones } else { 0 },
        }
    }

    fn attention_check(&self, dc: i32) -> Option<Attempt> {
        self.flat_check("Attracting Attention", dc)
    }

    fn performance_odds(&self, level: SpellLevel) -> CastOdds {
        let pool = self.pool();
        let noticed = |dc| 1.0 - success_chance(self.attention_check(dc).as_ref());
        let noticed: Vec<_> = (0..=pool).map(noticed).collect();
        let [mut breakdown, mut failure, mut flawed, mut clean] = [0.0; 4];
        let (mut side_effect, mut attention, mut most_damage, mut panic) = (0.0, 0.0, 0, false);
        for (sixes, ones, chance) in pool_odds(pool) {
            let reception = self.reception(level, sixes, ones);
            *match reception {
                Reception { breakdown: true, .. } => &mut breakdown,
                Reception { is_cast: false, .. } => &mut failure,
                Reception { side_effect: true, .. } => &mut flawed,
                _ => &mut clean,
            } += chance;
            side_effect += if reception.side_effect { chance } else { 0.0 };
            attention += chance * noticed[reception.attention_dc as usize];
            most_damage = most_damage.max(reception.damage);
            panic |= reception.panic;
        }
        let harm =
            format!("{}up to {most_damage} mental damage.", if panic { "Panic, and " } else { "" });
        let risks = [("Side Effect", side_effect), ("Attracting Attention", attention)]
            .into_iter()
            .filter(|(_, chance)| *chance > 0.0)
            .map(|(risk, chance)| format!("{risk}: {}, cast or not.", percent(chance, 1)));
        let roll = format!("{pool}d6, for {level} Confidence");
        CastOdds { roll, risks: risks.collect(), ..CastOdds::default() }
            .or(Degree::CriticalFailure, breakdown, format!("Mental Breakdown, {harm}"))
            .or(Degree::Failure, failure, format!("Not cast: {harm}"))
            .or(Degree::Success, flawed, "Cast, with a Side Effect.")
            .or(Degree::CriticalSuccess, clean, "Cast.")
            .with_mishap("Breakdown", breakdown)
            .with_mishap("Attention", attention)
            .with_mishap("Side Effect", side_effect)
    }

    fn give_performance(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let faces = table.pool("Perform Check", self.pool() as usize)?;
        let ones = faces.showing(1);
        let reception = self.reception(spell.level, faces.showing(6), ones);
        self.casting_mut().bard.last_roll = faces;
        table.note(format!("Confidence {}, with {} needed.", reception.confidence, spell.level));
        if reception.is_cast {
            announce(spell, table);
        } else {
            announce_failure(spell, table);
            table.note(format!("{} mental damage.", reception.damage));
            self.suffer(Damage::of(reception.damage.into(), DamageType::Mental), table)?;
        }
        let carries = self.rules.has(CONFIDENCE_CARRIES_OVER) && !reception.is_cast;
        self.set(CONFIDENCE, if carries { reception.confidence } else { 0 }, table);
        self.raise(SHAME, ones, table);
        let written = &self.casting().bard.specialization;
        if reception.panic {
            table.alarm(format!("Stage Fright turns to Panic. {}", written.panic).trim_end());
        }
        if reception.breakdown {
            table.alarm(format!("Mental Breakdown. {}", written.breakdown).trim_end());
        }
        if reception.side_effect {
            table.hand_to_gm(
                "Side Effect: a nuisance or hazard that rarely spoils the spell itself.",
            );
        }
        if !self.resolve(self.attention_check(reception.attention_dc), table)?.succeeded() {
            table.hand_to_gm(
                "Something otherworldly takes notice. It may send a servant or foul luck, or twist \
                 the spell.",
            );
            self.set(SHAME, 0, table);
        }
        Ok(())
    }

    fn correct_study(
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
        let repertoire = self.magic.spells_of(System::Bard);
        let highest = repertoire.last().map_or(0, |(_, spell)| spell.level.get());
        let ease = Modifier::untyped("lower level", (highest - level.get()).max(0));
        self.skill_check(Skill::Performance, dc_by_level(self.level())).with(ease)
    }

    fn study_odds(&self, spell: &SpellRef) -> Result<CastOdds, String> {
        refuse(spell.name.trim().is_empty(), "Name the spell first.")?;
        let repertoire = self.magic.spells_of(System::Bard);
        refuse(
            repertoire.iter().any(|(_, known)| known.covers(spell)),
            "It is already in the repertoire.",
        )?;
        self.reaches(spell.level)?;
        let (lost, gained) = ("The day brings nothing.", "The day counts as one success.");
        Ok(CastOdds::of(Some(&self.study_check(spell.level)), [lost, lost, gained, gained]))
    }

    fn study(&mut self, spell: &SpellRef, table: &mut Table<'_>) -> Step {
        let gained = i32::from(self.resolve(self.study_check(spell.level), table)?.succeeded());
        let studies = &mut self.casting_mut().bard.studies;
        let place = studies.iter().position(|study| study.spell == *spell);
        let so_far = place.map(|place| studies.remove(place));
        let (successes, days) =
            so_far.map_or((0, 0), |study| (study.successes.get(), study.days.get()));
        let (successes, days) = (Ranged::new(successes + gained), Amount::new(days + 1));
        table.note(format!("Day {days}: {successes} of {} successes.", spell.level));
        if successes.get() < spell.level.get() {
            studies.insert(
                place.unwrap_or(studies.len()),
                Study { spell: spell.clone(), successes, days },
            );
            return Ok(());
        }
        let repertoire = self.magic.spells_of(System::Bard);
        let is_new = repertoire.iter().all(|(_, known)| known.name != spell.name);
        if is_new && repertoire.len() >= self.repertoire_limit() {
            let options = repertoire.iter().map(|(index, known)| (known.at(known.level), *index));
            let index = table.choose("The repertoire is full. Which spell makes way?", options)?;
            let old = self.magic.spells.remove(index);
            table.note(format!("{} is forgotten.", old.name));
        }
        let learned =
            Spell { system: Some(System::Bard), ..Spell::new(&spell.name, spell.level.get()) };
        self.magic.spells.push(learned);
        self.magic.list_once();
        table.note(format!(
            "{} joins the repertoire, after {}.",
            spell.name,
            words::count(days, "day")
        ));
        Ok(())
    }
}

/// Every count of sixes and of ones on `pool` dice, with its chance.
fn pool_odds(pool: i32) -> impl Iterator<Item = (i32, i32, f64)> {
    // A die that is not a six is a one on one face in five.
    binomial(pool, 1.0 / 6.0).flat_map(move |(sixes, first)| {
        binomial(pool - sixes, 1.0 / 5.0).map(move |(ones, second)| (sixes, ones, first * second))
    })
}

fn binomial(trials: i32, chance: f64) -> impl Iterator<Item = (i32, f64)> {
    (0..=trials).scan((1.0 - chance).powi(trials), move |next, hits| {
        let this = *next;
        *next *= f64::from(trials - hits) / f64::from(hits + 1) * chance / (1.0 - chance);
        Some((hits, this))
    })
}
