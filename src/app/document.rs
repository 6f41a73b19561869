use egui::Context;

use crate::{
    campaign::{Campaign, History},
    storage::{Source, Unsaved, Watch},
};

/// The open campaign.
pub(super) struct Document {
    pub(super) history: History,
    /// `None` until it is first saved.
    file: Option<(Source, Watch)>,
    /// The revision that the recovery copy was last brought up to.
    pub(super) protected: Option<u64>,
}

impl Document {
    pub(super) fn new(ctx: &Context, campaign: Campaign, source: Option<Source>) -> Self {
        let file = source.map(|source| watched(ctx, source));
        Self { history: History::new(campaign), file, protected: None }
    }

    pub(super) fn source(&self) -> Option<&Source> {
        self.file.as_ref().map(|(source, _)| source)
    }

    /// Records that the campaign's file is now `source`, which holds `campaign`.
    pub(super) fn mark_saved(&mut self, ctx: &Context, campaign: Campaign, source: Source) {
        self.history.mark_saved(Some(campaign));
        self.file = Some(watched(ctx, source));
    }

    /// Says so once for each change.
    pub(super) fn changed_on_disk(&self) -> bool {
        self.file.as_ref().is_some_and(|(_, watch)| watch.has_news())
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
