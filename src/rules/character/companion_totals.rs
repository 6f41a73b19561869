//! The numbers of a companion or a familiar.

use std::collections::BTreeMap;

use super::{Amount, Build, Companion, Conditions, Creature, HitPoints, Proficiency, Sheet, Stats};
use crate::rules::{Check, Keyword, Save, Skill};

impl Companion {
    /// `HP 5 / 5 · AC 15 · Speed 25`, from the `stats` of its [`Self::creature`].
    pub(crate) fn vitals(stats: Stats<'_>) -> String {
        let (ac, speed) = (stats.ac().total(), stats.speed().total());
        format!("HP {} / {} · AC {ac} · Speed {speed}", stats.hp(), stats.max_hp())
    }

    /// Takes what play has done to its [`Self::creature`].
    pub(crate) fn keep(&mut self, played: &Creature) {
        let Creature { conditions, sheet, .. } = played.clone();
        (self.damage, self.temporary_hp) = (sheet.health.damage, sheet.health.temporary);
        let started = sheet.build.effects.into_iter().filter(|effect| effect.on);
        self.effects = started.chain(sheet.passing_effects).collect();
        self.standing = sheet.standing;
        (self.conditions, self.persistent, self.turn) = (conditions, sheet.persistent, sheet.turn);
    }

    /// It is worked out, and not kept, because a familiar's numbers follow its owner's.
    pub(crate) fn creature(&self, owner: &Creature) -> Creature {
        let (owner, level) = (&owner.sheet, owner.level);
        let (mut hp, mut ac) = (self.hp, self.ac.get());
        let mut checks = BTreeMap::new();
        if self.familiar {
            let (at_rest, none) = (owner.at_rest(), Conditions::default());
            let owner = Stats::new(&at_rest, level, &none);
            (hp, ac) = (Amount::new(5 * level.get()), owner.ac().total());
            for save in Save::ALL.iter().copied().map(Check::Save) {
                checks.insert(save.clone(), owner.check(&save).total());
            }
            let casting = owner.casting_attribute();
            let alert = level.get() + at_rest.build.attribute(casting).max(3);
            for check in
                [Check::Perception, Check::Skill(Skill::Acrobatics), Check::Skill(Skill::Stealth)]
            {
                checks.insert(check, alert);
            }
        }
        checks.extend(self.checks.iter().map(|(check, total)| (check.clone(), total.get())));
        let fixed = |(check, total)| (check, Proficiency::fixed(total));
        let build = Build {
            hp: HitPoints { fixed: Some(hp), ..HitPoints::default() },
            armor: Proficiency::fixed_dc(ac),
            speed: self.speed,
            checks: checks.into_iter().map(fixed).collect(),
            strikes: self.strikes.clone(),
            ..Build::default()
        };
        // A companion has no reaction.
        let mut sheet = Sheet { build, reaction_spent: true, ..Sheet::default() };
        (sheet.health.damage, sheet.health.temporary) = (self.damage, self.temporary_hp);
        (sheet.persistent, sheet.passing_effects) = (self.persistent.clone(), self.effects.clone());
        (sheet.turn, sheet.standing) = (self.turn, self.standing.clone());
        Creature { name: self.name.clone(), level, conditions: self.conditions.clone(), sheet }
    }
}
