//! The screens. They draw from the campaign, ask `rules`, and leave [`Request`]s for the app.

mod app_handle;
mod audience;
mod background;
mod casting;
mod chrome;
mod command;
mod creature;
mod encounter;
mod event_answer;
mod keyboard;
mod library;
mod night;
mod open_sheet;
mod planner;
mod portraits;
mod rolling;
mod roster;
mod rulebook;
mod season;
mod sheets;
mod show_picker;
pub(crate) mod theme;
mod widgets;

use std::path::PathBuf;

use egui::{Ui, Vec2};

use self::{
    app_handle::{AppHandle, Monitors, Selection, ShowRevision},
    chrome::{Help, PrintDialog},
    keyboard::Keyboard,
    library::{LibraryDialogs, LookUp, Overview},
    widgets::{dialog, portrait::PortraitTextures},
};
pub(crate) use self::{
    app_handle::{Die, Request},
    background::{Job, Jobs},
    chrome::{Notice, PathDialog, Reply, VersionRow, versions_dialog},
    command::Command,
    library::{LibraryRequest, reading_dialog},
    widgets::dialog::alert,
};
use crate::{
    campaign::{Arrival, Campaign, History, Pictured, Portrait},
    library::Library,
    print::{self, Subject},
    rules::{keywords, words::Number},
};

/// The least that the screens are laid out for, in points: 1024 × 700 at 150%.
pub(crate) const SMALLEST_WINDOW: Vec2 = Vec2::new(680.0, 460.0);

keywords! {
    #[derive(Default)]
    pub(crate) enum Screen: "a screen" {
        #[default]
        Planner = "planner", "Planner";
        Roster = "roster", "Roster";
        Sheets = "sheets", "Sheets";
        Encounter = "encounter", "Encounter";
        Night = "night", "Show night";
        Season = "season", "Season";
        Rules = "rules", "Rules";
    }
}

impl Screen {
    /// A character file has no circus to plan for.
    fn suits(self, campaign: &Campaign) -> bool {
        !campaign.is_character_file() || matches!(self, Self::Sheets | Self::Rules)
    }
}

/// What the app knows and the window shows.
pub(crate) struct View<'a> {
    /// `None` until a campaign is open.
    pub(crate) history: Option<&'a History>,
    pub(crate) has_file: bool,
    pub(crate) takes_drops: bool,
    pub(crate) library: &'a Library,
    pub(crate) monitors: Monitors<'a>,
    pub(crate) recent: &'a [PathBuf],
    pub(crate) print_options: &'a mut print::Options,
}

impl View<'_> {
    /// `16 gp · Prestige 3 · Saved`.
    fn status(&self) -> Option<String> {
        let (history, campaign) = (self.history?, self.history?.campaign());
        let saved = if self.has_file && !history.is_modified() { "Saved" } else { "Not saved" };
        if campaign.is_character_file() {
            return Some(format!("Character file · {saved}"));
        }
        let (gold, prestige) = (Number(campaign.books().gold()), campaign.books().prestige());
        Some(format!("{gold} gp · Prestige {prestige} · {saved}"))
    }
}

/// Everything in the window.
pub(crate) struct Workspace {
    jobs: Jobs,
    die: Die,
    screens: Screens,
    keyboard: Keyboard,
    notice: Option<Notice>,
    help: Option<Help>,
    library: Option<Overview>,
    look_up: Option<LookUp>,
    print_dialog: PrintDialog,
}

/// What the screens remember about the open campaign.
#[derive(Default)]
struct Screens {
    selection: Selection,
    portraits: PortraitTextures,
    planner: planner::Planner,
    roster: roster::Roster,
    sheets: sheets::Sheets,
    encounter: encounter::EncounterScreen,
    audience: audience::AudienceWindow,
    night: night::ShowNight,
    season: season::Season,
    rulebook: rulebook::Rulebook,
}

impl Workspace {
    pub(crate) fn new(jobs: Jobs, die: Die) -> Self {
        Self {
            jobs,
            die,
            screens: Screens::default(),
            keyboard: Keyboard::default(),
            notice: None,
            help: None,
            library: None,
            look_up: None,
            print_dialog: PrintDialog::default(),
        }
    }

    /// Forgets the last campaign, and turns to this one's fight or show under way, or its next show.
    pub(crate) fn turn_to(&mut self, campaign: &Campaign) {
        self.screens = Screens::default();
        let (shows, under_way) = (&campaign.shows, campaign.shows.under_way());
        let selection = &mut self.screens.selection;
        selection.show = under_way.or(shows.next()).or(shows.last()).unwrap_or_default();
        selection.screen = match (campaign.encounters.under_way(), under_way) {
            (Some(_), _) => Screen::Encounter,
            (None, Some(_)) => Screen::Night,
            (None, None) => Screen::Planner,
        };
        self.notice = None;
    }

    /// Shows each character read, or the reason why it was not, over a screen that can import.
    pub(crate) fn preview_import(
        &mut self,
        campaign: &Campaign,
        read: Vec<Result<Arrival, String>>,
    ) {
        if !matches!(self.screens.selection.screen, Screen::Roster | Screen::Encounter) {
            self.screens.selection.screen = Screen::Sheets;
        }
        self.screens.sheets.preview(campaign, read, self.screens.selection.screen);
    }

    /// With no one `pictured`, the screen that is open decides whose it is, or asks.
    pub(crate) fn offer_portrait(&mut self, pictured: Option<Pictured>, portrait: Portrait) {
        self.screens.selection.new_portrait = Some((pictured, portrait));
    }

    /// Previews what a new `library` adds to the sheets, if anything.
    pub(crate) fn offer_to_fill_in(&mut self, campaign: &Campaign, library: &Library) {
        let everyone = campaign.troupe.iter().map(|performer| performer.id.clone()).collect();
        self.screens.selection.library.offer_to_fill_in(everyone, library);
        self.library = None;
    }

    pub(crate) fn go_to(&mut self, screen: Screen) {
        (self.screens.selection.screen, self.notice) = (screen, None);
    }

    pub(crate) fn set_notice(&mut self, notice: Option<Notice>) {
        self.notice = notice;
    }

    /// Draws one frame, and returns what the app has to do about it.
    pub(crate) fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Vec<Request> {
        let mut requests = Vec::new();
        let in_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        self.keyboard.begin_frame(ui, view.history.map(|_| self.screens.selection.screen));
        let pressed = Command::pressed(ui, |command| !in_dialog || command.works_in_a_dialog());
        chrome::menus(ui, view, &mut requests);
        match view.history {
            Some(history) => self.campaign(ui, history, view, &mut requests),
            None => chrome::welcome(ui, view.recent, &mut requests),
        }
        dialog::keep_open(&mut self.notice, |notice| notice.show(ui, &mut requests));
        dialog::keep_open(&mut self.help, |help| help.show(ui));
        self.library_dialogs(ui, view.library, &mut requests);
        self.keyboard.end_frame(ui);
        // After the edits, which were made against the campaign as it was drawn.
        requests.extend(pressed.into_iter().map(Request::Command));

        let campaign = view.history.map(History::campaign);
        requests.retain(|request| match request {
            Request::Command(command) => !self.obey(*command, ui, campaign),
            _ => true,
        });
        requests
    }

    fn library_dialogs(&mut self, ui: &Ui, library: &Library, requests: &mut Vec<Request>) {
        dialog::keep_open(&mut self.library, |open| open.show(ui, library, &self.jobs, requests));
        dialog::keep_open(&mut self.look_up, |open| open.show(ui, library, &self.jobs, requests));
        if let Some(name) = widgets::prose::followed(ui) {
            self.look_up = Some(LookUp::new(name));
            ui.request_repaint();
        }
    }

    fn campaign(
        &mut self,
        ui: &mut Ui,
        history: &History,
        view: &mut View<'_>,
        requests: &mut Vec<Request>,
    ) {
        let Screens {
            selection,
            portraits,
            planner,
            roster,
            sheets,
            encounter,
            audience,
            night,
            season,
            rulebook,
        } = &mut self.screens;
        let campaign = history.campaign();
        if !selection.screen.suits(campaign) {
            selection.screen = Screen::Sheets;
        }
        let show = selection.next_show.take().unwrap_or(selection.show);
        selection.show = campaign.shows.nearest(show).unwrap_or_default();
        let gesture = ui.ctx().dragged_id().or_else(|| ui.memory(egui::Memory::focused));
        portraits.update(ui, &self.jobs, &campaign.portraits);
        let app = &mut AppHandle {
            campaign,
            revision: history.revision(),
            takes_drops: view.takes_drops,
            monitors: view.monitors,
            library: view.library,
            jobs: &self.jobs,
            die: &mut self.die,
            selection,
            portraits,
            requests,
            gesture: gesture.map(|id| id.value()),
        };
        chrome::banner(ui, app, view);
        match app.selection.screen {
            Screen::Planner => planner.show(ui, app),
            Screen::Roster => roster.show(ui, app),
            Screen::Sheets => sheets.show(ui, app),
            Screen::Encounter => encounter.show(ui, app, audience),
            Screen::Night => night.show(ui, app, audience),
            Screen::Season => season.show(ui, app),
            Screen::Rules => rulebook.show(ui, app),
        }
        if app.selection.screen != Screen::Season {
            season.out_of_sight();
        }
        if matches!(app.selection.screen, Screen::Roster | Screen::Sheets | Screen::Encounter) {
            sheets.show_import(ui, app);
        }
        if let Some(topic) = widgets::rule::wanted(ui) {
            rulebook.turn_to(topic);
            app.selection.screen = Screen::Rules;
        }
        LibraryDialogs::show(ui, app);
        rolling::dialog(ui, app);
        portraits::place_new(ui, app);
        self.print_dialog.show(ui, app, view.print_options);
        audience.show(ui, app, night.sent_on(app));
    }

    /// Carries out a command that concerns only the window, and says whether this was one.
    fn obey(&mut self, command: Command, ctx: &egui::Context, campaign: Option<&Campaign>) -> bool {
        let selection = &mut self.screens.selection;
        match (command, campaign) {
            (_, None) if command.needs_a_campaign() => {}
            (Command::GoTo(screen), _) => self.go_to(screen),
            (Command::Print, Some(campaign)) => {
                selection.printing = printable(selection, campaign);
                if selection.printing.is_none() {
                    self.notice = Some(Notice::plain("There is nothing to print yet."));
                }
            }
            (Command::Library, _) => self.library = Some(Overview::new()),
            (Command::Audience, _) => self.screens.audience.toggle(),
            (Command::ZoomIn, _) if has_room_to_zoom_in(ctx) => egui::gui_zoom::zoom_in(ctx),
            (Command::ZoomIn, _) => {
                self.notice = Some(Notice::plain("Make the window larger to zoom in further."));
            }
            (Command::ZoomOut, _) => egui::gui_zoom::zoom_out(ctx),
            (Command::ActualSize, _) => ctx.set_zoom_factor(1.0),
            (Command::Shortcuts, _) => self.help = Some(Help::Shortcuts),
            (Command::About, _) => self.help = Some(Help::About),
            _ => return false,
        }
        ctx.request_repaint();
        true
    }
}

fn has_room_to_zoom_in(ctx: &egui::Context) -> bool {
    const STEP: f32 = 0.1;
    let zoom = ctx.zoom_factor();
    let room = ctx.content_rect().size() * zoom / (zoom + STEP);
    zoom < 1.0 || (room - SMALLEST_WINDOW).min_elem() >= 0.0
}

/// What Print means on the screen that is showing.
fn printable(selection: &Selection, campaign: &Campaign) -> Option<Subject> {
    if selection.screen == Screen::Sheets {
        return selection.performer.clone().map(Subject::Sheet);
    }
    if selection.screen == Screen::Encounter {
        return selection.encounter.map(Subject::Encounter);
    }
    Subject::of_show(campaign, selection.show)
}
