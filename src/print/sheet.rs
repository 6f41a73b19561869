//! A character sheet, with the casting tracks as they stand.

use super::block::{Align, Block, Cell, Paragraph, Printout, Section, Style, bold, styled, text};
use crate::{
    campaign::Campaign,
    rules::{
        Check, Keyword, Modifiers, Rank,
        casting::{Caster, Element, Magic, Spell, Stock, System, Track},
        character::{Attribute, NamedModifier, Scope, Sheet, Stat, Stats},
        circus::Performer,
        words::{Number, Signed, join},
    },
};

const CHECK_COLUMNS: usize = 3;
/// A heading, and the most that the row under it needs to start on the same page.
const HEADING_ROOM: f32 = 90.0;

pub(super) fn sheet(campaign: &Campaign, performer: &Performer) -> Printout {
    let facts = text(performer.summary());
    let mut blocks = Block::masthead(&campaign.name, &performer.name, facts);
    let mut section = |title: &str, body: Vec<Block>| {
        if !body.is_empty() {
            let heading = styled(Style::HEADING, title).into();
            blocks.extend([Block::Gap(7.0), Block::Room(HEADING_ROOM), heading, Block::Gap(2.0)]);
            blocks.extend(body);
        }
    };
    let caster = campaign.caster(performer);
    let stats = performer.stats();
    section(
        "At a glance",
        stats.map(|stats| vitals(stats, performer.magic.casts())).unwrap_or_default(),
    );
    section("Conditions", prose(&performer.conditions.summary()));
    section("Checks", checks(performer));
    section("Strikes", stats.map(strikes).unwrap_or_default());
    section("Signature trick", trick(campaign, performer));
    if let Some(caster) = &caster {
        let sheet = &caster.character.sheet;
        for &system in &caster.magic.casting.systems {
            section(system.label(), tracks(caster, system));
        }
        section("Spells", spells(&caster.magic));
        section("Modifiers", modifiers(sheet));
        section("Feats and features", prose(&join(&sheet.build.feats, " · ")));
        section("Gear", prose(&join(&sheet.build.gear, " · ")));
        section(
            "To confirm (*)",
            prose(&join(sheet.build.to_confirm.iter().map(|caveat| &caveat.text), "\n")),
        );
    }
    section("Notes", prose(&performer.notes));
    Printout { title: performer.name.clone(), sections: vec![Section { blocks, one_page: true }] }
}

fn prose(words: &str) -> Vec<Block> {
    words.lines().filter(|line| !line.trim().is_empty()).map(|line| text(line).into()).collect()
}

fn labelled(label: &str, words: impl ToString) -> Block {
    bold(format!("{label}  ")).text(words).into()
}

fn tile(label: &str, value: impl ToString) -> Cell {
    let lines = [styled(Style::QUIET, label), styled(Style::HEADING, value)];
    Cell::new(1.0, lines.map(|line| line.aligned(Align::Centre)))
}

/// A star on a number that is still to be confirmed.
fn star(sheet: &Sheet, number: impl Into<Scope>) -> &'static str {
    if sheet.build.caveat(&number.into()).is_some() { "*" } else { "" }
}

fn vitals(stats: Stats<'_>, casts: bool) -> Vec<Block> {
    let (sheet, build) = (stats.sheet, &stats.sheet.build);
    let total = |label, modifiers: Modifiers, stat| {
        tile(label, format!("{}{}", Number(modifiers.total()), star(sheet, stat)))
    };
    let attributes =
        Attribute::ALL.iter().map(|&each| tile(each.label(), Signed(build.attribute(each))));
    let defences = [
        tile("HP", format!("{} / {}{}", stats.hp(), stats.max_hp(), star(sheet, Stat::HitPoints))),
        total("AC", stats.ac(), Stat::Ac),
        total("Class DC", stats.class_dc(), Stat::ClassDc),
        total("Speed", stats.speed(), Stat::Speed),
        tile("Initiative", Signed(stats.initiative(&Check::Perception).total())),
        tile("Hero Points", sheet.hero_points),
    ];
    let magic = [
        tile(
            "Spell attack",
            format!("{}{}", Signed(stats.spell_attack().total()), star(sheet, Stat::SpellAttack)),
        ),
        total("Spell DC", stats.spell_dc(), Stat::SpellDc),
        tile("Focus Points", format!("{} / {}", sheet.focus_points(), build.focus_points)),
    ];
    let mut blocks = vec![Block::boxed(attributes), Block::boxed(defences)];
    blocks.extend(casts.then(|| Block::boxed(magic)));
    let temporary = sheet.health.temporary;
    blocks.extend((temporary.get() > 0).then(|| labelled("Temporary HP", temporary)));
    blocks
}

fn checks(performer: &Performer) -> Vec<Block> {
    let checks = performer.checks();
    let cells = |check: Option<&Check>| {
        let name = check.map(|check| match (&performer.sheet, performer.rank(check)) {
            (None, _) | (_, Rank::Untrained) => text(check),
            (Some(sheet), _) if sheet.build.proficiency(check).fixed.is_some() => text(check),
            (_, rank) => text(check).quiet(format!("  {rank}")),
        });
        let total = check.and_then(|check| {
            let mark = performer.sheet.as_ref().map_or("", |sheet| star(sheet, check.clone()));
            Some(bold(format!("{}{mark}", Signed(performer.modifiers_for(check)?.total()))))
        });
        [Cell::new(4.0, name), Cell::new(1.0, total.map(|total| total.aligned(Align::Right)))]
    };
    let rows = checks.len().div_ceil(CHECK_COLUMNS);
    let row = |row| {
        (0..CHECK_COLUMNS)
            .flat_map(|column| cells(checks.get(column * rows + row)))
            .collect::<Vec<_>>()
    };
    (0..rows).map(|index| Block::boxed(row(index))).collect()
}

fn strikes(stats: Stats<'_>) -> Vec<Block> {
    let row = |strike| {
        let attacks = [0, 1, 2].map(|earlier| Signed(stats.attack(strike, earlier).total()));
        let damage = match (stats.damage(strike, false), stats.damage(strike, true)) {
            (Some(hit), Some(critical)) => {
                vec![bold(hit), styled(Style::QUIET, format!("Critical {critical}"))]
            }
            _ => Vec::new(),
        };
        Block::boxed([
            Cell::new(5.0, [bold(&strike.name).quiet(format!("  {}", strike.notes))]),
            Cell::new(2.2, [bold(join(attacks, " / ")).text(star(stats.sheet, Stat::Attack))]),
            Cell::new(3.8, damage),
        ])
    };
    stats.sheet.build.strikes.iter().map(row).collect()
}

fn trick(campaign: &Campaign, performer: &Performer) -> Vec<Block> {
    let Some(trick) = &performer.trick else { return Vec::new() };
    let attempts = campaign.trick_attempts(performer).into_iter();
    let checks = attempts.map(|(check, attempt)| {
        let dc = attempt.dc.unwrap_or_default();
        format!("{check} {} against DC {dc}", Signed(attempt.modifiers.total()))
    });
    let head = bold(&trick.name)
        .text(format!("  {}", join(checks, ", ")))
        .quiet(format!("  {}", join(&trick.traits, ", ")));
    [head.into()].into_iter().chain(prose(&trick.description)).collect()
}

fn tracks(caster: &Caster, system: System) -> Vec<Block> {
    let counters = |tracks: &mut dyn Iterator<Item = Track>| {
        Block::boxed(tracks.map(|track| tile(&track.to_string(), caster.track(track))))
    };
    let (flags, all): (Vec<_>, Vec<_>) =
        Track::of(system).into_iter().partition(|track| track.is_flag());
    let mut blocks = match system {
        System::Shaman => Element::PAIRS
            .map(|pair| {
                counters(
                    &mut pair
                        .into_iter()
                        .flat_map(|element| [Track::Infusion(element), Track::Saturation(element)]),
                )
            })
            .to_vec(),
        _ => vec![counters(&mut all.into_iter())],
    };
    blocks.push(Block::Gap(2.0));
    blocks.extend(prose(&join(flags.into_iter().filter(|&flag| caster.track(flag) > 0), " · ")));
    blocks
        .extend(caster.standing(system).into_iter().map(|(label, words)| labelled(&label, words)));
    for &stock in Stock::of(system).iter().filter(|&&stock| !caster.stock(stock).is_empty()) {
        let spells =
            caster.tally(stock).into_iter().map(|(spell, count)| format!("{count} × {spell}"));
        blocks.push(labelled(stock.label(), join(spells, ", ")));
    }
    blocks
}

fn spells(magic: &Magic) -> Vec<Block> {
    let mut spells: Vec<_> = magic.spells.iter().collect();
    spells.sort_by_key(|spell| (spell.kind, spell.level));
    let entry = |line: Paragraph, spell: &&Spell| {
        let dice = spell.dice.iter().map(ToString::to_string);
        let facts =
            dice.chain(spell.element.iter().map(ToString::to_string)).chain([spell.notes.clone()]);
        let facts = join(facts.filter(|fact| !fact.is_empty()), ", ");
        let line = if line.spans.is_empty() { line } else { line.text(" · ") }.text(&spell.name);
        if facts.is_empty() { line } else { line.quiet(format!(" ({facts})")) }
    };
    let row = |group: &[&Spell]| {
        let names = group.iter().fold(Paragraph::default(), entry);
        Block::boxed([Cell::new(1.0, [bold(group[0].rank_label())]), Cell::new(6.0, [names])])
    };
    spells.chunk_by(|one, other| one.rank_label() == other.rank_label()).map(row).collect()
}

fn modifiers(sheet: &Sheet) -> Vec<Block> {
    let line = |modifier: &NamedModifier| {
        let state = if modifier.off { " (off)" } else { "" };
        labelled(&modifier.name, format!("{}{state}", modifier.summary()))
    };
    sheet.build.modifiers.iter().chain(&sheet.modifiers).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        campaign::Procedure,
        print::{Options, Subject},
        rules::casting::Action,
    };

    fn printed(campaign: &Campaign, id: &str) -> String {
        let pdf = Subject::Sheet(id.into()).render(campaign, &Options::default()).unwrap();
        assert_eq!(pdf.warning, None);
        join(pdf_extract::extract_text_from_mem(&pdf.bytes).unwrap().split_whitespace(), " ")
    }

    #[test]
    fn the_page_has_the_totals_and_the_tracks() {
        let mut campaign = crate::storage::sample();
        assert_eq!(
            campaign.play(&Procedure::Act("pim".into(), Action::Correct(Track::Strain, 13)), &[]).0,
            Ok(())
        );
        let page = printed(&campaign, "pim");
        for words in [
            "Pim Tallowick",
            "Arcana trained +7",
            "Memory Strain 13",
            "Vanishing cabinet",
            "Grease",
        ] {
            assert!(page.contains(words), "“{words}” is not in {page}");
        }
    }

    #[test]
    fn a_plain_performer_has_a_short_page() {
        let page = printed(&crate::storage::sample(), "mordaine");
        assert!(page.contains("Thievery +7") && !page.contains("Arcana"), "{page}");
    }
}
