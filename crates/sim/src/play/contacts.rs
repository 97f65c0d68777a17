//! Stands in for a game's physics: tells which colliders have come into zones, and which have left.

use foldhash::HashSet;
use foldhash::fast::RandomState;
use gatewright_runtime::Object;
use gatewright_runtime::arena::Contact;
use indexmap::IndexSet;

use crate::host::MockHost;

/// A change in what is inside a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    Started(Contact),
    Ended(Contact),
}

/// The colliders that have been reported as inside a zone.
#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    inside: IndexSet<Contact, RandomState>,
    /// The zones that have gone since it last looked. Their contacts no longer count.
    lost_zones: HashSet<Object>,
}

impl Contacts {
    /// What has changed since it last looked, in the order in which to report it.
    pub fn sense(&mut self, host: &MockHost, zones: &[Object]) -> Vec<Overlap> {
        self.drop_lost();
        let now = host.contacts(zones);
        if self.inside.iter().eq(&now) {
            return Vec::new();
        }
        let before = std::mem::replace(&mut self.inside, now.into_iter().collect());
        let visits: HashSet<_> = self.inside.iter().map(|it| (it.zone, it.visitor)).collect();
        // Those who leave free their places first. One who only changes colliders must not exit.
        let (staying, leaving): (Vec<_>, Vec<_>) = (before.difference(&self.inside).copied())
            .partition(|it| visits.contains(&(it.zone, it.visitor)));
        let entering = self.inside.difference(&before).copied().map(Overlap::Started);
        let ended = |contacts: Vec<_>| contacts.into_iter().map(Overlap::Ended);
        ended(leaving).chain(entering).chain(ended(staying)).collect()
    }

    /// Takes in what a game's own physics has found.
    pub fn follow(&mut self, overlaps: impl Iterator<Item = Overlap>) {
        self.drop_lost();
        let mut ended = HashSet::default();
        for overlap in overlaps {
            match overlap {
                Overlap::Started(contact) => {
                    _ = (ended.remove(&contact), self.inside.insert(contact))
                }
                Overlap::Ended(contact) => _ = ended.insert(contact),
            }
        }
        self.inside.retain(|contact| !ended.contains(contact));
    }

    /// Whether the visitor's own collider is in the zone.
    pub fn has_body(&self, zone: Object, visitor: Object) -> bool {
        self.inside.contains(&Contact::new(zone, visitor, visitor))
            && !self.lost_zones.contains(&zone)
    }

    /// Those inside enter again if the zone comes back.
    pub fn forget_zone(&mut self, zone: Object) {
        self.lost_zones.insert(zone);
    }

    pub fn forget_zones(&mut self, is_lost: impl Fn(Object) -> bool) {
        self.inside.retain(|it| !is_lost(it.zone));
    }

    /// Forgets the colliders that a visitor has in a zone, and returns them.
    pub fn take_out(&mut self, (zone, visitor): (Object, Object)) -> Vec<Contact> {
        self.drop_lost();
        self.inside.extract_if(.., |it| (it.zone, it.visitor) == (zone, visitor)).collect()
    }

    fn drop_lost(&mut self) {
        let lost = std::mem::take(&mut self.lost_zones);
        self.forget_zones(|zone| lost.contains(&zone));
    }
}
