use serde_json::json;

use crate::support::{Folder, SAMPLE};

const ASK: [&str; 6] = ["eval", "game.ron", "Notices player", "--target", "Guard", "--why"];

#[test]
fn flips_set_variables_alone_and_reverse_the_result() {
    let folder = Folder::with(SAMPLE);
    let answer = folder.run(&[&ASK[..], &["--json"]].concat()).exits(0).json();
    // The player is 20 m away, and too far from the bell for the alarm to matter.
    assert_eq!(answer["flips"], json!([{"set": {"Sight range": 20.1}}]));
    assert_eq!(answer["why"]["gave_up"], false);
    let set = ["--json", "--set", "Sight range=20.1"];
    assert_eq!(folder.run(&[&ASK[..], &set].concat()).exits(0).json()["result"], true);
}

#[test]
fn people_read_the_deciding_rows_and_changes_of_every_sort() {
    let folder = Folder::with(SAMPLE);
    let text = folder.run(&ASK).exits(0).stdout.clone();
    for words in ["distance was 20 and needs to be under", "set Sight range to 20.1", "move Player"]
    {
        assert!(text.contains(words), "{text}");
    }
}
