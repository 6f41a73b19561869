//! The GM's editor for the season's four tables.

use egui::Ui;

use crate::{
    campaign::Campaign,
    rules::{
        Keyword,
        circus::Advertisement,
        circus::{Influence, Payouts, ShowOutcome},
        keywords,
        season::{SeasonTables, Upgrade},
    },
    ui::{
        AppHandle,
        widgets::{Icon, button, effects, field, layout, text},
    },
};

keywords! {
    #[derive(Default)]
    enum Which: "a table" {
        #[default]
        Payouts = "payouts", "Payout";
        Advertisements = "advertisements", "Advertising";
        Events = "events", "Events";
        Upgrades = "upgrades", "Upgrades on sale";
    }
}

#[derive(Default)]
pub(super) struct TableEditor {
    which: Which,
    /// The row whose effects are showing.
    open: Option<usize>,
}

impl TableEditor {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        let campaign = app.campaign;
        text::wrapped(
            ui,
            text::muted(
                "The published figures are a start. Your changes are saved with the campaign, and leave finished shows alone.",
            ),
        );
        let form = |tables: &mut SeasonTables| {
            let before = self.which;
            let reset = |ui: &mut Ui| ui.button("Back to the published table").clicked();
            let ((), is_reset) = layout::ends(
                ui,
                |ui| field::segments(ui, &mut self.which, field::keywords()),
                reset,
            );
            if self.which != before {
                self.open = None;
            }
            let source = if is_reset { SeasonTables::default() } else { tables.clone() };
            match self.which {
                Which::Payouts => tables.payouts = payouts(ui, source.payouts),
                Which::Advertisements => {
                    tables.set_advertisements(advertisements(ui, source.advertisements().to_vec()))
                }
                Which::Events => {
                    tables.set_events(self.events(ui, campaign, source.events().to_vec()))
                }
                Which::Upgrades => {
                    tables.set_upgrades(self.upgrades(ui, campaign, source.upgrades().to_vec()))
                }
            }
        };
        app.form("Change a table", &campaign.tables, form, Campaign::set_tables);
    }

    fn events(
        &mut self,
        ui: &mut Ui,
        campaign: &Campaign,
        mut events: Vec<Influence>,
    ) -> Vec<Influence> {
        let title = |index: usize, event: &Influence| {
            (
                format!("{}. {}", index + 1, event.name),
                event.summary(&|id| campaign.troupe.name_of(id)),
            )
        };
        self.rows(ui, &mut events, title, |ui, event| effects::influence(ui, campaign, event));
        ui.label(text::muted(format!("{}. Roll twice more", events.len() + 1)));
        self.add(ui, "Add an event", &mut events, || Influence {
            id: campaign.unused_table_id("event"),
            name: "New event".into(),
            ..Influence::default()
        });
        events
    }

    fn upgrades(
        &mut self,
        ui: &mut Ui,
        campaign: &Campaign,
        mut upgrades: Vec<Upgrade>,
    ) -> Vec<Upgrade> {
        let title = |_, upgrade: &Upgrade| {
            (upgrade.name.clone(), format!("{} gp · {}", upgrade.gold, upgrade.lasts))
        };
        self.rows(ui, &mut upgrades, title, |ui, upgrade| upgrade_form(ui, campaign, upgrade));
        self.add(ui, "Add an upgrade", &mut upgrades, || Upgrade {
            id: campaign.unused_table_id("upgrade"),
            name: "New upgrade".into(),
            ..Upgrade::default()
        });
        upgrades
    }

    /// `title` gives a row's name and its gist, and `form` edits the one that is open.
    fn rows<T>(
        &mut self,
        ui: &mut Ui,
        rows: &mut Vec<T>,
        title: impl Fn(usize, &T) -> (String, String),
        form: impl Fn(&mut Ui, &mut T),
    ) {
        let mut removed = None;
        for (index, row) in rows.iter_mut().enumerate() {
            let (name, gist) = title(index, row);
            let is_open = self.open == Some(index);
            let heading = |ui: &mut Ui| (ui.label(text::bold(&name)), ui.label(text::note(gist)));
            let buttons = |ui: &mut Ui| {
                if button::icon(ui, Icon::DELETE, &format!("Remove {name}")).clicked() {
                    (removed, self.open) = (Some(index), None);
                }
                if field::toggle(ui, is_open, "Edit")
                    .accessible_name(format!("Edit {name}"))
                    .clicked()
                {
                    self.open = (!is_open).then_some(index);
                }
            };
            ui.push_id(index, |ui| {
                layout::framed(ui, layout::card_frame(ui), |ui| {
                    layout::ends(ui, heading, buttons);
                    if is_open {
                        form(ui, row);
                    }
                });
            });
        }
        removed.map(|index| rows.remove(index));
    }

    fn add<T>(&mut self, ui: &mut Ui, label: &str, rows: &mut Vec<T>, new: impl FnOnce() -> T) {
        if add_button(ui, label, rows) {
            self.open = Some(rows.len());
            rows.push(new());
        }
    }
}

fn add_button<Row>(ui: &mut Ui, label: &str, table: &[Row]) -> bool {
    button::unless(ui, SeasonTables::may_add_row(table).err(), |ui| ui.button(label)).clicked()
}

fn payouts(ui: &mut Ui, mut payouts: Payouts) -> Payouts {
    for &outcome in ShowOutcome::ALL {
        let row = payouts.row_mut(outcome);
        layout::titled_card(ui, outcome.label(), |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label("Pays");
                field::number(ui, &format!("{outcome}: times"), &mut row.times);
                ui.label("× (Prestige +");
                field::keyword(ui, &format!("{outcome}: score"), &mut row.score);
                ui.label(") ÷");
                field::number(ui, &format!("{outcome}: divided by"), &mut row.divided_by);
                ui.label("gp, and Prestige");
                field::modifier(ui, &format!("{outcome}: Prestige"), &mut row.prestige);
            });
        });
    }
    payouts
}

fn advertisements(ui: &mut Ui, mut tiers: Vec<Advertisement>) -> Vec<Advertisement> {
    let mut number = 0;
    tiers.retain_mut(|tier| {
        number += 1;
        let row = ui.horizontal(|ui| {
            field::number(ui, &format!("Price of tier {number}"), &mut tier.gold);
            ui.label("gp buys Anticipation");
            field::modifier(ui, &format!("Anticipation of tier {number}"), &mut tier.anticipation);
            !button::icon(ui, Icon::DELETE, &format!("Remove tier {number}")).clicked()
        });
        row.inner
    });
    if add_button(ui, "Add a tier", &tiers) {
        tiers.push(tiers.last().copied().unwrap_or_default());
    }
    tiers
}

fn upgrade_form(ui: &mut Ui, campaign: &Campaign, upgrade: &mut Upgrade) {
    layout::captioned(ui, "Name", |ui| field::line(ui, "Name", &mut upgrade.name));
    ui.horizontal(|ui| {
        layout::captioned(ui, "Price, gp", |ui| field::number(ui, "Price", &mut upgrade.gold));
        layout::captioned(ui, "Prestige needed", |ui| {
            field::number(ui, "Prestige needed", &mut upgrade.prestige)
        });
        layout::captioned(ui, "Lasts", |ui| field::keyword(ui, "Lasts", &mut upgrade.lasts));
        let others = campaign
            .tables
            .upgrades()
            .iter()
            .filter(|other| other.is_permanent() && other.id != upgrade.id);
        let others = [(None, "Nothing")]
            .into_iter()
            .chain(others.map(|other| (Some(other.id.clone()), &*other.name)));
        layout::captioned(ui, "Needs first", |ui| {
            field::pick(ui, "Needs first", &mut upgrade.needs, others)
        });
    });
    let caption = "Line: it replaces the upgrades above it that have the same word here";
    layout::captioned(ui, caption, |ui| field::line(ui, "Line", &mut upgrade.line));
    effects::list(ui, campaign, &mut upgrade.effects);
}
