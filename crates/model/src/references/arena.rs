//! The references in the settings of zones and damageables.

use gatewright_catalog::Literal;

use super::{Referent, Walk};
use crate::damage::{Damageable, Profile, Root};
use crate::zone::{Zone, ZoneType};
use crate::{Inner, Operand, Place, Target};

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

    /// A row names no damageable, so its profile is a reference only where one alone can be meant.
    pub(super) fn profile_name(&mut self, held: &mut Operand, target: &Target) {
        let Operand::Constant(Literal::Text(name)) = held else { return };
        let having =
            self.project.damageables.iter().filter(|(_, it)| it.profiles.contains_key(name));
        let mut having: Vec<_> = having.map(|(damageable, _)| damageable.as_str()).collect();
        if having.len() > 1 {
            let meant = self.project.damageables_meant(&self.place.asset, target);
            having.retain(|damageable| meant.contains(damageable));
        }
        if let [only] = having[..] {
            self.name(Referent::Profile(only.to_owned()), name);
        }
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
