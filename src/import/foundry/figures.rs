//! What spells, feats and items state alike.

use super::{actor::ActorItem, markup::Description};
use crate::{
    import::draft::Draft,
    rules::{
        Keyword, Ranged,
        casting::Heightening,
        character::{Attribute, Bulk},
        dice::{Damage, DamageType},
        words::join,
    },
};

/// With its dice worked out for an item of this `level`, and for its owner if there is one.
pub(super) fn description(item: ActorItem<'_>, level: i32, draft: &Draft) -> Description {
    let look_up = |path: &str| {
        let attribute = || path.strip_suffix(".mod")?.rsplit('.').next().and_then(Attribute::parse);
        let number = match path {
            "item.level" | "item.rank" => level,
            _ if draft.level < 1 => return None,
            "actor.level" => draft.level,
            _ => draft.attribute(attribute()?),
        };
        Some(number.into())
    };
    Description::read(item.at("description").text(), &draft.library, &look_up)
}

/// `2`, `1 to 3`, `reaction`, `10 minutes`. Blank for what is passive.
pub(super) fn actions(item: ActorItem<'_>) -> String {
    match item.at("actionType").text() {
        "" => item.at("time").scalar().unwrap_or_default(),
        "action" => item.at("actions").scalar().unwrap_or_default(),
        "passive" => String::new(),
        other => other.into(),
    }
}

/// `20-foot burst`.
pub(super) fn area(item: ActorItem<'_>) -> String {
    let shape = item.system.first_of(&["area.type", "area.areaType"]).text();
    let feet = item.at("area").number().filter(|&feet| feet > 0 && !shape.is_empty());
    feet.map(|feet| format!("{feet}-foot {shape}")).unwrap_or_default()
}

pub(super) fn duration(item: ActorItem<'_>) -> String {
    let is_sustained =
        item.system.first_of(&["duration.sustained", "sustained"]).flag() == Some(true);
    match item.at("duration").text() {
        "" if is_sustained => "sustained".into(),
        stated if is_sustained && !stated.contains("sustained") => {
            format!("sustained up to {}", stated.trim_start_matches("up to "))
        }
        stated => stated.into(),
    }
}

pub(super) fn bulk(item: ActorItem<'_>) -> Bulk {
    let stated = item.system.first_of(&["bulk.value", "weight"]).scalar();
    stated.and_then(|bulk| bulk.parse().ok()).unwrap_or_default()
}

/// `5 gp, 5 sp`, or `1 sp for 10`. Old files have it in words.
pub(super) fn price(item: ActorItem<'_>) -> String {
    let price = item.at("price.value");
    let piles = ["pp", "gp", "sp", "cp"].map(|coin| (price.at(coin).or_zero(), coin));
    let piles = piles.into_iter().filter(|&(number, _)| number > 0);
    match (
        join(piles.map(|(number, coin)| format!("{number} {coin}")), ", "),
        item.at("price.per").or_zero(),
    ) {
        (coins, _) if coins.is_empty() => price.text().into(),
        (coins, ..=1) => coins,
        (coins, per) => format!("{coins} for {per}"),
    }
}

/// The first such as “4d10 void damage”, where the text does not mark them as dice.
pub(super) fn dice_in_words(text: &str) -> Option<Damage> {
    let words: Vec<_> = text.split_whitespace().collect();
    words.windows(3).find_map(|three| {
        let kind = DamageType::read(three[1]).filter(|_| three[2].starts_with("damage"))?;
        Some(Damage::of(three[0].parse().ok().filter(|_| three[0].contains('d'))?, kind))
    })
}

/// “**Heightened (+2)** The damage increases by 3d8”, where those words follow `subject`.
pub(super) fn heightening(description: &Description, subject: &str) -> Option<Heightening> {
    description.paragraphs.iter().find_map(|paragraph| {
        let every = paragraph.heading().strip_prefix("Heightened (+")?.strip_suffix(')')?;
        let words = paragraph.after_heading();
        let (_, adds) = words.split_once(subject)?.1.split_once(" by ")?;
        let adds = adds.split([' ', '.', ',']).next()?.parse().ok()?;
        Some(Heightening { every: Ranged::checked(every.parse().ok()?)?, adds })
    })
}
