//! A bill's rules in words, with its own numbers filled in.

use crate::rules::circus::{
    Act, Bill, BilledTrick, ClownPolicy, Effect, Gain, Member, PerformerId, Role, Show,
    ShowContext, ShowMove, ShowState, Slot, Start, costar_bonus, opener_dc_change,
    roles::{self, Opening},
};
use crate::rules::{
    Degree, Keyword, Rank,
    words::{Number, Signed, capitalised, count, join},
};

impl Gain {
    /// `+2 E, +1 A`.
    pub(crate) fn brief(self) -> String {
        let parts = [(self.excitement, "E"), (self.anticipation, "A"), (self.maximum, "maximum")];
        let changes = parts.iter().filter(|(change, _)| *change != 0);
        join(changes.map(|(change, score)| format!("{}\u{a0}{score}", Signed(*change))), ", ")
    }

    /// `+2 Excitement, +1 Anticipation`.
    pub(crate) fn in_words(self) -> String {
        match (Signed(self.excitement), Signed(self.anticipation)) {
            (Signed(0), Signed(0)) => "Nothing".into(),
            (excitement, Signed(0)) => format!("{excitement} Excitement"),
            (Signed(0), anticipation) => format!("{anticipation} Anticipation"),
            (excitement, anticipation) => {
                format!("{excitement} Excitement, {anticipation} Anticipation")
            }
        }
    }
}

impl BilledTrick {
    /// What each degree of a check is worth.
    pub(crate) fn stakes(&self) -> String {
        let [critical, success, botch] =
            [Degree::CriticalSuccess, Degree::Success, Degree::CriticalFailure]
                .map(|degree| self.gain(degree).brief());
        format!("Success {success}; critical {critical}\nCritical failure {botch}")
    }
}

impl Start {
    /// `15 of 20`, `4 + 2d6, no maximum`.
    pub(crate) fn describe_anticipation(self) -> String {
        let scores = self.known();
        let limit = scores
            .maximum
            .map_or(", no maximum".into(), |maximum| format!(" of {}", Number(maximum)));
        with_dice(scores.anticipation, self.anticipation_dice) + &limit
    }

    pub(crate) fn describe_excitement(self) -> String {
        with_dice(self.known().excitement, self.excitement_dice)
    }
}

fn with_dice(score: i32, dice: i32) -> String {
    if dice > 0 { format!("{} + {dice}d6", Number(score)) } else { Number(score).to_string() }
}

impl Bill {
    /// What `act` is worth, in a few words.
    pub(crate) fn act_gist(&self, act: Act) -> String {
        match (act, self.act_bonus(act)) {
            (Act::Opener, _) => "Sets the DC of later acts".into(),
            (Act::BuildUp, 0) => "Lifts the Big Number".into(),
            (Act::BuildUp, bonus) => format!("+{bonus} to the Big Number"),
            (Act::BigNumber, 0) => "Extra Excitement".into(),
            (Act::BigNumber, bonus) => format!("+{bonus} Excitement if it lands"),
            (Act::Finale, 0) => "Wants Audience or Team".into(),
            (Act::Finale, bonus) => format!("+{bonus} Excitement"),
        }
    }

    /// Which check speaks for a trick in `act`: its `first` or its `best`.
    pub(crate) fn judging_check(&self, act: Act) -> &'static str {
        if self.judged_by_first_check(act) { "first" } else { "best" }
    }

    /// The rule of `act`, complete enough to play by.
    pub(crate) fn act_rule(&self, act: Act) -> String {
        let judge = self.judging_check(act);
        let bonus = self.act_bonus(act);
        let each = || {
            let earners = self.billed_in(act).filter(|(_, billed)| billed.act_bonus(act) > 0);
            join(
                earners.map(|(_, billed)| {
                    format!("+{} for {}", billed.act_bonus(act), billed.member.name)
                }),
                ", ",
            )
        };
        let needs_success = self.bonus_needs_success(act);
        match act {
            Act::Opener => {
                let changes = Degree::ALL.iter().rev().map(|&degree| {
                    format!(
                        "{} {}",
                        degree.label().to_lowercase(),
                        Signed(opener_dc_change(degree))
                    )
                });
                format!("Later DCs, by its {judge} check: {}.", join(changes, ", "))
            }
            Act::Finale if bonus == 0 => "No Audience or Team trick, so no bonus.".into(),
            _ if bonus == 0 => "No trick, so no bonus.".into(),
            Act::BuildUp if needs_success => format!(
                "The best trick that succeeds lifts the Big Number’s first check: {}.",
                each()
            ),
            Act::BuildUp => format!("+{bonus} to the Big Number’s first check."),
            Act::BigNumber => format!("+{bonus} Excitement, once, if its {judge} check succeeds."),
            Act::Finale if needs_success => {
                format!("Excitement, once, for the best trick that succeeds: {}.", each())
            }
            Act::Finale => {
                format!("+{bonus} Excitement at the end, for an Audience or Team trick.")
            }
        }
    }

    /// The DC of the trick in `slot` after each result of the Opener, from the best to the worst.
    pub(crate) fn dcs_by_opener(&self, slot: Slot) -> Vec<i32> {
        let base = self.base_dc(slot);
        if slot.act() == Act::Opener || self.billed_in(Act::Opener).next().is_none() {
            return vec![base];
        }
        Degree::ALL.iter().rev().map(|&degree| base + i32::from(opener_dc_change(degree))).collect()
    }

    /// [`Self::dcs_by_opener`], or the one in force at a `state` that is past the Opener.
    pub(crate) fn dcs_from(&self, state: Option<&ShowState>, slot: Slot) -> Vec<i32> {
        let settled = state.filter(|state| state.act() != Some(Act::Opener));
        match settled.and_then(|state| self.roll(state, ShowMove::Perform { slot, check: 0 })) {
            Some(roll) => vec![roll.dc.total()],
            None => self.dcs_by_opener(slot),
        }
    }

    /// Who the plan has raise the maximum after each success, and by how much.
    pub(crate) fn planned_raise(&self) -> Option<(&Member, i32)> {
        let (slot, _) = self.billed().next().filter(|_| self.start.known().maximum.is_some())?;
        self.staff.iter().find_map(|role| {
            let planned = role.procedure.planned_move(self, Opening::AfterSuccess, slot)?;
            let raise = role.procedure.gain(self, planned, None).maximum;
            (raise > 0).then_some((role.holder.as_ref(), raise))
        })
    }

    /// The planned Costar for `slot`, with their numbers.
    pub(crate) fn costar_rule(&self, slot: Slot) -> Option<String> {
        let helper = self[slot].costar?;
        let (check, _) = *self.planned_rolls(slot).first()?;
        let rating = self.costar_rating(slot, check, helper)?;
        let critical = costar_bonus(Degree::CriticalSuccess, rating.rank);
        let (name, check) = (&self[helper].member.name, &self[slot].check(check).check);
        Some(format!(
            "Costar: {name}, {check} {} (critical +{critical})",
            Signed(rating.modifiers.total())
        ))
    }

    /// The planned Costar's short name, and their total for the first check.
    pub(crate) fn costar_for(&self, slot: Slot) -> Option<(&str, i32)> {
        let helper = self[slot].costar?;
        let rating = self.costar_rating(slot, self.planned_rolls(slot).first()?.0, helper)?;
        Some((self[helper].member.short_name(), rating.modifiers.total()))
    }

    /// What the plan has the roles do for the trick in `slot`: briefly, and with the stakes.
    pub(crate) fn role_plans(&self, slot: Slot) -> impl Iterator<Item = (String, String)> {
        self.staff.iter().filter_map(move |role| role.procedure.plan_for(self, slot, role.holder))
    }

    /// What `role` does in this show.
    pub(crate) fn role_rule(
        &self,
        role: &Role,
        name_of: &dyn Fn(&PerformerId) -> String,
    ) -> String {
        let staffed = self.staff.iter().find(|staffed| staffed.procedure.id() == role.id.as_str());
        match staffed.and_then(|staffed| staffed.procedure.check().zip(staffed.rating())) {
            Some((check, rating)) => {
                format!("{check} {}. {}", Signed(rating.modifiers.total()), role.summary(name_of))
            }
            None => role.summary(name_of),
        }
    }

    /// What `show`'s plan tells `role` to do all night. Blank if it leaves the role no such choice.
    pub(crate) fn role_orders(&self, role: &Role, show: &Show, context: &ShowContext) -> String {
        let staffed =
            self.staff.iter().filter(|staffed| staffed.procedure.id() == role.id.as_str());
        let options = staffed.flat_map(|staffed| staffed.procedure.options(show, context));
        let orders = options.filter(|option| option.act.is_none()).map(|option| {
            format!(" The plan {} {}.", option.verb, option.chosen(show).to_lowercase())
        });
        orders.collect()
    }

    /// The way of playing that the plan's odds stand for.
    pub(crate) fn assumptions(&self) -> String {
        let clowns = match self.clowns {
            _ if self.clown_calls() == 0 => "no clowns",
            ClownPolicy::Any => "the clowns for any botch while a call is left",
            ClownPolicy::Failures => {
                "the clowns for failures, not critical ones, while a call is left"
            }
            ClownPolicy::Never => "no clowns",
        };
        format!("The plan rolls the checks on the cards, in order, with {clowns}.")
    }

    /// `None` in a show with no clowns.
    pub(crate) fn clown_rule(&self) -> Option<String> {
        let calls = self.clown_calls();
        let price = match self.reacts_for_the_clowns(&ShowState::default()) {
            None => "one action from anyone in it".into(),
            Some(role) if calls == 1 => format!("{}’s reaction", role.holder.short_name()),
            Some(role) => format!(
                "{}’s reaction, or after the first call anyone’s action,",
                role.holder.short_name()
            ),
        };
        let planned = match self.clowns {
            ClownPolicy::Any => "",
            ClownPolicy::Failures => " The plan saves them for failures that are not critical.",
            ClownPolicy::Never => " The plan does without them.",
        };
        (calls > 0).then(|| {
            format!(
                "{} per act; {price} lifts a botched check one step.{planned}",
                count(calls, "call")
            )
        })
    }

    /// The rules that a table looks up, each with its name.
    pub(crate) fn general_rules(&self) -> Vec<(&'static str, String)> {
        let aid = |degree, rank| Signed(costar_bonus(degree, rank));
        let [critical, master, legendary] = [Rank::Trained, Rank::Master, Rank::Legendary]
            .map(|rank| aid(Degree::CriticalSuccess, rank));
        let [success, botch] =
            [Degree::Success, Degree::CriticalFailure].map(|degree| aid(degree, Rank::Trained));
        let earned = if self.bonus_needs_success(Act::BuildUp) { " that succeeds" } else { "" };
        let mut rules = vec![
            ("Checks", "each takes one of a performer’s three actions. Ten over or under the DC is critical, and a natural 20 or 1 moves the result one step.".into()),
            ("Modifiers", "those of events and Costars are circumstance, as a trait’s is: only the best bonus and the worst penalty count.".into()),
            ("Costar", format!(
                "a reaction of someone in the act, who rolls the same check against the same DC. Success {success}, critical {critical} (a master {master}, a legend {legendary}), critical failure {botch}.",
            )),
            ("Act bonuses", format!(
                "the Build-up gives half the level of its highest trick{earned}, the Big Number its level, and the Finale half that of its highest Audience or Team trick{earned}. Halves round up.",
            )),
        ];
        if self.start.known().maximum.is_some() {
            rules.push(("Anticipation", "what goes over the maximum is lost.".into()));
        }
        rules.extend(self.clown_rule().map(|rule| {
            ("Clowns", rule + " The new result counts for everything. An action that goes on them is one check fewer.")
        }));
        rules.extend(self.injury_dc().map(|dc| {
            ("Injury", format!("a critical failure on such a trick calls for a DC\u{a0}{dc} flat check. Whoever fails it is out of this show."))
        }));
        rules.push((
            "A draw",
            "roll a die with enough faces, and again if it shows too much.".into(),
        ));
        rules
    }
}

impl Role {
    /// Its description, followed by its effects unless that already covers them.
    pub(crate) fn summary(&self, name_of: &dyn Fn(&PerformerId) -> String) -> String {
        let effects = Effect::describe_all(&self.effects, name_of);
        match roles::apart_from_effects(self) {
            None => self.description.clone(),
            Some(description) if effects.is_empty() => description.into(),
            Some("") => format!("{}.", capitalised(&effects)),
            Some(description) => format!("{description} ({effects})"),
        }
    }
}
