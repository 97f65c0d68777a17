//! A recording needs no project, so it is held to what its game was seen to do.

use std::process::Command;

use crate::version_1;

fn replay(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gatewright"));
    let output =
        command.current_dir(version_1("recordings")).arg("replay").args(arguments).output();
    let output = output.expect("the program starts");
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).expect("it is UTF-8")
}

/// Each trace is what `run --all --json` printed as it made the recording.
#[test]
fn recordings_play_as_their_runs_did() {
    for name in ["guard", "shield-parry", "trap-room"] {
        let trace = replay(&[&format!("{name}.gwrec"), "--all", "--json"]);
        assert_eq!(trace, crate::text_of(&format!("recordings/{name}.jsonl")), "{name}");
    }
}
