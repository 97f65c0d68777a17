//! The references in runnable assets and reactions.

use gatewright_catalog::Literal;

use super::Walk;
use crate::contents::{ContentMut, NameOf, VisitMut};
use crate::machine::child_path;
use crate::named::change_shared;
use crate::{Named, Operand, Place, Referent, Sort, Target};

impl Walk<'_, '_> {
    /// Visits the settings of an asset or of the state at `path`, then its lists, then its states.
    pub(super) fn contents(&mut self, asset: &Place, path: &str, of: &mut dyn VisitMut) {
        let (mut lists, mut children) = (Vec::new(), None);
        of.visit(path, &mut |at, steps, content| {
            let is_whole = at.state.is_empty() && at.transition.is_none();
            let place =
                || if is_whole { asset.then(steps) } else { asset.inside(at.clone()).then(steps) };
            match content {
                ContentMut::List(slot, list) => lists.push((at.on(slot), list)),
                ContentMut::States(states) => children = Some(states),
                ContentMut::Number(number) => self.at(place()).operand(number, None),
                ContentMut::Target(target) => self.at(place()).target(target),
                ContentMut::Use(machine, with) => self.at(place()).used_machine(machine, with),
                ContentMut::Parameters(parameters) => {
                    parameters.values_mut().for_each(|it| self.at(place()).variable(it))
                }
                ContentMut::Name(NameOf::State, path) => {
                    self.at(place()).state_path(asset.asset.name(), path)
                }
                ContentMut::Name(of, name) => self.at(place()).name(referent(of, asset), name),
                ContentMut::Id(_) | ContentMut::Part => {}
            }
        });
        for (at, list) in lists {
            self.at(asset.inside(at)).list(list);
        }
        for (name, state) in children.into_iter().flatten() {
            change_shared(state, |state| self.contents(asset, &child_path(path, name), state));
        }
    }

    fn used_machine(&mut self, machine: &mut String, with: &mut Named<Operand>) {
        let parameters = self.project.machines.get(machine).map(|it| &it.parameters);
        for (name, operand) in with.iter_mut() {
            self.operand(operand, parameters.and_then(|it| it.get(name)).map(|it| &it.value_type));
        }
        self.keys(with, |_| Some(Referent::MachineParameter(machine.clone())));
        self.name(Referent::Runnable(Sort::Machine), machine);
    }

    /// A row names no damageable, so its profile is a reference only where one alone can be meant.
    pub(super) fn profile_name(&mut self, held: &mut Operand, target: &Target) {
        let Operand::Constant(Literal::Text(name)) = held else { return };
        let having =
            self.project.damageables.iter().filter(|(_, it)| it.profiles.contains_key(name));
        let mut having: Vec<_> = having.map(|(damageable, _)| damageable.as_str()).collect();
        if having.len() > 1 {
            let meant = self.meant.damageables(&self.place.asset, target);
            having.retain(|damageable| meant.contains(damageable));
        }
        if let [only] = having[..] {
            self.name(Referent::Profile(only.to_owned()), name);
        }
    }
}

fn referent(of: NameOf, within: &Place) -> Referent {
    match of {
        NameOf::Object => Referent::Object,
        NameOf::State => Referent::State(within.asset.name().to_owned()),
        NameOf::Trigger => Referent::Trigger(within.asset.name().to_owned()),
        NameOf::Set(set) => Referent::in_set(set),
    }
}
