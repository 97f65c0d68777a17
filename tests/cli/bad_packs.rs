//! Pack files as people and their tools leave them.

use crate::bad_input::{nested, spellings};
use crate::support::{Folder, PACK, WITH_PACK, edited, place_of};

const CHECK: &[&str] = &["check", "game.ron"];
const EXPORT: &[&str] = &["export", "game.ron", "-o", "out.ron"];
const ENTRY: &str = "packs/studio.ron";

/// Checks that the fault is told where it starts, and that the project still opens and keeps its rows.
#[track_caller]
fn assert_fault(old: &str, new: &str, fault: &str, cause: &str) {
    let pack = edited(PACK, old, new);
    let folder = Folder::with_pack(&pack);
    folder
        .run(CHECK)
        .exits(1)
        .prints(&format!("studio.ron:{}: ", place_of(&pack, fault)))
        .prints(cause);
    folder.run(EXPORT).exits(1);
    folder.write("game.ron", WITH_PACK.replace("    ", "\t"));
    folder.run(&["fmt", "game.ron"]).exits(0);
    assert_eq!([folder.read("game.ron"), folder.read(ENTRY)], [WITH_PACK, &pack]);
}

#[test]
fn other_spellings_of_a_pack_give_the_same_export() {
    let export = |pack: &[u8]| {
        let folder = Folder::with(WITH_PACK);
        folder.write(ENTRY, pack);
        folder.run(EXPORT).exits(0);
        folder.read("out.ron")
    };
    let clean = export(PACK.as_bytes());
    for (index, spelling) in spellings(PACK).iter().enumerate() {
        assert_eq!(export(spelling), clean, "spelling {index}");
    }
}

#[test]
fn a_packs_path_and_words_may_be_in_any_script() {
    let folder = Folder::with(WITH_PACK.replace(ENTRY, "Пакеты (2)/守卫 é.RON"));
    folder.write("Пакеты (2)/守卫 é.RON", PACK.replace("Studio/Fast", "Студия/快"));
    folder.run(&["catalog", "game.ron"]).exits(0).prints("Студия/快");
    folder.run(EXPORT).exits(0);
}

#[test]
fn a_pack_that_does_not_parse_is_refused_with_line_column_and_cause() {
    assert_fault("\"studio\",", "\"studio\"", "components", "expected a comma");
    assert_fault("components", "compnents", "compnents", "did you mean \"components\"?");
    assert_fault("menu", "meun", "meun", "did you mean \"menu\"?");
    assert_fault(
        "    },",
        "        \"fast\":(menu: \"B\"),\n    },",
        "\"fast\":(",
        "\"fast\" appears twice",
    );
    assert_fault(
        "Float)}, test",
        "Float), \"speed\":(type: Int)}, test",
        "\"speed\":(",
        "appears twice",
    );
    assert_fault("    conditions", "<<<<<<< HEAD\n    conditions", "<<<", "merge conflict");
    for number in ["NaN", "inf", "1e39"] {
        assert_fault("Float", &format!("Float, default: {number}"), number, "not a finite");
    }
}

#[test]
fn a_dangling_name_in_a_pack_is_located_with_what_was_meant() {
    assert_fault("Motor.speed", "Motr.speed", "Motr", "did you mean \"Motor\"?");
    assert_fault("> speed", "> sped", "sped", "did you mean \"speed\"?");
}

#[test]
fn a_newer_pack_is_refused_by_its_version() {
    assert_fault("name:", "portals: {}, version: 27, name:", "27", "version 27");
}

#[test]
fn a_pack_over_128_mib_or_in_another_encoding_is_refused() {
    let folder = Folder::with_pack("");
    std::fs::File::create(folder.path(ENTRY)).unwrap().set_len(128 * 1024 * 1024 + 1).unwrap();
    folder.run(CHECK).exits(1).prints("128 MiB");
    folder.write(ENTRY, b"Pack(\n name: \"caf\xe9\")");
    folder.run(CHECK).exits(1).prints("studio.ron:2:12: ").prints("save the file as UTF-8");
}

#[test]
fn no_depth_in_a_pack_crashes() {
    let levels = 2000;
    let packs = [
        edited(PACK, "Motor.speed", &nested("(", "Motor.speed", ")", levels)),
        edited(PACK, "Motor.speed", &nested("-", "Motor.speed", "", levels)),
        edited(PACK, "Motor.speed", &nested("", "Motor.speed", " + 1", levels)),
        edited(PACK, "Float", &nested("List(", "Float", ")", levels)),
        edited(PACK, "Float", &format!("Float, default: {}", nested("[", "", "]", levels))),
    ];
    for pack in packs {
        let ran = Folder::with_pack(&pack).run(CHECK).exits(1).prints("studio.ron:");
        assert!(["deep", "limit", "at most"].iter().any(|it| ran.stdout.contains(it)), "{ran:?}");
    }
}
