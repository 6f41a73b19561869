//! A creature's numbers and abilities, to be read.

use egui::{Align, FontSelection, Ui, text::LayoutJob};

use crate::{
    rules::{
        character::Creature,
        words::{Number, join},
        write_up::{AbilityWords, SpellWords, StrikeWords, WriteUp},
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
    if creature.is_alive().is_err() {
        parts.push("Dead".into());
    } else if most > 0 {
        parts.push(format!("AC {}", stats.ac().total()));
        parts.push(if hp == most { format!("{most} HP") } else { format!("{hp}/{most} HP") });
    }
    join(parts, " · ")
}

pub(super) fn show(ui: &mut Ui, creature: &Creature) {
    // What it fell with says nothing of what it was.
    let in_life = creature.is_alive().is_err().then(|| creature.unaffected());
    let WriteUp { facts, notes, strikes, spells, abilities } =
        WriteUp::of(in_life.as_ref().unwrap_or(creature));
    ui.spacing_mut().item_spacing.y = 3.0;
    if let Some(hazard) = creature.hazard() {
        ui.label(text::muted(hazard));
    }
    for (heading, words) in facts {
        line(ui, heading, [words]);
    }
    prose::show(ui, &notes, SIZE);
    ui.separator();
    for StrikeWords { name, attacks, hit, critical, traits } in strikes {
        line(ui, &name, [join(attacks, " / "), hit, critical, traits]);
    }
    for (source, numbers) in spells.sources {
        line(ui, &source, [numbers]);
    }
    for (rank, spells) in spells.ranks {
        let spell = |SpellWords { name, facts }| match facts.as_str() {
            "" => name,
            _ => format!("{name} ({facts})"),
        };
        line(ui, &rank, spells.into_iter().map(spell));
    }
    let uses = &creature.sheet.build.daily_uses;
    if !uses.is_empty() {
        let left = uses.iter().map(|one| format!("{} {}/{}", one.name, one.left(), one.per_day));
        line(ui, "Left today", left);
    }
    for AbilityWords { name, about, numbers, text } in abilities {
        ui.add_space(3.0);
        line(ui, &name, [about, numbers]);
        prose::show(ui, &text, SIZE);
    }
}

fn line(ui: &mut Ui, heading: &str, parts: impl IntoIterator<Item = String>) {
    let words = join(parts.into_iter().filter(|part| !part.is_empty()), " · ");
    let mut job = LayoutJob::default();
    for part in [text::bold(heading), format!("  {words}").into()] {
        part.size(SIZE).append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
    }
    text::wrapped(ui, job);
}
