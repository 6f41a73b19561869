//! An action against one target: what is rolled, and what each result lets through.

use super::{Action, Against, Scene, Sight, Target};
use crate::rules::{
    Check, CreatureId, Degree, Keyword, Modifier, ModifierType, Modifiers, Save,
    character::{BASE_DC, ConditionName, Conditions, Creature, Defences, Mark, Share, SheetEffect},
    dice::{Attempt, Damage},
};

pub(crate) struct Aim<'a> {
    pub(super) action: &'a Action,
    pub(super) id: &'a CreatureId,
    pub(super) target: &'a Creature,
    pub(super) defences: Defences,
    /// Why nothing of the action reaches the target.
    pub(crate) immunity: Option<String>,
    /// Whether the target gets the action's healing, and nothing else.
    pub(super) heals: bool,
    /// To find a target that is not seen well.
    pub(crate) flat_check: Option<Attempt>,
    pub(crate) attack: Option<Attempt>,
    pub(crate) save: Option<Attempt>,
}

/// How much of some dice reaches a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Portion {
    Share(Share),
    Splash,
}

impl Portion {
    pub(super) fn of(self, rolled: &Damage) -> Option<Damage> {
        match self {
            Self::Share(share) => share.of(rolled),
            Self::Splash => rolled.splash(),
        }
    }
}

impl Scene {
    pub(crate) fn aim<'a>(
        &'a self,
        by: &CreatureId,
        action: &'a Action,
        at: &'a Target,
    ) -> Result<Aim<'a>, String> {
        let (actor, target) = (self.get(by)?, self.get(&at.id)?);
        let stats = target.stats().involving(&action.traits);
        let defences = stats.all_defences();
        let heals = action.healing.is_some()
            && !action.damage.as_ref().is_some_and(|damage| target.is_hurt_by(damage));
        let is_area = action.traits.has("area");
        let is_too_strong =
            action.traits.has("incapacitation") && stats.true_level() > action.level;

        let attack = action.attack.as_ref().filter(|_| !heals).map(|attack| {
            let dc = match &attack.against {
                Against::Ac => ac(by, actor, action, at, target).total(),
                Against::DcOf(check) => BASE_DC + stats.check(check).total(),
                Against::Dc(dc) => dc.get(),
            };
            let attempt = Attempt::new(&action.name, attack.modifiers.clone()).against(dc);
            let shift = -i32::from(is_too_strong && action.save.is_none());
            Attempt { shift, ..attack.adjustment.apply(attempt) }
        });
        let save = action.save.filter(|_| !heals).map(|throw| {
            let cover =
                if is_area && throw.save == Save::Reflex { at.cover.to_reflex() } else { 0 };
            let traits = action.traits.clone().with(action.damage_types().map(Keyword::key));
            let modifiers = target.stats().involving(&traits).check(&Check::Save(throw.save));
            let attempt = Attempt::new(throw.save.to_string(), modifiers)
                .with(Modifier::new("cover", ModifierType::Circumstance, cover))
                .against(throw.dc);
            Attempt { shift: is_too_strong.into(), ..attempt }
        });
        let sight = if is_area || at.id == *by { Sight::Seen } else { sight(actor, at, target) };
        let flat_check = sight.flat_dc().map(|dc| {
            Attempt::new(format!("Flat check, {sight}"), Modifiers::default()).against(dc)
        });
        let immunity = immunity(by, action, target, &defences, heals);
        Ok(Aim { action, id: &at.id, target, defences, immunity, heals, flat_check, attack, save })
    }

    /// `by` with their Sneak Attack switched on, if it is off and `action` is a Strike on someone who
    /// is off-guard to it.
    pub(crate) fn sneaking(
        &self,
        by: &CreatureId,
        action: &Action,
        targets: &[Target],
    ) -> Option<Creature> {
        let at = targets.first().filter(|_| action.is_a_strike())?;
        let (actor, target) = (self.get(by).ok()?, self.get(&at.id).ok()?);
        let is_off = |effect: &SheetEffect| effect.is_sneak_attack() && !effect.on;
        let applies = actor.sheet.build.effects.iter().any(is_off)
            && (target.is(ConditionName::OffGuard)
                || is_caught_off_guard(by, actor, action, at, target));
        applies.then(|| {
            let mut sneak = actor.clone();
            sneak.sheet.effects_mut().for_each(|effect| effect.on |= is_off(effect));
            sneak
        })
    }
}

/// Whether `target` is off-guard to this one attack, with or without the condition.
fn is_caught_off_guard(
    by: &CreatureId,
    actor: &Creature,
    action: &Action,
    at: &Target,
    target: &Creature,
) -> bool {
    let is_feinted = [Mark::OpenToMelee, Mark::OpenToNextMelee]
        .into_iter()
        .any(|mark| target.has_mark(mark, by).is_some());
    actor.is(ConditionName::Hidden)
        || target.is(ConditionName::Blinded)
        || (action.traits.has("melee") && (at.flanked || is_feinted))
}

fn ac(
    by: &CreatureId,
    actor: &Creature,
    action: &Action,
    at: &Target,
    target: &Creature,
) -> Modifiers {
    let mut ac = target.stats().involving(&action.traits).ac();
    ac.push(Modifier::new("cover", ModifierType::Circumstance, at.cover.to_ac()));
    if is_caught_off_guard(by, actor, action, at, target) {
        ac.extend(Conditions::from_iter([(ConditionName::OffGuard, 1)]).on_ac());
    }
    ac
}

fn sight(actor: &Creature, at: &Target, target: &Creature) -> Sight {
    use ConditionName::{Blinded, Concealed, Dazzled, Hidden};
    if target.is(Hidden) || actor.is(Blinded) {
        Sight::Hidden
    } else if target.is(Concealed) || actor.is(Dazzled) {
        at.sight.max(Sight::Concealed)
    } else {
        at.sight
    }
}

fn immunity(
    by: &CreatureId,
    action: &Action,
    target: &Creature,
    defences: &Defences,
    heals: bool,
) -> Option<String> {
    let name = &target.name;
    if target.is(ConditionName::Dead) {
        return Some(format!("{name} is dead."));
    }
    if target
        .has_mark(Mark::Immune, by)
        .is_some_and(|mut all| all.any(|to| to == action.immunity().name))
    {
        return Some(format!("{name} is immune to {} from them for now.", action.name));
    }
    if heals && !target.is_healed_by(&action.traits) {
        return Some(format!("That does not heal {name}."));
    }
    // A strike's traits are those of its damage, which meets the defences part by part.
    let stopped = defences.stops(&action.traits).filter(|_| !action.is_a_strike());
    stopped.map(|to| format!("{name} is immune to {to}."))
}

impl<'a> Aim<'a> {
    /// The save that an attack of this degree leads on to.
    pub(super) fn save_after(&self, attack: Option<Degree>) -> Option<Attempt> {
        let save = self.save.clone().filter(|_| attack.is_none_or(Degree::succeeded))?;
        let is_worsened = attack == Some(Degree::CriticalSuccess)
            && self.action.attack.as_ref().is_some_and(|attack| attack.worsens_the_save);
        Some(Attempt { shift: save.shift - i32::from(is_worsened), ..save })
    }

    /// The degree whose outcome the target gets. An attack that misses before a save has none.
    pub(super) fn deciding(&self, attack: Option<Degree>, save: Option<Degree>) -> Option<Degree> {
        if self.save.is_some() { save } else { attack }
    }

    /// The dice that these degrees call for, and how much of them reaches the target.
    pub(super) fn damage(
        &self,
        attack: Option<Degree>,
        save: Option<Degree>,
    ) -> Option<(&'a Damage, Portion)> {
        let usual = self.action.damage.as_ref().filter(|_| !self.heals)?;
        let written =
            self.deciding(attack, save).and_then(|degree| self.action.outcomes[degree].share);
        let share = match (written, attack, save) {
            (Some(share), ..) => share,
            (None, _, Some(degree)) if self.action.save.is_some_and(|throw| throw.is_basic) => {
                Share::of_basic_save(degree)
            }
            (None, _, Some(_)) | (None, Some(Degree::CriticalFailure), None) => Share::Nothing,
            (None, Some(Degree::Failure), None) => {
                return usual.splash().map(|_| (usual, Portion::Splash));
            }
            (None, Some(Degree::CriticalSuccess), None) => {
                let is_immune = self.defences.is_immune_to("critical hits");
                match self.action.attack.as_ref().and_then(|attack| attack.critical.as_ref()) {
                    Some(own) => {
                        return Some((&own[usize::from(is_immune)], Portion::Share(Share::Whole)));
                    }
                    None if is_immune => Share::Whole,
                    None => Share::Double,
                }
            }
            (None, Some(Degree::Success) | None, None) => Share::Whole,
        };
        (share != Share::Nothing).then_some((usual, Portion::Share(share)))
    }
}
