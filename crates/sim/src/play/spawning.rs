//! Makes copies of templates.

use std::collections::{HashMap, HashSet};

use gatewright_catalog::Literal;
use gatewright_model::{Project, Scene};
use gatewright_runtime::{Host, Name, Object, Vector};

use crate::host::MockHost;

/// The most spawned copies that a scene holds. A removed one makes room from the next tick on, so
/// that copies which replace themselves cannot keep one tick going.
pub const MAX_COPIES: usize = 1_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Spawner {
    /// The number in the name of each template's latest copy.
    numbers: HashMap<String, u64>,
    /// The names that look like a copy's, and that a scene has had.
    reserved: HashSet<String>,
    copies: Vec<Object>,
    has_met_limit: bool,
}

pub(super) enum Refusal {
    /// The template is unknown, or the place is no number.
    Senseless,
    OverLimit {
        /// Whether no spawn of this run has been over it before.
        is_first: bool,
    },
}

impl Spawner {
    pub fn reserve_names(&mut self, scene: &Scene) {
        let ends_in_digit = |name: &&String| name.ends_with(|it: char| it.is_ascii_digit());
        self.reserved.extend(scene.objects.keys().filter(ends_in_digit).cloned());
    }

    pub fn start_tick(&mut self, host: &MockHost) {
        self.copies.retain(|copy| host.exists(*copy));
    }

    /// Returns the name and handle of the copy.
    pub fn spawn(
        &mut self,
        template: Name,
        at: Vector,
        project: &Project,
        host: &mut MockHost,
    ) -> Result<(String, Object), Refusal> {
        let found = host.names.get(&template).and_then(|it| project.templates.get_key_value(it));
        let found = found.filter(|_| Literal::Vector(at).is_finite());
        let (template, mock) = found.ok_or(Refusal::Senseless)?;
        if self.copies.len() >= MAX_COPIES {
            let is_first = !std::mem::replace(&mut self.has_met_limit, true);
            return Err(Refusal::OverLimit { is_first });
        }
        let (name, mut copy) = (self.new_name(template), mock.clone());
        copy.position = at;
        let object = host.add(name.clone(), copy);
        self.copies.push(object);
        Ok((name, object))
    }

    fn new_name(&mut self, template: &str) -> String {
        let number = self.numbers.entry(template.to_owned()).or_default();
        loop {
            *number += 1;
            let name = format!("{template} {number}");
            if !self.reserved.contains(&name) {
                return name;
            }
        }
    }
}
