//! A sheet being filled in, and the arithmetic that every format shares.

mod doubts;
mod lists;
mod strikes;

pub(super) use self::{
    doubts::{compressed, resting_on},
    strikes::{StrikeForm, add_damage, chosen_strikes},
};
use super::{ImportError, MOST_ENTRIES};
use crate::{
    campaign::{Arrival, UNNAMED},
    library::Library,
    rules::{
        Bonus, Check, Keyword, Level, Ranged, Rank, Save,
        casting::{Circle, Spell, SpellKind, System},
        character::{
            Attribute, Caveat, Conditions, Creature, Proficiency, Scope, Sheet, Stat, StatBlock,
            Stats,
        },
        circus::{Kind, Performer},
        words::{Number, join},
    },
};

pub(super) struct Draft {
    source: &'static str,
    name: String,
    kind: Kind,
    pub(super) level: i32,
    /// The casting system of the class.
    pub(super) system: Option<System>,
    /// For the text and the names that a file only points to.
    pub(super) library: Library,
    pub(super) sheet: Sheet,
    pub(super) conditions: Conditions,
    /// Caveats that will end by naming their numbers, once all of those are known.
    open_doubts: Vec<Caveat>,
    /// What was not read, under headings.
    left_out: Vec<(&'static str, Vec<String>)>,
}

impl Draft {
    pub(super) fn new(source: &'static str, name: &str, kind: Kind, level: i32) -> Self {
        let name = name.replace(char::is_control, " ");
        let name =
            join(if name.trim().is_empty() { UNNAMED[0] } else { &name }.split_whitespace(), " ");
        Self {
            source,
            sheet: Sheet { imported_as: name.clone(), ..Sheet::default() },
            name,
            kind,
            level,
            system: None,
            library: Library::default(),
            conditions: Conditions::default(),
            open_doubts: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// The totals so far.
    pub(super) fn stats(&self) -> Stats<'_> {
        Stats::new(&self.sheet, Level::new(self.level), &self.conditions)
    }

    pub(super) fn attribute(&self, attribute: Attribute) -> i32 {
        self.sheet.build.attribute(attribute)
    }

    pub(super) fn set_attribute(&mut self, attribute: Attribute, modifier: i32) {
        self.sheet.build.set_attribute(attribute, modifier);
        self.check_range(
            attribute.label(),
            modifier,
            self.attribute(attribute),
            &resting_on(attribute),
        );
    }

    pub(super) fn set_hit_points(&mut self, base: i32, per_level: i32) {
        let about = [Stat::HitPoints.into()];
        self.sheet.build.hp.base = self.limited("The ancestry’s HP", base, &about);
        self.sheet.build.hp.per_level = self.limited("The HP for each level", per_level, &about);
    }

    pub(super) fn set_speed(&mut self, feet: i32) {
        self.sheet.build.speed = self.limited("Speed", feet, &[Stat::Speed.into()]);
    }

    /// A stat block's `total` for one number.
    pub(super) fn fixed(&mut self, number: impl Into<Scope>, total: i32) -> Proficiency {
        let number = number.into();
        let kept: Bonus = self.limited(&format!("The modifier for {number}"), total, &[number]);
        Proficiency::fixed(kept.get())
    }

    pub(super) fn trained_bonus(&self, rank: Rank) -> i32 {
        rank.bonus(self.level)
    }

    /// Item bonuses do not stack, so the better one stays.
    pub(super) fn item_bonus(&mut self, check: Check, bonus: i32) {
        let mut proficiency = self.sheet.build.proficiency(&check);
        let bonus =
            self.limited(&format!("The item bonus to {check}"), bonus, &[check.clone().into()]);
        proficiency.item = proficiency.item.max(bonus);
        self.sheet.build.set_proficiency(check, proficiency);
    }

    pub(super) fn resilient_rune(&mut self, grade: i32) {
        Save::ALL.iter().for_each(|&save| self.item_bonus(Check::Save(save), grade));
    }

    pub(super) fn spell(&self, name: &str, kind: SpellKind, level: i32) -> Spell {
        let kind = kind_for(kind, self.system, name);
        Spell { kind, system: self.system, imported: true, ..Spell::new(name, level) }
    }

    /// Without a stated pool, there is a point for each focus spell.
    pub(super) fn focus_pool(&mut self, stated: Option<i32>) {
        let is_focus =
            |spell: &&Spell| matches!(spell.kind, SpellKind::Focus | SpellKind::Revelation);
        let counted = self.sheet.spells.iter().filter(is_focus).take(3).count() as i32;
        self.sheet.build.focus_points =
            Ranged::new(stated.filter(|&points| points > 0).unwrap_or(counted));
    }

    pub(super) fn finish(mut self) -> Result<Arrival, ImportError> {
        let build = &self.sheet.build;
        let lengths = [
            self.sheet.spells.len(),
            build.modifiers.len(),
            build.effects.len(),
            build.feats.len(),
            build.gear.len(),
        ];
        if lengths.into_iter().any(|length| length > MOST_ENTRIES) {
            return Err(ImportError::TooMany);
        }
        let level = Level::new(self.level);
        if level.get() != self.level {
            let stated = Number(self.level);
            self.doubt(format!("The level is {stated}, which counts as {level} in a circus."), []);
        }
        self.use_charisma_for_esoteric_lore();
        self.sheet.casting.systems.extend(self.system);
        self.sheet.spells.retain(|spell| !spell.name.is_empty());
        self.sheet.list_once();
        self.sheet.spells.sort_by_key(|spell| (spell.kind, spell.level));
        let build = &mut self.sheet.build;
        build.casting_attribute =
            build.casting_attribute.filter(|&casts_with| casts_with != build.key_attribute);
        let true_level = build.stat_block.as_ref().map_or(self.level, StatBlock::adjusted_level);
        let left_out = self.close_report();
        let Self { name, conditions, sheet, .. } = self;
        let creature = Creature { name, level, conditions, sheet };
        let performer = Performer::new(Default::default(), self.kind, creature);
        Ok(Arrival::new(performer, self.source, true_level, left_out))
    }

    /// A thaumaturge's does, though only Foundry's newer files say so.
    fn use_charisma_for_esoteric_lore(&mut self) {
        let build = &mut self.sheet.build;
        let has_it =
            build.class.to_lowercase().contains("thaumaturge") || build.has_feat("Esoteric Lore");
        if let Some(lore) = build.checks.get_mut(&Check::Lore("esoteric".into())).filter(|_| has_it)
        {
            lore.attribute = Some(Attribute::Charisma);
        }
    }
}

/// A focus spell is of a kind of its own to some casting systems.
pub(super) fn kind_for(kind: SpellKind, system: Option<System>, name: &str) -> SpellKind {
    match (kind, system) {
        (SpellKind::Focus, Some(System::Oracle)) => SpellKind::Revelation,
        (SpellKind::Focus, Some(System::Shaman)) if Circle::any_grants(name) => {
            SpellKind::Revelation
        }
        _ => kind,
    }
}

/// The rank with this number, from 0 to 4.
pub(super) fn rank(number: i32) -> Rank {
    Rank::ALL[number.clamp(0, 4) as usize]
}

pub(super) fn modifier_of_score(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

/// The lore in `Art`, `Art Lore` or `Lore: Art`.
pub(super) fn lore(name: &str) -> Option<Check> {
    Check::lore(name.strip_prefix("Lore:").unwrap_or(name))
}
