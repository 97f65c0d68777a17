//! Playing a project that is large enough to be loaded in the background.

use egui::Context;
use gatewright_catalog::Literal;
use gatewright_model::{MockObject, Project, Referent, Subject, Variable};

use crate::editor::background::tests::wait_until;
use crate::editor::session::{Doc, Session};

struct Rig {
    session: Session,
    ctx: Context,
}

impl Rig {
    fn new() -> Self {
        let states: String = (0..600).map(|it| format!(r#""S{it}": (),"#)).collect();
        let project = Project::from_ron(&format!(
            r#"Project(version: 1, variables: {{"Gold": 0}},
                machines: {{"Brain": (initial: "S0", states: {{{states}}})}},
                scenes: {{"Yard": (objects: {{"Guard": (machines: ["Brain"])}})}})"#
        ));
        let session = Session::new(Doc::new(project.unwrap(), None));
        let mut rig = Self { session, ctx: Context::default() };
        rig.frame();
        rig
    }

    fn paused() -> Self {
        let mut rig = Self::new();
        rig.session.control().step();
        rig.frames_until(|rig| rig.session.playback.tick() == Some(0));
        rig
    }

    fn frame(&mut self) {
        self.session.catch_up();
        self.session.control().keep_time(&self.ctx);
    }

    fn frames_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        wait_until(|| {
            self.frame();
            is_so(self)
        });
    }

    fn declare_gold(&mut self, gold: i32) {
        self.session.doc.update("Set Gold", |project| {
            let variable = &mut project.variables["Gold"];
            *variable = Variable::holding(variable.value_type.clone(), &Literal::Int(gold));
        });
        self.session.catch_up();
    }

    fn gold(&self) -> Option<Literal> {
        self.session.playback.play()?.variable("Gold")
    }
}

#[test]
fn what_is_asked_while_it_loads_is_done_in_order() {
    let mut rig = Rig::new();
    (0..3).for_each(|_| rig.session.control().step());
    rig.session.control().play_or_pause();
    assert_eq!(rig.session.playback.tick(), None, "no frame waits for it");
    rig.declare_gold(5);
    rig.frames_until(|rig| rig.session.playback.is_running());
    assert_eq!((rig.session.playback.tick(), rig.gold()), (Some(2), Some(Literal::Int(5))));
}

#[test]
fn a_reset_calls_off_a_start_that_is_still_loading() {
    let mut rig = Rig::new();
    rig.session.control().play_or_pause();
    rig.session.playback.reset();
    rig.session.playback.loader.now(&rig.session.doc);
    rig.frame();
    assert!(rig.session.playback.play().is_none());
}

#[test]
fn the_run_ends_up_with_the_last_of_many_edits() {
    let mut rig = Rig::paused();
    (1..=4).for_each(|gold| rig.declare_gold(gold));
    assert_eq!(rig.gold(), Some(Literal::Int(0)), "no frame waits for them");
    rig.frames_until(|rig| rig.gold() == Some(Literal::Int(4)));
    assert_eq!(rig.session.playback.tick(), Some(0));
}

#[test]
fn a_change_of_the_run_comes_after_the_edits_before_it() {
    let mut rig = Rig::paused();
    (1..=2).for_each(|gold| rig.declare_gold(gold));
    rig.session.control().set_variable("Gold", &Literal::Int(9));
    rig.session.control().step();
    rig.frames_until(|rig| rig.session.playback.tick() == Some(1));
    assert_eq!(rig.gold(), Some(Literal::Int(9)));
}

#[test]
fn an_edit_that_leaves_the_logic_alone_needs_no_loading() {
    let mut rig = Rig::paused();
    rig.session.doc.edit("Add object", |project, _| {
        Ok(project.scene_mut("Yard")?.objects.add("Crate", MockObject::default()))
    });
    rig.session.catch_up();
    assert!(rig.session.playback.play().unwrap().scene().objects.contains_key("Crate"));
}

#[test]
fn the_run_outlasts_a_rename_of_its_scene_while_it_loads() {
    let mut rig = Rig::paused();
    rig.declare_gold(1);
    let scene = Subject::new(Referent::Scene, "Yard");
    rig.session.doc.edit("Rename", |project, catalog| project.rename(&scene, "Court", catalog));
    rig.frame();
    assert_eq!((rig.session.playback.tick(), rig.gold()), (Some(0), Some(Literal::Int(1))));
}
