//! The rows and the worked examples of the rulings, on scripted dice.

use std::collections::BTreeMap;

use super::{threat::Threat, *};
use crate::rules::{
    Check, Degree, Level, Ranged, Rank, Save,
    action::{Against, Cover, Participant, Scene, Sight, SkillAction, Target},
    casting::{AttackOrSave, Spell, SpellKind, System},
    character::{ConditionName::*, *},
    dice::{Answer, Question, Step, Stop, Table, script},
};

mod mishaps;
mod odds;
mod surroundings;
mod targets;
mod turns;

fn check(name: &str) -> Check {
    name.parse().unwrap()
}

fn stat_block(name: &str, level: i32, ac: i32, hp: i32, checks: &[(&str, i32)]) -> Creature {
    let mut creature = Creature::new(name, Level::new(level));
    let build = &mut creature.sheet.build;
    (build.hp.fixed, build.armor) = (Some(Ranged::new(hp)), Proficiency::fixed(ac - 10));
    build.checks =
        checks.iter().map(|&(name, total)| (check(name), Proficiency::fixed(total))).collect();
    creature
}

fn strike(name: &str, attack: i32, damage: &str) -> Strike {
    Strike {
        proficiency: Proficiency::fixed(attack),
        damage: damage.parse().ok(),
        ..Strike::named(name)
    }
}

fn roughneck() -> Creature {
    let mut creature =
        stat_block("Roughneck", 4, 20, 50, &[("reflex", 7), ("will", 5), ("athletics", 10)]);
    creature.sheet.build.strikes.push(strike("Hatchet", 12, "1d6 + 5 slashing"));
    creature
}

fn fighter() -> Creature {
    let skills = [("athletics", 12), ("intimidation", 10), ("deception", 10), ("medicine", 10)];
    let mut creature = stat_block("Fighter", 5, 22, 60, &skills);
    creature.sheet.build.strikes.push(strike("Sword", 16, "2d8 + 4 slashing"));
    creature
}

/// Of DC 21, with no casting system.
fn wizard() -> Creature {
    let mut creature = stat_block("Wizard", 5, 18, 40, &[]);
    creature.sheet.build.spellcasting = Proficiency::fixed(11);
    let mut fear = Spell {
        defence: Some(AttackOrSave::Will),
        traits: ["fear", "mental"].into_iter().collect(),
        ..Spell::new("Fear", 3)
    };
    fear.outcomes[Degree::Failure].conditions = [(Frightened, 2)].into_iter().collect();
    let fireball = Spell {
        dice: "6d6 fire".parse().ok(),
        defence: Some(AttackOrSave::BasicReflex),
        area: "20-foot burst".into(),
        ..Spell::new("Fireball", 3)
    };
    let cantrip = |name| Spell { kind: SpellKind::Cantrip, ..Spell::new(name, 1) };
    creature.sheet.spells = vec![fear, fireball, cantrip("Inspire Courage"), cantrip("Shield")];
    creature
}

fn id(name: &str) -> CreatureId {
    name.parse().map_or_else(|_| CreatureId::Ally(name.into()), CreatureId::Enemy)
}

fn at(names: &[&str]) -> Vec<Target> {
    names.iter().map(|name| id(name).into()).collect()
}

/// The fighter, the wizard and so many roughnecks, `1`, `2`…, in that order. It is the fighter's turn.
fn brawl(roughnecks: usize) -> Area {
    let mut encounter = Encounter::default();
    (0..roughnecks).for_each(|_| drop(encounter.add(roughneck()).unwrap()));
    let allies = [fighter(), wizard()].map(|one| Participant::new(id(&one.name), one));
    let enemies =
        encounter.enemies.into_iter().map(|enemy| Participant::new(enemy.id(), enemy.creature));
    let mut area = Area {
        scene: Scene::new(allies.into_iter().chain(enemies).collect(), false),
        ..Area::default()
    };
    let faces: Vec<_> = (0..roughnecks + 2).map(|place| (20 - place).to_string()).collect();
    area.run(&faces.iter().map(String::as_str).collect::<Vec<_>>(), |area, table| {
        area.roll_initiative(&BTreeMap::new(), table)
    });
    area
}

impl Area {
    #[track_caller]
    fn run(
        &mut self,
        replies: &[&str],
        procedure: impl Fn(&mut Self, &mut Table<'_>) -> Step,
    ) -> String {
        script(self, replies, |area, table| area.play(table, &procedure))
    }

    #[track_caller]
    fn does(&mut self, who: &str, what: &Move, targets: &[Target], replies: &[&str]) -> String {
        let aimed = AimedMove::new(what.clone(), targets.to_vec());
        self.run(replies, |area, table| area.perform(&id(who), &aimed, table))
    }

    #[track_caller]
    fn turns(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.run(&[], Self::next_turn)));
    }

    fn of(&self, who: &str) -> &Creature {
        self.scene.get(&id(who)).unwrap()
    }

    fn edit(&mut self, who: &str) -> &mut Creature {
        self.scene.get_mut(&id(who)).unwrap()
    }

    fn hp(&self, who: &str) -> i32 {
        self.of(who).stats().hp()
    }

    fn ac(&self, who: &str) -> i32 {
        self.of(who).stats().ac().total()
    }

    fn spell(&self, name: &str) -> Move {
        let casts = self.caster(&id("Wizard")).unwrap().ready_casts();
        Move::Cast(casts.into_iter().find(|cast| cast.spell.name == name).unwrap())
    }

    fn order(&self) -> Vec<&str> {
        let order = &self.fight.as_ref().unwrap().order;
        order.iter().map(|place| &*self.scene.get(&place.who).unwrap().name).collect()
    }

    fn acting(&self) -> &str {
        &self.scene.get(self.fight.as_ref().unwrap().turn.as_ref().unwrap()).unwrap().name
    }
}

fn sword() -> Move {
    Move::Strike("Sword".into())
}

fn hatchet() -> Move {
    Move::Strike("Hatchet".into())
}

#[test]
fn enemies_of_4_4_and_6_are_severe_for_four_and_moderate_for_six() {
    let mut encounter = Encounter::default();
    for level in [4, 4, 6] {
        encounter.add(stat_block("Tough", level, 20, 50, &[])).unwrap();
    }
    let weighed = |pcs| {
        let Budget { xp, threat, award, .. } = encounter.budget(Level::new(5), pcs);
        (xp, threat, award)
    };
    assert_eq!([4, 6].map(weighed), [(120, Threat::Severe, 120), (120, Threat::Moderate, 80)]);
    let names: Vec<_> = encounter.enemies.iter().map(|enemy| &*enemy.creature.name).collect();
    assert_eq!(names, ["Tough 1", "Tough 2", "Tough 3"]);
}

#[test]
fn a_threat_that_nothing_can_be_has_no_limit() {
    let limits = |pcs| -> Vec<_> {
        let budget = Encounter::default().budget(Level::new(5), pcs);
        budget.limits.into_iter().map(|(_, most)| most).collect()
    };
    assert_eq!(limits(1), [10, 20, 30, 40]);
    assert_eq!(limits(2), [20, 40, 60, 80]);
    assert_eq!(limits(3), [30, 40, 60, 90, 120]);
}

#[test]
fn xp_stops_at_four_levels_either_way_and_a_simple_hazard_gives_a_fifth() {
    let weighed = |level, hazard| {
        let mut encounter = Encounter::default();
        encounter.add(stat_block("It", level, 20, 50, &[])).unwrap();
        encounter.enemies[0].creature_mut().sheet.build.stat_block.as_mut().unwrap().hazard =
            hazard;
        let budget = encounter.budget(Level::new(10), 3);
        (budget.xp, budget.warnings.len())
    };
    assert_eq!(
        [5, 6, 10, 14, 15].map(|level| weighed(level, None)),
        [(0, 0), (10, 0), (40, 0), (160, 1), (160, 2)]
    );
    assert_eq!(weighed(10, Some(Hazard::Simple)), (8, 0));
}

#[test]
fn an_elite_gains_2_and_4_on_what_has_limited_uses() {
    let mut area = brawl(1);
    let elite = area.edit("1");
    elite.sheet.build.stat_block.as_mut().unwrap().power = Some(Power::Elite);
    let (dice, defence, dc) =
        ("5d6 fire".parse().ok(), Some(AttackOrSave::BasicReflex), Some(Ranged::new(22)));
    elite.sheet.build.feats.push(Ability {
        dice,
        defence,
        dc,
        limited: true,
        ..Ability::named("Breath")
    });
    let [hatchet, breath] = [hatchet(), Move::Ability("Breath".into())]
        .map(|what| area.action(&id("1"), &what).unwrap());
    assert_eq!((area.ac("1"), area.hp("1"), area.of("1").stats().true_level()), (22, 65, 5));
    assert_eq!(
        (hatchet.attack.unwrap().modifiers.total(), hatchet.damage.unwrap().to_string()),
        (14, "1d6 + 7 slashing".into())
    );
    assert_eq!(
        (breath.save.unwrap().dc, breath.damage.unwrap().to_string()),
        (24, "5d6 + 4 fire".into())
    );
}
