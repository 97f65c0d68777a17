use crate::support::{Folder, LOGIC, SAMPLE, edited, with_rows};

const FORMAT: &[&str] = &["fmt", "game.ron"];
const CHECK: &[&str] = &["fmt", "game.ron", "--check"];

fn untidy(text: &str) -> String {
    edited(text, "    name: \"Sentry\",", "\tname:\"Sentry\" ,")
}

#[test]
fn formatted_files_stay_as_they_are() {
    for text in [SAMPLE, LOGIC] {
        let folder = Folder::with(text);
        folder.run(CHECK).exits(0);
        folder.run(FORMAT).exits(0);
        assert_eq!(folder.read("game.ron"), text);
    }
}

#[test]
fn check_names_the_first_line_that_differs_and_writes_nothing() {
    let folder = Folder::with(untidy(SAMPLE));
    folder.run(CHECK).exits(1).tells("game.ron:3: the file is not formatted");
    assert_eq!(folder.read("game.ron"), untidy(SAMPLE));
}

#[test]
fn the_sample_on_one_line_formats_to_the_sample() {
    let folder = Folder::with(SAMPLE.lines().map(str::trim).collect::<String>());
    folder.run(FORMAT).exits(0);
    assert_eq!(folder.read("game.ron"), SAMPLE);
}

#[test]
fn defaults_are_left_out_but_with_is_filled_in() {
    let folder =
        Folder::with(with_rows(r#"(kind: "int", active: true, join: And, with: {"a": 1})"#));
    folder.run(FORMAT).exits(0);
    let row = r#"(kind: "int", with: {"a": 1, "compare": "Equal", "b": 0}),"#;
    assert_eq!(folder.read("game.ron").lines().nth(4).map(str::trim), Some(row));
}

#[test]
fn line_ends_are_kept() {
    let folder = Folder::with(untidy(SAMPLE).replace('\n', "\r\n"));
    folder.run(FORMAT).exits(0);
    assert_eq!(folder.read("game.ron"), SAMPLE.replace('\n', "\r\n"));
    folder.run(CHECK).exits(0);
}

#[test]
fn comments_above_the_project_are_kept() {
    for header in ["// One\n/* Two\n */\n", "// Licence\n\n"] {
        let folder = Folder::with(header.to_owned() + &untidy(SAMPLE));
        folder.run(FORMAT).exits(0);
        assert_eq!(folder.read("game.ron"), header.to_owned() + SAMPLE);
    }
}

#[test]
fn other_comments_are_dropped_only_on_request() {
    let inside = edited(SAMPLE, "\"Ammo\": 2,", "\"Ammo\": 2, // Top");
    let in_value = edited(SAMPLE, "(var: \"Sight range\")", "(var: /* far */ \"Sight range\")");
    for (text, line) in [(inside, 9), (in_value, 13), (format!("{SAMPLE}// End\n"), 126)] {
        let text = format!("// Top\n{text}");
        let folder = Folder::with(&text);
        folder.run(CHECK).exits(1);
        folder.run(FORMAT).exits(1).tells(&format!("game.ron:{line}:")).tells("--drop-comments");
        assert_eq!(folder.read("game.ron"), text);
        folder.run(&["fmt", "game.ron", "--drop-comments"]).exits(0);
        assert_eq!(folder.read("game.ron"), format!("// Top\n{SAMPLE}"));
    }
}

#[test]
fn texts_are_written_as_people_type_them() {
    let name = "\"Guard's post // प्रहरी\"";
    Folder::with(edited(SAMPLE, "\"Sentry\"", name)).run(CHECK).exits(0);
}
