//! The references in the settings of zones and damageables.

use super::{Referent, Walk};
use crate::damage::{Damageable, Profile, Root};
use crate::zone::{Zone, ZoneType};
use crate::{Inner, Place};

impl Walk<'_, '_> {
    /// Visits a name of a set, which these steps lead to.
    fn setting(&mut self, holder: &Place, steps: &[&str], set: &str, name: &mut String) {
        self.place = holder.then(steps);
        self.name(Referent::Name(set.to_owned()), name);
    }

    pub(super) fn zone(&mut self, zone: &mut Zone) {
        let whole = self.place.clone();
        self.setting(&whole, &["id"], "Zone", &mut zone.id);
        zone.tags.iter_mut().for_each(|tag| self.setting(&whole, &["tags"], "Tag", tag));
        zone.layers.iter_mut().for_each(|layer| self.setting(&whole, &["layers"], "Layer", layer));
        match &mut zone.does {
            ZoneType::Mode { mode, .. } => self.setting(&whole, &["does", "mode"], "Mode", mode),
            ZoneType::State { state, .. } => {
                self.setting(&whole, &["does", "state"], "State", state)
            }
            ZoneType::Stance { stance, .. } => {
                self.setting(&whole, &["does", "stance"], "Stance", stance)
            }
            ZoneType::Force { .. } | ZoneType::ReactionsOnly => {}
        }
        for (steps, number) in zone.numbers_mut() {
            self.place = whole.then(steps);
            self.operand(number, None);
        }
        self.lists_of(zone);
    }

    pub(super) fn damageable(&mut self, damageable: &mut Damageable) {
        let whole = self.place.clone();
        if let Root::Object(object) = &mut damageable.root {
            self.place = whole.then(&["root"]);
            self.name(Referent::Object, object);
        }
        self.place = whole.then(&["stats"]);
        self.target(&mut damageable.stats);
        let align = &mut damageable.align;
        for (field, number) in [("time", &mut align.time), ("offset", &mut align.offset)] {
            self.place = whole.then(&["align", field]);
            self.operand(number, None);
        }
        damageable.all_profiles_mut().for_each(|(name, it)| self.profile(&whole, name, it));
        self.lists_of(damageable);
    }

    fn profile(&mut self, whole: &Place, name: &str, profile: &mut Profile) {
        let place = whole.inside(Inner::state(name, profile.id()));
        self.setting(&place, &["surface"], "Surface", &mut profile.surface);
        for (index, (own, multiplier)) in profile.multipliers.iter_mut().enumerate() {
            let place = whole.inside(Inner::multiplier(name, index, own, multiplier.id()));
            self.setting(&place, &["element"], "Element", &mut multiplier.element);
            self.place = place.then(&["value"]);
            self.operand(&mut multiplier.value, None);
        }
    }
}
