//! What compiling the assets that objects run has in common.

use std::collections::HashMap;
use std::sync::Arc;

use gatewright_model::{Asset, Inner, List, Named, Place};
use gatewright_runtime::export;
use indexmap::IndexMap;

use crate::damage::sees_hit;
use crate::lists::Standing;
use crate::problem::Fault;
use crate::rows::{Findings, Pace, RowCompiler};
use crate::scope::Scope;

#[derive(Debug)]
pub(crate) struct CompiledAsset<T> {
    pub logic: Arc<T>,
    pub findings: Findings,
}

pub(crate) type CompiledAssets<T> = IndexMap<String, Arc<CompiledAsset<T>>>;

/// The assets of one sort as they were last compiled, with what they were compiled from.
#[derive(Debug)]
pub(crate) struct Cache<S, T>(HashMap<String, (Arc<S>, Arc<CompiledAsset<T>>)>);

impl<S, T> Default for Cache<S, T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<S, T> Cache<S, T> {
    pub fn forget_faulty(&mut self) {
        self.0.retain(|_, (_, compiled)| compiled.findings.problems.is_empty());
    }

    /// Compiles the sources that have changed.
    pub fn update(
        &mut self,
        sources: &Named<Arc<S>>,
        scope: &Scope,
        asset: fn(String) -> Asset,
        compile: fn(&S, &mut AssetCompiler) -> T,
    ) -> CompiledAssets<T> {
        self.revise(sources, scope, asset, |source, compiler, _| compile(source, compiler))
    }

    /// [`Self::update`] for a sort that can keep parts of what it last made of an asset.
    pub fn revise(
        &mut self,
        sources: &Named<Arc<S>>,
        scope: &Scope,
        asset: fn(String) -> Asset,
        compile: impl Fn(&S, &mut AssetCompiler, Option<(&S, &T)>) -> T,
    ) -> CompiledAssets<T> {
        let mut earlier = std::mem::take(&mut self.0);
        let compile = |(name, source): (&String, &Arc<S>)| {
            let compiled = match earlier.remove(name) {
                Some((old, compiled)) if Arc::ptr_eq(&old, source) => compiled,
                old => {
                    let mut compiler = AssetCompiler {
                        scope,
                        place: asset(name.clone()).into(),
                        findings: Findings::default(),
                    };
                    let old = old.as_ref().map(|(source, it)| (&**source, &*it.logic));
                    let logic = Arc::new(compile(source, &mut compiler, old));
                    Arc::new(CompiledAsset { logic, findings: compiler.findings })
                }
            };
            self.0.insert(name.clone(), (source.clone(), compiled.clone()));
            (name.clone(), compiled)
        };
        sources.iter().map(compile).collect()
    }
}

pub(crate) struct AssetCompiler<'a> {
    pub scope: &'a Scope,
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

    pub fn actions(&mut self, at: Inner, list: &List, pace: Pace) -> Vec<export::Action> {
        self.list(at, |compiler| compiler.actions(&list.rows, pace))
    }

    fn list<T>(&mut self, at: Inner, compile: impl FnOnce(&mut RowCompiler) -> T) -> T {
        let (parameters, standing) = (
            Named::default(),
            Standing {
                is_ticked: true,
                sees_hit: sees_hit(&self.place.asset),
                ..Standing::default()
            },
        );
        let place = self.place.inside(at);
        compile(&mut RowCompiler::new(
            self.scope,
            &parameters,
            &standing,
            place,
            &mut self.findings,
        ))
    }
}
