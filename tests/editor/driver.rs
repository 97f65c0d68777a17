use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, OutputCommand, Pos2, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use gatewright::editor::{Editor, FileDialogs, FileRequest, Pace, Preferences, install_theme};
use gatewright_model::{Project, Row};

pub const CMD: Modifiers = Modifiers::COMMAND;
pub const CMD_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Stands in for the system's dialogs. With no answer, it is a system that has none.
#[derive(Default)]
struct ScriptedDialogs(Mutex<Option<PathBuf>>);

impl FileDialogs for ScriptedDialogs {
    fn choose(&self, _request: &FileRequest) -> Option<PathBuf> {
        self.0.lock().expect("no test panics with the lock").take()
    }
}

/// It only keeps a failing test from hanging.
pub const TIME_LIMIT: Duration = Duration::from_secs(120);

/// Waits for another thread or process.
#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < TIME_LIMIT, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct Driver {
    pub harness: Harness<'static, Editor>,
    dialogs: Arc<ScriptedDialogs>,
    /// Keeps the file of [`Self::with_project`] on disk.
    _folder: Option<tempfile::TempDir>,
}

impl Driver {
    /// The welcome page, with no panel folded, in a window that is large enough to need little scrolling.
    pub fn start() -> Self {
        // With port 0 the system picks a free one, which no real game dials.
        let preferences = ron::from_str(r#"(panels: (folded: []), link_address: "0")"#);
        Self::start_with(preferences.expect("these are preferences"), vec2(1500.0, 1500.0))
    }

    pub fn start_with(preferences: Preferences, size: Vec2) -> Self {
        let dialogs = Arc::new(ScriptedDialogs::default());
        let builder =
            Harness::builder().with_size(size).with_max_steps(40).with_context_setup(install_theme);
        let harness = builder.build_ui_state(
            |ui, editor: &mut Editor| editor.ui(ui),
            Editor::new(preferences, dialogs.clone()).paced(Pace::InStep),
        );
        Self { harness, dialogs, _folder: None }
    }

    pub fn example(name: &str) -> Self {
        let mut driver = Self::start();
        driver.click(&format!("Example {name}"));
        driver
    }

    pub fn opening(path: &Path) -> Self {
        let mut driver = Self::start();
        driver.harness.state_mut().open_file(path);
        driver.harness.run();
        driver
    }

    /// Opens a project file with this text.
    pub fn with_project(text: &str) -> Self {
        Self::with_file("project.ron", text)
    }

    /// The file stays for as long as the editor does, which would otherwise tell of its loss.
    pub fn with_file(name: &str, text: &str) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let path = folder.path().join(name);
        std::fs::write(&path, text).expect("the folder is writable");
        Self { _folder: Some(folder), ..Self::opening(&path) }
    }

    pub fn autosaving(mut self, folder: &Path) -> Self {
        let ctx = self.harness.ctx.clone();
        self.harness.state_mut().start_autosave(&ctx, folder.to_owned());
        self.harness.run();
        self
    }

    /// A new project with one empty list.
    pub fn new_list(name: &str) -> Self {
        let mut driver = Self::start();
        driver.click("New project").click("Make a list").enter(name);
        driver
    }

    /// A new project with one machine, whose only state is Idle.
    pub fn new_machine(name: &str) -> Self {
        let mut driver = Self::start();
        driver.click("New project").click("Make a state machine").enter(name);
        driver
    }

    /// Plays for some frames of a tenth of a second each, and pauses.
    pub fn play_for(&mut self, frames: usize) -> &mut Self {
        self.harness.key_down(Key::F5);
        self.harness.run_steps(frames);
        self.harness.key_down(Key::F5);
        self.settle()
    }

    #[track_caller]
    /// Runs ticks one by one.
    pub fn step(&mut self, ticks: usize) -> &mut Self {
        (0..ticks).fold(self, |editor, _| editor.key(Key::F6))
    }

    pub fn node<'a>(&'a self, name: &'a str) -> Node<'a> {
        let found: Vec<_> = self.harness.query_all_by_label(name).collect();
        // A modal's or menu's control comes after the one that it covers.
        found
            .into_iter()
            .last()
            .unwrap_or_else(|| panic!("nothing is called \"{name}\" among {:#?}", self.names()))
    }

    pub fn names(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes.filter_map(|node| node.label().or_else(|| node.value())).collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.names().iter().any(|name| name.contains(text))
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "\"{text}\" is not among {:#?}", self.names());
        self
    }

    /// [`Self::sees`] for what another thread brings about.
    #[track_caller]
    pub fn awaits(&mut self, text: &str) -> &mut Self {
        wait_until(&format!("\"{text}\" shows"), || self.settle().shows(text));
        self
    }

    #[track_caller]
    pub fn misses(&mut self, text: &str) -> &mut Self {
        assert!(!self.shows(text), "\"{text}\" is showing among {:#?}", self.names());
        self
    }

    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        self.harness.run();
        self
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        self.node(name).click();
        self.settle()
    }

    /// Clicks a row's line, by its number.
    #[track_caller]
    pub fn select_row(&mut self, number: &str, modifiers: Modifiers) -> &mut Self {
        self.node(&format!("Drag row {number}")).click_modifiers(modifiers);
        self.settle()
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle()
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.press(Modifiers::NONE, key)
    }

    pub fn event(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.settle()
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.event(Event::Text(text.to_owned()))
    }

    /// Types into whatever has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        self.type_text(text).key(Key::Enter)
    }

    /// Opens a menu, searches it, and takes the best match. A menu that follows up is closed.
    #[track_caller]
    pub fn pick(&mut self, name: &str, search: &str) -> &mut Self {
        self.click(name).enter(search);
        egui::Popup::close_all(&self.harness.ctx);
        self.settle()
    }

    /// Types over a field's contents, and stays in it.
    #[track_caller]
    pub fn type_over(&mut self, name: &str, text: &str) -> &mut Self {
        self.click(name).press(CMD, Key::A).type_text(text)
    }

    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) -> &mut Self {
        self.type_over(name, text).key(Key::Enter)
    }

    pub fn add_row(&mut self, search: &str) -> &mut Self {
        self.pick("Add condition", search)
    }

    pub fn command(&mut self, search: &str) -> &mut Self {
        self.press(CMD, Key::K).enter(search)
    }

    /// Presses on a control and moves the pointer in steps, without letting go.
    #[track_caller]
    pub fn hold_and_move(&mut self, name: &str, by: Vec2) -> Pos2 {
        let from = self.node(name).rect().center();
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        for step in 1..=4 {
            self.harness.hover_at(from + by * step as f32 / 4.0);
        }
        self.harness.run_steps(2);
        from + by
    }

    #[track_caller]
    pub fn drag(&mut self, name: &str, by: Vec2) -> &mut Self {
        let end = self.hold_and_move(name, by);
        self.harness.drop_at(end);
        self.settle()
    }

    /// Drags one control to a little above (negative) or below the middle of another.
    #[track_caller]
    pub fn drag_onto(&mut self, name: &str, other: &str, offset: f32) -> &mut Self {
        let by = self.node(other).rect().center() - self.node(name).rect().center();
        self.drag(name, by + vec2(0.0, offset))
    }

    /// Sends Copy or Cut, and returns what went to the clipboard.
    pub fn clipboard_after(&mut self, event: Event) -> String {
        self.harness.event(event);
        self.harness.step();
        let commands = &self.harness.output().platform_output.commands;
        let copied = commands.iter().find_map(|it| {
            if let OutputCommand::CopyText(text) = it { Some(text.clone()) } else { None }
        });
        self.settle();
        copied.expect("something was copied")
    }

    /// Does something that brings up a file dialog, and returns that with `path`.
    pub fn choosing(&mut self, path: &Path, act: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.answer_next_dialog(path);
        act(self).await_dialog()
    }

    pub fn answer_next_dialog(&self, path: &Path) {
        *self.dialogs.0.lock().expect("no test panics with the lock") = Some(path.to_owned());
    }

    /// Waits for the dialog's thread to answer.
    pub fn await_dialog(&mut self) -> &mut Self {
        self.step_while("Choose the file in the dialog");
        self.settle()
    }

    /// Draws frames for as long as a text shows that another thread is to take away.
    #[track_caller]
    pub fn step_while(&mut self, text: &str) {
        wait_until(&format!("\"{text}\" goes"), || {
            let shows = self.shows(text);
            if shows {
                self.harness.step();
            }
            !shows
        });
    }

    /// Types as a keyboard does, with a key before each letter, and all within one frame.
    pub fn type_keys(&mut self, text: &str) -> &mut Self {
        let events = &mut self.harness.input_mut().events;
        for letter in text.chars() {
            let key =
                if letter == '\n' { Some(Key::Enter) } else { Key::from_name(&letter.to_string()) };
            let (physical_key, repeat, modifiers) = (None, false, Modifiers::NONE);
            let event = |pressed| {
                key.map(|key| Event::Key { key, physical_key, pressed, repeat, modifiers })
            };
            let typed = (letter != '\n').then(|| Event::Text(letter.to_string()));
            events.extend([event(true), typed, event(false)].into_iter().flatten());
        }
        self.settle()
    }

    pub fn undo(&mut self) -> &mut Self {
        self.press(CMD, Key::Z)
    }

    pub fn redo(&mut self) -> &mut Self {
        self.press(CMD_SHIFT, Key::Z)
    }

    pub fn project(&self) -> Arc<Project> {
        self.harness.state().project().expect("a project is open")
    }

    pub fn title(&self) -> String {
        self.harness.state().title().unwrap_or_default()
    }

    /// The top-level rows of the project's first list.
    pub fn rows(&self) -> Vec<Row> {
        self.project().lists[0].rows.clone()
    }

    pub fn kinds(&self) -> Vec<String> {
        self.rows().into_iter().map(|row| row.kind).collect()
    }
}
