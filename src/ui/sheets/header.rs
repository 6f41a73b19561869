//! The top of a sheet: the name, and what can be done to the whole character.

use egui::{Align, Layout, Ui, vec2};

use super::OpenSheet;
use crate::{
    campaign::Pictured,
    print::Subject,
    rules::{
        Ranged,
        casting::Caster,
        character::{Activity, Caveat, Creature, HeroPoints},
        circus::{Performer, PerformerId},
        words::count,
    },
    ui::{
        Request, Screen, casting, creature, portraits,
        theme::CONTROL_HEIGHT,
        widgets::{
            Icon, button, meter, odds,
            text::{self, Tone},
        },
    },
};

const ROOM_FOR_ONE_ROW: f32 = 640.0;
const ROOM_FOR_TABS_AND_A_WORD: f32 = 445.0;
const ROOM_FOR_TABS_AND_A_HINT: f32 = 540.0;
const PORTRAIT: f32 = 46.0;
/// Start turn and End turn take the same room, so that nothing beside them moves.
const TURN_BUTTON_WIDTH: f32 = 90.0;

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    caster: Option<&Caster>,
    editing: &mut Option<PerformerId>,
) {
    let (width, from_right) = (ui.available_width(), Layout::right_to_left(Align::Center));
    if width < ROOM_FOR_ONE_ROW {
        title(ui, open_sheet);
        ui.allocate_ui_with_layout(vec2(width, CONTROL_HEIGHT), from_right, |ui| {
            buttons(ui, open_sheet, caster, editing)
        });
    } else {
        ui.allocate_ui_with_layout(vec2(width, PORTRAIT), from_right, |ui| {
            buttons(ui, open_sheet, caster, editing);
            title(ui, open_sheet);
        });
    }
}

fn title(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    let performer = open_sheet.performer;
    let room = vec2(ui.available_width(), PORTRAIT);
    ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
        portraits::picker(ui, open_sheet.app, Pictured::Performer(performer.id.clone()), PORTRAIT);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            text::clipped(ui, text::display(&performer.creature.name, 21.0));
            ui.spacing_mut().interact_size.y = 21.0;
            ui.horizontal(|ui| {
                text::clipped(ui, text::note(performer.summary()));
                creature::experience(ui, open_sheet.app, performer);
                if let Some(sheet) = performer.sheet() {
                    caveats(ui, open_sheet, &sheet.build.to_confirm);
                }
            });
        });
    });
}

/// From the right.
fn buttons(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    caster: Option<&Caster>,
    editing: &mut Option<PerformerId>,
) {
    let id = &open_sheet.performer.id;
    button::menu(&button::icon(ui, Icon::MORE, "More for this character"), |ui| {
        if button::item(ui, "Print the sheet…") {
            open_sheet.app.selection.printing = Some(Subject::Sheet(id.clone()));
        }
        if button::item(ui, "Export for a player…") {
            open_sheet.app.request(Request::ExportCharacter(id.clone()));
        }
        if Screen::Roster.suits(open_sheet.app.campaign) && button::item(ui, "Open in the Roster") {
            open_sheet.app.open_performer(Screen::Roster, id);
        }
    });
    let Some(caster) = caster else {
        if ui.button("Give a full sheet").on_hover_text("The modifiers stay as they are.").clicked()
        {
            open_sheet.edit("Give a full sheet", Performer::give_sheet);
            *editing = Some(id.clone());
        }
        return;
    };
    if editing.as_ref() == Some(id) {
        if button::primary(ui, "Done").clicked() {
            *editing = None;
        }
        return;
    }
    turn_button(ui, open_sheet, caster.creature());
    if ui.button("Edit").clicked() {
        *editing = Some(id.clone());
    }
    casting::rest_button(ui, open_sheet, caster);
    if let Some(points) = meter::pips(
        ui,
        "Hero Points",
        caster.creature().sheet.hero_points.get(),
        *HeroPoints::RANGE.end(),
    ) {
        open_sheet.undergo(Activity::SetHeroPoints(Ranged::new(points)));
    }
    ui.label(text::note("Hero Points"));
}

fn turn_button(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, character: &Creature) {
    let (activity, does) = match character.sheet.turn {
        None => (
            Activity::StartTurn,
            "Lowers the shield, makes any recovery check and counts the actions.",
        ),
        Some(_) => (
            Activity::EndTurn,
            "Rolls persistent damage, lowers Frightened and ends what has run out.",
        ),
    };
    let size = vec2(TURN_BUTTON_WIDTH, CONTROL_HEIGHT);
    let add =
        |ui: &mut Ui| ui.add_sized(size, |ui: &mut Ui| button::primary(ui, &activity.title()));
    let response = button::unless(ui, open_sheet.refusal(&activity), add);
    let response = text::explained(response, |ui| {
        ui.label(does);
        if let Some(attempt) = character.recovery_check().filter(|_| character.sheet.turn.is_none())
        {
            ui.label(text::bold(format!("Recovery check, DC {}", attempt.dc.unwrap_or_default())));
            odds::table(ui, attempt.odds().unwrap_or_default());
        }
    });
    if response.clicked() {
        open_sheet.undergo(activity);
    }
}

/// From the right, while a turn is under way.
pub(super) fn actions_left(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>) {
    let Some(turn) = open_sheet.performer.sheet().and_then(|sheet| sheet.turn) else {
        return;
    };
    let who = open_sheet.who();
    creature::actions_left(ui, open_sheet.app, &who, turn);
    if turn.actions.get() == 0 {
        return;
    }
    if ui.available_width() >= ROOM_FOR_TABS_AND_A_HINT {
        ui.label(text::note("Click to spend an action"));
    } else if ui.available_width() >= ROOM_FOR_TABS_AND_A_WORD {
        ui.label(text::note("Actions"));
    }
}

fn caveats(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, caveats: &[Caveat]) {
    if caveats.is_empty() {
        return;
    }
    let things = count(caveats.len(), "thing");
    let opener = button::chip(ui, format!("{things} to confirm"), Tone::Attention);
    button::panel(&opener.accessible_name(format!("The import left {things} to confirm")), |ui| {
        ui.set_width(420.0);
        ui.label(text::bold("The import could not be sure of the numbers marked “?”"));

        for caveat in caveats {
            let confirm = |ui: &mut Ui| {
                ui.button("Confirm").accessible_name(format!("Confirm: {}", caveat.text))
            };
            let row = egui::Sides::new().shrink_left().wrap();
            if row.show(ui, |ui| ui.label(text::small(&caveat.text)), confirm).1.clicked() {
                let caveat = caveat.clone();
                open_sheet.edit_sheet("Confirm an imported value", move |sheet| {
                    sheet.build.to_confirm.retain(|other| *other != caveat)
                });
            }
        }
    });
}
