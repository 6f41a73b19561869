//! The work that the benchmarks time.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::Window;
use crate::{
    campaign::{Campaign, History, Procedure, ShowId, ShowTask},
    library::{self, EntryKind, Library, Unpacked, ZIP_NAME, invented},
    rules::{
        Bonus, Keyword, Level, Odds,
        casting::AttackOrSave,
        character::{Ability, Creature, Defence},
        circus::Stretch,
        encounter::{Enemy, Move},
        forecast::Forecaster,
        odds::{Cancel, Goal, Solver},
        search::{Objective, SearchRequest, search},
    },
    storage,
    ui::Screen,
};

const BREATH: &str = "Breath";

/// A campaign, and its last show. Every method starts from the campaign, with nothing cached.
pub struct Case(Campaign);

impl Case {
    /// The campaign in `file`.
    pub fn load(file: &Path) -> Self {
        Self(Campaign::load(file).expect("a campaign").0)
    }

    /// The sample circus, whose PCs have full sheets.
    pub fn sample() -> Self {
        Self(storage::sample())
    }

    /// With seeded variations on its performers, of levels 1 to 4, up to that many in all.
    pub fn grown_to(mut self, performers: usize) -> Self {
        let (mut rng, founders) = (StdRng::seed_from_u64(1), self.0.troupe.clone());
        for founder in founders.iter().cycle().take(performers - founders.len()) {
            let mut newcomer = self.0.copy_of(founder);
            let gained = rng.random_range(0..4);
            newcomer.creature_mut().level = Level::new(newcomer.creature.level.get() + gained);
            for total in newcomer.modifiers.values_mut() {
                *total = Bonus::new(total.get() + gained + rng.random_range(-2..=2));
            }
            self.0.put_performer(newcomer).expect("room");
        }
        self
    }

    /// With that many shows rolled and finished, and the next one planned.
    pub fn after(mut self, shows: usize) -> Self {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..shows {
            let show_id = self.last();
            let whole_show = ShowTask::RollOn(Stretch::Show, None);
            for task in ShowTask::UNATTENDED_START.into_iter().chain([whole_show]) {
                let die = |sides| rng.random_range(1..=sides);
                self.0.play_by_chance(&Procedure::Show(show_id, task), die).expect("a legal show");
            }
            self.0.finish(show_id).expect("a show that is over");
            self.0.add_show(self.0.shows.next_week_of(show_id)).expect("room");
        }
        self
    }

    /// With a fight under way between the party and enough enemies to make that many creatures. The
    /// first PC acts, and has a breath of 20d6.
    pub fn fighting(mut self, creatures: usize) -> Self {
        let (mut encounter, party) = (self.0.encounters.blank(), self.0.area(&[]).scene.members);
        encounter.absent = party.iter().skip(4).map(|member| member.id.clone()).collect();
        for place in 0..creatures - 4 {
            let mut enemy = Creature {
                name: "Tough".into(),
                ..Enemy::ordinary(Level::new(1 + place as i32 % 8))
            };
            enemy.sheet.build.defences.resistances.push(Defence::new("fire", place as i32 % 3 * 5));
            encounter.add(enemy).expect("room");
        }
        let (dice, defence) = ("20d6 fire".parse().ok(), Some(AttackOrSave::BasicReflex));
        let breath = Ability { dice, defence, ..Ability::named(BREATH) };
        self.0.edit_creature(&party[0].id, |pc| pc.sheet.build.feats.push(breath)).expect("a PC");
        let start = Procedure::RollInitiative(
            self.0.encounters.add(encounter).expect("room"),
            Default::default(),
        );
        let mut first = Some(20);
        self.0.play_by_chance(&start, |_| first.take().unwrap_or(1)).expect("a fight");
        self
    }

    /// The mean damage of that breath on everyone in the fight.
    pub fn odds_of_a_breath(&self) -> f64 {
        let area = self.0.area(&[]);
        let everyone: Vec<_> = area.scene.ids().map(Into::into).collect();
        let offer = area.offer(&area.scene.members[0].id, Move::Ability(BREATH.into()), &everyone);
        offer.and_then(|offer| offer.odds).expect("odds").action.harm.expect("its damage").mean
    }

    fn last(&self) -> ShowId {
        self.0.shows.last().expect("a show")
    }

    /// With the last show marked as having none.
    pub fn with_no_event(mut self) -> Self {
        let show_id = self.last();
        self.0.shows.edit(show_id, |show| show.preparation.set_no_event(true)).expect("a plan");
        self
    }

    /// The odds of the plan.
    pub fn odds(&self) -> Odds {
        self.0.odds(self.last(), &Cancel::default()).expect("a legal show")
    }

    /// The mean payout of best play.
    pub fn best_payout(&self) -> f64 {
        let resolved = self.0.resolve(self.last());
        Solver::new(resolved.legal().expect("a legal show"), &Cancel::default())
            .best_value(Goal::Payout)
            .expect("odds")
    }

    /// The forecast's mean profit.
    pub fn forecast(&self) -> f64 {
        self.0.forecast(self.last(), &Cancel::default()).expect("a forecast").mean_profit()
    }

    /// How many places the Opener's card gets a preview for, as it is picked up.
    pub fn previews(&self) -> usize {
        let (circus, cancel, show) =
            (self.0.circus(self.last()), Cancel::default(), &self.0.shows[self.last()]);
        let (from, held) = show.places().next().expect("an Opener");
        Forecaster::new(&circus, &cancel).previews(show, held, &from).len()
    }

    /// The mean profit of the week that the window would plan for it.
    pub fn plan(&self) -> f64 {
        let week = SearchRequest::week(Objective::Profit);
        let request = SearchRequest { spotlight: true, takes_turns: true, ..week };
        let (circus, show) = (self.0.circus(self.last()), &self.0.shows[self.last()]);
        let found = search(&circus, show, &request, &Cancel::default(), &|_, _| {});
        found.expect("a plan").best.figures.profit
    }

    /// The mean gold after that many shows.
    pub fn outlook(&self, shows: usize) -> f64 {
        let outlook = self.0.outlook(shows, &Cancel::default(), &|_| {}).expect("an outlook");
        outlook.shows[shows - 1].gold.mean
    }

    /// Writes it beside the benchmark program, and says where.
    pub fn save(&self) -> PathBuf {
        let file = scratch().with_extension("bigtop");
        let source = storage::Source::as_found(file.clone());
        storage::Archive::new(&scratch()).save(&self.0, &source).expect("a file");
        file
    }

    /// Each call makes one edit and undoes it.
    pub fn editor(self) -> impl FnMut() {
        let mut history = History::new(self.0);
        move || {
            history.edit("Edit", None, |campaign| campaign.set_retired(&"axel".into(), true));
            history.undo().expect("a step");
        }
    }
}

fn scratch() -> PathBuf {
    std::env::current_exe().expect("a program").with_file_name("scratch")
}

/// The whole window at 1920 × 1080, with no graphics card.
pub struct Frames {
    ctx: egui::Context,
    window: Window,
}

impl Frames {
    /// Turns to the screen with this key, and waits until it asks for no more repaints. For show
    /// night, the last show is played as far as its Finale.
    pub fn new(case: &Case, screen: &str) -> Self {
        let (screen, mut campaign) = (Screen::parse(screen).expect("a screen"), case.0.clone());
        let acts = std::iter::repeat_n(ShowTask::RollOn(Stretch::Act, None), 3);
        for task in
            ShowTask::UNATTENDED_START.into_iter().chain(acts).filter(|_| screen == Screen::Night)
        {
            campaign
                .play_by_chance(&Procedure::Show(case.last(), task), |_| 12)
                .expect("a legal show");
        }
        let ctx = egui::Context::default();
        let mut window =
            Window::new(&eframe::CreationContext::_new_kittest(ctx.clone()), &scratch(), None);
        window.app.adopt(campaign, None);
        window.app.workspace.go_to(screen);
        let mut frames = Self { ctx, window };
        let is_idle = (0..200).any(|_| {
            let was_busy = frames.window.is_busy();
            frames.draw();
            std::thread::sleep(std::time::Duration::from_millis(25));
            !(was_busy || frames.window.is_busy() || frames.ctx.has_requested_repaint())
        });
        assert!(is_idle, "{screen} repaints while idle");
        frames
    }

    /// One frame, up to its triangles.
    pub fn draw(&mut self) -> usize {
        let screen_rect =
            Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1080.0)));
        let input = egui::RawInput { screen_rect, ..Default::default() };
        let mut output = self.ctx.run_ui(input, |ui| {
            self.window.tick();
            self.window.app.frame(ui);
        });
        output.textures_delta.clear();
        self.ctx.tessellate(output.shapes, output.pixels_per_point).len()
    }
}

/// A library in a folder of its own, made from a zip that the user has.
pub struct LargeLibrary {
    folder: tempfile::TempDir,
    library: Library,
}

impl LargeLibrary {
    /// The packs of `zip`, repeated under new ids to that many bytes unpacked.
    pub fn repeating(zip: &Path, bytes: usize) -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        let read = library::unpack(zip, folder.path(), &|_| ControlFlow::Continue(()));
        let sample = read.and_then(Unpacked::keep).expect("a library");
        let (mut packs, mut left) = (Vec::new(), bytes);
        let entries = sample.search(EntryKind::ALL, "");
        for (copy, entries) in entries.chunks(1_000).cycle().enumerate() {
            let renumbered = entries.iter().enumerate().map(|(place, entry)| {
                let mut json = entry.json().expect("an entry");
                json["_id"] = format!("{copy:08}{place:08}").into();
                json
            });
            let pack = renumbered.collect::<serde_json::Value>().to_string();
            left = left.saturating_sub(pack.len());
            packs.push((format!("packs/{copy}.json"), pack));
            if left == 0 {
                break;
            }
        }
        let files: Vec<_> = packs.iter().map(|(name, pack)| (&**name, &**pack)).collect();
        std::fs::write(folder.path().join(ZIP_NAME), invented::zipped(&files)).expect("a file");
        let mut large = Self { folder, library: sample };
        large.read();
        large
    }

    /// Reads its zip again.
    pub fn read(&mut self) {
        let folder = self.folder.path();
        let read = library::unpack(&folder.join(ZIP_NAME), folder, &|_| ControlFlow::Continue(()));
        self.library = read.and_then(Unpacked::keep).expect("a library");
    }

    /// What the app does as it starts.
    pub fn open(&self) -> bool {
        Library::open(self.folder.path()).expect("a library").is_empty()
    }

    /// How many feats are found, of which there are the most.
    pub fn search(&self, typed: &str) -> usize {
        self.library.search(&[EntryKind::Feat], typed).len()
    }
}
