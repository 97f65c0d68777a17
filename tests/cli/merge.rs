//! Two branches of one project, merged by git itself.

use std::process::Command;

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
    let with_head = |head| edited(&base, "\"East\": (", head);
    merged(
        &base,
        &with_head("\"East\": (active: false, "),
        &with_head("\"East\": (owner: \"a\", "),
    )
    .0
    .exits(1);
    let elsewhere = with(SAMPLE, &[("    lists: {\n", "    lists: {\n        \"East\": (),\n")]);
    merged(SAMPLE, &base, &elsewhere).0.exits(1).tells("\"East\" appears twice");
}
