use std::collections::HashMap;
use std::sync::Arc;

use gatewright_catalog::pack::Gizmo;
use gatewright_model::{Place, RowId, Target};
use gatewright_runtime::export::{Expr, Step};

use crate::locals::LocalUses;
use crate::{Gauges, Problem};

/// What compiling an asset finds, beside its logic.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub problems: Vec<Problem>,
    /// The shapes of the rows that have Debug on.
    pub gizmos: HashMap<RowId, Vec<Gizmo<Expr>>>,
    pub gauges: HashMap<RowId, Gauges>,
    /// The lists that its rows use.
    pub uses: Vec<Arc<str>>,
    /// The machines that its states use.
    pub machines: Vec<Arc<str>>,
    /// Whether it depends on the [graphs](crate::graphs::Graphs) of other assets.
    pub asks_graphs: bool,
    /// What its actions need of damageables, which only the scenes can tell.
    pub demands: Vec<Demand>,
    pub locals: LocalUses,
    /// How many rows and states it has.
    pub size: usize,
}

impl Findings {
    /// A term that asks for a state or a stage is sound only while there is such a state or trigger.
    pub fn note_statuses(&mut self, term: &Expr) {
        self.asks_graphs |= term.mentions(&|it| matches!(it, Expr::Is(..)));
    }

    /// Takes in those of a part of the asset.
    pub fn add(
        &mut self,
        Self { problems, gizmos, gauges, uses, machines, asks_graphs, demands, locals, size }: &Self,
    ) {
        self.asks_graphs |= asks_graphs;
        self.machines.extend_from_slice(machines);
        self.size += size;
        self.problems.extend_from_slice(problems);
        self.gizmos.extend(gizmos.iter().map(|(row, shapes)| (*row, shapes.clone())));
        self.gauges.extend(gauges.iter().map(|(row, it)| (*row, it.clone())));
        self.uses.extend_from_slice(uses);
        self.demands.extend_from_slice(demands);
        self.locals.add(locals);
    }
}

/// What an action needs of its target's damageable.
#[derive(Clone, Debug)]
pub(crate) struct Demand {
    pub need: Need,
    pub target: Target,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Need {
    Stat(String),
    Profile(String),
}

impl Demand {
    pub fn of(step: &Step, target: &Target, place: Place) -> Option<Self> {
        let need = match step {
            Step::Hit(hit) if hit.on == Expr::Target => match &hit.stat {
                Expr::Name(stat) => Need::Stat(stat.clone()),
                _ => return None,
            },
            Step::Damageable { on: Expr::Target, profile, .. } => Need::Profile(profile.clone()),
            _ => return None,
        };
        Some(Self { need, target: target.clone(), place })
    }
}
