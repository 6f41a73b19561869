//! How defences meet one blow: immunities, then weaknesses, then resistances, then Hardness.
//!
//! The words are matched to the blow's parts once, so that the odds can try thousands of amounts.

use itertools::Itertools;

use super::{Defence, Defences};
use crate::rules::{
    Keyword, Traits,
    dice::{Damage, DamageCategory, DamagePart, DamageType},
    is_default,
};

/// More resistances than this to several types each are not tried in every arrangement.
const MOST_BROAD: usize = 4;

/// A weakness or a resistance, and the places of the parts that it meets.
struct Meeting<'a> {
    defence: &'a Defence,
    value: i32,
    places: Vec<usize>,
}

/// The parts of one type of damage, which count as one.
struct SameType {
    places: Vec<usize>,
    /// The highest resistance that meets this type alone.
    own: Option<usize>,
}

pub(crate) struct Guard<'a> {
    parts: Vec<DamagePart>,
    is_immune: Vec<bool>,
    weaknesses: Vec<Meeting<'a>>,
    /// To precision or splash damage, whatever its type.
    to_categories: Vec<Meeting<'a>>,
    /// The highest first.
    resistances: Vec<Meeting<'a>>,
    /// Those among them that meet several types.
    broad: Vec<usize>,
    types: Vec<SameType>,
    hardness: i32,
}

/// Where the reasons go, if anyone wants them.
type Reasons<'a> = Option<&'a mut Vec<String>>;

impl<'a> Guard<'a> {
    /// `traits` are those of the action that `blow` comes from.
    pub(crate) fn new(defences: &'a Defences, blow: &Damage, traits: &Traits) -> Self {
        let traits = traits.clone().with(blow.traits.iter());
        let traits = traits.with(blow.nonlethal.then_some("nonlethal"));
        let parts: Vec<_> = blow.parts().iter().map(|part| typed(part, blow)).collect();
        let immunities: Vec<_> =
            defences.immunities.iter().map(|to| Defence::immunity(to)).collect();
        let is_immune = |part| immunities.iter().any(|one| meets(one, part, &traits));
        let meetings = |all: &'a [Defence]| -> Vec<Meeting<'a>> {
            let meeting = |defence: &'a Defence| {
                let is_met = |part: &DamagePart| part.is_at_once() && meets(defence, part, &traits);
                let places: Vec<_> = parts.iter().positions(is_met).collect();
                let first = &parts[*places.first()?];
                let is_doubled =
                    defence.doubled_against.iter().any(|to| covers(to, first, &traits));
                let value = defence.value.get() * if is_doubled { 2 } else { 1 };
                Some(Meeting { defence, value, places })
            };
            let all = all.iter().filter_map(meeting).sorted_by_key(|one| -one.value);
            all.unique_by(|one| key(&one.defence.to)).collect()
        };
        let (to_categories, resistances): (Vec<_>, Vec<_>) = meetings(&defences.resistances)
            .into_iter()
            .partition(|one| DamageCategory::parse(&key(&one.defence.to)).is_some());
        let kinds =
            |one: &Meeting<'_>| one.places.iter().map(|&at| parts[at].kind).unique().count();
        let same_type = |kind| {
            let places: Vec<_> =
                parts.iter().positions(|part| part.is_at_once() && part.kind == kind).collect();
            let own = resistances
                .iter()
                .position(|one| kinds(one) == 1 && parts[one.places[0]].kind == kind);
            SameType { places, own }
        };
        let types = parts.iter().filter(|part| part.is_at_once()).map(|part| part.kind).unique();
        Self {
            is_immune: parts.iter().map(is_immune).collect(),
            weaknesses: meetings(&defences.weaknesses),
            broad: resistances.iter().positions(|one| kinds(one) > 1).take(MOST_BROAD).collect(),
            types: types.map(same_type).collect(),
            hardness: defences.hardness.get(),
            to_categories,
            resistances,
            parts,
        }
    }

    /// Whether any defence treats the part at `place` differently from bare damage.
    pub(crate) fn tells_apart(&self, place: usize) -> bool {
        let mut meetings =
            self.weaknesses.iter().chain(&self.to_categories).chain(&self.resistances);
        self.is_immune[place] || meetings.any(|one| one.places.contains(&place))
    }

    /// Whether the part at `place` does nothing.
    pub(super) fn is_immune(&self, place: usize) -> bool {
        self.is_immune[place]
    }

    /// Turns the `amounts` of the parts into what gets through of each, and returns their sum.
    pub(crate) fn apply(&self, amounts: &mut [i32], mut reasons: Reasons<'_>) -> i32 {
        for (place, part) in self.parts.iter().enumerate() {
            if self.is_immune[place] && amounts[place] > 0 && part.is_at_once() {
                tell(&mut reasons, || format!("Immune to {}.", part.with(amounts[place].into())));
            }
            if self.is_immune[place] || !part.is_at_once() {
                amounts[place] = 0;
            }
        }
        for Meeting { defence, value, places } in &self.weaknesses {
            let felt = places.iter().filter(|&&place| amounts[place] > 0);
            // Direct damage sorts first, and so takes a weakness to the type.
            if let Some(&place) = felt.min_by_key(|&&place| self.parts[place].category) {
                let before = sum(amounts, places);
                amounts[place] += value;
                tell(&mut reasons, || {
                    format!("Weakness to {defence}: {before} → {}.", before + value)
                });
            }
        }
        for resistance in &self.to_categories {
            resist(resistance, &resistance.places, amounts, &mut reasons);
        }
        let (_, chosen) = self.best_resistances(amounts, &self.broad, Vec::new());
        for (index, same) in self.types.iter().enumerate() {
            let broad = chosen.iter().find(|(_, at)| *at == index).map(|&(which, _)| which);
            if let Some(which) = broad.or(same.own) {
                resist(&self.resistances[which], &same.places, amounts, &mut reasons);
            }
        }
        let before: i32 = amounts.iter().sum();
        let stopped = take_off(amounts, 0..amounts.len(), self.hardness);
        if stopped > 0 {
            tell(&mut reasons, || {
                format!("Hardness {}: {before} → {}.", self.hardness, before - stopped)
            });
        }
        before - stopped
    }

    /// The type that each of the `broad` resistances should count against, and how much more that
    /// saves than the types' own.
    fn best_resistances(
        &self,
        amounts: &[i32],
        broad: &[usize],
        chosen: Vec<(usize, usize)>,
    ) -> (i32, Vec<(usize, usize)>) {
        let Some((&which, rest)) = broad.split_first() else { return (0, chosen) };
        let mut best = self.best_resistances(amounts, rest, chosen.clone());
        for (index, same) in self.types.iter().enumerate() {
            let saves =
                |which: usize| self.resistances[which].value.min(sum(amounts, &same.places));
            let gain = saves(which) - same.own.map_or(0, saves);
            let is_free = chosen.iter().all(|&(_, taken)| taken != index);
            if gain > 0 && is_free && self.resistances[which].places.contains(&same.places[0]) {
                let with_it = [&chosen[..], &[(which, index)]].concat();
                let (more, all) = self.best_resistances(amounts, rest, with_it);
                if gain + more > best.0 {
                    best = (gain + more, all);
                }
            }
        }
        best
    }

    /// How much of `amounts` a shield could block. A bare number may be of any type.
    pub(super) fn physical(&self, amounts: &[i32]) -> i32 {
        let counts = |kind: DamageType| kind.is_physical() || is_default(&kind);
        let parts = self.parts.iter().zip(amounts);
        parts.filter(|(part, _)| counts(part.kind)).map(|(_, amount)| amount).sum()
    }
}

impl Defences {
    /// To a condition or the like, by name.
    pub(crate) fn is_immune_to(&self, name: &str) -> bool {
        let name = key(name);
        self.immunities.iter().any(|to| key(to) == name)
    }

    /// The immunity that keeps off the whole of an effect with these `traits`. Most types of
    /// damage keep off only that damage.
    pub(crate) fn stops(&self, traits: &Traits) -> Option<String> {
        let is_whole = |to: &str| {
            let kind = DamageType::read(to);
            to != "nonlethal"
                && kind.is_none_or(|kind| matches!(kind, DamageType::Mental | DamageType::Poison))
        };
        let immunities = self.immunities.iter().map(|to| Defence::immunity(to));
        let mut met = immunities.filter(|one| !one.except.iter().any(|to| traits.has(&key(to))));
        met.find_map(|one| Some(key(&one.to)).filter(|to| traits.has(to) && is_whole(to)))
    }
}

fn tell(reasons: &mut Reasons<'_>, reason: impl FnOnce() -> String) {
    if let Some(reasons) = reasons {
        reasons.push(reason());
    }
}

fn sum(amounts: &[i32], places: &[usize]) -> i32 {
    places.iter().map(|&place| amounts[place]).sum()
}

/// Returns how much of `most` there was to take.
fn take_off(amounts: &mut [i32], places: impl Iterator<Item = usize>, most: i32) -> i32 {
    let mut left = most;
    for place in places {
        let taken = amounts[place].min(left);
        amounts[place] -= taken;
        left -= taken;
    }
    most - left
}

fn resist(with: &Meeting<'_>, places: &[usize], amounts: &mut [i32], reasons: &mut Reasons<'_>) {
    let before = sum(amounts, places);
    let saved = take_off(amounts, places.iter().copied(), with.value);
    if saved > 0 {
        tell(reasons, || format!("Resistance to {}: {before} → {}.", with.defence, before - saved));
    }
}

/// Precision and splash damage with no type of their own have that of the blow.
fn typed(part: &DamagePart, blow: &Damage) -> DamagePart {
    let is_extra = matches!(part.category, DamageCategory::Precision | DamageCategory::Splash);
    match blow.parts_at_once().find(|other| !is_default(&other.kind)) {
        Some(main) if is_extra && is_default(&part.kind) => {
            DamagePart { kind: main.kind, ..part.clone() }
        }
        _ => part.clone(),
    }
}

/// `Splash damage` and `splash-damage` are both `splash`, and `death effects` is `death`.
fn key(words: &str) -> String {
    let words = Traits::spelling(words);
    let stem = [" damage", " effects", " attacks", " weapons"]
        .iter()
        .find_map(|end| words.strip_suffix(end));
    stem.unwrap_or(&words).into()
}

fn meets(defence: &Defence, part: &DamagePart, traits: &Traits) -> bool {
    covers(&defence.to, part, traits) && !defence.except.iter().any(|to| covers(to, part, traits))
}

/// Whether `words` such as `fire`, `cold iron`, `non-magical` or `magical silver` fit a part.
fn covers(words: &str, part: &DamagePart, traits: &Traits) -> bool {
    let key = key(words);
    if let Some(other) = key.strip_prefix("non ") {
        return !covers(other, part, traits);
    }
    if let Some(rest) = key.strip_prefix("magical ") {
        return traits.has("magical") && covers(rest, part, traits);
    }
    match (key.as_str(), DamageType::read(&key)) {
        (_, Some(kind)) => kind == part.kind,
        ("all", _) => true,
        ("physical", _) => part.kind.is_physical(),
        ("energy", _) => part.kind.is_energy(),
        ("magic", _) => traits.has("magical"),
        ("spells", _) => traits.has("spell"),
        ("silver", _) => traits.has("silver") || traits.has("dawnsilver"),
        (other, _) => other == part.category.key() || traits.has(other),
    }
}
