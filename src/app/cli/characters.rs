//! The subcommands about characters.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::{CommandResult, library::if_there_is_one, report, warn};
use crate::{
    app::characters::read_character,
    campaign::{Arrival, Campaign, Clash, SheetUpdate, Side},
    library::Library,
    rules::{
        Check, Keyword, Save, Skill,
        casting::{Caster, Spell, System},
        character::{Ability, Build, NamedModifier, Stats, Strike},
        circus::PerformerId,
        dice::Damage,
        is_default, prose,
        words::{Number, Signed, join, percent},
    },
    storage::{self, Archive, Loaded},
};

fn read(file: &Path, library: &Library) -> CommandResult<Arrival> {
    let arrival = read_character(file, library)?;
    let name = &arrival.performer.creature.name;
    arrival.to_confirm().for_each(|caveat| warn(&format!("{name}: to confirm: {caveat}")));
    arrival.left_out.iter().for_each(|what| warn(&format!("{name}: not read: {what}")));
    Ok(arrival)
}

pub(super) fn sheet(file: &Path, json: bool) -> CommandResult {
    let mut arrival = read(file, &if_there_is_one())?;
    arrival.performer.give_sheet();
    let caster = Campaign::default().caster(&arrival.performer).ok_or("there is no sheet")?;
    report(if json {
        format!("{:#}", as_json(&arrival, &caster))
    } else {
        as_text(&arrival, &caster)
    })
}

/// The odds of each casting system, by spell level.
fn casting(caster: &Caster) -> impl Iterator<Item = (System, Vec<f64>)> {
    caster.casting().systems.iter().map(|&system| (system, caster.rested_success(system)))
}

fn as_json(arrival: &Arrival, caster: &Caster) -> Value {
    let (stats, build) = (caster.creature().stats(), &caster.creature().sheet.build);
    let totals = |checks: Vec<Check>| -> Map<_, _> {
        checks
            .into_iter()
            .map(|check| (check.clone().into(), stats.check(&check).total().into()))
            .collect()
    };
    let casting =
        casting(caster).map(|(system, success)| json!({ "system": system, "success": success }));
    let casts = !is_default(&build.spellcasting);
    json!({
        "name": arrival.performer.creature.name,
        "level": arrival.level,
        "ancestry": build.ancestry,
        "class": build.class.to_lowercase(),
        "hp": stats.max_hp(),
        "ac": stats.ac().total(),
        "perception": stats.check(&Check::Perception).total(),
        "saves": totals(Save::ALL.iter().copied().map(Check::Save).collect()),
        "skills": totals(Skill::ALL.iter().copied().map(Check::Skill).collect()),
        "lores": totals(build.lores().collect()),
        "speed": stats.speed().total(),
        "class_dc": stats.class_dc().total(),
        "spell_dc": casts.then(|| stats.spell_dc().total()),
        "spell_attack": casts.then(|| stats.spell_attack().total()),
        "strikes": stats.strikes().iter().map(|strike| strike_json(stats, strike)).collect::<Vec<_>>(),
        "situational": situational(build),
        "spells": stats.sheet.spells.iter().map(|spell| spell_json(spell, arrival)).collect::<Vec<_>>(),
        "abilities": build.feats.iter().map(|feat| ability_json(stats, feat)).collect::<Vec<_>>(),
        "defences": stats.defences(),
        "shield": build.shield,
        "casting": casting.collect::<Vec<_>>(),
        "to_confirm": build.to_confirm,
    })
}

fn strike_json(stats: Stats<'_>, strike: &Strike) -> Value {
    let [hit, critical] = [false, true].map(|critical| stats.damage(strike, critical));
    let at_once = |damage: &Option<Damage>| Some(damage.as_ref()?.at_once()?.compact());
    json!({
        "name": strike.name,
        "attack": stats.attack(strike, 0).total(),
        "damage": at_once(&hit),
        "critical": at_once(&critical),
        "typed_damage": hit,
        "typed_critical": critical,
        "traits": strike.traits(),
    })
}

fn spell_json(spell: &Spell, arrival: &Arrival) -> Value {
    let (level, dice) = match &spell.as_published {
        Some(published) => (published.level, &published.dice),
        None => (spell.level, &spell.dice),
    };
    // Pathbuilder gives only the level that it is prepared at.
    let is_level_known = arrival.source != "Pathbuilder" || !spell.description.is_empty();
    json!({
        "name": spell.name,
        "level": is_level_known.then_some(level),
        "dice": dice,
        "defence": spell.defence,
        "element": spell.element,
        "actions": unless_blank(&spell.actions),
        "traits": spell.traits,
        "outcomes": spell.outcomes,
        "effect": spell.effect,
        "description": unless_blank(&prose::plain(&spell.description)),
    })
}

fn ability_json(stats: Stats<'_>, ability: &Ability) -> Value {
    let dc = ability.dc.map_or_else(|| stats.class_dc().total(), |dc| dc.get());
    json!({
        "name": ability.name,
        "dice": ability.dice,
        "defence": ability.defence,
        "dc": ability.defence.map(|_| dc),
        "actions": unless_blank(&ability.actions),
        "traits": ability.traits,
        "outcomes": ability.outcomes,
        "effect": ability.effect,
        "description": unless_blank(&prose::plain(&ability.description)),
    })
}

fn unless_blank(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

/// The modifiers that are switched off, alone or in an effect.
fn situational(build: &Build) -> Vec<Value> {
    let of_strikes = build.strikes.iter().flat_map(|strike| &strike.modifiers);
    let alone = build.modifiers.iter().chain(of_strikes).filter(|modifier| modifier.off);
    let mut named: Vec<_> = alone.map(|modifier| (&modifier.name, modifier)).collect();
    for effect in build.effects.iter().filter(|effect| !effect.on) {
        named.extend(effect.modifiers.iter().map(|modifier| (&effect.name, modifier)));
    }
    let entry = |(name, one): (_, &NamedModifier)| json!({ "name": name, "value": one.value, "type": one.kind, "to": one.to });
    named.into_iter().map(entry).collect()
}

fn as_text(arrival: &Arrival, caster: &Caster) -> String {
    let (stats, build) = (caster.creature().stats(), &caster.creature().sheet.build);
    let what = format!("{} {}", build.ancestry, build.class);
    let mut lines = vec![
        format!(
            "{}, level {} {}",
            arrival.performer.creature.name,
            Number(arrival.level),
            what.trim()
        )
        .trim_end()
        .into(),
        format!("HP {}, AC {}", stats.max_hp(), stats.ac().total()),
    ];
    for check in Check::senses_and_saves().chain(build.skills()) {
        let mark = if build.caveat(&check.clone().into()).is_some() { " (to confirm)" } else { "" };
        lines.push(format!(
            "{:<22}{:>4}{mark}",
            check.to_string(),
            Signed(stats.check(&check).total()).to_string()
        ));
    }
    for strike in stats.strikes() {
        let damage = stats.damage(&strike, false).map(|hit| format!(", {hit}")).unwrap_or_default();
        lines.push(format!("{} {}{damage}", strike.name, Signed(stats.attack(&strike, 0).total())));
    }
    for (system, success) in casting(caster) {
        let chances = join(success.into_iter().map(|chance| percent(chance, 0)), ", ");
        lines.push(format!("{system}’s success by spell level: {chances}"));
    }
    lines.join("\n")
}

/// Changes the campaign only if every export can be read, and no clash is left without a choice.
pub(super) fn import(file: &Path, exports: &[PathBuf], keep: Option<Side>) -> CommandResult {
    let archive = Archive::new(&storage::own_folder());
    let (Loaded { campaign: before, warnings }, source) = archive.open_file(file)?;
    warnings.iter().for_each(|warning| warn(warning));
    let (mut campaign, mut done) = (before.clone(), Vec::new());
    let library = if_there_is_one();
    for export in exports {
        let mut arrival = read(export, &library)?;
        let earlier = campaign.earlier_version(&arrival).cloned();
        let verb = match &earlier {
            Some(id) if settle(&campaign, &mut arrival, id, keep)?.is_out_of_date => "Unchanged:",
            Some(_) => "Updated",
            None => "Added",
        };
        let id = campaign.take_in(arrival, earlier.as_ref())?;
        done.push(format!("{verb} {}", campaign.troupe.name_of(&id)));
    }
    if campaign != before {
        archive.save(&campaign, &source)?;
    }
    report(done.join("\n"))
}

/// Makes the choices that `arrival` needs, and says what it will then do to the performer `id`.
fn settle(
    campaign: &Campaign,
    arrival: &mut Arrival,
    id: &PerformerId,
    keep: Option<Side>,
) -> CommandResult<SheetUpdate> {
    let name = campaign.troupe.name_of(id);
    let sides = |Clash { name: what, ours, theirs, .. }: &Clash| {
        format!("{name}: {what}: {ours} here, and {theirs} in the file")
    };
    let undecided: Vec<_> = campaign.preview_update(arrival, id)?.undecided().cloned().collect();
    for clash in &undecided {
        let side = keep.ok_or_else(|| {
            let clashes = join(undecided.iter().map(sides), "\n");
            format!("{clashes}\nNothing was changed. Choose with --keep ours or --keep theirs.")
        })?;
        arrival.choices.insert(clash.place.clone(), side);
    }
    let update = campaign.preview_update(arrival, id)?;
    if update.is_out_of_date {
        warn(&format!("{name}: {}", SheetUpdate::OUT_OF_DATE));
    }
    for clash in &update.clashes {
        let kept = match clash.side {
            Some(Side::Both) => "both changes stand",
            Some(Side::Theirs) => "the file’s stands",
            Some(Side::Ours) | None => "the one here stands",
        };
        warn(&format!("{}; {kept}", sides(clash)));
    }
    update.changes.iter().for_each(|change| warn(&format!("{name}: {change}")));
    Ok(update)
}
