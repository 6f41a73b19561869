//! Hit Points, defences and attributes.

use egui::{Margin, Ui};

use super::OpenSheet;
use crate::{
    campaign::Procedure,
    rules::{
        Keyword, Modifiers, Ranged,
        casting::Caster,
        character::{Activity, Amount, Attribute, Stat},
        dice::Attempt,
        words::Number,
    },
    ui::{
        theme::{palette, space},
        widgets::{button, field, layout, odds, text},
    },
};

const FIGURE_SIZE: f32 = 20.0;

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    caster: &Caster,
    amount: &mut String,
) {
    let stats = caster.character.stats();
    layout::framed(ui, layout::card_frame(ui), |ui| health(ui, open_sheet, caster, amount));
    let totals =
        [(Stat::Ac, stats.ac()), (Stat::ClassDc, stats.class_dc()), (Stat::Speed, stats.speed())];
    layout::grid(ui, totals.len() + Attribute::ALL.len(), 52.0, |ui, index| {
        layout::framed(ui, layout::card_frame(ui).inner_margin(Margin::symmetric(2, 5)), |ui| {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                if let Some((stat, modifiers)) = totals.get(index) {
                    text::clipped(
                        ui,
                        text::eyebrow(if *stat == Stat::ClassDc && ui.available_width() < 62.0 {
                            "DC"
                        } else {
                            stat.label()
                        }),
                    );
                    ui.allocate_ui_with_layout(
                        egui::vec2(ui.available_width(), 31.0),
                        egui::Layout::centered_and_justified(egui::Direction::TopDown),
                        |ui| {
                            figure(
                                ui,
                                open_sheet,
                                *stat,
                                modifiers,
                                &Number(modifiers.total()).to_string(),
                            );
                        },
                    );
                    return;
                }
                let attribute = Attribute::ALL[index - totals.len()];
                ui.label(text::eyebrow(attribute.short()));
                let attempt = Attempt::new(attribute.label(), stats.attribute_check(attribute));
                open_sheet.styled_check_button(ui, attempt, Stat::Attributes, |total| {
                    text::display(total, FIGURE_SIZE)
                });
            });
        });
    });
}

/// A total that is not rolled, which says where it comes from.
fn figure(
    ui: &mut Ui,
    open_sheet: &OpenSheet<'_, '_>,
    stat: Stat,
    modifiers: &Modifiers,
    shown: &str,
) {
    let caveat = open_sheet.caveat(stat);
    let label = text::display(format!("{shown}{}", open_sheet.mark(stat)), FIGURE_SIZE);
    text::explained(text::focusable(ui, label), |ui| {
        ui.label(text::bold(format!("{stat} {}", Number(modifiers.total()))));
        odds::sources(ui, modifiers);
        caveat.inspect(|caveat| drop(ui.label(text::small(format!("To confirm: {caveat}")))));
    });
}

fn health(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, caster: &Caster, amount: &mut String) {
    const ROOM_FOR_ONE_ROW: f32 = 700.0;
    let (stats, sheet) = (caster.character.stats(), &caster.character.sheet);
    let is_wide = ui.available_width() >= ROOM_FOR_ONE_ROW;
    let mut hero_points = None;
    let left = |ui: &mut Ui| {
        ui.label(text::eyebrow("HP"));
        figure(
            ui,
            open_sheet,
            Stat::HitPoints,
            &stats.hit_points(),
            &format!("{} / {}", stats.hp(), stats.max_hp()),
        );
        if sheet.health.temporary.get() > 0 {
            text::chip(ui, format!("+{} temporary", sheet.health.temporary), text::Tone::Good);
        }
        if is_wide {
            ui.add_space(space::SMALL);
            wounds(ui, open_sheet, caster, amount);
        }
    };
    layout::ends(ui, left, |ui| {
        hero_points = field::stepper(ui, "Hero Points", sheet.hero_points.get(), 0..=3);
        ui.label(text::eyebrow("Hero Points"));
    });
    if let Some(points) = hero_points {
        open_sheet
            .edit_sheet("Change Hero Points", move |sheet| sheet.hero_points = Ranged::new(points));
    }
    let (_, bar) = ui.allocate_space(egui::vec2(ui.available_width(), 4.0));
    let share = stats.hp() as f32 / stats.max_hp().max(1) as f32;
    ui.painter().rect_filled(bar, 2, palette(ui).line);
    ui.painter().rect_filled(
        bar.with_max_x(bar.left() + share * bar.width()),
        2,
        palette(ui).verdict(share > 0.5),
    );
    if !is_wide {
        ui.horizontal(|ui| wounds(ui, open_sheet, caster, amount));
    }
}

fn wounds(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, caster: &Caster, typed: &mut String) {
    let entry = ui
        .add(field::line_edit(typed).hint_text("Amount").desired_width(64.0))
        .accessible_name("Amount of HP");
    let amount = typed.trim().parse().ok().and_then(Amount::checked);
    let points = amount.map_or(0, Amount::get);
    let mut pressed = |label, refusal: Option<String>| {
        button::unless(ui, refusal, |ui| ui.button(label)).clicked()
    };
    for (label, activity) in
        [("Damage", Activity::Damage(points.into())), ("Heal", Activity::Heal(points.into()))]
    {
        let is_entered = matches!(activity, Activity::Damage(_)) && field::entered(&entry);
        if pressed(label, caster.character.allows(&activity).err()) || is_entered {
            open_sheet.app.play(Procedure::Undergo(open_sheet.performer.id.clone(), activity));
            typed.clear();
        }
    }
    if let (true, Some(amount)) = (
        pressed(
            "Temporary",
            amount.is_none().then(|| "Type the temporary HP first, or 0 to end them.".into()),
        ),
        amount,
    ) {
        open_sheet.edit_sheet("Set temporary HP", move |sheet| sheet.health.temporary = amount);
        typed.clear();
    }
}
