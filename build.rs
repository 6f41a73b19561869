//! Draws the icon for the window, and gives the Windows program its icon and version.

use std::{
    env,
    error::Error,
    fs::{self, File},
    path::{Path, PathBuf},
};

use ico::{IconDir, IconDirEntry, IconImage, ResourceType};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Options, Resolvers, Tree},
};

const DRAWING: &str = "assets/icon.svg";
const WINDOW_SIZE: u32 = 256;
const WINDOWS_SIZES: [u32; 7] = [16, 20, 24, 32, 48, 64, 256];

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    println!("cargo::rerun-if-changed={DRAWING}");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    let drawing = Tree::from_data(&fs::read(DRAWING)?, &Options::default(), &Resolvers::default())?;
    draw(&drawing, WINDOW_SIZE)?.write_png(File::create(out.join("icon.png"))?)?;
    // `cfg!(windows)` would be about the machine that builds, not the one that runs.
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_resources(&drawing, &out.join("icon.ico"))?;
    }
    Ok(())
}

fn draw(drawing: &Tree, size: u32) -> Outcome<IconImage> {
    let mut picture = Pixmap::new(size, size).ok_or("an icon cannot be empty")?;
    let scale = size as f32 / drawing.size().width();
    resvg::render(drawing, Transform::from_scale(scale, scale), &mut picture.as_mut());
    Ok(IconImage::from_rgba_data(size, size, picture.take_demultiplied()))
}

/// The version numbers come from `Cargo.toml`.
fn embed_resources(drawing: &Tree, file: &Path) -> Outcome {
    let mut icon = IconDir::new(ResourceType::Icon);
    for size in WINDOWS_SIZES {
        icon.add_entry(IconDirEntry::encode(&draw(drawing, size)?)?);
    }
    icon.write(File::create(file)?)?;
    winresource::WindowsResource::new()
        .set_icon(file.to_str().ok_or("the build folder's path is not Unicode")?)
        .set("ProductName", "Bigtop")
        .set("FileDescription", "Bigtop")
        .set("OriginalFilename", "bigtop.exe")
        .compile()?;
    Ok(())
}
