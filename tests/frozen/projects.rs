//! A project's own scenarios say how it behaves. The farm also has a pack file.

use std::sync::Arc;

use gatewright_model::store::Stored;
use gatewright_runtime::Export;
use gatewright_sim::run_scenario;

use crate::{text_of, version_1};

const PROJECTS: [&str; 6] =
    ["farm", "stealth-guard", "boss", "trap-room", "tutorial", "shield-parry"];

#[test]
fn projects_and_their_exports_pass_their_scenarios_alike() {
    for name in PROJECTS {
        let stored = Stored::open(&version_1(&format!("{name}.ron"))).unwrap();
        let project = &Arc::new(stored.project().clone());
        let catalog = Arc::new(project.catalog());
        let compiled = gatewright_compiler::compile(project, &catalog);
        assert_eq!(compiled.all_problems(), [], "{name}");
        assert!(!project.scenarios.is_empty(), "{name}");

        let frozen = Export::from_ron(&text_of(&format!("{name}.export.ron"))).unwrap();
        for scenario in project.scenarios.keys() {
            let run = |export: &Export| run_scenario(export, project, &catalog, scenario).unwrap();
            let report = run(&frozen);
            assert!(
                report.failures.is_empty() && report.checked > 0,
                "{scenario}: {:?}",
                report.failures
            );
            assert!(run(&compiled.play_export()) == report, "{scenario}");
        }
    }
}
