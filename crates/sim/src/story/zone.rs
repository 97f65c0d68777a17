//! The story of an entry or activation.

use gatewright_model::Asset;
use gatewright_model::scenario::ZONE_CHECKS;
use gatewright_runtime::Object;
use gatewright_runtime::arena::{ReportStep, StepResult, ZoneCheck, ZoneOutcome, ZoneReport};
use gatewright_runtime::export::Zone;

use super::{Story, StoryLine, StoryVerdict, Teller, deciding_row};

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
        let mut lines: Vec<_> = report.steps.iter().map(|it| self.zone_line(it, report, zone)).collect();
        if report.outcome == ZoneOutcome::Disabled {
            lines.push(StoryLine::new("Enabled", format!("{place} is off"), StoryVerdict::Stopped));
        }
        Story {
            title,
            outcome: self.zone_outcome(report, lines.last().map_or("", |it| &it.detail)),
            succeeded: matches!(report.outcome, ZoneOutcome::Activated | ZoneOutcome::Entered),
            assets: zone.iter().map(|it| Asset::Zone(it.name.clone())).collect(),
            lines,
            ..Story::default()
        }
    }

    fn zone(&self, object: Object) -> Option<&Zone> {
        let (_, id) = self.arena.zones().find(|(it, _)| *it == object)?;
        let name = self.now.program.zone_name(id)?;
        self.now.export.zones.iter().map(|it| &**it).find(|it| it.name == name)
    }

    fn zone_outcome(&self, report: &ZoneReport, why: &str) -> String {
        let (visitor, place) = (self.object(report.visitor), self.object(report.zone));
        match report.outcome {
            ZoneOutcome::Activated => format!("{visitor} activates it."),
            ZoneOutcome::Entered => format!("{visitor} is inside, and it waits for a call."),
            ZoneOutcome::Filtered(check) => format!("Filtered out by {}: {why}.", check_label(check)),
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
            (ZoneCheck::Logic, result) => self.logic_detail(result, report, zone),
            (ZoneCheck::Limit, _) if let Some((using, limit)) = report.places => format!("{using} of {limit} in use"),
            (_, StepResult::Skipped) if is_set && step.kind != ZoneCheck::Limit => "forced".to_owned(),
            (check, StepResult::Skipped) => unset_detail(check).to_owned(),
            (ZoneCheck::Conditions, StepResult::Passed) => "they pass".to_owned(),
            (ZoneCheck::Conditions, _) => deciding_row(step).map_or("they fail".into(), |it| format!("\"{it}\" fails")),
            _ => self.values(step),
        };
        let line = StoryLine::new(check_label(step.kind), detail, StoryVerdict::of_gate(step.result));
        let written = zone.filter(|_| step.kind == ZoneCheck::Conditions);
        line.with_list(step, written.map(|it| Asset::Zone(it.name.clone())))
    }

    /// What the rows saw that the compiler has made of a setting.
    fn values(&self, step: &ZoneStep) -> String {
        let Some((_, trace)) = &step.list else { return "as rolled on entry".to_owned() };
        let seen: Vec<_> = trace.rows.iter().map(|row| self.now.explain(row)).collect();
        seen.join(", ")
    }

    fn logic_detail(&self, result: StepResult, report: &ZoneReport, zone: Option<&Zone>) -> String {
        let actions = zone.map(|it| if it.reactions_only { &it.activation_reaction } else { &it.apply });
        let title = actions.and_then(|it| it.first()).map(|it| &it.title);
        match (title, result) {
            (None, StepResult::Stopped) => "it has nothing to do".to_owned(),
            (None, _) => "nothing to do".to_owned(),
            (Some(title), StepResult::Passed) => title.to_string(),
            (Some(title), _) => format!("{} refuses {title}", self.object(report.visitor)),
        }
    }
}

fn is_set(check: ZoneCheck, zone: &Zone) -> bool {
    match check {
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
