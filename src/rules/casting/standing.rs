//! Where a caster stands, in words, for the printed sheet.

use super::{Caster, Element, System};
use crate::rules::{Keyword, words::join};

impl Caster {
    /// The thresholds and the player's own texts of `system`, each under a label.
    pub(crate) fn standing(&self, system: System) -> Vec<(String, String)> {
        let casting = self.casting();
        let fact = |label: &str, words: &dyn ToString| (label.to_owned(), words.to_string());
        let mut facts = match system {
            System::Cleric => self
                .doubt_steps_in_play()
                .into_iter()
                .map(|(step, from)| fact(&format!("From Doubt {from}"), &self.doubt_effect(step)))
                .collect(),
            System::Oracle => {
                let mystery = &casting.oracle.mystery;
                let levels = (1..)
                    .zip(&mystery.malignancy)
                    .map(|(level, effect)| fact(&format!("Malignancy {level}"), effect));
                [fact("Mystery", &mystery.name), fact("Creep limit", &self.creep_limit())]
                    .into_iter()
                    .chain(levels)
                    .chain([
                        fact("Catastrophe", &mystery.catastrophe),
                        fact("Ritual of Cleansing", &mystery.cleansing),
                    ])
                    .collect()
            }
            System::Shaman => {
                let effects = Element::ALL.iter().map(|&element| {
                    fact(element.label(), &self.effects_in_force(element).join(" "))
                });
                let circle = casting.shaman.circle.map(|circle| fact("Circle", &circle));
                circle
                    .into_iter()
                    .chain([fact("Infusion limit", &self.infusion_limit())])
                    .chain(effects)
                    .collect()
            }
            System::Wizard => vec![fact(
                "Tremendous Hit",
                &format!("{} damage or more", self.tremendous_damage()),
            )],
            System::Sorcerer => {
                vec![fact("Casts with", &self.character.sheet.build.tradition.skill())]
            }
            System::Bard => {
                let written = &casting.bard.specialization;
                let studies = casting
                    .bard
                    .studies
                    .iter()
                    .map(|study| format!("{}: {} so far", study.spell, study.successes));
                vec![
                    fact("Pool", &format!("{}d6", self.pool())),
                    fact("Attracts Attention", &format!("above {} Shame", self.attention_above())),
                    fact("Stage Fright", &format!("above {} Shame", self.stage_fright_above())),
                    fact("Specialization", &written.name),
                    fact("Panic", &written.panic),
                    fact("Mental Breakdown", &written.breakdown),
                    fact("Studying", &join(studies, "; ")),
                ]
            }
            System::Witch => {
                let witch = &casting.witch;
                let kept = witch
                    .superstitions
                    .iter()
                    .map(|kept| format!("{} (−{})", kept.name, kept.removes));
                vec![
                    fact("Familiar", &witch.familiar),
                    fact("Superstitions", &join(kept, "; ")),
                    fact("Geas", &witch.geasa.join("; ")),
                ]
            }
        };
        facts.retain(|(_, words)| !words.is_empty());
        facts
    }
}
