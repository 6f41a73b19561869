//! A Foundry actor that stands in for one of our characters. The library's entries are put on it,
//! and it is read as any export is.

use serde_json::{Map, Value, json};

use super::actor::{ActorItem, slug};
use crate::{
    import::{ImportError, Node, draft::Draft},
    library::Library,
    rules::{
        Check, Keyword, Level,
        casting::{SpellKind, SpellLevel},
        character::{Attribute, Build, Strike},
    },
};

pub(crate) struct StandIn {
    system: Value,
    items: Vec<Value>,
}

impl StandIn {
    /// With the level, class, attributes and ranks that rules ask about.
    pub(crate) fn new(level: i32, build: &Build) -> Self {
        let modifier = |&attribute: &Attribute| {
            (attribute.key().to_owned(), json!({ "mod": build.attribute(attribute) }))
        };
        let rank = |check: Check| {
            let rank = json!({ "rank": build.proficiency(&check).rank as i32 });
            (String::from(check), rank)
        };
        let system = json!({
            "attributes": {},
            "details": { "level": Level::new(level).get(), "keyability": build.key_attribute },
            "abilities": Attribute::ALL.iter().map(modifier).collect::<Map<_, _>>(),
            "skills": Check::standard().map(rank).collect::<Map<_, _>>(),
        });
        let class = build.class.split(' ').next().unwrap_or_default();
        let casts_with = build.casting_attribute.unwrap_or(build.key_attribute);
        let entry = |way: &str| {
            let system =
                json!({ "prepared": way, "ability": casts_with, "tradition": build.tradition });
            json!({ "_id": way, "type": "spellcastingEntry", "name": way, "system": system })
        };
        let items = vec![
            json!({ "type": "ancestry", "name": build.ancestry, "system": { "speed": build.speed } }),
            json!({ "type": "class", "name": class, "system": { "slug": slug(class) } }),
            entry("prepared"),
            entry("innate"),
        ];
        Self { system, items }
    }

    /// `entry` goes by `name`, which is what the sheet calls it.
    pub(crate) fn add(&mut self, mut entry: Value, name: &str) {
        let own_slug = ActorItem::new(Node::new(&entry)).slug();
        entry["system"]["slug"] = own_slug.into();
        entry["name"] = name.into();
        self.items.push(entry);
    }

    pub(crate) fn add_spell(
        &mut self,
        mut entry: Value,
        name: &str,
        kind: SpellKind,
        level: SpellLevel,
    ) {
        entry["system"]["location"] = match kind {
            SpellKind::Fixed | SpellKind::Innate => {
                json!({ "value": "innate", "heightenedLevel": level })
            }
            _ => json!({ "value": "prepared" }),
        };
        self.add(entry, name);
    }

    /// A weapon with what rules ask about `strike`, on top of the library's `entry` for it.
    pub(crate) fn add_strike(&mut self, strike: &Strike, entry: Option<Value>) {
        let is_unarmed = strike.key() == "Fist" || (entry.is_none() && strike.nonlethal);
        let mut weapon = entry.unwrap_or_else(|| {
            let traits = strike.traits().into_iter().chain(is_unarmed.then(|| "unarmed".into()));
            json!({ "type": "weapon", "system": {
                "category": if is_unarmed { "unarmed" } else { "martial" },
                "damage": { "die": "d6" },
                "range": strike.ranged.then_some(30),
                "traits": traits.map(|words| slug(&words)).collect::<Vec<_>>(),
            }})
        });
        weapon["_id"] = strike.key().into();
        weapon["system"]["rules"] = json!([]);
        weapon["system"]["runes"] =
            json!({ "potency": strike.proficiency.item, "striking": strike.striking });
        self.add(weapon, strike.key());
    }

    pub(crate) fn read(self, library: &Library) -> Result<Draft, ImportError> {
        let actor = json!({ "type": "character", "system": self.system, "items": self.items });
        super::read(Node::new(&actor), library)
    }
}
