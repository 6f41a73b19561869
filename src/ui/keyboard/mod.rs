//! Moving the keyboard about the window.
//!
//! egui's Tab follows the order of drawing, in which a row that is filled from the right runs
//! backwards and a side panel comes before the page. This one follows the order of reading.

mod in_sight;
mod paging;
mod reading_order;

use std::collections::HashMap;

use egui::{
    Context, Event, FocusDirection, Id, Key, LayerId, Modifiers, Order, Pos2, Response, Ui, Vec2,
    WidgetRect,
};

use self::reading_order::{Region, is_stop};
use super::Screen;

#[derive(Default)]
pub(super) struct Keyboard {
    /// `None` until a campaign is open.
    screen: Option<Screen>,
    focused: Option<Id>,
    /// The menu or dialog that was on top in the last frame.
    top: Option<LayerId>,
    /// Where the user last was: in the window itself, and in each menu or dialog that is open.
    marks: HashMap<Option<LayerId>, Mark>,
    landing: Option<Id>,
}

#[derive(Clone, Copy)]
struct Mark {
    /// `None` after a click, and once the user has let go of it with Enter or Escape.
    control: Option<Id>,
    at: Pos2,
}

impl Mark {
    fn now(ctx: &Context, top: Option<LayerId>) -> Option<Self> {
        let click = ctx.input(|input| {
            let is_clicking = input.pointer.any_down() || input.pointer.any_released();
            input.pointer.interact_pos().filter(|_| is_clicking)
        });
        if let Some(at) = click {
            return Some(Self { control: None, at });
        }
        let control = focused(ctx).filter(|it| top.is_none_or(|top| top == it.layer_id))?;
        Some(Self { control: Some(control.id), at: control.rect.center() })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Control(isize),
    Region(isize),
    Towards(Vec2),
}

/// The only controls that the keyboard goes to, when there are any.
#[derive(Clone, Default)]
struct Targets(Vec<Id>);

#[derive(Clone, Default)]
struct Landing(Option<Id>);

#[derive(Clone, Default)]
struct InUse(bool);

/// Makes `control` the place where the keyboard comes in to this page, and where it goes when the
/// control that had it is gone. Of several in one frame, the first counts.
pub(super) fn land_on(control: &Response) {
    let offer = |landing: &mut Landing| landing.0 = landing.0.or(Some(control.id));
    control.ctx.data_mut(|data| offer(data.get_temp_mut_or_default(Id::NULL)));
}

/// Whether a key has been pressed, outside a text field, since the pointer last moved.
pub(super) fn is_in_use(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(Id::NULL)).is_some_and(|InUse(is_in_use)| is_in_use)
}

fn note_its_use(ctx: &Context) {
    let is_typing = ctx.text_edit_focused();
    let is_a_key = |event: &Event| match event {
        Event::Key { pressed: true, .. } if !is_typing => Some(true),
        Event::PointerMoved(_) => Some(false),
        _ => None,
    };
    if let Some(is_in_use) = ctx.input(|input| input.events.iter().rev().find_map(is_a_key)) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, InUse(is_in_use)));
    }
}

/// The control that has the keyboard.
pub(super) fn focused(ctx: &Context) -> Option<Response> {
    ctx.read_response(ctx.memory(egui::Memory::focused)?)
}

/// For the next frame, the keyboard skips all but the controls that were given to this.
pub(super) fn target(control: &Response) {
    let add = |targets: &mut Targets| targets.0.push(control.id);
    control.ctx.data_mut(|data| add(data.get_temp_mut_or_default(Id::NULL)));
}

impl Keyboard {
    /// Call before anything is drawn.
    pub(super) fn begin_frame(&mut self, ctx: &Context, screen: Option<Screen>) {
        let Targets(targets) = ctx.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
        let top = top_layer(ctx);
        note_its_use(ctx);
        if let Some(mark) = Mark::now(ctx, top) {
            self.marks.insert(top, mark);
        } else if self.top.is_none()
            && ctx.memory(egui::Memory::focused).is_none()
            && let Some(mark) = self.marks.get_mut(&None)
        {
            mark.control = None;
        }
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.marks.clear();
        }
        if top != self.top {
            self.change_layer(ctx, top);
        }
        paging::turn_page(ctx, top);
        let targets = if top.is_none() { &targets[..] } else { &[] };
        let is_outside = top.is_some_and(|top| focused(ctx).is_none_or(|it| it.layer_id != top));
        if let Some(step) = pressed(ctx, is_outside || !targets.is_empty()) {
            let regions = regions(ctx, top, targets);
            ctx.memory_mut(|memory| {
                memory.move_focus(FocusDirection::None);
                if let Some(next) = self.destination(step, memory.focused(), &regions) {
                    memory.request_focus(next);
                }
            });
        }
        let focused = ctx.memory(egui::Memory::focused);
        if std::mem::replace(&mut self.focused, focused) != focused
            && let Some(control) = focused
        {
            in_sight::reveal(ctx, control);
        }
    }

    /// Call after everything is drawn.
    pub(super) fn end_frame(&mut self, ui: &Ui) {
        let is_gone = |id| !ui.ctx().viewport(|viewport| viewport.this_pass.widgets.contains(id));
        let is_a_new_page = self.landing.is_none_or(is_gone);
        let last = self.marks.get(&None).and_then(|mark| mark.control);
        Landing(self.landing) = ui.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
        if let Some(landing) = self.landing.filter(|_| self.top.is_none() && is_in_use(ui))
            && (is_a_new_page || last.is_some_and(is_gone))
            && ui.memory(egui::Memory::focused).is_none_or(is_gone)
        {
            ui.memory_mut(|memory| memory.request_focus(landing));
            ui.request_repaint();
        }
        in_sight::focus_ring(ui);
    }

    /// When a menu or a dialog closes, the keyboard goes back to where it was before that.
    fn change_layer(&mut self, ctx: &Context, top: Option<LayerId>) {
        let is_open = |layer: &LayerId| ctx.memory(|memory| memory.areas().is_visible(layer));
        self.marks.retain(|layer, _| layer.as_ref().is_none_or(is_open));
        self.top = top;
        let focused = ctx.memory(egui::Memory::focused);
        let is_drawn = |id| ctx.viewport(|viewport| viewport.prev_pass.widgets.contains(id));
        if !focused.is_some_and(is_drawn)
            && let Some(control) = self.marks.get(&top).and_then(|mark| mark.control)
        {
            ctx.memory_mut(|memory| memory.request_focus(control));
        }
        // If that control has gone, another must get the keyboard before the next key comes.
        ctx.request_repaint();
    }

    fn destination(&self, step: Step, focused: Option<Id>, regions: &[Region]) -> Option<Id> {
        let stops: Vec<_> = regions.iter().flat_map(|region| &region.stops).collect();
        let place_of = |id| stops.iter().position(|stop| Some(stop.id) == id);
        let entrance = || self.entrance(step, regions).map(|stop| stop.id);
        // The next panel is the one after that where the user last was.
        let goes_on = matches!(step, Step::Region(_)) && self.marks.contains_key(&self.top);
        let Some(index) = place_of(focused).or_else(|| place_of(entrance().filter(|_| goes_on)))
        else {
            return entrance();
        };
        let around =
            |index: usize, by, count: usize| (index + count).wrapping_add_signed(by) % count;
        let stop = match step {
            Step::Control(by) => stops[around(index, by, stops.len())],
            Step::Region(by) => {
                let region =
                    regions.iter().position(|region| region.stops.contains(stops[index]))?;
                &regions[around(region, by, regions.len())].stops[0]
            }
            Step::Towards(direction) => nearest_towards(stops[index], direction, &stops)?,
        };
        Some(stop.id)
    }

    /// Where the keyboard comes in when no control has it.
    fn entrance<'a>(&self, step: Step, regions: &'a [Region]) -> Option<&'a WidgetRect> {
        let mut stops = regions.iter().flat_map(|region| &region.stops);
        match self.marks.get(&self.top) {
            Some(mark) => stops.clone().find(|stop| Some(stop.id) == mark.control).or_else(|| {
                // Of a card and a button on it, both under the mark, the button is the nearer.
                let distance = |stop: &&WidgetRect| {
                    stop.rect.distance_to_pos(mark.at)
                        + stop.rect.center().distance(mark.at) / 100.0
                };
                stops.min_by(|one, other| distance(one).total_cmp(&distance(other)))
            }),
            None if self.top.is_none() => {
                let page = regions.iter().max_by_key(|region| region.rect.area() as u32)?;
                stops.find(|stop| Some(stop.id) == self.landing).or(page.stops.first())
            }
            None if step == Step::Control(-1) || step == Step::Towards(Vec2::UP) => {
                stops.next_back()
            }
            None => stops.next(),
        }
    }
}

fn nearest_towards<'a>(
    from: &WidgetRect,
    direction: Vec2,
    stops: &[&'a WidgetRect],
) -> Option<&'a WidgetRect> {
    let distance = |stop: &WidgetRect| {
        let offset = stop.rect.center() - from.rect.center();
        let (ahead, aside) = (offset.dot(direction), offset.dot(direction.rot90()).abs());
        let is_clear = ahead > (from.rect.size() * direction).length() / 2.0;
        is_clear.then_some((ahead + 2.0 * aside) as u32)
    };
    let ahead = stops.iter().filter_map(|stop| Some((distance(stop)?, *stop)));
    ahead.min_by_key(|(distance, _)| *distance).map(|(_, stop)| stop)
}

/// Takes the key from the widgets. The arrows are egui's own unless there are targets, or a menu
/// or a dialog that the keyboard has yet to enter.
fn pressed(ctx: &Context, takes_arrows: bool) -> Option<Step> {
    // Shift first, since egui lets a key with Shift match the same key without it.
    let always = [
        (Modifiers::SHIFT, Key::Tab, Step::Control(-1)),
        (Modifiers::NONE, Key::Tab, Step::Control(1)),
        (Modifiers::SHIFT, Key::F6, Step::Region(-1)),
        (Modifiers::NONE, Key::F6, Step::Region(1)),
    ];
    let arrows = [
        (Modifiers::NONE, Key::ArrowUp, Step::Towards(Vec2::UP)),
        (Modifiers::NONE, Key::ArrowDown, Step::Towards(Vec2::DOWN)),
        (Modifiers::NONE, Key::ArrowLeft, Step::Towards(Vec2::LEFT)),
        (Modifiers::NONE, Key::ArrowRight, Step::Towards(Vec2::RIGHT)),
    ];
    let mut keys = always.into_iter().chain(arrows.into_iter().filter(|_| takes_arrows));
    let (.., step) =
        ctx.input_mut(|input| keys.find(|&(modifiers, key, _)| input.consume_key(modifiers, key)))?;
    Some(step)
}

/// The innermost menu that is open, or else the dialog.
fn top_layer(ctx: &Context) -> Option<LayerId> {
    let menus: Vec<Id> = ctx.viewport(|viewport| {
        viewport.prev_pass.layers.values().flat_map(|layer| &layer.open_popups).copied().collect()
    });
    ctx.memory(|memory| {
        let is_menu =
            |layer: &LayerId| menus.contains(&layer.id) && memory.allows_interaction(*layer);
        memory.layer_ids().filter(is_menu).last().or(memory.top_modal_layer())
    })
}

/// Only the `top` layer is, if there is one.
fn is_in_reach(layer: LayerId, top: Option<LayerId>) -> bool {
    top.map_or(layer.order != Order::Tooltip, |top| top == layer)
}

fn regions(ctx: &Context, top: Option<LayerId>, targets: &[Id]) -> Vec<Region> {
    let mut regions = ctx.viewport(|viewport| {
        let mut layers: Vec<_> = viewport.prev_pass.widgets.layers().collect();
        layers.retain(|(layer, widgets)| is_in_reach(**layer, top) && widgets.iter().any(is_stop));
        layers.sort_by_key(|(layer, _)| layer.order);
        layers
            .into_iter()
            .flat_map(|(_, widgets)| reading_order::regions(widgets))
            .collect::<Vec<_>>()
    });
    if !targets.is_empty() {
        for region in &mut regions {
            region.stops.retain(|stop| targets.contains(&stop.id));
        }
        regions.retain(|region| !region.stops.is_empty());
    }
    regions
}
