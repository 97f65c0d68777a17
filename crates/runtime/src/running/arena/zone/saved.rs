//! One object's zone, to and from its saved form.

use super::instance::{Visit, ZoneInstance};
use crate::saved::form;
use crate::{Object, Program};

impl<P: Copy, E: Copy> Program<P, E> {
    pub(in crate::running::arena) fn save_zone(
        &self,
        instance: &ZoneInstance,
    ) -> Option<form::Zone> {
        let zone = self.zones.get(instance.zone.0)?;
        let touches = instance.touches.all().iter().map(|it| form::Touch {
            visitor: it.visitor.0,
            collider: it.collider.0,
            counts: it.counts,
        });
        let visitors = instance.visits.iter().map(|visit| {
            let Visit { visitor, is_inside, is_using, has_activated, weight, since, number } =
                *visit;
            let object = visitor.0;
            form::Visitor { object, is_inside, is_using, has_activated, weight, since, number }
        });
        Some(form::Zone {
            name: zone.rules.name.clone(),
            memory: form::Memory::of(&instance.memory, &zone.compiled.script),
            is_enabled: instance.is_enabled,
            disables_at: instance.disables_at,
            touches: touches.collect(),
            visitors: visitors.collect(),
            visits: instance.visit_count,
        })
    }

    pub(in crate::running::arena) fn restore_zone(
        &self,
        saved: &form::Zone,
    ) -> Option<ZoneInstance> {
        let zone = self.zone(&saved.name)?;
        let mut instance = ZoneInstance::new(zone, Object::WORLD, 0);
        instance.memory = saved.memory.live(&self.zones[zone.0].compiled.script);
        (instance.is_enabled, instance.disables_at) = (saved.is_enabled, saved.disables_at);
        instance.visit_count = saved.visits;
        // A game may map several objects that are gone to one handle, and the first then counts.
        for saved in &saved.touches {
            let touch = instance.touches.add(Object(saved.visitor), Object(saved.collider));
            if saved.counts {
                instance.touches.let_count(touch);
            }
        }
        for saved in &saved.visitors {
            let form::Visitor { object, is_inside, is_using, has_activated, weight, since, number } =
                *saved;
            let visitor = Object(object);
            let visit =
                Visit { visitor, is_inside, is_using, has_activated, weight, since, number };
            instance.visits.push(visit);
        }
        instance.places_taken = instance.visits.iter().filter(|visit| visit.is_using).count();
        Some(instance)
    }
}
