//! Checks packs and gathers them into a catalog. Whatever has a fault is reported and left out.

mod components;
mod fields;
mod kind_parts;
mod kinds;

use std::fmt;

use crate::catalog::Function;
use crate::language::{self, Checker, ExpressionError, is_identifier};
use crate::pack::{self, NameSet, Owner};
use crate::{Catalog, Pack, RowSort, builtin, builtin_packs, did_you_mean};

/// A fault in a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackProblem {
    pub pack: String,
    pub section: Section,
    /// The name of the component, kind or other entry that has the fault.
    pub entry: String,
    /// The part of that entry, such as `test` or `field "speed"`.
    pub part: String,
    /// The faulty expression, and the byte range of the fault in it.
    pub expression: Option<(String, std::ops::Range<usize>)>,
    pub message: String,
}

/// A part of a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Head,
    Names,
    Components,
    Functions,
    Conditions,
    Actions,
    Owners,
}

impl Section {
    /// The field of the pack file that holds it.
    pub fn field(self) -> &'static str {
        match self {
            Self::Head => "name",
            Self::Names => "names",
            Self::Components => "components",
            Self::Functions => "functions",
            Self::Conditions => "conditions",
            Self::Actions => "actions",
            Self::Owners => "owners",
        }
    }
}

impl fmt::Display for PackProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.entry)?;
        if !self.part.is_empty() {
            write!(f, ", {}", self.part)?;
        }
        if let Some((source, range)) = &self.expression {
            write!(f, ", at character {}", source[..range.start].chars().count() + 1)?;
        }
        write!(f, ": {}", self.message)
    }
}

/// A fault, before it is known which entry has it.
#[derive(Debug, Default)]
struct Fault {
    part: String,
    expression: Option<(String, std::ops::Range<usize>)>,
    message: String,
}

impl Fault {
    fn new(part: impl Into<String>, message: impl Into<String>) -> Self {
        Self { part: part.into(), expression: None, message: message.into() }
    }

    fn in_expression(part: &str, source: &str, error: ExpressionError) -> Self {
        Self {
            expression: Some((source.to_owned(), error.range)),
            ..Self::new(part, error.message)
        }
    }
}

/// Whether a pack ships with the program, which alone lets it use bare ids and native answers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Builtin,
    Studio,
}

impl Catalog {
    /// Gathers `core`, the named built-in packs with those that they need, and a studio's own.
    pub fn new<'a>(
        builtin_names: impl IntoIterator<Item = &'a str>,
        own_packs: impl IntoIterator<Item = &'a Pack>,
    ) -> Self {
        let own_packs: Vec<_> = own_packs.into_iter().collect();
        let needed = own_packs.iter().flat_map(|pack| pack.needs.iter().map(String::as_str));
        let builtins = builtin::with_needs(builtin_names.into_iter().chain(needed));

        let mut catalog = Self::default();
        catalog.packs.extend(builtins.iter().map(|pack| pack.name.clone()));
        let mut packs: Vec<_> = builtins.into_iter().map(|pack| (pack, Origin::Builtin)).collect();
        for pack in own_packs {
            let admitted = catalog.admit(pack);
            if catalog.report(pack, Section::Head, &pack.name, admitted) {
                packs.push((pack, Origin::Studio));
            }
        }
        // Section by section, so that a studio's packs can use one another in any order.
        packs.iter().for_each(|(pack, _)| catalog.add_names(pack));
        packs.iter().for_each(|(pack, origin)| catalog.add_components(pack, *origin));
        packs.iter().for_each(|(pack, _)| catalog.check_inverses(pack));
        packs.iter().for_each(|(pack, _)| catalog.add_functions(pack));
        packs.iter().for_each(|(pack, _)| catalog.add_requirements(pack));
        for sort in RowSort::ALL {
            packs.iter().for_each(|(pack, origin)| catalog.add_kinds(pack, sort, *origin));
        }
        packs.iter().for_each(|(pack, origin)| catalog.add_owners(pack, *origin));
        catalog
    }

    /// Records a fault, and returns whether there was none.
    fn report(
        &mut self,
        pack: &Pack,
        section: Section,
        entry: &str,
        outcome: Result<(), Fault>,
    ) -> bool {
        let Err(Fault { part, expression, message }) = outcome else { return true };
        let (pack, entry) = (pack.name.clone(), entry.to_owned());
        self.problems.push(PackProblem { pack, section, entry, part, expression, message });
        false
    }

    fn admit(&mut self, pack: &Pack) -> Result<(), Fault> {
        let builtin_names = || builtin_packs().iter().map(|pack| pack.name.as_str());
        if pack.name.is_empty() || pack.name.contains('/') {
            return Err(Fault::new("", "a pack needs a name without a slash"));
        }
        if self.packs.contains(&pack.name) || builtin_names().any(|name| name == pack.name) {
            return Err(Fault::new("", "another pack has this name"));
        }
        if let Some(name) = pack.needs.iter().find(|it| !builtin_names().any(|name| name == *it)) {
            let hint = did_you_mean(name, builtin_names());
            return Err(Fault::new("needs", format!("there is no built-in pack \"{name}\"{hint}")));
        }
        self.packs.push(pack.name.clone());
        Ok(())
    }

    fn add_names(&mut self, pack: &Pack) {
        for (name, set) in &pack.names {
            let added = self.add_name_set(name, set);
            self.report(pack, Section::Names, name, added);
        }
    }

    fn add_name_set(&mut self, name: &str, set: &NameSet) -> Result<(), Fault> {
        if let Some(stray) = set.numbers.keys().find(|it| !set.values.contains(it)) {
            return Err(Fault::new("numbers", format!("\"{stray}\" is not among its values")));
        }
        match self.name_sets.get_mut(name) {
            None => drop(self.name_sets.insert(name.to_owned(), set.clone())),
            Some(known) if known.closed || set.closed => {
                return Err(Fault::new(
                    "",
                    "another pack has this set, and one of the two is closed",
                ));
            }
            Some(known) => {
                known.values.retain(|value| !set.values.contains(value));
                known.values.extend(set.values.iter().cloned());
                known.numbers.extend(set.numbers.clone());
            }
        }
        Ok(())
    }

    fn add_functions(&mut self, pack: &Pack) {
        for (name, function) in &pack.functions {
            let added = self.add_function(name, function);
            self.report(pack, Section::Functions, name, added);
        }
    }

    /// A function sees only those declared before it, so none can call itself.
    fn add_function(&mut self, name: &str, function: &pack::Function) -> Result<(), Fault> {
        check_identifier(name)?;
        if self.functions.contains_key(name) || language::is_reserved(name) {
            return Err(Fault::new("", "another function has this name"));
        }
        for (parameter, value_type) in &function.parameters {
            let part = format!("parameter \"{parameter}\"");
            self.check_type(value_type).map_err(|message| Fault::new(part, message))?;
        }
        let in_body = |error| Fault::in_expression("body", &function.body, error);
        let body = language::parse(&function.body).map_err(in_body)?;
        let parameters =
            function.parameters.iter().map(|(name, value_type)| (name.as_str(), value_type));
        Checker::with_placeholders(self, parameters).check_any(&body).map_err(in_body)?;
        let (parameters, position) = (function.parameters.clone(), self.functions.len());
        self.functions.insert(name.to_owned(), Function { parameters, body, position });
        Ok(())
    }

    fn add_owners(&mut self, pack: &Pack, origin: Origin) {
        for (name, owner) in &pack.owners {
            let added = self.add_owner(qualified(pack, name, origin), owner);
            self.report(pack, Section::Owners, name, added);
        }
    }

    fn add_owner(&mut self, id: String, owner: &Owner) -> Result<(), Fault> {
        if let Some(name) = owner.components.iter().find(|it| !self.components.contains_key(*it)) {
            let hint = did_you_mean(name, self.components.keys());
            return Err(Fault::new(
                "components",
                format!("there is no component \"{name}\"{hint}"),
            ));
        }
        match self.owners.insert(id, owner.clone()) {
            Some(_) => Err(Fault::new("", "another owner has this id")),
            None => Ok(()),
        }
    }
}

fn qualified(pack: &Pack, name: &str, origin: Origin) -> String {
    match origin {
        Origin::Builtin => name.to_owned(),
        Origin::Studio => format!("{}/{name}", pack.name),
    }
}

fn check_identifier(name: &str) -> Result<(), Fault> {
    if is_identifier(name) {
        return Ok(());
    }
    let rule =
        "use letters, digits and _, start with a letter, and avoid words such as \"and\" or \"if\"";
    Err(Fault::new("", format!("tests cannot refer to \"{name}\"; {rule}")))
}
