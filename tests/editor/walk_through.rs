//! From the welcome page to an export that a game runs.

use std::path::Path;

use egui::{Key, vec2};
use gatewright_runtime::{Context, Export, Host, Instance, Object, Program, Vector};

use crate::driver::{CMD, Driver};

/// A guard at the origin, and a player straight ahead.
struct Game {
    health: f32,
    grounded: bool,
    distance: f32,
}

impl Host for Game {
    type Property = ();
    fn float(&self, _: Object, (): ()) -> Option<f32> {
        Some(self.health)
    }
    fn bool(&self, _: Object, (): ()) -> Option<bool> {
        Some(self.grounded)
    }
    fn vector(&self, object: Object, (): ()) -> Option<Vector> {
        Some(Vector::FORWARD * (self.distance * object.0 as f32))
    }
}

fn author_the_list() -> Driver {
    let mut editor = Driver::new_list("Can attack");
    editor.add_row("stats").fill("Value of row 1", "20");
    editor.add_row("distance").pick("To of row 2", "Player");
    editor.add_row("grounded").click("Connector of row 3").click("Invert row 3");
    editor.sees("Row 1: Stats [Health] [Value > 20]");
    editor.sees("Row 2: Distance from [Dynamic] to [Player] < [5]");
    editor.sees("Row 3: [NOT] Animal [Grounded]").sees("((1 AND 2) OR NOT 3)");
    editor
}

fn preview_it(editor: &mut Driver) {
    editor.click("Add object").enter("Guard").sees("Stats is missing on Guard");
    editor.click("Add Stats to Guard").click("Add Animal to Guard");
    editor.sees("Health 100 > 20").sees("distance 3 < 5").sees("Result: true");
    // Half a point of health for each point dragged.
    editor.drag("Live Health of Guard", vec2(-180.0, 0.0));
    editor.sees("Health 10 > 20").sees("Row 1 is false").sees("Result: false, decided by row 1");
    editor.undo().sees("Health 100 > 20").sees("The list is true");
    editor.redo().sees("The list is false");
}

fn use_every_control(editor: &mut Driver) {
    let before = editor.project();
    editor.click("Active row 1").sees("[Value > 20] (Disabled)").sees("Row 1 is skipped");
    editor.sees("The list is true").click("Invert row 2").sees("The list is false");
    editor.click("Connector of row 3");
    assert_eq!(editor.node("Connector of row 3").value().as_deref(), Some("AND"));
    editor.click("Local row 2").enter("Player").sees("distance 0 < 5");
    editor.click("Describe row 2").enter("Close enough").sees("Row 2: [NOT] Close enough");
    editor.click("Debug row 2").click("Console tab").sees("[NOT] Close enough is false on Player");
    editor.drag_onto("Drag row 3", "Drag row 1", -6.0).sees("Row 1: [NOT] Animal [Grounded]");
    editor.click("Delete row 1").sees("Row 1: [Null]").click("Delete row 1");
    assert_eq!(editor.kinds(), ["stats", "distance"]);
    (0..10).for_each(|_| _ = editor.undo());
    assert_eq!(editor.project(), before);
}

fn answers_of(export: &Path) -> Vec<bool> {
    let text = std::fs::read_to_string(export).expect("the export is there");
    let export = Export::from_ron(&text).expect("the export reads");
    let program =
        Program::bind(&export, |_| Some(()), |_| Some(Object(1))).expect("the export binds");
    let (list, variables) =
        (program.list("Can attack").expect("the list is exported"), program.variables());
    let cases = [(100.0, 3.0, true), (10.0, 3.0, true), (100.0, 9.0, true), (10.0, 9.0, false)];
    let answer = |(health, distance, grounded)| {
        let game = Game { health, grounded, distance };
        program.evaluate(
            list,
            &Context::new(&game, &variables).target(Object(0)),
            &mut Instance::default(),
        )
    };
    cases.map(answer).to_vec()
}

#[test]
fn a_designer_authors_previews_saves_reopens_and_exports_a_list() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = author_the_list();
    preview_it(&mut editor);
    use_every_control(&mut editor);

    editor.choosing(&folder.path().join("guard"), |it| it.press(CMD, Key::S));
    assert_eq!(editor.title(), "guard.ron");
    let saved = editor.project();
    editor.press(CMD, Key::Q);
    assert!(editor.harness.state().is_quitting());

    let mut editor =
        Driver::start_with(editor.harness.state().preferences().clone(), vec2(1280.0, 720.0));
    editor.click("guard.ron").sees("Health 10 > 20").sees("The list is false");
    assert_eq!(editor.project(), saved);
    let export = folder.path().join("guard.export.ron");
    editor.choosing(&export, |it| it.press(CMD, Key::E)).sees("Exported");
    assert_eq!(answers_of(&export), [true, false, false, true]);
}
