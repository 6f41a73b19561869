//! A creature's numbers and abilities, to be read.

use egui::{Align, FontSelection, Ui, text::LayoutJob};
use itertools::Itertools;

use super::move_row::glyph;
use crate::{
    rules::{
        Check,
        action::Cost,
        character::{Ability, Creature, Stats, Strike},
        words::{Number, Signed, join},
    },
    ui::widgets::{prose, text},
};

const SIZE: f32 = 13.0;

/// `Level 4 · AC 20 · 50 HP`.
pub(super) fn summary(creature: &Creature) -> String {
    let stats = creature.stats();
    let mut parts = vec![format!("Level {}", Number(stats.true_level()))];
    parts.extend(creature.hazard().map(|hazard| hazard.to_string()));
    let (hp, most) = (stats.hp(), stats.max_hp());
    if most > 0 {
        parts.push(format!("AC {}", stats.ac().total()));
        parts.push(if hp == most { format!("{most} HP") } else { format!("{hp}/{most} HP") });
    }
    join(parts, " · ")
}

pub(super) fn show(ui: &mut Ui, creature: &Creature) {
    let (stats, build) = (creature.stats(), &creature.sheet.build);
    let total = |check: Check| format!("{check} {}", Signed(stats.check(&check).total()));
    ui.spacing_mut().item_spacing.y = 3.0;
    entry(
        ui,
        &format!("AC {}", stats.ac().total()),
        &join(Check::senses_and_saves().map(total), ", "),
    );
    let skills = build.skills().filter(|skill| build.checks.contains_key(skill));
    entry(ui, "Skills", &join(skills.map(total), ", "));
    if build.speed.get() > 0 {
        entry(ui, "Speed", &format!("{} feet", stats.speed().total()));
    }
    for (heading, words) in stats.facts() {
        entry(ui, heading, &words);
    }
    entry(ui, "Items", &join(&build.gear, ", "));
    if let Some(block) = &build.stat_block {
        entry(ui, "Size", &block.size);
        prose::show(ui, &block.notes, SIZE);
    }
    ui.separator();
    for strike in stats.strikes() {
        entry(ui, &format!("{} ◆", strike.name), &strike_facts(stats, &strike));
    }
    spells(ui, creature);
    for ability in &build.feats {
        ui.add_space(3.0);
        let cost = Cost::read(&ability.actions).map(glyph).unwrap_or_default();
        line(ui, &format!("{} {cost}", ability.name), &ability_facts(stats, ability));
        prose::show(ui, &ability.description, SIZE);
    }
}

fn strike_facts(stats: Stats<'_>, strike: &Strike) -> String {
    let attack = format!("{} to hit", Signed(stats.attack(strike, 0).total()));
    let damage = stats.damage(strike, false).map(|damage| damage.to_string());
    let critical = match strike.critical_hit.summary() {
        more if more.is_empty() => more,
        more => format!("on a critical hit: {more}"),
    };
    let all =
        [attack].into_iter().chain(damage).chain(strike.riders.clone()).chain(strike.traits());
    join(all.chain([strike.notes.clone(), critical]).filter(|words| !words.is_empty()), ", ")
}

fn ability_facts(stats: Stats<'_>, ability: &Ability) -> String {
    let defence = ability
        .defence
        .map(|defence| format!("{defence}, DC {}", stats.ability_dc(ability).total()));
    let all = [ability.traits.to_string(), ability.area.clone()]
        .into_iter()
        .chain(ability.dice.as_ref().map(ToString::to_string));
    join(all.chain(defence).filter(|words| !words.is_empty()), " · ")
}

fn spells(ui: &mut Ui, creature: &Creature) {
    let (stats, sheet) = (creature.stats(), &creature.sheet);
    for source in sheet.spells.iter().map(|spell| &spell.source).unique() {
        let spells = sheet.spells.iter().filter(|spell| spell.source == *source);
        let ranks = spells.map(|spell| (spell.rank_label(), &spell.name)).into_group_map();
        let ranks = ranks
            .into_iter()
            .sorted()
            .map(|(rank, names)| format!("{rank}: {}", join(names, ", ")));
        let (dc, attack) =
            (stats.spell_dc_from(source).total(), Signed(stats.spell_attack_from(source).total()));
        let name = if source.is_empty() { "Spells" } else { source };
        entry(ui, name, &format!("DC {dc}, attack {attack}. {}", join(ranks, ". ")));
    }
    let uses = sheet
        .build
        .daily_uses
        .iter()
        .map(|daily| format!("{} {}/{}", daily.name, daily.left(), daily.per_day));
    entry(ui, "Left today", &join(uses, ", "));
}

/// Left out if it has no `words`.
fn entry(ui: &mut Ui, heading: &str, words: &str) {
    if !words.is_empty() {
        line(ui, heading, words);
    }
}

fn line(ui: &mut Ui, heading: &str, words: &str) {
    let mut job = LayoutJob::default();
    for part in [text::bold(heading), format!("  {words}").into()] {
        part.size(SIZE).append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
    }
    text::wrapped(ui, job);
}
