//! Any check as a sheet rolls it, the attacks that a trick may use among them.

use super::{Stats, Strike};
use crate::rules::{Check, Modifiers, Rank};

impl Stats<'_> {
    /// `None` for an attack that the sheet does not have.
    pub(crate) fn rating(self, check: &Check) -> Option<(Modifiers, Rank)> {
        let build = &self.sheet.build;
        // A total from before there was a sheet is listed among the checks.
        if !check.is_attack() || build.checks.contains_key(check) {
            return Some((self.check(check), build.proficiency(check).rank));
        }
        let mut attacks = Vec::new();
        if let Check::Attack(wanted) = check {
            for strike in self.strikes() {
                let names = [check_of(&strike), Check::attack(&strike.name)];
                if wanted.is_empty() || names.contains(check) {
                    attacks.push((self.attack(&strike, 0), strike.proficiency.rank));
                }
            }
        } else {
            let main = build.spellcasting;
            if main.rank != Rank::Untrained || main.fixed.is_some() {
                attacks.push((self.spell_attack(), main.rank));
            }
            for source in &build.spell_sources {
                attacks.push((self.spell_attack_from(&source.name), source.proficiency.rank));
            }
        }
        attacks.into_iter().max_by_key(|(modifiers, _)| modifiers.total())
    }

    /// One for each strike, and the spell attack if there is one.
    pub(crate) fn attack_checks(self) -> Vec<Check> {
        let mut checks: Vec<_> = self.strikes().iter().map(check_of).collect();
        checks.push(Check::SpellAttack);
        checks.sort();
        checks.dedup();
        checks.retain(|check| self.rating(check).is_some());
        checks
    }
}

/// Named so that it outlasts new runes.
fn check_of(strike: &Strike) -> Check {
    let manner = if strike.ranged && strike.thrown.is_some() { "thrown" } else { "" };
    Check::attack(&format!("{manner} {}", strike.key().replace('-', " ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{
        Level,
        character::{Attribute, ConditionName, Creature, Proficiency},
    };

    #[test]
    fn a_trick_takes_its_attacks_from_the_sheet() {
        let mut thrower = Creature::new("Ash", Level::new(3));
        let build = &mut thrower.sheet.build;
        build.set_attribute(Attribute::Strength, 4);
        build.set_attribute(Attribute::Dexterity, 2);
        let mut dagger = Strike { imported_as: "dagger".into(), ..Strike::named("+1 Dagger") };
        dagger.add_trait("thrown 10 ft");
        build.strikes.push(dagger);
        let total = |who: &Creature, check: &str| {
            who.stats().rating(&check.parse().unwrap()).map(|(modifiers, _)| modifiers.total())
        };
        let checks =
            ["dagger attack", "thrown dagger attack", "attack", "axe attack", "spell attack"];
        assert_eq!(
            checks.map(|check| total(&thrower, check)),
            [Some(9), Some(7), Some(9), None, None]
        );
        assert_eq!(
            thrower.stats().attack_checks().iter().map(Check::to_string).collect::<Vec<_>>(),
            ["Dagger attack", "Fist attack", "Thrown dagger attack"]
        );

        let build = &mut thrower.sheet.build;
        build.spellcasting = Proficiency::of(Rank::Expert);
        build.casting_attribute = Some(Attribute::Intelligence);
        thrower.conditions.set(ConditionName::Clumsy.into(), 2);
        assert_eq!(
            ["thrown dagger attack", "spell attack"].map(|check| total(&thrower, check)),
            [Some(5), Some(7)]
        );
    }
}
