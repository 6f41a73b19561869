use egui::Context;

use crate::{
    campaign::{Campaign, History},
    storage::{FileState, Source, Unsaved, Watch},
};

/// The open campaign.
pub(super) struct Document {
    pub(super) history: History,
    /// `None` until it is first saved.
    file: Option<(Source, Watch)>,
    /// What the file held, for as long as it is gone or holds something else.
    displaced: Option<Campaign>,
    /// The revision that the recovery copy was last brought up to.
    pub(super) protected: Option<u64>,
}

impl Document {
    pub(super) fn new(ctx: &Context, campaign: Campaign, source: Option<Source>) -> Self {
        let file = source.map(|source| watched(ctx, source));
        Self { history: History::new(campaign), file, displaced: None, protected: None }
    }

    pub(super) fn source(&self) -> Option<&Source> {
        self.file.as_ref().map(|(source, _)| source)
    }

    /// Records that the campaign's file is now `source`, which holds `campaign`.
    pub(super) fn mark_saved(&mut self, ctx: &Context, campaign: Campaign, source: Source) {
        self.history.mark_saved(Some(campaign));
        self.file = Some(watched(ctx, source));
        self.displaced = None;
    }

    /// Says once what has become of the file. Nothing counts as saved while it is not as seen.
    pub(super) fn take_news(&mut self) -> Option<FileState> {
        let state = self.file.as_ref()?.1.news()?;
        if state == FileState::AsSeen {
            self.history.mark_saved(self.displaced.take());
        } else if let Some(saved) = self.history.mark_saved(None) {
            self.displaced = Some(saved);
        }
        Some(state)
    }

    /// Whether the campaign differs from what the file held when it was last seen.
    pub(super) fn has_own_changes(&self) -> bool {
        match &self.displaced {
            Some(saved) => saved != self.history.campaign(),
            None => self.history.is_modified(),
        }
    }

    /// What would be lost if the app stopped now.
    pub(super) fn unsaved(&self) -> Option<Unsaved> {
        self.history.is_modified().then(|| Unsaved {
            campaign: self.history.campaign().clone(),
            source: self.source().cloned(),
        })
    }

    /// What the title bar calls it.
    pub(super) fn title(&self) -> String {
        let name = match self.source() {
            Some(source) => super::words::file_name(&source.path),
            None => self.history.campaign().name.clone(),
        };
        let mark = if self.history.is_modified() { "• " } else { "" };
        format!("{mark}{}", name.replace(char::is_control, " "))
    }
}

fn watched(ctx: &Context, source: Source) -> (Source, Watch) {
    let ctx = ctx.clone();
    let watch = source.watch(move || ctx.request_repaint());
    (source, watch)
}
