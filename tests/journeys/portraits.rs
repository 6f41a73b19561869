//! Giving the circus and its performers pictures.

use std::{path::PathBuf, sync::Arc};

use egui::Key;

use crate::{
    sheets::Dropped,
    user::{User, case},
};

impl User {
    pub(crate) fn will_choose_a_picture(&self) -> PathBuf {
        let file = self.will_choose("picture.png");
        image::RgbImage::from_pixel(24, 40, image::Rgb([200, 40, 40])).save(&file).expect("a file");
        file
    }

    pub(crate) fn drop_picture(&mut self, file: PathBuf) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(file)));
        self.settle();
    }
}

#[test]
fn a_picture_is_kept_once_and_leaves_with_its_performer() {
    let mut user = User::opening(&case("opening-night"));
    user.command(Key::Num2);
    user.click("Edit Mordaine the Magician");
    user.will_choose_a_picture();
    user.click("Picture of Mordaine the Magician");
    user.click("Choose a picture…");
    user.sees("Mordaine the Magician has a new picture.");
    user.command(Key::S);

    let mut user = user.relaunch(Some("circus.bigtop"));
    let campaign = user.campaign();
    assert!(campaign["portraits"]["performers"]["mordaine"].is_string());
    assert_eq!(campaign.to_string().matches("data:image/jpeg").count(), 1);
    user.command(Key::Num2);
    user.click("Edit Mordaine the Magician");
    user.click("Delete");
    assert!(user.campaign()["portraits"].is_null());
    user.command(Key::Z);
    assert_eq!(user.campaign(), campaign);
}

#[test]
fn a_dropped_picture_asks_whose_it_is_and_a_bad_one_says_why() {
    let mut user = User::opening(&case("opening-night"));
    let file = user.will_choose_a_picture();
    user.drop_picture(file.clone());
    user.click("Give it to Circus of Wayward Wonders");
    assert!(user.campaign()["portraits"]["circus"].is_string());

    std::fs::write(&file, "not a picture").unwrap();
    user.drop_picture(file);
    user.sees("picture.png: this is not a PNG, JPEG or WebP picture");
}

#[test]
fn a_show_has_a_town_and_a_date() {
    let mut user = User::opening(&case("opening-night"));
    user.click("Rename the show");
    user.fill("Town", "Abberton");
    user.fill("Date", "12 Gozran");
    user.press(Key::Enter);
    user.sees("Abberton · 12 Gozran");
}
