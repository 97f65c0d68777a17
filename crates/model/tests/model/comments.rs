//! Comments stay with what they are about when a file is rewritten.

use std::sync::Arc;

use gatewright_model::{Project, Row};

use crate::support::{Folder, TOWER, prepare};

const NOTED: &str = r#"// Top
Project( // Opening
    version: 1,
    variables: {
        // In metres
        "Range": 2.0, // Tuned
        /* More
           to come */
    },
    lists: {
        // The gate
        "Open": (rows: [ // All of them
            // First
            (kind: "bool", with: {"a": true, "b": true}),
            (kind: "int", with: {"a": 1, "compare": "Less", "b": 2}), // Second
        ]), // Done
    },
) // Closing
// End
"#;

/// The text after an edit and a save, and the lines of the comments that it warned of.
fn saved(text: &str, edit: impl FnOnce(&mut Project)) -> (String, Vec<usize>) {
    let folder = Folder::with(&[("a.ron", text)]);
    let (mut document, stored) = folder.open("a.ron");
    let edited = document.edit("Edit", |project, _| {
        edit(project);
        Ok(())
    });
    edited.expect("the edit is made");
    let save = prepare(&document, stored.path(), &stored).expect("the save is prepared");
    let lost = save.lost_comments().iter().map(|(_, at)| at.line).collect();
    save.write().expect("it saves");
    (folder.read("a.ron"), lost)
}

fn rows(project: &mut Project) -> &mut Vec<Row> {
    &mut Arc::make_mut(&mut project.lists["Open"]).rows
}

#[test]
fn a_changed_number_or_name_changes_nothing_else() {
    let number = saved(NOTED, |it| it.variables["Range"].value = 3.0.into());
    assert_eq!(number, (NOTED.replace("2.0", "3.0"), vec![]));
    let name = saved(NOTED, |it| it.lists.rename("Open", "Shut"));
    assert_eq!(name, (NOTED.replace("\"Open\"", "\"Shut\""), vec![]));
}

#[test]
fn comments_follow_rows_that_are_moved_and_edited() {
    let (text, lost) = saved(NOTED, |project| {
        rows(project).reverse();
        rows(project)[0].invert = true;
        rows(project).insert(1, Row::default());
    });
    let expected = r#"[ // All of them
            (kind: "int", with: {"a": 1, "compare": "Less", "b": 2}, invert: true), // Second
            (),
            // First
            (kind: "bool""#;
    assert!(text.contains(expected) && lost.is_empty(), "{text}");
}

#[test]
fn the_comment_of_a_deleted_row_is_told_and_goes_to_no_other() {
    let (text, lost) = saved(NOTED, |project| _ = rows(project).remove(0));
    assert!(!text.contains("First") && text.contains("2}), // Second"), "{text}");
    assert_eq!(lost, [13]);
}

#[test]
fn comments_between_any_tokens_are_kept_once_and_then_stay_put() {
    let numbered = TOWER.split_inclusive([',', '\n']).enumerate().map(|(index, piece)| {
        if piece.ends_with('\n') {
            format!("{} // {index}.\n", piece.trim_end())
        } else {
            piece.to_owned()
        }
    });
    let text = numbered.collect::<String>().replace("with: {", "with: /* inside */ {");
    let (first, lost) = saved(&text, |it| it.name = "One".into());
    assert_eq!(lost, []);
    for mark in ["//", "/* inside */"] {
        assert_eq!(first.matches(mark).count(), text.matches(mark).count());
    }
    assert_eq!(saved(&first, |it| it.name = "Two".into()).0, first.replace("\"One\"", "\"Two\""));
}
