//! The dice of an inline roll: `(2d4+7)[piercing],(@item.level)d6[persistent,fire]`.

use super::LookUp;
use crate::{
    import::foundry::engine::evaluate,
    rules::{
        Keyword,
        dice::{Damage, DamageCategory, DamagePart, DamageType, Formula},
    },
};

const LONGEST: usize = 400;

/// `None` if it needs a number that `look_up` lacks, or is not dice.
pub(super) fn damage(text: &str, look_up: LookUp<'_>) -> Option<Damage> {
    if text.len() > LONGEST {
        return None;
    }
    let text = text.replace('{', "(").replace('}', ")").replace(' ', "");
    let mut parts: Vec<DamagePart> = Vec::new();
    for instance in split(&text, &[',']) {
        let mut terms = Vec::new();
        let untyped = (DamageType::Untyped, DamageCategory::Direct);
        add_terms(instance.trim_start_matches(','), untyped, look_up, &mut terms)?;
        for alike in terms.chunk_by(|(one, _), (other, _)| one == other) {
            let sum: String = alike.iter().map(|(_, term)| term.as_str()).collect();
            let formula = sum.trim_start_matches('+').parse::<Formula>().ok()?.gathered();
            let (kind, category) = alike[0].0;
            parts.push(DamagePart { formula, kind, category });
        }
    }
    Damage::new(parts).ok()
}

type Label = (DamageType, DamageCategory);

/// Each term comes with its sign.
fn add_terms(
    sum: &str,
    label: Label,
    look_up: LookUp<'_>,
    terms: &mut Vec<(Label, String)>,
) -> Option<()> {
    // The only tag, at the end, is that of the whole sum. Splash and precision are one term's.
    let is_for_all = split(sum, &['+', '-']).iter().filter(|term| term.ends_with(']')).count() == 1
        && !sum.ends_with("[splash]")
        && !sum.ends_with("[precision]");
    let (sum, label) = if is_for_all { untagged(sum, label) } else { (sum, label) };
    for term in split(sum, &['+', '-']) {
        let sign = if term.starts_with('-') { '-' } else { '+' };
        let (term, label) = untagged(term.trim_start_matches(['+', '-']), label);
        let number = |text: &str| evaluate(text, look_up).map(|number| number.floor() as i32);
        if let Some(number) = number(term) {
            let number = if sign == '-' { -number } else { number };
            terms.push((label, format!("{number:+}")));
        } else if let Some((count, sides)) = term.match_indices('d').find_map(|(place, _)| {
            let count = if place == 0 { 1 } else { number(&term[..place])? };
            Some((count, number(&term[place + 1..])?))
        }) {
            let dice = if count > 0 { format!("{count}d{sides}") } else { "0".into() };
            terms.push((label, format!("{sign}{dice}")));
        } else {
            let inside = term.strip_prefix('(')?.strip_suffix(')').filter(|_| sign == '+')?;
            add_terms(inside, label, look_up, terms)?;
        }
    }
    Some(())
}

/// `term` without a tag such as `[persistent,fire]` at its end, and `label` with what that says.
fn untagged(term: &str, (mut kind, mut category): Label) -> (&str, Label) {
    let tagged = term.strip_suffix(']').and_then(|term| term.rsplit_once('['));
    let (term, tags) = tagged.unwrap_or((term, ""));
    for tag in tags.split(',') {
        kind = DamageType::read(tag).unwrap_or(kind);
        category = DamageCategory::parse(tag).unwrap_or(category);
    }
    match (kind, category) {
        (DamageType::Bleed, _) => (term, (kind, DamageCategory::Persistent)),
        (_, DamageCategory::Healing) => (term, (DamageType::Untyped, category)),
        _ => (term, (kind, category)),
    }
}

/// Cuts `text` before each of `signs` that is outside all brackets.
fn split<'a>(text: &'a str, signs: &[char]) -> Vec<&'a str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    for (place, letter) in text.char_indices() {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        if depth == 0 && place > start && signs.contains(&letter) {
            pieces.push(&text[start..place]);
            start = place;
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// Dice that cannot be worked out, as near to words as they go: `(level)d6 fire`.
pub(super) fn in_words(text: &str) -> String {
    let is_in_a_path = |letter: char| letter.is_alphanumeric() || "._".contains(letter);
    let mut pieces = text.split('@');
    let mut words = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (path, rest) =
            piece.split_at(piece.find(|one| !is_in_a_path(one)).unwrap_or(piece.len()));
        // A choice of damage type is left to the words around it.
        if !words.ends_with('[') {
            words += path.rsplit('.').find(|part| !["mod", "value"].contains(part)).unwrap_or(path);
        }
        words += rest;
    }
    words.replace("persistent,", "persistent ").replace('[', " ").replace(']', "").trim().into()
}
