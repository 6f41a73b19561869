//! A character sheet, with the casting tracks as they stand.

use super::block::{
    Align, Block, Cell, Paragraph, Printout, Section, Style, bold, portrait, styled, text,
};
use crate::{
    campaign::{Campaign, Pictured},
    rules::{
        Check, Keyword, Modifiers, Rank,
        casting::{Caster, Spell, SpellDefence, System, Track},
        character::{
            Attribute, Build, Companion, Condition, Creature, Item, NamedModifier, Scope, Sheet,
            Stat, Stats, Strike,
        },
        circus::Performer,
        is_default,
        words::{Number, Signed, join},
    },
};

const CHECK_COLUMNS: usize = 3;
/// A heading, and the most that the row under it needs to start on the same page.
const HEADING_ROOM: f32 = 90.0;

pub(super) fn sheet(campaign: &Campaign, performer: &Performer) -> Printout {
    let facts = text(performer.summary());
    let mut blocks = Block::masthead(&campaign.name, &performer.name, facts);
    let pictured = Pictured::Performer(performer.id.clone());
    if campaign.portraits.get(&pictured).is_some() {
        let picture = portrait(campaign, pictured, &performer.name, 56.0).centred();
        blocks.splice(2..2, [picture.into(), Block::Gap(3.0)]);
    }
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
        stats.map(|stats| vitals(stats, performer.sheet.casts())).unwrap_or_default(),
    );
    section("Conditions", conditions(performer));
    section("Checks", checks(performer));
    section("Strikes", stats.map(strikes).unwrap_or_default());
    section("Signature trick", trick(campaign, performer));
    if let Some(caster) = &caster {
        let sheet = &caster.creature().sheet;
        section("At 0 HP", prose(&caster.creature().dying_rule()));
        for &system in &caster.creature().sheet.casting.systems {
            section(system.label(), tracks(caster, system));
        }
        section("Spells", spells(caster));
        section("Effects and modifiers", modifiers(sheet));
        section("Daily uses", daily_uses(&sheet.build));
        section("Feats and features", prose(&join(&sheet.build.feats, " · ")));
        section("Gear", gear(&sheet.build));
        section("Companions", companions(caster.creature()));
        section(
            "To confirm (*)",
            prose(&join(sheet.build.to_confirm.iter().map(|caveat| &caveat.text), "\n")),
        );
    }
    section("Notes", prose(&performer.player_notes));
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
    if casts {
        blocks.push(Block::boxed(magic));
    }
    blocks.push(Block::Gap(2.0));
    if sheet.health.temporary.get() > 0 {
        blocks.push(labelled("Temporary HP", sheet.health.temporary));
    }
    if let Some(shield) = &build.shield {
        let state = if shield.raised { ", raised" } else { "" };
        blocks.push(labelled(&shield.name, format!("{}{state}", shield.summary())));
    }
    blocks.extend(stats.facts().into_iter().map(|(heading, words)| labelled(heading, words)));
    blocks
}

fn conditions(performer: &Performer) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (condition, value) in performer.conditions.iter() {
        let does = match condition {
            Condition::Known(name) => name.rule().summary,
            Condition::Other(_) => "",
        };
        blocks.push(labelled(&condition.label(value), does));
    }
    for persistent in performer.sheet().into_iter().flat_map(|sheet| &sheet.persistent) {
        blocks.push(labelled(&persistent.damage.to_string(), persistent.rule()));
    }
    blocks
}

fn checks(performer: &Performer) -> Vec<Block> {
    let checks = performer.checks();
    let cells = |check: Option<&Check>| {
        let name = check.map(|check| match (performer.sheet(), performer.rank(check)) {
            (None, _) | (_, Rank::Untrained) => text(check),
            (Some(sheet), _) if sheet.build.proficiency(check).fixed.is_some() => text(check),
            (_, rank) => text(check).quiet(format!("  {rank}")),
        });
        let total = check.and_then(|check| {
            let mark = performer.sheet().map_or("", |sheet| star(sheet, check.clone()));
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
    let row = |strike: &Strike| {
        let attacks = [0, 1, 2].map(|earlier| Signed(stats.attack(strike, earlier).total()));
        let mut damage = Vec::new();
        if let (Some(hit), Some(critical)) =
            (stats.damage(strike, false), stats.damage(strike, true))
        {
            damage.push(bold(join(hit.parts(), " + ")));
            damage
                .push(styled(Style::QUIET, format!("Critical {}", join(critical.parts(), " + "))));
        }
        let notes = strike.traits().into_iter().chain([strike.notes.clone()]);
        let notes = join(notes.filter(|words| !words.is_empty()), ", ");
        Block::boxed([
            Cell::new(4.0, [bold(&strike.name).quiet(format!("  {notes}"))]),
            Cell::new(2.2, [bold(join(attacks, " / ")).text(star(stats.sheet, Stat::Attack))]),
            Cell::new(4.8, damage),
        ])
    };
    stats.strikes().iter().map(row).collect()
}

fn trick(campaign: &Campaign, performer: &Performer) -> Vec<Block> {
    let Some(trick) = &performer.trick else { return Vec::new() };
    let attempts = campaign.trick_attempts(performer).into_iter();
    let checks = attempts.map(|(check, attempt)| {
        let dc = attempt.dc.filter(|_| !campaign.hide_dcs).map(|dc| format!(" against DC {dc}"));
        format!("{check} {}{}", Signed(attempt.modifiers.total()), dc.unwrap_or_default())
    });
    let head = bold(&trick.name)
        .text(format!("  {}", join(checks, ", ")))
        .quiet(format!("  {}", join(&trick.traits, ", ")));
    [head.into()].into_iter().chain(prose(&trick.description)).collect()
}

fn tracks(caster: &Caster, system: System) -> Vec<Block> {
    let (flags, counters): (Vec<Track>, Vec<Track>) =
        system.tracks().iter().partition(|track| track.is_flag());
    let row = |tracks: &[Track]| {
        Block::boxed(tracks.iter().map(|&track| tile(track.name(), caster.track(track))))
    };
    let mut blocks: Vec<_> = counters.chunks(4).map(row).collect();
    blocks.push(Block::Gap(2.0));
    blocks.extend(prose(&join(flags.into_iter().filter(|&flag| caster.track(flag) > 0), " · ")));
    blocks
        .extend(caster.on_paper(system).into_iter().map(|(label, words)| labelled(&label, words)));
    for &stock in system.stocks().iter().filter(|&&stock| !caster.stock(stock).is_empty()) {
        let spells =
            caster.tally(stock).into_iter().map(|(spell, count)| format!("{count} × {spell}"));
        blocks.push(labelled(&stock.to_string(), join(spells, ", ")));
    }
    blocks
}

fn spells(caster: &Caster) -> Vec<Block> {
    let stats = caster.creature().stats();
    let mut spells: Vec<_> = caster.creature().sheet.spells.iter().collect();
    spells.sort_by_cached_key(|spell| (spell.kind, caster.levels_of(spell)[0]));
    let entry = |line: Paragraph, spell: &&Spell| {
        let dice = match caster.levels_of(spell)[..] {
            [only] => spell.dice_at(only).map(String::from).unwrap_or_default(),
            _ => spell.dice_summary(),
        };
        let defence = match spell.defence {
            Some(SpellDefence::Attack) => {
                format!("attack {}", Signed(stats.spell_attack_from(&spell.source).total()))
            }
            _ => caster.save_against(spell),
        };
        let element = spell.element.map(|element| element.to_string()).unwrap_or_default();
        with_entry(
            line,
            &spell.name,
            [spell.time(), defence, dice, element, spell.notes.clone()].into_iter(),
        )
    };
    let row = |group: &[&Spell]| {
        let names = group.iter().fold(Paragraph::default(), entry);
        Block::boxed([Cell::new(1.0, [bold(group[0].rank_label())]), Cell::new(6.0, [names])])
    };
    let mut blocks: Vec<_> =
        spells.chunk_by(|one, other| one.rank_label() == other.rank_label()).map(row).collect();
    for source in &stats.sheet.build.spell_sources {
        let (attack, dc) =
            (stats.spell_attack_from(&source.name), stats.spell_dc_from(&source.name));
        blocks.push(labelled(
            &source.name,
            format!("Attack {}, DC {}", Signed(attack.total()), dc.total()),
        ));
    }
    blocks
}

fn modifiers(sheet: &Sheet) -> Vec<Block> {
    let line = |name: &str, summary: String, is_on: bool| {
        labelled(name, format!("{summary}{}", if is_on { "" } else { " (off)" }))
    };
    let build = &sheet.build;
    let effects =
        build.effects.iter().map(|effect| line(&effect.label(), effect.summary(), effect.on));
    let of_strikes =
        build.strikes.iter().flat_map(|strike| &strike.modifiers).filter(|one| one.is_a_switch());
    let modifiers = build.modifiers.iter().chain(&sheet.modifiers).chain(of_strikes);
    effects
        .chain(modifiers.map(|one: &NamedModifier| line(&one.name, one.summary(), !one.off)))
        .collect()
}

fn daily_uses(build: &Build) -> Vec<Block> {
    let mut blocks = Vec::new();
    for daily in &build.daily_uses {
        let dice = daily.dice.as_ref().map(|dice| format!(", {dice}")).unwrap_or_default();
        blocks.push(labelled(
            &daily.name,
            format!("{} of {} left{dice}", daily.left(), daily.per_day),
        ));
    }
    blocks
}

fn gear(build: &Build) -> Vec<Block> {
    let entry = |line: Paragraph, item: &Item| {
        let bulk = (!is_default(&item.bulk)).then(|| format!("Bulk {}", item.bulk));
        let facts = bulk.into_iter().chain(item.dice.as_ref().map(ToString::to_string));
        with_entry(
            line,
            item.to_string().replace(" × ", "\u{a0}×\u{a0}"),
            facts.chain([item.notes.clone()]),
        )
    };
    let mut blocks = Vec::new();
    if !build.gear.is_empty() {
        blocks.push(build.gear.iter().fold(Paragraph::default(), entry).into());
    }
    if !is_default(&build.coins) {
        blocks.push(labelled("Coins", build.coins));
    }
    if !is_default(&build.bulk_carried()) {
        blocks
            .push(labelled("Bulk", format!("{} of {}", build.bulk_carried(), build.bulk_limit())));
    }
    blocks
}

/// `line` with one more entry of a list, and its facts in brackets.
fn with_entry(
    line: Paragraph,
    name: impl ToString,
    facts: impl Iterator<Item = String>,
) -> Paragraph {
    let facts = join(facts.filter(|fact| !fact.is_empty()), ", ");
    let line = if line.spans.is_empty() { line } else { line.text(" · ") }.text(name);
    if facts.is_empty() { line } else { line.quiet(format!(" ({facts})")) }
}

fn companions(owner: &Creature) -> Vec<Block> {
    let mut blocks = Vec::new();
    for companion in &owner.sheet.build.companions {
        let creature = companion.creature(owner);
        let (sheet, stats) = (&creature.sheet, creature.stats());
        let mut facts = vec![Companion::vitals(stats)];
        for check in sheet.build.checks.keys() {
            facts.push(format!("{check} {}", Signed(stats.check(check).total())));
        }
        facts.push(companion.notes.clone());
        facts.retain(|fact| !fact.is_empty());
        blocks.push(labelled(&companion.title(), facts.join(" · ")));
        blocks.extend(strikes(stats));
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        campaign::Procedure,
        print::{Options, Subject},
        rules::casting::wizard,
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
            campaign
                .play(
                    &Procedure::Act(
                        crate::rules::CreatureId::Ally("pim".into()),
                        wizard::STRAIN.correction(13)
                    ),
                    &[]
                )
                .0,
            Ok(())
        );
        let page = printed(&campaign, "pim");
        for words in [
            "Pim Tallowick",
            "Arcana trained +7",
            "Memory Strain 13",
            "Arcana +7 against that DC + Strain",
            "Vanishing cabinet",
            "Grease",
        ] {
            assert!(page.contains(words), "“{words}” is not in {page}");
        }
    }

    #[test]
    fn the_page_has_what_a_fight_needs() {
        let mut campaign = crate::storage::sample();
        let mut pim = serde_json::to_value(campaign.troupe.get(&"pim".into())).unwrap();
        pim["conditions"] = serde_json::json!({ "prone": 1 });
        let build = &mut pim["sheet"]["build"];
        for (key, value) in [
            ("shield", r#"{ "damage": 11 }"#),
            ("defences", r#"{ "resistances": [{ "to": "fire", "value": 2 }] }"#),
            (
                "gear",
                r#"[{ "name": "Potion", "quantity": 2, "bulk": "L", "dice": "1d8 healing" }]"#,
            ),
            ("coins", r#"{ "gp": 12 }"#),
            ("companions", r#"[{ "name": "Soot", "familiar": true }]"#),
            ("feats", r#"["Diehard"]"#),
        ] {
            build[key] = serde_json::from_str(value).unwrap();
        }
        campaign.put_performer(serde_json::from_value(pim).unwrap()).unwrap();
        let page = printed(&campaign, "pim");
        for words in [
            "HP 9 / 20, broken",
            "Resistances fire 2",
            "Potion × 2 (Bulk L, 1d8 healing)",
            "Coins 12 gp",
            "Soot, familiar HP 5 / 5",
            "Death comes at Dying 5",
            "Prone Off-guard, and −2 to attack rolls",
            "Fist agile, finesse, nonlethal",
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
