//! The Gear tab: coins, items, the shield and daily uses, all edited in place.

use egui::Ui;

use super::{OpenSheet, at_hand};
use crate::{
    campaign::{Holder, Procedure},
    library::EntryKind,
    rules::{
        Ranged,
        character::{Activity, Coins, Creature, DailyUse, Item, Repair, Shield, Supply},
        is_default,
        words::{Signed, percent},
    },
    ui::{
        creature::handing,
        library,
        theme::{CONTROL_HEIGHT, SMALL_SIZE, palette, space},
        widgets::{Icon, button, field, inputs, layout, prose, text},
    },
};

const ROOM_FOR_NOTES: f32 = 640.0;
const QUANTITY_WIDTH: f32 = 48.0;
const BULK_WIDTH: f32 = 52.0;
const PRICE_WIDTH: f32 = 64.0;
const USE_WIDTH: f32 = 58.0;
const ICONS_WIDTH: f32 = 84.0;

pub(super) struct GearDrafts {
    item: String,
    payment: String,
    repair_dc: Ranged<0, 99>,
}

impl Default for GearDrafts {
    fn default() -> Self {
        Self {
            item: String::new(),
            payment: String::new(),
            repair_dc: Ranged::new(Repair::USUAL_DC),
        }
    }
}

pub(super) fn show(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    character: &Creature,
    drafts: &mut GearDrafts,
) {
    layout::titled_card(ui, "Coins", |ui| {
        coins(ui, open_sheet, character.sheet.build.coins, &mut drafts.payment)
    });
    layout::grid(ui, 2, 400.0, |ui, index| match index {
        0 => layout::titled_card(ui, "Shield", |ui| {
            shield(ui, open_sheet, character, &mut drafts.repair_dc)
        }),
        _ => layout::titled_card(ui, "Daily uses", |ui| daily_uses(ui, open_sheet, character)),
    });
    layout::titled_card(ui, "Items", |ui| items(ui, open_sheet, character, &mut drafts.item));
}

fn coins(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, held: Coins, typed: &mut String) {
    ui.horizontal(|ui| {
        open_sheet.sheet_form(
            "Change coins",
            &held,
            |sheet| &mut sheet.build.coins,
            |coins| {
                ui.spacing_mut().item_spacing.x = space::TINY;
                for (coin, count) in coins.piles() {
                    field::number(ui, coin, count);
                    ui.label(coin);
                    ui.add_space(space::TINY);
                }
            },
        );
        if !open_sheet.app.campaign.is_character_file() {
            let add = |ui: &mut Ui| ui.button("Give…").accessible_name("Give coins");
            let opener =
                button::unless(ui, is_default(&held).then_some("The purse is empty."), add);
            handing::coins(
                &opener,
                open_sheet.app,
                &Holder::Performer(open_sheet.performer.id.clone()),
                held,
            );
        }
        let entry = field::line_edit(typed).hint_text("Gain or spend: 12 gp 5 sp, or -3 gp");
        if field::entered(&ui.add(entry).accessible_name("Gain or spend coins")) {
            match held.after(typed) {
                Ok(coins) => {
                    open_sheet
                        .edit_sheet("Gain or spend coins", move |sheet| sheet.build.coins = coins);
                    typed.clear();
                }
                Err(reason) => open_sheet.app.notify(reason),
            }
        }
    });
}

fn items(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    character: &Creature,
    typed: &mut String,
) {
    let build = &character.sheet.build;
    let (carried, limit) = (build.bulk_carried(), build.bulk_limit());
    let bulk = if build.carries_too_much() {
        text::bold(format!("Bulk {carried}: over {limit}, enough to be Encumbered"))
            .color(palette(ui).bad)
    } else if is_default(&carried) {
        text::muted(format!("Bulk 0 of {limit}"))
    } else {
        text::muted(format!("Bulk {carried} of {limit}"))
    };
    let add = |ui: &mut Ui| {
        ui.add(field::line_edit(typed).hint_text("Add an item, then Enter"))
            .accessible_name("New item")
    };
    let (entry, _) = layout::ends(ui, add, |ui| ui.label(bulk));
    if field::entered(&entry) && !typed.trim().is_empty() {
        library::add(open_sheet, EntryKind::Gear, std::mem::take(typed).trim().into());
        entry.request_focus();
    }
    library::offer_details(ui, open_sheet, EntryKind::Gear);
    if build.gear.is_empty() {
        return;
    }
    ui.spacing_mut().item_spacing = egui::vec2(space::TINY, 3.0);
    let has_notes = ui.available_width() >= ROOM_FOR_NOTES;
    let rest = ui.available_width()
        - QUANTITY_WIDTH
        - BULK_WIDTH
        - USE_WIDTH
        - ICONS_WIDTH
        - 5.0 * space::TINY;
    let name_width = if has_notes { (rest / 2.0).floor() } else { rest };
    ui.horizontal_top(|ui| {
        let (price, notes) = if has_notes { ("Price", "Notes") } else { ("", "") };
        for (heading, width) in [
            ("Name", name_width),
            ("Number", QUANTITY_WIDTH),
            ("Bulk", BULK_WIDTH),
            (price, PRICE_WIDTH),
            (notes, 40.0),
        ] {
            layout::fixed_width(ui, width, |ui| {
                ui.label(text::note(heading));
            });
        }
    });
    for (index, item) in build.gear.iter().enumerate() {
        // A row far out of sight only keeps its room.
        let room = egui::Rect::from_min_size(ui.cursor().min, egui::Vec2::splat(CONTROL_HEIGHT));
        if !ui.clip_rect().expand(3.0 * CONTROL_HEIGHT).intersects(room) {
            ui.allocate_space(room.size());
            continue;
        }
        let (name, mut draft) = (&item.name, item.clone());
        let row = |ui: &mut Ui| {
            layout::fixed_width(ui, name_width, |ui| {
                drop(field::line(ui, &format!("Name of {name}"), &mut draft.name))
            });
            field::number(ui, &format!("Number of {name}"), &mut draft.quantity);
            layout::fixed_width(ui, BULK_WIDTH, |ui| {
                inputs::parsed(
                    ui,
                    &format!("Bulk of {name}"),
                    "",
                    &mut draft.bulk,
                    ToString::to_string,
                    str::parse,
                )
            });
            if has_notes {
                layout::cell(ui, PRICE_WIDTH, |ui| text::clipped(ui, text::note(&item.price)));
                layout::fixed_width(ui, rest - name_width - PRICE_WIDTH - space::TINY, |ui| {
                    drop(field::line(ui, &format!("Notes on {name}"), &mut draft.notes))
                });
            }
            layout::fixed_width(ui, USE_WIDTH, |ui| {
                if item.consumable || item.dice.is_some() {
                    at_hand::use_button(
                        ui,
                        open_sheet,
                        character,
                        Supply::Item(index),
                        name,
                        item.dice.as_ref(),
                    );
                }
            });
            button::panel(&button::icon(ui, Icon::EDIT, &format!("More about {name}")), |ui| {
                more_about(ui, &mut draft);
            });
            let opener = button::icon(ui, Icon::PARTY, &format!("Give {name}"));
            handing::item(
                &opener,
                open_sheet.app,
                &Holder::Performer(open_sheet.performer.id.clone()),
                index,
                item,
            );
            button::icon(ui, Icon::DELETE, &format!("Remove {name}")).clicked()
        };
        if ui.push_id(index, |ui| ui.horizontal_top(row).inner).inner {
            open_sheet.edit_sheet(format!("Remove {name}"), move |sheet| {
                drop(sheet.build.gear.remove(index))
            });
        } else {
            open_sheet.sheet_form(
                "Change an item",
                item,
                move |sheet| &mut sheet.build.gear[index],
                |item| *item = draft,
            );
        }
    }
}

fn more_about(ui: &mut Ui, item: &mut Item) {
    ui.set_width(if item.description.is_empty() { 280.0 } else { 420.0 });
    if !item.traits.is_empty() {
        text::wrapped(ui, text::note(&item.traits));
    }
    prose::show(ui, &item.description, SMALL_SIZE);
    ui.checkbox(&mut item.consumable, "Used up when it is used");
    if item.consumable {
        let mut uses = Ranged::<1, 99>::new(item.uses_each());
        if layout::form_row(ui, "Uses in each", |ui| field::number(ui, "Uses in each", &mut uses))
            .changed()
        {
            item.uses = Ranged::new(uses.get());
        }
        if uses.get() > 1 {
            layout::form_row(ui, "Used so far", |ui| {
                field::number(ui, "Used so far", &mut item.used)
            });
        }
    }
    layout::captioned(ui, "What it rolls, such as 2d8 + 5 healing", |ui| {
        inputs::formula(ui, "Dice of the item", &mut item.dice)
    });
    layout::captioned(ui, "Price", |ui| field::line(ui, "Price of the item", &mut item.price));
    layout::captioned(ui, "Notes", |ui| field::paragraph(ui, "Notes on the item", &mut item.notes));
}

fn shield(
    ui: &mut Ui,
    open_sheet: &mut OpenSheet<'_, '_>,
    character: &Creature,
    dc: &mut Ranged<0, 99>,
) {
    let held = &character.sheet.build.shield;
    open_sheet.sheet_form(
        "Change the shield",
        held,
        |sheet| &mut sheet.build.shield,
        |held| {
            let Some(shield) = held else {
                if ui.button("Add a shield").clicked() {
                    *held = Some(Shield::default());
                }
                return;
            };
            let name = |ui: &mut Ui| field::line(ui, "Name of the shield", &mut shield.name);
            let (_, remove) =
                layout::ends(ui, name, |ui| button::icon(ui, Icon::DELETE, "Remove the shield"));
            ui.horizontal_top(|ui| {
                layout::captioned(ui, "AC", |ui| {
                    field::modifier(ui, "Shield bonus", &mut shield.ac_bonus)
                });
                layout::captioned(ui, "Hardness", |ui| {
                    field::number(ui, "Hardness", &mut shield.hardness)
                });
                layout::captioned(ui, "Most HP", |ui| {
                    field::number(ui, "Shield HP", &mut shield.hp)
                });
                layout::captioned(ui, "Damage", |ui| {
                    field::number(ui, "Damage to the shield", &mut shield.damage)
                });
            });
            if remove.clicked() {
                *held = None;
            }
        },
    );
    let Some(shield) = held else { return };
    let (owner, campaign) = (&open_sheet.performer.id, open_sheet.app.campaign);
    let refusal = open_sheet.refusal(&Activity::RepairShield(character.stats().repair(dc.get())));
    let (_, opener) = layout::ends(
        ui,
        |ui| ui.label(text::note(shield.summary())),
        |ui| button::unless(ui, refusal, |ui| ui.button("Repair…")),
    );
    button::panel(&opener, |ui| {
        ui.set_width(320.0);
        layout::form_row(ui, "Crafting DC", |ui| field::number(ui, "Repair DC", dc));
        button::as_entries(ui);
        for crafter in campaign.party_with(Some(owner)) {
            let Some(repair) = crafter.stats().map(|stats| stats.repair(dc.get())) else {
                continue;
            };
            let (modifier, odds) =
                (repair.attempt.modifiers.total(), repair.attempt.odds().unwrap_or_default());
            let facts =
                format!("{} · {} · {} HP", Signed(modifier), percent(odds.success(), 0), repair.hp);
            let label = format!("By {}", crafter.creature.name);
            let entry = egui::Button::new(&label).right_text(text::note(facts));
            let refusal = campaign.caster(crafter).and_then(|it| it.creature().can_act().err());
            if button::unless(ui, refusal, |ui| ui.add(entry)).accessible_name(label).clicked() {
                let (helper, helped) = ((&crafter.id).into(), owner.into());
                open_sheet.app.play(Procedure::Help {
                    helper,
                    helped,
                    activity: Activity::RepairShield(repair),
                });
                ui.close();
            }
        }
    });
}

fn daily_uses(ui: &mut Ui, open_sheet: &mut OpenSheet<'_, '_>, character: &Creature) {
    let all = &character.sheet.build.daily_uses;
    open_sheet.sheet_form(
        "Change daily uses",
        all,
        |sheet| &mut sheet.build.daily_uses,
        |all| {
            inputs::rows(ui, "daily use", all, |ui, daily| {
                let DailyUse { name, per_day, used, dice } = daily;
                let numbers = |ui: &mut Ui| {
                    ui.spacing_mut().item_spacing.x = space::TINY;
                    let remove = button::icon(ui, Icon::DELETE, "Remove the daily use");
                    button::panel(&button::icon(ui, Icon::EDIT, "Dice of the daily use"), |ui| {
                        ui.set_width(240.0);
                        layout::captioned(ui, "What it rolls", |ui| {
                            inputs::formula(ui, "What it rolls", dice)
                        });
                    });
                    field::number(ui, "Uses a day", per_day);
                    ui.label("used of");
                    field::number(ui, "Used today", used);
                    !remove.clicked()
                };
                layout::ends(ui, |ui| field::line(ui, "Name of the daily use", name), numbers).1
            });
            if ui.button("Add a daily use").clicked() {
                all.push(DailyUse { name: "Once a day".into(), ..DailyUse::default() });
            }
        },
    );
}
