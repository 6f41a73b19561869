//! All that the audience's window is told. It holds no note, hint or odds, and no DC that is hidden.

use std::sync::Arc;

use super::{ForPlayers, Playbill, highlights::Share};
use crate::{
    campaign::{ResolvedShow, ShowId},
    rules::{
        Degree, Face,
        circus::{
            Act, Effect, Gain, LineKind, Member, RolledDie, Scores, ShowOutcome, Slot, StoryLine,
            Verdict,
        },
        words::{Number, Signed, capitalised, join},
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AudienceView {
    pub(crate) playbill: Playbill,
    /// What has happened, in order.
    pub(crate) past: Vec<Slide>,
    /// What to turn to once the latest has been seen: the next entrance, or the verdict.
    pub(crate) upcoming: Option<Slide>,
    /// Whose trick follows the one in the ring.
    pub(crate) next: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SlideKind {
    Event,
    Entrance,
    Roll,
    Clowns,
    Injury,
    ActBonus,
    Verdict,
}

/// One moment of a show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slide {
    pub(crate) kind: SlideKind,
    /// `None` once the show is over.
    pub(crate) act: Option<Act>,
    pub(crate) who: Option<Arc<Member>>,
    pub(crate) heading: String,
    pub(crate) caption: String,
    pub(crate) face: Option<Face>,
    pub(crate) result: String,
    /// How good the `result` is, if it is good or bad.
    pub(crate) degree: Option<Degree>,
    pub(crate) detail: String,
    pub(crate) gain: Gain,
    pub(crate) scores: Scores,
}

impl Slide {
    fn new(kind: SlideKind, act: Option<Act>, scores: Scores) -> Self {
        Self {
            kind,
            act,
            who: None,
            heading: String::new(),
            caption: String::new(),
            face: None,
            result: String::new(),
            degree: None,
            detail: String::new(),
            gain: Gain::default(),
            scores,
        }
    }

    fn entrance(member: &Arc<Member>, act: Act, scores: Scores) -> Self {
        Self {
            who: Some(Arc::clone(member)),
            heading: member.name.clone(),
            caption: member.trick_name().into(),
            result: "Into the ring!".into(),
            ..Self::new(SlideKind::Entrance, Some(act), scores)
        }
    }
}

impl ForPlayers<'_> {
    /// `sent_on` is the trick that goes on next, if the GM has changed the order.
    pub(crate) fn audience_view(self, show_id: ShowId, sent_on: Option<Slot>) -> AudienceView {
        let resolved = self.campaign.resolve(show_id);
        let ResolvedShow { show, bill, .. } = &resolved;
        let playbill = self.playbill(&resolved);
        let mut view = AudienceView { playbill, past: Vec::new(), upcoming: None, next: None };
        let Some(night) = &show.night else { return view };

        let replay = night.replay(bill);
        let story = replay.story(bill);
        view.past = self.event_slides(&resolved);
        let mut in_the_ring = None;
        for line in &story {
            if let Some(slot) = line.slot.filter(|_| line.die.is_some())
                && in_the_ring != Some(slot)
            {
                in_the_ring = Some(slot);
                let before = view.past.last().map_or(bill.start.known(), |slide| slide.scores);
                view.past.push(Slide::entrance(&bill[slot].member, line.act, before));
            }
            match (self.slide_for(line), view.past.last_mut()) {
                (Some(slide), _) => view.past.push(slide),
                (None, Some(last)) => {
                    (last.gain, last.scores) = (last.gain + line.gain, line.scores)
                }
                (None, None) => {}
            }
        }

        let (state, scores) = (&replay.now.state, replay.now.scores);
        let planned = bill.planned_move(state).and_then(|planned| state.slot_for(planned));
        if let Some(verdict) = show.verdict() {
            view.past.push(verdict_slide(verdict, &story, scores));
        } else if let Some(slot) = sent_on.or(planned) {
            let waiting = Slot::all().filter(|&other| other != slot && state.is_waiting(other));
            view.next = waiting.map(|slot| bill[slot].member.name.clone()).next();
            if in_the_ring != Some(slot) {
                view.upcoming = Some(Slide::entrance(&bill[slot].member, slot.act(), scores));
            }
        } else {
            view.upcoming =
                night.judge(show).map(|verdict| verdict_slide(&verdict, &story, scores));
        }
        view
    }

    fn event_slides(self, resolved: &ResolvedShow) -> Vec<Slide> {
        let ResolvedShow { show, context, bill, .. } = resolved;
        let is_told = |effect: &&Effect| self.are_told_of(effect);
        let influences = context.influences_on(show);
        let events =
            influences.iter().filter(|source| self.campaign.tables.event(&source.id).is_some());
        let slides = events.map(|event| {
            let consequences = context.effects_by_name(show, event.effects.iter().filter(is_told));
            Slide {
                heading: format!("{}!", event.name),
                caption: "Before the show".into(),
                detail: join(consequences.iter().map(|clause| capitalised(clause)), "\n"),
                ..Slide::new(SlideKind::Event, bill.opening().act(), bill.start.known())
            }
        });
        slides.collect()
    }

    /// `None` for a line that only moves the scores.
    fn slide_for(self, line: &StoryLine) -> Option<Slide> {
        let who = line.who.as_ref()?;
        let slide = Slide {
            who: Some(Arc::clone(who)),
            heading: who.name.clone(),
            caption: who.trick_name().into(),
            gain: line.gain,
            ..Slide::new(SlideKind::Roll, Some(line.act), line.scores)
        };
        match (line.kind, &line.die) {
            (_, Some(die)) => Some(self.roll_slide(line, die, slide)),
            (LineKind::Clowns(lifted), _) => Some(Slide {
                kind: SlideKind::Clowns,
                heading: "Send in the clowns!".into(),
                caption: format!("To the rescue of {}", who.name),
                result: format!("Now a {}", lifted.to_string().to_lowercase()),
                degree: Some(lifted),
                ..slide
            }),
            (LineKind::ActBonus, _) if line.gain.excitement > 0 => Some(Slide {
                kind: SlideKind::ActBonus,
                result: "The crowd roars!".into(),
                degree: Some(Degree::Success),
                detail: format!("The {}’s bonus", line.act),
                ..slide
            }),
            _ => None,
        }
    }

    fn roll_slide(self, line: &StoryLine, die: &RolledDie, mut slide: Slide) -> Slide {
        slide.face = Some(die.face);
        slide.detail = format!("{} {}", die.check, Number(die.total()));
        if !self.campaign.hide_dcs {
            slide.detail += &format!(" against DC {}", Number(die.roll.dc.total()));
        }
        if die.rerolled_from.is_some() {
            slide.detail += ", with a Hero Point";
        }
        if line.kind == LineKind::Support {
            slide.caption.clone_from(&line.what);
        }
        let (kind, result, degree) = match (line.kind, die.degree) {
            _ if line.injures() => (SlideKind::Injury, "Injured!".into(), Degree::CriticalFailure),
            (LineKind::InjuryCheck, _) => (SlideKind::Roll, "Unhurt!".into(), Degree::Success),
            (_, degree @ (Degree::CriticalSuccess | Degree::CriticalFailure)) => {
                (SlideKind::Roll, format!("{degree}!"), degree)
            }
            (_, degree) => (SlideKind::Roll, degree.to_string(), degree),
        };
        Slide { kind, result, degree: Some(degree), ..slide }
    }
}

fn verdict_slide(verdict: &Verdict, story: &[StoryLine], played: Scores) -> Slide {
    let (excitement, anticipation) = (verdict.scores.excitement, verdict.scores.anticipation);
    let scores =
        Scores { excitement: excitement.get(), anticipation: anticipation.get(), ..played };
    let shares = Share::all_in(story);
    let star = Share::star(&shares).map(|share| Arc::clone(&share.who));
    let (caption, degree) = match verdict.outcome {
        ShowOutcome::Failure => ("The crowd had hoped for more", Degree::Failure),
        _ => ("The crowd is on its feet", Degree::CriticalSuccess),
    };
    Slide {
        heading: verdict.headline(),
        caption: caption.into(),
        result: format!("Payout {} gp · Prestige {}", verdict.payout, Signed(verdict.prestige)),
        degree: Some(degree),
        detail: star.iter().map(|star| format!("Star of the show: {}", star.name)).collect(),
        who: star,
        ..Slide::new(SlideKind::Verdict, None, scores)
    }
}
