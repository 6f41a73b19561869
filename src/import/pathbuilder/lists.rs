//! Feats, gear, coins, languages, senses and resistances.

use super::export::{full_name, text};
use crate::{
    import::{
        Node,
        draft::Draft,
        published::{KnownArmor, KnownWeapon},
    },
    rules::character::{Bulk, Defence, Item},
};

const SENSES: [&str; 5] =
    ["Darkvision", "Greater Darkvision", "Low-Light Vision", "Scent", "Tremorsense"];
/// Gear with one of these words in its name is used up.
const CONSUMABLES: [&str; 9] =
    ["potion", "elixir", "scroll", "oil", "mutagen", "antidote", "antiplague", "rations", "arrows"];
/// What the common remedies heal, by grade.
const HEALING: [(&str, &str, &str); 10] = [
    ("healing potion", "minor", "1d8"),
    ("healing potion", "lesser", "2d8 + 5"),
    ("healing potion", "moderate", "3d8 + 10"),
    ("healing potion", "greater", "6d8 + 20"),
    ("healing potion", "major", "8d8 + 30"),
    ("elixir of life", "minor", "1d6"),
    ("elixir of life", "lesser", "3d6 + 6"),
    ("elixir of life", "moderate", "5d6 + 12"),
    ("elixir of life", "greater", "7d6 + 18"),
    ("elixir of life", "major", "8d6 + 21"),
];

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
        let bulk = KnownWeapon::named(name)
            .map(|known| known.bulk)
            .or(KnownArmor::named(name).map(|known| known.bulk));
        let quantity = draft.limited(name, worn.at("qty").number().unwrap_or(1), &[]);
        let notes = if full == name { String::new() } else { full.into() };
        draft.add_item(Item {
            quantity,
            bulk: Bulk::light(bulk.unwrap_or(0)),
            notes,
            ..Item::named(name)
        });
    }
    let is_listed = |name: &str| file.at("armor").items().any(|armor| armor.at("name").is(name));
    for row in file.at("equipment").items().filter(|row| !is_listed(row.cell(0).text())) {
        let (name, lower) = (row.cell(0).text(), row.cell(0).text().to_lowercase());
        let healing = HEALING
            .iter()
            .find(|(remedy, grade, _)| lower.contains(remedy) && lower.contains(grade));
        let item = Item {
            quantity: draft.limited(name, row.cell(1).number().unwrap_or(1), &[]),
            consumable: lower.split([' ', ',']).any(|word| CONSUMABLES.contains(&word)),
            dice: healing.and_then(|(.., dice)| format!("{dice} healing").parse().ok()),
            ..Item::named(name)
        };
        draft.add_item(item);
        draft.leave_out("Not in Pathbuilder’s exports", "the Bulk of most gear");
    }
    for (coin, count) in file.at("money").entries() {
        draft.add_coins(coin.trim(), count);
    }
}
