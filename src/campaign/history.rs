use std::collections::VecDeque;

use super::Campaign;

const MOST_UNDO_STEPS: usize = 500;

/// A campaign with its undo and redo steps.
pub(crate) struct History {
    current: Campaign,
    undo: VecDeque<Snapshot>,
    redo: Vec<Snapshot>,
    /// The gesture that made the latest step, while it may still add to it.
    gesture: Option<u64>,
    saved: Option<Campaign>,
    modified: bool,
    revision: u64,
}

struct Snapshot {
    label: String,
    campaign: Campaign,
}

impl History {
    /// Starts from `campaign`, with nothing to lose yet.
    pub(crate) fn new(campaign: Campaign) -> Self {
        Self {
            saved: Some(campaign.clone()),
            current: campaign,
            undo: VecDeque::new(),
            redo: Vec::new(),
            gesture: None,
            modified: false,
            revision: 0,
        }
    }

    pub(crate) fn campaign(&self) -> &Campaign {
        &self.current
    }

    /// Changes whenever the campaign does.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Applies `change` as one undo step, and says whether it changed anything. Changes with the
    /// same label from one `gesture`, such as typing in a field, share a step.
    pub(crate) fn edit(
        &mut self,
        label: &str,
        gesture: Option<u64>,
        change: impl FnOnce(&mut Campaign),
    ) -> bool {
        let before = self.current.clone();
        change(&mut self.current);
        self.current.refresh_standing();
        if self.current == before {
            return false;
        }
        if gesture.is_none() || gesture != self.gesture || self.undo_label() != Some(label) {
            self.undo.push_back(Snapshot { label: label.into(), campaign: before });
            self.undo.drain(..self.undo.len().saturating_sub(MOST_UNDO_STEPS));
        }
        self.redo.clear();
        self.changed(gesture);
        true
    }

    pub(crate) fn undo_label(&self) -> Option<&str> {
        self.undo.back().map(|step| step.label.as_str())
    }

    pub(crate) fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }

    /// Returns the label of the step undone.
    pub(crate) fn undo(&mut self) -> Option<String> {
        let mut step = self.undo.pop_back()?;
        let label = self.swap_with(&mut step);
        self.redo.push(step);
        Some(label)
    }

    /// Returns the label of the step redone.
    pub(crate) fn redo(&mut self) -> Option<String> {
        let mut step = self.redo.pop()?;
        let label = self.swap_with(&mut step);
        self.undo.push_back(step);
        Some(label)
    }

    fn swap_with(&mut self, step: &mut Snapshot) -> String {
        std::mem::swap(&mut self.current, &mut step.campaign);
        self.changed(None);
        step.label.clone()
    }

    /// Compares content, so undoing back to the saved state clears it.
    pub(crate) fn is_modified(&self) -> bool {
        self.modified
    }

    /// Records what is on disk, which is older than the campaign if it was edited during the save.
    /// Returns what was.
    pub(crate) fn mark_saved(&mut self, saved: Option<Campaign>) -> Option<Campaign> {
        let before = std::mem::replace(&mut self.saved, saved);
        self.changed(None);
        before
    }

    fn changed(&mut self, gesture: Option<u64>) {
        self.gesture = gesture;
        self.modified = self.saved.as_ref() != Some(&self.current);
        self.revision += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_gesture_is_one_step_and_undoing_it_clears_modified() {
        let mut history = History::new(Campaign::default());
        for letter in ['a', 'b'] {
            history.edit("Rename", Some(1), |campaign| campaign.name.push(letter));
        }
        history.edit("Rename", Some(2), |campaign| campaign.name.push('c'));
        assert!(!history.edit("Nothing", None, |_| {}));

        history.undo();
        assert_eq!((&*history.campaign().name, history.is_modified()), ("Our circusab", true));
        history.undo();
        assert_eq!((history.undo_label(), history.is_modified()), (None, false));
        history.redo();
        assert_eq!(
            (&*history.campaign().name, history.redo_label()),
            ("Our circusab", Some("Rename"))
        );
    }
}
