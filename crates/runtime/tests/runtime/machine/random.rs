//! What holds for any machine.

use gatewright_runtime::Export;
use proptest::prelude::*;

use super::rig::{Rig, export};
use crate::maker::{LIST, Maker, config, makers};
use crate::saves::{edited, edits, reload};

const PATHS: [&str; 7] = ["A", "A/A", "A/B", "A/B/A", "A/B/B", "B", "B/A"];

impl Maker {
    fn transitions(&mut self, targets: &[&str]) -> String {
        self.up_to(targets.len().min(2), |maker| {
            let check = maker.pick(&["Continuous", "OnStateFinished", "OnIterationComplete"]);
            let (to, reenter, rows) = (maker.pick(targets), maker.below(4) == 0, maker.rows(2));
            format!(r#"(to: "{to}", check: {check}, reenter: {reenter}, when: [{rows}], actions: [{}])"#, maker.actions())
        })
    }

    /// The fields that machines and states share. `prefix` is the path with a slash.
    fn inside(&mut self, prefix: &str) -> String {
        let below: Vec<_> = PATHS.into_iter().filter(|path| path.starts_with(prefix)).collect();
        let children = below.iter().filter(|path| path.len() == prefix.len() + 1);
        let states: String = children.map(|path| self.state(path)).collect();
        let initial = if below.is_empty() || self.below(8) == 0 { "" } else { "A" };
        format!(
            r#"initial: "{initial}", entry: [{}], states: [{states}]"#,
            self.transitions(&below)
        )
    }

    fn state(&mut self, path: &str) -> String {
        let (name, history, is_final) =
            (&path[path.len() - 1..], self.below(2) == 0, self.below(12) == 0);
        let (together, repeat) = (self.below(2) == 0, self.pick(&["Once", "Times(2)", "Forever"]));
        let [can_enter, can_exit] =
            [(); 2].map(|()| if self.below(3) == 0 { self.rows(1) } else { String::new() });
        let [on_enter, on_exit, actions] = [(); 3].map(|()| self.actions());
        let (transitions, inside) = (self.transitions(&PATHS), self.inside(&format!("{path}/")));
        format!(
            r#"(name: "{name}", history: {history}, is_final: {is_final}, together: {together}, repeat: {repeat},
            can_enter: [{can_enter}], can_exit: [{can_exit}], on_enter: [{on_enter}], on_exit: [{on_exit}],
            actions: [{actions}], transitions: [{transitions}], {inside}),"#
        )
    }
}

fn machines() -> impl Strategy<Value = Export> {
    makers().prop_map(|mut maker| {
        export(LIST, &format!("any: [{}], {}", maker.transitions(&PATHS), maker.inside("")))
    })
}

/// The events of a whole run, with `meddle` called before each tick.
fn run(export: &Export, seed: u64, meddle: impl Fn(&mut Rig)) -> (Vec<String>, Rig) {
    let mut rig = Rig::new(export, seed);
    let mut events = vec![rig.start()];
    for _ in 0..30 {
        meddle(&mut rig);
        events.push(rig.tick());
    }
    events.push(rig.stop());
    (events, rig)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn entries_and_exits_nest_and_every_effect_ends(export in machines(), seed: u64) {
        let (events, rig) = run(&export, seed, |_| {});
        let mut open = Vec::new();
        for word in events.iter().flat_map(|tick| tick.split([',', ' '])) {
            if let Some(path) = word.strip_prefix('+') {
                prop_assert_eq!(path.rsplit_once('/').map(|it| it.0), open.last().copied());
                open.push(path);
            } else if let Some(path) = word.strip_prefix('-') {
                prop_assert_eq!(open.pop(), Some(path));
            }
        }
        prop_assert_eq!((open.len(), rig.world.working), (0, 0));
    }

    #[test]
    fn a_seed_fixes_the_run_whatever_is_looked_at(export in machines(), seed: u64) {
        let look = |rig: &mut Rig| {
            for (site, verdict) in rig.verdicts() {
                let passes = rig.trace(&site).unwrap().result;
                assert!(verdict != gatewright_runtime::Verdict::Passes || passes);
                assert!(verdict != gatewright_runtime::Verdict::RowsFail || !passes);
            }
        };
        prop_assert_eq!(run(&export, seed, look).0, run(&export, seed, |_| {}).0);
    }

    #[test]
    fn trying_transitions_one_by_one_gives_the_same_run(export in machines(), seed: u64) {
        prop_assert_eq!(run(&export, seed, |rig| rig.program.report_rows()).0, run(&export, seed, |_| {}).0);
    }

    #[test]
    fn a_saved_or_cloned_run_goes_on_alike(export in machines(), seed: u64) {
        let reload_all = |rig: &mut Rig| {
            reload(&rig.program, &mut rig.instance);
            reload(&rig.program, &mut rig.signals);
            reload(&rig.program, &mut rig.variables);
        };
        let read_back = Export::from_ron(&export.to_ron().unwrap()).unwrap();
        prop_assert_eq!(&read_back, &export);
        prop_assert_eq!(run(&read_back, seed, reload_all).0, run(&export, seed, |_| {}).0);
    }

    #[test]
    fn an_edited_save_is_refused_or_runs(export in machines(), edits in edits()) {
        let mut rig = Rig::new(&export, 1);
        rig.start();
        rig.until(5);
        let text = rig.program.save(&rig.instance).to_ron();
        for instance in edited(&rig.program.clone(), &text, &edits) {
            rig.instance = instance;
            rig.tick();
            rig.verdicts();
            rig.stop();
            prop_assert_eq!(rig.state(), "");
        }
    }

    #[test]
    fn an_instance_survives_another_program(old in machines(), new in machines(), carries: bool) {
        let mut rig = Rig::new(&old, 1);
        rig.start();
        rig.until(7);
        if carries {
            rig.swap(&new, |path| Some(path.replace("A/A", "B/A")));
        } else {
            rig.program = Rig::new(&new, 1).program;
        }
        rig.until(14);
        rig.stop();
        prop_assert_eq!(rig.state(), "");
    }
}
