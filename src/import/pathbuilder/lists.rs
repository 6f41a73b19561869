//! Feats, gear, coins, languages, senses and resistances.

use super::export::{full_name, text};
use crate::{
    import::{Node, draft::Draft, known_item},
    rules::character::{Bulk, Defence, Item},
};

const SENSES: [&str; 5] =
    ["Darkvision", "Greater Darkvision", "Low-Light Vision", "Scent", "Tremorsense"];
/// The Bulk that a backpack takes off what is in it, and that the largest spacious pouch does.
const IN_A_BACKPACK: i32 = 2;
const IN_A_SPACIOUS_POUCH: i32 = 150;

pub(super) fn read(file: Node<'_>, draft: &mut Draft) {
    for row in file.at("feats").items().filter(|row| !row.cell(0).is("Not Selected")) {
        match (row.cell(0).text(), row.cell(1).text()) {
            (name, choice) if choice.is_empty() || choice == name => draft.add_feat(name),
            (name, choice) => draft.add_feat(&format!("{name} ({choice})")),
        }
    }
    for special in file.at("specials").texts().filter(|&name| name != "Not Selected") {
        if SENSES.contains(&special) {
            draft.add_sense(special.into());
        } else {
            draft.add_feat(special);
        }
    }
    for language in file.at("languages").texts().filter(|&name| name != "None selected") {
        draft.add_language(language);
    }
    draft.sheet.build.deity = text(file.at("deity")).into();
    read_gear(file, draft);
    for resistance in file.at("resistances").texts() {
        match resistance.rsplit_once(' ').and_then(|(to, value)| Some((to, value.parse().ok()?))) {
            Some((to, value)) => {
                draft.sheet.build.defences.resistances.push(Defence::new(to, value))
            }
            None => draft.leave_out("Resistances with no value", resistance),
        }
    }
    for ritual in file.at("rituals").texts() {
        draft.leave_out("Rituals", ritual);
    }
    for formula in file.at("formula").items().flat_map(|book| book.at("known").texts()) {
        draft.leave_out("Formulas", formula);
    }
    for modification in
        file.at("inventorMods").items().flat_map(|entry| entry.at("selection").texts())
    {
        draft.leave_out("An innovation’s modifications", modification);
    }
}

fn read_gear(file: Node<'_>, draft: &mut Draft) {
    let weapons = file.at("weapons").items().filter(|weapon| !weapon.at("prof").is("unarmed"));
    for worn in weapons.chain(file.at("armor").items()) {
        let (name, full) = (worn.at("name").text(), full_name(worn));
        let quantity = draft.limited(name, worn.at("qty").number().unwrap_or(1), &[]);
        let notes = if full == name { String::new() } else { full.into() };
        draft.add_item(Item { quantity, notes, consumable: false, ..known_item(name) });
    }
    let is_listed = |name: &str| file.at("armor").items().any(|armor| armor.at("name").is(name));
    let containers = file.at("equipmentContainers");
    for row in file.at("equipment").items().filter(|row| !is_listed(row.cell(0).text())) {
        let name = row.cell(0).text();
        let quantity = draft.limited(name, row.cell(1).number().unwrap_or(1), &[]);
        let inside = containers.at(row.cell(2).text()).at("containerName").text().into();
        draft.add_item(Item { quantity, inside, ..known_item(name) });
    }
    containers.items().for_each(|container| add_container(container, draft));
    for (coin, count) in file.at("money").entries() {
        draft.add_coins(coin.trim(), count);
    }
}

/// It may be among the equipment as well.
fn add_container(container: Node<'_>, draft: &mut Draft) {
    let (name, is) =
        (container.at("containerName").text(), |kind| container.at(kind).flag() == Some(true));
    let ignored = match (is("bagOfHolding"), is("backpack")) {
        (true, _) => IN_A_SPACIOUS_POUCH,
        (_, true) => IN_A_BACKPACK,
        _ => return,
    };
    let ignores = Bulk::light(10 * ignored);
    match draft.sheet.build.gear.iter_mut().find(|item| item.name == name) {
        Some(listed) => listed.ignores = ignores,
        None => draft.add_item(Item { ignores, ..Item::named(name) }),
    }
}
