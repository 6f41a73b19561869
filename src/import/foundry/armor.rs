//! The armour that is worn and the shield that is carried.

use super::{
    actor::{ActorItem, Carried},
    alterations::{self, item_options},
    engine::Engine,
    switches,
    terms::{RuleTerm, TermKind, UNTYPED},
};
use crate::{
    import::{
        draft::{Draft, modifier_of_score},
        published,
    },
    rules::{
        Check, Keyword, ModifierType, Ranged, Save,
        character::{Amount, Attribute, Proficiency, Scope, Shield, Stat},
    },
};

/// What armour and a shield add to other numbers, before rules adjust it.
#[derive(Default)]
pub(super) struct Armor(Vec<(Scope, RuleTerm)>);

impl Armor {
    pub(super) fn read(engine: &Engine<'_>, draft: &mut Draft) -> Self {
        let mut armor = Self::default();
        // A stat block's numbers already hold its armour.
        if !engine.actor.is_npc() {
            draft.sheet.build.armor.rank = engine.values.rank("unarmored");
            if let Some(worn) = engine.actor.worn_armor() {
                armor.wear(engine, worn, draft);
            }
            cap_dexterity(engine, draft);
        }
        armor.take_shield(engine, draft);
        if draft.can_parry() {
            let kind = TermKind::Modifier(ModifierType::Circumstance);
            armor.add(
                Stat::Ac,
                RuleTerm::new("Parry", "parry-bonus", kind, 1).only_when("parrying"),
            );
        }
        armor
    }

    pub(super) fn terms(&self, scope: &Scope) -> Vec<RuleTerm> {
        self.0.iter().filter(|(to, _)| to == scope).map(|(_, term)| term.clone()).collect()
    }

    /// Whether `term` is the armour's bonus to AC, as the sheet already has it.
    pub(super) fn already_counts(&self, term: &RuleTerm) -> bool {
        self.0.iter().any(|(to, own)| *to == Stat::Ac.into() && own == term && own.when.is_empty())
    }

    fn add(&mut self, scope: impl Into<Scope>, term: RuleTerm) {
        self.0.push((scope.into(), term));
    }

    fn wear(&mut self, engine: &Engine<'_>, worn: ActorItem<'_>, draft: &mut Draft) {
        let name = worn.name();
        let field = |new, old| worn.system.first_of(&[new, old]).number();
        let mut altered = |property, stated, about: &[Scope]| {
            alterations::number(engine, worn, property, stated, about, draft)
        };
        let (ac, speed) = ([Stat::Ac.into()], [Stat::Speed.into()]);
        let hampered = published::HAMPERED.map(|skill| Check::Skill(skill).into());
        let rune = |name| if worn.is_uninvested() { 0 } else { worn.rune(name) };

        let bonus = altered("ac-bonus", field("acBonus", "armor").unwrap_or(0), &ac)
            + altered("potency", rune("potency"), &ac);
        let cap = field("dexCap", "dex").map(|cap| altered("dex-cap", cap, &ac));
        let resilient = altered("resilient", rune("resilient"), &[Stat::Saves.into()]);
        let on_checks =
            altered("check-penalty", -field("checkPenalty", "check").unwrap_or(0).abs(), &hampered)
                .min(0);
        let on_speed =
            altered("speed-penalty", -field("speedPenalty", "speed").unwrap_or(0).abs(), &speed)
                .min(0);
        // Old files give the Strength needed as a score.
        let needed = worn.at("strength").or_zero();
        let needed = altered(
            "strength",
            if needed >= 8 { modifier_of_score(needed) } else { needed },
            &hampered,
        );

        let category = alterations::word(engine, worn, "category", &ac, draft)
            .unwrap_or(worn.category().into());
        let own_rank = engine.values.rank(&category);
        let rank =
            alterations::best_rank(engine, own_rank, &item_options(engine, worn), Stat::Ac, draft);
        let item = draft.limited::<-100, 100>("The armour’s bonus", bonus, &ac);
        draft.sheet.build.armor = Proficiency { item, ..Proficiency::of(rank) };
        draft.sheet.build.dex_cap = cap.map(Ranged::new);
        draft.resilient_rune(resilient);
        let slug = worn.at("baseItem").texts().next().map_or(worn.slug(), String::from);
        self.add(
            Stat::Ac,
            RuleTerm::new(name, &slug, TermKind::Modifier(ModifierType::Item), bonus),
        );
        if worn.is_uninvested() {
            draft.leave_out("The magic of what is not invested", name);
        }

        let traits = alterations::traits(engine, worn, &hampered, draft);
        let has = |name: &str| traits.iter().any(|one| one == name);
        let is_strong = draft.attribute(Attribute::Strength) >= needed;
        let is_noisy = has("noisy") && !engine.has("armor:ignore-noisy-penalty");
        for skill in published::hampered_skills(is_strong, has("flexible"), is_noisy) {
            if !engine.has_for("armor:ignore-check-penalty", &[skill.key(), "skill-check"]) {
                self.add(
                    Check::Skill(skill),
                    RuleTerm::new(name, "armor-check-penalty", UNTYPED, on_checks),
                );
            }
        }
        if !engine.has("armor:ignore-speed-penalty") {
            let penalty = (on_speed + if is_strong { 5 } else { 0 }).min(0);
            self.add(Stat::Speed, RuleTerm::new(name, "armor-speed-penalty", UNTYPED, penalty));
        }
        if has("hindering") {
            self.add(Stat::Speed, RuleTerm::new("Hindering", "hindering", UNTYPED, -5));
        }
        if has("ponderous") {
            let penalty = if is_strong { -1 } else { on_checks.min(-1) };
            self.add(Stat::Initiative, RuleTerm::new("Ponderous", "ponderous", UNTYPED, penalty));
        }
        if has("bulwark") {
            let kind = TermKind::Attribute { which: None, is_forced: false };
            let bulwark = RuleTerm::new("Bulwark", "bulwark", kind, published::BULWARK);
            self.add(Check::Save(Save::Reflex), bulwark.only_when("damaging-effect"));
        }
    }

    /// The one in hand, or else the first that is carried.
    fn take_shield(&mut self, engine: &Engine<'_>, draft: &mut Draft) {
        let shields = engine
            .actor
            .items
            .iter()
            .copied()
            .filter(|item| item.is_shield() && item.carried != Carried::Away);
        let Some(item) = shields.min_by_key(|item| item.carried != Carried::InUse) else {
            let stated = engine.actor.at("attributes.shield");
            let [bonus, hardness, hp] =
                ["ac", "hardness", "max"].map(|key| stated.at(key).or_zero());
            draft.sheet.build.shield = (hp > 0).then(|| Shield::new("Shield", bonus, hardness, hp));
            return;
        };
        let stated_hp = item.system.first_of(&["hp.max", "maxHp"]).or_zero();
        let (hardness, hp) = published::reinforced(
            item.rune("reinforcing"),
            item.at("hardness").or_zero(),
            stated_hp,
        );
        let mut altered =
            |property, stated| alterations::number(engine, item, property, stated, &[], draft);
        let bonus = altered("ac-bonus", item.system.first_of(&["acBonus", "armor"]).or_zero());
        let penalty = altered(
            "speed-penalty",
            -item.system.first_of(&["speedPenalty", "speed"]).or_zero().abs(),
        );
        let mut shield =
            Shield::new(item.name(), bonus, altered("hardness", hardness), altered("hp-max", hp));
        // A shield that was never hit may still store the HP that it had without its rune.
        if let Some(left) = item.at("hp").number().filter(|&left| left != stated_hp) {
            shield.damage = Amount::new(shield.hp.get() - left);
        }
        shield.raised = engine.has("self:effect:raise-a-shield");
        draft.sheet.build.shield = Some(shield);

        if penalty < 0 && !engine.actor.is_npc() && !engine.has("self:shield:ignore-speed-penalty")
        {
            let term = RuleTerm::new(item.name(), "shield-speed-penalty", UNTYPED, penalty);
            self.add(
                Stat::Speed,
                if item.carried == Carried::InUse {
                    term
                } else {
                    term.only_when(&item.holding_option())
                },
            );
        }
    }
}

/// A stance's cap comes and goes with the stance.
fn cap_dexterity(engine: &Engine<'_>, draft: &mut Draft) {
    let about = [Stat::Ac.into()];
    for rule in engine.rules("DexterityModifierCap") {
        let cap = engine.number(rule, rule.at("value"), &[]).map(Ranged::new);
        let when = engine.test(rule, &[]).and_then(|truth| truth.circumstances());
        let capped = match when.as_deref().and_then(switches::only_effect) {
            Some(only) => &mut switches::effect(engine.actor, only, draft).dex_cap,
            _ if engine.applies(rule, &[], &about, draft) => &mut draft.sheet.build.dex_cap,
            _ => continue,
        };
        *capped = capped.iter().chain(&cap).min().copied();
        if cap.is_none() {
            rule.not_understood(&about, draft);
        }
    }
}
