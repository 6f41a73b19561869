//! The troupe, sorted and searched.

use egui::{Align, Button, Layout, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use crate::{
    campaign::{Campaign, last_in_the_ring},
    rules::{
        Keyword,
        circus::Member,
        keywords,
        words::{Signed, join},
    },
    ui::{
        AppHandle,
        background::Cached,
        widgets::{
            Icon, field, layout,
            text::{self, Tone},
        },
    },
};

keywords! {
    #[derive(Default)]
    enum Heading: "a column" {
        #[default]
        Name = "name", "Name";
        Kind = "kind", "Kind";
        Level = "level", "Level";
        Trick = "trick", "Trick";
        Checks = "checks", "Checks";
        OffStage = "off_stage", "In the ring";
        Traits = "traits", "Traits";
    }
}

struct RosterRow {
    member: Member,
    is_injured: bool,
    /// What their trick has earned by levelling, and not yet taken.
    room: Option<&'static str>,
    shows_off_stage: Option<usize>,
}

impl Heading {
    fn cell(self, RosterRow { member, shows_off_stage, .. }: &RosterRow) -> String {
        match self {
            Self::Name => member.name.clone(),
            Self::Kind => {
                member.absence.map_or(member.kind.to_string(), |absence| absence.to_string())
            }
            Self::Level => member.level.to_string(),
            Self::Trick => member.trick_title().into(),
            Self::Checks if member.trick.is_some() && member.trick_checks().is_empty() => {
                "Needs a check".into()
            }
            Self::Checks => {
                let rated = member
                    .ratings
                    .iter()
                    .map(|(check, rating)| format!("{check} {}", Signed(rating.modifiers.total())));
                join(rated, ", ")
            }
            Self::OffStage => last_in_the_ring(*shows_off_stage),
            Self::Traits => join(member.traits(), ", "),
        }
    }

    fn column(self) -> Column {
        match self {
            Self::Kind | Self::Level => Column::exact(64.0),
            Self::OffStage => Column::exact(140.0),
            _ => Column::remainder().at_least(70.0).clip(true),
        }
    }
}

#[derive(Clone, Default, PartialEq)]
struct SortOrder {
    query: String,
    by: Heading,
    descending: bool,
}

impl SortOrder {
    fn rows(&self, campaign: &Campaign) -> Vec<RosterRow> {
        let (injured, off_stage) = (campaign.still_injured(), campaign.shows.shows_off_stage());
        let rows = campaign.troupe.iter().map(|performer| RosterRow {
            member: Member::new(performer, performer.trick.iter().flat_map(|trick| &trick.checks)),
            is_injured: injured.contains(&performer.id),
            room: performer.room_in_trick(),
            shows_off_stage: off_stage.get(&performer.id).copied(),
        });
        let mut rows: Vec<_> =
            rows.filter(|row| field::matches(&self.query, &row.member.search_text())).collect();
        rows.sort_by_cached_key(|row| {
            let number = match self.by {
                Heading::Level => row.member.level.get() as usize,
                Heading::OffStage => row.shows_off_stage.unwrap_or(usize::MAX),
                _ => 0,
            };
            (number, self.by.cell(row).to_lowercase())
        });
        if self.descending {
            rows.reverse();
        }
        rows
    }
}

#[derive(Default)]
pub(super) struct RosterTable {
    order: SortOrder,
    rows: Cached<(u64, SortOrder), Vec<RosterRow>>,
}

impl RosterTable {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        layout::ends(
            ui,
            |ui| field::search(ui, "Search the roster", &mut self.order.query, 260.0),
            |ui| {
                super::level_up(ui, app);
                super::npc_acts(ui, app, |ui, label| ui.button(label));
            },
        );
        let rows =
            self.rows.get((app.revision, self.order.clone()), || self.order.rows(app.campaign));
        let mut headings = Heading::ALL.to_vec();
        let (width, has_a_past) = (ui.available_width(), app.campaign.shows.played().get() > 0);
        headings.retain(|heading| match heading {
            Heading::OffStage => has_a_past && width >= 760.0,
            Heading::Traits => width >= if has_a_past { 1100.0 } else { 760.0 },
            _ => true,
        });
        let headings = &headings;
        let table = TableBuilder::new(ui)
            .id_salt(headings.len())
            .sense(Sense::CLICK)
            .auto_shrink([false, true]);
        let table = headings.iter().fold(table, |table, heading| table.column(heading.column()));
        let table =
            table.cell_layout(Layout::left_to_right(Align::Center)).header(30.0, |mut row| {
                for &heading in headings {
                    row.col(|ui| self.sort_button(ui, heading));
                }
            });
        table.body(|body| {
            body.rows(32.0, rows.len(), |mut row| {
                let line = &rows[row.index()];
                let member = &line.member;
                row.set_selected(app.selection.performer.as_ref() == Some(&member.id));
                let mut chosen = false;
                for &heading in headings {
                    row.col(|ui| chosen |= cell(ui, app, heading, line));
                }
                if chosen || row.response().clicked() {
                    app.selection.performer = Some(member.id.clone());
                }
            });
        });
        if rows.is_empty() {
            ui.label(text::muted("No one matches that search."));
        }
    }

    fn sort_button(&mut self, ui: &mut Ui, heading: Heading) {
        let SortOrder { by, descending, .. } = &mut self.order;
        let mut button = Button::new(text::eyebrow(heading)).frame(false);
        if *by == heading {
            button = button
                .right_text(if *descending { Icon::DOWN } else { Icon::UP }.text().size(12.0));
        }
        if ui.add(button).accessible_name(format!("Sort by {heading}")).clicked() {
            (*by, *descending) = (heading, *by == heading && !*descending);
        }
    }
}

/// The name is a button, so that the keyboard can choose a row. Says whether it was pressed.
fn cell(ui: &mut Ui, app: &AppHandle<'_>, heading: Heading, row: &RosterRow) -> bool {
    let (member, words) = (&row.member, heading.cell(row));
    if let (Heading::Trick, Some(room)) = (heading, row.room) {
        text::chip(ui, "Can grow", Tone::Good).on_hover_text(format!("It may have {room}."));
    }
    if heading != Heading::Name {
        let is_faint =
            member.absence.is_some() || (heading == Heading::Trick && member.trick.is_none());
        text::clipped(ui, if is_faint { text::muted(words) } else { words.into() });
        return false;
    }
    app.portrait_of_member(member).show(ui, 24.0);
    if row.is_injured {
        text::chip(ui, "Injured", Tone::Bad);
    }
    let name = ui.add(Button::new(text::bold(&words)).frame(false).truncate());
    name.accessible_name(format!("Edit {words}")).clicked()
}
