//! Whole journeys, through the real UI and the real binary. They share one program, since
//! linking takes longer than running them.

mod architecture;
mod audience;
mod casting;
mod character_file;
mod characters;
mod commands;
mod encounter;
mod fight;
mod fight_by_keyboard;
mod files;
mod imports;
mod keyboard;
#[cfg(target_os = "linux")]
mod kills;
mod layout;
mod library;
mod mishaps;
mod painter;
mod paper;
mod pictures;
mod planning;
mod portraits;
mod roster;
mod safety;
mod season;
mod secrets;
mod sheets;
mod show_night;
mod tour;
mod user;
mod weeks;
