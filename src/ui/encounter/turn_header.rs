//! Who acts, what is left of their turn, and whom they are up against.

use egui::Ui;

use super::{OpenEncounter, fight::Actor, picks::Picks, stat_block};
use crate::{
    campaign::Procedure,
    rules::{
        action::{Cover, Sight, Target},
        circus::PerformerId,
        encounter::Fight,
        words::{join, list},
    },
    ui::{
        creature, keyboard, rolling,
        theme::space,
        widgets::{Icon, button, field, layout, text},
    },
};

pub(super) fn show(
    ui: &mut Ui,
    open: &mut OpenEncounter<'_, '_>,
    fight: &Fight,
    actor: Option<Actor<'_>>,
    picks: &mut Picks,
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let name = actor.map_or("No one", |actor| &actor.creature.name);
    layout::title_row(
        ui,
        open,
        0.0,
        |ui, _| {
            drop(text::clipped(ui, text::numbered(ui, name, 0.0, |name| text::display(name, 24.0))))
        },
        |ui, open| buttons(ui, open, fight, actor),
    );
    let Some(actor) = actor else { return };
    let (summary, team) = (
        summary(open, actor),
        actor.area.with_companions(&actor.id.owner().unwrap_or_else(|| actor.id.clone())),
    );
    layout::ends(
        ui,
        |ui| ui.label(text::note(summary)),
        |ui| {
            what_is_left(ui, open, actor);
            if team.len() > 1 {
                let mut chosen = actor.id.clone();
                let options = team
                    .iter()
                    .filter_map(|id| Some((id.clone(), &actor.area.scene.get(id).ok()?.name)));
                layout::cell(ui, 120.0, |ui| field::pick(ui, "Who acts", &mut chosen, options));
                if chosen != *actor.id {
                    open.desk.stand_in = Some(chosen);
                }
            }
        },
    );
    ui.add_space(space::TINY);
    layout::framed(ui, layout::card_frame(ui).inner_margin(egui::Margin::symmetric(12, 5)), |ui| {
        against(ui, actor, picks)
    });
    ui.add_space(2.0);
}

/// From the right.
fn buttons(ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, fight: &Fight, actor: Option<Actor<'_>>) {
    if button::primary(ui, "Next turn").on_hover_text("Or press N.").clicked() {
        open.app.play(Procedure::NextTurn);
    }
    let Some(Actor { id, area, .. }) = actor else { return };
    if fight.turn != id.owner().or_else(|| Some(id.clone())) {
        if button::secondary(ui, "Back to the turn").clicked() {
            open.desk.stand_in = None;
        }
    } else if button::unless(ui, area.can_delay().err(), |ui| ui.button("Delay")).clicked() {
        open.app.play(Procedure::Delay);
    }
}

fn summary(open: &OpenEncounter<'_, '_>, Actor { id, creature, .. }: Actor<'_>) -> String {
    let performer = PerformerId::behind(id).filter(|_| id.owner().is_none());
    let stats = creature.stats();
    let mut parts = match performer.and_then(|id| open.app.campaign.troupe.get(&id)) {
        Some(performer) => vec![performer.summary(), format!("AC {}", stats.ac().total())],
        None => vec![stat_block::summary(creature)],
    };
    if !creature.sheet.spells.is_empty() {
        parts.push(format!("Spell DC {}", stats.spell_dc().total()));
    }
    join(parts, " · ")
}

/// From the right.
fn what_is_left(
    ui: &mut Ui,
    open: &mut OpenEncounter<'_, '_>,
    Actor { id, creature, .. }: Actor<'_>,
) {
    let has_it = !creature.sheet.reaction_spent;
    if id.owner().is_none() && button::switch(ui, has_it, "Reaction").clicked() {
        open.app
            .edit_creature("Count the reaction", id, move |one| one.sheet.reaction_spent = has_it);
    }
    match creature.sheet.turn {
        None => drop(ui.label(text::note("Out of turn"))),
        Some(turn) => creature::actions_left(ui, open.app, id, turn),
    }
}

/// The switches are those of the target that was picked last.
fn against(ui: &mut Ui, actor: Actor<'_>, picks: &mut Picks) {
    layout::compact(ui);
    ui.spacing_mut().item_spacing.y = 0.0;
    let name =
        |at: &Target| actor.area.scene.get(&at.id).map(|one| one.name.clone()).unwrap_or_default();
    let is_one_of_several = picks.targets.len() > 1;
    let heading = match picks.targets.last() {
        Some(last) if is_one_of_several => format!("Against · last picked: {}", name(last)),
        _ => "Against".into(),
    };
    layout::ends(
        ui,
        |ui| ui.label(text::eyebrow(heading)),
        |ui| {
            if let Some(last) = picks.targets.last_mut() {
                rolling::footing(ui, last);
            }
        },
    );
    let described = |at: &Target| {
        let facts = [
            at.flanked.then(|| "Flanked".to_owned()),
            (at.cover != Cover::Open).then(|| at.cover.to_string()),
            (at.sight != Sight::Seen).then(|| at.sight.to_string()),
        ];
        match join(facts.into_iter().flatten(), ", ") {
            facts if is_one_of_several && !facts.is_empty() => {
                format!("{} ({})", name(at), facts.to_lowercase())
            }
            _ => name(at),
        }
    };
    let names = match list(picks.targets.iter().map(described)) {
        names if names.is_empty() && keyboard::is_in_use(ui) => {
            text::muted("Press the number of one or more in the order, to see the odds.")
        }
        names if names.is_empty() => {
            text::muted("Click one or more in the order, to see the odds.")
        }
        names => text::bold(names),
    };
    layout::ends(
        ui,
        |ui| ui.label(names),
        |ui| {
            if !picks.targets.is_empty() && button::icon(ui, Icon::CLOSE, "Pick no one").clicked() {
                picks.targets.clear();
            }
        },
    );
}
