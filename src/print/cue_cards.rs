//! A card for each PC, to cut out. None carries the GM's notes, or a DC that is hidden.

use super::block::{Block, Cell, Ink, Paragraph, Section, Style, bold, portrait, styled, text};
use crate::{
    campaign::{Campaign, Pictured, ResolvedShow},
    rules::{
        Degree, Keyword,
        circus::{
            Act, Bill, Effect, Kind, Member, Move, Role, ShowState, Slot, Target, costar_bonus,
        },
        words::{Number, Signed, capitalised, join},
    },
};

/// A name with more letters gets a third line.
const LONG_NAME: usize = 44;

/// A PC who goes on twice gets two. `None` if no PC will be there.
pub(super) fn cue_cards(campaign: &Campaign, resolved: &ResolvedShow) -> Option<Section> {
    let ResolvedShow { show, context, bill, .. } = resolved;
    let is_playing =
        |member: &Member| member.kind == Kind::Pc && context.absence(show, member).is_none();
    let mut cards = Vec::new();
    for member in context.members.iter().filter(|member| is_playing(member)) {
        let card = || Card::new(campaign, resolved, member);
        let before = cards.len();
        let tricks = bill.billed().filter(|(_, trick)| trick.member.id == member.id);
        cards.extend(tricks.map(|(slot, _)| card().for_trick(slot)));
        let roles = context.staffed_roles(show).filter(|role| show.roles[&role.id] == member.id);
        cards.extend(roles.map(|role| card().for_role(role)));
        if cards.len() == before {
            cards.push(card().for_a_night_off());
        }
    }
    (!cards.is_empty()).then(|| Section { blocks: vec![Block::Cards(cards)], one_page: false })
}

struct Card<'a> {
    campaign: &'a Campaign,
    resolved: &'a ResolvedShow,
    bill: &'a Bill,
    member: &'a Member,
    blocks: Vec<Block>,
}

impl<'a> Card<'a> {
    fn new(campaign: &'a Campaign, resolved: &'a ResolvedShow, member: &'a Member) -> Self {
        let mut card =
            Self { campaign, resolved, bill: &resolved.bill, member, blocks: Vec::new() };
        card.head();
        card
    }

    fn for_a_night_off(mut self) -> Vec<Block> {
        self.heading("A night off");
        self.line(text("You have no trick and no role in this show."));
        self.running_order();
        self.blocks
    }

    fn head(&mut self) {
        let (show, Member { id, name, .. }) = (&self.resolved.show, self.member);
        let words = [
            styled(Style::TITLE.sized(15.0), name)
                .within_lines(2 + usize::from(name.chars().count() > LONG_NAME)),
            styled(Style::QUIET, show.full_title()).within_lines(1),
        ];
        let picture = portrait(self.campaign, Pictured::Performer(id.clone()), name, 36.0);
        self.blocks.extend([
            Block::columns([Cell::new(22.0, [picture]), Cell::new(78.0, words)]),
            Block::Gap(2.0),
            Block::DoubleRule,
        ]);
    }

    fn heading(&mut self, words: &str) {
        let heading = styled(Style::HEADING, words).within_lines(1);
        self.blocks.extend([Block::Gap(5.0), heading.into()]);
    }

    fn line(&mut self, paragraph: Paragraph) {
        self.blocks.extend([Block::Gap(2.5), paragraph.into()]);
    }

    fn table(&mut self, widths: &[f32], rows: impl IntoIterator<Item = Vec<Paragraph>>) {
        self.blocks.push(Block::Gap(4.0));
        self.blocks.extend(rows.into_iter().map(|row| Block::table_row(widths, row)));
    }

    /// `DC 15`, unless DCs are hidden.
    fn dc(&self, dc: i32) -> Option<Paragraph> {
        (!self.campaign.hide_dcs).then(|| bold(format!("DC {}", Number(dc))))
    }

    fn for_trick(mut self, slot: Slot) -> Vec<Block> {
        let (bill, act) = (self.bill, slot.act());
        self.heading(&format!("Act {}: {act}", act.number()));
        let cue = match bill.billed().take_while(|(other, _)| *other < slot).last() {
            Some((_, before)) => format!("You go on after {}.", before.member.name),
            None => "You open the show.".into(),
        };
        let trick = self.member.trick_name();
        self.line(
            bold(if trick.is_empty() { String::new() } else { format!("{trick}. ") }).text(cue),
        );
        self.checks(slot);
        self.results(slot);
        if act != Act::Opener || !self.campaign.hide_dcs {
            self.line(bold("The act: ").text(bill.act_rule(act)));
        }
        self.costars(slot);
        for (_, stakes) in bill.role_plans(slot) {
            self.line(text(format!("{stakes}.")));
        }
        if let Some(rule) = bill.clown_rule() {
            self.line(bold("Clowns: ").text(rule));
        }
        self.still_to_fall();
        self.blocks
    }

    fn checks(&mut self, slot: Slot) {
        let (bill, trick) = (self.bill, &self.bill[slot]);
        let rolls = bill.planned_rolls(slot);
        let rows: Vec<_> = (1..)
            .zip(&rolls)
            .map(|(action, (check, roll))| {
                let check = text(format!("{action}. {}", trick.check(*check).check));
                let mut row = vec![check, bold(Signed(roll.modifiers.total()))];
                row.extend(self.dc(roll.dc.total()));
                row
            })
            .collect();
        self.table(&[58.0, 18.0, 24.0], rows);
        let each = trick.check_indexes().map(|check| {
            format!("{} {}", trick.check(check).check, Signed(bill.modifiers(slot, check).total()))
        });
        let (each, repeat) = (join(each, ", "), Signed(trick.repeat_penalty));
        let mut note = format!("Each repeat of a check is at {repeat}.");
        if trick.checks.len() > 1 {
            note += &format!(" You may pick from {each}.");
        }
        if slot.act() == Act::BigNumber && bill.act_bonus(Act::BuildUp) > 0 {
            note += " The first check has the Build-up’s bonus.";
        }
        note += &self.dcs_after_the_opener(slot).unwrap_or_default();
        self.line(styled(Style::QUIET, note));
    }

    fn dcs_after_the_opener(&self, slot: Slot) -> Option<String> {
        let dcs = self.bill.dcs_by_opener(slot);
        let is_told = dcs.len() > 1 && !self.campaign.hide_dcs;
        is_told.then(|| format!(" The Opener, best to worst, makes it DC {}.", join(dcs, " · ")))
    }

    fn results(&mut self, slot: Slot) {
        let bill = self.bill;
        let injury = match bill.injury_dc_for(slot) {
            Some(_) if self.campaign.hide_dcs => ", and an Injury check".into(),
            Some(dc) => format!(", and a DC {dc} Injury check"),
            None => String::new(),
        };
        let rows = Degree::ALL.iter().rev().map(|&degree| {
            let risk = if degree == Degree::CriticalFailure { &injury } else { "" };
            vec![bold(degree), text(bill[slot].gain(degree).in_words() + risk)]
        });
        self.table(&[38.0, 62.0], rows);
    }

    fn costars(&mut self, slot: Slot) {
        let bill = self.bill;
        if let Some(helper) = bill[slot].costar.and_then(|helper| bill.trick_in(helper)) {
            self.line(bold(&helper.member.name).text(" Costars your first check."));
        }
        for (aided, trick) in bill.billed().filter(|(_, trick)| trick.costar == Some(slot)) {
            let Some(&(check, _)) = bill.planned_rolls(aided).first() else { continue };
            let check = &trick.check(check).check;
            let Some(rating) = self.member.ratings.get(check) else { continue };
            let mut roll = format!(": {check} {}", Signed(rating.modifiers.total()));
            if !self.campaign.hide_dcs {
                roll += &format!(" against DC {}", Number(bill.base_dc(aided)));
            }
            let [success, critical, botch] =
                [Degree::Success, Degree::CriticalSuccess, Degree::CriticalFailure]
                    .map(|degree| Signed(costar_bonus(degree, rating.rank)));
            let gives = format!(
                ". Success\u{a0}{success}, critical\u{a0}{critical}, critical failure\u{a0}{botch}."
            );
            self.line(bold(format!("You Costar {}", trick.member.name)).text(roll + &gives));
        }
    }

    fn for_role(mut self, role: &Role) -> Vec<Block> {
        let (bill, context) = (self.bill, &self.resolved.context);
        let mut told = role.clone();
        told.effects.retain(|effect| self.campaign.for_players().are_told_of(effect));
        self.heading(&role.name);
        let orders = bill.role_orders(role, &self.resolved.show, context);
        self.line(text(bill.role_rule(&told, &|id| context.name_of(id))).bold(orders));
        let on_tricks = role.effects.iter().filter(|effect| effect.target().is_some());
        for effect in context.effects_by_name(&self.resolved.show, on_tricks) {
            self.line(bold("Tonight: ").text(effect + "."));
        }
        let rolls = bill.planned_role_rolls(&role.id);
        let rows: Vec<_> = rolls.iter().filter_map(|&planned| self.role_roll(planned)).collect();
        if rows.is_empty() {
            self.running_order();
        } else {
            self.table(&[25.0, 55.0, 20.0], rows);
            if !self.campaign.hide_dcs {
                self.line(styled(Style::QUIET, "The Opener changes the DCs after it."));
            }
        }
        self.blocks
    }

    fn role_roll(&self, planned: Move) -> Option<Vec<Paragraph>> {
        let (bill, slot, state) = (self.bill, planned.slot()?, ShowState::default());
        let (role, roll) = (bill.staff.owner_of(planned)?, bill.roll(&state, planned)?);
        let [success, critical] = [Degree::Success, Degree::CriticalSuccess]
            .map(|degree| role.procedure.gain(bill, planned, Some(degree)).brief());
        let stakes = format!("\nSuccess {success}, critical {critical}");
        let what =
            text(capitalised(role.procedure.narrate(planned, "", &bill[slot].member.name).trim()))
                .quiet(stakes);
        let numbers = self.dc(roll.dc.total()).map(|dc| dc.spans).unwrap_or_default();
        let mut sum = bold(format!("{}\n", Signed(roll.modifiers.total())));
        sum.spans.extend(numbers);
        Some(vec![bold(slot.act()), what, sum])
    }

    /// For someone with nothing to roll, to follow the show by.
    fn running_order(&mut self) {
        self.heading("The bill");
        for (act, members) in self.campaign.for_players().playbill(self.resolved).acts {
            let names = join(members.iter().map(|member| &member.name), ", ");
            self.line(bold(format!("{act}: ")).text(names));
        }
    }

    /// What is bought or rolled, and has yet to fall on anyone.
    fn still_to_fall(&mut self) {
        let ResolvedShow { show, context, .. } = self.resolved;
        for source in context.influences_on(show) {
            let is_open = |effect: &&Effect| effect.target().is_some_and(Target::is_random);
            let open = context.effects_by_name(show, source.effects.iter().filter(is_open));
            if !open.is_empty() {
                let name = styled(Style { ink: Ink::Red, ..Style::BOLD }, &source.name);
                self.line(name.text(format!(" is not counted above: {}.", join(open, "; "))));
            }
        }
    }
}
