//! Page Up and Page Down, which reach what has no control for Tab to scroll to.

use std::iter::successors;

use egui::{Context, Key, LayerId, Modifiers, WidgetRect, accesskit::Action};

use super::{focused, in_sight, is_in_reach};

/// How far egui scrolls for one request.
const POINTS_PER_REQUEST: f32 = 100.0;

/// Scrolls whatever is in line with the keyboard, or else the largest thing that can scroll.
pub(super) fn turn_page(ctx: &Context, top: Option<LayerId>) {
    let mut keys =
        [(Key::PageUp, Action::ScrollUp), (Key::PageDown, Action::ScrollDown)].into_iter();
    let pressed =
        ctx.input_mut(|input| keys.find(|&(key, _)| input.consume_key(Modifiers::NONE, key)));
    let Some((_, action)) = pressed else { return };
    let keyboard = focused(ctx).map(|control| control.rect.center().x);
    let found = ctx.viewport(|viewport| {
        let widgets = &viewport.prev_pass.widgets;
        let layers = widgets.layers().filter(|(layer, _)| is_in_reach(**layer, top));
        let in_reach = layers.flat_map(|(_, layer)| layer);
        let contents = in_reach.filter(is_cut_short).max_by_key(|one| {
            let view = one.interact_rect;
            (keyboard.is_some_and(|x| view.x_range().contains(x)), view.area() as u32)
        })?;
        // The next scroll area to end obeys, so an earlier widget could scroll a list within it.
        let is_inside = |one: &&WidgetRect| {
            successors(Some(*one), |one| in_sight::parent(one, widgets)).any(|it| it == contents)
        };
        let last = widgets.get_layer(contents.layer_id).filter(is_inside).last()?;
        Some((last.id, contents.interact_rect.height()))
    });
    if let Some((target, height)) = found {
        for _ in 0..((0.9 * height / POINTS_PER_REQUEST) as u32).max(1) {
            in_sight::request(ctx, action, target);
        }
    }
}

fn is_cut_short(widget: &&WidgetRect) -> bool {
    let view = widget.interact_rect;
    view.is_positive() && widget.rect.height() > view.height() + 1.0
}
