//! A spell's attack or save, and what each degree of it brings at every level.

use super::{
    actor::ActorItem,
    figures,
    markup::Description,
    outcomes::{self, Lasting, Roll},
};
use crate::{
    import::draft::Draft,
    rules::{
        Degree::{self, *},
        Keyword,
        casting::{AttackOrSave, Heightening, Spell, SpellLevel},
        character::{Outcome, Share},
        prose,
    },
};

/// `spell` has its level, its dice, its traits and its duration.
pub(super) fn read(
    item: ActorItem<'_>,
    description: &Description,
    spell: &mut Spell,
    draft: &Draft,
) {
    let is_attack = item.has_trait("attack")
        || item.at("spellType").is("attack")
        || item.at("defense.passive.statistic").is("ac");
    let says = |words: &[&str]| {
        description.sentences().find(|one| words.iter().all(|word| one.contains(word)))
    };
    let defence = match (is_attack, save(item)) {
        (false, None) => return,
        (false, Some(save)) => save,
        (true, None) => AttackOrSave::Attack,
        // The attack trait beside a save makes the save follow a hit.
        (true, Some(save)) if says(&[" hit", "basic"]).is_some() => {
            spell.traits = std::mem::take(&mut spell.traits).with(["attack"]);
            save
        }
        // The attack is a Strike, which is made on its own.
        (true, Some(save)) if says(&["Strike"]).is_some() && says(&["spell attack"]).is_none() => {
            spell.traits = spell.traits.iter().filter(|&name| name != "attack").collect();
            save
        }
        (true, Some(save)) => {
            spell.defence = Some(AttackOrSave::Attack);
            for degree in [Success, CriticalSuccess] {
                tell(&mut spell.outcomes[degree], &format!("See its text for a {save} save."));
            }
            return;
        }
    };
    spell.defence = Some(defence);

    let (dice, lasting) = (spell.dice.clone(), Lasting::of_duration(&spell.duration));
    let roll = Roll { defence, dice: dice.as_ref(), lasting };
    spell.outcomes = outcomes::read(description, &roll);
    if dice.is_none() && !spell.kind.is_fixed() {
        read_higher_levels(item, &roll, spell, draft);
    }
    if spell.damage_from.is_empty() {
        spell.persistent_heightening = persistent_heightening(description, spell);
    }
    if dice.is_some_and(|dice| !dice.is_healing())
        && defence.save().is_some_and(|(_, basic)| !basic)
    {
        share_what_no_degree_deals(description, spell);
    }
    if let Some(worse) = says(&["critical", " hit", "worse"]).filter(|_| is_attack) {
        for degree in [CriticalSuccess, Success, Failure] {
            tell(&mut spell.outcomes[degree], &worse);
        }
    }
    tell_of_heightening(description, spell);
}

pub(super) fn save(item: ActorItem<'_>) -> Option<AttackOrSave> {
    let save = item.system.first_of(&["defense.save.statistic", "save"]).text();
    let is_basic =
        item.at("defense.save.basic").flag() == Some(true) || item.at("save.basic").is("basic");
    AttackOrSave::parse(&if is_basic { format!("basic {save}") } else { save.into() })
}

/// Leaves `words` to the table.
fn tell(outcome: &mut Outcome, words: &str) {
    outcome.text = format!("{} {words}", outcome.text).trim().into();
}

/// Each degree may state dice of its own, as a formula of the spell's level.
fn read_higher_levels(item: ActorItem<'_>, roll: &Roll<'_>, spell: &mut Spell, draft: &Draft) {
    if !spell.outcomes_deal_damage() {
        return;
    }
    for level in (spell.level.get() + 1..=10).map(SpellLevel::new) {
        let exact = outcomes::read(&figures::description(item, level.get(), draft), roll);
        let known = spell.outcomes_at(level);
        for &degree in Degree::ALL {
            if let Some(dice) = exact[degree].damage.clone()
                && known[degree].damage.as_ref() != Some(&dice)
            {
                spell.damage_from.entry(level).or_default().insert(degree, dice);
            }
        }
    }
}

/// “**Heightened (+1)** …and the persistent damage on a critical hit increases by 1d4.”
fn persistent_heightening(description: &Description, spell: &Spell) -> Option<Heightening> {
    let mut brought =
        Degree::ALL.iter().filter_map(|&degree| spell.outcomes[degree].damage.as_ref());
    brought.find(|damage| damage.at_once().is_none())?;
    figures::heightening(description, "persistent")
}

/// Where the degrees say nothing of the spell's dice, the running text does. A sting deals them
/// whatever the save, and a grasp only later.
fn share_what_no_degree_deals(description: &Description, spell: &mut Spell) {
    const LATER: [&str; 9] =
        ["if", "when", "whenever", "while", "time", "turn", "turns", "round", "hour"];
    let deals = |&degree: &Degree| spell.outcomes[degree].share > Some(Share::Nothing);
    let stated = description.sentences().find(|sentence| prose::states_dice(sentence));
    let Some(sentence) = stated.filter(|_| !Degree::ALL.iter().any(deals)) else { return };
    let lower = sentence.to_lowercase();
    let is_later = lower.split(|one: char| !one.is_alphabetic()).any(|word| LATER.contains(&word));
    for &degree in Degree::ALL {
        let outcome = &mut spell.outcomes[degree];
        let usual = if is_later {
            Share::Nothing
        } else if lower.contains("basic") {
            Share::of_basic_save(degree)
        } else {
            Share::Whole
        };
        let share = share_in(&outcome.text).unwrap_or(usual);
        outcome.share = Some(share);
        if share == Share::Nothing && !degree.succeeded() {
            tell(outcome, &sentence);
        }
    }
}

/// As in “When it lands, it takes half damage”, unless that is rounds away.
fn share_in(unread: &str) -> Option<Share> {
    let mut shares = [Share::Half, Share::Whole, Share::Double].into_iter();
    let share = shares.find(|share| share.is_told_in(unread))?;
    (!unread.contains(" round")).then_some(share)
}

/// What heightening does to an outcome and is not applied, so that whoever reads it is told.
fn tell_of_heightening(description: &Description, spell: &mut Spell) {
    let grows = !spell.damage_from.is_empty() || spell.persistent_heightening.is_some();
    let rolls_its_dice = spell.dice.is_some() && !spell.deals_its_dice_later();
    for paragraph in
        description.paragraphs.iter().filter(|one| one.heading().starts_with("Heightened"))
    {
        let words = paragraph.after_heading();
        let lasts_longer = words.contains(" last") || words.contains("duration");
        let deals_more = words.contains("damage") && !grows && !rolls_its_dice;
        for &degree in Degree::ALL {
            let outcome = &mut spell.outcomes[degree];
            let has_dice = outcome.damage.is_some() || prose::states_dice(&outcome.text);
            if (lasts_longer && !outcome.effects.is_empty()) || (deals_more && has_dice) {
                tell(outcome, &format!("{}: {words}", paragraph.heading()));
            }
        }
    }
}
