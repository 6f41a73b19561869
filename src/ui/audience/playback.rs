//! Which slide is up. New ones are run through briefly, and anything else shows at once.

use std::sync::Arc;

use crate::campaign::{AudienceView, Slide, SlideKind};

/// In seconds, like the rest.
const LONGEST_PACE: f64 = 1.5;
/// However much was rolled with one click, the audience has caught up by then.
const LONGEST_RUN: f64 = 8.0;
/// How long the latest slide stays, before the next entrance or the verdict.
const PAUSE: f64 = 6.0;

pub(super) struct Playback {
    view: Arc<AudienceView>,
    /// The slide that the run starts from, and when.
    first: usize,
    since: f64,
    is_animated: bool,
}

/// What to draw now.
pub(super) struct OnScreen<'a> {
    /// With none, the poster.
    pub(super) slide: Option<&'a Slide>,
    /// How far it is through its entry: from 0, and 1 or more once it is at rest.
    pub(super) progress: f32,
    pub(super) next: Option<&'a str>,
    /// Until another slide is due.
    pub(super) seconds_left: Option<f64>,
}

impl Playback {
    pub(super) fn new(view: Arc<AudienceView>, now: f64) -> Self {
        Self { first: view.past.len().saturating_sub(1), view, since: now, is_animated: false }
    }

    pub(super) fn view(&self) -> &AudienceView {
        &self.view
    }

    pub(super) fn update(&mut self, view: Arc<AudienceView>, now: f64, with_motion: bool) {
        if view == self.view && (with_motion || !self.is_animated) {
            return;
        }
        let (old, new) = (&self.view.past, &view.past);
        let is_same = |(old, new): (&Slide, &Slide)| (old.face, &old.who) == (new.face, &new.who);
        let has_gone_on = view.playbill.title == self.view.playbill.title
            && old.len() < new.len()
            && old.iter().zip(new).all(is_same);
        *self = if has_gone_on && with_motion {
            // A die that was just rolled does not wait behind an entrance.
            let first = old.len() + usize::from(new[old.len()].kind == SlideKind::Entrance);
            Self { view, first, since: now, is_animated: true }
        } else {
            Self::new(view, now)
        };
    }

    pub(super) fn showing(&self, now: f64) -> OnScreen<'_> {
        let AudienceView { past, upcoming, next, .. } = &*self.view;
        let (run, elapsed) = (&past[self.first..], now - self.since);
        let pace = LONGEST_PACE.min(LONGEST_RUN / run.len() as f64);
        let place = ((elapsed / pace) as usize).min(run.len().saturating_sub(1));
        let age = elapsed - place as f64 * pace;
        let progress = if self.is_animated { (age / pace) as f32 } else { 1.0 };
        let slide = run.get(place);
        if place + 1 < run.len() {
            return OnScreen { slide, progress, next: None, seconds_left: Some(pace - age) };
        }
        match upcoming {
            Some(upcoming) if slide.is_some() && age < PAUSE => {
                let enters = upcoming.kind == SlideKind::Entrance;
                let next = enters.then_some(upcoming.heading.as_str());
                OnScreen { slide, progress, next, seconds_left: Some(PAUSE - age) }
            }
            Some(upcoming) => {
                let (slide, next) = (Some(upcoming), next.as_deref());
                OnScreen { slide, progress: 1.0, next, seconds_left: None }
            }
            None => OnScreen { slide, progress, next: next.as_deref(), seconds_left: None },
        }
    }
}
