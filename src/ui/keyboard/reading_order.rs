//! The order in which a reader meets the controls, worked out from where they were drawn.

use std::collections::HashMap;

use egui::{Id, Rangef, Rect, WidgetRect};

/// Boxes that overlap by no more than this are still apart.
const SLACK: f32 = 3.0;

/// A widget that the keyboard can reach, or one that holds some.
struct Node<'a> {
    widget: &'a WidgetRect,
    children: Vec<Node<'a>>,
}

/// One of the window's panels, or the whole of a menu or a dialog.
pub(super) struct Region {
    pub(super) rect: Rect,
    pub(super) stops: Vec<WidgetRect>,
}

pub(super) fn is_stop(widget: &WidgetRect) -> bool {
    widget.enabled && widget.visible && widget.sense.is_focusable()
}

/// The regions of one layer that have any stop.
pub(super) fn regions(layer: &[WidgetRect]) -> Vec<Region> {
    let mut families: HashMap<Id, Vec<&WidgetRect>> = HashMap::new();
    for widget in layer.iter().filter(|widget| widget.parent_id != widget.id) {
        families.entry(widget.parent_id).or_default().push(widget);
    }
    let roots = layer.iter().filter(|widget| widget.parent_id == widget.id);
    let mut nodes: Vec<_> = roots.filter_map(|root| Node::grow(root, &families)).collect();
    while let [only] = &mut nodes[..]
        && !is_stop(only.widget)
    {
        nodes = std::mem::take(&mut only.children);
    }
    let region = |node: &Node<'_>| {
        let mut stops = Vec::new();
        node.list_stops(&mut stops);
        Region { rect: node.widget.rect, stops }
    };
    nodes.iter().map(region).collect()
}

impl<'a> Node<'a> {
    fn grow(widget: &'a WidgetRect, families: &HashMap<Id, Vec<&'a WidgetRect>>) -> Option<Self> {
        let family = families.get(&widget.id).into_iter().flatten();
        let children: Vec<_> = family.filter_map(|child| Self::grow(child, families)).collect();
        // What has scrolled under a heading is not beside it. What is out of sight has no visible
        // part to go by.
        let all_show = children.iter().all(|child| child.widget.interact_rect.is_positive());
        let place =
            |node: &Self| if all_show { node.widget.interact_rect } else { node.widget.rect };
        (is_stop(widget) || !children.is_empty())
            .then(|| Self { widget, children: arranged(children, &place) })
    }

    fn list_stops(&self, stops: &mut Vec<WidgetRect>) {
        if is_stop(self.widget) {
            stops.push(*self.widget);
        }
        for child in &self.children {
            child.list_stops(stops);
        }
    }
}

/// Cuts `boxes` into rows, each row into columns, and so on, until nothing more comes apart.
fn arranged<T>(mut boxes: Vec<T>, place: &impl Fn(&T) -> Rect) -> Vec<T> {
    for axis in [Rect::y_range, Rect::x_range] {
        let mut bands = bands(boxes, |one| axis(&place(one)));
        if bands.len() != 1 {
            return bands.into_iter().flat_map(|band| arranged(band, place)).collect();
        }
        boxes = bands.swap_remove(0);
    }
    boxes
}

/// The runs of `boxes` that a gap parts from each other.
fn bands<T>(mut boxes: Vec<T>, extent: impl Fn(&T) -> Rangef) -> Vec<Vec<T>> {
    boxes.sort_by(|one, other| extent(one).min.total_cmp(&extent(other).min));
    let (mut bands, mut end) = (Vec::<Vec<T>>::new(), f32::NEG_INFINITY);
    for one in boxes {
        let Rangef { min, max } = extent(&one);
        match bands.last_mut() {
            Some(band) if min + SLACK < end => band.push(one),
            _ => bands.push(vec![one]),
        }
        end = end.max(max);
    }
    bands
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    #[test]
    fn a_column_is_read_to_its_end_before_the_one_beside_it() {
        let at = |x, y, width, height| Rect::from_min_size(pos2(x, y), vec2(width, height));
        let drawn = vec![
            ("right panel", at(80.0, 10.0, 20.0, 90.0)),
            ("page", at(20.0, 40.0, 60.0, 60.0)),
            ("left panel", at(0.0, 10.0, 20.0, 90.0)),
            ("heading", at(20.0, 10.0, 60.0, 30.0)),
            ("banner", at(0.0, 0.0, 100.0, 10.0)),
        ];
        let read: Vec<_> = arranged(drawn, &|one| one.1).into_iter().map(|one| one.0).collect();
        assert_eq!(read, ["banner", "left panel", "heading", "page", "right panel"]);
    }
}
