//! A spell as an action: what it does once its system has let it be cast.

use super::{Cast, CastMethod, CastOutcome, Caster, Spell, SpellKind, SpellLevel, SpellRef};
use crate::rules::{
    Degree, Keyword, Traits,
    action::{Action, Cost},
    character::{DailyUse, SheetEffect, Stat, StatBlock, Supply, Until},
    dice::Damage,
};

impl Caster {
    /// Every cast that the sheet offers now, or that its systems hold ready.
    pub(crate) fn ready_casts(&self) -> Vec<Cast> {
        let mut casts: Vec<_> = self
            .systems()
            .flat_map(|system| system.stored_casts(self))
            .map(|(cast, _)| cast)
            .collect();
        for spell in &self.creature().sheet.spells {
            let cast = self.cast_of(spell);
            let is_stored =
                matches!(cast.method, CastMethod::By(system) if !system.stocks().is_empty());
            let has_slots = |spell: &SpellRef| self.slot_for(spell).is_some();
            let mut levels: Vec<_> =
                self.levels_of(spell).into_iter().map(|level| spell.at(level)).collect();
            if cast.method == CastMethod::Free && levels.iter().any(has_slots) {
                levels.retain(has_slots);
            }
            casts.extend(
                levels
                    .into_iter()
                    .filter(|_| !is_stored)
                    .map(|spell| Cast { spell, ..cast.clone() }),
            );
        }
        let has_two_ways = |cast: &Cast| self.spell_of(cast).other_dice.dice.is_some();
        let both = |cast: Cast| {
            [has_two_ways(&cast).then(|| Cast { other_dice: true, ..cast.clone() }), Some(cast)]
        };
        casts.into_iter().flat_map(|cast| both(cast).into_iter().rev().flatten()).collect()
    }

    /// How many of `cast` its system holds ready, if it holds any.
    pub(crate) fn copies_of(&self, cast: &Cast) -> Option<usize> {
        let mut stored = self.systems().flat_map(|system| system.stored_casts(self));
        let is_it = |held: &Cast| {
            (&held.spell, held.method, held.from_scroll)
                == (&cast.spell, cast.method, cast.from_scroll)
        };
        stored.find_map(|(held, copies)| is_it(&held).then_some(copies))
    }

    /// A stored spell may have left the sheet, and is then only a name.
    pub(crate) fn spell_of(&self, cast: &Cast) -> Spell {
        let sheet = &self.creature().sheet;
        let known = sheet
            .spell(&cast.spell)
            .or_else(|| sheet.spells.iter().find(|one| one.name == cast.spell.name));
        known.cloned().unwrap_or_else(|| Spell::new(&cast.spell.name, cast.spell.level.get()))
    }

    /// The daily use that pays for a spell that no system casts: its own, or a slot of its level.
    pub(crate) fn slot_for(&self, spell: &SpellRef) -> Option<Supply> {
        let creature = self.creature();
        let is_levelled =
            creature.sheet.spell(spell).is_some_and(|known| known.kind == SpellKind::Levelled);
        let shared =
            || creature.daily_use(&DailyUse::of_slots(spell.level)).filter(|_| is_levelled);
        creature.daily_use(&DailyUse::of_spell(&spell.name, spell.level)).or_else(shared)
    }

    /// All that a modifier or a defence may pick `spell` by.
    pub(super) fn traits_of(&self, spell: &Spell) -> Traits {
        // A spell that was typed in says nothing of its range, and may be for anyone.
        let is_personal =
            spell.range.is_empty() && (!spell.traits.is_empty() || spell.name == "Shield");
        let implied = [
            (spell.kind != SpellKind::Cantrip && !spell.traits.has("cantrip"), StatBlock::LIMITED),
            (!spell.area.is_empty(), "area"),
            (is_personal && spell.area.is_empty(), Action::PERSONAL),
        ];
        let implied = implied.into_iter().filter_map(|(holds, name)| holds.then_some(name));
        spell
            .traits
            .clone()
            .with(["spell", "magical"])
            .with(implied)
            .with(spell.damage_type().map(Keyword::key))
    }

    pub(crate) fn action(&self, cast: &Cast, outcome: CastOutcome) -> Action {
        let (spell, by) = (self.spell_of(cast), self.creature());
        let effect = effect_of(&spell, cast.spell.level);
        let traits =
            self.traits_of(&spell).with(effect.iter().flat_map(|effect| effect.traits.iter()));
        let stats = by.stats().involving(&traits);
        let dice = |way: &Spell| {
            let dice = way.dice_at(cast.spell.level)?;
            Some(if outcome == CastOutcome::Weakened {
                dice.map(|part| part.formula.stepped_down())
            } else {
                dice
            })
        };
        let (usual, other) = (
            dice(&spell),
            spell.with_other_dice().filter(|_| cast.other_dice).and_then(|way| dice(&way)),
        );
        let chosen = other.or_else(|| usual.clone());
        let (healing, damage) = match chosen {
            // The second way adds to the healing alone.
            Some(chosen) if spell.heals_and_harms => {
                (Some(chosen.as_healing()), usual.and_then(|usual| spell.harm_of(&usual)))
            }
            Some(chosen) if chosen.is_healing() => (Some(chosen), None),
            chosen => (None, chosen),
        };
        let written = Cost::read(&spell.other_dice.when)
            .filter(|cost| cast.other_dice && *cost != Cost::Free);
        let usual_cost =
            if effect.as_ref().is_some_and(|effect| effect.rounds.get() == 1) { 1 } else { 2 };
        let cost = written.or(Cost::read(&spell.actions)).unwrap_or(Cost::Actions(usual_cost));
        let cost = cast.system.map_or(cost, |system| system.rules().cost(cast, cost));

        let mut action = Action::named(&spell.name, cost);
        action.level = 2 * cast.spell.level.get();
        let damage = damage.filter(|_| !spell.deals_its_dice_later());
        action.damage = damage.map(|dice: Damage| stats.with_bonus(&dice, Stat::SpellDamage));
        (action.healing, action.effect, action.outcomes) =
            (healing, effect, spell.outcomes_at(cast.spell.level));
        for &degree in Degree::ALL.iter().filter(|_| outcome == CastOutcome::Weakened) {
            let more = &mut action.outcomes[degree].damage;
            *more = more.take().map(|dice| dice.map(|part| part.formula.stepped_down()));
        }
        let has_one_target = spell.one_target_up_to.is_some_and(|last| cast.spell.level <= last);
        action.traits = traits.clone().with(has_one_target.then_some(Action::ONE_TARGET));
        let dc = stats.spell_dc_from(&spell.source).total();
        let called = self.element_called(cast).map(|element| element.in_place_of_any(&traits));
        let called = called.unwrap_or(traits);
        let attack = || by.stats().involving(&called).spell_attack_from(&spell.source);
        action.against(by, spell.defence, dc, attack).tempered(by)
    }
}

/// The spell's own, or else the common one of its name.
fn effect_of(spell: &Spell, level: SpellLevel) -> Option<SheetEffect> {
    let name = if spell.name.eq_ignore_ascii_case("Inspire Courage") {
        "Courageous Anthem"
    } else {
        &spell.name
    };
    let common =
        || SheetEffect::common().into_iter().find(|effect| effect.name.eq_ignore_ascii_case(name));
    let mut effect = spell.effect_at(level).cloned().or_else(common)?;
    if spell.duration.to_lowercase().contains("sustained") {
        effect.until = Some(Until::NotSustained);
    }
    Some(effect)
}
