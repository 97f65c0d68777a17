//! Finds the signals that make their listeners send them again, and so can multiply.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use gatewright_compiler::{Code, Problem};
use gatewright_model::Place;
use gatewright_runtime::export::{Action, Expr, Part, Quantifier, Row, Site, Step};
use gatewright_runtime::{Export, Type};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::Findings;
use super::actions::{end_sequence, visit_steps};
use super::outline::Outline;
use crate::assets::Contents;
use crate::causes::{Cause, Shared, Warning};
use crate::facts::{Facts, Premises};
use crate::logic::{Encoder, Possibility};

/// A list that answers every signal of one name with another, however many come in a tick.
pub(crate) struct Echo {
    heard: String,
    sent: String,
    is_to_many: bool,
    place: Place,
}

/// The names of some signals, each with whether it may go to several listeners or several times.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sent(BTreeMap<String, bool>);

impl Sent {
    /// A cooldown lets only one through.
    fn by(actions: &[Action], facts: &Facts, premises: &mut Premises) -> Self {
        let mut sent = Self::default();
        visit_steps(actions.iter().filter(|it| it.cooldown.is_none()), &mut |step| {
            if let Step::Signal { name: Expr::Name(name), to, .. } = step {
                sent.add(name, !to.as_ref().is_some_and(|it| is_one_object(it, facts, premises)));
            }
        });
        sent
    }

    fn add(&mut self, name: &str, is_to_many: bool) {
        self.0.entry(name.to_owned()).and_modify(|it| *it = true).or_insert(is_to_many);
    }

    fn add_all(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, is_to_many)| self.add(name, *is_to_many));
    }
}

fn is_one_object(to: &Expr, facts: &Facts, premises: &mut Premises) -> bool {
    match to {
        Expr::Variable(name) | Expr::VariableOf(name, _) => {
            premises.variable(facts, name).is_some_and(|it| it.value_type == Type::Object)
        }
        Expr::Read { value_type, .. } | Expr::Payload(value_type) => *value_type == Type::Object,
        Expr::Each { quantifier, .. } => {
            matches!(quantifier, Quantifier::Lowest | Quantifier::Highest)
        }
        Expr::Worded { term, .. } | Expr::If(_, term, _) | Expr::Otherwise(term, _) => {
            is_one_object(term, facts, premises)
        }
        Expr::List(..) | Expr::Ancestors(_) | Expr::Descendants(_) | Expr::Item(_) => false,
        _ => true,
    }
}

/// What follows when a list passes.
struct Answer<'a> {
    sent: Sent,
    /// The state or entry that is offered the next signal.
    next: &'a str,
}

/// The echoes of the one asset in an export, which is no machine.
pub(super) fn of_asset(
    contents: &Contents,
    export: &Export,
    facts: &Facts,
    premises: &mut Premises,
) -> Vec<Echo> {
    let answers = answers(export, &mut |actions| Sent::by(actions, facts, premises));
    echoes(contents, &answers, facts, premises)
}

/// Notes a machine's echoes, and returns what it sends as it is entered.
pub(super) fn of_machine(
    contents: &Contents,
    outline: &Outline,
    facts: &Facts,
    findings: &mut Findings,
) -> Sent {
    let premises = &mut findings.premises;
    let sent_by = &mut |actions: &[Action]| Sent::by(actions, facts, premises);
    let mut on_entering = sent_on_entering(outline, sent_by);
    let answers = answers_of_machine(outline, &on_entering, sent_by);
    findings.echoes = echoes(contents, &answers, facts, premises);
    on_entering.swap_remove(0)
}

fn echoes(
    contents: &Contents,
    answers: &HashMap<Site, Answer>,
    facts: &Facts,
    premises: &mut Premises,
) -> Vec<Echo> {
    if answers.values().all(|it| it.sent.0.is_empty()) {
        return Vec::new();
    }
    let mut prompted = Vec::new();
    for list in contents.conditions.iter().filter(|it| it.source.active) {
        let site =
            list.place.inner.as_ref().filter(|it| it.gate.is_none()).and_then(|it| it.site());
        if let Some((site, answer)) = site.and_then(|it| answers.get_key_value(&it)) {
            let names = prompts(list.rows, Encoder::new(facts, premises));
            prompted
                .extend(names.into_iter().map(|name| (name, &*site.state, answer, &list.place)));
        }
    }
    // Only a listener that the same signal brings round again answers more than once in a tick.
    let steps = prompted.iter().map(|(name, from, answer, _)| ((name, *from), (name, answer.next)));
    let repeating = prompted.iter().zip(circles(steps)).filter(|(_, circle)| circle.is_some());
    let mut echoes = Vec::new();
    for ((heard, _, answer, place), _) in repeating {
        echoes.extend(answer.sent.0.iter().map(|(sent, is_to_many)| Echo {
            heard: heard.clone(),
            sent: sent.clone(),
            is_to_many: *is_to_many || premises.outside.is_used_side_by_side,
            place: Place::clone(place),
        }));
    }
    echoes
}

/// A circle of echoes grows if it has a fork, or a signal that reaches several listeners.
pub(crate) fn check(echoes: Vec<&Echo>) -> Vec<Warning> {
    let circles = circles(echoes.iter().map(|it| (&it.heard, &it.sent)));
    let circling = || echoes.iter().zip(&circles).filter_map(|(it, circle)| Some((it, (*circle)?)));
    let mut answered = HashSet::new();
    let growing = circling().filter(|(it, _)| it.is_to_many || !answered.insert(&it.heard));
    let growing: HashSet<_> = growing.map(|(_, circle)| circle).collect();
    let warn = |(Echo { heard, sent, place, .. }, circle): (&&Echo, _)| {
        let way = if heard == sent { String::new() } else { format!(", by way of \"{sent}\"") };
        let message =
            format!("\"{heard}\" makes its listeners send it again{way}, so it can multiply");
        let problem = Problem::new(Code::SignalLoop, place.clone(), message);
        Warning::new(problem, [Cause::Shared(Shared::SignalLoop(circle))])
    };
    let mut warnings: Vec<_> = circling().filter(|it| growing.contains(&it.1)).map(warn).collect();
    warnings.dedup_by(|a, b| a.problem.place == b.problem.place);
    warnings
}

/// For each edge, the number of the strongly connected part in which it goes round.
fn circles<K: Copy + Eq + Hash>(edges: impl Iterator<Item = (K, K)>) -> Vec<Option<usize>> {
    let (mut graph, mut nodes) = (DiGraph::<(), ()>::new(), HashMap::new());
    for (from, to) in edges {
        let [from, to] =
            [from, to].map(|it| *nodes.entry(it).or_insert_with(|| graph.add_node(())));
        graph.add_edge(from, to, ());
    }
    let mut part_of = vec![0; graph.node_count()];
    for (number, part) in kosaraju_scc(&graph).iter().enumerate() {
        part.iter().for_each(|node| part_of[node.index()] = number);
    }
    let parts =
        graph.raw_edges().iter().map(|it| [it.source(), it.target()].map(|it| part_of[it.index()]));
    parts.map(|[from, to]| (from == to).then_some(from)).collect()
}

/// The signals with which the rows can pass.
fn prompts(rows: &[Row], mut encoder: Encoder) -> Vec<String> {
    let nodes = encoder.list(rows);
    let (passes, mut heard) = (encoder.result(&nodes), encoder.heard);
    heard.retain(|it| encoder.circuit.possibility(&[passes, it.lit]) == Possibility::Possible);
    let mut names: Vec<_> = heard.into_iter().filter_map(|it| it.name).collect();
    names.sort();
    names.dedup();
    names
}

type SentBy<'f> = dyn FnMut(&[Action]) -> Sent + 'f;

/// The lists that are offered each signal.
fn answers<'a>(export: &'a Export, sent_by: &mut SentBy) -> HashMap<Site, Answer<'a>> {
    let mut answers = HashMap::new();
    let mut add = |from: &str, part, actions: &'a [Action], next| {
        answers.insert(Site::new(from, part), Answer { sent: sent_by(actions), next });
    };
    let triggers = export.sequences.iter().flat_map(|it| &it.triggers);
    for trigger in triggers.filter(|it| it.repeat && !end_sequence(&it.events)) {
        add(&trigger.name, Part::Start, &trigger.events, &trigger.name);
    }
    for watcher in export.watchers.iter().filter(|it| it.settings.repeat.is_some()) {
        add("", Part::When, &watcher.entry.then, "");
    }
    for checklist in export.checklists.iter().filter(|it| it.settings.repeat.is_some() && !it.once)
    {
        let entries = checklist.entries.iter().filter(|it| !it.is_off);
        for (entry, next) in entries.clone().zip(entries.cycle().skip(1)) {
            add(&entry.name, Part::When, &entry.then, &next.name);
        }
    }
    answers
}

/// For each level, what it and the states that are sure to be entered with it send.
fn sent_on_entering(outline: &Outline, sent_by: &mut SentBy) -> Vec<Sent> {
    let mut all = vec![Sent::default(); outline.levels.len()];
    for (index, level) in outline.levels.iter().enumerate().rev() {
        let mut sent = sent_by(level.state.map_or(&[], |it| &it.on_enter));
        if !level.source.history && !level.entry.iter().any(|it| it.active) {
            let regions = level.children.clone().filter(|_| level.is_parallel());
            let children = regions.chain(outline.initial(index)).map(|it| &all[it]);
            let used = outline.used[index].map(|it| &it.sent_on_entering);
            children.chain(used).for_each(|it| sent.add_all(it));
        }
        all[index] = sent;
    }
    all
}

fn answers_of_machine<'a>(
    outline: &Outline<'a>,
    on_entering: &[Sent],
    sent_by: &mut SentBy,
) -> HashMap<Site, Answer<'a>> {
    let (levels, mut answers) = (outline.levels, HashMap::new());
    for (from, level) in levels.iter().enumerate() {
        let on_exit = sent_by(level.state.map_or(&[], |it| &it.on_exit));
        for (index, transition) in level.transitions.iter().enumerate() {
            let Some(to) = outline.find(&transition.to) else { continue };
            let mut sent = sent_by(&transition.actions);
            sent.add_all(&on_exit);
            // A transition into a use passes the used machine's initial state by.
            match levels[to].state.filter(|_| levels[to].path != transition.to) {
                Some(user) => sent.add_all(&sent_by(&user.on_enter)),
                None => sent.add_all(&on_entering[to]),
            }
            let stays = if from == 0 { transition.reenter } else { outline.is_within(to, from) };
            let next = if stays {
                &level.path
            } else if to == 0 {
                &transition.to
            } else {
                &levels[to].path
            };
            answers.insert(Site::new(&level.path, Part::Transition(index)), Answer { sent, next });
        }
    }
    answers
}
