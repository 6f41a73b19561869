//! An entry of the library, to read.

use super::{actor::ActorItem, figures, markup::Description};
use crate::{
    import::Node,
    library::{Entry, EntryKind, LibraryError},
    rules::{
        prose,
        words::{self, Number, join},
    },
};

/// Its figures and its description, in the markup of [`crate::rules::prose`].
pub(crate) fn article(entry: &Entry) -> Result<String, LibraryError> {
    let json = entry.json()?;
    let item = ActorItem::new(Node::new(&json));
    let scalar = |path| item.at(path).scalar().unwrap_or_default();
    let listed = |path| join(item.at(path).texts(), ", ");
    let rarity = item.at("traits.rarity").texts().filter(|&rarity| rarity != "common");
    let is_gear = entry.kind == EntryKind::Gear;
    let lines = [
        vec![
            ("Level", entry.level.map(|level| Number(level).to_string()).unwrap_or_default()),
            ("Traits", join(rarity.chain(item.traits()), ", ")),
            ("Traditions", listed("traits.traditions")),
        ],
        vec![("Prerequisites", listed("prerequisites"))],
        vec![
            ("Takes", words::actions(&figures::actions(item))),
            ("Range", if is_gear { String::new() } else { scalar("range") }),
            ("Area", figures::area(item)),
            ("Targets", scalar("target")),
            ("Duration", figures::duration(item)),
            ("Price", figures::price(item)),
            ("Bulk", if is_gear { figures::bulk(item).to_string() } else { String::new() }),
            ("AC", scalar("attributes.ac")),
            ("HP", scalar("attributes.hp.max")),
        ],
    ];
    let html = item.system.first_of(&["description", "details.description", "details.publicNotes"]);
    let own_level = |path: &str| {
        entry.level.filter(|_| ["item.level", "item.rank"].contains(&path)).map(f64::from)
    };
    let description = Description::read(html.text(), entry.library(), &own_level).text();
    Ok(format!("{}\n{description}", prose::figures(lines)))
}
