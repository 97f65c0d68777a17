//! Clicks, drags and types at random. Nothing may panic, and the project always reads back.

use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::NodeT;
use gatewright::editor::Preferences;
use gatewright_model::Project;

use crate::driver::{CMD, Driver};

const TEXTS: [&str; 8] = ["a", "1", "-3,5", "list", "\"{é}\\", "1e38", "Stats.value[", "x/y.z"];

/// Keys that leave the project or bring up a file dialog are left out.
const KEYS: [(Modifiers, Key); 18] = [
    (Modifiers::NONE, Key::N),
    (Modifiers::NONE, Key::T),
    (Modifiers::NONE, Key::F6),
    (Modifiers::NONE, Key::Backspace),
    (Modifiers::NONE, Key::Enter),
    (Modifiers::NONE, Key::Enter),
    (Modifiers::NONE, Key::Escape),
    (Modifiers::NONE, Key::Delete),
    (Modifiers::NONE, Key::ArrowDown),
    (Modifiers::NONE, Key::ArrowRight),
    (Modifiers::NONE, Key::F2),
    (Modifiers::ALT, Key::ArrowUp),
    (CMD, Key::Enter),
    (CMD, Key::Z),
    (CMD, Key::Y),
    (CMD, Key::D),
    (CMD, Key::G),
    (CMD, Key::A),
];

const EXAMPLES: [&str; 7] = [
    "Example Shield and parry",
    "Example Trap room",
    "Example Tutorial",
    "Example Guard senses",
    "Example Rigidbody Speed",
    "Example Stealth guard",
    "Example Three-phase boss",
];

const MENU_BAR_BOTTOM: f32 = 44.0;

fn act(editor: &mut Driver, random: &mut fastrand::Rng) {
    let harness = &editor.harness;
    let is_control = |node: &egui_kittest::Node| {
        let node = node.accesskit_node();
        let writes_a_file = |label: &str| label.contains("pack file") || label == "Export now";
        node.has_bounds() && node.label().is_some_and(|label| !writes_a_file(&label))
    };
    let controls =
        harness.root().children_recursive().filter(is_control).map(|node| node.rect().center());
    let spots: Vec<_> = controls.filter(|spot| spot.y > MENU_BAR_BOTTOM).collect();
    let spot = spots[random.usize(..spots.len())];
    match random.u8(..10) {
        0..=5 => {
            let end = if random.u8(..6) == 0 { spots[random.usize(..spots.len())] } else { spot };
            harness.hover_at(spot);
            harness.drag_at(spot);
            harness.hover_at(end);
            harness.drop_at(end);
        }
        6 => harness.event(Event::Text(TEXTS[random.usize(..TEXTS.len())].to_owned())),
        _ => {
            let (modifiers, key) = KEYS[random.usize(..KEYS.len())];
            harness.key_press_modifiers(modifiers, key);
        }
    }
    editor.harness.run_steps(2);
}

#[test]
fn random_use_never_panics_and_always_leaves_a_project_that_reads_back() {
    let seeds = std::env::var("GATEWRIGHT_MONKEY_SEEDS")
        .map_or(EXAMPLES.len() as u64, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut editor = Driver::start_with(Preferences::default(), vec2(1280.0, 720.0));
        editor.click(EXAMPLES[seed as usize % EXAMPLES.len()]);
        for step in 0..150 {
            act(&mut editor, &mut random);
            let project = editor.project();
            let text = project.to_ron(&project.catalog());
            let read = Project::from_ron(&text)
                .unwrap_or_else(|error| panic!("seed {seed}, step {step}: {error}"));
            assert_eq!(read.to_ron(&read.catalog()), text, "seed {seed}, step {step}");
        }
    }
}
