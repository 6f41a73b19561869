//! Real dice that are typed in for a procedure that has more to ask.

use crate::{
    campaign::{Campaign, Procedure},
    rules::dice::{Answer, Line, LogEntry},
    ui::{AppHandle, Request},
};

/// They go in the log at once, where they are unsaved work like any other, and outlast a cancel or
/// a crash. The finished procedure takes their place, in the same undo step.
pub(super) struct KeptDice {
    entry: LogEntry,
    gesture: u64,
}

impl KeptDice {
    pub(super) fn update(
        app: &mut AppHandle<'_>,
        play: &Procedure,
        answers: &[Answer],
        story: &[Line],
        earlier: Option<Self>,
    ) -> Option<Self> {
        let has_dice =
            answers.iter().any(|answer| !matches!(answer, Answer::Option(_) | Answer::Options(_)));
        if !app.campaign.anyone_has_real_dice() || !has_dice || story.is_empty() {
            return earlier;
        }
        let entry = app.campaign.unfinished_entry(play, story.to_vec());
        let gesture = earlier.as_ref().map_or(app.revision, |earlier| earlier.gesture);
        let logged = entry.clone();
        edit(app, play.title(), Some(gesture), earlier, |campaign| campaign.log.push(logged));
        Some(Self { entry, gesture })
    }

    /// Plays the whole of `play`, in place of whatever was `kept` for it.
    pub(super) fn finish(
        app: &mut AppHandle<'_>,
        play: Procedure,
        answers: Vec<Answer>,
        kept: Option<Self>,
    ) {
        let gesture = kept.as_ref().map(|kept| kept.gesture);
        edit(app, play.title(), gesture, kept, move |campaign| {
            drop(campaign.play(&play, &answers))
        });
    }

    pub(super) fn withdraw(&self, campaign: &mut Campaign) {
        campaign.log.withdraw(&self.entry);
    }
}

fn edit(
    app: &mut AppHandle<'_>,
    label: String,
    gesture: Option<u64>,
    earlier: Option<KeptDice>,
    change: impl FnOnce(&mut Campaign) + 'static,
) {
    let change = Box::new(move |campaign: &mut Campaign| {
        if let Some(earlier) = earlier {
            earlier.withdraw(campaign);
        }
        change(campaign);
        Ok(())
    });
    app.request(Request::Edit { label, gesture, change });
}
