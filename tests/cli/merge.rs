//! Two branches of one project, merged by git itself.

use std::process::{Command, Stdio};

use crate::support::{Folder, PACK, Ran, SAMPLE, edited};

type Edit = (&'static str, &'static str);

const LISTS_END: &str = "    },\n    machines: {";
const ADD_EAST: Edit = (
    LISTS_END,
    "        \"East\": (rows: [\n            (),\n        ]),\n    },\n    machines: {",
);
const ADD_WEST: Edit = (
    LISTS_END,
    "        // New\n        \"West\": (rows: [\n            (),\n        ]),\n    },\n    machines: {",
);
const DISTANCE: Edit = ("\"distance\": 5.0", "\"distance\": 6.0");

fn git(folder: &Folder, arguments: &[&str]) -> Ran {
    let mut git = Command::new("git");
    git.current_dir(folder.path("")).args([
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
    ]);
    // The tests may run inside another repository's hook, or for a user who signs commits.
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"GIT_"))
    {
        git.env_remove(name);
    }
    git.env("GIT_CONFIG_GLOBAL", folder.path("none"))
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .args(arguments);
    git.stdout(Stdio::piped()).stderr(Stdio::piped());
    Ran::from(git)
}

fn with(text: &str, edits: &[Edit]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| edited(&text, old, new))
}

/// Saves each branch's edits to the sample as the editor would, and merges them.
fn merged_by_git(ours: &[Edit], theirs: &[Edit], with_driver: bool) -> (Ran, String) {
    let folder = Folder::empty();
    git(&folder, &["init", "-b", "base"]).exits(0);
    if with_driver {
        folder.write(".gitattributes", "*.ron merge=gatewright\n");
        let driver = format!("'{}' merge %O %A %B", env!("CARGO_BIN_EXE_gatewright"));
        git(&folder, &["config", "merge.gatewright.driver", &driver]).exits(0);
    }
    for (branch, edits) in [("base", &[][..]), ("theirs", theirs), ("ours", ours)] {
        if branch != "base" {
            git(&folder, &["checkout", "-b", branch, "base"]).exits(0);
        }
        folder.write("game.ron", with(SAMPLE, edits));
        folder.run(&["fmt", "game.ron"]).exits(0);
        git(&folder, &["add", "."]).exits(0);
        git(&folder, &["commit", "-m", branch]).exits(0);
    }
    (git(&folder, &["merge", "--no-edit", "theirs"]), folder.read("game.ron"))
}

fn merged(base: &str, ours: &str, theirs: &str) -> (Ran, String) {
    let folder = Folder::empty();
    [("base", base), ("ours", ours), ("theirs", theirs)]
        .iter()
        .for_each(|(name, text)| folder.write(name, text));
    (folder.run(&["merge", "base", "ours", "theirs"]), folder.read("ours"))
}

#[track_caller]
fn assert_merges(base: &str, ours: &[Edit], theirs: &[Edit]) {
    let (ran, text) = merged(base, &with(base, ours), &with(base, theirs));
    ran.exits(0);
    assert_eq!(text, with(&with(base, ours), theirs));
}

#[test]
fn git_alone_merges_edits_to_different_assets_and_assets_added_in_different_places() {
    let ours = [DISTANCE, ADD_EAST];
    let theirs = [
        ("history: true", "history: false"),
        ("\"Ammo\": 2,", "\"Ammo\": 2,\n        \"Mood\": 1,"),
    ];
    let (ran, text) = merged_by_git(&ours, &theirs, false);
    ran.exits(0);
    assert!(
        text.contains(DISTANCE.1)
            && text.contains("East")
            && text.contains("Mood")
            && !text.contains("history")
    );
}

#[test]
fn with_the_driver_both_branches_may_add_a_list_at_the_end() {
    merged_by_git(&[ADD_EAST], &[ADD_WEST], false).0.exits(1);
    let (ran, text) = merged_by_git(&[ADD_EAST, DISTANCE], &[ADD_WEST], true);
    ran.exits(0);
    assert_eq!(text, with(SAMPLE, &[ADD_EAST, DISTANCE, ADD_WEST]));
}

#[test]
fn neighbouring_lines_merge_in_projects_and_packs() {
    assert_merges(
        SAMPLE,
        &[("\"Alarm\": false", "\"Alarm\": true")],
        &[("\"Ammo\": 2", "\"Ammo\": 3")],
    );
    assert_merges(
        SAMPLE,
        &[("        \"Alarm\": false,\n", "")],
        &[("\"Ammo\": 2", "\"Ammo\": 3")],
    );
    let add = |kind| ("    },\n)", kind);
    let (ours, theirs) = (
        add("        \"a\": (menu: \"A\"),\n    },\n)"),
        add("        \"b\": (menu: \"B\"),\n    },\n)"),
    );
    assert_merges(PACK, &[ours], &[theirs]);
}

#[test]
fn both_may_add_the_first_asset_of_its_sort_or_one_may_take_the_last_away() {
    let with_lists = |names: &[&str]| {
        let lists: String =
            names.iter().map(|name| format!("        \"{name}\": (),\r\n")).collect();
        let section =
            if names.is_empty() { lists } else { format!("    lists: {{\r\n{lists}    }},\r\n") };
        format!("Project(\r\n    version: 1,\r\n{section})\r\n")
    };
    let cases: [[&[&str]; 4]; 2] =
        [[&[], &["A"], &["B"], &["A", "B"]], [&["A"], &[], &["A", "B"], &["B"]]];
    for [base, ours, theirs, both] in cases.map(|case| case.map(with_lists)) {
        let (ran, text) = merged(&base, &ours, &theirs);
        ran.exits(0);
        assert_eq!(text, both);
    }
}

#[test]
fn a_real_conflict_is_marked_and_the_rest_is_merged() {
    let theirs = [(DISTANCE.0, "\"distance\": 7.0"), ADD_WEST];
    let (ran, text) = merged_by_git(&[DISTANCE, ADD_EAST], &theirs, true);
    ran.exits(1).tells("both sides have changed this");
    assert_eq!(text.matches("<<<<<<<").count(), 1);
    assert!(["6.0", "7.0", "East", "West"].iter().all(|it| text.contains(it)), "{text}");
}

#[test]
fn an_asset_that_one_deletes_and_the_other_edits_or_that_both_add_is_a_conflict() {
    let (base, other) = (
        with(SAMPLE, &[ADD_EAST]),
        with(SAMPLE, &[ADD_EAST, ("            (),", "            (invert: true),")]),
    );
    merged(&base, SAMPLE, &other).0.exits(1);
    merged(SAMPLE, &base, &other).0.exits(1);
    let elsewhere = with(SAMPLE, &[("    lists: {\n", "    lists: {\n        \"East\": (),\n")]);
    merged(SAMPLE, &base, &elsewhere).0.exits(1).tells("both sides have changed this");
}

fn case(name: &str) -> [String; 3] {
    ["base", "ours", "theirs"].map(|side| {
        let path = format!("{}/tests/data/merges/{name}/{side}.ron", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).expect("the case is there").replace("\r\n", "\n")
    })
}

#[test]
fn a_row_stays_in_its_list_when_the_other_side_reorders_lists_that_look_alike() {
    let [base, ours, theirs] = case("row-in-wrong-list");
    let row = ours.lines().find(|line| line.contains("51")).unwrap();
    let list = &ours[ours.find("\"L1\"").unwrap()..ours.find(row).unwrap()];
    let (ran, text) = merged(&base, &ours, &theirs);
    ran.exits(0);
    assert_eq!(text, edited(&theirs, list, &format!("{list}{row}\n")));
}

#[test]
fn a_deleted_transition_stays_deleted_and_two_renames_conflict() {
    let [base, ours, theirs] = case("delete-lost");
    let (ran, text) = merged(&base, &ours, &theirs);
    ran.exits(0);
    assert_eq!(text, ours);
    let [base, ours, theirs] = case("rename-twice");
    let (ran, text) = merged(&base, &ours, &theirs);
    ran.exits(1);
    assert!(text.contains("<<<<<<< ours\n        \"May attack\": (rows: [\n|||||||"), "{text}");
}

#[test]
fn a_new_use_of_a_name_that_the_other_side_has_renamed_is_a_conflict() {
    let project = |variable: &str, rows: [&str; 2]| {
        let lists = format!(r#""A": (rows: [{}]), "B": (rows: [{}])"#, rows[0], rows[1]);
        format!("Project(version: 1, variables: {{\"{variable}\": true}}, lists: {{{lists}}})")
    };
    let rows = [
        r#"(kind: "bool", with: {"a": (var: "Old")})"#,
        r#"(kind: "studio/fast", with: {"a": (var: "Old")})"#,
        r#"(kind: "distance", with: {"to": "Old"})"#,
    ];
    for row in rows {
        let base = project("Old", [row, ""]);
        let (ran, _) = merged(&base, &base.replace("Old", "New"), &project("Old", [row, row]));
        ran.exits(1).tells("\"Old\"");
    }
    let new_use = edited(
        PACK,
        "    },\n)",
        "        \"slow\": (menu: \"S\", test: \"Motor.speed < 1\"),\n    },\n)",
    );
    merged(PACK, &PACK.replace("Motor", "Engine"), &new_use).0.exits(1).tells("line 6");
}

#[test]
fn files_that_were_formatted_give_one_that_is() {
    let project = |fields: &str| format!("Project(\n    version: 1,\n{fields})\n");
    let (name, packs) = ("    name: \"A\",\n", "    packs: [\"creatures\"],\n");
    let (ran, text) = merged(&project(""), &project(packs), &project(name));
    ran.exits(0);
    assert_eq!(text, project(&format!("{name}{packs}")));
}

#[test]
fn two_added_files_merge() {
    let (ran, text) = merged("", &with(SAMPLE, &[ADD_EAST]), &with(SAMPLE, &[ADD_WEST]));
    ran.exits(0);
    assert_eq!(text, with(SAMPLE, &[ADD_EAST, ADD_WEST]));
    merged("", SAMPLE, &with(SAMPLE, &[DISTANCE])).0.exits(1);
}

#[test]
fn the_result_has_our_line_ends_and_mark_also_on_its_markers() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let ours = windows(&with(SAMPLE, &[DISTANCE]));
    let (ran, text) = merged(SAMPLE, &ours, &with(SAMPLE, &[ADD_WEST]));
    ran.exits(0);
    assert_eq!(text, windows(&with(SAMPLE, &[DISTANCE, ADD_WEST])));
    let (_, text) = merged(SAMPLE, &ours, &with(SAMPLE, &[(DISTANCE.0, "\"distance\": 7.0")]));
    assert!(text.contains("\r\n<<<<<<< ours\r\n"), "{text}");
}

#[test]
fn a_malformed_project_is_never_merged_cleanly() {
    let (ran, text) = merged(SAMPLE, &with(SAMPLE, &[DISTANCE]), &format!("{SAMPLE})\n"));
    ran.exits(1).tells("not well-formed");
    assert_eq!(text, with(SAMPLE, &[DISTANCE]) + ")\n");
}

#[test]
fn other_files_are_merged_by_lines_in_any_encoding() {
    let merge = |versions: [&[u8]; 3], status| {
        let folder = Folder::empty();
        for (name, bytes) in ["base", "ours", "theirs"].into_iter().zip(versions) {
            folder.write(name, bytes);
        }
        folder.run(&["merge", "base", "ours", "theirs", "--marker-size", "9"]).exits(status);
        std::fs::read(folder.path("ours")).unwrap()
    };
    assert_eq!(merge([b"a\n\xe9\nb\n", b"A\n\xe9\nb\n", b"a\n\xe9\nB\n"], 0), b"A\n\xe9\nB\n");
    let marked = merge([b"\xe9\na", b"\xe9\nb", b"\xe9\nc"], 1);
    assert!(marked.starts_with(b"\xe9\n<<<<<<<<< ours\nb\n"));
    assert!(marked.ends_with(b"\n=========\nc\n>>>>>>>>> theirs\n"));
    assert_eq!(merge([b"\0a", b"\0b", b"\0c"], 1), b"\0b");
}

#[test]
fn declarations_of_signals_merge_and_a_new_use_of_an_old_name_does_not() {
    let merged = |ours: &str, theirs: &str| {
        let (folder, base) = (Folder::empty(), r#"signals: {"Hit": ()}"#);
        for (name, fields) in [("base.ron", base), ("ours.ron", ours), ("theirs.ron", theirs)] {
            folder.write(name, format!("Project(version: 1, {fields})"));
            folder.run(&["fmt", name]).exits(0);
        }
        (folder.run(&["merge", "base.ron", "ours.ron", "theirs.ron"]), folder.read("ours.ron"))
    };
    let (ran, text) =
        merged(r#"signals: {"Hit": (payload: Int)}"#, r#"signals: {"Hit": (from_game: true)}"#);
    ran.exits(0);
    assert!(text.contains(r#""Hit": (payload: Int, from_game: true)"#), "{text}");
    let listens =
        r#"signals: {"Hit": ()}, lists: {"L": (rows: [(kind: "signal", with: {"name": "Hit"})])}"#;
    merged(r#"signals: {"Blow": ()}"#, listens).0.exits(1).tells("the signal \"Hit\"");
}
