//! The numbers of a companion or a familiar.

use std::collections::BTreeMap;

use super::{Amount, Build, Companion, Conditions, HitPoints, Proficiency, Sheet, Stats};
use crate::rules::{Check, Keyword, Level, Save, Skill};

impl Companion {
    /// Its damage once its HP have moved by `change`, which stops at 0 and at the maximum.
    pub(crate) fn damage_after(stats: Stats<'_>, change: i32) -> Amount {
        Amount::new(stats.max_hp() - (stats.hp() + change).clamp(0, stats.max_hp()))
    }

    /// `HP 5 / 5 · AC 15 · Speed 25`, from the `stats` of its [`Self::sheet`].
    pub(crate) fn vitals(stats: Stats<'_>) -> String {
        let (ac, speed) = (stats.ac().total(), stats.speed().total());
        format!("HP {} / {} · AC {ac} · Speed {speed}", stats.hp(), stats.max_hp())
    }

    /// Its numbers as a sheet of their own, to be read with no conditions.
    pub(crate) fn sheet(&self, owner: &Sheet, level: Level) -> Sheet {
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
            armor: Proficiency::fixed(ac - 10),
            speed: self.speed,
            checks: checks.into_iter().map(fixed).collect(),
            strikes: self.strikes.clone(),
            ..Build::default()
        };
        let mut sheet = Sheet { build, ..Sheet::default() };
        sheet.health.damage = self.damage;
        sheet
    }
}
