//! Opening the native window.

use std::{
    cell::Cell,
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};

use eframe::{CreationContext, NativeOptions};
use egui::{IconData, Vec2, ViewportBuilder, ViewportCommand, vec2};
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
const FIRST_SIZE: Vec2 = vec2(1360.0, 860.0);
/// For the window's frame and title bar, and a task bar or a dock.
const AROUND_THE_WINDOW: Vec2 = vec2(20.0, 120.0);

pub(super) fn open(file: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    journal::start();
    let own_folder = storage::own_folder();
    Ok(crash::guard(&own_folder, message_box, |has_opened| run(&own_folder, file, has_opened))?)
}

fn run(own_folder: &Path, file: Option<PathBuf>, has_opened: &Cell<bool>) -> Result<(), String> {
    let viewport = ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title("Bigtop")
        .with_icon(icon())
        .with_inner_size(FIRST_SIZE)
        .with_min_inner_size(SMALLEST_WINDOW);
    // Otherwise a copy with a folder of its own would reopen another copy's last file.
    let persistence_path = storage::chosen_folder().map(|folder| folder.join("app.ron"));
    let options = NativeOptions { viewport, persistence_path, ..NativeOptions::default() };
    platform::prepare();
    let create = |cc: &CreationContext<'_>| {
        has_opened.set(true);
        fit_the_first_window(cc);
        Ok(Box::new(Bigtop::new(cc.egui_ctx.clone(), environment(cc, own_folder), file)) as _)
    };
    eframe::run_native(APP_ID, options, Box::new(create)).map_err(|error| error.to_string())
}

/// eframe holds a window to its monitor's size, which leaves the foot under the task bar. Only the
/// system knows how much room there is, so on a small screen the window starts maximised.
fn fit_the_first_window(cc: &CreationContext<'_>) {
    let has_run_before = cc.storage.is_some_and(|it| it.get_string(eframe::APP_KEY).is_some());
    let monitor = cc.winit_window().and_then(|window| window.current_monitor());
    let Some(monitor) = monitor.filter(|_| !has_run_before) else { return };
    let screen = monitor.size().to_logical::<f32>(monitor.scale_factor());
    if let Some(size) = size_to_fit(vec2(screen.width, screen.height)) {
        cc.egui_ctx.send_viewport_cmd(ViewportCommand::InnerSize(size));
        cc.egui_ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
}

/// `None` if the usual size fits.
fn size_to_fit(screen: Vec2) -> Option<Vec2> {
    let size = FIRST_SIZE.min(screen - AROUND_THE_WINDOW).max(SMALLEST_WINDOW);
    (size != FIRST_SIZE).then_some(size)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_fits_a_1080p_laptop_at_any_scale() {
        assert_eq!(
            [1.0, 1.25, 1.5].map(|scale| size_to_fit(vec2(1920.0, 1080.0) / scale)),
            [None, Some(vec2(1360.0, 744.0)), Some(vec2(1260.0, 600.0))]
        );
    }
}
