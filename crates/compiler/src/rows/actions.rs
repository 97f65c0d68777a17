use gatewright_catalog::pack::Answer;
use gatewright_catalog::{Argument, Arguments, Cause, Check, ExpressionError};
use gatewright_model::{
    Inner, List, ListSlot, REPEAT_KIND, Row, SCORED_OPTION_KIND, Target, WHILE_KIND,
};
use gatewright_runtime::export::{Action, Cooldown, Expr, Laps, Step};

use super::RowCompiler;
use crate::findings::Demand;
use crate::gauges::choice_in;
use crate::problem::Fault;
use crate::{Code, row_title};

impl RowCompiler<'_> {
    pub fn actions(&mut self, actions: &[Row]) -> Vec<Action> {
        self.each(actions, Self::action)
    }

    /// The rows of a list that has no switch of its own in the export.
    pub fn inner_list(&mut self, list: &List) -> Vec<gatewright_runtime::export::Row> {
        if !list.owner.is_empty() || !list.parameters.is_empty() {
            let message = "only a named list has an owner or parameters".to_owned();
            self.findings
                .problems
                .push(Fault::new(Code::UnknownField, message).at(self.list.clone()));
        }
        let mut rows = self.rows(&list.rows);
        rows.iter_mut().for_each(|row| row.active &= list.active);
        rows
    }

    fn action(&mut self, row: &Row) -> Action {
        let compiled = self.unless_broken(|this| this.bare_action(row));
        let mut action = compiled.unwrap_or_else(|cause| Action::new(Step::Broken(cause)));
        if let Some(gate) = row.gate() {
            let place = self.list.gate(self.place_of(row));
            let mut compiler = RowCompiler::new(self.operands, self.context, place, self.findings);
            // An action's target is not that of its gate.
            compiler.targets = self.targets[..self.targets.len() - 1].to_vec();
            action.when = compiler.inner_list(gate);
        }
        let held = if row.is_group() { self.actions(&row.rows) } else { Vec::new() };
        if let Step::Group(_, actions) = &mut action.step {
            *actions = held;
        }
        (action.title, action.active, action.key) =
            (row_title(row, self.catalog), row.active, row.key);
        // A broken action must not bring a dangling target into the preview.
        if !matches!(action.step, Step::Broken(_)) {
            action.target = self.target();
        }
        action
    }

    fn note_demand(&mut self, row: &Row, step: &Step) {
        // Inside a group, Dynamic may stand for the group's target.
        if self.path.len() == 1 || row.target != Target::Dynamic {
            let place = self.list.at_row(self.place_of(row));
            self.findings.demands.extend(Demand::of(step, &row.target, place));
        }
    }

    /// The action without its gate, and without the actions that it holds.
    fn bare_action(&mut self, row: &Row) -> Option<Action> {
        let ((kind, check), scope) = (self.kind_of(row)?, self.operands.scope);
        let check = row.typed(check, self.catalog, |name| scope.variable(name).ok());
        let arguments = self.arguments(row, &check);
        self.check_entries(row, kind, &[]);
        let arguments = arguments?;
        let step = kind.step(&check, self.catalog, &arguments);
        let step = step.map_err(|error| self.report(row, &[], misfit(row, &check, error))).ok()?;
        self.check_payloads(row, &check, &arguments);
        self.note_demand(row, &step);
        if row.active {
            let place = self.list.at_row(self.place_of(row));
            self.findings.locals.note_step(&step, self.catalog, &|| place.clone());
        }
        let mut action = Action::new(step);
        if let Answer::Actions(_) = kind.answer {
            add_settings(&mut action, &row.kind, &arguments);
        }
        self.check_place(row, &action);
        if let Some(choice) = choice_in(&action.step) {
            self.gauges(row).choice = Some(choice.clone());
        }
        if row.kind == SCORED_OPTION_KIND {
            self.gauges(row).score.clone_from(&action.weight);
        }
        Some(action)
    }

    /// Reports a signal that is sent with another payload than it is declared with.
    fn check_payloads(&mut self, row: &Row, check: &Check, arguments: &Arguments) {
        let scope = self.operands.scope;
        if !scope.has_declared_payloads() {
            return;
        }
        let sent = check.signals_sent(self.catalog, arguments);
        if let Err(mut fault) =
            sent.iter().try_for_each(|it| scope.payload(&it.name, it.payload.as_ref()))
        {
            if row.kind == "signal" {
                fault.message += "; the action Signal To can send one";
            }
            self.report(row, &[], fault);
        }
    }

    /// Reports an action that its list cannot run.
    fn check_place(&mut self, row: &Row, action: &Action) {
        let inner = self.list.inner.as_ref();
        let fault = if action.is_lasting() && !inner.is_some_and(Inner::allows_time) {
            let message = "it takes time, so it can only be one of a state's running actions or a trigger's events";
            Fault::new(Code::LastingAction, message)
        } else if action.step.ends_sequence()
            && inner.and_then(|it| it.slot) != Some(ListSlot::Events)
        {
            Fault::new(
                Code::MisplacedAction,
                "it ends its own sequence, so it can only be one of a trigger's events",
            )
        } else {
            return;
        };
        self.report(row, &[], fault);
    }
}

/// The fields of a kind that holds actions say how those run.
fn add_settings(action: &mut Action, kind: &str, arguments: &Arguments) {
    let value = |field| value(arguments, field);
    (action.weight, action.cooldown) = (value("weight"), cooldown(arguments));
    match kind {
        SCORED_OPTION_KIND => action.weight = value("score"),
        "best_choice" => action.margin = value("margin"),
        "time_limit" => action.time_limit = value("seconds"),
        WHILE_KIND => action.keeps_gate = true,
        REPEAT_KIND if value("forever") == Some(Expr::Bool(true)) => {
            action.repeat = Some(Laps::Forever)
        }
        REPEAT_KIND => action.repeat = value("times").map(Laps::Times),
        _ => {}
    }
}

/// A body was sound for its pack, so what fails for a row is what the row put into it.
fn misfit(row: &Row, check: &Check, error: ExpressionError) -> Fault {
    let picked = row
        .with
        .iter()
        .filter_map(|(name, operand)| Some((operand, check.fields.get(name)?)))
        .next();
    match picked {
        Some((operand, field)) if error.cause == Cause::Operands => {
            let found = field.value_type.in_expressions().with_article();
            Fault::new(
                Code::WrongType,
                format!("\"{operand}\" is {found}, which this action cannot work with"),
            )
        }
        _ => Fault::new(Code::WrongType, error.message),
    }
}

fn value(arguments: &Arguments, field: &str) -> Option<Expr> {
    if let Argument::Value(value) = arguments.get(field)? { Some(value.clone()) } else { None }
}

fn cooldown(arguments: &Arguments) -> Option<Cooldown> {
    let name =
        if let Some(Expr::Text(name)) = value(arguments, "timer") { name } else { String::new() };
    let seconds = value(arguments, "cooldown")?;
    (seconds != Expr::Float(0.0) || !name.is_empty()).then(|| Cooldown::new(seconds, name))
}
