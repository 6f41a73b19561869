//! What has no row of its own: Again, Aid, any check, an effect on many, and setting up a feat.

use egui::Ui;

use super::{ability_form::FeatSetup, fight::Actor, move_dialog::MoveDialog, move_list::MoveList};
use crate::{
    campaign::Procedure,
    rules::{
        Check, CreatureId, Skill,
        action::Target,
        circus::PerformerId,
        encounter::{AimedMove, Move},
    },
    ui::{
        AppHandle, Screen,
        sheets::SheetTab,
        widgets::{
            button, field, layout,
            text::{self, Tone},
        },
    },
};

pub(super) fn again(ui: &mut Ui, app: &mut AppHandle<'_>, actor: Actor<'_>) {
    let Some((name, aimed)) = actor.area.again(actor.id) else { return };
    if button::chip(ui, format!("Again: {name}"), Tone::Attention).clicked() {
        app.play(Procedure::Move(actor.id.clone(), aimed));
    }
}

pub(super) fn no_spell_is_ready(ui: &mut Ui, app: &mut AppHandle<'_>, who: &CreatureId) {
    let Some(id) = PerformerId::behind(who) else { return };
    let words = |ui: &mut Ui| ui.label(text::small("No spell is prepared or memorised."));
    let name = format!("Open the magic of {}", app.campaign.name_of(who));
    let way = |ui: &mut Ui| ui.button("Open Magic").accessible_name(name);
    if layout::callout(ui, Tone::Plain, |ui| layout::ends(ui, words, way)).1.clicked() {
        app.open_performer(Screen::Sheets, &id);
        app.selection.sheet_tab = Some(SheetTab::Magic);
    }
}

pub(super) fn show(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    actor: Actor<'_>,
    picked: &[Target],
    list: &mut MoveList,
) {
    if ui.button("Any check…").clicked() {
        let target = picked.last().and_then(|at| actor.area.scene.get(&at.id).ok());
        list.dialog =
            Some(MoveDialog::any_check(target.unwrap_or(actor.creature).stats().true_level()));
    }
    if ui.button("Aid…").clicked() {
        list.dialog = Some(MoveDialog::of(Move::Aid(Check::Skill(Skill::Athletics))));
    }
    button::panel(&ui.button("An effect…"), |ui| effects(ui, app, actor, picked));
    // A companion keeps no feats.
    if actor.id.owner().is_none() {
        let feats = || actor.creature.sheet.build.feats.iter().map(|feat| feat.name.clone());
        let other = ("New feat", "Another: type its name, then Enter");
        let read = |typed: &str| Some(typed.trim().to_owned());
        if let Some(name) = field::choose_or_type(&ui.button("Set up a feat…"), feats, other, read)
        {
            list.setup = Some(FeatSetup::new(actor.id, actor.creature, &name));
        }
    }
    if let Some(id) = PerformerId::behind(actor.id)
        && ui.button("Open the sheet").clicked()
    {
        app.open_performer(Screen::Sheets, &id);
    }
}

fn effects(ui: &mut Ui, app: &mut AppHandle<'_>, actor: Actor<'_>, picked: &[Target]) {
    ui.set_width(440.0);
    layout::compact(ui);
    let groups = [
        ("The targets", picked.to_vec()),
        ("All enemies", actor.area.enemies()),
        ("The party", actor.area.allies()),
    ];
    for effect in app.campaign.effects_to_offer(&actor.creature.sheet) {
        let buttons = |ui: &mut Ui| {
            for (label, targets) in &groups {
                let add = |ui: &mut Ui| {
                    ui.button(*label).accessible_name(format!(
                        "{} on {}",
                        effect.name,
                        label.to_lowercase()
                    ))
                };
                if button::unless(ui, targets.is_empty().then_some("There is no one."), add)
                    .clicked()
                {
                    let aimed =
                        AimedMove::new(Move::Effect(Box::new(effect.clone())), targets.clone());
                    app.play(Procedure::Move(actor.id.clone(), aimed));
                    ui.close();
                }
            }
        };
        ui.push_id(&effect.name, |ui| {
            layout::ends(ui, |ui| ui.label(&effect.name).on_hover_text(effect.summary()), buttons)
        });
    }
    ui.label(text::note("It costs no action. New ones are made on any sheet."));
}
