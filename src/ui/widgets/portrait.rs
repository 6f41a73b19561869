//! A round picture of someone, or their initials where there is none.

use std::{collections::BTreeMap, sync::Arc};

use egui::{
    Align2, Color32, ColorImage, Context, FontId, Mesh, Pos2, Rect, Response, Sense, Stroke,
    TextureFilter, TextureHandle, TextureId, TextureOptions, Ui, Vec2, epaint::Vertex, pos2,
};

use crate::{
    campaign::{Pictured, Portrait, Portraits, initials},
    ui::{
        background::{Jobs, Memo},
        theme::{self, palette},
    },
};

/// Made by `AppHandle::portrait_of`.
#[derive(Clone, Copy)]
pub(crate) struct Likeness<'a> {
    pub(crate) name: &'a str,
    /// A PC's initials, and the circus's, are on a strong colour.
    pub(crate) stands_out: bool,
    pub(crate) texture: Option<TextureId>,
}

impl Likeness<'_> {
    pub(crate) fn show(self, ui: &mut Ui, diameter: f32) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(diameter), Sense::hover());
        self.paint(ui, rect);
        response
    }

    pub(crate) fn paint(self, ui: &Ui, square: Rect) {
        let (palette, painter) = (palette(ui), ui.painter());
        let (centre, radius) = (square.center(), square.width() / 2.0);
        let (ink, ground) = if self.stands_out {
            (palette.card, palette.good)
        } else {
            (palette.ink, palette.line)
        };
        if let Some(texture) = self.texture {
            painter.add(disc(texture, centre, radius));
            // The ring also smooths the disc's edge.
            painter.circle_stroke(centre, radius - 1.0, Stroke::new(1.5, ground));
        } else {
            painter.circle_filled(centre, radius, ground);
            let letters = initials(self.name);
            let font = |size: f32| FontId::new(size.round().max(1.0), theme::display());
            let width = painter.layout_no_wrap(letters.clone(), font(radius), ink).size().x;
            let size = radius * (1.45 * radius / width).min(0.8);
            painter.text(centre, Align2::CENTER_CENTER, letters, font(size), ink);
        }
    }
}

/// A rounded image will not do, since a corner's radius stops at 255.
fn disc(texture: TextureId, centre: Pos2, radius: f32) -> Mesh {
    const CORNERS: u32 = 72;
    let mut mesh = Mesh::with_texture(texture);
    for corner in 0..CORNERS {
        let outwards = Vec2::angled(std::f32::consts::TAU * corner as f32 / CORNERS as f32);
        let (pos, uv) = (centre + outwards * radius, pos2(0.5, 0.5) + outwards / 2.0);
        mesh.vertices.push(Vertex { pos, uv, color: Color32::WHITE });
    }
    for corner in 2..CORNERS {
        mesh.add_triangle(0, corner - 1, corner);
    }
    mesh
}

type Decoded = Arc<BTreeMap<Pictured, (Portrait, TextureHandle)>>;

/// The campaign's portraits, each decoded once and off the UI thread.
#[derive(Default)]
pub(crate) struct PortraitTextures(Memo<Portraits, Decoded>);

impl PortraitTextures {
    pub(crate) fn update(&mut self, ctx: &Context, jobs: &Jobs, portraits: &Portraits) {
        let (ctx, earlier) = (ctx.clone(), self.0.latest().cloned().unwrap_or_default());
        self.0.ask(jobs, portraits.clone(), portraits, move |portraits, _| {
            let decoded = portraits.iter().filter_map(|(pictured, portrait)| {
                let texture = match earlier.get(&pictured) {
                    Some((old, texture)) if old == portrait => texture.clone(),
                    _ => load_texture(&ctx, portrait)?,
                };
                Some((pictured, (portrait.clone(), texture)))
            });
            Arc::new(decoded.collect())
        });
    }

    pub(crate) fn get(&self, pictured: &Pictured) -> Option<TextureId> {
        self.0.latest()?.get(pictured).map(|(_, texture)| texture.id())
    }
}

fn load_texture(ctx: &Context, portrait: &Portrait) -> Option<TextureHandle> {
    let pixels = portrait.pixels()?;
    let size = [pixels.width() as usize, pixels.height() as usize];
    let smooth_when_small = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
    Some(ctx.load_texture("portrait", ColorImage::from_rgb(size, &pixels), smooth_when_small))
}
