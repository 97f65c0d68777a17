//! Writing the export and its files of names, which real compilers then have to accept.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use gatewright_compiler::{Delivery, DeliveryError, compile};
use gatewright_model::store::Stored;
use gatewright_runtime::Name;
use process_control::{ChildExt, Control};
use tempfile::TempDir;

const FILES: [&str; 3] = ["game.export.ron", "names.rs", "Lists.cs"];
const RECORDED: &str = r#"export: (to: "game.export.ron", rust: "names.rs", csharp: "Lists.cs")"#;

struct Folder(TempDir);

impl Folder {
    fn with(fields: &str) -> Self {
        let folder = Self(TempDir::new().expect("a folder"));
        folder.set_project(fields);
        folder
    }

    fn set_project(&self, fields: &str) {
        self.write("game.ron", &format!("Project(version: 1, {fields})"));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).expect("a writable folder");
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("a file")
    }

    /// The names of the files that changed.
    fn deliver(&self) -> Result<Vec<String>, String> {
        let stored = Stored::open(&self.path("game.ron")).expect("a project");
        let catalog = Arc::new(stored.project().catalog());
        let compiled = compile(stored.project(), &catalog);
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let project = stored.project();
        match Delivery::recorded(&project.export, &stored)
            .expect("sound paths")
            .write(project, &stored, &catalog, &compiled)
        {
            Ok(paths) => Ok(paths.iter().map(name).collect()),
            Err(DeliveryError::File(error)) => Err(error.with_advice("stop").to_string()),
            Err(DeliveryError::Problems(problems)) => Err(format!("{problems:?}")),
        }
    }

    /// What a command prints.
    fn run(&self, program: impl AsRef<Path>, arguments: &str) -> String {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let limited = child.expect("the program").controlled_with_output();
        let ran = limited.time_limit(Duration::from_secs(300)).terminate_for_timeout().wait();
        let ran = ran.expect("it can be waited for").expect("the program ends in time");
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        String::from_utf8_lossy(&ran.stdout).into_owned()
    }
}

#[test]
fn only_files_that_have_changed_are_written() {
    let with_alarm = |value| format!(r#"{RECORDED}, variables: {{"Alarm": {value}}}"#);
    let folder = Folder::with(&with_alarm(true));
    assert_eq!(folder.deliver().unwrap(), FILES);
    folder.write("Lists.cs", &format!("\u{feff}{}", folder.read("Lists.cs").replace('\n', "\r\n")));
    folder.set_project(&with_alarm(false));
    assert_eq!(folder.deliver().unwrap(), FILES[..1]);
}

#[test]
fn a_recorded_path_never_replaces_somebodys_file() {
    for name in FILES {
        let folder = Folder::with(RECORDED);
        folder.write(name, "mine");
        assert!(folder.deliver().unwrap_err().contains(&format!("{name}: this would replace")));
        assert_eq!(folder.read(name), "mine");
        assert_eq!(FILES.iter().filter(|it| folder.path(it).exists()).count(), 1);
    }
}

#[test]
fn one_bad_path_or_any_error_stops_all_files() {
    for (fields, cause) in [
        (r#"export: (to: "out", rust: "./out")"#, "two outputs"),
        (r#"export: (to: "out", csharp: "game.ron")"#, "made from this file"),
        (r#"export: (to: "out", rust: "absent\\names.rs")"#, "its folder does not exist"),
        (r#"export: (to: "out"), lists: {"L": (rows: [()])}"#, "EmptyRow"),
    ] {
        let folder = Folder::with(fields);
        let refusal = folder.deliver().unwrap_err();
        assert!(refusal.contains(cause) && !folder.path("out").exists(), "{refusal}");
    }
}

fn awkward_names() -> Vec<String> {
    let short = [
        "Can attack",
        "can attack",
        "CAN_ATTACK",
        "Can-attack!",
        "2nd wave",
        "2",
        "_",
        "?",
        "!",
        "type",
        "self",
        "Self",
        "crate",
        "gen",
        "str",
        "class",
        "string",
        "global",
        "Gatewright",
        "Name",
        "Names",
        "Lists",
        "States",
        "Parameters",
        "Object variables",
        "Tag",
        "Equals",
        "ToString",
        "Finalize",
        "Unnamed",
        "\"; panic!(); \"",
        "back\\slash\\",
        "line\nbreak\r",
        "\u{2028}\u{85}\0",
        "{0} {}",
        "#if",
        "\\u0022",
        "\u{202e}olleh",
        "Tür",
        "Tu\u{308}r",
        "攻撃",
        "атака",
        "🐺",
        "\u{e000}",
        "gatewright_runtime",
    ];
    let long = ["a", "b"].map(|end| "very ".repeat(120) + end);
    short.map(str::to_owned).into_iter().chain(long).collect()
}

/// Each awkward name is a list, a tag, an object variable, and a machine with a state and a parameter
/// of that name.
fn awkward_folder() -> Folder {
    let each = |value: fn(&str) -> String| {
        let entry = |name: &String| format!("{name:?}: {},", value(name));
        format!("{{{}}}", awkward_names().iter().map(entry).collect::<String>())
    };
    let (plain, machines) = (
        each(|_| "()".into()),
        each(|it| format!("(parameters: {{{it:?}: 1}}, initial: {it:?}, states: {{{it:?}: ()}})")),
    );
    let folder = Folder::with(&format!(
        r#"{RECORDED}, lists: {plain}, names: {{"Tag": {plain}}}, machines: {machines}, object_variables: {}"#,
        each(|_| "1".into())
    ));
    assert_eq!(folder.deliver().expect("no errors"), FILES);
    folder
}

/// `printed` has a line for each constant: its text's bytes in hex, or its hash.
fn assert_every_name_is_kept(printed: &str) {
    let printed: Vec<_> = printed.lines().collect();
    let times = |wanted: String| printed.iter().filter(|line| **line == wanted).count();
    for name in awkward_names() {
        let hex = name.bytes().map(|byte| format!("{byte:02X}")).collect();
        assert_eq!(times(hex), 5, "{name:?}");
        assert_eq!(times(format!("#{:016x}", Name::new(&name).bits())), 1, "the tag {name:?}");
    }
}

/// The path of each constant in a generated Rust file.
fn rust_constants(code: &str) -> BTreeSet<String> {
    let (mut modules, mut paths) = (vec!["names"], BTreeSet::new());
    for line in code.lines() {
        match line.trim().split([' ', ':']).collect::<Vec<_>>()[..] {
            ["pub", "mod", name, ..] => modules.push(name),
            ["pub", "const", name, ..] => drop(paths.insert(modules.join("::") + "::" + name)),
            ["}"] => drop(modules.pop()),
            _ => {}
        }
    }
    paths
}

/// Cargo does not tell a test where the real crate's library is.
const RUST_NAME: &str = r##"
    pub struct Name(&'static str);
    impl Name { pub const fn new(text: &'static str) -> Self { Self(text) } }
    pub trait Show { fn show(&self); }
    impl Show for &str {
        fn show(&self) { println!("{}", self.bytes().map(|it| format!("{it:02X}")).collect::<String>()) }
    }
    impl Show for Name {
        fn show(&self) {
            let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3);
            println!("#{:016x}", self.0.bytes().fold(0xcbf29ce484222325, step))
        }
    }"##;

#[test]
fn any_name_gives_rust_that_compiles_and_keeps_its_text() {
    let folder = awkward_folder();
    let constants = rust_constants(&folder.read("names.rs"));
    assert!(constants.contains("names::states::type_::TYPE"));
    let shown: String = constants.iter().map(|path| format!("{path}.show();\n")).collect();
    let head = "extern crate self as gatewright_runtime; mod names;";
    folder.write("main.rs", &format!("{head} {RUST_NAME} fn main() {{ {shown} }}"));
    folder.run("rustc", "--edition 2024 -D warnings main.rs");
    assert_every_name_is_kept(&folder.run(folder.path("main"), ""));
}

const CSHARP_MAIN: &str = r#"
    static class Program {
        static void Show(System.Type type) {
            foreach (var inner in type.GetNestedTypes()) Show(inner);
            foreach (var field in type.GetFields()) {
                var text = field.GetValue(null) as string;
                System.Console.WriteLine(text == null ? field.GetValue(null)
                    : System.BitConverter.ToString(System.Text.Encoding.UTF8.GetBytes(text)).Replace("-", ""));
            }
        }
        static void Main() { if (Lists.Lists_._2ndWave == "2nd wave") Show(typeof(Lists)); }
    }"#;

#[test]
fn any_name_gives_csharp_that_compiles_and_keeps_its_text() {
    if Command::new("mcs").arg("--version").output().is_err() {
        return eprintln!("skipped, as mcs is not installed");
    }
    let folder = awkward_folder();
    let name = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bindings/csharp/Runtime/Name.cs");
    fs::copy(name, folder.path("Name.cs")).unwrap();
    folder.write("Main.cs", CSHARP_MAIN);
    folder.run("mcs", "-unsafe -warnaserror Main.cs Name.cs Lists.cs");
    assert_every_name_is_kept(&folder.run("mono", "Main.exe"));
}
