//! What a screen may read, and how it asks for changes.

use std::path::PathBuf;

use super::{
    Command, Jobs, LibraryRequest, Screen, chrome::Notice, library::LibraryDialogs,
    rolling::Rolling, sheets::SheetTab, widgets::portrait::PortraitTextures,
};
use crate::{
    campaign::{Campaign, EncounterId, Pictured, Portrait, ShowId},
    library::Library,
    print::{self, Subject},
    rules::{
        action::Target,
        circus::{PerformerId, Show},
    },
};

/// Rolls one die with that many sides.
pub(crate) type Die = Box<dyn FnMut(i32) -> i32>;

/// Names each monitor, in the order that a window picks one by.
pub(crate) type Monitors<'a> = &'a dyn Fn() -> Vec<String>;
/// An edit, which changes nothing if it gives a reason for refusing.
pub(crate) type CampaignEdit = Box<dyn FnOnce(&mut Campaign) -> Result<(), String>>;

/// What an edit returns: nothing, unless it can be refused.
pub(crate) trait Edited {
    fn into_result(self) -> Result<(), String>;
}

impl Edited for () {
    fn into_result(self) -> Result<(), String> {
        Ok(())
    }
}

impl Edited for Result<(), String> {
    fn into_result(self) -> Self {
        self
    }
}

/// Names one show of the campaign as it stands: the key for anything worked out from that show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShowRevision {
    revision: u64,
    show_id: ShowId,
}

/// Something that the user asked for. The app carries it out once the frame is drawn.
pub(crate) enum Request {
    Edit {
        label: String,
        gesture: Option<u64>,
        change: CampaignEdit,
    },
    Command(Command),
    Open(PathBuf),
    Dropped(Vec<PathBuf>),
    ChooseCharacters,
    Library(LibraryRequest),
    ChoosePortrait(Pictured),
    /// Pasted JSON.
    ReadCharacter(String),
    ExportCharacter(PerformerId),
    Notify(Notice),
    Print(Subject, print::Options),
    ExportSpreadsheet(print::Spreadsheet),
    ExportPdf(Subject, print::Options),
}

/// Where the user is. The screens share it, so that one can lead to another.
#[derive(Default)]
pub(crate) struct Selection {
    pub(crate) screen: Screen,
    /// One of the campaign's, whenever it has any.
    pub(crate) show: ShowId,
    pub(super) next_show: Option<ShowId>,
    pub(crate) performer: Option<PerformerId>,
    /// The tab that the performer's sheet is to turn to.
    pub(super) sheet_tab: Option<SheetTab>,
    pub(crate) encounter: Option<EncounterId>,
    /// Those who were just chosen for a harmful move, for the fight to keep as its targets.
    pub(super) aimed_at: Option<Vec<Target>>,
    /// What the print dialog is open for.
    pub(crate) printing: Option<Subject>,
    pub(super) library: LibraryDialogs,
    pub(super) rolling: Option<Rolling>,
    /// A picture that was just read, and whom it was chosen for unless it was dropped.
    pub(super) new_portrait: Option<(Option<Pictured>, Portrait)>,
}

/// A screen draws from a campaign that cannot change under it, and leaves its edits here.
pub(crate) struct AppHandle<'a> {
    pub(crate) campaign: &'a Campaign,
    /// Changes whenever the campaign does: the key for anything cached.
    pub(crate) revision: u64,
    /// Whether files that are dropped on the window reach it.
    pub(crate) takes_drops: bool,
    pub(super) monitors: Monitors<'a>,
    pub(crate) library: &'a Library,
    pub(crate) jobs: &'a Jobs,
    pub(crate) die: &'a mut Die,
    pub(crate) selection: &'a mut Selection,
    pub(super) portraits: &'a PortraitTextures,
    pub(super) requests: &'a mut Vec<Request>,
    /// The widget being typed in or dragged.
    pub(super) gesture: Option<u64>,
}

impl AppHandle<'_> {
    pub(crate) fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Changes the campaign as one undo step, or shows why not. `label` finishes "Undo: …".
    pub(crate) fn edit<R: Edited>(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Campaign) -> R + 'static,
    ) {
        let change = Box::new(|campaign: &mut Campaign| change(campaign).into_result());
        self.request(Request::Edit { label: label.into(), gesture: None, change });
    }

    /// Like [`Self::edit`], but typing on in a field or dragging on adds to the same step.
    pub(crate) fn adjust<R: Edited>(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Campaign) -> R + 'static,
    ) {
        let change = Box::new(|campaign: &mut Campaign| change(campaign).into_result());
        self.request(Request::Edit { label: label.into(), gesture: self.gesture, change });
    }

    /// [`Self::edit`] for the selected show.
    pub(crate) fn edit_show(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Show) + 'static,
    ) {
        let show_id = self.selection.show;
        self.edit(label, move |campaign| campaign.shows.edit(show_id, change));
    }

    /// Lets `form` change a copy of the selected show, and keeps what it changed.
    pub(crate) fn show_form(&mut self, label: &str, form: impl FnOnce(&mut Show)) {
        self.show_form_of(self.selection.show, label, form);
    }

    pub(crate) fn show_form_of(
        &mut self,
        show_id: ShowId,
        label: &str,
        form: impl FnOnce(&mut Show),
    ) {
        let mut draft = Show::clone(&self.campaign.shows[show_id]);
        form(&mut draft);
        if draft != *self.campaign.shows[show_id] {
            self.adjust(label, move |campaign| campaign.shows.edit(show_id, |show| *show = draft));
        }
    }

    pub(crate) fn revision_of(&self, show_id: ShowId) -> ShowRevision {
        ShowRevision { revision: self.revision, show_id }
    }

    /// Of the selected show.
    pub(crate) fn show_revision(&self) -> ShowRevision {
        self.revision_of(self.selection.show)
    }

    /// Lets `form` change a copy of one part of the campaign, and keeps what it changed.
    pub(crate) fn form<T: Clone + PartialEq + 'static, R: Edited>(
        &mut self,
        label: &str,
        current: &T,
        form: impl FnOnce(&mut T),
        put: impl FnOnce(&mut Campaign, T) -> R + 'static,
    ) {
        let mut draft = current.clone();
        form(&mut draft);
        if draft != *current {
            self.adjust(label, |campaign| put(campaign, draft));
        }
    }

    /// Says something at the foot of the window, until the next edit.
    pub(crate) fn notify(&mut self, text: impl Into<String>) {
        self.request(Request::Notify(Notice::plain(text)));
    }

    /// Says what the edit just made has done, and offers to undo it.
    pub(crate) fn notify_with_undo(&mut self, text: impl Into<String>) {
        self.request(Request::Notify(Notice::undoable(text)));
    }

    /// Selects a show from the next frame on, so it may be one that an edit is about to add.
    pub(crate) fn turn_to_show(&mut self, show_id: ShowId) {
        self.selection.next_show = Some(show_id);
    }

    pub(crate) fn open_performer(&mut self, screen: Screen, id: &PerformerId) {
        self.selection.screen = screen;
        self.selection.performer = Some(id.clone());
    }
}
