//! Paints egui's triangles into a picture. The harness's own painter would add a second graphics
//! library to the build, and a graphics driver to the tests.

use std::collections::HashMap;

use egui::{
    ColorImage, Context, FullOutput, ImageData, Pos2, Rect, TextureId, TexturesDelta,
    epaint::{Primitive, Vertex},
    pos2,
};
use egui_kittest::TestRenderer;
use image::{Rgba, RgbaImage};

/// Premultiplied, from 0 to 255. Like egui's own painters, this one mixes in gamma space.
type Colour = [f32; 4];

#[derive(Default)]
pub(crate) struct Painter {
    textures: HashMap<TextureId, RgbaImage>,
}

impl TestRenderer for Painter {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            for change in changes {
                let ImageData::Color(image) = &change.image;
                match change.pos {
                    None => drop(self.textures.insert(id, picture(image))),
                    Some([x, y]) => {
                        let texture = self.textures.get_mut(&id).expect("a texture to patch");
                        image::imageops::replace(texture, &picture(image), x as i64, y as i64);
                    }
                }
            }
        }
        for id in delta.free.drain() {
            self.textures.remove(&id);
        }
    }

    fn render(&mut self, ctx: &Context, output: &FullOutput) -> Result<RgbaImage, String> {
        let scale = ctx.pixels_per_point();
        let window = ctx.content_rect() * scale;
        let mut canvas =
            RgbaImage::new(window.width().round() as u32, window.height().round() as u32);
        for clipped in ctx.tessellate(output.shapes.clone(), scale) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            let (clip, texture) =
                (window.intersect(clipped.clip_rect * scale), &self.textures[&mesh.texture_id]);
            for triangle in mesh.triangles() {
                let corners = triangle.map(|index| mesh.vertices[index as usize]);
                let corners = corners.map(|corner| Vertex { pos: corner.pos * scale, ..corner });
                fill(&mut canvas, clip, corners, texture);
            }
        }
        Ok(canvas)
    }
}

fn picture(image: &ColorImage) -> RgbaImage {
    let [width, height] = image.resolution().map(|side| side as u32);
    RgbaImage::from_raw(width, height, image.as_raw().to_vec()).expect("four bytes a pixel")
}

/// Covers the pixels whose centres are inside, so that triangles which share an edge share none.
fn fill(canvas: &mut RgbaImage, clip: Rect, mut corners: [Vertex; 3], texture: &RgbaImage) {
    corners.sort_by(|one, other| one.pos.y.total_cmp(&other.pos.y));
    let [top, middle, bottom] = corners.map(|corner| corner.pos);
    let twice_the_area = |a: Pos2, b: Pos2, c: Pos2| (b - a).rot90().dot(c - a);
    let whole = twice_the_area(top, middle, bottom);
    let centres = |from: f32, to: f32| (from - 0.5).ceil() as u32..(to - 0.5).ceil() as u32;
    let paint_at = |at: Pos2| {
        let shares = [(middle, bottom), (bottom, top), (top, middle)]
            .map(|(from, to)| twice_the_area(from, to, at) / whole);
        let mix = |part: &dyn Fn(&Vertex) -> f32| {
            part(&corners[0]) * shares[0]
                + part(&corners[1]) * shares[1]
                + part(&corners[2]) * shares[2]
        };
        let texel = sample(texture, pos2(mix(&|corner| corner.uv.x), mix(&|corner| corner.uv.y)));
        std::array::from_fn(|channel| {
            mix(&|corner| corner.color[channel].into()) * texel[channel] / 255.0
        })
    };
    // Nearly all of a screen is flat colour, which need not be mixed for each pixel.
    let is_flat =
        corners.iter().all(|corner| (corner.uv, corner.color) == (corners[0].uv, corners[0].color));
    let flat = is_flat.then(|| paint_at(top));
    for row in centres(top.y.max(clip.top()), bottom.y.min(clip.bottom())) {
        let y = row as f32 + 0.5;
        let cross = |from: Pos2, to: Pos2| egui::remap(y, from.y..=to.y, from.x..=to.x);
        let (long, short) = (
            cross(top, bottom),
            if y < middle.y { cross(top, middle) } else { cross(middle, bottom) },
        );
        for column in centres(long.min(short).max(clip.left()), long.max(short).min(clip.right())) {
            let paint = flat.unwrap_or_else(|| paint_at(pos2(column as f32 + 0.5, y)));
            blend(canvas.get_pixel_mut(column, row), paint);
        }
    }
}

fn sample(texture: &RgbaImage, at: Pos2) -> Colour {
    let (x, y) = (at.x * texture.width() as f32 - 0.5, at.y * texture.height() as f32 - 0.5);
    let (x, y) =
        (x.clamp(0.0, texture.width() as f32 - 1.0), y.clamp(0.0, texture.height() as f32 - 1.0));
    image::imageops::interpolate_bilinear(texture, x, y)
        .map_or([0.0; 4], |texel| texel.0.map(f32::from))
}

fn blend(Rgba(pixel): &mut Rgba<u8>, paint: Colour) {
    let kept = 1.0 - paint[3] / 255.0;
    for channel in 0..4 {
        pixel[channel] = (paint[channel] + f32::from(pixel[channel]) * kept + 0.5) as u8;
    }
}
