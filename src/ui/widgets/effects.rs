//! The editor for the effects of a role, an event or an upgrade.

use egui::Ui;

use super::{Icon, button, field, layout, text};
use crate::{
    campaign::Campaign,
    rules::{
        Bonus, Keyword, ModifierType, Ranged, Score,
        circus::{AppliesTo, Effect, Influence, ScoreKind, Slot, Trait},
    },
};

/// The name, the description and the effects.
pub(crate) fn influence(ui: &mut Ui, campaign: &Campaign, influence: &mut Influence) {
    layout::captioned(ui, "Name", |ui| field::line(ui, "Name", &mut influence.name));
    layout::captioned(ui, "Description", |ui| {
        field::paragraph(ui, "Description", &mut influence.description);
    });
    list(ui, campaign, &mut influence.effects);
}

pub(crate) fn list(ui: &mut Ui, campaign: &Campaign, effects: &mut Vec<Effect>) {
    let mut index = 0;
    effects.retain_mut(|effect| {
        index += 1;
        let row = ui.push_id(index, |ui| {
            ui.horizontal_wrapped(|ui| {
                let removed = button::icon(ui, Icon::DELETE, "Remove the effect").clicked();
                ui.label(text::bold(kind_of(effect)));
                values(ui, campaign, effect);
                !removed
            })
        });
        row.inner.inner
    });
    let is_full = Influence::may_add_effect(effects).err();
    button::menu(&button::unless(ui, is_full, |ui| ui.button("Add an effect")), |ui| {
        for effect in fresh_effects(campaign) {
            if button::item(ui, kind_of(&effect)) {
                effects.push(effect);
            }
        }
    });
}

/// One of each kind, as it starts.
fn fresh_effects(campaign: &Campaign) -> [Effect; 19] {
    let event =
        || campaign.tables.events().first().map(|event| event.id.clone()).unwrap_or_default();
    [
        Effect::Modifier {
            value: Bonus::new(1),
            kind: ModifierType::default(),
            on: AppliesTo::All,
        },
        Effect::Dc(Bonus::new(-1)),
        Effect::ExcitementMultiplier { times: Ranged::new(2), on: AppliesTo::All },
        Effect::ClownCalls(Ranged::new(1)),
        Effect::NoClowns,
        Effect::Ban(AppliesTo::Trait(Trait::Animal)),
        Effect::StartingScore {
            score: ScoreKind::Excitement,
            flat: Score::new(1),
            d6: Ranged::new(0),
            rolled: Vec::new(),
        },
        Effect::Tent(Score::new(50)),
        Effect::Maximum(Score::new(5)),
        Effect::NoMaximum,
        Effect::InjuryDc(Ranged::new(10)),
        Effect::NoInjury,
        Effect::PayoutMultiplier(Ranged::new(2)),
        Effect::PayoutPrestige(Bonus::new(1)),
        Effect::Prestige(Bonus::new(1)),
        Effect::NegateEvent(event()),
        Effect::RerollEvent(event()),
        Effect::AddEvent(event()),
        Effect::CarryOver(Ranged::new(25)),
    ]
}

fn kind_of(effect: &Effect) -> &'static str {
    match effect {
        Effect::Modifier { .. } => "Modifier",
        Effect::Dc(_) => "Trick DCs",
        Effect::ExcitementMultiplier { .. } => "Excitement multiplier",
        Effect::ClownCalls(_) => "Clown calls",
        Effect::NoClowns => "No clowns",
        Effect::Ban(_) => "Ban",
        Effect::StartingScore { .. } => "Starting score",
        Effect::Tent(_) => "Tent size",
        Effect::Maximum(_) => "Maximum Anticipation",
        Effect::NoMaximum => "No maximum",
        Effect::InjuryDc(_) => "Injury DC",
        Effect::NoInjury => "No injuries",
        Effect::PayoutMultiplier(_) => "Payout multiplier",
        Effect::PayoutPrestige(_) => "Prestige for the payout",
        Effect::Prestige(_) => "Prestige, from a permanent upgrade",
        Effect::NegateEvent(_) => "Negate an event",
        Effect::RerollEvent(_) => "Reroll an event",
        Effect::AddEvent(_) => "Bring an event",
        Effect::CarryOver(_) => "Percent carried over",
    }
}

fn values(ui: &mut Ui, campaign: &Campaign, effect: &mut Effect) {
    let name = kind_of(effect);
    match effect {
        Effect::Modifier { value, kind, on } => {
            field::modifier(ui, name, value);
            field::keyword(ui, "Type of modifier", kind);
            target(ui, campaign, on);
        }
        Effect::ExcitementMultiplier { times, on } => {
            field::number(ui, name, times);
            target(ui, campaign, on);
        }
        Effect::StartingScore { score, flat, d6, .. } => {
            field::keyword(ui, "Score", score);
            field::modifier(ui, name, flat);
            ui.label("plus");
            field::number(ui, "Number of d6", d6);
            ui.label("d6");
        }
        Effect::Ban(on) => target(ui, campaign, on),
        Effect::Dc(change) | Effect::PayoutPrestige(change) | Effect::Prestige(change) => {
            field::modifier(ui, name, change);
        }
        Effect::ClownCalls(change) => drop(field::modifier(ui, name, change)),
        Effect::Maximum(change) => drop(field::modifier(ui, name, change)),
        Effect::Tent(size) => drop(field::number(ui, name, size)),
        Effect::InjuryDc(dc) => drop(field::number(ui, name, dc)),
        Effect::PayoutMultiplier(times) => drop(field::number(ui, name, times)),
        Effect::CarryOver(percent) => drop(field::number(ui, name, percent)),
        Effect::NegateEvent(event) | Effect::RerollEvent(event) | Effect::AddEvent(event) => {
            field::pick(
                ui,
                "Event",
                event,
                campaign.tables.events().iter().map(|event| (event.id.clone(), &event.name)),
            );
        }
        Effect::NoClowns | Effect::NoMaximum | Effect::NoInjury => {}
    }
}

fn target(ui: &mut Ui, campaign: &Campaign, on: &mut AppliesTo) {
    let drawn = [
        AppliesTo::RandomTrait,
        AppliesTo::RandomPc,
        AppliesTo::RandomInEachAct,
        AppliesTo::HighestNpc,
    ];
    let general = [AppliesTo::All]
        .into_iter()
        .chain(Trait::ALL.iter().copied().map(AppliesTo::Trait))
        .chain(Slot::all().map(AppliesTo::Slot))
        .chain(drawn)
        .map(|target| (target.describe(&|id| campaign.troupe.name_of(id)), target))
        .map(|(label, target)| (target, label));
    let people = campaign
        .troupe
        .iter()
        .map(|who| (AppliesTo::Performer(who.id.clone()), who.creature.name.clone()));
    ui.label("for");
    field::pick(ui, "Whose tricks", on, general.chain(people));
}
