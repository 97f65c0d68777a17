//! Writes calls out, so that what one use of shared rows has found decides the later uses beforehand.
//!
//! The code after a call is copied for each of its results. A guard who does not see the player then
//! never comes to the rows that ask whether it has done so for long enough.

use rustc_hash::FxHashMap;

use super::emit::Emitter;
use crate::evaluation::code::{Exits, Label, Op, OpKind, OtherOp};

/// The copies can double with each call, so code that would grow beyond this keeps its calls.
const MOST_OPS: u32 = 256;

/// A place in the code, and how it was reached.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Way {
    at: Label,
    /// Where each call that is under way goes on, if false and if true.
    returns: Vec<[Label; 2]>,
    /// The results of the calls so far, by register.
    results: Vec<(u32, bool)>,
}

struct Inliner<'a> {
    ops: &'a mut Vec<Op>,
    copies: FxHashMap<Way, Label>,
    ops_left: u32,
    has_calls: bool,
}

impl Emitter<'_> {
    /// Where the same code starts without calls, unless it has none, or has loops or is too large.
    /// `cost` is that of its terms.
    pub fn inlined(&mut self, start: Label, cost: u32) -> Option<Label> {
        let (length, ops_left) = (self.ops.len(), cost.saturating_mul(2).min(MOST_OPS));
        let mut inliner = Inliner {
            ops: &mut self.ops,
            copies: FxHashMap::default(),
            ops_left,
            has_calls: false,
        };
        let start = inliner.copy(Way { at: start, ..Way::default() }).filter(|_| inliner.has_calls);
        if start.is_none() {
            self.ops.truncate(length);
        }
        start
    }
}

impl Inliner<'_> {
    fn copy(&mut self, mut way: Way) -> Option<Label> {
        let Some(Op { kind, exits }) = self.follow_calls(&mut way) else { return Some(way.at) };
        if let Some(copy) = self.copies.get(&way) {
            return Some(*copy);
        }
        self.ops_left = self.ops_left.checked_sub(1).filter(|_| !is_loop(&kind))?;
        let mut copy = |at| self.copy(Way { at, ..way.clone() });
        let exits = Exits {
            on_true: copy(exits.on_true)?,
            on_false: copy(exits.on_false)?,
            on_missing: copy(exits.on_missing)?,
        };
        let is_moot = only_tests(&kind)
            && exits.on_true == exits.on_false
            && exits.on_true == exits.on_missing;
        let label = if is_moot { exits.on_true } else { self.ops.len() as Label };
        self.ops.extend((!is_moot).then_some(Op { kind, exits }));
        self.copies.insert(way, label);
        Some(label)
    }

    /// Goes on to the next operation that is no call or return, or else to an outcome.
    fn follow_calls(&mut self, way: &mut Way) -> Option<Op> {
        loop {
            let op @ Op { kind, exits } = self.ops.get(way.at as usize)?;
            let after_call = [exits.on_false, exits.on_true];
            way.at = match *kind {
                OpKind::Call(register, start) => {
                    match way.results.iter().find(|it| it.0 == register.index) {
                        Some((_, result)) => after_call[usize::from(*result)],
                        None => {
                            way.returns.push(after_call);
                            start
                        }
                    }
                }
                OpKind::Return(register, result) => {
                    way.results.push((register.index, result));
                    way.returns.pop()?[usize::from(result)]
                }
                _ => return Some(op.clone()),
            };
            self.has_calls = true;
        }
    }
}

fn is_loop(kind: &OpKind) -> bool {
    matches!(kind, OpKind::Other(other) if matches!(**other, OtherOp::StartLoop(_)))
}

/// Whether the operation can be left out where its result changes nothing.
fn only_tests(kind: &OpKind) -> bool {
    !matches!(
        kind,
        OpKind::Floats(..)
            | OpKind::Vectors(..)
            | OpKind::Recall(_)
            | OpKind::Log(..)
            | OpKind::Other(_)
    )
}
