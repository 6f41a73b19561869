//! The elements in opposed pairs, with the effects now in force, and the Circles.

use egui::{Margin, Ui};

use super::{
    Panel, SpellRow, SystemUi,
    consequence_form::{self, Span},
    surroundings::in_force,
    tracks::{cells, writing},
};
use crate::{
    rules::{
        Keyword,
        casting::{
            Caster, CasterAction, Element,
            shaman::{self, ShamanAction},
        },
        words::list,
    },
    ui::{
        theme::{palette, space},
        widgets::{
            button, field, layout,
            text::{self, Tone},
        },
    },
};

const ELEMENT_WIDTH: f32 = 106.0;

pub(super) const UI: SystemUi = SystemUi {
    panel: |panel, ui| panel.shaman(ui),
    beside_spell: |panel, ui, row| panel.pick_element(ui, row),
    width_beside_spell: ELEMENT_WIDTH,
    spell_fields: |ui, spell| {
        field::maybe_keyword(ui, "Element of the spell", &mut spell.element, "By its traits")
    },
    ..SystemUi::PLAIN
};

impl Panel<'_, '_, '_> {
    fn shaman(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let rule = caster.overflow_rule();
        text::wrapped(
            ui,
            text::note(format!("Opposites face each other. {rule} All shamans share these.")),
        );
        for pair in Element::PAIRS {
            ui.columns_const(|columns: &mut [Ui; 2]| {
                columns.iter_mut().zip(pair).for_each(|(ui, element)| self.element(ui, element));
            });
        }
        ui.horizontal(|ui| {
            self.button(ui, "Dawn or dusk", &CasterAction::Shaman(ShamanAction::DawnOrDusk));
            self.button(ui, "Move on", &CasterAction::Shaman(ShamanAction::MoveOn));
        });
        caster.surroundings.saturated().for_each(|element| self.saturation(ui, element));
        ui.separator();
        self.circle(ui);
        button::fold(ui, "What the elements do", |ui| {
            Element::ALL.iter().for_each(|&element| self.element_texts(ui, element))
        });
    }

    fn pick_element(&mut self, ui: &mut Ui, row: &SpellRow<'_>) {
        let Some(place) = row.place else { return };
        let name = format!("Element of {}", row.spell.name);
        let element = row.spell.element.or_else(|| self.caster.natural_element(&row.spell));
        let form = |chosen: &mut _| {
            let unasked = element.is_none().then_some((None, "Pick at cast"));
            let each = field::keywords().map(|(element, label)| (Some(element), label));
            layout::cell(ui, ELEMENT_WIDTH, |ui| {
                field::pick(ui, &name, chosen, unasked.into_iter().chain(each))
            })
        };
        self.open_sheet.form("Change an element", &element, form, move |performer, element| {
            performer.creature_mut().sheet.change_spell(place, |spell| spell.element = element);
        });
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
        let Caster { surroundings, scene, .. } = self.caster;
        let name = surroundings.name_of(element);
        let tone =
            if surroundings.is_in_catastrophe(element) { Tone::Bad } else { Tone::Attention };
        layout::callout(ui, tone, |ui| {
            let calm = |ui: &mut Ui| {
                self.button(ui, "Ritual", &CasterAction::Shaman(ShamanAction::Calm(element)))
            };
            layout::ends(ui, |ui| ui.label(text::bold(name)), calm);
            in_force(ui, surroundings, element, scene);
        });
    }

    fn circle(&mut self, ui: &mut Ui) {
        let caster = self.caster;
        let chosen = caster.casting().shaman.circle;
        let mut wanted = chosen;
        layout::form_row(ui, "Circle", |ui| {
            field::maybe_keyword(ui, "Circle", &mut wanted, "No Circle")
        });
        let mut joins = wanted != chosen;
        if let Some(name) = chosen {
            let circle = caster.surroundings.circle(name);
            let lacking = circle.lacking(&caster.creature().sheet).names();
            if !lacking.is_empty() {
                let gift = text::note(format!("It gives {}.", list(lacking)));
                joins |= layout::ends(ui, |ui| text::clipped(ui, gift), |ui| ui.button("Take"))
                    .1
                    .clicked();
            }
            button::fold(ui, "The Circle", |ui| {
                self.open_sheet.app.form(
                    "Edit a Circle",
                    circle,
                    |circle| {
                        circle
                            .facts()
                            .into_iter()
                            .for_each(|(caption, words)| writing(ui, caption, words))
                    },
                    move |campaign, circle| campaign.surroundings.set_circle(name, circle),
                )
            });
        }
        if joins {
            let surroundings = caster.surroundings.clone();
            self.open_sheet
                .edit_sheet("Join a Circle", move |sheet| surroundings.join(wanted, sheet));
        }
    }

    fn element_texts(&mut self, ui: &mut Ui, element: Element) {
        let stats = self.caster.creature().stats();
        button::fold(ui, &format!("{element}’s effects"), |ui| {
            self.open_sheet.app.form(
                "Edit an element",
                self.caster.surroundings.lore(element),
                |lore| {
                    let mut form = |caption: &str, written: &mut _, span| {
                        consequence_form::show(ui, caption, written, span, stats)
                    };
                    form("Surge", &mut lore.surge, Span::Passing);
                    for (level, written) in (1..).zip(&mut lore.saturation) {
                        form(&format!("Saturation {level}"), written, Span::Surroundings);
                    }
                    form("Catastrophe", &mut lore.catastrophe, Span::Surroundings);
                    let Some(tables) = &mut lore.by_d4 else { return };
                    for one in &mut tables.surges {
                        form(&format!("Surge: {}", one.effect.name), one, Span::Passing);
                    }
                    for one in &mut tables.catastrophes {
                        form(&format!("Catastrophe: {}", one.effect.name), one, Span::Standing);
                    }
                },
                move |campaign, lore| campaign.surroundings.set_lore(element, lore),
            );
        });
    }
}
