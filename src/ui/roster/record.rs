//! What a performer has done, and what the GM has ruled for them.

use egui::{RichText, Ui};

use crate::{
    campaign::{Record, ShowId, last_in_the_ring},
    rules::{
        circus::{Performer, PerformerId},
        words::{Number, Signed, join},
    },
    ui::{
        AppHandle,
        background::Memo,
        widgets::{
            button, field, layout,
            text::{self, Tone},
        },
    },
};

#[derive(Default)]
pub(super) struct RecordCard {
    record: Memo<(u64, PerformerId), (PerformerId, Record)>,
}

impl RecordCard {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &AppHandle<'_>, id: &PerformerId) {
        let (campaign, whose) = (app.campaign, id.clone());
        if campaign.shows.played().get() == 0 {
            return;
        }
        self.record.ask(app.jobs, (app.revision, id.clone()), campaign, |campaign, _| {
            let record = Record::of(&campaign, &whose);
            (whose, record)
        });
        let Some((_, record)) = self.record.latest().filter(|(whose, _)| whose == id) else {
            return;
        };
        layout::section(ui, "Record");
        layout::card(ui, |ui| {
            layout::figure(ui, "In the ring", last_in_the_ring(record.shows_off_stage));
            layout::figure(ui, "Shows", record.shows);
            layout::figure(ui, "Shows in the ring", record.in_the_ring);
            layout::figure(ui, "Excitement earned", Number(record.excitement));
            layout::figure(ui, "Criticals", record.criticals);
            layout::figure(ui, "Injuries", record.injuries);
            if let Some((show_id, earned)) = record.best_night
                && let Ok(show) = campaign.shows.get(show_id)
            {
                let best = format!("{} Excitement", Signed(earned));
                layout::figure(ui, &format!("Best night: {}", show.name), best);
            }
            if !record.roles.is_empty() {
                let roles = record.roles.iter().map(|(role, times)| format!("{role} × {times}"));
                text::wrapped(ui, text::small(format!("Roles: {}", join(roles, ", "))));
            }
        });
    }
}

/// An injury by hand, and a modifier for the next show.
pub(super) fn gm_rulings(ui: &mut Ui, app: &mut AppHandle<'_>, performer: &Performer) {
    let (campaign, id, name) = (app.campaign, &performer.id, &performer.creature.name);
    layout::section(ui, "The GM’s word");
    let is_injured = campaign.still_injured().contains(id);
    let ruling = campaign.gm_injuries_in_force().find(|ruling| ruling.performer == *id);
    let (state, tone) = match (is_injured, ruling.map(|ruling| ruling.injured)) {
        (true, Some(true)) => ("Injured by the GM", Tone::Bad),
        (true, _) => ("Injured in the last show", Tone::Bad),
        (false, Some(false)) => ("Healed by the GM", Tone::Good),
        (false, _) => ("Fit to go on", Tone::Plain),
    };
    let label = if is_injured { "Heal" } else { "Injure" };
    let change =
        |ui: &mut Ui| button::unless(ui, campaign.may_set_injured(id).err(), |ui| ui.button(label));
    if layout::ends(ui, |ui| ui.label(RichText::new(state).color(tone.colours(ui).0)), change)
        .1
        .clicked()
    {
        let id = id.clone();
        app.edit(format!("{label} {name}"), move |campaign| campaign.set_injured(&id, !is_injured));
    }
    if let Some(next) =
        campaign.shows.next().filter(|&next| campaign.shows.may_change_plan(next).is_ok())
    {
        let label = format!("The GM’s modifier in {}", campaign.shows[next].name);
        layout::form_row(ui, &label, |ui| gm_modifier(ui, app, next, id));
    }
}

/// The field for the GM's modifier on all that someone rolls in this show.
pub(in crate::ui) fn gm_modifier(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    show_id: ShowId,
    id: &PerformerId,
) {
    app.show_form_of(show_id, "Change the GM’s modifier", |show| {
        let mut value = show.gm_modifiers.get(id).copied().unwrap_or_default();
        field::modifier(ui, "The GM’s modifier", &mut value);
        show.set_gm_modifier(id, value);
    });
}
