//! A sheet being filled in, and the arithmetic that every format shares.

use std::collections::HashSet;

use super::{ImportError, MOST_ENTRIES};
use crate::{
    campaign::{Arrival, UNNAMED},
    rules::{
        Bonus, Check, Keyword, Level, Ranged, Rank, Save, Skill,
        casting::{Circle, Magic, Spell, SpellKind, SpellLevel, System},
        character::{Attribute, Caveat, Scope, Sheet},
        circus::{Kind, Performer},
        words::{Number, join},
    },
};

/// The skills that armour hampers.
pub(super) const HAMPERED: [Skill; 4] =
    [Skill::Acrobatics, Skill::Athletics, Skill::Stealth, Skill::Thievery];

pub(super) struct Draft {
    source: &'static str,
    name: String,
    kind: Kind,
    pub(super) level: i32,
    /// The casting system of the class.
    pub(super) system: Option<System>,
    pub(super) sheet: Sheet,
    pub(super) magic: Magic,
    pub(super) left_out: Vec<String>,
}

impl Draft {
    pub(super) fn new(source: &'static str, name: &str, kind: Kind, level: i32) -> Self {
        let name = join(if name.is_empty() { UNNAMED[0] } else { name }.split_whitespace(), " ");
        let sheet = Sheet { imported_as: name.clone(), ..Sheet::default() };
        Self {
            source,
            name,
            kind,
            level,
            system: None,
            sheet,
            magic: Magic::default(),
            left_out: Vec::new(),
        }
    }

    pub(super) fn attribute(&self, attribute: Attribute) -> i32 {
        self.sheet.build.attribute(attribute)
    }

    /// Marks numbers that the file does not determine.
    pub(super) fn doubt(
        &mut self,
        text: impl Into<String>,
        about: impl IntoIterator<Item = Scope>,
    ) {
        let (text, caveats) = (text.into(), &mut self.sheet.build.to_confirm);
        match caveats.iter_mut().find(|caveat| caveat.text == text) {
            Some(caveat) => caveat.about.extend(about),
            None => caveats.push(Caveat { text, about: about.into_iter().collect() }),
        }
    }

    /// For a second source of spells, since a sheet has only one spell attack and DC.
    pub(super) fn leave_out_casting(&mut self, source: &str) {
        self.left_out.push(format!("The separate spell attack and DC of “{source}”."));
    }

    /// Item bonuses do not stack, so the better one stays.
    pub(super) fn item_bonus(&mut self, check: Check, bonus: i32) {
        let mut proficiency = self.sheet.build.proficiency(&check);
        proficiency.item = proficiency.item.max(Bonus::new(bonus));
        self.sheet.build.set_proficiency(check, proficiency);
    }

    pub(super) fn resilient_rune(&mut self, grade: i32) {
        Save::ALL.iter().for_each(|&save| self.item_bonus(Check::Save(save), grade));
    }

    /// The level to which cantrips and focus spells rise.
    pub(super) fn highest_spell_level(&self) -> i32 {
        SpellLevel::highest_at(Level::new(self.level)).get()
    }

    pub(super) fn spell(&self, name: &str, kind: SpellKind, level: i32) -> Spell {
        let level = match kind {
            SpellKind::Levelled | SpellKind::Innate => level,
            _ => self.highest_spell_level(),
        };
        let kind = match (kind, self.system) {
            (SpellKind::Focus, Some(System::Oracle)) => SpellKind::Revelation,
            (SpellKind::Focus, Some(System::Shaman)) if Circle::any_grants(name) => {
                SpellKind::Revelation
            }
            _ => kind,
        };
        Spell { kind, system: self.system, imported: true, ..Spell::new(name, level) }
    }

    pub(super) fn finish(mut self) -> Result<Arrival, ImportError> {
        let mut seen = HashSet::new();
        self.magic.spells.retain(|spell| {
            !spell.name.is_empty() && seen.insert((spell.name.clone(), spell.level))
        });
        if self.magic.spells.len().max(self.sheet.build.modifiers.len()) > MOST_ENTRIES {
            return Err(ImportError::TooMany);
        }
        let level = Level::new(self.level);
        if level.get() != self.level {
            self.doubt(
                format!(
                    "The level is {}, which counts as {level} in a circus.",
                    Number(self.level)
                ),
                [],
            );
        }
        let esoteric = lore("Esoteric").filter(|lore| self.sheet.build.checks.contains_key(lore));
        if let Some(lore) = esoteric {
            let text = "Esoteric Lore is counted with Intelligence. If it takes Charisma, add the difference as a modifier.";
            self.doubt(text, [lore.into()]);
        }
        self.magic.casting.systems.extend(self.system);
        let build = &mut self.sheet.build;
        build.casting_attribute =
            build.casting_attribute.filter(|&casts_with| casts_with != build.key_attribute);
        let performer = Performer {
            name: self.name,
            kind: self.kind,
            level,
            sheet: Some(Box::new(self.sheet)),
            magic: self.magic,
            ..Performer::default()
        };
        Ok(Arrival {
            performer,
            source: self.source,
            level: self.level,
            is_whole: false,
            left_out: self.left_out,
        })
    }

    /// Without a stated pool, there is a point for each focus spell.
    pub(super) fn focus_pool(&mut self, stated: Option<i32>) {
        let is_focus =
            |spell: &&Spell| matches!(spell.kind, SpellKind::Focus | SpellKind::Revelation);
        let counted = self.magic.spells.iter().filter(is_focus).take(3).count() as i32;
        self.sheet.build.focus_points =
            Ranged::new(stated.filter(|&points| points > 0).unwrap_or(counted));
    }
}

/// The rank with this number, from 0 to 4.
pub(super) fn rank(number: i32) -> Rank {
    Rank::ALL[number.clamp(0, 4) as usize]
}

pub(super) fn modifier_of_score(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

/// The grade of a striking or resilient rune, from a name such as `greaterStriking`.
pub(super) fn rune_grade(name: &str) -> i32 {
    let name = name.to_lowercase();
    let grades = [("mythic", 4), ("major", 3), ("greater", 2), ("striking", 1), ("resilient", 1)];
    grades.into_iter().find(|(word, _)| name.contains(word)).map_or(0, |(_, grade)| grade)
}

/// The lore in `Art`, `Art Lore` or `Lore: Art`.
pub(super) fn lore(name: &str) -> Option<Check> {
    Check::lore(name.strip_prefix("Lore:").unwrap_or(name))
}

pub(super) fn skill_targets(skills: impl IntoIterator<Item = Skill>) -> Vec<Scope> {
    skills.into_iter().map(|skill| Check::Skill(skill).into()).collect()
}

/// `Rope`, or `Torch × 5`.
pub(super) fn with_quantity(name: &str, quantity: i32) -> crate::rules::character::Item {
    let quantity = Ranged::new(quantity.max(1));
    crate::rules::character::Item { quantity, ..crate::rules::character::Item::named(name) }
}
