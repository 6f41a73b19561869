//! Every total on a sheet, each with the modifiers that make it up.

use std::borrow::Cow;

use super::{
    Ability, Amount, Attribute, Build, ConditionName, Conditions, Defences, Proficiency, Scope,
    Sheet, Shield, SpellSource, Stat, StatBlock, Strike, scope::Purpose,
};
use crate::rules::{
    Check, Keyword, Level, Modifier, ModifierType, Modifiers, Rank, Traits, is_default,
    words::Number,
};

const LEAST_SPEED: i32 = 5;
const PETRIFIED_AC: i32 = 9;
const PETRIFIED_HARDNESS: i32 = 8;

/// A sheet, with the things outside it that its totals depend on.
#[derive(Clone, Copy)]
pub(crate) struct Stats<'a> {
    pub(crate) sheet: &'a Sheet,
    pub(crate) level: Level,
    conditions: &'a Conditions,
    pub(super) traits: &'a Traits,
}

impl<'a> Stats<'a> {
    /// The trait of a check that is rolled for initiative.
    pub(super) const INITIATIVE: &'static str = "initiative";

    pub(crate) fn new(sheet: &'a Sheet, level: Level, conditions: &'a Conditions) -> Self {
        Self { sheet, level, conditions, traits: Traits::NONE }
    }

    /// The totals for an action with these traits, or against one.
    pub(crate) fn involving(self, traits: &'a Traits) -> Self {
        Self { traits, ..self }
    }

    /// The creature's own, and those that its effects hold.
    pub(crate) fn conditions(self) -> Cow<'a, Conditions> {
        let mut all = Cow::Borrowed(self.conditions);
        for effect in self.sheet.active_effects().filter(|one| !is_default(&one.conditions)) {
            all.to_mut().add(&effect.conditions);
        }
        all
    }

    /// The level that XP and incapacitation go by.
    pub(crate) fn true_level(self) -> i32 {
        self.build().stat_block.as_ref().map_or(self.level.get(), StatBlock::adjusted_level)
    }

    fn build(self) -> &'a Build {
        &self.sheet.build
    }

    pub(crate) fn check(self, check: &Check) -> Modifiers {
        let proficiency = self.build().proficiency(check);
        let attribute = proficiency.attribute.unwrap_or(Attribute::of(check));
        let mut modifiers = self.statistic(attribute, proficiency, &check.clone().into());
        let is_skill = matches!(check, Check::Skill(_) | Check::Lore(_));
        let is_untrained = proficiency.rank == Rank::Untrained && proficiency.fixed.is_none();
        if is_skill && is_untrained && self.build().untrained_improvisation {
            let bonus = Self::improvisation_bonus(self.level);
            modifiers.push(Modifier::untyped("Untrained Improvisation", bonus));
        }
        modifiers
    }

    /// What Untrained Improvisation adds to an untrained skill.
    pub(crate) fn improvisation_bonus(level: Level) -> i32 {
        match level.get() {
            level @ 7.. => level,
            level @ 5.. => level - 1,
            level => (level - 2).max(0),
        }
    }

    pub(crate) fn attribute_check(self, attribute: Attribute) -> Modifiers {
        self.statistic(attribute, Proficiency::default(), &Stat::Attributes.into())
    }

    pub(crate) fn initiative(self, with: &Check) -> Modifiers {
        let traits = Traits::from_iter([Self::INITIATIVE]);
        let mut modifiers = self.involving(&traits).check(with);
        modifiers.extend(self.changes(&Stat::Initiative.into(), None, None));
        modifiers
    }

    pub(crate) fn spell_attack(self) -> Modifiers {
        let spellcasting = self.build().spellcasting;
        self.statistic(self.casting_attribute(), spellcasting, &Stat::SpellAttack.into())
    }

    pub(crate) fn spell_dc(self) -> Modifiers {
        let spellcasting = self.build().spellcasting;
        dc(&self.statistic(self.casting_attribute(), spellcasting, &Stat::SpellDc.into()))
    }

    fn spell_source(self, name: &str) -> Option<&'a SpellSource> {
        self.sheet.build.spell_sources.iter().find(|source| source.name == name)
    }

    /// The spell attack of the source with this name, or else the main one.
    pub(crate) fn spell_attack_from(self, name: &str) -> Modifiers {
        let Some(source) = self.spell_source(name) else { return self.spell_attack() };
        let mut modifiers =
            self.statistic(source.attribute, source.proficiency, &Stat::SpellAttack.into());
        if source.attack_offset.get() != 0 {
            modifiers.push(Modifier::untyped("stat block’s attack", source.attack_offset.get()));
        }
        modifiers
    }

    /// The spell DC of the source with this name, or else the main one.
    pub(crate) fn spell_dc_from(self, name: &str) -> Modifiers {
        let Some(source) = self.spell_source(name) else { return self.spell_dc() };
        dc(&self.statistic(source.attribute, source.proficiency, &Stat::SpellDc.into()))
    }

    pub(crate) fn class_dc(self) -> Modifiers {
        let build = self.build();
        dc(&self.statistic(build.key_attribute, build.class_dc, &Stat::ClassDc.into()))
    }

    pub(crate) fn ability_dc(self, ability: &Ability) -> Modifiers {
        let Some(stated) = ability.dc else { return self.class_dc() };
        let stated = Modifier::untyped("stat block", stated.get());
        [stated].into_iter().chain(self.changes(&Stat::ClassDc.into(), None, None)).collect()
    }

    pub(crate) fn ac(self) -> Modifiers {
        if self.conditions().has(ConditionName::Petrified) {
            return Modifiers::from_iter([Modifier::untyped("Petrified", PETRIFIED_AC)]);
        }
        let dexterity = self.build().attribute(Attribute::Dexterity);
        let stances = self.sheet.active_effects().filter_map(|effect| effect.dex_cap);
        let caps = stances.chain(self.build().dex_cap);
        let usable = caps.fold(dexterity, |usable, cap| usable.min(cap.get()));
        let mut modifiers = self.base(Modifier::untyped("Dex", usable), self.build().armor);
        modifiers.extend(self.build().shield.as_ref().and_then(Shield::bonus));
        modifiers.extend(self.changes(&Stat::Ac.into(), Some(Attribute::Dexterity), None));
        dc(&modifiers)
    }

    pub(crate) fn speed(self) -> Modifiers {
        let base = self.build().speed.get();
        let mut modifiers = Modifiers::from_iter([Modifier::untyped("base", base)]);
        modifiers.extend(self.changes(&Stat::Speed.into(), None, None));
        let shortfall = base.min(LEAST_SPEED) - modifiers.total();
        if shortfall > 0 {
            modifiers.push(Modifier::untyped("no penalty goes below 5 feet", shortfall));
        }
        modifiers
    }

    /// The build's own, and those of effects.
    pub(crate) fn defences(self) -> Defences {
        let mut defences = self.build().defences.clone();
        for effect in self.sheet.active_effects() {
            defences.add(&effect.defences);
        }
        if self.conditions().has(ConditionName::Petrified) {
            defences.hardness = defences.hardness.max(Amount::new(PETRIFIED_HARDNESS));
        }
        defences
    }

    /// With the immunities that go without saying for its sort of creature.
    pub(crate) fn all_defences(self) -> Defences {
        let mut defences = self.defences();
        defences.add_those_of(&self.build().traits);
        defences
    }

    /// Senses, languages, defences and the like, each under its heading, if there are any.
    pub(crate) fn facts(self) -> Vec<(&'static str, String)> {
        let build = self.build();
        let mut facts = vec![
            (
                "Level",
                build
                    .stat_block
                    .as_ref()
                    .map(|_| Number(self.true_level()).to_string())
                    .unwrap_or_default(),
            ),
            ("Traits", build.traits.to_string()),
            ("Senses", build.senses.join(", ")),
            ("Other Speeds", build.other_speeds.join(", ")),
            ("Languages", build.languages.join(", ")),
            ("Deity", build.deity.clone()),
        ];
        facts.retain(|(_, words)| !words.is_empty());
        facts.extend(self.defences().lists());
        facts
    }

    /// What makes up maximum HP.
    pub(crate) fn hit_points(self) -> Modifiers {
        let (hp, level) = (self.build().hp, self.level.get());
        let constitution = self.build().attribute(Attribute::Constitution);
        let own = match hp.fixed {
            Some(total) => vec![("stat block", total.get())],
            None => vec![
                ("base", hp.base.get()),
                ("by level", level * hp.per_level.get()),
                ("Con × level", level * constitution),
            ],
        };
        let lost = [
            ("Drained", -level * self.conditions().value(ConditionName::Drained)),
            ("Life Drain", -self.sheet.health.life_drain.get()),
        ];
        let parts = own.into_iter().chain(lost).filter(|(_, value)| *value != 0);
        let parts = parts.map(|(source, value)| Modifier::untyped(source, value));
        parts.chain(self.changes(&Stat::HitPoints.into(), None, None)).collect()
    }

    pub(crate) fn max_hp(self) -> i32 {
        self.hit_points().total().max(0)
    }

    pub(crate) fn hp(self) -> i32 {
        (self.max_hp() - self.sheet.health.damage.get()).max(0)
    }

    pub(super) fn casting_attribute(self) -> Attribute {
        self.build().casting_attribute.unwrap_or(self.build().key_attribute)
    }

    pub(super) fn attribute(self, attribute: Attribute) -> Modifier {
        Modifier::untyped(attribute.short(), self.build().attribute(attribute))
    }

    pub(super) fn statistic(
        self,
        attribute: Attribute,
        proficiency: Proficiency,
        number: &Scope,
    ) -> Modifiers {
        let mut modifiers = self.base(self.attribute(attribute), proficiency);
        modifiers.extend(self.changes(number, Some(attribute), None));
        modifiers
    }

    pub(super) fn base(
        self,
        attribute: Modifier,
        Proficiency { rank, item, fixed, .. }: Proficiency,
    ) -> Modifiers {
        if let Some(total) = fixed {
            return Modifiers::from_iter([Modifier::untyped("stat block", total.get())]);
        }
        let trained = (rank != Rank::Untrained)
            .then(|| Modifier::untyped(rank.label(), rank.bonus(self.level.get())));
        let item = (item.get() != 0).then(|| Modifier::new("item", ModifierType::Item, item.get()));
        [attribute].into_iter().chain(trained).chain(item).collect()
    }

    /// What is added to a roll that has no total on the sheet, such as a casting check.
    pub(crate) fn added_to(self, roll: Stat) -> Modifiers {
        self.changes(&roll.into(), None, None).into_iter().collect()
    }

    /// What modifiers, effects and conditions do to a number.
    pub(super) fn changes(
        self,
        number: &Scope,
        rests_on: Option<Attribute>,
        strike: Option<&Strike>,
    ) -> Vec<Modifier> {
        let purpose = Purpose { number, rests_on, strike, traits: self.traits };
        let mut changes = self.sheet.modifiers_on(purpose);
        changes.extend(self.conditions().penalties(purpose));
        changes
    }
}

fn dc(modifiers: &Modifiers) -> Modifiers {
    let modifiers = modifiers.iter().map(|(modifier, _)| modifier.clone());
    [Modifier::untyped("base", super::BASE_DC)].into_iter().chain(modifiers).collect()
}
