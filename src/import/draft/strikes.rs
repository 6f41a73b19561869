//! Naming the strikes that a modifier is for, and building up their damage.

use super::Draft;
use crate::rules::{
    character::{Build, ChosenStrikes, Strike, StrikeKind},
    dice::{Damage, DamagePart, Formula},
};

/// One way to attack with a strike: a dagger has a melee form and a thrown one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StrikeForm {
    pub(crate) key: String,
    pub(crate) kind: StrikeKind,
}

impl StrikeForm {
    pub(crate) fn all_of(strike: &Strike) -> impl Iterator<Item = Self> {
        let kinds = [
            (StrikeKind::Melee, !strike.ranged),
            (StrikeKind::Ranged, strike.ranged || strike.thrown.is_some()),
        ];
        kinds
            .into_iter()
            .filter(|(_, has_it)| *has_it)
            .map(|(kind, _)| Self { key: strike.key().into(), kind })
    }
}

impl Draft {
    pub(crate) fn can_parry(&self) -> bool {
        self.sheet.build.strikes.iter().any(|strike| strike.notes.contains("parry"))
    }

    /// What a strike with this name is known by: the name, numbered if another has it.
    pub(crate) fn strike_key(&self, name: &str) -> String {
        let is_like =
            |strike: &&Strike| strike.key().trim_end_matches(char::is_numeric).trim_end() == name;
        match self.sheet.build.strikes.iter().filter(is_like).count() {
            0 => name.into(),
            others => format!("{name} {}", others + 1),
        }
    }
}

/// The shortest way to name `forms`. "All melee strikes" also takes in one that is added later.
pub(crate) fn chosen_strikes(forms: &[StrikeForm], build: &Build) -> Vec<ChosenStrikes> {
    let all: Vec<_> = build.strikes.iter().flat_map(StrikeForm::all_of).collect();
    for kind in [None, Some(StrikeKind::Melee), Some(StrikeKind::Ranged)] {
        let is_exact = all
            .iter()
            .all(|form| forms.contains(form) == kind.is_none_or(|kind| kind == form.kind));
        // A choice of the only bow is not a choice of all ranged strikes.
        if is_exact && (kind.is_none() || forms.len() > 1) {
            return vec![ChosenStrikes { kind, names: Vec::new() }];
        }
    }
    let mut choices: Vec<ChosenStrikes> = Vec::new();
    for form in forms {
        let is_whole = all.iter().all(|other| other.key != form.key || forms.contains(other));
        let kind = (!is_whole).then_some(form.kind);
        match choices.iter_mut().find(|choice| choice.kind == kind) {
            Some(choice) if choice.names.contains(&form.key) => {}
            Some(choice) => choice.names.push(form.key.clone()),
            None => choices.push(ChosenStrikes { kind, names: vec![form.key.clone()] }),
        }
    }
    choices
}

/// Adds `part` to `damage`, unless that would pass the limits of a roll. Persistent damage of one
/// type becomes one part, since two would not add up.
pub(crate) fn add_damage(damage: &mut Option<Damage>, part: DamagePart) {
    let mut parts = damage.as_ref().map_or(Vec::new(), |damage| damage.parts().to_vec());
    let like = parts.iter_mut().find(|old| !old.is_at_once() && old.label() == part.label());
    match like.map(|like| (Formula::sum([&like.formula, &part.formula]), like)) {
        Some((Ok(sum), like)) => like.formula = sum.gathered(),
        _ => parts.push(part),
    }
    if let Ok(longer) = Damage::new(parts) {
        *damage = Some(longer);
    }
}
