//! Short ways to write exports.

use std::sync::Arc;

use gatewright_runtime::export::{
    Binding, Check, Expr, Join, List, Quantifier, Row, Search, Target,
};
use gatewright_runtime::{Compare, Export, Type};

/// The list that tests evaluate.
pub const MAIN: &str = "Main";

pub fn export(lists: impl IntoIterator<Item = List>) -> Export {
    let mut export = Export::default();
    export.lists = lists.into_iter().map(Arc::new).collect();
    export
}

pub fn main_list(rows: Vec<Row>) -> Export {
    export([List::new(MAIN, rows)])
}

pub fn single(expr: Expr) -> Export {
    main_list(vec![test(expr)])
}

pub fn test(expr: Expr) -> Row {
    Row::new(Check::Test(expr))
}

pub fn constant(value: bool) -> Row {
    test(Expr::Bool(value))
}

pub fn group(rows: Vec<Row>) -> Row {
    Row::new(Check::Group(rows))
}

pub fn uses(name: &str, arguments: Vec<Binding>) -> Row {
    Row::new(Check::List { name: name.to_owned(), arguments })
}

pub fn binding(name: &str, value: Expr) -> Binding {
    Binding { name: name.to_owned(), value }
}

pub fn expr(text: &str) -> Expr {
    ron::from_str(text).expect("an expression")
}

pub fn read(property: &str, value_type: Type, keys: Vec<Expr>, of: Expr, search: Search) -> Expr {
    Expr::Read { property: property.to_owned(), value_type, keys, of: Box::new(of), search }
}

pub fn health(search: Search) -> Expr {
    read("Stats.value", Type::Float, vec![Expr::Name("Health".into())], Expr::Target, search)
}

pub fn health_is(compare: Compare, value: f32) -> Expr {
    Expr::compare(health(Search::Hierarchy), compare, Expr::Float(value))
}

pub fn each(quantifier: Quantifier, of: Expr, test: Expr) -> Expr {
    Expr::Each { quantifier, item: "it".into(), of: Box::new(of), test: Box::new(test) }
}

pub trait RowOptions: Sized {
    fn with(self, change: impl FnOnce(&mut Row)) -> Row;

    fn or(self) -> Row {
        self.with(|row| row.join = Join::Or)
    }
    fn inverted(self) -> Row {
        self.with(|row| row.invert = true)
    }
    fn off(self) -> Row {
        self.with(|row| row.active = false)
    }
    fn on_object(self, name: &str) -> Row {
        self.with(|row| row.target = Target::Local(name.to_owned()))
    }
    fn logged_as(self, title: &str) -> Row {
        self.with(|row| (row.debug, row.title) = (true, title.to_owned()))
    }
}

impl RowOptions for Row {
    fn with(mut self, change: impl FnOnce(&mut Row)) -> Row {
        change(&mut self);
        self
    }
}
