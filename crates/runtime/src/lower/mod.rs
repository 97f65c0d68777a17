//! Checks an export and turns it into [`node`](crate::node)s. Nothing here depends on the game.

mod expr;
mod rows;
mod symbols;

use std::collections::{HashMap, HashSet};

pub(crate) use symbols::Symbols;

use crate::export::{self, Export};
use crate::node::Row;
use crate::{LoadError, Type, limits};

/// A named list, ready to be walked.
#[derive(Clone, Debug)]
pub(crate) struct List {
    pub name: String,
    pub rows: Vec<Row>,
    pub has_debug_rows: bool,
    /// Each list with Chance rows that one evaluation evaluates, by name hash, and how often.
    pub drawing_lists: Vec<(u64, u64)>,
}

/// What is wrong at the place being lowered.
type Lowering<T> = Result<T, String>;

struct Lowerer<'a> {
    lists: HashMap<&'a str, &'a export::List>,
    symbols: Symbols,
    terms: usize,
    root: Root<'a>,
}

/// The progress through one named list, with the lists it uses.
#[derive(Default)]
struct Root<'a> {
    /// The lists being written out, outermost first.
    open_lists: Vec<OpenList<'a>>,
    /// The item names and types of the enclosing loops.
    loops: Vec<(String, Type)>,
    uses: HashMap<&'a str, u64>,
    drawing: Vec<&'a str>,
    used_rows: usize,
    depth: usize,
    has_debug_rows: bool,
}

struct OpenList<'a> {
    name: &'a str,
    earlier_uses: u64,
    /// The row being lowered, as an index for each level of groups.
    position: Vec<usize>,
    /// Identifies that row's next Chance test.
    next_draw: u64,
}

pub(crate) fn lower(export: &Export) -> Result<(Symbols, Vec<List>), LoadError> {
    if export.version != export::VERSION {
        return Err(LoadError::Version(export.version));
    }
    let mut lowerer = Lowerer {
        lists: HashMap::new(),
        symbols: Symbols::declare(&export.variables)?,
        terms: 0,
        root: Root::default(),
    };
    for list in &export.lists {
        if lowerer.lists.insert(&list.name, list).is_some() {
            return Err(invalid(format!("list \"{}\"", list.name), "the name is used twice"));
        }
        check_parameters(list)?;
    }
    let lists = export.lists.iter().map(|list| lowerer.named_list(list));
    let lists = lists.collect::<Result<_, _>>()?;
    Ok((lowerer.symbols, lists))
}

fn check_parameters(list: &export::List) -> Result<(), LoadError> {
    let mut names = HashSet::new();
    for export::Binding { name, value } in &list.parameters {
        let place = || format!("list \"{}\", parameter \"{name}\"", list.name);
        symbols::constant_type(value).map_err(|cause| invalid(place(), cause))?;
        if !names.insert(name) {
            return Err(invalid(place(), "the name is used twice"));
        }
    }
    Ok(())
}

fn invalid(place: String, cause: impl Into<String>) -> LoadError {
    LoadError::Invalid { place, cause: cause.into() }
}

impl<'a> Lowerer<'a> {
    fn named_list(&mut self, list: &'a export::List) -> Result<List, LoadError> {
        self.root = Root::default();
        let rows = self
            .used_list(&list.name, &export::Expr::DynamicTarget, Vec::new())
            .map_err(|cause| invalid(self.place(&list.name), cause))?;
        let uses = |name: &&str| {
            (crate::Name::new(name).bits(), self.root.uses.get(name).copied().unwrap_or(1))
        };
        Ok(List {
            name: list.name.clone(),
            rows,
            has_debug_rows: self.root.has_debug_rows,
            drawing_lists: self.root.drawing.iter().map(uses).collect(),
        })
    }

    /// Names the row at which lowering stopped.
    fn place(&self, root: &str) -> String {
        let Some(list) = self.root.open_lists.last().filter(|it| !it.position.is_empty()) else {
            return format!("list \"{root}\"");
        };
        let numbers: Vec<_> = list.position.iter().map(|index| (index + 1).to_string()).collect();
        format!("list \"{}\", row {}", list.name, numbers.join("."))
    }

    /// Lowers one row or term, within the limits on size and depth.
    fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowering<T>) -> Lowering<T> {
        self.terms += 1;
        self.root.depth += 1;
        self.check_size()?;
        within(self.root.depth, limits::TOTAL_DEPTH, "levels of groups, lists and terms")?;
        let lowered = lower(self)?;
        self.root.depth -= 1;
        Ok(lowered)
    }

    fn check_size(&self) -> Lowering<()> {
        within(self.terms, limits::PROGRAM_TERMS, "rows and terms in the export")
    }
}

fn within(count: usize, limit: usize, what: &str) -> Lowering<()> {
    if count > limit { Err(format!("over the limit of {limit} {what}")) } else { Ok(()) }
}
