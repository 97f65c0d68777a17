use std::sync::Arc;

use gatewright_analysis::Analyser;
use gatewright_catalog::Type;
use gatewright_compiler::Compiler;
use gatewright_model::{Project, Variable};

use crate::support::*;

#[test]
fn an_edit_reanalyses_what_it_touched_and_the_users_of_that() {
    let (inner, user) = (list(&[flag("A")]), list(&[uses("Inner"), flag("B"), flag("A")]));
    let other = list(&[flag("C")]);
    let mut project =
        project(&format!(r#"lists: {{"Inner": {inner}, "User": {user}, "Other": {other}}}"#));
    let catalog = Arc::new(project.catalog());
    let (mut compiler, mut analyser) = (Compiler::default(), Analyser::default());
    let mut redone = |project: &Project| {
        let found = analyser.analyse(project, &catalog, &compiler.compile(project, &catalog));
        assert_eq!(found.warnings, report(project).warnings);
        found.analysed.iter().map(|it| it.name()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(redone(&project), "Inner, User, Other");
    project.list_mut("Inner").unwrap().rows[0].invert = true;
    assert_eq!(redone(&project), "Inner, User");
    project.variables.add("New", Variable::blank(Type::Int));
    assert_eq!(redone(&project), "");
    project.list_mut("Other").unwrap().rows.clear();
    assert_eq!(redone(&project), "Other");
}
