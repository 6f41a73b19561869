//! A creature's stat block in words. The screen and the page only choose the type.

use itertools::Itertools;

use super::{
    Check, Degree, Keyword,
    action::Action,
    casting::{CastOutcome, Caster, Spell, System},
    character::{Ability, Creature, Stats, Strike},
    words::{Number, Signed, capitalised, join},
};

/// A heading, and the words under it.
pub(crate) type Fact = (&'static str, String);

pub(crate) struct WriteUp {
    pub(crate) facts: Vec<Fact>,
    /// In the markup of [`prose`](super::prose).
    pub(crate) notes: String,
    pub(crate) strikes: Vec<StrikeWords>,
    pub(crate) spells: SpellList,
    pub(crate) abilities: Vec<AbilityWords>,
}

impl WriteUp {
    pub(crate) fn of(creature: &Creature) -> Self {
        let build = &creature.sheet.build;
        let spells = (!creature.sheet.spells.is_empty())
            .then(|| SpellList::of(&Caster::alone(creature.clone())));
        Self {
            facts: facts(creature),
            notes: build.stat_block.as_ref().map(|block| block.notes.clone()).unwrap_or_default(),
            strikes: StrikeWords::all(creature.stats()),
            spells: spells.unwrap_or_default(),
            abilities: build.feats.iter().map(|feat| AbilityWords::of(creature, feat)).collect(),
        }
    }
}

/// The numbers of a fight come first.
fn facts(creature: &Creature) -> Vec<Fact> {
    let (stats, build) = (creature.stats(), &creature.sheet.build);
    let block = build.stat_block.as_ref();
    let total = |check: &Check| format!("{check}\u{a0}{}", Signed(stats.check(check).total()));
    let mut facts = Vec::new();
    // Some hazards cannot be hit.
    if stats.max_hp() > 0 {
        let saves = Check::senses_and_saves().filter(Check::is_save);
        facts.extend([
            ("AC", Number(stats.ac().total()).to_string()),
            ("Saves", join(saves.map(|save| total(&save)), ", ")),
            ("Max HP", stats.max_hp().to_string()),
        ]);
    }
    if creature.hazard().is_none() {
        facts.push(("Perception", Signed(stats.check(&Check::Perception).total()).to_string()));
    }
    if build.speed.get() > 0 {
        facts.push(("Speed", format!("{}\u{a0}feet", stats.speed().total())));
    }
    let skills = build.checks.keys().filter(|one| !one.is_save() && **one != Check::Perception);
    facts.push(("Skills", join(skills.map(total), ", ")));
    if creature.sheet.casts() {
        facts.push(("Spells", casting(stats.spell_attack().total(), stats.spell_dc().total())));
    }
    facts.extend(stats.facts());
    let (listed, all) = (stats.defences().immunities, stats.all_defences().immunities);
    // Every living creature's goes without saying.
    let implied = all.iter().filter(|one| !listed.contains(one) && *one != "vitality").unique();
    facts.extend([
        ("Immune by nature", join(implied, ", ")),
        ("Size", block.map(|block| capitalised(&block.size)).unwrap_or_default()),
        ("Items", join(&build.gear, ", ")),
    ]);
    let adjusted = "counted, except in the numbers inside a text";
    facts.extend(block.and_then(|block| block.power).map(|power| (power.label(), adjusted.into())));
    facts.retain(|(_, words)| !words.is_empty());
    facts
}

fn casting(attack: i32, dc: i32) -> String {
    format!("attack {}, DC\u{a0}{dc}", Signed(attack))
}

/// Those of `parts` that are not blank.
fn listed(parts: impl IntoIterator<Item = String>) -> String {
    join(parts.into_iter().filter(|part| !part.is_empty()), ", ")
}

pub(crate) struct StrikeWords {
    pub(crate) name: String,
    /// As the first, the second and the third attack of a turn.
    pub(crate) attacks: [Signed<i32>; 3],
    /// `1d6 + 5 slashing plus Grab`.
    pub(crate) hit: String,
    /// `Critical (1d6 + 5) × 2 slashing`.
    pub(crate) critical: String,
    pub(crate) traits: String,
}

impl StrikeWords {
    pub(crate) fn all(stats: Stats<'_>) -> Vec<Self> {
        stats.strikes().iter().map(|strike| Self::of(stats, strike)).collect()
    }

    fn of(stats: Stats<'_>, strike: &Strike) -> Self {
        let dealing = |is_critical, more: String| {
            let damage = stats.damage(strike, is_critical).map(|dealt| join(dealt.parts(), " + "));
            join(damage.into_iter().chain(Some(more).filter(|more| !more.is_empty())), " plus ")
        };
        let critical = dealing(true, strike.critical_hit.summary());
        Self {
            name: strike.name.clone(),
            attacks: [0, 1, 2].map(|earlier| Signed(stats.attack(strike, earlier).total())),
            hit: dealing(false, join(&strike.riders, ", ")),
            critical: if critical.is_empty() { critical } else { format!("Critical {critical}") },
            traits: listed(strike.traits().into_iter().chain([strike.notes.clone()])),
        }
    }
}

pub(crate) struct AbilityWords {
    pub(crate) name: String,
    /// `2 actions, 10-foot burst`.
    pub(crate) about: String,
    /// `basic Reflex DC 22, 5d6 fire`.
    pub(crate) numbers: String,
    /// In the markup of [`prose`](super::prose). With no description, what each degree brings.
    pub(crate) text: String,
}

impl AbilityWords {
    pub(crate) fn of(creature: &Creature, ability: &Ability) -> Self {
        let time = super::words::actions(&ability.actions);
        let outcome = |&degree: &Degree| {
            let brings = ability.outcomes[degree].summary();
            (!brings.is_empty()).then(|| format!("**{degree}** {brings}"))
        };
        let text = match ability.description.trim() {
            "" => join(Degree::ALL.iter().rev().filter_map(outcome), " "),
            description => description.into(),
        };
        Self {
            name: ability.name.clone(),
            about: listed([time, ability.traits.to_string(), ability.area.clone()]),
            numbers: Action::ability(creature, ability).as_ref().map(numbers).unwrap_or_default(),
            text,
        }
    }
}

fn numbers(action: &Action) -> String {
    let attack =
        action.attack.iter().map(|attack| format!("attack {}", Signed(attack.modifiers.total())));
    let save = action.save.iter().map(|save| {
        let basic = if save.is_basic { "basic " } else { "" };
        format!("{basic}{} DC\u{a0}{}", Check::Save(save.save), save.dc)
    });
    let dice = action.damage.iter().chain(&action.healing).map(ToString::to_string);
    join(attack.chain(save).chain(dice), ", ")
}

#[derive(Default)]
pub(crate) struct SpellList {
    /// Each by its name, with its attack and its DC.
    pub(crate) sources: Vec<(String, String)>,
    /// Each level or kind, with its spells.
    pub(crate) ranks: Vec<(String, Vec<SpellWords>)>,
}

pub(crate) struct SpellWords {
    pub(crate) name: String,
    /// `2 actions, 20-foot burst, Basic Reflex 27, 6d6 fire`.
    pub(crate) facts: String,
}

impl SpellList {
    pub(crate) fn of(caster: &Caster) -> Self {
        let stats = caster.creature().stats();
        let sources = stats.sheet.build.spell_sources.iter().map(|source| {
            let name = &source.name;
            let (attack, dc) = (stats.spell_attack_from(name), stats.spell_dc_from(name));
            (name.clone(), casting(attack.total(), dc.total()))
        });
        let ranks = caster.spells_in_order().into_iter().chunk_by(|spell| spell.level_label());
        let ranks = ranks.into_iter().map(|(rank, spells)| {
            (rank, spells.map(|spell| SpellWords::of(caster, spell)).collect())
        });
        Self { sources: sources.collect(), ranks: ranks.collect() }
    }
}

impl SpellWords {
    fn of(caster: &Caster, spell: &Spell) -> Self {
        let dice = match caster.levels_of(spell)[..] {
            [only] => {
                caster.dice_of(spell, only).map(|dice| spell.in_words(&dice)).unwrap_or_default()
            }
            _ => spell.dice_summary(),
        };
        let (defence, element) = (caster.defence_in_words(spell), caster.element_in_words(spell));
        let facts =
            listed([spell.time(), spell.area.clone(), defence, dice, element, spell.notes.clone()]);
        Self { name: spell.name.clone(), facts }
    }
}

impl Caster {
    /// `attack +19`, or `Basic Reflex 27`. Blank for a spell with neither.
    pub(crate) fn defence_in_words(&self, spell: &Spell) -> String {
        let attack = self.action(&self.cast_of(spell), CastOutcome::Cast).attack;
        let attack = attack.map(|attack| format!("attack {}", Signed(attack.modifiers.total())));
        let save = Some(self.save_against(spell)).filter(|save| !save.is_empty());
        join(attack.into_iter().chain(save), ", then ")
    }

    /// Blank unless a shaman casts it.
    pub(crate) fn element_in_words(&self, spell: &Spell) -> String {
        let counts = self.cast_of(spell).system == Some(System::Shaman);
        spell.element.filter(|_| counts).map(|element| element.to_string()).unwrap_or_default()
    }

    pub(crate) fn spells_in_order(&self) -> Vec<&Spell> {
        let mut spells: Vec<_> = self.creature().sheet.spells.iter().collect();
        spells.sort_by_cached_key(|spell| (spell.kind, self.levels_of(spell)[0]));
        spells
    }
}
