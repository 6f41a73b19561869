//! The look: a playbill in warm paper, ink, one red and a little gold. Colours are made only here.
#![expect(clippy::disallowed_methods, reason = "this is where colours get their names")]

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow,
    Stroke, Style, TextStyle, Theme, Ui, vec2,
};

use crate::{fonts, print::Ink, rules::Degree};

/// The one spacing scale.
pub(crate) mod space {
    pub(crate) const TINY: f32 = 4.0;
    pub(crate) const SMALL: f32 = 8.0;
    pub(crate) const MEDIUM: f32 = 12.0;
    pub(crate) const LARGE: f32 = 16.0;
    pub(crate) const HUGE: f32 = 24.0;
}

pub(crate) const RADIUS: CornerRadius = CornerRadius::same(7);
pub(crate) const BODY_SIZE: f32 = 14.0;
pub(crate) const SMALL_SIZE: f32 = 12.0;
/// The height of a button, a field or a table's row.
pub(crate) const CONTROL_HEIGHT: f32 = 26.0;

pub(crate) struct Palette {
    pub(crate) paper: Color32,
    pub(crate) panel: Color32,
    pub(crate) card: Color32,
    pub(crate) line: Color32,
    /// The edge of a control.
    pub(crate) edge: Color32,
    pub(crate) ink: Color32,
    pub(crate) muted: Color32,
    /// The banner and the main button.
    pub(crate) banner: Color32,
    pub(crate) on_banner: Color32,
    /// For lines and bars, never for text.
    pub(crate) gold: Color32,
    /// Behind what is selected, or wants attention.
    pub(crate) highlight: Color32,
    pub(crate) good: Color32,
    pub(crate) good_wash: Color32,
    pub(crate) bad: Color32,
    pub(crate) bad_wash: Color32,
    pub(crate) shadow: Color32,
    degrees: [Color32; 4],
}

impl Palette {
    pub(crate) fn degree(&self, degree: Degree) -> Color32 {
        self.degrees[degree as usize]
    }

    /// The colour for text about something that went well or badly.
    pub(crate) fn verdict(&self, is_good: bool) -> Color32 {
        if is_good { self.good } else { self.bad }
    }
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const LIGHT: Palette = Palette {
    paper: rgb(0xFAF5E9),
    panel: rgb(0xF0E8D6),
    card: rgb(0xFFFDF8),
    line: rgb(0xDDD0B5),
    edge: rgb(0xC2B18D),
    ink: rgb(0x2B211C),
    muted: rgb(0x6B5E52),
    banner: rgb(0x9E2220),
    on_banner: rgb(0xFFF8EA),
    gold: rgb(0xC8921E),
    highlight: rgb(0xFFF0C7),
    good: rgb(0x1F6B66),
    good_wash: rgb(0xD9EBE5),
    bad: rgb(0x9E2220),
    bad_wash: rgb(0xF7DDD3),
    shadow: Color32::from_black_alpha(50),
    degrees: [rgb(0x7A1A18), rgb(0xDCA08C), rgb(0x6FB3A8), rgb(0x1F6B66)],
};

const DARK: Palette = Palette {
    paper: rgb(0x1F1916),
    panel: rgb(0x171210),
    card: rgb(0x2B2420),
    line: rgb(0x443931),
    edge: rgb(0x63554A),
    ink: rgb(0xF3EADA),
    muted: rgb(0xB8A999),
    banner: rgb(0x962321),
    on_banner: rgb(0xFFF8EA),
    gold: rgb(0xE0AC3C),
    highlight: rgb(0x453617),
    good: rgb(0x74CEC1),
    good_wash: rgb(0x1C3B38),
    bad: rgb(0xF59A8C),
    bad_wash: rgb(0x4A211D),
    shadow: Color32::from_black_alpha(130),
    degrees: [rgb(0xE8584C), rgb(0x9A6555), rgb(0x3D8880), rgb(0x7FDCCE)],
};

pub(crate) fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

/// In the preview of a printout, whatever the theme.
pub(crate) const PRINTED_PAPER: Color32 = Color32::WHITE;

pub(crate) fn printed(ink: Ink) -> Color32 {
    let [red, green, blue] = ink.rgb();
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn bold() -> FontFamily {
    FontFamily::Name("bold".into())
}

/// The playbill's face, for titles.
pub(crate) fn display() -> FontFamily {
    FontFamily::Name("display".into())
}

/// Inter uses some of the icons' code points, so they cannot share its family.
pub(crate) fn icons() -> FontFamily {
    FontFamily::Name("icons".into())
}

pub(crate) fn install(ctx: &Context) {
    ctx.set_fonts(font_definitions());
    ctx.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
    ctx.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
}

fn font_definitions() -> FontDefinitions {
    let mut definitions = FontDefinitions::empty();
    for (name, bytes) in [
        ("regular", fonts::REGULAR),
        ("bold", fonts::BOLD),
        ("display", fonts::DISPLAY),
        ("icons", fonts::ICONS),
    ] {
        definitions.font_data.insert(name.into(), FontData::from_static(bytes).into());
    }
    for (family, names) in [
        (FontFamily::Proportional, &["regular"][..]),
        (FontFamily::Monospace, &["regular"]),
        (bold(), &["bold"]),
        (display(), &["display", "bold"]),
        (icons(), &["icons", "regular"]),
    ] {
        definitions.families.insert(family, names.iter().map(ToString::to_string).collect());
    }
    definitions
}

fn dress(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Body, FontId::proportional(BODY_SIZE)),
        (TextStyle::Button, FontId::proportional(BODY_SIZE)),
        (TextStyle::Small, FontId::proportional(SMALL_SIZE)),
        (TextStyle::Heading, FontId::new(18.0, display())),
    ]);
    // A label that can be selected would take the drag from the card that it is on.
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(space::SMALL, space::TINY + 2.0);
    spacing.button_padding = vec2(10.0, space::TINY);
    spacing.interact_size = vec2(48.0, CONTROL_HEIGHT);
    spacing.window_margin = Margin::from(space::LARGE);
    spacing.menu_margin = Margin::from(space::SMALL);
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 6.0;
    spacing.indent = spacing.icon_width + spacing.icon_spacing;
    spacing.tooltip_width = 340.0;
    spacing.combo_height = 340.0;
    spacing.scroll.dormant_handle_opacity = 0.35;

    let visuals = &mut style.visuals;
    let line = Stroke::new(1.0, palette.line);
    visuals.panel_fill = palette.paper;
    visuals.window_fill = palette.card;
    visuals.window_stroke = Stroke::new(1.0, palette.edge);
    visuals.window_corner_radius = RADIUS;
    visuals.menu_corner_radius = RADIUS;
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: palette.shadow };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.indent_has_left_vline = false;
    visuals.faint_bg_color = palette.panel;
    visuals.extreme_bg_color = palette.card;
    visuals.weak_text_color = Some(palette.muted);
    visuals.hyperlink_color = palette.good;
    visuals.warn_fg_color = palette.bad;
    visuals.error_fg_color = palette.bad;
    visuals.selection.bg_fill = palette.gold.gamma_multiply(0.42);
    visuals.selection.stroke = Stroke::new(1.0, palette.ink);
    // A blinking cursor would repaint the window for ever.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.ink);
    visuals.table.striped = false;
    visuals.table.row_stroke = line;
    visuals.table.header_stroke = Stroke::new(2.0, palette.gold);
    visuals.table.hovered_row_fill = Some(palette.panel);
    visuals.table.selected_row_fill = Some(palette.highlight);

    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, palette.paper, palette.line),
        (&mut widgets.inactive, palette.card, palette.edge),
        (&mut widgets.hovered, palette.highlight, palette.gold),
        (&mut widgets.active, palette.highlight, palette.gold),
        (&mut widgets.open, palette.highlight, palette.edge),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke = Stroke::new(1.5, palette.ink);
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG 2 defines it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let luminance = |colour: Color32| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn all_text_has_a_contrast_of_four_and_a_half() {
        for p in [LIGHT, DARK] {
            let grounds = [p.paper, p.panel, p.card, p.highlight, p.good_wash, p.bad_wash];
            let inks = [p.ink, p.muted, p.good, p.bad];
            let pairs = inks.into_iter().flat_map(|ink| grounds.map(|ground| (ink, ground)));
            for (ink, ground) in pairs.chain([(p.on_banner, p.banner)]) {
                assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}");
            }
        }
    }
}
