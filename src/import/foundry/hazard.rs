//! A hazard: a stat block that may have no AC, HP or saves, and that rolls Stealth for initiative.

use super::{
    actor::Actor,
    npc::{add_note, set_total, start_stat_block},
};
use crate::{
    import::draft::Draft,
    rules::{
        Check, Keyword, Save, Skill,
        character::{Hazard, Stat},
    },
};

const STEALTH: Check = Check::Skill(Skill::Stealth);

pub(super) fn read_totals(actor: &Actor<'_>, draft: &mut Draft) {
    start_stat_block(actor, draft);
    let is_complex = actor.at("details.isComplex").flag() == Some(true);
    if let Some(block) = &mut draft.sheet.build.stat_block {
        block.hazard = Some(if is_complex { Hazard::Complex } else { Hazard::Simple });
        block.initiative = Some(STEALTH);
    }
    let hp = actor.at("attributes.hp.max").or_zero();
    draft.sheet.build.hp.fixed = Some(draft.limited("Maximum HP", hp, &[Stat::HitPoints.into()]));
    draft.sheet.build.armor = draft.fixed(Stat::Ac, actor.at("attributes.ac").or_zero() - 10);
    for &save in Save::ALL {
        set_total(Check::Save(save), actor.at("saves").at(save.key()).or_zero(), draft);
    }
    let stealth = actor.at("attributes.stealth");
    set_total(STEALTH, stealth.or_zero(), draft);
    let to_notice = format!(
        "DC {} {}",
        10 + stealth.or_zero(),
        stealth.at("details").text().replacen("<p>", "", 1)
    );
    for (heading, html) in [
        ("Stealth", to_notice.as_str()),
        ("Description", actor.at("details.description").text()),
        ("Disable", actor.at("details.disable").text()),
        ("HP", actor.at("attributes.hp.details").text()),
        ("Routine", actor.at("details.routine").text()),
        ("Reset", actor.at("details.reset").text()),
    ] {
        add_note(heading, html, draft);
    }
}
