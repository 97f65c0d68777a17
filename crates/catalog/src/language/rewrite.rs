//! Renames inside an expression's source, leaving its spacing as it was typed. An expression that
//! does not parse is left alone.

use std::ops::Range;

use super::lexer::{self, Token};
use super::parse;
use super::syntax::{Form, Syntax};
use crate::Rename;

/// Renames a field wherever it stands as a value.
pub(crate) fn rename_word(source: &mut String, old: &str, new: &str) {
    fn find(syntax: &Syntax, old: &str, found: &mut Vec<Range<usize>>) {
        match (&syntax.form, syntax.terms.as_slice()) {
            (Form::Word(word), _) if word == old => found.push(syntax.range.clone()),
            (Form::Each(_, item) | Form::For(item) | Form::During(item), [items, _])
                if item == old =>
            {
                find(items, old, found)
            }
            _ => syntax.terms.iter().for_each(|term| find(term, old, found)),
        }
    }
    replace(source, old, new, |syntax, found| find(syntax, old, found));
}

/// Renames a component, one of its members, or a function.
pub(crate) fn rename_in_expression(source: &mut String, rename: Rename) {
    fn find(syntax: &Syntax, rename: Rename, found: &mut Vec<Range<usize>>) {
        if let (Form::Member(member), [owner, ..]) = (&syntax.form, syntax.terms.as_slice())
            && let Form::Word(named) | Form::Call(named) = &owner.form
        {
            match rename {
                Rename::Component { old, .. } if named == old => found.push(owner.range.clone()),
                Rename::Member { component, old, .. } if named == component && member == old => {
                    found.push(owner.range.end..syntax.range.end);
                }
                _ => {}
            }
        }
        if let (Form::Call(called), Rename::Function { old, .. }) = (&syntax.form, rename)
            && called == old
        {
            found.push(syntax.range.clone());
        }
        syntax.terms.iter().for_each(|term| find(term, rename, found));
    }
    let (Rename::Component { old, new }
    | Rename::Member { old, new, .. }
    | Rename::Function { old, new }) = rename;
    replace(source, old, new, |syntax, found| find(syntax, rename, found));
}

/// Replaces the first word `old` within each range that `find` gathers.
fn replace(
    source: &mut String,
    old: &str,
    new: &str,
    find: impl Fn(&Syntax, &mut Vec<Range<usize>>),
) {
    let (Ok(syntax), Ok(tokens)) = (parse(source), lexer::tokens(source)) else { return };
    let mut found = Vec::new();
    find(&syntax, &mut found);
    let words =
        || tokens.iter().filter(|(token, _)| *token == Token::Word(old)).map(|it| it.1.clone());
    let mut ranges: Vec<_> =
        found.iter().filter_map(|area| words().find(|it| area.contains(&it.start))).collect();
    ranges.sort_by_key(|range| std::cmp::Reverse(range.start));
    ranges.into_iter().for_each(|range| source.replace_range(range, new));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_renamed_but_not_a_function_a_property_or_a_loop_item() {
        let mut source = "min(min,  A.min) < (min) and any(min in l: min > 'min')".to_owned();
        rename_word(&mut source, "min", "low");
        assert_eq!(source, "min(low,  A.min) < (low) and any(min in l: min > 'min')");
    }

    #[test]
    fn components_and_members_are_renamed_where_they_are_read() {
        let mut source = "Body.speed > Body(Body.owner).speed + Car.speed + speed".to_owned();
        rename_in_expression(
            &mut source,
            Rename::Member { component: "Body", old: "speed", new: "pace" },
        );
        rename_in_expression(&mut source, Rename::Component { old: "Body", new: "Hull" });
        assert_eq!(source, "Hull.pace > Hull(Hull.owner).pace + Car.speed + speed");
    }
}
