//! What each degree of an attack or a save brings, read from its description. What is not
//! understood stays as text, for the table.

mod clause;
mod lasting;
#[cfg(test)]
mod tests;

use self::clause::{Brought, Hold};
pub(super) use self::lasting::Lasting;
use super::markup::{Description, Paragraph, sentences};
use crate::rules::{
    Degree::{self, *},
    Keyword,
    casting::AttackOrSave,
    character::{NamedModifier, Outcome, Outcomes, Share, SheetEffect, Stat},
    dice::{Damage, Formula},
};

/// In running text, these words lead to what a failed or a successful save brings.
const LEADS: [(&str, Degree); 23] = [
    ("critically fails its save", CriticalFailure),
    ("critically fails the save", CriticalFailure),
    ("critically fail their save", CriticalFailure),
    ("critically fails", CriticalFailure),
    ("critically fail", CriticalFailure),
    ("on a critical failure", CriticalFailure),
    ("on a failed save", Failure),
    ("on a failure", Failure),
    ("fails its saving throw", Failure),
    ("fails its save", Failure),
    ("fails the save", Failure),
    ("fails this save", Failure),
    ("fail their save", Failure),
    ("fail the save", Failure),
    ("that fails", Failure),
    ("that fail", Failure),
    ("creature fails", Failure),
    ("target fails", Failure),
    ("if it fails", Failure),
    ("it fails", Failure),
    ("to resist", Failure),
    ("save or", Failure),
    ("saving throw or", Failure),
];

/// What the degrees are of.
pub(super) struct Roll<'a> {
    pub(super) defence: AttackOrSave,
    pub(super) dice: Option<&'a Damage>,
    /// A spell's own, for a condition that states none.
    pub(super) lasting: Option<Lasting>,
}

pub(super) fn read(description: &Description, roll: &Roll<'_>) -> Outcomes {
    let mut degrees = Degrees::default();
    let paragraphs = || description.paragraphs.iter();
    if paragraphs().any(|paragraph| paragraph.degree().is_some()) {
        degrees.read_listed(description);
    } else if paragraphs().any(|paragraph| paragraph.heading() == "Stage 1") {
        degrees.read_stages(description);
    } else if roll.defence != AttackOrSave::Attack {
        paragraphs().filter(|one| one.is_running_text()).for_each(|one| degrees.read_running(one));
        // “It deals 6d6 damage (Will save)” does not say what a success takes, but a failure takes it.
        if roll.dice.is_some() && !is_basic(roll.defence) {
            let failure = degrees.0[Failure as usize].get_or_insert_default();
            failure.share.get_or_insert(Share::Whole);
            degrees.0[CriticalFailure as usize]
                .iter_mut()
                .for_each(|worse| worse.share = worse.share.or(Some(Share::Whole)));
        }
    }
    // A degree that is not stated is as the one next to it.
    let (next, extreme) = match roll.defence {
        AttackOrSave::Attack => (Success, CriticalSuccess),
        _ => (Failure, CriticalFailure),
    };
    if degrees.0[extreme as usize].is_none() {
        degrees.0[extreme as usize] = degrees.0[next as usize].clone().map(|brought| {
            let doubles = roll.defence == AttackOrSave::Attack || is_basic(roll.defence);
            Brought { share: brought.share.filter(|_| !doubles), ..brought }
        });
    }
    let mut outcomes = Outcomes::default();
    for (&degree, brought) in Degree::ALL.iter().zip(degrees.0) {
        outcomes[degree] = brought.map(|brought| outcome(brought, roll)).unwrap_or_default();
    }
    outcomes
}

fn is_basic(defence: AttackOrSave) -> bool {
    defence.key().starts_with("basic")
}

/// In the order of [`Degree`]. `None` for one that the text says nothing of.
#[derive(Default)]
struct Degrees([Option<Brought>; 4]);

impl Degrees {
    /// A paragraph for each degree. A second list is that of some later roll.
    fn read_listed(&mut self, description: &Description) {
        for paragraph in &description.paragraphs {
            let Some(degree) = paragraph.degree() else { continue };
            if self.0[degree as usize].is_some() {
                return;
            }
            let mut brought = Brought::default();
            for (place, sentence) in sentences(&paragraph.after_heading()).enumerate() {
                let spaced = spaced(sentence);
                let mut words = &spaced.split_whitespace().collect::<Vec<_>>()[..];
                if let Some((like, rest)) = as_degree(words).filter(|_| place == 0) {
                    (brought, words) = (self.0[like as usize].clone().unwrap_or_default(), rest);
                }
                let is_about_the_target = place == 0
                    || matches!(words, ["it" | "they", ..] | ["the", "target" | "creature", ..]);
                if !(is_about_the_target && brought.read(words)) {
                    brought.unread.push(sentence.into());
                }
                if let [.., "at", "stage", number] = words
                    && is_about_the_target
                    && let Some(staged) =
                        at_stage(&format!("Stage {number}"), description, brought.clone())
                {
                    brought = staged;
                }
            }
            self.0[degree as usize] = Some(brought);
        }
    }

    /// A poison or a disease starts at its first stage, or on a critical failure at its second.
    fn read_stages(&mut self, description: &Description) {
        for (stage, degree) in [("Stage 1", Failure), ("Stage 2", CriticalFailure)] {
            self.0[degree as usize] = at_stage(stage, description, Brought::default());
        }
    }

    /// “…or be Dazzled for 1 round (or 1 minute on a critical failure).”
    fn read_running(&mut self, paragraph: &Paragraph) {
        let text =
            paragraph.after_heading().replace("; on a", ". On a").replace(", and on a", ". On a");
        for sentence in sentences(&text).filter(|sentence| !sentence.contains("second save")) {
            let spaced = spaced(sentence);
            let words: Vec<_> = spaced.split_whitespace().collect();
            let Some((degree, words)) = led_to(&words) else { continue };
            if self.0[degree as usize].is_some() {
                continue;
            }
            let (usual, worse) = without_the_critical_case(&words);
            let mut brought = self.0[Failure as usize].clone().unwrap_or_default();
            if !brought.read(&usual) {
                brought.unread.push(sentence.into());
            }
            if let Some(worse) = worse {
                let mut brought = brought.clone();
                match Lasting::starting(worse) {
                    Some((lasting, _)) => brought.prolong(lasting),
                    None if brought.read(worse) || !brought.unread.is_empty() => {}
                    None => brought.unread.push(sentence.into()),
                }
                self.0[CriticalFailure as usize] = Some(brought);
            }
            self.0[degree as usize] = Some(brought);
        }
    }
}

/// `brought`, with what that `stage` of a poison or a disease does, if there is one.
fn at_stage(stage: &str, description: &Description, mut brought: Brought) -> Option<Brought> {
    let headed = |heading| description.paragraphs.iter().find(|one| one.heading() == heading);
    let (words, has_onset) = (headed(stage)?.after_heading(), headed("Onset").is_some());
    if !has_onset {
        brought.read(&spaced(&words).split_whitespace().collect::<Vec<_>>());
    }
    let when = if has_onset { ", after the onset" } else { "" };
    brought.unread.push(format!("{stage}{when}: {words}"));
    Some(brought)
}

/// In lower case, with a space around each comma and bracket. A semicolon ends what is read.
fn spaced(sentence: &str) -> String {
    let lower = sentence
        .to_lowercase()
        .replace('’', "'")
        .replace(['–', '−'], "-")
        .replace('.', "")
        .replace("it's ", "it is ");
    [",", "(", ")"]
        .into_iter()
        .fold(lower.replace(';', " while "), |text, mark| text.replace(mark, &format!(" {mark} ")))
}

/// “As failure, but…”, and what follows that.
fn as_degree<'w>(words: &'w [&'w str]) -> Option<(Degree, &'w [&'w str])> {
    let (["as", "a", rest @ ..] | ["as", rest @ ..]) = words else { return None };
    let length = if rest.first() == Some(&"critical") { 2 } else { 1 };
    Some((Degree::parse(&rest.get(..length)?.join(" "))?, &rest[length..]))
}

/// The earliest lead in a sentence, and what it leads to.
fn led_to<'w>(words: &[&'w str]) -> Option<(Degree, Vec<&'w str>)> {
    (0..words.len()).find_map(|start| {
        let (before, from_here) = words.split_at(start);
        let (degree, rest) = LEADS.into_iter().find_map(|(lead, degree)| {
            Some((degree, from_here.strip_prefix(&lead.split(' ').collect::<Vec<_>>()[..])?))
        })?;
        // “…becomes Sickened 1 if it fails a Will save.”
        let earlier = before.iter().rposition(|word| ["becomes", "becoming"].contains(word));
        match (earlier.filter(|_| matches!(from_here[0], "if" | "on")), rest) {
            (_, [")", ..]) | (None, []) => None,
            (Some(earlier), _) => Some((degree, [&before[earlier..], rest].concat())),
            (None, _) => Some((degree, rest.into())),
        }
    })
}

/// `words` without an aside such as “(or Slowed 2 on a critical failure)”, and what that says.
fn without_the_critical_case<'w>(words: &'w [&'w str]) -> (Vec<&'w str>, Option<&'w [&'w str]>) {
    const CASE: [&str; 4] = ["on", "a", "critical", "failure"];
    let aside = || {
        let end = words.windows(CASE.len()).position(|window| window == CASE)?;
        let start = words[..end].iter().rposition(|word| ["(", "or"].contains(word))?;
        let before = words[..start].strip_suffix(&["("]).unwrap_or(&words[..start]);
        let after = &words[end + CASE.len()..];
        Some((
            [before, after.strip_prefix(&[")"]).unwrap_or(after)].concat(),
            &words[start + 1..end],
        ))
    };
    aside().map_or((words.into(), None), |(usual, worse)| (usual, Some(worse)))
}

fn outcome(brought: Brought, roll: &Roll<'_>) -> Outcome {
    let Brought { share, spares_persistent, damage, holds, unread } = brought;
    let mut outcome = Outcome { text: unread.join(" "), ..Outcome::default() };
    let at_once = roll.dice.and_then(|dice| dice.without(|part| !part.is_at_once()));
    // A degree may also spell out all of the dice but the persistent ones.
    outcome.spares_persistent = at_once.as_ref() != roll.dice
        && (spares_persistent || (damage.is_some() && damage == at_once));
    (outcome.share, outcome.damage) = match (roll.dice, damage) {
        (None, damage) => (None, damage),
        (Some(dice), Some(stated)) if share.is_none() => share_of(dice, stated, roll.defence),
        (Some(dice), damage) => (share, damage.filter(|stated| stated != dice)),
    };
    for (hold, lasting) in holds {
        let lasting = lasting.or(roll.lasting.filter(|_| !hold.ends_by_itself()));
        match (hold, lasting) {
            (Hold::Condition(name, value), None | Some(Lasting::TillTheTableEndsIt)) => {
                outcome.conditions.set(name.into(), Hold::value(name, value));
            }
            (Hold::Condition(name, value), Some(lasting)) => {
                let effect = effect_lasting(lasting, &mut outcome.effects);
                effect.conditions.set(name.into(), Hold::value(name, value));
            }
            (Hold::Slower(kind, feet), lasting) => {
                let lasting = lasting.unwrap_or(Lasting::TillTheTableEndsIt);
                let penalty = NamedModifier::new("", vec![Stat::Speed.into()], kind, feet);
                effect_lasting(lasting, &mut outcome.effects).modifiers.push(penalty);
            }
        }
    }
    // Effects of one name replace each other, and one with none takes its action's.
    for effect in outcome.effects.iter_mut().skip(1) {
        let first = effect.conditions.iter().next().map(|(condition, _)| condition.to_string());
        effect.name = first.unwrap_or_else(|| "Slower".into());
    }
    outcome
}

/// A degree may spell out the action's own dice, which then still grow with its level.
fn share_of(
    dice: &Damage,
    stated: Damage,
    defence: AttackOrSave,
) -> (Option<Share>, Option<Damage>) {
    let (own, more): (Vec<_>, Vec<_>) =
        stated.parts().iter().cloned().partition(|part| dice.parts().contains(part));
    let twice = dice.map(|part| {
        let sum = Formula::sum([&part.formula; 2]);
        sum.map_or_else(|_| part.formula.clone(), |sum| sum.gathered())
    });
    if !own.is_empty() {
        (Some(Share::Whole), Damage::new(more).ok())
    } else if stated == twice {
        (Some(Share::Whole), Some(dice.clone()))
    } else if stated.parts()[0].label() == dice.parts()[0].label() && !is_basic(defence) {
        (Some(Share::Nothing), Some(stated))
    } else {
        (None, Some(stated))
    }
}

fn effect_lasting(lasting: Lasting, effects: &mut Vec<SheetEffect>) -> &mut SheetEffect {
    let new = lasting.given_to(SheetEffect::default());
    let place = effects.iter().position(|old| (old.rounds, old.until) == (new.rounds, new.until));
    let place = place.unwrap_or_else(|| {
        effects.push(new);
        effects.len() - 1
    });
    &mut effects[place]
}
