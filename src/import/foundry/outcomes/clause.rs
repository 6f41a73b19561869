//! One sentence of what befalls a target: “It takes half damage and is Slowed 1 for 1 round.”
//!
//! Only what is stated outright is taken. Reading stops at the first word that makes the rest
//! conditional, or about someone else.

use super::Lasting;
use crate::{
    import::draft::add_damage,
    rules::{
        Keyword, ModifierType,
        character::{Condition, ConditionName, Share},
        dice::{Damage, DamageType},
    },
};

const STOPS: &str = "if unless when whenever while after each every must can can't cannot could may \
    might isn't doesn't not longer immune immunity until you which that who instead";
/// A condition after any other word is only being spoken of.
const LEAD_INS: &str = "is are be become becomes becoming fall falls knocked and also plus but , \
    gains gain initially permanently then lands";
const FILLERS: &str = "the target targets creature creatures it they takes take damage condition a \
    initial of its their to save saving throw this";
/// Being stunned for a time takes all of a turn's actions.
const STUNNED_FOR_A_TIME: i32 = 3;

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Something that stays on the target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Hold {
    Condition(ConditionName, i32),
    /// A penalty to Speed, in feet.
    Slower(ModifierType, i32),
}

impl Hold {
    /// Whether the rules say how it ends, so that a duration stated for several is not its own.
    pub(super) fn ends_by_itself(&self) -> bool {
        use ConditionName::*;
        match self {
            Self::Condition(Stunned, value) => *value > 0,
            Self::Condition(name, _) => {
                [Frightened, Sickened, Drained, Doomed, Dying, Wounded, Prone].contains(name)
            }
            Self::Slower(..) => false,
        }
    }

    /// Its value, which is 0 until then if none was stated.
    pub(super) fn value(name: ConditionName, stated: i32) -> i32 {
        if (name, stated) == (ConditionName::Stunned, 0) {
            STUNNED_FOR_A_TIME
        } else {
            stated.max(1)
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Condition(name, _), Self::Condition(other, _)) => name == other,
            _ => matches!((self, other), (Self::Slower(..), Self::Slower(..))),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Brought {
    pub(super) share: Option<Share>,
    pub(super) spares_persistent: bool,
    pub(super) damage: Option<Damage>,
    pub(super) holds: Vec<(Hold, Option<Lasting>)>,
    /// The sentences that were not wholly understood.
    pub(super) unread: Vec<String>,
}

impl Brought {
    /// Adds what `words` say, over whatever like it is there. Says whether that is all they say.
    pub(super) fn read(&mut self, words: &[&str]) -> bool {
        let (mut place, mut is_whole, mut damage) = (0, true, None);
        // The holds that a duration further on would be for.
        let mut waiting = Vec::new();
        while let rest @ [word, after @ ..] = &words[place..] {
            let before = &words[..place];
            place += if let Some((lasting, length)) = Lasting::starting(rest) {
                is_whole &= !waiting.is_empty() && lasting != Lasting::TillTheTableEndsIt;
                self.give_duration(&std::mem::take(&mut waiting), lasting);
                length
            } else if is_among(word, STOPS) || is_a_new_subject(rest) {
                is_whole = false;
                break;
            } else if *word == "(" && Lasting::starting(after).is_none() {
                is_whole = false;
                rest.iter().position(|&word| word == ")").map_or(rest.len(), |end| end + 1)
            } else if let Some(share) =
                share(rest).filter(|_| before.last() != Some(&"but") || *word != "no")
            {
                self.share = Some(share);
                1
            } else if let Some((dice, length)) = dice(rest) {
                dice.parts().iter().for_each(|part| add_damage(&mut damage, part.clone()));
                length
            } else if let Some((hold, length)) = hold(before, rest) {
                waiting.push(self.hold(hold));
                length
            } else {
                if *word == "persistent" {
                    self.spares_persistent = before.last() == Some(&"no");
                }
                is_whole &= ["(", ")", "effect"].contains(word)
                    || is_among(word, LEAD_INS)
                    || is_among(word, FILLERS);
                1
            };
        }
        self.damage = damage.or(self.damage.take());
        is_whole
    }

    /// Returns its place. One that replaces another keeps that one's duration.
    fn hold(&mut self, hold: Hold) -> usize {
        let place = self.holds.iter().position(|(old, _)| old.is_like(&hold));
        match place {
            // As in “for as long as it is sickened”, which leaves its value alone.
            Some(_) if matches!(hold, Hold::Condition(name, 0) if name != ConditionName::Stunned) =>
                {}
            Some(place) => self.holds[place].0 = hold,
            None => self.holds.push((hold, None)),
        }
        place.unwrap_or(self.holds.len() - 1)
    }

    fn give_duration(&mut self, places: &[usize], lasting: Lasting) {
        for place in places {
            let (hold, own) = &mut self.holds[*place];
            if !hold.ends_by_itself() {
                *own = Some(lasting);
            }
        }
    }

    /// For “(or 1 minute on a critical failure)”.
    pub(super) fn prolong(&mut self, lasting: Lasting) {
        self.give_duration(&Vec::from_iter(0..self.holds.len()), lasting);
    }
}

/// As in “and the dragon is Quickened”.
fn is_a_new_subject(words: &[&str]) -> bool {
    matches!(words, ["and" | "but", "the", who, verb, ..]
        if !is_among(who, FILLERS) && is_among(verb, "is becomes gains takes regains"))
}

fn share(words: &[&str]) -> Option<Share> {
    let is_of_damage = words.iter().take(5).any(|&word| word == "damage");
    match words {
        ["unaffected", ..] | ["no", "effect" | "damage", ..] => Some(Share::Nothing),
        ["half", ..] if is_of_damage => Some(Share::Half),
        ["full", ..] if is_of_damage => Some(Share::Whole),
        ["double", ..] if is_of_damage => Some(Share::Double),
        _ => None,
    }
}

/// Such as `2d6 + 4 persistent fire`, and how many words that is.
fn dice(words: &[&str]) -> Option<(Damage, usize)> {
    let is_a_term = |word: &str| {
        word.starts_with(char::is_numeric) || ["+", "persistent", "splash"].contains(&word)
    };
    let terms = words.iter().take(6).take_while(|word| is_a_term(word)).count();
    let kind =
        words.get(terms).filter(|kind| kind.len() > 1 && words[0].starts_with(char::is_numeric))?;
    if *kind == "damage" {
        return Some((words[..terms].join(" ").parse().ok()?, terms));
    }
    DamageType::read(kind)?;
    Some((words[..=terms].join(" ").parse().ok()?, terms + 1))
}

fn hold(before: &[&str], words: &[&str]) -> Option<(Hold, usize)> {
    if let Some(feet) = words[0].strip_suffix("-foot").and_then(|feet| feet.parse::<i32>().ok()) {
        let speed = words.iter().take(8).position(|word| word.starts_with("speed"))?;
        let kind = ModifierType::parse(words[1]).unwrap_or(ModifierType::Untyped);
        return (feet < 0).then_some((Hold::Slower(kind, feet), speed + 1));
    }
    let Condition::Known(name) = Condition::from(words[0].to_owned()) else { return None };
    let value = words.get(1).and_then(|value| value.parse().ok());
    let length = 1 + usize::from(value.is_some());
    let is_stated = match before {
        [] | [.., "gain" | "gains", "the"] => true,
        [.., before] => is_among(before, LEAD_INS),
    };
    // “Off-guard to the dragon” is not off-guard to all.
    let is_narrowed = [ConditionName::OffGuard, ConditionName::Concealed].contains(&name)
        && words.get(length).is_some_and(|next| is_among(next, "to against from"));
    (is_stated && !is_narrowed && name != ConditionName::Dead)
        .then(|| (Hold::Condition(name, value.unwrap_or(0)), length))
}
