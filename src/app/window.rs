//! Opening the native window.

use std::{error::Error, path::PathBuf, sync::Arc};

use eframe::{NativeOptions, Renderer};
use egui::ViewportBuilder;
use rand::RngExt;

use super::{Bigtop, bigtop::Surroundings, desktop::NativeDesktop};

const APP_ID: &str = "bigtop";

pub(super) fn open(file: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    let viewport = ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title("Bigtop")
        .with_inner_size([1360.0, 860.0])
        .with_min_inner_size([680.0, 460.0]);
    let options = NativeOptions { viewport, renderer: Renderer::Glow, ..NativeOptions::default() };
    let folders =
        directories::ProjectDirs::from("", "", APP_ID).ok_or("there is no home folder")?;
    let surroundings = Surroundings {
        desktop: Arc::new(NativeDesktop),
        own_folder: folders.data_local_dir().into(),
        die: Box::new(|sides| rand::rng().random_range(1..=sides)),
    };
    let create =
        |cc: &eframe::CreationContext<'_>| Ok(Box::new(Bigtop::new(cc, surroundings, file)) as _);
    Ok(eframe::run_native(APP_ID, options, Box::new(create))?)
}
