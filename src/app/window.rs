//! Opening the native window.

use std::{error::Error, path::PathBuf, sync::Arc};

use eframe::{NativeOptions, Renderer};
use egui::{IconData, ViewportBuilder};
use rand::RngExt;

use super::{
    Bigtop,
    bigtop::Environment,
    crash,
    desktop::{NativeDesktop, message_box},
    journal, platform,
};
use crate::storage;

/// The name of the menu entry too, which is how a Linux desktop finds the window's icon.
const APP_ID: &str = "bigtop";

pub(super) fn open(file: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    journal::start();
    let own_folder = storage::own_folder();
    let environment = Environment {
        desktop: Arc::new(NativeDesktop),
        own_folder: own_folder.clone(),
        die: Box::new(|sides| rand::rng().random_range(1..=sides)),
    };
    Ok(crash::guard(&own_folder, message_box, || run(environment, file))?)
}

fn run(environment: Environment, file: Option<PathBuf>) -> Result<(), String> {
    let viewport = ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title("Bigtop")
        .with_icon(icon())
        .with_inner_size([1360.0, 860.0])
        .with_min_inner_size([680.0, 460.0]);
    let options = NativeOptions { viewport, renderer: Renderer::Glow, ..NativeOptions::default() };
    platform::take_double_clicks();
    let create =
        |cc: &eframe::CreationContext<'_>| Ok(Box::new(Bigtop::new(cc, environment, file)) as _);
    eframe::run_native(APP_ID, options, Box::new(create)).map_err(|error| error.to_string())
}

/// `build.rs` draws it from `assets/icon.svg`.
fn icon() -> IconData {
    let png = include_bytes!(concat!(env!("OUT_DIR"), "/icon.png"));
    eframe::icon_data::from_png_bytes(png).expect("the build wrote a valid picture")
}
