use serde_json::json;

use crate::support::{
    Folder, LOGIC, PACK, SAMPLE, edited, line_of, place_of, sample_with_warning, with_rows,
};

const CHECK: &[&str] = &["check", "game.ron"];

#[test]
fn a_sound_project_has_no_problems() {
    for folder in [Folder::with(LOGIC), Folder::with(SAMPLE), Folder::with_pack(PACK)] {
        assert_eq!(folder.run(CHECK).exits(0).tells("no problems").stdout, "");
        let ran = folder.run(&["check", "game.ron", "--deny-warnings", "--json"]).exits(0);
        assert_eq!(ran.json(), json!({"problems": []}));
    }
}

#[test]
fn warnings_fail_only_when_denied() {
    let (folder, line) =
        (Folder::with(sample_with_warning()), line_of(SAMPLE, r#""seconds": 0.4"#));
    folder
        .run(CHECK)
        .exits(0)
        .prints(&format!("game.ron:{line}:25: warning[event-cut-short]: sequence \"Lockdown\", "))
        .tells("0 errors, 1 warning");
    folder.run(&["check", "game.ron", "--deny-warnings"]).exits(1);
}

#[test]
fn json_gives_severity_code_asset_line_and_message() {
    let rows = "(kind: \"chance\", with: {\"weight\": 2.0}),\n(kind: \"group\", rows: [\n  ()]),";
    let ran = Folder::with(with_rows(rows)).run(&["check", "game.ron", "--json"]).exits(1);
    let problems = &ran.json()["problems"];
    let summary = |index: usize| {
        json!(
            ["severity", "code", "asset", "file", "line", "column"]
                .map(|key| &problems[index][key])
        )
    };
    assert_eq!(summary(0), json!(["warning", "out-of-range", "Main", "game.ron", 2, 35]));
    assert_eq!(summary(1), json!(["error", "empty-row", "Main", "game.ron", 4, 3]));
    assert!(problems[1]["message"].as_str().unwrap().contains("empty"));
    assert_eq!(problems.as_array().unwrap().len(), 2);
}

#[test]
fn problems_come_in_the_order_of_their_lines() {
    let text = edited(&sample_with_warning(), "\"Guard\": (", "\"Guard\": (parent: \"Nobody\", ");
    let text = edited(&text, "(to: \"Down\"", "(to: \"Dwon\"");
    let ran = Folder::with(text).run(&["check", "game.ron", "--json"]).exits(1).json();
    assert_eq!(
        [0, 1, 2].map(|index| &ran["problems"][index]["asset"]),
        ["Sentry", "Lockdown", "Yard"]
    );
}

#[test]
fn a_problem_stays_on_one_line_and_columns_count_letters() {
    let text =
        "// é\n#![enable(implicit_some)]\nProject(version: 1, lists: {\"Tür\\n门\": (rows: [()])})";
    let ran = Folder::with(text).run(CHECK).exits(1);
    assert_eq!(ran.stdout.lines().count(), 1);
    ran.prints(&format!(
        "game.ron:{}: error[empty-row]: list \"Tür 门\", row 1: ",
        place_of(text, "()")
    ));
}

#[test]
fn a_fault_in_a_pack_test_is_placed_at_its_letter() {
    for test in
        ["\"Motor.speed > sped\"", "\"\\'é\\' == \\'a\\' or\\n 1 > sped\"", "r#\"1 >\n sped\"#"]
    {
        let pack = edited(PACK, "\"Motor.speed > speed\"", test);
        Folder::with_pack(&pack)
            .run(CHECK)
            .exits(1)
            .prints(&format!("packs/studio.ron:{}: error[faulty-pack]", place_of(&pack, "sped")))
            .prints("did you mean \"speed\"?")
            .prints("game.ron:6:13: error[unknown-kind]");
    }
}

#[test]
fn a_fault_in_the_projects_own_pack_is_placed_in_the_project() {
    let text =
        "Project(version: 1,\n own: (conditions: {\"odd\": (menu: \"Odd\", test: \"1 > nope\")}))";
    let wanted = format!("game.ron:{}: error[faulty-pack]", place_of(text, "nope"));
    Folder::with(text).run(CHECK).exits(1).prints(&wanted);
}

#[test]
fn a_pack_file_that_does_not_parse_is_placed_in_that_file() {
    Folder::with_pack(&edited(PACK, "components", "compnents")).run(CHECK).exits(1).prints(
        "packs/studio.ron:3:5: error[faulty-pack]: pack \"packs/studio.ron\": \
         unknown field \"compnents\"; did you mean \"components\"?",
    );
}

#[test]
fn a_missing_pack_is_placed_at_its_entry() {
    Folder::with("Project(version: 1,\n packs: [\"creatures\", \"gone.ron\", \"creature\"])")
        .run(CHECK)
        .exits(1)
        .prints("game.ron:2:23: error[unknown-pack]: packs: gone.ron: cannot read")
        .prints("game.ron:2:35: error[unknown-pack]")
        .prints("did you mean \"creatures\"?");
}

#[test]
fn lists_that_use_each_other_are_a_cycle() {
    let text = edited(LOGIC, "{\"list\": \"Healthy\"}", "{\"list\": \"Unhurt\"}");
    Folder::with(text).run(CHECK).exits(1).prints("error[cycle]: list \"Unhurt\", row 1");
}

#[test]
fn only_the_cause_is_listed_unless_all_are_asked_for() {
    let folder = Folder::with(
        r#"Project(version: 1, machines: {"M": (initial: "Idle",
any: [(to: "Dead")], states: {
    "Idle": (transitions: [(to: "Walk", when: (rows: [(kind: "after")]))]), "Walk": (), "Dead": (),
})})"#,
    );
    folder
        .run(CHECK)
        .prints("game.ron:2:7: warning[unconditional-transition]")
        .prints("as a result 1 transition never fires and \"Walk\" is never entered")
        .tells("0 errors, 1 warning");
    let all = folder.run(&["check", "game.ron", "--all"]).tells("0 errors, 3 warnings");
    all.prints("warning[shadowed-transition]").prints("warning[unreachable-state]");
}
