//! States and transitions.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::actions::{Arrangement, Decider};
use super::chart_outline::{Outline, Place};
use super::script::{Home, Use};
use super::{Lowerer, Lowering, Role, parameter_key, repeated};
use crate::export::{self, Binding, Expr, Flaw, Order, Part, Repeat, text_size};
use crate::machine::chart::{Arrival, Chart, ROOT, State, StateIndex, Stay, Transition};
use crate::running::act::{Script, Slot};
use crate::{RowKey, Sort};

/// A state that is being lowered.
#[derive(Clone, Copy)]
struct Here<'h> {
    outline: &'h Outline<'h>,
    index: StateIndex,
    place: &'h Place<'h>,
    /// By the top of each machine so far.
    homes: &'h HashMap<StateIndex, Rc<Home>>,
}

impl Lowerer<'_> {
    pub(super) fn machine(&mut self, outline: &Outline) -> Result<(Chart, Script), Flaw> {
        let (name, places) = (&outline.machine.name, &outline.places);
        self.open_script(Sort::Machine, name);
        let (mut states, mut homes) = (Vec::with_capacity(places.len()), HashMap::new());
        // The slots for history come first.
        let has_history = |it: &Place| it.state.history && !it.is_parallel();
        let histories = places.iter().filter(|it| has_history(it)).count() as Slot;
        self.draft.script.slots = histories;
        let (mut history_slots, mut free_slots) = (0..histories, vec![histories; places.len()]);
        for (index, place) in places.iter().enumerate() {
            let flaw = |cause| outline.flaw(&place.path, cause);
            if let Some(machine) = place.machine {
                let home = self.home(machine, place, homes.get(&place.top)).map_err(flaw)?;
                homes.insert(index, Rc::new(home));
            }
            let initial = outline.initial(index).map_err(flaw)?;
            let here = Here { outline, index, place, homes: &homes };
            let state = self.state(here, first_slot(place, &states, &free_slots));
            let state = state.map_err(|cause| self.flaw_in(Sort::Machine, name, cause))?;
            for around in place.lineage.iter().chain([&ROOT]) {
                free_slots[*around] = free_slots[*around].max(state.stay.actions.slots.end);
            }
            let history = has_history(place).then(|| history_slots.next()).flatten();
            states.push(State { initial, history, ..state });
        }
        Ok((Chart::new(name.clone(), states, outline.paths.clone()), self.close_script()))
    }

    /// What the parameters of a machine stand for: in a use its arguments, and else each object's own.
    fn home(
        &mut self,
        machine: &export::Machine,
        place: &Place,
        around: Option<&Rc<Home>>,
    ) -> Lowering<Home> {
        let export::Machine { name, parameters: declared, .. } = machine;
        self.terms +=
            declared.iter().map(|it| text_size(&it.name) + it.value.size()).sum::<usize>();
        let mut parameters = Vec::new();
        let Some(around) = around else {
            for Binding { name: parameter, value } in declared {
                let key = parameter_key(name, parameter);
                let added = self.symbols.add_variable(&key, Role::Parameter, value);
                added.map_err(|cause| format!("parameter \"{parameter}\": {cause}"))?;
                parameters.push(Binding { name: parameter.clone(), value: Expr::Variable(key) });
            }
            return Ok(Home { parameters, used: None });
        };
        let arguments = &place.state.arguments;
        if let Some(twice) = repeated(arguments.iter().map(|it| &it.name)) {
            return Err(format!("the argument \"{twice}\" is given twice"));
        }
        let known: HashSet<_> = declared.iter().map(|it| &it.name).collect();
        for Binding { name: parameter, value } in arguments {
            if !known.contains(parameter) {
                return Err(format!("the machine \"{name}\" has no parameter \"{parameter}\""));
            }
            let value = self.resolved(value, around.surroundings(&Expr::DynamicTarget))?;
            parameters.push(Binding { name: parameter.clone(), value });
        }
        // Arguments come first, and so hide the defaults.
        parameters.extend(declared.iter().cloned());
        let asset = RowKey::asset(Sort::Machine.noun(), name);
        Ok(Home { parameters, used: Some(Use { user: place.path.as_str().into(), asset }) })
    }

    fn state(&mut self, here: Here, first_slot: Slot) -> Lowering<State> {
        let place = here.place;
        self.terms += 1 + text_size(&place.path);
        self.check_size()?;
        self.draft.home = here.homes[&place.top].clone();
        Ok(State {
            path: place.path.clone(),
            lineage: place.lineage.clone(),
            parent: place.parent,
            end: place.end,
            has_children: place.end > here.index + 1,
            is_parallel: place.is_parallel(),
            initial: None,
            history: None,
            status: None,
            is_final: place.state.is_final,
            repeat: place.state.repeat,
            arrival: self.arrival(here)?,
            stay: self.stay(here, first_slot)?,
        })
    }

    fn arrival(&mut self, here: Here) -> Lowering<Arrival> {
        let (place, first_watch) = (here.place, self.watch_count());
        let top = if place.machine.is_some() { here.index } else { place.top };
        Ok(Arrival {
            can_enter: self.guard(&place.state.can_enter, place, Part::CanEnter)?,
            on_enter: self.block(&place.state.on_enter, &place.site(Part::OnEnter))?,
            entry: self.transitions(place.entry(), Part::Entry, here, top)?,
            watches: first_watch..self.watch_count(),
        })
    }

    fn stay(&mut self, here: Here, first_slot: Slot) -> Lowering<Stay> {
        let (place, state, first_watch) = (here.place, here.place.state, self.watch_count());
        let order = if state.together { Order::Together } else { Order::InOrder };
        let decider =
            if state.repeat == Repeat::Forever { Decider::Nothing } else { Decider::LastAction };
        let actions = self.block_from(
            first_slot,
            &state.actions,
            Arrangement { order, decider },
            &place.site(Part::Running),
        )?;
        let mut transitions =
            self.transitions(&state.transitions, Part::Transition, here, place.top)?;
        let can_exit = self.guard(&state.can_exit, place, Part::CanExit)?;
        let on_exit = self.block(&state.on_exit, &place.site(Part::OnExit))?;
        let watches = first_watch..self.watch_count();
        let part = if here.index == ROOT { Part::Transition } else { Part::Any };
        let any = place.machine.map_or(&[][..], |it| &it.any);
        let (any, any_watches) =
            self.watched(|this| this.transitions(any, part, here, here.index))?;
        transitions.extend(any);
        Ok(Stay { actions, transitions, can_exit, on_exit, watches, any_watches })
    }

    fn guard(
        &mut self,
        rows: &[export::Row],
        place: &Place,
        part: Part,
    ) -> Lowering<Option<usize>> {
        if place.lineage.is_empty() {
            return Ok(None);
        }
        self.own_list(rows, &place.site(part), &Expr::DynamicTarget, true)
    }

    /// `top` is that of the machine in which they were written.
    fn transitions(
        &mut self,
        transitions: &[export::Transition],
        part: fn(usize) -> Part,
        here: Here,
        top: StateIndex,
    ) -> Lowering<Vec<Transition>> {
        let mut lowered = Vec::new();
        for (index, transition) in transitions.iter().enumerate() {
            self.draft.home = here.homes[&top].clone();
            lowered.extend(self.transition(transition, part(index), here, top)?);
        }
        self.draft.home = here.homes[&here.place.top].clone();
        Ok(lowered)
    }

    /// One that is off keeps only its lists, for traces.
    fn transition(
        &mut self,
        transition: &export::Transition,
        part: Part,
        Here { outline, index: from, place, .. }: Here,
        top: StateIndex,
    ) -> Lowering<Option<Transition>> {
        let export::Transition { to, active, check, reenter, when, actions } = transition;
        let (site, first_watch) = (place.site(part), self.watch_count());
        self.terms += 1;
        let when = self.own_list(when, &site, &Expr::DynamicTarget, *active)?;
        if !active {
            let mut actions = actions.iter().enumerate();
            actions.try_for_each(|(index, it)| self.idle_action(it, &site.then(index)))?;
            return Ok(None);
        }
        let to = outline.find(top, to)?;
        Ok(Some(Transition {
            from,
            to,
            area: outline.area(top, (from, part), to)?,
            is_from_any: from == top && !matches!(part, Part::Entry(_)),
            check: *check,
            reenter: *reenter,
            when,
            actions: self.block(actions, &site)?,
            watches: first_watch..self.watch_count(),
            site,
        }))
    }
}

/// A state's actions take the slots after its parent's, and a region's also after those of the
/// regions before it. `free_slots` has the first that nothing in each state so far has taken.
fn first_slot(place: &Place, earlier: &[State], free_slots: &[Slot]) -> Slot {
    match earlier.get(place.parent) {
        Some(parent) if !parent.is_parallel => parent.stay.actions.slots.end,
        _ => free_slots[place.parent],
    }
}
