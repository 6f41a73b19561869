//! Promote the Circus.

use egui::Ui;

use crate::{
    campaign::ShowTask,
    rules::{
        circus::{Kind, Performer, PerformerId, Promotion},
        words::Signed,
    },
    ui::{
        AppHandle,
        widgets::{Icon, button, field, layout, odds, rule, text},
    },
};

/// Who is chosen to promote, and to help.
#[derive(Default)]
pub(super) struct Promoters {
    by: Option<PerformerId>,
    helper: Option<PerformerId>,
}

impl Promoters {
    pub(super) fn show(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>) {
        rule::heading(ui, "Promote the Circus", "promotion");
        let campaign = app.campaign;
        let done = &campaign.shows[app.selection.show].preparation.promotions;
        for (index, promotion) in done.iter().enumerate() {
            let degree = promotion
                .roll
                .degree()
                .map(|degree| degree.to_string().to_lowercase())
                .unwrap_or_default();
            let line = format!(
                "{}: {degree}, Anticipation {}",
                promotion.by,
                Signed(promotion.anticipation())
            );
            let remove = |ui: &mut Ui| {
                button::icon(ui, Icon::DELETE, &format!("Take back try {}", index + 1)).clicked()
            };
            let (line, removed) = layout::ends(ui, |ui| text::focusable(ui, line), remove);
            text::explained(line, |ui| drop(ui.label(promotion.roll.working())));
            if removed {
                app.edit_show("Take back a promotion", move |show| {
                    drop(show.preparation.promotions.remove(index))
                });
            }
        }
        if done.len() < Promotion::TRIES {
            self.next_try(ui, app, done.len() + 1);
        }
    }

    fn next_try(&mut self, ui: &mut Ui, app: &mut AppHandle<'_>, number: usize) {
        let campaign = app.campaign;
        let party = campaign.performers.iter().filter(|who| who.kind == Kind::Pc && !who.retired);
        let able: Vec<(&Performer, i32)> = party
            .filter_map(|who| Some((&**who, who.modifiers_for(&Promotion::CHECK)?.total())))
            .collect();
        let chosen = able.iter().find(|(who, _)| Some(&who.id) == self.by.as_ref());
        let party_level = campaign.current_party_level();
        let mean = |who| Promotion::mean_anticipation(who, party_level).unwrap_or_default();
        let best = || able.iter().max_by(|(one, _), (other, _)| mean(one).total_cmp(&mean(other)));
        let Some(&(by, _)) = chosen.or_else(best) else {
            text::wrapped(
                ui,
                text::muted("It takes a PC with a sheet, or with a Society modifier."),
            );
            return;
        };
        self.by = Some(by.id.clone());
        self.helper
            .take_if(|helper| *helper == by.id || able.iter().all(|(who, _)| who.id != *helper));
        let options = || {
            able.iter().map(|(who, society)| {
                (Some(who.id.clone()), format!("{} {}", who.name, Signed(*society)))
            })
        };
        ui.columns_const(|[left, right]| {
            layout::captioned(left, "Who", |ui| {
                field::pick(ui, "Who promotes", &mut self.by, options())
            });
            let helpers = [(None, "No one".into())]
                .into_iter()
                .chain(options().filter(|(id, _)| id.as_ref() != Some(&by.id)));
            layout::captioned(right, "Helped by", |ui| {
                field::pick(ui, "Who helps", &mut self.helper, helpers)
            });
        });
        let Ok(attempt) = Promotion::attempt(by, party_level) else { return };
        ui.horizontal(|ui| {
            if ui.button(format!("Roll try {number} of {}", Promotion::TRIES)).clicked() {
                app.do_for_show(ShowTask::Promote {
                    by: by.id.clone(),
                    helper: self.helper.clone(),
                });
            }
            if let Some((chances, dc)) = attempt.odds().zip(attempt.dc) {
                let sum = text::focusable(
                    ui,
                    text::note(format!("Society {} · DC {dc}", Signed(attempt.modifiers.total()))),
                );
                text::explained(sum | odds::bar(ui, chances, 70.0), |ui| {
                    odds::sources(ui, &attempt.modifiers);
                    odds::table(ui, chances);
                });
            }
        });
        let gain = format!("{:.1} Anticipation a try on average, by level and Charisma.", mean(by));
        text::wrapped(ui, text::note(gain));
    }
}
