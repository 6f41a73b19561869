//! A stat block's abilities: what its shorthand leaves to the reader, on top of any feat's facts.

use serde_json::json;

use super::{
    actor::{Actor, ActorItem},
    feats, figures,
};
use crate::{
    import::{Node, draft::Draft},
    rules::{
        Degree::{self, CriticalFailure, Failure, Success},
        Keyword,
        character::{Ability, ConditionName, Share, Tradition},
        dice::{Damage, Formula},
        is_default, prose,
    },
};

/// What each degree brings, for the abilities that a stat block gives only a name and a DC.
const COMMON: [(&str, Degree, ConditionName, i32); 10] = [
    ("Engulf", Failure, ConditionName::Grabbed, 1),
    ("Engulf", Failure, ConditionName::Slowed, 1),
    ("Engulf", CriticalFailure, ConditionName::Grabbed, 1),
    ("Engulf", CriticalFailure, ConditionName::Slowed, 1),
    ("FrightfulPresence", Success, ConditionName::Frightened, 1),
    ("FrightfulPresence", Failure, ConditionName::Frightened, 2),
    ("FrightfulPresence", CriticalFailure, ConditionName::Frightened, 4),
    ("Stench", Failure, ConditionName::Sickened, 1),
    ("Stench", CriticalFailure, ConditionName::Sickened, 1),
    ("Stench", CriticalFailure, ConditionName::Slowed, 1),
];

/// After the strikes are read.
pub(super) fn read(actor: &Actor<'_>, draft: &mut Draft) {
    for item in actor.all("action") {
        draft.add_ability(ability(item, draft));
    }
    // A hazard's routine may have a save that none of its abilities has.
    let system = json!({ "description": actor.at("details.routine").text(), "traits": actor.at("traits").0 });
    let routine = json!({ "name": "Routine", "type": "action", "system": system });
    let routine = ability(ActorItem::new(Node::new(&routine)), draft);
    if routine.defence.is_some() {
        draft.add_ability(routine);
    }
}

fn ability(item: ActorItem<'_>, draft: &Draft) -> Ability {
    let mut ability = feats::ability(item, draft);
    let (html, text) = (item.at("description").text(), prose::plain(&ability.description));
    let is_common = |name: &str| html.contains(&format!("Glossary.{name}]"));
    let is_magical = Tradition::ALL.iter().any(|tradition| ability.traits.has(tradition.key()));
    let implied = [
        ("magical", is_magical),
        ("incapacitation", html.contains(":incapacitation") || html.contains(",incapacitation")),
    ];
    let implied = implied.into_iter().filter_map(|(name, has_it)| has_it.then_some(name));
    ability.traits = std::mem::take(&mut ability.traits).with(implied);
    ability.limited |=
        text.contains(" again for ") && (text.contains("can't ") || text.contains("can’t "));
    ability.recharge = text.split('.').find_map(recharge);

    let aura = item.at("rules").items().find(|rule| rule.at("key").is("Aura"));
    if let Some(feet) =
        aura.and_then(|aura| aura.at("radius").number()).filter(|_| ability.area.is_empty())
    {
        ability.area = format!("{feet}-foot emanation");
    }
    if is_common("Trample") || is_common("Rend") {
        ability.dice = ability.dice.or_else(|| dice_of_the_strike_in(text.lines().next()?, draft));
    } else if ability.defence.is_some_and(|save| save.key().starts_with("basic")) {
        ability.dice = ability.dice.or_else(|| figures::dice_in_words(&text));
    }
    for (_, degree, condition, value) in COMMON.into_iter().filter(|(name, ..)| is_common(name)) {
        let outcome = &mut ability.outcomes[degree];
        if is_default(&outcome.effects) {
            outcome.conditions.set(condition.into(), value);
        }
        outcome.share = outcome.share.or(ability.dice.as_ref().map(|_| Share::Whole));
    }
    ability
}

/// The rounds in “It can't use its breath again for 1d4 rounds”, or “for 1 minute”.
fn recharge(sentence: &str) -> Option<Formula> {
    let sentence = sentence.replace('’', "'");
    let (deed, time) = sentence.split_once("can't ")?.1.split_once(" again for ")?;
    let mut words = time.split_whitespace();
    match (words.next()?, words.next()?.trim_end_matches([',', ';', 's'])) {
        // That is a target's immunity.
        _ if deed.starts_with("be ") => None,
        ("a", "round") => Some(1.into()),
        (rounds, "round") => rounds.parse().ok(),
        ("a" | "1", "minute") => Some(10.into()),
        _ => None,
    }
}

/// As in “Medium or smaller, hoof, DC 30”.
fn dice_of_the_strike_in(line: &str, draft: &Draft) -> Option<Damage> {
    let line = line.to_lowercase();
    let mut strikes = draft.sheet.build.strikes.iter();
    strikes
        .find(|strike| line.contains(strike.name.to_lowercase().trim_end_matches('s')))?
        .damage
        .clone()
}
