//! Opening the native window.

use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};

use eframe::{CreationContext, NativeOptions};
use egui::{IconData, ViewportBuilder};
use rand::RngExt;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::{
    Bigtop,
    bigtop::Environment,
    crash,
    desktop::{NativeDesktop, message_box},
    journal, platform,
};
use crate::{
    storage::{self, Prints},
    ui::SMALLEST_WINDOW,
};

/// The name of the menu entry too, which is how a Linux desktop finds the window's icon.
const APP_ID: &str = "bigtop";

pub(super) fn open(file: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    journal::start();
    let own_folder = storage::own_folder();
    Ok(crash::guard(&own_folder, message_box, || run(&own_folder, file))?)
}

fn run(own_folder: &Path, file: Option<PathBuf>) -> Result<(), String> {
    let viewport = ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title("Bigtop")
        .with_icon(icon())
        .with_inner_size([1360.0, 860.0])
        .with_min_inner_size(SMALLEST_WINDOW);
    let options = NativeOptions { viewport, ..NativeOptions::default() };
    platform::prepare();
    let create = |cc: &CreationContext<'_>| {
        Ok(Box::new(Bigtop::new(cc.egui_ctx.clone(), environment(cc, own_folder), file)) as _)
    };
    eframe::run_native(APP_ID, options, Box::new(create)).map_err(|error| error.to_string())
}

fn environment(cc: &CreationContext<'_>, own_folder: &Path) -> Environment {
    let stored = cc.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
    let display = cc.display_handle().map(|display| display.as_raw());
    Environment {
        desktop: Arc::new(NativeDesktop { window: cc.winit_window().cloned() }),
        own_folder: own_folder.into(),
        prints: Prints::for_the_viewer(own_folder),
        preferences: stored.unwrap_or_default(),
        // winit passes on no dropped files there.
        takes_drops: !matches!(display, Ok(RawDisplayHandle::Wayland(_))),
        monitors: monitors(cc),
        die: Box::new(|sides| rand::rng().random_range(1..=sides)),
    }
}

fn monitors(cc: &CreationContext<'_>) -> Box<dyn Fn() -> Vec<String>> {
    let window = cc.winit_window().cloned();
    Box::new(move || {
        let Some(window) = &window else { return Vec::new() };
        let ours = window.current_monitor();
        let names = (1..).zip(window.available_monitors()).map(|(number, monitor)| {
            let size = monitor.size();
            let place = if ours == Some(monitor) { ", this one" } else { "" };
            format!("monitor {number} ({} × {}{place})", size.width, size.height)
        });
        names.collect()
    })
}

/// `build.rs` draws it from `assets/icon.svg`.
fn icon() -> IconData {
    let png = include_bytes!(concat!(env!("OUT_DIR"), "/icon.png"));
    eframe::icon_data::from_png_bytes(png).expect("the build wrote a valid picture")
}
