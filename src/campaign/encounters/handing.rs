//! Coins and items as they change hands.

use super::EncounterId;
use crate::{
    campaign::{Campaign, LedgerEntry},
    rules::{
        character::{Amount, Coins, Item},
        circus::PerformerId,
        dice::{Line, LogEntry},
        is_default, refuse,
        words::list,
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Loot(EncounterId),
    Performer(PerformerId),
}

/// Whom coins go to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Payee {
    Performer(PerformerId),
    /// In equal shares. What does not divide stays where it was.
    Party,
    Circus,
}

impl Campaign {
    fn belongings(&mut self, holder: &Holder) -> Result<(&mut Coins, &mut Vec<Item>), String> {
        Ok(match holder {
            Holder::Loot(id) => {
                let loot = &mut self.encounters.get_mut(*id)?.loot;
                (&mut loot.coins, &mut loot.items)
            }
            Holder::Performer(id) => {
                let build = &mut self
                    .troupe
                    .get_mut(id)
                    .ok_or("They have left the circus.")?
                    .creature_mut()
                    .sheet
                    .build;
                (&mut build.coins, &mut build.gear)
            }
        })
    }

    fn name_of_holder(&self, holder: &Holder) -> String {
        match holder {
            Holder::Loot(_) => "Loot".into(),
            Holder::Performer(id) => self.troupe.name_of(id),
        }
    }

    fn log_handing(&mut self, from: &Holder, title: String, note: String) {
        let (who, lines) = (self.name_of_holder(from), vec![Line::Note(note)]);
        self.log.push(LogEntry { who, title, lines, ..LogEntry::default() });
    }

    /// Those who share in the coins of `holder`: for loot, the PCs who were there.
    pub(crate) fn sharers(&self, holder: &Holder) -> Vec<PerformerId> {
        match holder {
            Holder::Loot(id) if let Ok(encounter) = self.encounters.get(*id) => {
                self.pcs_in(encounter)
            }
            _ => self.party().map(|pc| pc.id.clone()).collect(),
        }
    }

    pub(crate) fn hand_over_coins(
        &mut self,
        from: &Holder,
        coins: Coins,
        to: &Payee,
    ) -> Result<(), String> {
        let (each, payees) = match to {
            Payee::Circus => (coins, Vec::new()),
            Payee::Performer(id) => (coins, vec![id.clone()]),
            Payee::Party => {
                let sharers = self.sharers(from);
                (coins.share(sharers.len()), sharers)
            }
        };
        refuse(is_default(&each), "That is too little to hand over.")?;
        for _ in 0..payees.len().max(1) {
            let (purse, _) = self.belongings(from)?;
            *purse = purse.without(each)?;
        }
        for id in &payees {
            let (purse, _) = self.belongings(&Holder::Performer(id.clone()))?;
            *purse = purse.with(each)?;
        }
        let names = list(payees.iter().map(|id| self.troupe.name_of(id)));
        let note = match to {
            Payee::Party => format!("{each} each to {names}."),
            Payee::Performer(_) => format!("To {names}."),
            Payee::Circus => {
                let note = match from {
                    Holder::Loot(id) => format!("Loot from {}", self.encounters.get(*id)?.name),
                    Holder::Performer(id) => format!("From {}", self.troupe.name_of(id)),
                };
                self.write_entry(LedgerEntry {
                    note,
                    gold: coins.into(),
                    ..LedgerEntry::default()
                });
                "To the circus’s purse.".into()
            }
        };
        self.log_handing(from, format!("Hand over {coins}"), note);
        Ok(())
    }

    /// So many of the item at this `place` among the holder's.
    pub(crate) fn hand_over_item(
        &mut self,
        from: &Holder,
        place: usize,
        quantity: Amount,
        to: &PerformerId,
    ) -> Result<(), String> {
        let (_, items) = self.belongings(from)?;
        let held = items.get_mut(place).ok_or("There is no such item.")?;
        refuse(!(1..=held.quantity.get()).contains(&quantity.get()), "There are not that many.")?;
        let given = Item { quantity, inside: String::new(), ..held.clone() };
        held.quantity = Amount::new(held.quantity.get() - quantity.get());
        // The one that has been started goes with the rest.
        held.used = Default::default();
        if held.quantity.get() == 0 {
            items.remove(place);
        }
        self.log_handing(
            from,
            format!("Hand over {given}"),
            format!("To {}.", self.troupe.name_of(to)),
        );
        given.put_among(self.belongings(&Holder::Performer(to.clone()))?.1);
        Ok(())
    }
}
