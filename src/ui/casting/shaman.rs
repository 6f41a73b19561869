//! The elements in opposed pairs, with the effects now in force, and the Circles.

use egui::{Margin, Ui};

use super::{
    Panel, SpellRow, SystemUi,
    tracks::{cells, writing},
};
use crate::{
    rules::{
        Keyword,
        casting::{
            Action, Element,
            shaman::{self, ShamanAction},
        },
        words::Number,
    },
    ui::{
        theme::{palette, space},
        widgets::{
            button, field, layout,
            text::{self, Tone},
        },
    },
};

pub(super) const UI: SystemUi = SystemUi {
    panel: |panel, ui| panel.shaman(ui),
    beside_spell: |panel, ui, row| panel.pick_element(ui, row),
    spell_fields: |ui, spell| {
        field::maybe_keyword(ui, "Element of the spell", &mut spell.element, "No element")
    },
    ..SystemUi::PLAIN
};

impl Panel<'_, '_, '_> {
    fn shaman(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let limit = Number(caster.infusion_limit());
        text::wrapped(
            ui,
            text::note(format!(
                "Opposites face each other. Adding to an Infusion above {limit} overflows. All shamans share these."
            )),
        );
        for pair in Element::PAIRS {
            ui.columns_const(|columns: &mut [Ui; 2]| {
                columns.iter_mut().zip(pair).for_each(|(ui, element)| self.element(ui, element));
            });
        }
        ui.horizontal(|ui| {
            self.button(ui, "Dawn or dusk", &Action::Shaman(ShamanAction::DawnOrDusk));
            self.button(ui, "Move on", &Action::Shaman(ShamanAction::MoveOn));
        });
        Element::ALL.iter().for_each(|&element| self.saturation(ui, element));
        ui.separator();
        if let Some(circle) = caster.casting().shaman.circle {
            ui.label(format!("Circle of {circle}"));
        }
        button::fold(ui, "The Circle", |ui| self.circle(ui));
        button::fold(ui, "What the elements do", |ui| {
            Element::ALL.iter().for_each(|&element| self.element_texts(ui, element))
        });
    }

    fn pick_element(&mut self, ui: &mut Ui, row: &SpellRow<'_>) {
        let Some(place) = row.place else { return };
        let name = format!("Element of {}", row.spell.name);
        let form = |element: &mut _| {
            layout::cell(ui, 96.0, |ui| field::maybe_keyword(ui, &name, element, "Element?"))
        };
        self.open_sheet.form(
            "Change an element",
            &row.spell.element,
            form,
            move |performer, element| {
                performer.sheet.change_spell(place, |spell| spell.element = element);
            },
        );
    }

    fn element(&self, ui: &mut Ui, element: Element) {
        let (caster, is_over) = (self.caster, self.caster.would_overflow(element));
        let fill = if is_over { palette(ui).bad_wash } else { palette(ui).paper };
        layout::framed(
            ui,
            layout::card_frame(ui)
                .fill(fill)
                .inner_margin(Margin::symmetric(space::SMALL as i8, 3)),
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().interact_size.y = 18.0;
                let (infusion, saturation) = (
                    caster.surroundings.infusion(element),
                    caster.surroundings.saturation(element),
                );
                let state = if is_over {
                    format!("{infusion}, over")
                } else {
                    format!("Infusion {infusion}")
                };
                let state =
                    if infusion == 0 { text::note(state) } else { text::bold(state).size(12.0) };
                layout::ends(
                    ui,
                    |ui| ui.label(text::bold(element).size(13.0)),
                    |ui| ui.label(state),
                );
                let most = shaman::saturation(element).max();
                layout::ends(
                    ui,
                    |ui| ui.label(text::note("Saturation")),
                    |ui| cells(ui, saturation, most, &[], 50.0),
                );
            },
        );
    }

    fn saturation(&mut self, ui: &mut Ui, element: Element) {
        let (caster, track) = (self.caster, shaman::saturation(element));
        let (name, tone) = match caster.track(track) {
            0 => return,
            _ if caster.is_in_catastrophe(element) => (format!("{element} Catastrophe"), Tone::Bad),
            level => (format!("{track} {level}"), Tone::Attention),
        };
        layout::callout(ui, tone, |ui| {
            let calm = |ui: &mut Ui| {
                self.button(ui, "Ritual", &Action::Shaman(ShamanAction::Calm(element)))
            };
            layout::ends(ui, |ui| ui.label(text::bold(name)), calm);
            for effect in caster.effects_in_force(element) {
                text::wrapped(ui, text::small(effect));
            }
        });
    }

    fn circle(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let chosen = caster.casting().shaman.circle;
        let pick = |circle: &mut _| field::maybe_keyword(ui, "Circle", circle, "No Circle");
        self.open_sheet.sheet_form(
            "Choose a Circle",
            &chosen,
            |sheet| &mut sheet.casting.shaman.circle,
            pick,
        );
        let Some(name) = chosen else { return };
        self.open_sheet.app.form(
            "Edit a Circle",
            caster.surroundings.circle(name),
            |circle| {
                circle.facts().into_iter().for_each(|(caption, words)| writing(ui, caption, words))
            },
            move |campaign, circle| campaign.surroundings.set_circle(name, circle),
        );
    }

    fn element_texts(&mut self, ui: &mut Ui, element: Element) {
        button::fold(ui, &format!("{element}’s effects"), |ui| {
            self.open_sheet.app.form(
                "Edit an element",
                self.caster.surroundings.lore(element),
                |lore| {
                    writing(ui, "Surge", &mut lore.surge);
                    (1..).zip(&mut lore.saturation).for_each(|(level, words)| {
                        writing(ui, &format!("Saturation {level}"), words)
                    });
                    writing(ui, "Catastrophe", &mut lore.catastrophe);
                },
                move |campaign, lore| campaign.surroundings.set_lore(element, lore),
            );
        });
    }
}
