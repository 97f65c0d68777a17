//! Writing scenarios, running them, and the Tests panel.

use egui::{Key, vec2};
use gatewright_model::Project;
use gatewright_model::scenario::Step;

use crate::driver::Driver;

/// A gate that opens on a knock while there are keys. `STEPS` stands for those of its scenario.
pub const GATE: &str = r#"Project(
    version: 1,
    variables: {"Keys": 0, "Guests": (type: List(Object), value: [])},
    lists: {"Has a key": (rows: [
        (kind: "int", with: {"a": (var: "Keys"), "compare": "Greater", "b": 0}),
    ])},
    machines: {"Door": (initial: "Shut", states: {
        "Shut": (transitions: [(to: "Open", when: (rows: [
            (kind: "signal", with: {"name": "Knock"}),
            (kind: "list", with: {"list": "Has a key"}),
        ]))]),
        "Open": (),
    })},
    templates: {"Wolf": ()},
    scenes: {"Yard": (objects: {
        "Gate": (machines: ["Door"], components: {"Stats": (tables: {"stats": {"Health": {}}})}),
        "Player": (position: (0.0, 0.0, -5.0)),
    })},
    scenarios: {"Knocking": (scene: "Yard", ticks_per_second: 10, ticks: 5, steps: [STEPS])},
)"#;

pub const OPENS: &str = r#"(1, Set("Keys", 1)), (2, Signal("Knock")),
    (3, ExpectState("Gate", "Door", "Open"))"#;

pub fn gate(steps: &str) -> Driver {
    opened(&GATE.replace("STEPS", steps))
}

/// The project, with the tab of its scenario open.
pub fn opened(text: &str) -> Driver {
    let mut editor = Driver::with_file("gate.ron", text);
    editor.command("Knocking");
    editor
}

pub fn steps(editor: &Driver) -> Vec<(u32, Step)> {
    editor.project().scenarios[0].steps.clone()
}

pub fn ticks(editor: &Driver) -> Vec<u32> {
    steps(editor).iter().map(|(tick, _)| *tick).collect()
}

pub fn parsed(steps: &str) -> Vec<(u32, Step)> {
    let project = Project::from_ron(&GATE.replace("STEPS", steps)).expect("the steps are RON");
    project.scenarios[0].steps.clone()
}

fn bytes(editor: &Driver) -> String {
    let project = editor.project();
    project.to_ron(&project.catalog())
}

/// Clicks a button that runs scenarios, and waits for their thread.
pub fn run<'a>(editor: &'a mut Driver, button: &str) -> &'a mut Driver {
    editor.node(button).click();
    editor.harness.run_steps(2);
    editor.step_while("Running");
    editor.settle()
}

#[test]
fn every_sort_of_step_is_written_with_pickers_and_undone_to_the_same_bytes() {
    let mut editor = gate("");
    let before = bytes(&editor);
    editor.sees("Add inputs that change the scene");
    editor.pick("Add input", "variable").fill("Value of step 1", "2");
    editor.pick("Add input", "move").fill("Position of step 2 x", "1,5");
    editor.pick("Add input", "turn").fill("Yaw of step 3", "90");
    editor.pick("Add input", "set a property").fill("Value of step 4", "40");
    editor.pick("Add input", "signal");
    editor.pick("Add input", "signal").pick("Signal of step 6", "Shout");
    editor.pick("Receiver of step 6", "Gate").pick("Sender of step 6", "Player");
    editor.pick("Payload type of step 6", "int").fill("Payload of step 6", "7");
    editor.pick("Add expectation", "a state").pick("State of step 7", "Open");
    editor.pick("Add expectation", "not in a state");
    editor.pick("Add expectation", "variable").fill("Value of step 9", "2");
    editor.pick("Add expectation", "property").fill("Value of step 10", "40");
    editor.pick("Add expectation", "list");
    editor.pick("Add expectation", "an event").pick("Event of step 12", "transition");
    editor.pick("Event name of step 12", "Shut");
    editor.pick("Add expectation", "no event").pick("Event of step 13", "exit");
    editor.pick("Event name of step 13", "Open").pick("Object of step 13", "anyone");
    editor.pick("Add expectation", "count").fill("Count of step 14", "2");
    editor.pick("Add input", "remove");
    let written = r#"(1, Set("Keys", 2)), (1, Move("Player", (1.5, 0.0, -5.0))),
        (1, Turn("Player", 90.0)), (1, SetProperty("Gate", "Stats.value", ["Health"], 40.0)),
        (1, Signal("Knock")),
        (1, Send(name: "Shout", to: "Gate", from: "Player", payload: Some(7))),
        (1, ExpectState("Gate", "Door", "Open")), (1, ExpectNotState("Gate", "Door", "Shut")),
        (1, ExpectVariable("Keys", 2)),
        (1, ExpectProperty("Gate", "Stats.value", ["Health"], 40.0)),
        (1, ExpectList("Has a key", "Gate", true)),
        (1, ExpectEvent("Gate", Transition, "Shut -> Open")), (1, ExpectNoEvent("", Exit, "Open")),
        (1, ExpectCount("Gate", Enter, "", 2)), (2, Remove("Player"))"#;
    assert_eq!(steps(&editor), parsed(written));
    run(&mut editor, "Run the scenario").sees("Result: Passed 8 expectations");
    editor.sees("Step 7 passed").sees("Step 1 is an input");
    assert!((0..100).any(|_| steps(editor.undo()).is_empty()));
    assert_eq!(bytes(&editor), before);
}

#[test]
fn broken_logic_fails_at_its_tick_and_the_failure_leads_to_its_step() {
    let mut editor = gate(OPENS);
    editor.click("Tests tab");
    run(&mut editor, "Run all").sees("1 of 1 passed").misses("ut of date");
    editor.command("Has a key").click("Invert row 1");
    let failure = "Tick 3: expected Gate to be in Open of Door, but it is in Shut";
    editor.sees("1 of 1 failed").click(failure);
    editor.sees("Result: 1 failure").sees("Step 3 failed").sees("But it is in Shut");
    editor.click("Go to the tick of step 3").sees("Tick 3  0.3 s");
}

#[test]
fn a_dragged_tick_keeps_its_line_until_it_is_dropped_and_is_one_undo_step() {
    let mut editor = gate(OPENS);
    let (before, top) = (bytes(&editor), editor.node("Variable of step 1").rect().top());
    let end = editor.hold_and_move("Tick of step 1", vec2(80.0, 0.0));
    assert_eq!(editor.node("Variable of step 3").rect().top(), top);
    editor.harness.drop_at(end);
    assert!(editor.settle().node("Variable of step 3").rect().top() > top);
    assert!(ticks(&editor)[2] > 5);
    assert_eq!(editor.project().scenarios[0].ticks, ticks(&editor)[2]);
    assert_eq!(bytes(editor.undo()), before);
}

#[test]
fn a_typed_tick_sorts_its_step_and_escape_takes_it_back() {
    let mut editor = gate(OPENS);
    let before = bytes(&editor);
    editor.type_over("Tick of step 1", "4").type_text("0").key(Key::Enter);
    assert_eq!(ticks(&editor), [2, 3, 40]);
    assert_eq!(bytes(editor.undo()), before);
    editor.type_over("Tick of step 1", "4").key(Key::Escape);
    assert_eq!(bytes(&editor), before);
}

#[test]
fn steps_are_duplicated_moved_and_deleted_in_a_file_that_is_out_of_order() {
    let mut editor = gate(r#"(2, Remove("Player")), (1, Set("Keys", 1))"#);
    editor.pick("More for step 2", "duplicate").fill("Value of step 2", "5");
    editor.pick("More for step 2", "move up").pick("More for step 3", "delete");
    assert_eq!(steps(&editor), parsed(r#"(1, Set("Keys", 5)), (1, Set("Keys", 1))"#));
}

#[test]
fn new_steps_take_the_tick_and_values_of_the_run() {
    let mut editor = gate(OPENS);
    editor.click("Go to the tick of step 2");
    editor.pick("Add expectation", "a state").pick("Add expectation", "variable");
    let added = r#"(2, ExpectState("Gate", "Door", "Open")), (2, ExpectVariable("Keys", 1))"#;
    assert_eq!(steps(&editor)[2..4], parsed(added));
}

#[test]
fn a_spawned_copy_is_named_without_making_a_mock() {
    let mut editor = gate(r#"(1, Remove("Player")), (1, ExpectVariable("Keys", 0))"#);
    editor.pick("Object of step 1", "Wolf 12").pick("Variable of step 2", "Guests");
    editor.pick("Value of step 2", "Wolf 1").pick("Value of step 2", "Wolf 7");
    let named = r#"(1, Remove("Wolf 12")), (1, ExpectVariable("Guests", ["Wolf 1", "Wolf 7"]))"#;
    assert_eq!(steps(&editor), parsed(named));
    assert_eq!(editor.project().scenes[0].objects.len(), 2);
}

#[test]
fn a_problem_shows_on_its_step_and_a_click_on_it_scrolls_there() {
    let many = r#"(1, Set("Keys", 1)),"#.repeat(300);
    let mut editor = gate(&format!(r#"{many} (2, Set("Coins", 1))"#));
    editor.misses("Tick of step 301");
    let problem = editor.names().into_iter().find(|it| it.starts_with("Error: ")).unwrap();
    editor.click(&problem).sees("Tick of step 301").sees("There is no variable \"Coins\"");
    assert!(!editor.shows("Tick of step 100"));
}

#[test]
fn a_scenario_that_cannot_run_says_why_and_its_settings_mend_it() {
    let text = GATE.replace("STEPS", OPENS).replace("scene: \"Yard\"", "scene: \"Moat\"");
    let mut editor = opened(&text);
    run(&mut editor, "Run the scenario").sees("Cannot run: there is no scene");
    editor.pick("Scene of the scenario", "Yard").fill("Seed of the scenario", "9");
    editor.fill("Length of the scenario", "1");
    let scenario = editor.project().scenarios[0].clone();
    assert_eq!((scenario.seed, scenario.ticks), (9, 3));
    run(&mut editor, "Run the scenario").sees("Result: Passed");
}

#[test]
fn the_examples_pass_and_showing_their_steps_changes_nothing() {
    for example in ["Stealth guard", "Three-phase boss"] {
        let mut editor = Driver::example(example);
        let (before, project) = (bytes(&editor), editor.project());
        let count = project.scenarios.len();
        run(editor.click("Tests tab"), "Run all").sees(&format!("{count} of {count} passed"));
        for name in project.scenarios.keys() {
            editor.command(name).sees("Result: Passed");
        }
        assert_eq!(bytes(&editor), before);
    }
}

#[test]
fn the_empty_tests_panel_leads_to_a_scenario() {
    let mut editor = Driver::new_machine("Guard");
    editor.click("Tests tab").click("Make a scenario").enter("First").sees("Test First: Not run");
    for sort in ["move", "set a variable", "set a property", "signal", "a state", "list", "count"] {
        editor.pick("Add input", sort);
    }
    run(&mut editor, "Run all").sees("1 of 1 failed");
}

#[test]
fn a_long_run_leaves_the_window_free_and_can_be_stopped() {
    let mut editor = opened(&GATE.replace("STEPS", OPENS).replace("ticks: 5", "ticks: 1000000"));
    editor.click("Run the scenario").sees("Result: Running");
    editor.click("Stop the scenario").sees("Result: Not run");
}

#[test]
fn steps_about_sequences_watchers_and_checklists_are_written_with_pickers() {
    let assets = r#"sequences: {"Greet": (triggers: {
            "Ring": (events: [(kind: "show_message", with: {"text": "Welcome"})]),
            "Bow": (after: ["Ring"]),
        })},
        watchers: {"Eye": (when: (rows: [(kind: "payload_int", with: {"value": 7})]))},
        checklists: {"Chores": (entries: {"Sweep": (), "Cook": ()})},
        templates:"#;
    let runs = r#"["Door"], watchers: ["Eye"], checklists: ["Chores"], sequences: ["Greet"]"#;
    let text = GATE.replace("templates:", assets).replace(r#"["Door"]"#, runs);
    let mut editor = opened(&text.replace("STEPS", ""));
    editor.pick("Add input", "a watcher").pick("Target of step 1", "Player");
    editor.pick("Payload type of step 1", "int").fill("Payload of step 1", "7");
    editor.pick("Add input", "a checklist").pick("Target of step 2", "Player");
    editor.pick("Method of step 2", "Restart").misses("Target of step 2");
    editor.pick("Method of step 2", "Evaluate entry").pick("Entry of step 2", "Cook");
    editor.pick("Add expectation", "a sequence");
    editor.pick("Add expectation", "stage").pick("Trigger of step 4", "Bow");
    editor.pick("Stage of step 4", "Unsatisfied");
    editor.pick("Add expectation", "current entry");
    editor.pick("Add expectation", "an event").pick("Event of step 6", "then");
    editor.pick("Event name of step 6", "Eye");
    editor.pick("Add expectation", "an event").pick("Event of step 7", "effect");
    editor.pick("Event name of step 7", "Welcome");
    let written = r#"
        (1, Call(on: "Gate", callee: Watcher("Eye"), method: Evaluate, target: "Player", payload: 7)),
        (1, Call(on: "Gate", callee: Checklist("Chores"), method: EvaluateAt, entry: "Cook")),
        (1, ExpectRunning("Gate", "Greet", true)),
        (1, ExpectStage("Gate", "Greet", "Bow", Unsatisfied)),
        (1, ExpectEntry("Gate", "Chores", "Sweep")),
        (1, ExpectEvent("Gate", Then, "Eye")),
        (1, ExpectEvent("Gate", Effect, "show_message: Welcome"))"#;
    assert_eq!(steps(&editor), parsed(written));
    run(&mut editor, "Run the scenario").sees("Result: Passed 5 expectations");
    editor.pick("Entry of step 5", "done");
    run(&mut editor, "Run the scenario").sees("But it is at Sweep");
}

#[test]
fn steps_about_zones_and_damageables_are_written_with_pickers() {
    let assets = r#"packs: ["creatures"],
        zones: {"Porch": (activation_reaction: [(kind: "log", with: {"text": "Welcome"})])},
        damageables: {"Oak": (profiles: {"Barred": ()})},
        reactions: {"Creak": ()},
        templates:"#;
    let runs = r#"["Door"], zones: ["Porch"], damageables: ["Oak"], components: {"Area": (), "#;
    let text = GATE.replace("templates:", assets).replace(r#"["Door"], components: {"#, runs);
    let mut editor = opened(&text.replace("STEPS", ""));
    editor.pick("Add input", "a hit").fill("Amount of step 1", "25");
    editor.pick("Attacker of step 1", "Player").pick("Element of step 1", "Fire");
    editor.pick("Blow of step 1", "pure").pick("Reaction of step 1", "Creak");
    editor.pick("Add input", "call a damageable").pick("Method of step 2", "Disable");
    editor.misses("Profile of step 2").pick("Method of step 2", "Set profile");
    editor.pick("Profile of step 2", "Barred");
    editor.pick("Add input", "call a zone").misses("Visitor of step 3");
    editor.pick("Method of step 3", "Force activate").pick("Visitor of step 3", "Player");
    editor.pick("Add expectation", "expect a profile").pick("Profile of step 4", "Barred");
    editor.pick("Add expectation", "using a zone").pick("Visitor of step 5", "Player");
    editor.pick("Add expectation", "inside a zone").pick("Visitor of step 6", "Player");
    editor.pick("Claim of step 6", "is not inside");
    editor.pick("Add expectation", "an event").pick("Event of step 7", "activated");
    editor.pick("Event name of step 7", "Player");
    let written = r#"
        (1, Hit((part: "Gate", attacker: "Player", amount: 25, element: "Fire", pure: true, reaction: "Creak"))),
        (1, CallDamageable(on: "Gate", method: SetProfile, profile: "Barred")),
        (1, CallZone(on: "Gate", method: ForceActivate, visitor: "Player")),
        (1, ExpectProfile("Gate", "Barred")),
        (1, ExpectUsing("Gate", "Player", true)),
        (1, ExpectInside("Gate", "Player", false)),
        (1, ExpectEvent("Gate", Activated, "Player"))"#;
    assert_eq!(steps(&editor), parsed(written));
    run(&mut editor, "Run the scenario").sees("Result: Passed 4 expectations");
}
