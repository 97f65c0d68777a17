use gatewright_catalog::Catalog;
use gatewright_model::edit::{Shift, Slot};
use gatewright_model::{EditError, Join, List, Operand, Row, RowId, Target};

/// Rows from a sketch such as `a |!b (c -d)`: `|` is OR, `!` is Invert, `-` is off, a letter is a
/// row with that description, and brackets are a group.
fn list(sketch: &str) -> List {
    fn rows(letters: &mut std::str::Chars) -> Vec<Row> {
        let (mut found, mut next) = (Vec::new(), Row::default());
        while let Some(letter) = letters.next().filter(|letter| *letter != ')') {
            match letter {
                '|' => next.join = Join::Or,
                '!' => next.invert = true,
                '-' => next.active = false,
                '(' => (next.kind, next.rows) = ("group".into(), rows(letters)),
                ' ' => {}
                _ => (next.kind, next.description) = ("bool".into(), letter.into()),
            }
            if !next.is_empty() {
                found.push(std::mem::take(&mut next));
            }
        }
        found
    }
    List::of(rows(&mut sketch.chars()))
}

/// The ids of rows by their letters, and of groups by their number from 1.
fn ids(list: &List, names: &str) -> Vec<RowId> {
    let find = |name: char| match name.to_digit(10) {
        Some(number) => list.all_rows().filter(|row| row.is_group()).nth(number as usize - 1),
        None => list.all_rows().find(|row| row.description.starts_with(name)),
    };
    names.chars().map(|name| find(name).expect("the sketch has it").id).collect()
}

#[track_caller]
fn assert_edit(before: &str, chosen: &str, after: &str, edit: impl Fn(&mut List, &[RowId])) {
    let mut edited = list(before);
    let chosen = ids(&edited, chosen);
    edit(&mut edited, &chosen);
    assert_eq!(edited, list(after), "{before} should become {after}");
}

#[test]
fn rows_move_in_list_order_into_and_out_of_groups() {
    type Place = fn(RowId) -> Slot;
    let cases: [(&str, &str, Place, &str); 7] = [
        ("da", "b", Slot::Before, "(a d b c)"),
        ("b", "d", Slot::After, "a (c) d b"),
        ("a", "1", |group| Slot::End(Some(group)), "(b c a) d"),
        ("1c", "a", |_| Slot::End(None), "a d (b c)"),
        // Onto or into themselves, they stay.
        ("ad", "a", Slot::After, "a (b c) d"),
        ("1", "b", Slot::Before, "a (b c) d"),
        ("1", "1", |group| Slot::End(Some(group)), "a (b c) d"),
    ];
    for (chosen, anchor, slot, after) in cases {
        assert_edit("a (b c) d", chosen, after, |list, chosen| {
            list.move_to(chosen, slot(ids(list, anchor)[0])).unwrap();
        });
    }
}

#[test]
fn only_a_group_takes_rows() {
    let mut list = list("a");
    let inserted = list.insert(Slot::End(Some(ids(&list, "a")[0])), vec![Row::default()]);
    assert!(matches!(inserted, Err(EditError::Refused(_))));
    assert_eq!(list.insert(Slot::After(Row::default().id), vec![]), Err(EditError::Gone));
}

#[test]
fn rows_shift_among_their_siblings_as_far_as_there_is_room() {
    let shift = |way| move |list: &mut List, chosen: &[RowId]| list.shift(chosen, way);
    assert_edit("a b c d", "cd", "a c d b", shift(Shift::Up));
    assert_edit("a b c d", "ac", "a c b d", shift(Shift::Up));
    assert_edit("a b c d", "bd", "a c b d", shift(Shift::Down));
    assert_edit("a (b c) d", "c", "a (b c) d", shift(Shift::Down));
    assert_edit("a (b c) d", "1c", "(b c) a d", shift(Shift::Up));
}

#[test]
fn removing_answers_the_outermost_rows() {
    assert_edit("a (b c) (d e)", "e1b", "a (d)", |edited, chosen| {
        assert_eq!(edited.remove(chosen), list("(b c) e").rows);
    });
}

#[test]
fn a_group_takes_the_place_and_the_connector_of_its_first_row() {
    let group = |list: &mut List, chosen: &[RowId]| {
        list.group(chosen).unwrap();
    };
    assert_edit("a |b c |d", "db", "a |(b |d) c", group);
    assert_edit("a (b c)", "c", "a (b (c))", group);
    assert_edit("a -b |c", "bc", "a |(-b c)", group);
    assert_eq!(list("a").group(&[]), Err(EditError::Gone));
}

#[test]
fn ungrouped_rows_take_over_what_the_group_did() {
    let ungroup = |list: &mut List, chosen: &[RowId]| drop(list.ungroup(chosen[0]).unwrap());
    assert_edit("a |(b c) d", "1", "a |b c d", ungroup);
    assert_edit("a |(-b c)", "1", "a -b |c", ungroup);
    assert_edit("!(a !b |c)", "1", "!a |b !c", ungroup);
    assert_edit("a -(b c)", "1", "a -b -c", ungroup);
    assert_edit("a () b", "1", "a b", ungroup);
    assert_edit("a", "a", "a", ungroup);
}

#[test]
fn ungrouped_rows_keep_the_object_that_they_looked_at() {
    let (mut list, local) = (list("(a b)"), |name: &str| Target::Local(name.into()));
    list.rows[0].target = local("Bell");
    list.rows[0].rows[1].target = local("Gate");
    list.ungroup(list.rows[0].id).unwrap();
    assert_eq!([&list.rows[0].target, &list.rows[1].target], [&local("Bell"), &local("Gate")]);
}

#[test]
fn duplicates_follow_the_last_original_and_have_ids_and_keys_of_their_own() {
    assert_edit("a |(b) c", "1a", "a |(b) a |(b) c", |list, chosen| {
        drop(list.duplicate(chosen).unwrap())
    });

    let mut list = list("(a)");
    list.rows[0].rows[0].key = 9;
    list.duplicate(&ids(&list, "1")).unwrap();
    let (original, copy) = (&list.rows[0].rows[0], &list.rows[1].rows[0]);
    assert!(copy.id != original.id && original.key == 9 && ![0, 9].contains(&copy.key));
}

#[test]
fn a_duplicated_list_follows_its_original() {
    let mut project = crate::support::project(crate::support::TOWER);
    assert_eq!(project.duplicate_list("Near").unwrap(), "Near 2");
    assert!(project.lists.keys().eq(["Near", "Near 2", "Main"]));
    assert_eq!(project.lists[0], project.lists[1]);
    assert_ne!(project.lists[0].rows[0].id, project.lists[1].rows[0].id);
}

#[test]
fn a_new_variant_keeps_the_values_that_fit_it() {
    let stats = Catalog::builtin().condition("stats").unwrap();
    let (value, share) = (stats.check(Some("Value")), stats.check(Some("Value Normalized")));
    let mut row = Row::new("stats", [("stat", "Mana".into()), ("value", 20.0.into())]);
    row.set_check(value, share.unwrap());
    assert_eq!([&row.with["stat"], &row.with["value"]], [&"Mana".into(), &Operand::from(0.5)]);
}

#[test]
fn fields_come_and_go_with_the_field_that_they_depend_on() {
    let mut row = Row::new("angle", []);
    for signed in [true, false] {
        row.set_field("signed", signed.into(), Catalog::builtin());
        assert_eq!(row.with.contains_key("axis"), signed);
    }
}
