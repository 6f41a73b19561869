//! One roll of the pool: what it casts, what it costs, and the odds of each.

use super::{CONFIDENCE, CONFIDENCE_CARRIES_OVER, DAMAGE_BY_TOTAL_SHAME, SHAME};
use crate::rules::{
    Degree,
    casting::{CastOdds, CastOutcome, Caster, SpellLevel, SpellRef, caster::success_chance, grade},
    character::{Attribute, Reactions},
    dice::{Attempt, Damage, DamageType, Step, Table},
    words::percent,
};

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

impl Caster {
    pub(crate) fn pool(&self) -> i32 {
        self.stage_fright_above().max(1)
    }

    pub(crate) fn stage_fright_above(&self) -> i32 {
        self.level() + self.creature().attribute(Attribute::Charisma)
    }

    pub(crate) fn attention_above(&self) -> i32 {
        self.level()
    }

    /// What Shame brings, and from how much of it.
    pub(crate) fn shame_steps(&self) -> [(&'static str, i32); 2] {
        [
            ("Ones may Attract Attention", self.attention_above() + 1),
            ("Stage Fright, in which each 1 cancels a 6", self.stage_fright_above() + 1),
        ]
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

    pub(super) fn performance_odds(&self, level: SpellLevel) -> CastOdds {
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

    pub(super) fn give_performance(
        &mut self,
        spell: &SpellRef,
        table: &mut Table<'_>,
    ) -> Step<CastOutcome> {
        let faces = table.pool("Perform Check", self.pool() as usize)?;
        let ones = faces.showing(1);
        let reception = self.reception(spell.level, faces.showing(6), ones);
        self.casting_mut().bard.last_roll = faces;
        table.note(format!("Confidence {}, with {} needed.", reception.confidence, spell.level));
        if !reception.is_cast {
            table.note(format!("{} mental damage.", reception.damage));
            self.suffer(Damage::of(reception.damage.into(), DamageType::Mental), table)?;
        }
        let carries = self.rules.has(CONFIDENCE_CARRIES_OVER) && !reception.is_cast;
        self.set(CONFIDENCE, if carries { reception.confidence } else { 0 }, table);
        self.raise(SHAME, ones, table);
        let written = self.casting().bard.specialization.clone();
        if reception.panic {
            table.alarm(format!("Stage Fright turns to Panic. {}", written.panic.text).trim_end());
            self.undergo_written("Panic", &written.panic, table)?;
        }
        if reception.breakdown {
            table.alarm(format!("Mental Breakdown. {}", written.breakdown.text).trim_end());
            self.undergo_written("Mental Breakdown", &written.breakdown, table)?;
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
        Ok(if reception.is_cast { CastOutcome::Cast } else { CastOutcome::NotCast })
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
