//! Showing someone's portrait, and giving them one.

use egui::{Button, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use super::{
    AppHandle, Request, Screen,
    theme::palette,
    widgets::{button, dialog, portrait::Likeness},
};
use crate::{
    campaign::{Pictured, Portrait},
    rules::circus::{Kind, Member, PerformerId},
};

impl<'a> AppHandle<'a> {
    pub(crate) fn portrait_of(&self, id: &PerformerId) -> Likeness<'a> {
        let performer = self.campaign.troupe.get(id);
        Likeness {
            name: performer.map_or("", |performer| &performer.creature.name),
            stands_out: performer.is_some_and(|performer| performer.kind == Kind::Pc),
            texture: self.portraits.get(&Pictured::Performer(id.clone())),
        }
    }

    /// For someone in a show, who may since have left the roster.
    pub(crate) fn portrait_of_member<'m>(&self, member: &'m Member) -> Likeness<'m> {
        let texture = self.portraits.get(&Pictured::Performer(member.id.clone()));
        Likeness { name: &member.name, stands_out: member.kind == Kind::Pc, texture }
    }

    pub(crate) fn portrait_of_circus(&self) -> Likeness<'a> {
        let texture = self.portraits.get(&Pictured::Circus);
        Likeness { name: &self.campaign.name, stands_out: true, texture }
    }

    pub(super) fn likeness(&self, pictured: &Pictured) -> Likeness<'a> {
        match pictured {
            Pictured::Circus => self.portrait_of_circus(),
            Pictured::Performer(id) => self.portrait_of(id),
        }
    }
}

/// A portrait that opens a menu to change it.
pub(super) fn picker(ui: &mut Ui, app: &mut AppHandle<'_>, pictured: Pictured, diameter: f32) {
    let likeness = app.likeness(&pictured);
    let (rect, opener) = ui.allocate_exact_size(Vec2::splat(diameter), Sense::click());
    likeness.paint(ui, rect);
    if opener.hovered() {
        let ring = Stroke::new(2.0, palette(ui).gold);
        ui.painter().circle_stroke(rect.center(), diameter / 2.0, ring);
    }
    let name = format!("Picture of {}", likeness.name);
    opener.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let or_drop = if app.takes_drops { ", or drop one on the window" } else { "" };
    let opener = opener.on_hover_text(format!("Choose a picture{or_drop}"));
    button::menu(&opener, |ui| buttons(ui, app, pictured));
}

/// To choose a picture, and to remove one.
pub(super) fn buttons(ui: &mut Ui, app: &mut AppHandle<'_>, pictured: Pictured) {
    let refusal = app.campaign.may_set_portrait(&pictured).err();
    if button::unless(ui, refusal, |ui| ui.button("Choose a picture…")).clicked() {
        app.request(Request::ChoosePortrait(pictured.clone()));
    }
    if app.campaign.portraits.get(&pictured).is_some() && ui.button("Remove the picture").clicked()
    {
        app.edit("Remove a picture", move |campaign| campaign.portraits.remove(&pictured));
    }
}

/// Gives a picture that was just read to whom it was chosen for, or else to the performer who is
/// open. With neither, it asks.
pub(super) fn place_new(ui: &Ui, app: &mut AppHandle<'_>) {
    let Some((chosen_for, portrait)) = app.selection.new_portrait.clone() else { return };
    let has_one_open = matches!(app.selection.screen, Screen::Roster | Screen::Sheets);
    let open = app.selection.performer.clone().filter(|_| has_one_open);
    let mut pictured = chosen_for.or(open.map(Pictured::Performer));
    let mut is_asking = pictured.is_none();
    if is_asking {
        let body = |ui: &mut Ui| pictured = candidates(ui, app);
        is_asking = dialog::show(ui, "Whose picture is this?", 360.0, body, |ui, ()| {
            button::item(ui, "Cancel");
        });
    }
    if !is_asking || pictured.is_some() {
        app.selection.new_portrait = None;
    }
    if let Some(pictured) = pictured {
        give(app, pictured, portrait);
    }
}

fn candidates(ui: &mut Ui, app: &AppHandle<'_>) -> Option<Pictured> {
    let troupe = app.campaign.troupe.iter().filter(|performer| !performer.retired);
    let troupe = troupe.map(|performer| Pictured::Performer(performer.id.clone()));
    let mut chosen = None;
    for pictured in [Pictured::Circus].into_iter().chain(troupe) {
        let likeness = app.likeness(&pictured);
        ui.horizontal(|ui| {
            likeness.show(ui, 26.0);
            let entry = Button::new(likeness.name).truncate();
            let entry = ui.add(entry.min_size([ui.available_width(), 0.0].into()));
            if entry.accessible_name(format!("Give it to {}", likeness.name)).clicked() {
                chosen = Some(pictured);
            }
        });
    }
    chosen
}

fn give(app: &mut AppHandle<'_>, pictured: Pictured, portrait: Portrait) {
    if let Err(reason) = app.campaign.may_set_portrait(&pictured) {
        return app.notify(reason);
    }
    let report = format!("{} has a new picture.", app.likeness(&pictured).name);
    app.edit("Change a picture", |campaign| campaign.set_portrait(pictured, portrait));
    app.notify_with_undo(report);
}
