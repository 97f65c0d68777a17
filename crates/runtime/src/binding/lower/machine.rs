//! States and transitions.

use std::collections::HashMap;

use super::{Lowerer, Lowering, within};
use crate::export::{self, Expr, Flaw, Order, Part, Site, text_size};
use crate::machine::chart::{Arrival, Chart, ROOT, State, StateIndex, Stay, Transition};
use crate::running::act::{Script, Slot};
use crate::{Sort, limits};

/// Every state of a machine and where it lies, so that a transition can lead to a later one.
struct Outline<'m> {
    places: Vec<Place<'m>>,
    paths: HashMap<String, StateIndex>,
}

struct Place<'m> {
    state: &'m export::State,
    path: String,
    lineage: Vec<StateIndex>,
    parent: StateIndex,
    has_children: bool,
}

impl Place<'_> {
    fn site(&self, part: Part) -> Site {
        Site::new(&self.path, part)
    }

    fn child_path(&self, name: &str) -> String {
        if self.lineage.is_empty() { name.to_owned() } else { format!("{}/{name}", self.path) }
    }
}

/// Where an instance keeps what it remembers of a state.
#[derive(Clone, Copy)]
struct Slots {
    history: Option<Slot>,
    first_of_actions: Slot,
}

/// The path of a state, and what is wrong with it.
type StateFlaw = (String, String);

impl<'m> Outline<'m> {
    fn new(root: &'m export::State, states: &'m [export::State]) -> Result<Self, StateFlaw> {
        let (path, lineage, has_children) = (String::new(), Vec::new(), !states.is_empty());
        let places = vec![Place { state: root, path, lineage, parent: ROOT, has_children }];
        let mut outline = Self { places, paths: HashMap::from([(String::new(), ROOT)]) };
        states.iter().try_for_each(|state| outline.add(state, ROOT)).map(|()| outline)
    }

    fn add(&mut self, state: &'m export::State, parent: StateIndex) -> Result<(), StateFlaw> {
        let (index, path) = (self.places.len(), self.places[parent].child_path(&state.name));
        let lineage = [&self.places[parent].lineage[..], &[index]].concat();
        self.check(&state.name, &path, lineage.len()).map_err(|cause| (path.clone(), cause))?;
        self.paths.insert(path.clone(), index);
        let has_children = !state.states.is_empty();
        self.places.push(Place { state, path, lineage, parent, has_children });
        state.states.iter().try_for_each(|child| self.add(child, index))
    }

    fn check(&self, name: &str, path: &str, depth: usize) -> Lowering<()> {
        within(depth, limits::NESTING, "levels of states")?;
        within(self.places.len(), limits::STATES, "states in a machine")?;
        within(path.len(), limits::PATH_BYTES, "bytes in a state's path")?;
        match name {
            "" => Err("a state needs a name".to_owned()),
            _ if name.contains('/') => Err("a state's name cannot have a slash".to_owned()),
            _ if self.paths.contains_key(path) => Err("the name is used twice".to_owned()),
            _ => Ok(()),
        }
    }

    fn find(&self, path: &str) -> Lowering<StateIndex> {
        let found = self.paths.get(path).copied().filter(|state| *state != ROOT);
        found.ok_or_else(|| format!("there is no state \"{path}\""))
    }

    fn initial(&self, place: &Place) -> Lowering<Option<StateIndex>> {
        let name = &place.state.initial;
        let child = self.find(&place.child_path(name)).ok().filter(|_| !name.contains('/'));
        match child {
            None if !name.is_empty() => Err(format!("there is no initial state \"{name}\"")),
            child => Ok(child),
        }
    }

    /// How many states stay active, from the outermost, on the way from `from` to `to`.
    fn kept(&self, from: &Place, to: StateIndex, part: Part) -> Lowering<usize> {
        let (from, to) = (&from.lineage, &self.places[to].lineage);
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        match part {
            Part::Entry(_) if shared == from.len() && to.len() > shared => Ok(shared),
            Part::Entry(_) if from == to => {
                Err("an entry transition cannot lead to its own state".to_owned())
            }
            _ => Ok(shared.min(from.len().saturating_sub(1)).min(to.len().saturating_sub(1))),
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn machine(&mut self, machine: &export::Machine) -> Result<(Chart, Script), Flaw> {
        let export::Machine { name, initial, entry, any, states } = machine;
        let (initial, entry, transitions) = (initial.clone(), entry.clone(), any.clone());
        let root = export::State { initial, entry, transitions, ..Default::default() };
        let flawed = |(path, cause): StateFlaw| match path.as_str() {
            "" => Flaw::new(Sort::Machine, name, cause),
            _ => Flaw::new(Sort::Machine, name, cause).at(format!("state \"{path}\"")),
        };
        let outline = Outline::new(&root, states).map_err(flawed)?;

        self.open_script(Sort::Machine, name);
        let mut states = Vec::with_capacity(outline.places.len());
        // The slots for history come first. A state's actions take those after its parent's.
        let histories = outline.places.iter().filter(|it| it.state.history).count() as Slot;
        self.draft.script.slots = histories;
        let mut history_slots = 0..histories;
        for place in &outline.places {
            let parent: Option<&State> = states.get(place.parent);
            let slots = Slots {
                history: place.state.history.then(|| history_slots.next()).flatten(),
                first_of_actions: parent.map_or(histories, |it| it.stay.actions.slots.end),
            };
            let initial = outline.initial(place).map_err(|it| flawed((place.path.clone(), it)))?;
            let state = self.state(place, initial, slots, &outline);
            states.push(state.map_err(|cause| self.flaw_in(Sort::Machine, name, cause))?);
        }
        let those =
            |has: fn(&State) -> bool| (0..states.len()).filter(|it| has(&states[*it])).collect();
        let (awaited, with_history) =
            (those(|it| !it.arrival.watches.is_empty()), those(|it| it.history.is_some()));
        let chart =
            Chart { name: name.clone(), states, paths: outline.paths, awaited, with_history };
        Ok((chart, self.close_script()))
    }

    fn state(
        &mut self,
        place: &Place,
        initial: Option<StateIndex>,
        slots: Slots,
        outline: &Outline,
    ) -> Lowering<State> {
        self.terms += 1 + text_size(&place.path);
        Ok(State {
            path: place.path.clone(),
            lineage: place.lineage.clone(),
            parent: place.parent,
            has_children: place.has_children,
            initial,
            history: slots.history,
            is_final: place.state.is_final,
            repeat: place.state.repeat,
            arrival: self.arrival(place, outline)?,
            stay: self.stay(place, slots.first_of_actions, outline)?,
        })
    }

    fn arrival(&mut self, place: &Place, outline: &Outline) -> Lowering<Arrival> {
        let (state, first_watch) = (place.state, self.watch_count());
        Ok(Arrival {
            can_enter: self.guard(&state.can_enter, place, Part::CanEnter)?,
            on_enter: self.block(&state.on_enter, &place.site(Part::OnEnter))?,
            entry: self.transitions(&state.entry, Part::Entry, place, outline)?,
            watches: first_watch..self.watch_count(),
        })
    }

    fn stay(&mut self, place: &Place, first_slot: Slot, outline: &Outline) -> Lowering<Stay> {
        let (state, first_watch) = (place.state, self.watch_count());
        let order = if state.together { Order::Together } else { Order::InOrder };
        Ok(Stay {
            actions: self.lasting_block(
                &state.actions,
                order,
                &place.site(Part::Running),
                first_slot,
            )?,
            transitions: self.transitions(&state.transitions, Part::Transition, place, outline)?,
            can_exit: self.guard(&state.can_exit, place, Part::CanExit)?,
            on_exit: self.block(&state.on_exit, &place.site(Part::OnExit))?,
            watches: first_watch..self.watch_count(),
        })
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

    fn transitions(
        &mut self,
        transitions: &[export::Transition],
        part: fn(usize) -> Part,
        place: &Place,
        outline: &Outline,
    ) -> Lowering<Vec<Transition>> {
        let mut lowered = Vec::new();
        for (index, transition) in transitions.iter().enumerate() {
            let export::Transition { to, active, check, reenter, when, actions } = transition;
            let (site, first_watch) = (place.site(part(index)), self.watch_count());
            let when = self.own_list(when, &site, &Expr::DynamicTarget, *active)?;
            if !active {
                let mut actions = actions.iter().enumerate();
                actions.try_for_each(|(index, it)| self.idle_action(it, &site.then(index)))?;
                continue;
            }
            let to = if to == export::EXIT { ROOT } else { outline.find(to)? };
            let kept = outline.kept(place, to, site.part)?;
            let actions = self.block(actions, &site)?;
            let (check, reenter, watches) = (*check, *reenter, first_watch..self.watch_count());
            let from = place.lineage.last().copied().unwrap_or(ROOT);
            lowered.push(Transition {
                site,
                from,
                to,
                kept,
                check,
                reenter,
                when,
                actions,
                watches,
            });
        }
        Ok(lowered)
    }
}
