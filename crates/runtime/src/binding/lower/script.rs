//! The lists and terms of an owner that ticks, and the marks by which it remembers things.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{Lowerer, Lowering, OpenList, Root};
use crate::binding::node::{Node, StepItem};
use crate::evaluation::instance::{Mark, mark, mix};
use crate::export::{self, Binding, Expr, Flaw, Flawed, Part, Site, Substitution};
use crate::running::act::Script;
use crate::running::act::script::{
    Expression, List, ListIndex, Listen, Origin, Term, TermSource, Watch, Watched, Watches,
};
use crate::running::signal_index::NameFilter;
use crate::{Name, RowKey, Sort, Value};

/// A script that is being lowered.
#[derive(Default)]
pub(super) struct Draft {
    pub script: Script,
    /// The hash of its owner's name, which keeps the draws of rows without keys apart.
    pub salt: u64,
    /// Where lowering has come to.
    pub site: Option<Site>,
    place: Arc<str>,
    /// Copies may share a key, and still get marks of their own.
    uses: HashMap<Mark, u64>,
    pub home: Rc<Home>,
}

/// The machine in which the rows that are being lowered were written.
#[derive(Default)]
pub(super) struct Home {
    pub parameters: Vec<Binding>,
    pub used: Option<Use>,
}

/// One use of a machine inside another.
pub(super) struct Use {
    /// The path of the state that uses it.
    pub user: Arc<str>,
    /// The used machine's [hash](RowKey::asset).
    pub asset: u64,
}

impl Home {
    /// `target` is what rows look at unless they name their own.
    pub fn surroundings<'a>(&'a self, target: &'a Expr) -> Substitution<'a> {
        Substitution { target, dynamic_target: &Expr::DynamicTarget, parameters: &self.parameters }
    }
}

impl Draft {
    fn new(sort: &str, name: &str) -> Self {
        let script = Script { asset: RowKey::asset(sort, name), ..Script::default() };
        Self { script, salt: Name::new(name).bits(), ..Self::default() }
    }

    pub fn move_to(&mut self, site: &Site) {
        if *self.place != site.state {
            self.place = site.state.as_str().into();
        }
        self.site = Some(site.clone());
    }

    /// A mark that nothing else has, for something at the present place.
    pub fn new_mark(&mut self, identity: u64) -> Mark {
        let uses = self.uses.entry(mark(&self.place, identity)).or_default();
        let identity = mix(identity, *uses);
        *uses += 1;
        let made = mark(&self.place, identity);
        self.script
            .origins
            .insert(made, Origin { place: self.place.clone(), identity, hold: None });
        made
    }

    /// The mark for something that goes by a name. Each use of a machine has its own.
    pub fn named_mark(&mut self, identity: u64) -> Mark {
        let Some(Use { user, .. }) = &self.home.used else { return identity };
        let made = mark(user, identity);
        self.script.origins.insert(made, Origin { place: user.clone(), identity, hold: None });
        made
    }

    /// The index of a new held row at the present place.
    pub fn new_hold(&mut self, identity: u64) -> u32 {
        let (mark, index) = (self.new_mark(identity), self.hold_count());
        self.script.holds.push(mark);
        self.script.origins.entry(mark).and_modify(|origin| origin.hold = Some(index));
        index
    }

    fn hold_count(&self) -> u32 {
        self.script.holds.len() as u32
    }

    /// Has the rows that have been held since there were `first` sampled on every tick.
    fn watch(&mut self, of: Watched, first: u32, cost: usize, Root { reads_clock, .. }: &Root) {
        if first < self.hold_count() {
            self.script.watches.push(Watch {
                of,
                holds: first..self.hold_count(),
                cost,
                reads_clock: *reads_clock,
            });
        }
    }

    pub fn add_term(&mut self, source: TermSource) -> Term {
        let has_draws = !source.counts.is_empty();
        self.script.terms.push(source);
        Term { index: self.script.terms.len() as u32 - 1, has_draws }
    }

    fn listen(&mut self, name: Option<Node>) -> Listen {
        match name {
            Some(Node::Constant(Value::Name(name))) => Listen::Named(name),
            Some(node) => {
                Listen::Varying(self.add_term(TermSource::plain(Expression::Value(node))))
            }
            None => Listen::Any,
        }
    }

    /// What the draws of a row or action go by.
    pub fn draw_identity(&self, key: u32, position: u64) -> u64 {
        match (key, &self.home.used) {
            (0, _) => mix(self.salt, mark(&self.place, position)),
            (_, None) => key.into(),
            // Each use of a machine has its own draws.
            (_, Some(Use { user, .. })) => mark(user, key.into()),
        }
    }
}

/// Identifies a site within its state.
pub(crate) fn position(site: &Site) -> u64 {
    let (part, index) = match site.part {
        Part::Transition(index) => (1, index),
        Part::Entry(index) => (2, index),
        Part::CanEnter => (3, 0),
        Part::CanExit => (4, 0),
        Part::OnEnter => (5, 0),
        Part::OnExit => (6, 0),
        Part::Running => (7, 0),
        Part::Enable => (8, 0),
        Part::Disable => (9, 0),
        Part::CleanUp => (10, 0),
        Part::Start => (11, 0),
        Part::Events => (12, 0),
        Part::End => (13, 0),
        Part::When => (14, 0),
        Part::Then => (15, 0),
        Part::Else => (16, 0),
        Part::Layer => (17, 0),
        Part::Tags => (18, 0),
        Part::Bone => (19, 0),
        Part::Conditions => (20, 0),
        Part::Angle => (21, 0),
        Part::Weight => (22, 0),
        Part::Prepare => (23, 0),
        Part::Apply => (24, 0),
        Part::Release => (25, 0),
        Part::Mark => (26, 0),
        Part::WhileInside => (27, 0),
        Part::Unmark => (28, 0),
        Part::OnActive => (29, 0),
        Part::OnFailed => (30, 0),
        Part::EnterReaction => (31, 0),
        Part::ExitReaction => (32, 0),
        Part::ActivationReaction => (33, 0),
        Part::CanReceive => (34, 0),
        Part::Multiplier(index) => (35, index),
        Part::DamageReaction => (36, 0),
        Part::CriticalReaction => (37, 0),
        Part::DamagerReaction => (38, 0),
        Part::Modify => (39, 0),
        Part::Align => (40, 0),
        Part::OnReceived => (41, 0),
        Part::OnDamager => (42, 0),
        Part::OnCritical => (43, 0),
        Part::OnElement => (44, 0),
        Part::OnStatEmpty => (45, 0),
        Part::OnIgnored => (46, 0),
        Part::OnMissed => (47, 0),
        Part::Reaction => (48, 0),
        Part::Any(index) => (49, index),
    };
    let numbers = [index, site.action.len()].into_iter().chain(site.action.iter().copied());
    numbers.fold(mix(0, part), |hash, number| mix(hash, number as u64))
}

/// Whether the signals that the list at a site names give it the Sender and Payload.
fn takes_sender(site: &Site) -> bool {
    use Part::{Any, Disable, Enable, End, Entry, Start, Transition, When};
    site.action.is_empty()
        && matches!(
            site.part,
            Transition(_) | Any(_) | Entry(_) | Enable | Disable | Start | End | When
        )
}

impl<'a> Lowerer<'a> {
    pub(super) fn open_script(&mut self, what: impl Into<Flawed>, name: &str) {
        (self.draft, self.root) = (Draft::new(what.into().noun(), name), Root::default());
    }

    pub(super) fn close_script(&mut self) -> Script {
        std::mem::take(&mut self.draft).script
    }

    /// Names the site and row at which lowering stopped, and the row of a list that it uses.
    pub(super) fn flaw_in(&self, what: impl Into<Flawed>, name: &str, cause: String) -> Flaw {
        let flaw = Flaw::new(what, name, cause);
        let site = self.draft.site.as_ref().map(|site| match flaw.what {
            // A site cannot tell a profile's enter and exit actions from a state's.
            Flawed::Runnable(Sort::Damageable) if !site.state.is_empty() => {
                format!(
                    "profile \"{}\", {}",
                    site.state,
                    Site { state: String::new(), ..site.clone() }
                )
            }
            _ => site.to_string(),
        });
        let lists = &self.root.open_lists;
        let own = lists.first().and_then(|list| list.row_place());
        let used = lists.iter().skip(1).next_back().and_then(|list| list.row_place());
        [site, own, used].into_iter().flatten().fold(flaw, Flaw::at)
    }

    /// The key of the row being lowered.
    pub(super) fn row_key(&self) -> RowKey {
        let Some(list) = self.root.open_lists.last() else { return RowKey::default() };
        let key = RowKey::along(list.hash, &list.position);
        let in_used_machine = || {
            let Use { user, asset } = self.draft.home.used.as_ref()?;
            let site = self.draft.site.as_ref()?.inside_use(user)?;
            Some(RowKey::along(position(&site), &list.position).within(*asset, &site.state))
        };
        let in_own = || key.within(self.draft.script.asset, &self.draft.place);
        if list.name.is_some() { key } else { in_used_machine().unwrap_or_else(in_own) }
    }

    pub(super) fn watch_count(&self) -> usize {
        self.draft.script.watches.len()
    }

    /// Lowers something, and tells which watches it has added.
    pub(super) fn watched<T>(
        &mut self,
        lower: impl FnOnce(&mut Self) -> Lowering<T>,
    ) -> Lowering<(T, Watches)> {
        let first = self.watch_count();
        lower(self).map(|lowered| (lowered, first..self.watch_count()))
    }

    /// Lowers the rows at a site. `target` is what they look at unless they name their own.
    pub(super) fn own_list(
        &mut self,
        rows: &[export::Row],
        site: &Site,
        target: &Expr,
        on: bool,
    ) -> Lowering<Option<ListIndex>> {
        self.terms += site.action.len() + export::text_size(&site.state);
        self.draft.move_to(site);
        let list =
            if rows.is_empty() { None } else { Some(self.add_list(rows, site, target, on)?) };
        self.draft.script.sites.entry(site.clone()).or_insert(list);
        Ok(list)
    }

    fn add_list(
        &mut self,
        rows: &[export::Row],
        site: &Site,
        target: &Expr,
        on: bool,
    ) -> Lowering<ListIndex> {
        self.open_root(OpenList::own(position(site)));
        let (terms_before, first_hold) = (self.terms, self.draft.hold_count());
        let rows = self.rows(rows, self.draft.home.clone().surroundings(target), on)?;
        let (cost, index) = (self.terms - terms_before, self.draft.script.lists.len());
        let (counts, root) = (self.root.counts(), self.close_root());
        self.draft.watch(Watched::List(index), first_hold, cost, &root);
        let names = root.listens.into_iter().filter(|_| takes_sender(site));
        let listens: Vec<_> = names.map(|name| self.draft.listen(name)).collect();
        let list = List {
            only_awaits_events: List::only_awaits_events(&rows),
            rows,
            step_items: self.step_items(),
            has_spans: root.has_spans,
            reads_clock: root.reads_clock,
            awaits_events: root.awaits_events,
            counts,
            names: listens.iter().map(Listen::filter).fold(NameFilter::NONE, NameFilter::with),
            listens,
            cost,
        };
        self.draft.script.lists.push(list);
        Ok(index)
    }

    /// Lowers an expression of the present action. `lower` may also tell something else of it.
    pub(super) fn own_term<T>(
        &mut self,
        expr: &Expr,
        target: &Expr,
        lower: impl FnOnce(&mut Self, &Expr) -> Lowering<(Expression, T)>,
    ) -> Lowering<(Term, T)> {
        let (identity, next_draw) = (self.block.identity, self.block.next_draw);
        let (first_hold, terms_before) = (self.draft.hold_count(), self.terms);
        self.open_root(OpenList {
            row: identity,
            next_draw,
            first_draw: next_draw,
            ..OpenList::own(identity)
        });
        let expr = self.resolved(expr, self.draft.home.clone().surroundings(target))?;
        let (expression, told) = lower(self, &expr)?;
        self.block.next_draw = self.root.open_lists.first().map_or(next_draw, |it| it.next_draw);
        let (counts, step_items) = (self.root.counts(), self.step_items());
        let root = self.close_root();
        let term = self.draft.add_term(TermSource { expression, counts, step_items });
        self.draft.watch(Watched::Term(term), first_hold, self.terms - terms_before, &root);
        Ok((term, told))
    }

    fn step_items(&self) -> Vec<StepItem> {
        self.block.items.iter().map(|(_, item)| *item).collect()
    }

    fn open_root(&mut self, list: OpenList<'a>) {
        // The steps around it are on the stack too.
        let depth = self.root.depth;
        self.root = Root { open_lists: vec![list], depth, ticks: true, ..Root::default() };
    }

    fn close_root(&mut self) -> Root<'a> {
        let depth = self.root.depth;
        self.draft.script.has_debug_rows |= self.root.has_debug_rows;
        std::mem::replace(&mut self.root, Root { depth, ..Root::default() })
    }
}
