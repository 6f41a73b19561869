//! Promote the Circus: the tries that are rolled, those that are planned, and who is busy.

use egui::Ui;

use crate::{
    campaign::ShowTask,
    rules::{
        circus::{PlannedTry, Promotion},
        season::Promoter,
        words::Signed,
    },
    ui::{
        AppHandle,
        planner::planned_show::PlannedShow,
        widgets::{Icon, button, field, layout, odds, text},
    },
};

pub(super) fn advice(PlannedShow { circus, resolved, .. }: &PlannedShow) -> String {
    let show = &resolved.show;
    if !show.open_tries().is_empty() {
        return format!("About +{:.0} Anticipation, unrolled", circus.promotion(show).mean());
    }
    let best =
        circus.best_tries(show).into_iter().next().and_then(|best| circus.planned_try(show, &best));
    match best {
        _ if show.tries_left() == 0 => "Every try is rolled".into(),
        Some(best) => format!("About +{:.0} Anticipation a try", best.mean()),
        None => "No PC is free for it".into(),
    }
}

pub(super) fn show(ui: &mut Ui, app: &mut AppHandle<'_>, planned: &PlannedShow) {
    let (circus, show) = (&planned.circus, &planned.resolved.show);
    for (index, promotion) in show.preparation.promotions.iter().enumerate() {
        rolled(ui, app, index, promotion);
    }
    for (index, open) in show.open_tries().iter().enumerate() {
        ui.push_id(index, |ui| open_try(ui, app, planned, index, open));
    }
    if circus.promoters.is_empty() {
        text::wrapped(ui, text::muted("It takes a PC with a sheet, or with a Society modifier."));
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let best = circus.best_tries(show).into_iter().next();
        let show_id = app.selection.show;
        let nobody = best.is_none().then(|| "No PC is free this week.".into());
        let refusal = app.campaign.shows.may_plan_try(show_id).err().or(nobody);
        if button::unless(ui, refusal, |ui| ui.button("Plan a try")).clicked()
            && let Some(best) = best
        {
            app.edit("Plan a try at promotion", move |campaign| {
                campaign.shows.plan_try(show_id, best)
            });
        }
        ui.label(text::note("Busy this week:"));
        for promoter in &circus.promoters {
            let (id, is_busy) = (promoter.id.clone(), show.preparation.busy.contains(&promoter.id));
            let name = circus.context.member(&id).map_or(&*promoter.name, |who| who.short_name());
            if button::switch(ui, is_busy, name)
                .accessible_name(format!("{} is busy", promoter.name))
                .clicked()
            {
                app.edit_show("Change who is busy", move |show| show.set_busy(&id, !is_busy));
            }
        }
    });
}

fn rolled(ui: &mut Ui, app: &mut AppHandle<'_>, index: usize, promotion: &Promotion) {
    let degree =
        promotion.roll.degree().map(|degree| degree.to_string().to_lowercase()).unwrap_or_default();
    let line = |ui: &mut Ui| {
        ui.label(format!(
            "{}: {degree}, Anticipation {}",
            promotion.by,
            Signed(promotion.anticipation())
        ));
        ui.label(text::note(promotion.roll.working()));
    };
    let remove =
        |ui: &mut Ui| button::icon(ui, Icon::DELETE, &format!("Take back try {}", index + 1));
    if layout::ends(ui, line, remove).1.clicked() {
        app.edit_show("Take back a promotion", move |show| {
            drop(show.preparation.promotions.remove(index))
        });
    }
}

fn open_try(
    ui: &mut Ui,
    app: &mut AppHandle<'_>,
    planned: &PlannedShow,
    index: usize,
    open: &PlannedTry,
) {
    let (circus, show) = (&planned.circus, &planned.resolved.show);
    let number = show.preparation.promotions.len() + index + 1;
    let free = || circus.promoters.iter().filter(|who| circus.promoter(show, &who.id).is_some());
    let with_society = |who: &Promoter| format!("{} {}", who.name, Signed(who.society.total()));
    let width = ((ui.available_width() - 290.0) / 2.0).clamp(90.0, 200.0);
    ui.horizontal(|ui| {
        app.show_form("Change a try at promotion", |show| {
            let PlannedTry { performer, helper } = &mut show.preparation.tries[index];
            layout::cell(ui, width, |ui| {
                let options = free().map(|who| (who.id.clone(), with_society(who)));
                field::pick(ui, &format!("Who makes try {number}"), performer, options);
            });
            ui.label(text::note("with"));
            layout::cell(ui, width, |ui| {
                let others = free().filter(|who| who.id != *performer);
                let helpers = others.map(|who| (Some(who.id.clone()), with_society(who)));
                let options = [(None, "No one".into())].into_iter().chain(helpers);
                field::pick(ui, &format!("Who helps try {number}"), helper, options);
            });
            if *performer != open.performer && helper.as_ref() == Some(performer) {
                *helper = Some(open.performer.clone());
            }
        });
        let refusal = app.campaign.may_promote(app.selection.show, &open.performer).err();
        let roll = button::unless(ui, refusal, |ui| ui.button("Roll"));
        if roll.accessible_name(format!("Roll try {number} of {}", Promotion::TRIES)).clicked() {
            app.do_for_show(ShowTask::Promote(open.clone()));
        }
        if button::icon(ui, Icon::DELETE, &format!("Drop try {number}")).clicked() {
            app.edit_show("Drop a try at promotion", move |show| {
                drop(show.preparation.tries.remove(index))
            });
        }
        let attempt =
            circus.promoter(show, &open.performer).map(|who| who.attempt(None, circus.party_level));
        if let Some((attempt, spread)) = attempt.zip(circus.planned_try(show, open))
            && let Some((chances, dc)) = attempt.odds().zip(attempt.dc)
        {
            let mean =
                text::focusable(ui, text::note(format!("{:.1} Anticipation a try", spread.mean())));
            text::explained(mean, |ui| {
                ui.label(format!("Society against DC {dc}, before any help."));
                ui.label("What it brings goes by level and Charisma.");
                odds::sources(ui, &attempt.modifiers);
                odds::table(ui, chances);
            });
        }
    });
}
