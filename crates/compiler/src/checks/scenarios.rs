//! Checks what the steps of scenarios refer to.

mod arena;
mod running;

use gatewright_catalog::pack::Scope as Reach;
use gatewright_catalog::{Literal, Member, Storage, Type};
use gatewright_model::scenario::{Scenario, Step, rate_fault};
use gatewright_model::{Asset, EventNames, PayloadType, Place, Project, Referent, Sort};

use crate::locals::LOCAL_VARIABLES;
use crate::problem::Fault;
use crate::scope::{Among, Scope, not_in, unknown};
use crate::{Code, Problem};

type Checked = Result<(), Fault>;

pub(crate) fn scenarios(project: &Project, scope: &Scope, problems: &mut Vec<Problem>) {
    let names = &EventNames::default();
    for (name, scenario) in project.scenarios.iter() {
        let place = Place::from(Asset::Scenario(name.clone()));
        let checker = ScenarioChecker { project, scope, names, scenario };
        let head = [
            ("scene", checker.scene().err()),
            ("ticks_per_second", rate_fault(scenario.ticks_per_second).map(faulty)),
            ("ticks", scenario.length_fault().map(|cause| Fault::new(Code::OverLimit, cause))),
        ];
        problems
            .extend(head.into_iter().filter_map(|(field, it)| Some(it?.at(place.then(&[field])))));
        for (index, (tick, step)) in scenario.steps.iter().enumerate() {
            let faults = [checker.timing(*tick, step), checker.step(step)]
                .into_iter()
                .filter_map(Result::err);
            problems.extend(faults.map(|it| it.at(place.then(&["steps", &index.to_string()]))));
        }
    }
}

fn faulty(cause: impl Into<String>) -> Fault {
    Fault::new(Code::FaultyScenario, cause.into())
}

fn filled_in(name: &str, what: &str) -> Checked {
    if name.is_empty() { Err(Fault::new(Code::BlankField, format!("pick {what}"))) } else { Ok(()) }
}

fn plain_payload(payload: Option<&Literal>) -> Checked {
    if matches!(payload, Some(Literal::Vector(_) | Literal::List(_))) {
        return Err(Fault::new(Code::WrongType, "a payload is a bool, a number or a text"));
    }
    Ok(())
}

struct ScenarioChecker<'a> {
    project: &'a Project,
    scope: &'a Scope,
    names: &'a EventNames,
    scenario: &'a Scenario,
}

impl ScenarioChecker<'_> {
    fn scene(&self) -> Checked {
        let (name, scenes) = (&self.scenario.scene, &self.project.scenes);
        if name.is_empty() || scenes.contains_key(name) {
            return Ok(());
        }
        Err(not_in(
            Code::UnknownScene,
            "scene",
            name,
            &self.scope.index(Referent::Scene, scenes.keys()),
        ))
    }

    fn timing(&self, tick: u32, step: &Step) -> Checked {
        let (end, last) = (step.last_tick(tick), self.scenario.ticks);
        let too_late = (end > last).then(|| format!("tick {end} comes after the last, {last}"));
        too_late.or_else(|| step.leeway_fault(tick)).map(faulty).map_or(Ok(()), Err)
    }

    fn step(&self, step: &Step) -> Checked {
        match step {
            Step::ExpectVariable(variable, _)
            | Step::ExpectVariableNear(variable, ..)
            | Step::Set(variable, _)
                if self.scope.is_object_variable(variable) =>
            {
                let step = match step {
                    Step::Set(..) => "SetFor",
                    Step::ExpectVariable(..) => "ExpectVariableOf",
                    _ => "ExpectVariableOfNear",
                };
                Err(faulty(format!(
                    "each object has its own \"{variable}\", so say whose with {step}"
                )))
            }
            Step::SetFor(object, variable, value)
            | Step::ExpectVariableOf(object, variable, value)
            | Step::ExpectVariableOfNear(object, variable, value, _) => {
                self.object(object)?;
                self.value(value, &self.scope.object_variable(variable)?)
                    .map_err(|it| it.about(variable))
            }
            Step::Set(variable, value)
            | Step::ExpectVariable(variable, value)
            | Step::ExpectVariableNear(variable, value, _) => {
                self.value(value, &self.scope.variable(variable)?).map_err(|it| it.about(variable))
            }
            Step::Move(object, _) | Step::Turn(object, _) | Step::Remove(object) => {
                self.object(object)
            }
            Step::SetProperty(object, path, keys, value) => {
                let member = self.property(object, path, keys, value)?;
                let is_worked_out = matches!(
                    member.storage,
                    Storage::Query | Storage::TableKeys | Storage::Inverse(_)
                );
                if is_worked_out && !member.is_writable() {
                    return Err(faulty(format!("{path} cannot be set")));
                }
                Ok(())
            }
            Step::ExpectProperty(object, path, keys, value)
            | Step::ExpectPropertyNear(object, path, keys, value, _) => {
                self.property(object, path, keys, value).map(drop)
            }
            Step::Signal(name) => self.signal(name, None),
            Step::Send { name, to, from, payload } => {
                self.signal(name, payload.as_ref())?;
                self.object_if_any(to).and(self.object_if_any(from))
            }
            Step::ExpectState(object, machine, path)
            | Step::GoTo(object, machine, path)
            | Step::ExpectNotState(object, machine, path) => self.state(object, machine, path),
            Step::Call { on, callee, method, entry, target, payload } => {
                self.call(on, callee, *method, entry)?;
                plain_payload(payload.as_ref()).and(self.object_if_any(target))
            }
            Step::ExpectStage(object, sequence, name, _) => self.trigger(object, sequence, name),
            Step::ExpectRunning(object, name, _) | Step::ExpectEnding(object, name, _) => {
                self.runs(object, Sort::Sequence, name)
            }
            Step::ExpectEntry(object, checklist, entry) => self.entry(object, checklist, entry),
            Step::Hit(hit) => self.hit(hit),
            Step::CallZone { on, method, visitor } => self.zone_call(on, *method, visitor),
            Step::CallDamageable { on, method, profile } => self.damage_call(on, *method, profile),
            Step::ExpectProfile(on, name) => {
                self.profile(on, name).and(filled_in(name, "a profile"))
            }
            Step::ExpectInside(zone, visitor, _) | Step::ExpectUsing(zone, visitor, _) => {
                self.has(zone, Sort::Zone).and(self.visitor(visitor))
            }
            Step::ExpectList(list, target, _)
            | Step::ExpectAlways(_, list, target)
            | Step::ExpectNever(_, list, target) => {
                filled_in(list, "a list")?;
                self.scope.list(list).and(self.object_if_any(target))
            }
            Step::ExpectEvent(..)
            | Step::ExpectEventBy(..)
            | Step::ExpectNoEvent(..)
            | Step::ExpectCount(..)
            | Step::ExpectOrder(_) => {
                step.events().try_for_each(|(object, kind, name)| self.event(object, kind, name))
            }
        }
    }

    fn signal(&self, name: &str, payload: Option<&Literal>) -> Checked {
        filled_in(name, "a signal").and(plain_payload(payload))?;
        match (self.project.signal(name).payload, payload) {
            (PayloadType::Object, Some(Literal::Text(object))) => self.object_if_any(object),
            _ => self.scope.payload(name, payload.and_then(Literal::plain_type).as_ref()),
        }
    }

    fn object(&self, name: &str) -> Checked {
        filled_in(name, "an object").and(self.object_if_any(name))
    }

    /// Under an unknown scene every object would be unknown, which says nothing new.
    fn object_if_any(&self, name: &str) -> Checked {
        let Self { project, scenario, .. } = self;
        if name.is_empty() || scenario.mock(name, project).is_some() || self.scene().is_err() {
            return Ok(());
        }
        let scene =
            scenario.scene_name(project).and_then(|scene| project.scenes.get_key_value(scene));
        let mocks =
            scene.map(|(name, it)| self.scope.index(Among::Mocks(name.clone()), it.objects.keys()));
        let number =
            name.rsplit(' ').next().and_then(|it| it.parse::<u32>().ok()).unwrap_or(1).max(1);
        let copies = project.templates.keys().map(|template| format!("{template} {number}"));
        let closest = mocks.and_then(|it| it.closest(name).map(str::to_owned));
        Err(unknown(Code::UnknownObject, "object", name, closest.into_iter().chain(copies)))
    }

    /// Unlike in a row, an object may be a spawned copy, and has to be in this very scene.
    fn value(&self, value: &Literal, wanted: &Type) -> Checked {
        if *wanted.item() != Type::Object || !value.fits(wanted) {
            return self.scope.constant(value, wanted).map(drop);
        }
        value.items().iter().filter_map(Literal::as_text).try_for_each(|it| self.object_if_any(it))
    }

    fn property(
        &self,
        object: &str,
        path: &str,
        keys: &[Literal],
        value: &Literal,
    ) -> Result<&Member, Fault> {
        filled_in(path, "a property")?;
        let catalog = &self.scope.catalog;
        let member = catalog.member(path).ok_or_else(|| self.scope.unknown_property(path))?;
        if member.scope == Reach::World {
            self.object_if_any(object)
        } else {
            self.object(object)
        }?;
        if keys.len() != member.keys.len() {
            let (wanted, given) = (member.keys.len(), keys.len());
            let noun = if wanted == 1 { "key" } else { "keys" };
            return Err(Fault::new(
                Code::WrongType,
                format!("{path} takes {wanted} {noun}, not {given}"),
            ));
        }
        let mut values = keys.iter().zip(&member.keys).chain([(value, &member.field.value_type)]);
        values.try_for_each(|(it, wanted)| self.value(it, wanted)).map_err(|it| it.about(path))?;

        let is_declared =
            |key: &Literal| key.as_text().is_some_and(|it| self.scope.is_object_variable(it));
        let needs_component = member.scope == Reach::Attached
            && !(member.component == LOCAL_VARIABLES && keys.iter().any(is_declared));
        let mock = self.scenario.mock(object, self.project).filter(|_| needs_component);
        if mock.is_some_and(|mock| !mock.components.contains_key(&member.component)) {
            let component = catalog.component_label(&member.component);
            return Err(faulty(format!("{component} is missing on {object}")));
        }
        Ok(member)
    }
}
