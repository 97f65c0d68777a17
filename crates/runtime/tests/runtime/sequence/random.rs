//! What holds for any sequence, with a checklist and a watcher that it calls.

use std::collections::HashSet;

use gatewright_runtime::Export;
use gatewright_runtime::export::Part;
use proptest::prelude::*;

use crate::machine::rig::export_of;
use crate::maker::{LIST, Maker, config, makers};
use crate::saves::{edited, edits, reload};
use crate::scene::Scene;

const NAMES: [&str; 3] = ["A", "B", "C"];
const METHODS: &str = "Evaluate EvaluateAll EvaluateAt InvokeThen InvokeElse SetTarget ClearTarget \
    MoveNext Restart ResetAll Enable Disable";

impl Maker {
    fn flag(&mut self) -> bool {
        self.below(3) == 0
    }

    fn call(&mut self) -> String {
        let method = self.pick(&METHODS.split(' ').collect::<Vec<_>>());
        let callee = self.pick(&[r#"Watcher("W")"#, r#"Checklist("C")"#]);
        let (target, index) = (self.pick(&["None", r#"Some(Object("Player"))"#]), self.below(4));
        format!(
            r#"(step: Call((callee: {callee}, method: {method}, on: Owner, target: {target},
            payload: Some(Int(1)), index: Some(Int({index})), result: "b")))"#
        )
    }

    fn trigger(&mut self, index: usize) -> String {
        let after: Vec<_> = NAMES[..index].iter().filter(|_| self.flag()).collect();
        let (name, repeat, start) = (NAMES[index], self.flag(), self.rows(1));
        let during = r#"(step: During(item: "s", seconds: Float(0.3), step: Set(Variable("x"), Item("s")))),"#;
        let events = self.actions() + self.pick(&["", during]) + &self.up_to(2, Self::call);
        let events = events + self.pick(&["", "", "", "", "(when: [<is b>], step: End(Failed))"]);
        let end = self.rows(1) + self.pick(&["", "<ended>"]);
        let (awaits, optional) = (self.pick(&["All", "Any", "AtLeast(1)"]), self.flag());
        format!(
            r#"(name: "{name}", after: {after:?}, awaits: {awaits}, optional: {optional}, repeat: {repeat}, start: [{start}], events: [{events}], end: [{end}]),"#
        )
    }

    fn sequence(&mut self) -> String {
        let (repeat, enable, clean_up) = (!self.flag(), self.rows(1), self.actions());
        let disable = if self.flag() { self.rows(2) } else { String::new() };
        let triggers: String = (0..=self.below(3)).map(|index| self.trigger(index)).collect();
        format!(
            r#"(name: "S", repeat: {repeat}, enable: [{enable}], disable: [{disable}], clean_up: [{clean_up}], triggers: [{triggers}])"#
        )
    }

    fn settings(&mut self) -> String {
        let [on_enable, on_disable, debug] = [(); 3].map(|()| self.flag());
        let repeat =
            self.pick(&["None", "Some(Float(0.0))", "Some(Float(0.25))", r#"Some(Variable("x"))"#]);
        let target = self.pick(&["Dynamic", "Self", "Sender", r#"Variable("foe")"#]);
        format!(
            "(target: {target}, on_enable: {on_enable}, on_disable: {on_disable}, debug: {debug}, repeat: {repeat})"
        )
    }

    fn entry(&mut self, name: &str) -> String {
        let (is_off, when) = (self.below(8) == 0, self.rows(2));
        let [then, otherwise] = [(); 2].map(|()| self.actions());
        format!(
            r#"(name: "{name}", is_off: {is_off}, when: [{when}], then: [{then}], otherwise: [{otherwise}]),"#
        )
    }
}

fn exports() -> impl Strategy<Value = Export> {
    makers().prop_map(|mut maker| {
        let (sequence, entry, once) = (maker.sequence(), maker.entry(""), maker.flag());
        let [first, second] = [(); 2].map(|()| maker.settings());
        let entries: String = NAMES[..maker.below(4)].iter().map(|it| maker.entry(it)).collect();
        export_of(&format!(
            r#"lists: [{LIST}], sequences: [{sequence}], watchers: [(name: "W", settings: {first}, entry: {entry})],
            checklists: [(name: "C", settings: {second}, once: {once}, entries: [{entries}])]"#
        ))
    })
}

/// The events of a whole run, with `meddle` called before each tick.
fn run(export: &Export, seed: u64, meddle: impl Fn(&mut Scene)) -> (Vec<String>, Scene) {
    let mut scene = Scene::seeded(export, seed);
    let mut events = Vec::new();
    for _ in 0..30 {
        meddle(&mut scene);
        events.push(scene.tick());
    }
    events.push(scene.stop());
    (events, scene)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn satisfied_and_complete_alternate_and_every_effect_ends(export in exports(), seed: u64) {
        let (events, scene) = run(&export, seed, |_| {});
        let mut satisfied = None;
        let events = events.iter().flat_map(|tick| tick.split(", ").filter_map(|it| it.split_once(' ')));
        for (_, words) in events {
            match (words.split_at(1), &mut satisfied) {
                (("o", "n"), _) => prop_assert!(satisfied.replace(HashSet::new()).is_none()),
                (("o", "ff"), _) => prop_assert!(satisfied.take().is_some()),
                (("+", name), open) => prop_assert!(open.as_mut().unwrap().insert(name)),
                (("-", name), open) => prop_assert!(open.as_mut().unwrap().remove(name)),
                _ => {}
            }
        }
        prop_assert_eq!((satisfied, scene.world.working), (None, 0));
    }

    #[test]
    fn a_seed_fixes_the_run_whatever_is_looked_at(export in exports(), seed: u64) {
        let look = |scene: &mut Scene| {
            for trigger in scene.sequence_status().triggers {
                assert!(scene.trace(&trigger.name, Part::Start).and(scene.trace(&trigger.name, Part::End)).is_some());
            }
            assert!(scene.trace("", Part::Enable).and(scene.trace("", Part::When)).is_some());
        };
        prop_assert_eq!(run(&export, seed, look).0, run(&export, seed, |_| {}).0);
    }

    #[test]
    fn a_saved_run_of_a_written_export_goes_on_alike(export in exports(), seed: u64) {
        let reload_all = |scene: &mut Scene| {
            scene.sequences.iter_mut().for_each(|it| reload(&scene.program, it));
            scene.watchers.iter_mut().for_each(|it| reload(&scene.program, it));
            reload(&scene.program, &mut scene.signals);
            reload(&scene.program, &mut scene.variables);
        };
        let read_back = Export::from_ron(&export.to_ron().unwrap()).unwrap();
        prop_assert_eq!(&read_back, &export);
        prop_assert_eq!(run(&read_back, seed, reload_all).0, run(&export, seed, |_| {}).0);
    }

    #[test]
    fn an_edited_save_is_refused_or_runs(export in exports(), edits in edits()) {
        let mut scene = Scene::new(&export);
        scene.until(3);
        let program = &scene.program.clone();
        let texts = [program.save(&scene.sequences[0]), program.save(&scene.watchers[0]), program.save(&scene.signals)];
        let [sequence, watcher, signals] = texts.map(|it| it.to_ron());
        scene.sequences.extend(edited(program, &sequence, &edits));
        scene.watchers.extend(edited(program, &watcher, &edits));
        scene.signals = edited(program, &signals, &edits).pop().unwrap_or_default();
        scene.until(6);
        scene.stop();
        prop_assert!(scene.sequences.iter().all(|it| program.running_events(it).is_empty()));
    }

    #[test]
    fn instances_survive_another_program(old in exports(), new in exports(), carries: bool) {
        let mut scene = Scene::new(&old);
        scene.until(3);
        if carries {
            scene.swap(&new, "B");
        } else {
            scene.program = Scene::new(&new).program;
        }
        scene.until(14);
        scene.stop();
        prop_assert_eq!(scene.program.running_events(&scene.sequences[0]), []);
    }
}
