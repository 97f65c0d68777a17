//! Compiles a state's use of another machine.

use gatewright_catalog::Type;
use gatewright_model::machine::State;
use gatewright_model::{Inner, Named, Sort, Variable};
use gatewright_runtime::export::{self, Binding};

use crate::Code;
use crate::asset_compiler::AssetCompiler;
use crate::problem::Fault;
use crate::scope::unknown;

/// A state whose use has a fault plays as a plain one.
pub(super) fn add_use(
    state: &mut export::State,
    source: &State,
    at: &Inner,
    asset: &mut AssetCompiler,
) {
    if source.uses.is_empty() {
        if !source.with.is_empty() {
            asset.report(
                at,
                &["with"],
                Fault::new(Code::FaultyState, "it has arguments, but uses no machine"),
            );
        }
        return;
    }
    let (scope, used) = (asset.scope, source.uses.as_str());
    asset.findings.asks_graphs = true;
    let fault = scope.runnable(Sort::Machine, used).err().or_else(|| own_inside(source));
    if let Some(fault) = fault.or_else(|| scope.graphs.use_fault(&asset.name(), &at.state, used)) {
        return asset.report(at, &["uses"], fault);
    }
    if source.parallel || !source.initial.is_empty() {
        let field = if source.parallel { "parallel" } else { "initial" };
        let message = format!(
            "\"{used}\" says how its states start, so a state that uses it has no `{field}`"
        );
        asset.report(at, &[field], Fault::new(Code::FaultyState, message));
    }
    asset.findings.machines.push(used.into());
    used.clone_into(&mut state.uses);
    if let Some(parameters) = scope.graphs.parameters(used) {
        state.arguments = arguments(source, parameters, at, asset);
    }
}

fn own_inside(state: &State) -> Option<Fault> {
    let message = "a state that uses a machine has no states or entry transitions of its own";
    state.used_machine().is_none().then(|| Fault::new(Code::FaultyState, message))
}

/// A parameter whose argument has a fault keeps its default.
fn arguments(
    source: &State,
    parameters: &Named<Variable>,
    at: &Inner,
    asset: &mut AssetCompiler,
) -> Vec<Binding> {
    for (name, _) in parameters
        .iter()
        .filter(|(name, it)| needs_argument(it) && !source.with.contains_key(*name))
    {
        let message = format!(
            "\"{}\" has no default for its parameter \"{name}\", so give it an argument",
            source.uses
        );
        asset.report(at, &["uses"], Fault::new(Code::MissingArgument, message));
    }
    let mut arguments = Vec::new();
    for (name, operand) in &source.with {
        let value = match parameters.get(name) {
            Some(it) => asset
                .operands
                .expression(operand, &it.value_type, name)
                .map_err(|it| it.about(name)),
            None => Err(unknown(Code::UnknownParameter, "parameter", name, parameters.keys())),
        };
        match value {
            Ok(value) => arguments.push(Binding { name: name.clone(), value }),
            Err(fault) => asset.report(at, &["with", name], fault),
        }
    }
    arguments
}

fn needs_argument(parameter: &Variable) -> bool {
    matches!(parameter.value_type, Type::Object | Type::Name(_)) && parameter.value.is_empty()
}
