//! What compiling any runnable asset or reaction has in common.

use gatewright_model::{Inner, List, Place};
use gatewright_runtime::export;

use crate::context::{ListContext, sees_hit};
use crate::findings::Findings;
use crate::operands::Operands;
use crate::problem::Fault;
use crate::rows::RowCompiler;
use crate::scope::Scope;

pub(crate) struct AssetCompiler<'a> {
    pub scope: &'a Scope,
    pub operands: Operands<'a>,
    pub place: Place,
    pub findings: Findings,
}

impl AssetCompiler<'_> {
    pub fn name(&self) -> String {
        self.place.asset.name().to_owned()
    }

    pub fn report(&mut self, at: &Inner, steps: &[&str], fault: Fault) {
        self.findings.problems.push(fault.at(self.place.inside(at.clone()).then(steps)));
    }

    pub fn rows(&mut self, at: Inner, list: &List) -> Vec<export::Row> {
        self.list(at, |compiler| compiler.inner_list(list))
    }

    pub fn actions(&mut self, at: Inner, list: &List) -> Vec<export::Action> {
        self.list(at, |compiler| compiler.actions(&list.rows))
    }

    fn list<T>(&mut self, at: Inner, compile: impl FnOnce(&mut RowCompiler) -> T) -> T {
        let sees_hit = sees_hit(&self.place.asset);
        let context = ListContext { is_ticked: true, sees_hit, ..ListContext::default() };
        let place = self.place.inside(at);
        compile(&mut RowCompiler::new(self.operands, &context, place, &mut self.findings))
    }
}
