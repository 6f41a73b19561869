//! Getting the library, and what it brings to a sheet.

use std::{path::Path, sync::Arc};

use bigtop::testing::invented_library;
use egui::Key;

use crate::{sheets::Dropped, user::User};

const SEARCH: &str = "Search by name, trait, level or book";

impl User {
    fn drop_zip(&mut self, bytes: &[u8]) {
        let zip = self.path("json-assets.zip");
        std::fs::write(&zip, bytes).expect("a file");
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(zip)));
        self.harness.run_steps(1);
        // The bar of progress repaints for as long as it shows.
        while self.harness.state().is_busy() || self.text().contains("Reading the library") {
            self.harness.run_steps(1);
        }
        self.settle();
    }

    pub(crate) fn get_the_library(&mut self) {
        self.drop_zip(&invented_library());
    }
}

#[test]
fn the_library_is_taken_once_browsed_and_removed() {
    let mut user = User::new();
    user.command(Key::L);
    user.click("Open the download page");
    let page = Path::new("https://github.com/foundryvtt/pf2e/releases");
    assert_eq!(user.harness.state().script().viewed, [page]);
    user.get_the_library();
    user.sees("The library holds 5 spells, 4 feats");

    let mut user = user.relaunch(None);
    user.drop_zip(&invented_library()[..500]);
    user.sees("json-assets.zip: the zip file is cut short; download it again.");
    user.click("OK");
    user.command(Key::L);
    user.fill(SEARCH, "fear");
    user.sees("Critical Success Nothing.");
    user.click("Glitter Gale");
    user.sees("Burning sequins whirl through a 15-foot cone.");
    user.click("Back");
    user.click("Prone");
    user.sees("From the rules");
    user.click("Back");
    user.click("Remove it");
    user.sees("Get the library");
}
