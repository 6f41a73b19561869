//! The order of turns, with how everyone stands. A click picks a target.

use egui::{
    Align, Align2, FontId, Id, Key, Label, Layout, Margin, Rect, Response, Sense, Stroke, Ui,
    UiBuilder, WidgetInfo, vec2,
};

use super::{OpenEncounter, creature_dialog::CreatureDialog, keys::DIGITS, picks::Picks};
use crate::{
    campaign::Procedure,
    rules::{
        CreatureId,
        action::Participant,
        character::{Creature, SheetEffect},
        encounter::{Area, Fight},
        words::Number,
    },
    ui::{
        keyboard,
        theme::{RADIUS, palette, space},
        widgets::{
            Icon, button, layout, meter,
            text::{self, Tone},
        },
    },
};

const INITIATIVE_WIDTH: f32 = 26.0;
const HP_WIDTH: f32 = 50.0;

/// Worked out once for each revision.
pub(super) struct Order(Vec<Card>);

struct Card {
    id: CreatureId,
    name: String,
    initiative: String,
    hp: (i32, i32),
    chips: Vec<(String, Tone)>,
    is_acting: bool,
    is_delaying: bool,
    is_dead: bool,
}

impl Order {
    pub(super) fn new(area: &Area, fight: &Fight) -> Self {
        Self(area.in_order().into_iter().filter_map(|one| Card::new(area, fight, one)).collect())
    }

    pub(super) fn living(&self, place: usize) -> Option<&CreatureId> {
        self.0.get(place).filter(|card| !card.is_dead).map(|card| &card.id)
    }

    pub(super) fn show(
        &self,
        ui: &mut Ui,
        open: &mut OpenEncounter<'_, '_>,
        picks: &mut Picks,
        is_a_new_turn: bool,
    ) {
        ui.spacing_mut().item_spacing.y = space::TINY;
        for (place, card) in self.0.iter().enumerate() {
            let response = card.show(ui, open, picks.has(&card.id));
            if let Some(key) =
                DIGITS.get(place).filter(|_| !card.is_dead && keyboard::is_in_use(ui))
            {
                key_cap(ui, response.rect, *key);
            }
            if card.is_acting {
                keyboard::land_on(&response);
            }
            if card.is_acting && is_a_new_turn {
                response.scroll_to_me(None);
            }
            if response.secondary_clicked() {
                open.desk.stand_in = Some(card.id.clone());
                ui.request_repaint();
            } else if response.clicked() && !card.is_dead {
                picks.click(&card.id);
                ui.request_repaint();
            } else if card.id.owner().is_none() {
                drag_and_drop(ui, open, card, &response);
            }
        }
    }
}

/// Over the corner of a `card`, so that nothing moves as it comes and goes.
fn key_cap(ui: &Ui, card: Rect, key: Key) {
    let (palette, painter) = (palette(ui), ui.painter());
    let cap = Rect::from_min_size(card.min - vec2(4.0, 1.0), vec2(14.0, 14.0));
    painter.rect_filled(cap, 3, palette.ink);
    let font = FontId::proportional(11.0);
    painter.text(cap.center(), Align2::CENTER_CENTER, key.name(), font, palette.paper);
}

/// A card that is dropped on another goes before it.
fn drag_and_drop(ui: &Ui, open: &mut OpenEncounter<'_, '_>, card: &Card, response: &Response) {
    response.dnd_set_drag_payload(card.id.clone());
    if response.dnd_hover_payload::<CreatureId>().is_some_and(|held| *held != card.id) {
        ui.painter().hline(
            response.rect.x_range(),
            response.rect.top() - 2.0,
            (3.0, palette(ui).gold),
        );
        if let Some(held) = response.dnd_release_payload::<CreatureId>() {
            open.reorder(CreatureId::clone(&held), Some(card.id.clone()));
        }
    }
}

fn chips(creature: &Creature) -> Vec<(String, Tone)> {
    let sheet = &creature.sheet;
    let conditions = creature.conditions.iter().map(|(condition, value)| condition.label(value));
    let harms = conditions.chain(sheet.persistent.iter().map(|one| one.damage.to_string()));
    let mut chips: Vec<_> = harms.map(|words| (words, Tone::Bad)).collect();
    // The surroundings' line already says what is the same for everyone.
    let is_shared = |effect: &SheetEffect| {
        sheet.standing.surroundings.contains(effect)
            && effect.text.is_empty()
            && effect.label() == effect.name
    };
    for effect in sheet.active_effects().filter(|one| one.is_noticeable() && !is_shared(one)) {
        chips.push((effect.label(), if effect.helps() { Tone::Good } else { Tone::Bad }));
    }
    let temporary = sheet.health.temporary;
    chips.extend((temporary.get() > 0).then(|| (format!("+{temporary} HP"), Tone::Good)));
    let is_shielded = sheet.build.shield.as_ref().is_some_and(|shield| shield.raised);
    chips.extend(is_shielded.then(|| ("Shield raised".into(), Tone::Good)));
    chips
}

impl Card {
    fn new(area: &Area, fight: &Fight, member: &Participant) -> Option<Self> {
        let id = member.id.clone();
        let (creature, place) = (&member.creature, fight.place(&id));
        let is_dead = creature.is_alive().is_err();
        let mut chips = if is_dead { Vec::new() } else { chips(creature) };
        chips.extend(
            area.caster(&id).ok()?.track_summary().into_iter().map(|track| (track, Tone::Plain)),
        );
        chips.extend(member.is_hidden.then(|| ("Unrevealed".into(), Tone::Attention)));
        let initiative = match place.and_then(|place| place.initiative) {
            Some(total) => Number(total.get()).to_string(),
            None if id.owner().is_some() => "↳".into(),
            None => "–".into(),
        };
        Some(Self {
            name: creature.name.clone(),
            initiative,
            hp: (creature.stats().hp(), creature.stats().max_hp()),
            chips,
            is_acting: fight.turn.as_ref() == Some(&id),
            is_delaying: place.is_some_and(|place| place.delayed.is_some()),
            is_dead,
            id,
        })
    }

    fn show(&self, ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, is_picked: bool) -> Response {
        let builder = UiBuilder::new()
            .scope_id(Id::unique(("in the order", &self.id)))
            .sense(Sense::click_and_drag());
        let shown = ui.scope_builder(builder, |ui| {
            let (palette, response) = (palette(ui), ui.response());
            let mut frame = layout::card_frame(ui).inner_margin(Margin {
                left: 7,
                right: 3,
                top: 4,
                bottom: 5,
            });
            if self.is_acting {
                frame = frame.fill(palette.highlight);
            } else if self.is_dead {
                frame = frame.fill(palette.panel);
            }
            if self.is_acting || response.hovered() || response.has_focus() {
                frame.stroke.color = palette.gold;
            }
            layout::framed(ui, frame, |ui| {
                ui.spacing_mut().item_spacing = vec2(space::TINY, 1.0);
                ui.spacing_mut().interact_size.y = 0.0;
                ui.horizontal_top(|ui| {
                    layout::fixed_width(ui, INITIATIVE_WIDTH, |ui| {
                        ui.add_space(6.0);
                        ui.add(
                            Label::new(self.faded(text::display(&self.initiative, 16.0))).extend(),
                        );
                    });
                    layout::fixed_width(ui, ui.available_width(), |ui| {
                        self.standing(ui, open, is_picked)
                    });
                });
            });
        });
        let response = shown.response;
        if is_picked {
            let stroke = Stroke::new(2.0, palette(ui).bad);
            ui.painter().rect_stroke(response.rect, RADIUS, stroke, egui::StrokeKind::Inside);
        }
        response.widget_info(|| {
            WidgetInfo::selected(
                egui::Role::Button,
                true,
                is_picked,
                format!("Target {}", self.name),
            )
        });
        response
    }

    fn faded(&self, words: egui::RichText) -> egui::RichText {
        if self.is_dead { words.weak() } else { words }
    }

    fn standing(&self, ui: &mut Ui, open: &mut OpenEncounter<'_, '_>, is_picked: bool) {
        let tags = [(is_picked, "target"), (self.is_acting, "now"), (self.is_dead, "dead")];
        let tag = tags.into_iter().find_map(|(holds, tag)| holds.then_some(tag));
        layout::ends(
            ui,
            |ui| {
                ui.label(text::numbered(ui, &self.name, 0.0, |name| {
                    self.faded(text::bold(name).size(13.0))
                }))
            },
            |ui| {
                if button::icon(ui, Icon::MORE, &format!("More for {}", self.name)).clicked() {
                    open.desk.creature = Some(CreatureDialog::of(self.id.clone()));
                }
                if let Some(tag) = tag {
                    ui.label(text::note(tag).size(11.0));
                }
            },
        );
        let (hp, most) = self.hp;
        if most > 0 {
            ui.horizontal_top(|ui| {
                layout::fixed_width(ui, ui.available_width() - HP_WIDTH - space::SMALL, |ui| {
                    ui.add_space(space::TINY);
                    meter::bar(ui, hp as f32 / most as f32, !self.id.is_an_enemy());
                });
                ui.allocate_ui_with_layout(
                    vec2(HP_WIDTH, 0.0),
                    Layout::right_to_left(Align::Min),
                    |ui| {
                        ui.add(Label::new(text::note(format!("{hp}/{most}")).size(11.0)).extend());
                    },
                );
            });
        }
        if self.chips.is_empty() && !self.is_delaying {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
            let name = format!("{} stops delaying", self.name);
            if self.is_delaying
                && button::chip(ui, "Stop delaying", Tone::Attention)
                    .accessible_name(name)
                    .clicked()
            {
                open.app.play(Procedure::ComeBack(self.id.clone()));
            }
            for (words, tone) in &self.chips {
                text::chip(ui, words, *tone);
            }
        });
    }
}
