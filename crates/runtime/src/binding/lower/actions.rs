//! Blocks of actions, their groups, gates, weights and cooldowns.

use std::mem::{replace, take};

use super::labels::{Exits, Label, Labels};
use super::script::position;
use super::{Lowerer, Lowering};
use crate::binding::node::StepItem;
use crate::evaluation::instance::{DrawSite, Mark, mark, mix};
use crate::export::{self, Expr, Order, Site, text_size};
use crate::running::act::Slot;
use crate::running::act::block::{Action, ActionName, Block, Group};
use crate::running::act::script::{Length, ListIndex};
use crate::running::act::step::{Admission, Best, Choice, Op, Pc, Step, Thread};
use crate::{Type, VariableId, limits};

/// Keep apart the marks and draws that one action has for different ends.
const CHOICE: u64 = u64::MAX;
const COOLDOWN: u64 = u64::MAX - 1;

/// A block that is being lowered.
#[derive(Default)]
pub(super) struct BlockDraft {
    pub labels: Labels,
    /// The first slot that no enclosing step has. Steps that run one after another share theirs.
    pub next_slot: Slot,
    /// One more than the highest slot so far.
    pub slots_end: Slot,
    /// The set of each spawn that joins one.
    pub joins: Vec<VariableId>,
    /// The items of the enclosing `Each` and `During` steps, with their names.
    pub items: Vec<(String, StepItem)>,
    pub depth: usize,
    /// The present action, as an index into the script's.
    action: u32,
    /// The present action's key or position.
    pub identity: u64,
    /// Identifies that action's next Chance term.
    pub next_draw: u64,
}

impl BlockDraft {
    pub fn take_slots(&mut self, count: Slot) -> Slot {
        self.next_slot += count;
        self.slots_end = self.slots_end.max(self.next_slot);
        self.next_slot - count
    }
}

/// What the actions of a group have in common.
#[derive(Clone, Copy)]
pub(super) struct Setting<'s> {
    pub site: &'s Site,
    /// What they act on unless they name their own.
    pub target: &'s Expr,
}

/// What tells whether actions that run in order, or together, were done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decider {
    AnyAction,
    LastAction,
    Nothing,
}

/// How the actions of a group or block run.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    pub order: Order,
    pub decider: Decider,
}

impl From<Order> for Arrangement {
    fn from(order: Order) -> Self {
        Self { order, decider: Decider::AnyAction }
    }
}

impl Lowerer<'_> {
    /// Actions that end as they start.
    pub(super) fn block(&mut self, actions: &[export::Action], site: &Site) -> Lowering<Block> {
        self.block_from(0, actions, Order::InOrder.into(), site)
    }

    /// Actions that may last, and keep their progress in an instance's slots from `first_slot` on.
    pub(super) fn block_from(
        &mut self,
        first_slot: Slot,
        actions: &[export::Action],
        arrangement: Arrangement,
        site: &Site,
    ) -> Lowering<Block> {
        let exits = match arrangement.decider {
            Decider::Nothing => Exits::both(Exits::OUTCOMES.done),
            Decider::AnyAction | Decider::LastAction => Exits::OUTCOMES,
        };
        self.block =
            BlockDraft { next_slot: first_slot, slots_end: first_slot, ..Default::default() };
        let setting = Setting { site, target: &Expr::DynamicTarget };
        let group = self.group(actions, arrangement, setting, exits)?;
        let BlockDraft { labels, slots_end, .. } = take(&mut self.block);
        labels.resolve(&mut self.draft.script.steps[group.code.start as usize..]);
        self.draft.script.slots = self.draft.script.slots.max(slots_end);
        Ok(Block { group, slots: first_slot..slots_end })
    }

    /// Where the next step goes.
    pub(super) fn here(&self) -> Pc {
        self.draft.script.steps.len() as Pc
    }

    pub(super) fn place(&mut self, label: Label) {
        let here = self.here();
        self.block.labels.place(label, here);
    }

    pub(super) fn emit(&mut self, op: Op, Exits { done, refused }: Exits) -> Pc {
        let step = Step { op, on_done: done.0, on_refused: refused.0, action: self.block.action };
        self.draft.script.steps.push(step);
        self.here() - 1
    }

    /// Emits a step that goes on to the one after it, unless it is refused.
    pub(super) fn emit_first(&mut self, op: Op, refused: Label) -> Pc {
        let done = self.block.labels.add();
        let at = self.emit(op, Exits { done, refused });
        self.place(done);
        at
    }

    pub(super) fn group(
        &mut self,
        actions: &[export::Action],
        Arrangement { order, decider }: Arrangement,
        setting: Setting,
        exits: Exits,
    ) -> Lowering<Group> {
        let outer = (self.block.action, self.block.identity, self.block.next_draw);
        let (start, count) = (self.here(), actions.iter().filter(|it| it.active).count());
        let needs_flag =
            order == Order::Together || (order, decider) == (Order::InOrder, Decider::AnyAction);
        let any_done =
            (needs_flag && count > 0 && exits.differ()).then(|| self.block.take_slots(1));
        let thread = (order == Order::Best).then(|| self.block.take_slots(1));
        let mut group = Group { code: start..start, order, any_done, actions: Vec::new() };
        let mut choices = Vec::new();
        if !order.is_one_after_another() && count > 0 {
            // It is filled in once the actions are there.
            self.emit(Op::Jump, exits);
        }
        for (index, action) in actions.iter().enumerate() {
            let site = setting.site.then(index);
            if action.active {
                let (setting, is_last) =
                    (Setting { site: &site, ..setting }, group.actions.len() + 1 == count);
                let action =
                    self.member(action, setting, (&group, is_last), exits, &mut choices)?;
                group.actions.push(Action { thread: action.thread.or(thread), ..action });
            } else {
                self.idle_action(action, &site)?;
            }
        }
        (self.block.action, self.block.identity, self.block.next_draw) = outer;
        self.draft.move_to(setting.site);
        self.finish_group(&mut group, choices, decider, exits);
        Ok(group)
    }

    /// Lowers one action, and what links it to the others of its group.
    fn member(
        &mut self,
        action: &export::Action,
        setting: Setting,
        (group, is_last): (&Group, bool),
        exits: Exits,
        choices: &mut Vec<Choice>,
    ) -> Lowering<Action> {
        match (group.order, group.any_done) {
            (Order::OneOf, _) => self.action(action, setting, exits, Some(choices)),
            (Order::Best, _) => self.action(action, setting, Exits::OUTCOMES, Some(choices)),
            (Order::FirstThatWorks, _) => {
                let refused = self.block.labels.add();
                self.action(action, setting, Exits { refused, ..exits }, None)
                    .inspect(|_| self.place(refused))
            }
            (Order::AllMustWork, _) => {
                let done = self.block.labels.add();
                self.action(action, setting, Exits { done, ..exits }, None)
                    .inspect(|_| self.place(done))
            }
            (Order::Together, _) => {
                // It runs beside the others, so it shares no slot with them.
                let thread = Some(self.block.take_slots(1));
                let outer_end = replace(&mut self.block.slots_end, self.block.next_slot);
                let action = self.action(action, setting, Exits::OUTCOMES, None)?;
                self.block.next_slot = self.block.slots_end;
                self.block.slots_end = self.block.slots_end.max(outer_end);
                Ok(Action { thread, ..action })
            }
            (Order::InOrder, None) if is_last => self.action(action, setting, exits, None),
            (Order::InOrder, any_done) => {
                self.part(any_done, |this, exits| this.action(action, setting, exits, None))
            }
        }
    }

    /// Lowers a part after which the next follows however it ends. If it is done, that is noted.
    pub(super) fn part<T>(
        &mut self,
        any_done: Option<Slot>,
        lower: impl FnOnce(&mut Self, Exits) -> Lowering<T>,
    ) -> Lowering<T> {
        let refused = self.block.labels.add();
        let done = if any_done.is_some() { self.block.labels.add() } else { refused };
        let part = lower(self, Exits { done, refused })?;
        if let Some(slot) = any_done {
            self.place(done);
            self.emit(Op::NoteDone(slot), Exits::both(refused));
        }
        self.place(refused);
        Ok(part)
    }

    fn finish_group(
        &mut self,
        group: &mut Group,
        choices: Vec<Choice>,
        decider: Decider,
        exits: Exits,
    ) {
        let first = group.code.start as usize;
        match group.order {
            _ if group.actions.is_empty() => _ = self.emit(Op::Jump, exits),
            Order::InOrder => _ = self.emit(Op::EndGroup(group.any_done), exits),
            Order::OneOf => self.draft.script.steps[first].op = Op::Choose(choices.into()),
            Order::FirstThatWorks => _ = self.emit(Op::Jump, Exits::both(exits.refused)),
            Order::AllMustWork => _ = self.emit(Op::Jump, exits),
            Order::Best => {
                let body = self.body(group.actions[0].thread.unwrap_or_default());
                let best = Best { options: choices.into(), margin: None, body };
                self.draft.script.steps[first].op = Op::Best(Box::new(best));
            }
            Order::Together => {
                let counts =
                    |number| decider != Decider::LastAction || number == group.actions.len();
                let threads = group.actions.iter().filter_map(Action::thread).zip(1..);
                let threads =
                    threads.map(|(it, number)| Thread { counts: counts(number), ..it }).collect();
                self.draft.script.steps[first].op = Op::Together(threads, group.any_done);
            }
        }
        group.code.end = self.here();
    }

    /// An action that never runs keeps only its gates, with every row skipped, for traces.
    pub(super) fn idle_action(&mut self, action: &export::Action, site: &Site) -> Lowering<()> {
        self.own_list(&action.when, site, &Expr::DynamicTarget, false)?;
        match &action.step {
            export::Step::Group(_, actions) if site.action.len() < limits::STEP_DEPTH => {
                let mut actions = actions.iter().enumerate();
                actions.try_for_each(|(index, action)| self.idle_action(action, &site.then(index)))
            }
            _ => Ok(()),
        }
    }

    /// One that takes part in a choice is added to `choices`.
    fn action(
        &mut self,
        action: &export::Action,
        setting: Setting,
        exits: Exits,
        choices: Option<&mut Vec<Choice>>,
    ) -> Lowering<Action> {
        let (start, gate) = self.begin_action(action, setting, exits.refused, choices)?;
        let target =
            self.target(&action.target, self.draft.home.clone().surroundings(setting.target))?;
        let (name, setting) = (self.block.action, Setting { target: &target, ..setting });
        let shape =
            self.wrapped_step(action, gate.filter(|_| action.keeps_gate), setting, exits)?;
        Ok(Action { name, code: start..self.here(), thread: None, shape })
    }

    fn begin_action(
        &mut self,
        action: &export::Action,
        Setting { site, target }: Setting,
        refused: Label,
        choices: Option<&mut Vec<Choice>>,
    ) -> Lowering<(Pc, Option<ListIndex>)> {
        self.terms += text_size(&action.title) + target.size();
        let gate = self.own_list(&action.when, site, target, true)?;
        let (position, actions) = (position(site), &mut self.draft.script.actions);
        self.block.action = actions.len() as u32;
        actions.push(ActionName {
            site: site.clone(),
            key: action.key,
            title: action.title.clone(),
        });
        self.block.identity = if action.key == 0 { position } else { action.key.into() };
        self.block.next_draw = self.draft.draw_identity(action.key, position);

        let choice = choices.is_some().then(|| self.choice_of(action, target)).transpose()?;
        let cooldown = action.cooldown.as_ref().map(|it| self.cooldown(it, target)).transpose()?;
        let mut admission = Admission { gate, cooldown: cooldown.map(|(mark, _)| mark) };
        if let Some((choices, choice)) = choices.zip(choice) {
            choices.push(Choice { admission: take(&mut admission), ..choice });
        }
        let is_plain = admission.gate.is_none() && cooldown.is_none();
        let op = if is_plain { Op::Begin } else { Op::BeginIf(Box::new((admission, cooldown))) };
        Ok((self.emit_first(op, refused), gate))
    }

    fn choice_of(&mut self, action: &export::Action, target: &Expr) -> Lowering<Choice> {
        let next_draw = mix(self.block.next_draw, CHOICE);
        let row = replace(&mut self.block.next_draw, next_draw);
        let list = self.draft.new_mark(mix(self.block.identity, CHOICE));
        let weight = action.weight.as_ref().map(|it| self.term_of(it, &Type::Float, target));
        Ok(Choice {
            start: self.here(),
            admission: Admission::default(),
            weight: weight.transpose()?,
            draw: DrawSite { list, earlier_uses: 0, row },
        })
    }

    fn cooldown(&mut self, cooldown: &export::Cooldown, target: &Expr) -> Lowering<(Mark, Length)> {
        let timer = match cooldown.name.as_str() {
            "" => self.draft.new_mark(mix(self.block.identity, COOLDOWN)),
            name => self.draft.named_mark(mark(name, COOLDOWN)),
        };
        Ok((timer, self.length(&cooldown.seconds, target)?))
    }
}
