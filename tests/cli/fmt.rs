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
fn other_comments_are_kept_with_their_lines() {
    let text =
        edited(SAMPLE, "\"Ammo\": 2,", "\"Ammo\": 2, // Shots\n        // More") + "// End\n";
    let folder = Folder::with(untidy(&text));
    folder.run(FORMAT).exits(0);
    assert_eq!(folder.read("game.ron"), text);
    folder.run(CHECK).exits(0);
}

#[test]
fn the_comment_of_a_field_that_is_left_out_is_dropped_only_on_request() {
    let text = edited(SAMPLE, "    variables", "    zones: {}, // None yet\n    variables");
    let folder = Folder::with(&text);
    folder.run(CHECK).exits(1);
    folder.run(FORMAT).exits(1).tells("game.ron:5:16:").tells("--drop-comments");
    assert_eq!(folder.read("game.ron"), text);
    folder.run(&["fmt", "game.ron", "--drop-comments"]).exits(0);
    assert_eq!(folder.read("game.ron"), SAMPLE);
}

#[test]
fn texts_are_written_as_people_type_them() {
    let name = "\"Guard's post // प्रहरी\"";
    Folder::with(edited(SAMPLE, "\"Sentry\"", name)).run(CHECK).exits(0);
}
