//! Every creature and hazard of the sample libraries loads whole.

use std::fs;

use super::*;
use crate::{
    library::{EntryKind, invented},
    rules::{
        Degree, Keyword, Ranged,
        casting::SpellKind,
        character::{Ability, DailyUse, Outcome},
        is_default,
    },
};

fn has_a_save(action: &Node<'_>) -> bool {
    let text = action.at("system.description").text().replace("type:", "");
    ["fortitude", "reflex", "will"].iter().any(|save| text.contains(&format!("@Check[{save}|")))
}

/// Whether it has its save and its DC, a failure does something, and any dice are dealt.
fn is_ready(ability: &Ability) -> bool {
    let is_basic = ability.defence.is_some_and(|save| save.key().starts_with("basic"));
    let worst = [Degree::Failure, Degree::CriticalFailure].map(|degree| &ability.outcomes[degree]);
    let does_something =
        |outcome: &&Outcome| !is_default(&Outcome { text: String::new(), ..(*outcome).clone() });
    let is_dealt = is_basic || worst.iter().any(|outcome| outcome.share.is_some());
    ability.defence.is_some()
        && ability.dc.is_some()
        && if ability.dice.is_some() {
            is_dealt
        } else {
            !is_basic && worst.iter().any(does_something)
        }
}

/// What `entry` has that the sheet of `arrival` lacks.
fn losses(entry: Node<'_>, arrival: &Arrival) -> Vec<String> {
    let (sheet, build) = (sheet(arrival), build(arrival));
    let mut lost = Vec::new();
    let stats = arrival.performer.stats().unwrap();
    let stated = ["details.level", "attributes.hp.max", "attributes.hardness"]
        .map(|path| entry.at("system").at(path).or_zero());
    let numbers =
        [stats.true_level(), build.hp.fixed.unwrap().get(), build.defences.hardness.get()];
    if numbers != stated || build.stat_block.is_none() {
        lost.push(format!("{numbers:?} for {stated:?}"));
    }
    for item in entry.at("items").items() {
        let name = item.at("name").text();
        let is_there = match item.at("type").text() {
            "melee" => build.strikes.iter().any(|strike| {
                strike.name == name
                    && strike.proficiency.fixed.map(|total| total.get())
                        == item.at("system.bonus").number()
            }),
            "action" => build.has_feat(name),
            _ => true,
        };
        lost.extend((!is_there).then(|| name.to_owned()));
    }
    for spell in sheet.spells.iter().filter(|spell| spell.kind == SpellKind::Levelled) {
        let has_slots = |level| {
            build.daily_uses.iter().any(|uses| uses.name == DailyUse::of_slots(Ranged::new(level)))
        };
        lost.extend(
            (!(spell.level.get()..=10).any(has_slots))
                .then(|| format!("a slot for {}", spell.name)),
        );
    }
    let saved = serde_json::to_string(build).unwrap();
    lost.extend(
        ["@Check[", "@Damage[", "@UUID[", "<p>"]
            .into_iter()
            .filter(|tag| saved.contains(tag))
            .map(String::from),
    );
    lost
}

#[test]
#[ignore = "reads the sample libraries"]
fn sampled_creatures_load_with_their_abilities_ready() {
    let mut faults = Vec::new();
    for (name, expected) in samples::LIBRARIES.into_iter().zip([713, 222]) {
        let folder = tempfile::tempdir().unwrap();
        let zip = fs::read(samples::shared(&format!("library/{name}.zip"))).unwrap();
        let library = invented::install(&zip, folder.path()).unwrap();
        let entries = library.search(&[EntryKind::Creature, EntryKind::Hazard], "");
        let (mut with_a_save, mut ready, mut without_text) = (0, 0, 0);
        for entry in &entries {
            let json = entry.json().unwrap();
            let arrival = read_with(&json.to_string(), &library).expect(&entry.name);
            let root = Node::new(&json);
            faults.extend(
                losses(root, &arrival).iter().map(|lost| format!("{}: {lost}", entry.name)),
            );
            for action in root
                .at("items")
                .items()
                .filter(|item| item.at("type").is("action"))
                .filter(has_a_save)
            {
                let ability = build(&arrival)
                    .feats
                    .iter()
                    .find(|ability| action.at("name").is(&ability.name));
                let ability = ability.filter(|ability| is_ready(ability));
                let is_whole = |one: &Ability| {
                    Degree::ALL.iter().all(|&degree| one.outcomes[degree].text.is_empty())
                };
                with_a_save += 1;
                ready += usize::from(ability.is_some());
                without_text += usize::from(ability.is_some_and(is_whole));
            }
        }
        println!(
            "{name}: {} stat blocks. Of {with_a_save} abilities with a save, {ready} are ready, and {without_text} leave no text to the table.",
            entries.len()
        );
        if entries.len() != expected || ready * 100 < with_a_save * 80 {
            faults.push(format!("{name} has too few stat blocks, or too few abilities are ready"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "reads the sample characters"]
fn sampled_characters_can_carry_their_gear() {
    let files: Vec<_> = fs::read_dir(samples::shared("characters/pregens")).unwrap().collect();
    assert_eq!(files.len(), 9);
    for file in files {
        let arrival = read(&fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
        let build = build(&arrival);
        assert!(
            !build.carries_too_much(),
            "{}: {}",
            arrival.performer.creature.name,
            build.bulk_carried()
        );
    }
}
