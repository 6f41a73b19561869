//! What one PC is told of their part in a show. It holds no note of the GM's, and no hidden DC.

use std::sync::Arc;

use super::{ForPlayers, chat::ChatMessage};
use crate::campaign::{Campaign, ResolvedShow, ShowId};
use crate::rules::{
    Degree, Keyword,
    circus::{Act, Kind, Member, Promotion, Role, ShowState, Slot, Support, SupportRoll},
    dice::Attempt,
    season::Circus,
    words::{Number, Signed, join, list},
};

pub(crate) struct CueCard {
    pub(crate) who: Arc<Member>,
    pub(crate) show: String,
    pub(crate) heading: String,
    pub(crate) cue: String,
    /// Each with its modifier, in the order that they are rolled.
    pub(crate) checks: Vec<(String, i32)>,
    /// Rolls that share a DC. Until the Opener is played, there is one for each of its results,
    /// from the best.
    pub(crate) dcs: Vec<(Vec<String>, Vec<i32>)>,
    pub(crate) results: Vec<(Degree, String)>,
    /// Each with a label.
    pub(crate) notes: Vec<(String, String)>,
}

impl CueCard {
    /// One PC's `cards`, as a message.
    pub(crate) fn for_chat(cards: &[Self]) -> String {
        let Some(first) = cards.first() else { return String::new() };
        let mut message = ChatMessage::titled(format!("{}: {}", first.who.name, first.show));
        for card in cards {
            message.section(&card.heading, card.points());
        }
        message.text()
    }

    fn points(&self) -> Vec<String> {
        let mut points = vec![self.cue.clone()];
        if !self.checks.is_empty() {
            let check = |(check, modifier): &(_, i32)| format!("{check} {}", Signed(*modifier));
            points.push(format!("Roll {}", join(self.checks.iter().map(check), ", then ")));
        }
        points.extend(self.dcs.iter().map(|(rolls, dcs)| match dcs[..] {
            [dc] => format!("For {}: DC {}", list(rolls), Number(dc)),
            _ => {
                let each = dcs.iter().zip(Degree::ALL.iter().rev()).map(|(dc, opener)| {
                    format!("DC {} after a {}", Number(*dc), opener.label().to_lowercase())
                });
                format!("For {}, by the Opener’s result: {}", list(rolls), join(each, ", "))
            }
        }));
        points.extend(self.results.iter().map(|(degree, brings)| format!("{degree}: {brings}")));
        points.extend(self.notes.iter().map(|(label, words)| format!("{label}: {words}")));
        points
    }

    fn note(&mut self, label: impl ToString, words: impl ToString) {
        self.notes.push((label.to_string(), words.to_string()));
    }
}

impl ForPlayers<'_> {
    /// A card for each PC who will be there, and two for one who goes on twice.
    pub(crate) fn cue_cards(self, show_id: ShowId) -> Vec<CueCard> {
        let campaign = self.campaign;
        let resolved = &campaign.resolve(show_id);
        let ResolvedShow { show, context, bill, .. } = resolved;
        let state = show.night.as_ref().map(|night| night.replay(bill).now.state);
        let prompter = Prompter { campaign, resolved, state, circus: campaign.circus(show_id) };
        let is_playing =
            |who: &&Arc<Member>| who.kind == Kind::Pc && context.absence(show, who).is_none();
        context.members.iter().filter(is_playing).flat_map(|who| prompter.cards_of(who)).collect()
    }
}

/// Writes the cards of one show.
struct Prompter<'a> {
    campaign: &'a Campaign,
    resolved: &'a ResolvedShow,
    /// Once the show has started.
    state: Option<ShowState>,
    circus: Circus,
}

impl Prompter<'_> {
    fn cards_of(&self, who: &Arc<Member>) -> Vec<CueCard> {
        let ResolvedShow { show, context, bill, .. } = self.resolved;
        let tricks = bill.billed().filter(|(_, trick)| trick.member.id == who.id);
        let roles = context.staffed_roles(show).filter(|role| show.roles[&role.id] == who.id);
        let mut cards: Vec<_> = tricks.map(|(slot, _)| self.for_trick(who, slot)).collect();
        cards.extend(roles.map(|role| self.for_role(who, role)));
        if cards.is_empty() {
            let cue = "You have no trick and no role in this show.".into();
            let mut card = self.card(who, "A night off".into(), cue);
            self.add_the_bill(&mut card);
            cards.push(card);
        }
        self.add_promotion(&mut cards[0]);
        cards
    }

    fn card(&self, who: &Arc<Member>, heading: String, cue: String) -> CueCard {
        CueCard {
            who: Arc::clone(who),
            show: self.resolved.show.full_title(),
            heading,
            cue,
            checks: Vec::new(),
            dcs: Vec::new(),
            results: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// That of the trick in `slot`, unless DCs are hidden.
    fn add_dc(&self, card: &mut CueCard, roll: String, slot: Slot) {
        if self.campaign.hide_dcs {
            return;
        }
        let dcs = self.resolved.bill.dcs_from(self.state.as_ref(), slot);
        match card.dcs.iter_mut().find(|(_, same)| *same == dcs) {
            Some((rolls, _)) => rolls.push(roll),
            None => card.dcs.push((vec![roll], dcs)),
        }
    }

    fn for_trick(&self, who: &Arc<Member>, slot: Slot) -> CueCard {
        let ResolvedShow { show, context, bill, .. } = self.resolved;
        let (trick, act) = (&bill[slot], slot.act());
        let cue = match bill.billed().take_while(|(other, _)| *other < slot).last() {
            Some((_, before)) => format!("You go on after {}.", before.member.name),
            None => "You open the show.".into(),
        };
        let heading = match who.trick_name() {
            "" => act.to_string(),
            name => format!("{act}: {name}"),
        };
        let mut card = self.card(who, heading, cue);
        let rolls = bill.planned_rolls(slot).into_iter();
        card.checks = rolls
            .map(|(check, roll)| (trick.check(check).check.to_string(), roll.modifiers.total()))
            .collect();
        self.add_dc(&mut card, "your trick".into(), slot);
        for degree in [Degree::Success, Degree::CriticalSuccess, Degree::CriticalFailure] {
            let mut brings = trick.gain(degree).in_words();
            if degree == Degree::CriticalFailure && bill.risks_injury(slot) {
                brings += ", an Injury check";
            }
            card.results.push((degree, brings));
        }
        if trick.checks.len() > 1 {
            let each = trick.check_indexes().map(|check| {
                format!(
                    "{} {}",
                    trick.check(check).check,
                    Signed(bill.modifiers(slot, check).total())
                )
            });
            let repeat = Signed(trick.repeat_penalty);
            card.note("Or choose", format!("{}, at {repeat} for each repeat.", join(each, ", ")));
        }
        match (act, bill.act_bonus(Act::BuildUp)) {
            (Act::Opener, _) if self.campaign.hide_dcs => {}
            (Act::BigNumber, bonus @ 1..) => card.note(
                "The act",
                format!("{} Your first check counts the Build-up’s +{bonus}.", bill.act_rule(act)),
            ),
            _ => card.note("The act", bill.act_rule(act)),
        }
        self.add_costars(&mut card, slot);
        if let Some(rule) = bill.clown_rule() {
            card.note("Clowns", rule);
        }
        for (name, words) in context.still_to_fall(show, bill, act) {
            card.note(format!("{name}, not counted above"), words);
        }
        card
    }

    fn add_costars(&self, card: &mut CueCard, own: Slot) {
        let bill = &self.resolved.bill;
        for (slot, trick) in bill.billed_in(own.act()) {
            let Some(roll) = bill.planned_costar(slot) else { continue };
            if slot == own {
                card.note(
                    format!("{} Costars your first check", roll.who.name),
                    roll.stakes() + ".",
                );
            } else if trick.costar == Some(own) {
                let words = format!("{} {}. {}.", roll.check, Signed(roll.modifier), roll.stakes());
                card.note(format!("You Costar {}", trick.member.name), words);
                self.add_dc(card, "Costar".into(), slot);
            }
        }
    }

    fn for_role(&self, who: &Arc<Member>, role: &Role) -> CueCard {
        let ResolvedShow { show, context, bill, .. } = self.resolved;
        let mut told = role.clone();
        told.effects.retain(|effect| self.campaign.for_players().are_told_of(effect));
        let rule = told.summary(&|id| context.name_of(id)) + &bill.role_orders(role, show, context);
        let mut card = self.card(who, role.name.clone(), rule);
        let on_tricks = role.effects.iter().filter(|effect| effect.target().is_some());
        for effect in context.effects_by_name(show, on_tricks) {
            card.note("Tonight", effect + ".");
        }
        for (slot, trick) in bill.billed() {
            for roll in bill.rolls_before(slot).into_iter().chain(bill.rolls_after(slot)) {
                let SupportRoll { support: Support::Role { id, is_before, .. }, .. } = &roll else {
                    continue;
                };
                if *id == role.id {
                    let when = if *is_before { "before" } else { "after" };
                    let cue = format!("{when} {}. {}.", trick.member.short_name(), roll.stakes());
                    card.checks = vec![(roll.check.to_string(), roll.modifier)];
                    card.note(slot.act(), cue);
                    self.add_dc(&mut card, format!("the {}", slot.act()), slot);
                }
            }
        }
        if card.checks.is_empty() {
            self.add_the_bill(&mut card);
        }
        card
    }

    /// For someone with nothing to roll, to follow the show by.
    fn add_the_bill(&self, card: &mut CueCard) {
        for (act, members) in self.campaign.for_players().playbill(self.resolved).acts {
            card.note(act, list(members.iter().map(|member| &member.name)));
        }
    }

    fn add_promotion(&self, card: &mut CueCard) {
        let (show, circus) = (&self.resolved.show, &self.circus);
        let check = |attempt: Attempt| {
            let dc = attempt.dc.filter(|_| !self.campaign.hide_dcs);
            let dc = dc.map(|dc| format!(" against DC\u{a0}{dc}")).unwrap_or_default();
            format!("{} {}{dc}.", Promotion::CHECK, Signed(attempt.modifiers.total()))
        };
        let tries =
            show.open_tries().iter().filter_map(|planned| circus.promoters_of(show, planned));
        for (promoter, helper) in tries {
            let note = match helper.filter(|helper| helper.id == card.who.id) {
                Some(helper) => {
                    (format!("You help {} promote", promoter.name), check(helper.help()))
                }
                None if promoter.id == card.who.id => (
                    "You promote the show".into(),
                    check(promoter.attempt(None, circus.party_level)),
                ),
                None => continue,
            };
            if !card.notes.contains(&note) {
                card.notes.push(note);
            }
        }
    }
}
