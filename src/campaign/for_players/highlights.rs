//! What stands out in a night's story: each performer's share, the star, the turning point.

use std::{cmp::Reverse, sync::Arc};

use crate::rules::{
    Degree,
    circus::{Bill, Gain, LineKind, Member, RolledDie, StoryLine},
    words::{Number, Signed, count},
};

/// What one person brought to a show.
#[derive(Clone, Debug)]
pub(crate) struct Share {
    pub(crate) who: Arc<Member>,
    pub(crate) gain: Gain,
    /// Of their trick checks, and of their rolls in support.
    degrees: Vec<Degree>,
    rescues: usize,
}

impl Share {
    /// The largest first, and in running order among equals.
    pub(in crate::campaign) fn all_in(story: &[StoryLine]) -> Vec<Self> {
        let mut shares: Vec<Self> = Vec::new();
        for line in story {
            let Some(who) = &line.who else { continue };
            let place = shares.iter().position(|share| share.who.id == who.id);
            let place = place.unwrap_or_else(|| {
                let who = Arc::clone(who);
                shares.push(Self { who, gain: Gain::default(), degrees: Vec::new(), rescues: 0 });
                shares.len() - 1
            });
            let share = &mut shares[place];
            share.gain = share.gain + line.gain;
            match line.kind {
                LineKind::InjuryCheck => {}
                LineKind::Clowns(_) => share.rescues += 1,
                _ => share.degrees.extend(line.die.as_ref().map(|die| die.degree)),
            }
        }
        shares.sort_by_key(|share| Reverse((share.gain.excitement, share.criticals())));
        shares
    }

    /// Who earned the most Excitement, if anyone earned any.
    pub(super) fn star(shares: &[Self]) -> Option<&Self> {
        shares.first().filter(|share| share.gain.excitement > 0)
    }

    pub(in crate::campaign) fn criticals(&self) -> usize {
        self.degrees.iter().filter(|degree| **degree == Degree::CriticalSuccess).count()
    }

    /// `+4 Excitement, +1 Anticipation, made 2 of 3 checks, 1 critical`.
    pub(crate) fn describe(&self) -> String {
        let mut words = format!("{} Excitement", Signed(self.gain.excitement));
        if self.gain.anticipation != 0 {
            words += &format!(", {} Anticipation", Signed(self.gain.anticipation));
        }
        let made = self.degrees.iter().filter(|degree| degree.succeeded()).count();
        words += &format!(", made {made} of {}", count(self.degrees.len(), "check"));
        if self.criticals() > 0 {
            words += &format!(", {}", count(self.criticals(), "critical"));
        }
        if self.rescues > 0 {
            words += &format!(", {}", count(self.rescues, "rescue"));
        }
        words
    }
}

/// Where the show was won or lost for good. If it never changed sides, its best or worst roll.
pub(super) fn turning_point(story: &[StoryLine], bill: &Bill) -> Option<String> {
    let is_good = |excitement: i32, anticipation: i32| {
        bill.terms.outcome(excitement.cmp(&anticipation)).is_good()
    };
    let was_good = |StoryLine { scores, gain, .. }: &StoryLine| {
        is_good(scores.excitement - gain.excitement, scores.anticipation - gain.anticipation)
    };
    let end = story.last()?.scores;
    let ends_well = is_good(end.excitement, end.anticipation);
    if let Some(line) = story.iter().rfind(|line| was_good(line) != ends_well) {
        let turn = if ends_well { "won the crowd" } else { "lost the crowd" };
        let (excitement, anticipation) = (line.scores.excitement, line.scores.anticipation);
        let scores = format!("{} to {}", Number(excitement), Number(anticipation));
        return Some(format!("{} {turn} for good, at {scores}.", moment(line)));
    }
    let checks = story.iter().filter(|line| line.kind == LineKind::TrickCheck);
    let rank = |line: &&StoryLine| {
        let die = line.die.as_ref().map(|die| (die.degree, die.face));
        (line.gain.excitement, die)
    };
    if ends_well {
        let best = moment(checks.max_by_key(rank)?);
        Some(format!("The crowd was with them from the start. {best} was the high point."))
    } else {
        let worst = story.iter().find(|line| line.injures()).or(checks.min_by_key(rank))?;
        Some(format!("The crowd was never won over. {} was the low point.", moment(worst)))
    }
}

/// `In the Opener, a roll of 17 on Thievery by Mordaine`.
fn moment(line: &StoryLine) -> String {
    let name = line.who.as_ref().map_or("", |who| &who.name);
    let what = match (&line.die, line.kind) {
        _ if line.injures() => format!("the injury to {name}"),
        (Some(die), _) => format!("a roll of {} on {} by {name}", die.face, die.check),
        (None, LineKind::Clowns(_)) => format!("the clowns’ rescue of {name}"),
        (None, LineKind::ActBonus) => format!("the bonus earned by {name}"),
        (None, LineKind::GmChange) => "the GM’s word".into(),
        (None, _) => format!("the trick of {name}"),
    };
    format!("In the {}, {what}", line.act)
}

/// How the trick checks fell, against their own odds.
pub(super) fn dice_luck(story: &[StoryLine]) -> Option<String> {
    let checks = story.iter().filter(|line| line.kind == LineKind::TrickCheck);
    let dice: Vec<_> = checks.filter_map(|line| line.die.as_ref()).collect();
    if dice.is_empty() {
        return None;
    }
    let chance = |die: &&RolledDie| die.roll.odds().success();
    let expected: f64 = dice.iter().map(chance).sum();
    let spread = dice.iter().map(chance).map(|chance| chance * (1.0 - chance)).sum::<f64>().sqrt();
    let made = dice.iter().filter(|die| die.degree.succeeded()).count();
    let mood = match made as f64 - expected {
        luck if luck > spread => "kind",
        luck if luck < -spread => "cruel",
        _ => "fair",
    };
    let checks = count(dice.len(), "trick check");
    Some(format!("They were {mood}: {made} of {checks} made, against {expected:.1} on average."))
}
