//! The story of an entry or activation.

use gatewright_model::scenario::ZONE_CHECKS;
use gatewright_model::{Asset, Sort};
use gatewright_runtime::Object;
use gatewright_runtime::arena::{ReportStep, StepResult, ZoneCheck, ZoneOutcome, ZoneReport};
use gatewright_runtime::export::{Expr, Part, Zone};

use super::{Story, StoryLine, StoryVerdict, Teller, deciding_row, plain, stopping_list};
use crate::Attempt;

type ZoneStep = ReportStep<ZoneCheck>;

pub(crate) fn check_label(check: ZoneCheck) -> &'static str {
    ZONE_CHECKS[check as usize]
}

impl Teller<'_> {
    pub(super) fn zone_story(&self, report: &ZoneReport) -> Story {
        let (visitor, place) = (self.object(report.visitor), self.object(report.zone));
        let title = match report.collider {
            Some(_) => format!("{visitor} enters {place}"),
            None => format!("{place} is called for {visitor}"),
        };
        let zone = self.zone(report.zone);
        let mut lines: Vec<_> =
            report.steps.iter().map(|it| self.zone_line(it, report, zone)).collect();
        if report.outcome == ZoneOutcome::Disabled {
            lines.push(StoryLine::new("Enabled", format!("{place} is off"), StoryVerdict::Stopped));
        }
        Story {
            title,
            outcome: self.zone_outcome(report, lines.last().map_or("", |it| &it.detail)),
            succeeded: matches!(report.outcome, ZoneOutcome::Activated | ZoneOutcome::Entered),
            assets: zone.iter().map(|it| Asset::Runnable(Sort::Zone, it.name.clone())).collect(),
            lines,
            attempt: Some(self.visit(report)),
            stopped_by: stopping_list(&report.steps),
            failed_check: match report.outcome {
                ZoneOutcome::Filtered(check) | ZoneOutcome::Refused(check) => Some(check),
                _ => None,
            },
            ..Story::default()
        }
    }

    fn visit(&self, report: &ZoneReport) -> Attempt {
        let [zone, visitor] = [report.zone, report.visitor].map(|it| self.object(it).to_owned());
        match report.collider {
            Some(_) => Attempt::Entry { zone, visitor },
            None => Attempt::Activation { zone, visitor },
        }
    }

    fn zone(&self, object: Object) -> Option<&Zone> {
        let id = self.arena.zone_of(object)?;
        let name = self.now.program().zone_name(id)?;
        self.now.export.zone(name)
    }

    fn zone_outcome(&self, report: &ZoneReport, why: &str) -> String {
        let (visitor, place) = (self.object(report.visitor), self.object(report.zone));
        match report.outcome {
            ZoneOutcome::Activated => format!("{visitor} activates it."),
            ZoneOutcome::Entered => format!("{visitor} is inside, and it waits for a call."),
            ZoneOutcome::Filtered(check) => {
                format!("Filtered out by {}: {why}.", check_label(check))
            }
            ZoneOutcome::Refused(ZoneCheck::Logic) => format!("Failed: {why}."),
            ZoneOutcome::Refused(check) => format!("Refused by {}: {why}.", check_label(check)),
            ZoneOutcome::Disabled => "Stopped: the zone is disabled.".to_owned(),
            ZoneOutcome::NoZone => format!("Stopped: {place} has no zone."),
            _ => "Stopped: the visitor is gone.".to_owned(),
        }
    }

    fn zone_line(&self, step: &ZoneStep, report: &ZoneReport, zone: Option<&Zone>) -> StoryLine {
        let is_set = zone.is_some_and(|zone| is_set(step.kind, zone));
        let detail = match (step.kind, step.result) {
            (ZoneCheck::Logic, _) => zone.map(|it| self.logic_detail(step, it)).unwrap_or_default(),
            (_, StepResult::Skipped) if is_set => "forced".to_owned(),
            (check, StepResult::Skipped) => unset_detail(check).to_owned(),
            (ZoneCheck::Limit, _) => {
                let (using, limit) = report.places.unwrap_or_default();
                format!("{using} of {limit} in use")
            }
            (ZoneCheck::Conditions, StepResult::Passed) => "they pass".to_owned(),
            (ZoneCheck::Conditions, _) => {
                deciding_row(step).map_or("they fail".into(), |it| format!("\"{it}\" fails"))
            }
            _ => self.values(step),
        };
        let line =
            StoryLine::new(check_label(step.kind), detail, StoryVerdict::of_gate(step.result));
        let written = zone.filter(|_| step.kind == ZoneCheck::Conditions);
        line.with_list(step, written.map(|it| Asset::Runnable(Sort::Zone, it.name.clone())))
    }

    /// What the row saw that the compiler has made of a setting.
    fn values(&self, step: &ZoneStep) -> String {
        let Some((_, trace)) = &step.list else { return "as rolled on entry".to_owned() };
        let Some(row) = trace.rows.first() else { return String::new() };
        let wanted = row
            .title
            .split_once('[')
            .filter(|_| matches!(step.kind, ZoneCheck::Layer | ZoneCheck::Bone));
        let wanted = wanted.map(|(_, it)| format!(", needs {}", plain(it)));
        self.now.explain(row) + &wanted.unwrap_or_default()
    }

    fn logic_detail(&self, step: &ZoneStep, zone: &Zone) -> String {
        let (actions, part) = match zone.reactions_only {
            true => (&zone.activation_reaction, Part::ActivationReaction),
            false => (&zone.apply, Part::Apply),
        };
        let Some(first) = actions.first() else {
            let lack =
                if zone.reactions_only { "it has no Activation Reaction" } else { "nothing to do" };
            return lack.to_owned();
        };
        if step.result == StepResult::Passed {
            return if zone.reactions_only {
                "its reaction plays".to_owned()
            } else {
                plain(&first.title)
            };
        }
        let excuse = self.excuses.take(self.object(step.object), part);
        excuse.unwrap_or_else(|| "no action was done".to_owned())
    }
}

fn is_set(check: ZoneCheck, zone: &Zone) -> bool {
    match check {
        ZoneCheck::Limit => matches!(zone.limit, Some(Expr::Int(0..))),
        ZoneCheck::Conditions => !zone.conditions.is_empty(),
        ZoneCheck::Angle => !zone.angle.is_empty(),
        ZoneCheck::Weight => !zone.weight.is_empty(),
        _ => false,
    }
}

fn unset_detail(check: ZoneCheck) -> &'static str {
    match check {
        ZoneCheck::Limit | ZoneCheck::Conditions => "none",
        ZoneCheck::Weight => "always",
        _ => "any",
    }
}
