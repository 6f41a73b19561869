//! The audience's window. It draws an [`AudienceView`] or a [`FightView`], and nothing else.

mod canvas;
mod emblems;
mod fight;
mod playback;
mod poster;
mod slide;

use std::{sync::Arc, time::Duration};

use egui::{Id, Key, Role, Sense, Theme, Ui, ViewportBuilder, ViewportId, WidgetInfo};

use self::{canvas::Canvas, playback::Playback};
use crate::{
    campaign::{AudienceView, FightView, ShowId},
    rules::circus::Slot,
    ui::{
        AppHandle, Screen,
        background::Cached,
        chrome,
        widgets::{button, field, layout, text},
    },
};

const TITLE: &str = "The audience’s window";

#[derive(Default)]
pub(super) struct AudienceWindow {
    is_open: bool,
    /// The monitor that it fills, if it is not an ordinary window.
    monitor: Option<usize>,
    /// The one that was last on the Show night screen.
    show: Option<ShowId>,
    /// Whether the GM has been on Show night since they were last on the Encounter screen.
    prefers_the_show: bool,
    fight: Cached<u64, Option<FightView>>,
    view: Cached<(u64, ShowId, Option<Slot>), AudienceView>,
    playback: Option<Playback>,
}

/// The choice is remembered between launches.
fn motion_setting() -> Id {
    Id::unique("the audience sees motion")
}

fn has_motion(ui: &Ui) -> bool {
    ui.data_mut(|data| data.get_persisted(motion_setting())).unwrap_or(true)
}

impl AudienceWindow {
    pub(super) fn toggle(&mut self) {
        (self.is_open, self.playback) = (!self.is_open, None);
    }

    /// The GM's button, and its settings.
    pub(super) fn controls(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let opener = field::toggle(ui, self.is_open, "Audience…");
        button::panel(&opener, |ui| {
            ui.set_width(370.0);
            ui.label(text::muted("A second window, for a TV or a screen share."));
            layout::section(ui, "Where");
            ui.radio_value(&mut self.monitor, None, "In a window");
            for (index, monitor) in (app.monitors)().into_iter().enumerate() {
                ui.radio_value(&mut self.monitor, Some(index), format!("Full screen: {monitor}"));
            }
            layout::section(ui, "What it shows");
            chrome::hide_dcs(ui, app);
            let mut is_on = has_motion(ui);
            if ui.checkbox(&mut is_on, "Motion").changed() {
                ui.data_mut(|data| data.insert_persisted(motion_setting(), is_on));
            }
            let verb = if self.is_open { "Close" } else { "Open" };
            if button::primary(ui, &format!("{verb} the audience’s window")).clicked() {
                self.toggle();
                ui.close();
            }
        });
    }

    /// Call it in every frame, whichever screen the GM is on.
    pub(super) fn show(&mut self, ui: &Ui, app: &AppHandle<'_>, sent_on: Option<Slot>) {
        match app.selection.screen {
            Screen::Night => (self.show, self.prefers_the_show) = (Some(app.selection.show), true),
            Screen::Encounter => self.prefers_the_show = false,
            _ => {}
        }
        if !self.is_open {
            return;
        }
        let (shows, now) = (&app.campaign.shows, ui.input(|input| input.time));
        let fight = self.fight.get(app.revision, || app.campaign.for_players().fight());
        let fight = Option::as_ref(&fight).filter(|_| !self.prefers_the_show);
        if fight.is_some() || shows.is_empty() {
            self.playback = None;
        } else {
            let show_id =
                self.show.filter(|&kept| shows.get(kept).is_ok()).unwrap_or(app.selection.show);
            let key = (app.revision, show_id, sent_on);
            let view =
                self.view.get(key, || app.campaign.for_players().audience_view(show_id, sent_on));
            let playback =
                self.playback.get_or_insert_with(|| Playback::new(Arc::clone(&view), now));
            playback.update(view, now, has_motion(ui));
        }

        let mut window = ViewportBuilder::default()
            .with_title(TITLE)
            // The GM keeps the keyboard, unless it is needed to leave full screen.
            .with_active(self.monitor.is_some())
            .with_min_inner_size([320.0, 240.0]);
        window.monitor = self.monitor;
        // eframe sets the size after the monitor, and on Windows that shrinks a full screen.
        window.inner_size = self.monitor.is_none().then_some(egui::vec2(960.0, 540.0));
        // A window cannot be told to leave its monitor, so each place has a window of its own.
        let id = ViewportId::from_hash_of((TITLE, self.monitor));
        // A deferred viewport may stop repainting while the GM's window has the focus.
        let (is_closed, is_escaped) = ui.ctx().show_viewport_immediate(id, window, |ui, _| {
            draw(ui, app, fight, self.playback.as_ref(), now);
            ui.input(|input| (input.viewport().close_requested(), input.key_pressed(Key::Escape)))
        });
        if is_closed {
            self.toggle();
        } else if is_escaped {
            self.monitor = None;
        }
    }
}

fn draw(
    ui: &mut Ui,
    app: &AppHandle<'_>,
    fight: Option<&FightView>,
    playback: Option<&Playback>,
    now: f64,
) {
    ui.set_style(ui.ctx().style_of(Theme::Dark));
    ui.response().widget_info(|| WidgetInfo::labeled(Role::Pane, true, "What the audience sees"));
    let (window, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    if !window.is_positive() {
        return;
    }
    let canvas = Canvas::new(ui, window);
    canvas.backdrop();
    if let Some(fight) = fight {
        fight::show(&canvas, fight);
    }
    let Some(playback) = playback else { return };
    let showing = playback.showing(now);
    match showing.slide {
        Some(slide) => slide::show(&canvas, app, slide, showing.progress),
        None => poster::show(&canvas, app, &playback.view().playbill),
    }
    if let Some(next) = showing.next {
        slide::next(&canvas, next);
    }
    if showing.slide.is_some() && showing.progress < 1.0 {
        ui.request_repaint();
    } else if let Some(seconds) = showing.seconds_left {
        ui.request_repaint_after(Duration::from_secs_f64(seconds.max(0.0)));
    }
}
