//! Every total on a sheet, each with the modifiers that make it up.

use super::{Attribute, Build, ConditionName, Conditions, Proficiency, Scope, Sheet, Stat, Strike};
use crate::rules::{Check, Keyword, Level, Modifier, ModifierType, Modifiers, Rank, dice::Formula};

/// A sheet, with the two things outside it that its totals depend on.
#[derive(Clone, Copy)]
pub(crate) struct Stats<'a> {
    pub(crate) sheet: &'a Sheet,
    pub(crate) level: Level,
    pub(crate) conditions: &'a Conditions,
}

impl<'a> Stats<'a> {
    fn build(self) -> &'a Build {
        &self.sheet.build
    }

    pub(crate) fn check(self, check: &Check) -> Modifiers {
        let (proficiency, attribute) = (self.build().proficiency(check), Attribute::of(check));
        let mut modifiers = self.statistic(attribute, proficiency, &check.clone().into());
        let is_skill = matches!(check, Check::Skill(_) | Check::Lore(_));
        let is_untrained = proficiency.rank == Rank::Untrained && proficiency.fixed.is_none();
        if is_skill && is_untrained && self.build().untrained_improvisation {
            let bonus = match self.level.get() {
                level @ 7.. => level,
                level @ 5.. => level - 1,
                level => level - 2,
            };
            modifiers.push(Modifier::untyped("Untrained Improvisation", bonus.max(0)));
        }
        modifiers
    }

    pub(crate) fn attribute_check(self, attribute: Attribute) -> Modifiers {
        self.statistic(attribute, Proficiency::default(), &Stat::Attributes.into())
    }

    pub(crate) fn initiative(self, with: &Check) -> Modifiers {
        let mut modifiers = self.check(with);
        modifiers.extend(self.named(&Stat::Initiative.into()));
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

    pub(crate) fn class_dc(self) -> Modifiers {
        let build = self.build();
        dc(&self.statistic(build.key_attribute, build.class_dc, &Stat::ClassDc.into()))
    }

    pub(crate) fn ac(self) -> Modifiers {
        let dexterity = self.build().attribute(Attribute::Dexterity);
        let usable = self.build().dex_cap.map_or(dexterity, |cap| dexterity.min(cap.get()));
        let mut modifiers = self.base(Modifier::untyped("Dex", usable), self.build().armor);
        modifiers.extend(self.named(&Stat::Ac.into()));
        modifiers.extend(self.conditions.penalties(&Stat::Ac.into(), Attribute::Dexterity));
        dc(&modifiers)
    }

    pub(crate) fn speed(self) -> Modifiers {
        let base = Modifier::untyped("base", self.build().speed.get());
        [base].into_iter().chain(self.named(&Stat::Speed.into())).collect()
    }

    /// The attack roll after `earlier` attacks this turn.
    pub(crate) fn attack(self, strike: &Strike, earlier: i32) -> Modifiers {
        let mut modifiers =
            self.statistic(strike.attribute, strike.proficiency, &Stat::Attack.into());
        let penalty = earlier.min(2) * if strike.agile { -4 } else { -5 };
        modifiers.extend((penalty < 0).then(|| Modifier::untyped("multiple attack", penalty)));
        modifiers
    }

    /// What is added to a strike's own dice.
    pub(crate) fn damage_modifiers(self, strike: &Strike) -> Modifiers {
        let mut modifiers = Modifiers::default();
        if strike.strength_damage {
            let strength = self.attribute(Attribute::Strength);
            modifiers.extend(strike.proficiency.fixed.is_none().then_some(strength));
            modifiers.extend(self.conditions.penalties(&Stat::Damage.into(), Attribute::Strength));
        }
        modifiers.extend(self.named(&Stat::Damage.into()));
        modifiers
    }

    /// `None` for a strike with no damage, or with more than can be rolled.
    pub(crate) fn damage(self, strike: &Strike, critical: bool) -> Option<Formula> {
        let hit =
            strike.damage.as_ref()?.plus(self.damage_modifiers(strike).total()).ok()?.gathered();
        if critical { hit.doubled(strike.deadly.as_ref()).ok() } else { Some(hit) }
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
            ("Drained", -level * self.conditions.value(ConditionName::Drained)),
            ("Life Drain", -self.sheet.health.life_drain.get()),
        ];
        let parts = own.into_iter().chain(lost).filter(|(_, value)| *value != 0);
        let parts = parts.map(|(source, value)| Modifier::untyped(source, value));
        parts.chain(self.named(&Stat::HitPoints.into())).collect()
    }

    pub(crate) fn max_hp(self) -> i32 {
        self.hit_points().total().max(0)
    }

    pub(crate) fn hp(self) -> i32 {
        (self.max_hp() - self.sheet.health.damage.get()).max(0)
    }

    fn casting_attribute(self) -> Attribute {
        self.build().casting_attribute.unwrap_or(self.build().key_attribute)
    }

    fn attribute(self, attribute: Attribute) -> Modifier {
        Modifier::untyped(attribute.short(), self.build().attribute(attribute))
    }

    fn statistic(
        self,
        attribute: Attribute,
        proficiency: Proficiency,
        number: &Scope,
    ) -> Modifiers {
        let mut modifiers = self.base(self.attribute(attribute), proficiency);
        modifiers.extend(self.named(number).chain(self.conditions.penalties(number, attribute)));
        modifiers
    }

    fn base(
        self,
        attribute: Modifier,
        Proficiency { rank, item, fixed }: Proficiency,
    ) -> Modifiers {
        if let Some(total) = fixed {
            return Modifiers::from_iter([Modifier::untyped("stat block", total.get())]);
        }
        let trained = (rank != Rank::Untrained)
            .then(|| Modifier::untyped(rank.label(), self.level.get() + 2 * rank as i32));
        let item = (item.get() != 0).then(|| Modifier::new("item", ModifierType::Item, item.get()));
        [attribute].into_iter().chain(trained).chain(item).collect()
    }

    fn named(self, number: &Scope) -> impl Iterator<Item = Modifier> {
        let all = self.build().modifiers.iter().chain(&self.sheet.modifiers);
        all.filter_map(move |modifier| modifier.on(number))
    }
}

fn dc(modifiers: &Modifiers) -> Modifiers {
    let modifiers = modifiers.iter().map(|(modifier, _)| modifier.clone());
    [Modifier::untyped("base", 10)].into_iter().chain(modifiers).collect()
}
