use serde_json::{Value, json};

use crate::support::{Folder, PACK, SAMPLE, edited};

fn kind<'a>(catalog: &'a Value, id: &str) -> Option<&'a Value> {
    catalog["conditions"].as_array()?.iter().find(|condition| condition["kind"] == id)
}

#[test]
fn without_a_file_it_lists_all_built_in_packs() {
    let catalog = Folder::empty().run(&["catalog", "--json"]).exits(0).json();
    for id in ["bool", "int", "float", "distance", "payload_int", "group", "list"] {
        assert_eq!(kind(&catalog, id).unwrap()["pack"], "core", "{id}");
    }
    let animal = kind(&catalog, "animal").unwrap();
    assert_eq!([&animal["menu"], &animal["variants"][0]], ["Animal/General", "Grounded"]);
    let wait = json!({"kind": "wait", "pack": "core", "menu": "Basics/Wait", "variants": []});
    assert!(catalog["actions"].as_array().unwrap().contains(&wait));
    assert_eq!(kind(&catalog, "wait"), None);
}

#[test]
fn with_a_file_it_lists_that_projects_packs() {
    let arguments = ["catalog", "game.ron", "--json"];
    let sample = Folder::with(SAMPLE).run(&arguments).exits(0).json();
    assert!(kind(&sample, "distance").is_some() && kind(&sample, "animal").is_none());

    let studio = Folder::with_pack(PACK).run(&arguments).exits(0).json();
    let fast =
        json!({"kind": "studio/fast", "pack": "studio", "menu": "Studio/Fast", "variants": []});
    assert_eq!(kind(&studio, "studio/fast"), Some(&fast));
}

#[test]
fn people_get_a_line_for_each_kind() {
    let ran = Folder::with_pack(PACK).run(&["catalog", "game.ron"]).exits(0);
    let is_fast = |line: &str| line.split_whitespace().eq(["Studio/Fast", "studio/fast", "studio"]);
    let is_wait = |line: &str| line.split_whitespace().eq(["Basics/Wait", "wait", "core"]);
    let (conditions, actions) = ran.stdout.split_once("\n\nAction ").unwrap();
    assert!(conditions.lines().any(is_fast) && actions.lines().any(is_wait), "{ran:#?}");
}

#[test]
fn a_kind_that_a_fault_leaves_out_is_told() {
    let folder = Folder::with_pack(&edited(PACK, "> speed", "> sped"));
    let ran = folder.run(&["catalog", "game.ron", "--json"]).exits(0).tells("error[faulty-pack]");
    assert_eq!(kind(&ran.json(), "studio/fast"), None);
}
