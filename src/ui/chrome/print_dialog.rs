//! The one way to paper: choose what to print, see the pages, then print or export.

use egui::{Layout, ScrollArea, Ui, Vec2, vec2};

use super::print_preview;
use crate::{
    campaign::Campaign,
    print::{Options, Pages, Part, Subject},
    rules::{Keyword, words::count},
    ui::{
        AppHandle, Request,
        background::Memo,
        theme::space,
        widgets::{button, dialog, field, layout, text},
    },
};

const CHOICES_WIDTH: f32 = 250.0;
const PREVIEW_WIDTH: f32 = 620.0;

#[derive(Default)]
pub(in crate::ui) struct PrintDialog {
    preview: Memo<(u64, Subject, Options), Result<Pages, String>>,
}

impl PrintDialog {
    pub(in crate::ui) fn show(&mut self, ui: &Ui, app: &mut AppHandle<'_>, options: &mut Options) {
        let Some(subject) = app.selection.printing.clone() else { return };
        let question = (app.revision, subject.clone(), options.clone());
        let input = (app.campaign.clone(), subject.clone(), options.clone());
        self.preview.ask(app.jobs, question, &input, |(campaign, subject, options), cancel| {
            subject.lay_out(&campaign, &options, cancel)
        });

        let refusal = self.preview.fresh().and_then(|preview| preview.as_ref().err());
        let body = |ui: &mut Ui| {
            let height = (ui.ctx().content_rect().height() - 180.0).clamp(100.0, 900.0);
            ui.horizontal_top(|ui| {
                column(ui, "choices", vec2(CHOICES_WIDTH, height), |ui| {
                    self.choices(ui, app, &subject, options)
                });
                column(ui, "pages", vec2(ui.available_width(), height), |ui| self.pages(ui, app));
            });
            options.clone()
        };
        let (mut request, mut is_copied) = (None, false);
        let is_for_a_phone = matches!(subject, Subject::PhoneCard(..));
        let width = CHOICES_WIDTH + PREVIEW_WIDTH + space::HUGE;
        let is_open = dialog::show(ui, "Print or export", width, body, |ui, options| {
            if dialog::confirm_unless(ui, refusal, "Print") {
                request = Some(Request::Print(subject.clone(), options.clone()));
            }
            if button::item_unless(ui, refusal, "Export PDF…") {
                request = Some(Request::ExportPdf(subject.clone(), options));
            }
            if is_for_a_phone {
                is_copied = button::item_unless(ui, refusal, "Copy as a message");
            }
            button::item(ui, "Cancel");
        });
        if is_copied && let Some(message) = subject.for_chat(app.campaign) {
            ui.ctx().copy_text(message);
            app.notify("The card is on the clipboard.");
        }
        if let Some(request) = request {
            app.request(request);
        }
        if !is_open {
            app.selection.printing = None;
            self.preview = Memo::default();
        }
    }

    fn choices(
        &self,
        ui: &mut Ui,
        app: &mut AppHandle<'_>,
        subject: &Subject,
        options: &mut Options,
    ) {
        text::wrapped(ui, text::bold(subject.describe(app.campaign)));
        let mut chosen = subject.clone();
        field::segments(ui, &mut chosen, subject.forms(app.campaign));
        if let Subject::PhoneCard(_, who) = &mut chosen {
            let pcs = app.campaign.troupe.iter().filter(|one| one.is_in_the_party());
            layout::section(ui, "Whose card");
            field::pick(ui, "Whose card", who, pcs.map(|pc| (pc.id.clone(), &pc.creature.name)));
        }
        app.selection.printing = Some(chosen);
        if let Subject::Show(_) = subject {
            for (heading, for_players) in [("For the GM", false), ("For the players", true)] {
                layout::section(ui, heading);
                for &part in Part::ALL.iter().filter(|part| part.is_for_players() == for_players) {
                    let mut is_chosen = options.parts.contains(&part);
                    if tick_box(ui, &mut is_chosen, part.label(), part.description()) {
                        options.parts.retain(|other| *other != part);
                        if is_chosen {
                            options.parts.insert(part);
                        }
                    }
                }
                if !for_players {
                    let holds =
                        "What to read aloud, the die that each check needs, and your notes.";
                    tick_box(ui, &mut options.act_pages, "A page for each act", holds);
                }
            }
        }
        if !matches!(subject, Subject::SpellCards(_) | Subject::Encounter(_)) {
            hide_dcs(ui, app);
        }
        if !matches!(subject, Subject::PhoneCard(..)) {
            layout::section(ui, "Paper");
            field::segments(ui, &mut options.paper, field::keywords());
        }
        let length = match self.preview.fresh() {
            Some(Ok(pages)) => format!("{}. ", count(pages.pages.len(), "page")),
            Some(Err(_)) => String::new(),
            None => "Laying out the pages… ".into(),
        };
        text::wrapped(ui, text::note(length + "Print opens your PDF viewer, to print from there."));
    }

    fn pages(&self, ui: &mut Ui, app: &AppHandle<'_>) {
        match self.preview.latest() {
            Some(Ok(pages)) => {
                if let Some(warning) = &pages.warning {
                    layout::warning(ui, warning);
                }
                print_preview::pages(ui, app, pages);
            }
            Some(Err(reason)) => layout::error(ui, reason),
            None => {}
        }
    }
}

fn column(ui: &mut Ui, id: &str, size: Vec2, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(size, Layout::default(), |ui| {
        ScrollArea::vertical().id_salt(id).auto_shrink(false).max_height(size.y).show(ui, contents);
    });
}

/// Says whether it was just changed.
fn tick_box(ui: &mut Ui, value: &mut bool, label: &str, holds: &str) -> bool {
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 20.0;
        let has_changed = ui.checkbox(value, label).changed();
        ui.horizontal(|ui| {
            ui.add_space(ui.spacing().icon_width + ui.spacing().icon_spacing);
            text::wrapped(ui, text::note(holds));
        });
        has_changed
    });
    shown.inner
}

/// The one setting for all that the players see and hold. It is the GM's to change.
pub(in crate::ui) fn hide_dcs(ui: &mut Ui, app: &mut AppHandle<'_>) {
    if app.campaign.is_character_file() {
        return;
    }
    let form = |hidden: &mut bool| {
        ui.checkbox(hidden, "Hide DCs from the players");
    };
    let put = |campaign: &mut Campaign, hidden| campaign.hide_dcs = hidden;
    app.form("Hide or show DCs", &app.campaign.hide_dcs, form, put);
}
