//! What holds for any machine.

use std::sync::Arc;

use gatewright_runtime::Export;
use gatewright_runtime::export::{EXIT, State};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::rig::{Rig, export_of};
use crate::maker::{LIST, Maker, config, makers};
use crate::saves::{edited, edits};

const PATHS: [&str; 7] = ["A", "A/A", "A/B", "A/B/A", "A/B/B", "B", "B/A"];

impl Maker {
    fn transitions(&mut self, targets: &[&str]) -> String {
        self.up_to(targets.len().min(2), |maker| {
            let check = maker.pick(&["Continuous", "OnStateFinished", "OnIterationComplete", "OnStateFailed"]);
            let (to, reenter, rows) = (maker.pick(targets), maker.below(4) == 0, maker.rows(2));
            format!(r#"(to: "{to}", check: {check}, reenter: {reenter}, when: [{rows}], actions: [{}])"#, maker.actions())
        })
    }

    /// The fields that machines and states share. `prefix` is the path with a slash.
    fn inside(&mut self, prefix: &str) -> String {
        let below: Vec<_> = PATHS.into_iter().filter(|path| path.starts_with(prefix)).collect();
        let (parallel, has_initial) = (self.below(3) == 1, self.below(8) != 1);
        // Some entry transitions lead out. A state without children gets none, as it may be a region.
        let others = PATHS.into_iter().filter(|path| format!("{path}/") != prefix).collect();
        let targets = if !below.is_empty() && self.below(3) == 1 { &others } else { &below };
        let entry = self.transitions(targets);
        let children = below.iter().filter(|path| path.len() == prefix.len() + 1);
        let states: String = children.map(|path| self.state(path)).collect();
        let initial = if has_initial && !below.is_empty() { "A" } else { "" };
        format!(
            r#"parallel: {parallel}, initial: "{initial}", entry: [{entry}], states: [{states}]"#
        )
    }

    fn machine(&mut self, name: &str) -> String {
        let any = self.transitions(&[&PATHS[..], &[EXIT]].concat());
        format!(r#"(name: "{name}", any: [{any}], {}),"#, self.inside(""))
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

/// In some, the state "A/A" uses a second machine.
fn machines() -> impl Strategy<Value = Export> {
    (makers(), makers(), any::<bool>()).prop_map(|(mut outer, mut inner, is_used)| {
        let machines = outer.machine("M") + &if is_used { inner.machine("U") } else { "".into() };
        let mut export = export_of(&format!("lists: [{LIST}], machines: [{machines}]"));
        if is_used {
            Arc::make_mut(&mut export.machines[0]).states[0].states[0].uses = "U".into();
        }
        export
    })
}

/// A machine that is used by one state, and the same with a copy of it pasted in.
fn used_and_pasted() -> impl Strategy<Value = [Export; 2]> {
    makers().prop_map(|mut maker| {
        let [there, back] = [["User", "User/A/B"], ["User", "Other"]].map(|it| maker.transitions(&it));
        // A key would give the use draws of its own.
        let inside = maker.inside("").replace("key: 1,", "");
        let user = |fields: &str| {
            format!(
                r#"lists: [{LIST}], machines: [(name: "U", {inside}), (name: "M", initial: "User", states: [
                (name: "Other", transitions: [{there}]),
                (name: "User", history: true, on_enter: [<log in>], transitions: [{back}], {fields})])]"#
            )
        };
        [r#"uses: "U""#, &inside.replace(r#"to: ""#, r#"to: "User/"#)].map(|it| export_of(&user(it)))
    })
}

/// Asserts that a parallel state has all its children active, and any other one at most.
fn assert_legal(export: &Export, active: &[&str], prefix: &str, children: (bool, &[State])) {
    let (parallel, states) = children;
    let path = |state: &State| format!("{prefix}{}", state.name);
    let those: Vec<_> = states.iter().filter(|it| active.contains(&&*path(it))).collect();
    let is_legal = if parallel { those.len() == states.len() } else { those.len() <= 1 };
    assert!(is_legal || active.is_empty(), "{active:?}");
    for state in those {
        let used = export.machines.iter().find(|it| it.name == state.uses);
        let children =
            used.map_or((state.parallel, &*state.states), |it| (it.parallel, &it.states));
        assert_legal(export, active, &(path(state) + "/"), children);
    }
}

fn assert_in_legal_states(export: &Export, rig: &Rig) {
    let machine = &export.machines[0];
    assert_legal(export, &rig.states(), "", (machine.parallel, &machine.states));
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
        let (events, rig) = run(&export, seed, |rig| assert_in_legal_states(&export, rig));
        let mut open = Vec::<&str>::new();
        for word in events.iter().flat_map(|tick| tick.split([',', ' '])) {
            if let Some(path) = word.strip_prefix('+') {
                prop_assert!(path.rsplit_once('/').is_none_or(|(parent, _)| open.contains(&parent)));
                prop_assert!(!open.contains(&path));
                open.push(path);
            } else if let Some(path) = word.strip_prefix('-') {
                prop_assert_eq!(open.iter().filter(|it| it.starts_with(path)).collect::<Vec<_>>(), [&path]);
                open.retain(|it| *it != path);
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
        let read_back = Export::from_ron(&export.to_ron().unwrap()).unwrap();
        prop_assert_eq!(&read_back, &export);
        prop_assert_eq!(run(&read_back, seed, Rig::reload).0, run(&export, seed, |_| {}).0);
    }

    #[test]
    fn a_used_machine_plays_as_its_pasted_copy([used, pasted] in used_and_pasted(), seed: u64) {
        prop_assert_eq!(run(&used, seed, |_| {}).0, run(&pasted, seed, |_| {}).0);
    }

    #[test]
    fn going_to_any_state_leaves_the_machine_in_legal_states(export in machines(), paths in vec(select(&PATHS[..]), 8)) {
        let mut rig = Rig::new(&export, 1);
        for path in paths {
            rig.go_to(path);
            assert_in_legal_states(&export, &rig);
            rig.tick();
        }
        rig.stop();
        prop_assert_eq!(rig.world.working, 0);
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
        assert_in_legal_states(&new, &rig);
        rig.stop();
        prop_assert_eq!(rig.state(), "");
    }
}
