//! What an ability or a feat costs, rolls and brings, so that one click can do it.

use egui::Ui;

use crate::{
    rules::{
        CreatureId, Degree, Keyword,
        character::{Ability, Amount, Conditions, Creature},
    },
    ui::{
        AppHandle,
        widgets::{button, dialog, field, inputs, layout, text},
    },
};

/// `strikes` are the names of those that it could be made with.
pub(super) fn show(ui: &mut Ui, ability: &mut Ability, strikes: &[String]) {
    ui.columns_const(|[left, right]| {
        layout::captioned(left, "Name", |ui| {
            field::line(ui, "Name of the ability", &mut ability.name)
        });
        layout::captioned(right, "Actions: 1, 2, 3, reaction or free", |ui| {
            field::line(ui, "Actions of the ability", &mut ability.actions)
        });
    });
    ui.columns_const(|[left, right]| {
        let own = strikes.iter().map(|name| (name.clone(), name.as_str()));
        let options = [(String::new(), "No strike")].into_iter().chain(own);
        layout::captioned(left, "Made with", |ui| {
            field::pick(ui, "Made with", &mut ability.strike, options)
        });
        let caption = if ability.strike.is_empty() {
            "Dice, such as 5d6 fire"
        } else {
            "Dice added to the strike’s"
        };
        layout::captioned(right, caption, |ui| {
            inputs::formula(ui, "Dice of the ability", &mut ability.dice)
        });
    });
    if ability.strike.is_empty() {
        save(ui, ability);
        layout::captioned(ui, "Rounds to recharge, such as 1d4", |ui| {
            inputs::formula(ui, "Rounds to recharge", &mut ability.recharge)
        });
    } else {
        layout::form_row(ui, "Attacks that it counts as", |ui| {
            field::number(ui, "Attacks that it counts as", &mut ability.attacks)
        });
    }
    if !ability.strike.is_empty() || ability.defence.is_some() {
        button::fold(ui, "What each degree brings", |ui| outcomes(ui, ability));
    }
    button::fold(ui, "Its text", |ui| {
        drop(field::paragraph(ui, "Text of the ability", &mut ability.description))
    });
}

fn save(ui: &mut Ui, ability: &mut Ability) {
    ui.columns_const(|[left, right]| {
        layout::captioned(left, "Attack or save", |ui| {
            ui.horizontal(|ui| {
                field::maybe_keyword(
                    ui,
                    "Attack or save of the ability",
                    &mut ability.defence,
                    "Neither",
                );
                if ability.defence.is_some() {
                    inputs::optional(
                        ui,
                        "DC",
                        "DC of the ability",
                        &mut ability.dc,
                        Amount::new(20),
                    );
                }
            });
        });
        layout::captioned(right, "Area, such as 30-foot cone", |ui| {
            field::line(ui, "Area of the ability", &mut ability.area)
        });
    });
}

fn outcomes(ui: &mut Ui, ability: &mut Ability) {
    for &degree in Degree::ALL.iter().rev() {
        let outcome = &mut ability.outcomes[degree];
        ui.horizontal_top(|ui| {
            layout::cell(ui, 104.0, |ui| ui.label(text::small(degree)));
            layout::fixed_width(ui, 124.0, |ui| {
                field::maybe_keyword(
                    ui,
                    &format!("Damage on a {degree}"),
                    &mut outcome.share,
                    "As usual",
                )
            });
            layout::fixed_width(ui, ui.available_width(), |ui| {
                let name = format!("Conditions on a {degree}");
                inputs::parsed(
                    ui,
                    &name,
                    "such as Frightened 1, Prone",
                    &mut outcome.conditions,
                    Conditions::summary,
                    Conditions::read,
                );
            });
        });
    }
}

/// The dialog that makes an action of a feat.
pub(super) struct FeatSetup {
    who: CreatureId,
    /// On the sheet. `None` for a new one.
    place: Option<usize>,
    draft: Ability,
}

impl FeatSetup {
    pub(super) fn new(who: &CreatureId, creature: &Creature, name: &str) -> Self {
        let feats = &creature.sheet.build.feats;
        let place = feats.iter().position(|feat| feat.name == name);
        let mut draft = place.map_or_else(|| Ability::named(name), |place| feats[place].clone());
        if draft.actions.is_empty() {
            draft.actions = "1".into();
        }
        Self { who: who.clone(), place, draft }
    }

    /// Says whether the dialog stays open.
    pub(super) fn show(&mut self, ui: &Ui, app: &mut AppHandle<'_>) -> bool {
        let Some(creature) = app.campaign.creature(&self.who) else { return false };
        let strikes: Vec<_> =
            creature.stats().strikes().into_iter().map(|strike| strike.name).collect();
        let body = |ui: &mut Ui| {
            show(ui, &mut self.draft, &strikes);
            self.draft.name.trim().is_empty()
        };
        let mut is_saved = false;
        let is_open = dialog::show(ui, "Set up a feat", 520.0, body, |ui, is_nameless| {
            is_saved = dialog::confirm_unless(
                ui,
                is_nameless.then_some("Give it a name."),
                "Save the feat",
            );
            button::item(ui, "Cancel");
        });
        if is_saved {
            let (place, feat) = (self.place, self.draft.clone());
            app.edit_creature("Set up a feat", &self.who, move |creature| {
                let feats = &mut creature.sheet.build.feats;
                match place.and_then(|place| feats.get_mut(place)) {
                    Some(old) => *old = feat,
                    None => feats.push(feat),
                }
            });
        }
        is_open
    }
}
