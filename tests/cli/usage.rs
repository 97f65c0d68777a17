use std::process::Stdio;

use crate::support::{Folder, Ran, SAMPLE, sample_with_warning};

const READERS: [&[&str]; 7] = [
    &["check", "game.ron"],
    &["eval", "game.ron", "Notices player"],
    &["run", "game.ron", "Intruder"],
    &["test", "game.ron"],
    &["export", "game.ron", "-o", "out.ron"],
    &["fmt", "game.ron"],
    &["catalog", "game.ron"],
];

#[test]
fn help_lists_the_commands_and_version_gives_the_version() {
    let folder = Folder::empty();
    let help = folder.run(&["--help"]).exits(0).prints("gatewright [FILE]");
    READERS.iter().fold(help, |help, arguments| help.prints(&format!("\n  {} ", arguments[0])));
    folder.run(&["--version"]).exits(0).prints(env!("CARGO_PKG_VERSION"));
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::with(SAMPLE);
    folder.run(&["check"]).refuses("<FILE>");
    folder.run(&["eval", "game.ron"]).refuses("<LIST>");
    folder.run(&["export", "game.ron"]).refuses("<OUT>");
    folder.run(&["check", "game.ron", "--jsno"]).refuses("--json");
    folder.run(&["--frobnicate"]).refuses("--frobnicate");
    folder.run(&["chekc", "game.ron"]).refuses("did you mean \"check\"?");
    folder.run(&["game.ron", "check"]).refuses("a command comes before its file");
}

#[cfg(not(feature = "editor"))]
#[test]
fn a_build_without_the_editor_says_so() {
    let folder = Folder::with(SAMPLE);
    folder.run(&[] as &[&str]).refuses("this build has no editor");
    folder.run(&["game.ron"]).refuses("this build has no editor");
}

#[test]
fn every_command_refuses_a_missing_file_a_folder_and_a_broken_file() {
    let (missing, with_folder, broken) =
        (Folder::empty(), Folder::empty(), Folder::with("Project("));
    with_folder.write("game.ron/inside", "");
    for arguments in READERS {
        missing.run(arguments).refuses("game.ron: cannot read the file");
        with_folder.run(arguments).refuses("game.ron: cannot read the file");
        broken.run(arguments).refuses("game.ron:1:9: the file ends too early");
    }
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let folder = Folder::with(sample_with_warning().replace("\"Ammo\", 0", "\"Ammo\", 1"));
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let cases: [(&[&str], i32); 6] = [
        (&["catalog"], 0),
        (&["--help"], 0),
        (&["eval", "game.ron", "Notices player", "--json"], 0),
        (&["check", "game.ron", "--deny-warnings"], 1),
        (&["test", "game.ron"], 1),
        (&["check", "absent.ron"], 2),
    ];
    for (arguments, status) in cases {
        let mut command = folder.command(arguments);
        command.stdout(closed()).stderr(closed());
        Ran::from(command).exits(status);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn paths_need_not_be_utf8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let (folder, word) = (Folder::empty(), OsStr::new);
    let (project, out) = (OsStr::from_bytes(b"caf\xe9.ron"), OsStr::from_bytes(b"\xff.ron"));
    folder.write(project, sample_with_warning());
    let problems = folder.run(&[word("check"), project, word("--json")]).exits(0).json();
    assert_eq!(problems["problems"][0]["file"], "caf\u{fffd}.ron");
    folder.run(&[word("export"), project, word("-o"), out]).exits(0);
    assert!(folder.path(out).is_file());
}
