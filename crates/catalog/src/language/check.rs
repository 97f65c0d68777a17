//! Gives syntax its types, and turns it into an expression for the runtime.

use std::ops::Range;

use gatewright_runtime::export::{Expr, Function, Quantifier, Search};
use gatewright_runtime::{Compare, Vector, limits};
use indexmap::IndexMap;

use super::formula::InFormula;
use super::syntax::{Form, Syntax};
use super::{Checked, Mentioned, error};
use crate::{Argument, Catalog, Field, Literal, Type, did_you_mean};

/// Leaves room, under the runtime's limit, for what a row puts into its fields.
const MAX_DEPTH: usize = limits::TEST_DEPTH - 16;

pub(super) const WORDS: &[(&str, Expr, Type)] = &[
    ("target", Expr::Target, Type::Object),
    ("dynamic_target", Expr::DynamicTarget, Type::Object),
    ("self", Expr::Owner, Type::Object),
    ("sender", Expr::Sender, Type::Object),
    ("none", Expr::NoObject, Type::Object),
    ("up", Expr::Vector(Vector::UP), Type::Vector),
    ("forward", Expr::Vector(Vector::FORWARD), Type::Vector),
    ("right", Expr::Vector(Vector::RIGHT), Type::Vector),
];

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub expr: Expr,
    pub value_type: Type,
    pub range: Range<usize>,
}

/// A word that stands for a field, a function's parameter or a loop's item.
pub(super) type Local<'a> = (&'a str, Argument, Type);

pub(crate) struct Checker<'a> {
    pub(super) catalog: &'a Catalog,
    /// The innermost comes last.
    pub(super) locals: Vec<Local<'a>>,
    pub(super) search: Search,
    /// How many of the packs' functions it sees. A body sees only those declared before it.
    pub(super) visible_functions: usize,
    /// The expressions of the steps that have been checked.
    pub(super) in_steps: Vec<Expr>,
    /// The signals that those steps send.
    pub(super) sent: Vec<super::SentSignal>,
    /// While a body is tried without a row, the fields that its parameters stand for.
    pub(super) fields: Option<&'a IndexMap<String, Field>>,
    /// Set while it checks the text of a formula itself.
    pub(super) formula: Option<InFormula<'a>>,
    /// The number of the next random term.
    pub(super) next_random: u32,
    /// The names of the enclosing loops' items, which a function's own loops must not hide.
    open_items: Vec<String>,
    terms: usize,
    depth: usize,
}

impl<'a> Checker<'a> {
    pub fn new(catalog: &'a Catalog, locals: impl Iterator<Item = Local<'a>>) -> Self {
        let locals = locals.collect();
        Self {
            catalog,
            locals,
            search: Search::Hierarchy,
            visible_functions: catalog.functions.len(),
            in_steps: Vec::new(),
            sent: Vec::new(),
            fields: None,
            formula: None,
            next_random: 0,
            open_items: Vec::new(),
            terms: 0,
            depth: 0,
        }
    }

    /// Hides the functions of the packs from this one on.
    pub fn seeing(self, visible_functions: usize) -> Self {
        Self { visible_functions, ..self }
    }

    /// A checker for when only the types of the fields are known.
    pub fn with_placeholders(
        catalog: &'a Catalog,
        fields: impl Iterator<Item = (&'a str, &'a Type)>,
    ) -> Self {
        let locals = fields.map(|(name, value_type)| {
            let placeholder = match value_type {
                Type::Compare => Argument::Compare(Compare::Less),
                Type::ConditionList => Argument::List(name.to_owned()),
                _ => Argument::Value(Expr::Parameter(name.to_owned())),
            };
            (name, placeholder, value_type.clone())
        });
        Self::new(catalog, locals)
    }

    pub fn check(mut self, syntax: &'a Syntax, wanted: &Type) -> Checked<Expr> {
        self.whole(syntax, wanted)
    }

    pub(super) fn whole(&mut self, syntax: &'a Syntax, wanted: &Type) -> Checked<Expr> {
        let term = self.labelled(syntax, Self::term)?;
        let expr = if *wanted == Type::Any { term.expr } else { self.convert(term, wanted)? };
        if expr.depth() > limits::TEST_DEPTH {
            return error(
                &syntax.range,
                format!("this nests more than {} levels deep", limits::TEST_DEPTH),
            );
        }
        if nests_loops(&expr, limits::LOOPS + 1) {
            return too_many_loops(&syntax.range);
        }
        Ok(expr)
    }

    pub fn check_any(mut self, syntax: &'a Syntax) -> Checked<()> {
        self.term(syntax).map(drop)
    }

    pub(super) fn typed(&mut self, syntax: &'a Syntax, wanted: &Type) -> Checked<Expr> {
        let term = self.term(syntax)?;
        self.convert(term, wanted)
    }

    pub(super) fn term(&mut self, syntax: &'a Syntax) -> Checked<Term> {
        self.depth += 1;
        self.spend(1, &syntax.range)?;
        let (expr, value_type) = self.untracked_term(syntax)?;
        self.depth -= 1;
        let term = Term { expr, value_type, range: syntax.range.clone() };
        self.note_part(syntax, &term);
        Ok(term)
    }

    /// Functions are written out where they are called, so a short source can grow without bound.
    pub(super) fn spend(&mut self, terms: usize, range: &Range<usize>) -> Checked<()> {
        self.terms += terms;
        if self.terms > limits::TEST_TERMS || self.depth > MAX_DEPTH {
            let limit = format!("{} terms or {MAX_DEPTH} levels", limits::TEST_TERMS);
            return error(range, format!("written out, this is over the limit of {limit}"));
        }
        Ok(())
    }

    fn untracked_term(&mut self, syntax: &'a Syntax) -> Checked<(Expr, Type)> {
        let truth = |expr| (expr, Type::Bool);
        match (&syntax.form, syntax.terms.as_slice()) {
            (Form::Constant(constant), _) => self.constant(constant, &syntax.range),
            (Form::Word(word), _) => self.word(word, &syntax.range),
            (Form::Quoted(name), _) => self.project_name(name, &syntax.range),
            (Form::List, items) => self.list(items, &syntax.range),
            (Form::Call(name), _) => self.call(name, syntax),
            (Form::Member(name), [owner, keys @ ..]) => {
                self.member(owner, name, keys, &syntax.range)
            }
            (Form::QuotedMember(name), [owner]) => {
                let owner = self.typed(owner, &Type::Object)?;
                self.variable_of(owner, name, &syntax.range)
            }
            (Form::Arithmetic(function), _) => self.native(*function, "this operator", syntax),
            (Form::Compare(compare), [left, right]) => {
                self.comparison(left, *compare, right).map(truth)
            }
            (Form::In, [item, items]) => self.membership(item, items).map(truth),
            (Form::Not, [term]) => {
                self.typed(term, &Type::Bool).map(|it| truth(Expr::Not(it.into())))
            }
            (Form::And, terms) => self.conditions(terms).map(Expr::And).map(truth),
            (Form::Or, terms) => self.conditions(terms).map(Expr::Or).map(truth),
            (Form::If, [condition, then, otherwise]) => self.choice(condition, then, otherwise),
            (Form::Each(quantifier, item), [items, test]) => {
                self.each(*quantifier, item, items, test)
            }
            (Form::During(_), _) => {
                error(&syntax.range, "during is a step of an action, and has no value")
            }
            (Form::For(_), _) => {
                error(&syntax.range, "for is a step of an action, and has no value")
            }
            _ => error(&syntax.range, "this is incomplete"),
        }
    }

    fn constant(&self, constant: &Literal, range: &Range<usize>) -> Checked<(Expr, Type)> {
        let typed = constant.plain_type().and_then(|it| Some((constant.expression(&it)?, it)));
        typed.map_or_else(|| error(range, "this is not a single value"), Ok)
    }

    pub(super) fn local(&self, word: &str) -> Option<&Local<'a>> {
        self.locals.iter().rfind(|(name, ..)| *name == word)
    }

    fn word(&mut self, word: &str, range: &Range<usize>) -> Checked<(Expr, Type)> {
        match self.local(word).cloned() {
            Some((_, Argument::Value(expr), value_type)) => {
                self.spend(expr.size(), range).map(|()| (expr, value_type))
            }
            Some((_, Argument::Compare(_), _)) => {
                error(range, format!("use a comparison as in compare(a, {word}, b)"))
            }
            Some((_, Argument::List(_), _)) => {
                error(range, format!("use a list as in passes({word}, object)"))
            }
            None => match WORDS.iter().find(|(name, ..)| *name == word) {
                Some((_, expr, value_type)) => Ok((expr.clone(), value_type.clone())),
                None if self.formula.is_some() => self.project_name(word, range),
                None => error(range, self.unknown_word(word)),
            },
        }
    }

    pub(super) fn unknown_word(&self, word: &str) -> String {
        if self.catalog.components.contains_key(word) {
            return format!("{word} is a component; name one of its properties, as in {word}.name");
        }
        let known = self.locals.iter().map(|it| it.0).chain(WORDS.iter().map(|it| it.0));
        let known = known.chain(self.catalog.components.keys().map(String::as_str));
        format!("there is no field or component \"{word}\"{}", did_you_mean(word, known))
    }

    fn conditions(&mut self, terms: &'a [Syntax]) -> Checked<Vec<Expr>> {
        terms.iter().map(|term| self.typed(term, &Type::Bool)).collect()
    }

    fn list(&mut self, items: &'a [Syntax], range: &Range<usize>) -> Checked<(Expr, Type)> {
        let items: Vec<_> = items.iter().map(|item| self.single(item)).collect::<Checked<_>>()?;
        let Some(item_type) = items.iter().map(|it| &it.value_type).reduce(wider).cloned() else {
            return error(range, "a list needs at least one item");
        };
        let items = items.into_iter().map(|item| self.convert(item, &item_type));
        Ok((
            Expr::List(item_type.runtime(), items.collect::<Checked<_>>()?),
            Type::list_of(item_type),
        ))
    }

    pub(super) fn single(&mut self, syntax: &'a Syntax) -> Checked<Term> {
        match self.term(syntax)? {
            Term { value_type: Type::List(_), range, .. } => {
                error(&range, "this is a list; test its items with any, all, count or in")
            }
            term => Ok(term),
        }
    }

    /// Checks a list, and tells the type of its items.
    pub(super) fn items(&mut self, syntax: &'a Syntax) -> Checked<(Expr, Type)> {
        match self.term(syntax)? {
            Term { expr, value_type: Type::List(item), .. } => Ok((expr, *item)),
            term => error(
                &term.range,
                format!("expected a list, found {}", term.value_type.with_article()),
            ),
        }
    }

    /// Checks two terms that have to be of one type.
    pub(super) fn pair(
        &mut self,
        first: &'a Syntax,
        second: &'a Syntax,
    ) -> Checked<(Expr, Expr, Type)> {
        let (first, second) =
            (self.labelled(first, Self::single)?, self.labelled(second, Self::single)?);
        let value_type = wider(&first.value_type, &second.value_type).clone();
        Ok((self.convert(first, &value_type)?, self.convert(second, &value_type)?, value_type))
    }

    pub(super) fn comparison(
        &mut self,
        left: &'a Syntax,
        compare: Compare,
        right: &'a Syntax,
    ) -> Checked<Expr> {
        let (left_expr, right_expr, value_type) = self.pair(left, right)?;
        if compare.needs_order() && !matches!(value_type, Type::Int | Type::Float) {
            let found = value_type.with_article();
            return error(&left.range, format!("only numbers have an order, and this is {found}"));
        }
        Ok(match (left_expr, right_expr) {
            // No object is a missing value, with which a comparison could never pass.
            (object, Expr::NoObject) | (Expr::NoObject, object) if self.formula.is_some() => {
                let exists = Expr::Exists(Box::new(object));
                if compare == Compare::Equal { Expr::Not(Box::new(exists)) } else { exists }
            }
            (left, right) => Expr::compare(left, compare, right),
        })
    }

    fn membership(&mut self, wanted: &'a Syntax, items: &'a Syntax) -> Checked<Expr> {
        let wanted = self.single(wanted)?;
        let (mut of, mut item_type) = self.items(items)?;
        // In `mode in ['Attack', 'Dodge']` the texts are names.
        if let (Type::Name(_), Form::List) = (&wanted.value_type, &items.form) {
            item_type = wanted.value_type.clone();
            of = self.typed(items, &Type::list_of(item_type.clone()))?;
        }
        let item = self.fresh_item("item");
        let test = Expr::compare(
            self.convert(wanted, &item_type)?,
            Compare::Equal,
            Expr::Item(item.clone()),
        );
        Ok(Expr::Each { quantifier: Quantifier::Any, item, of: of.into(), test: test.into() })
    }

    fn choice(
        &mut self,
        condition: &'a Syntax,
        then: &'a Syntax,
        otherwise: &'a Syntax,
    ) -> Checked<(Expr, Type)> {
        let condition = self.typed(condition, &Type::Bool)?;
        let (then, otherwise, value_type) = self.pair(then, otherwise)?;
        Ok((Expr::If(condition.into(), then.into(), otherwise.into()), value_type))
    }

    fn summand(&mut self, syntax: &'a Syntax) -> Checked<(Expr, Type)> {
        match self.single(syntax)? {
            Term { expr, value_type: it @ (Type::Int | Type::Float | Type::Vector), .. } => {
                Ok((expr, it))
            }
            Term { range, .. } => error(&range, "only numbers and vectors have a sum"),
        }
    }

    fn each(
        &mut self,
        quantifier: Quantifier,
        word: &'a str,
        items: &'a Syntax,
        test: &'a Syntax,
    ) -> Checked<(Expr, Type)> {
        let (item, of, (test, result)) = self.in_loop(word, items, |this| match quantifier {
            Quantifier::Sum => this.summand(test),
            Quantifier::Count => Ok((this.typed(test, &Type::Bool)?, Type::Int)),
            Quantifier::Lowest | Quantifier::Highest => {
                if this.locals.last().is_some_and(|item| item.2 != Type::Object) {
                    return error(&items.range, "expected a list of objects");
                }
                Ok((this.typed(test, &Type::Float)?, Type::Object))
            }
            _ => Ok((this.typed(test, &Type::Bool)?, Type::Bool)),
        })?;
        Ok((Expr::Each { quantifier, item, of: of.into(), test: test.into() }, result))
    }

    /// Checks what is inside a loop. Returns the item's name and the items too.
    pub(super) fn in_loop<T>(
        &mut self,
        word: &'a str,
        items: &'a Syntax,
        inside: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(String, Expr, T)> {
        let (of, item_type) = self.items(items)?;
        self.with_item(word, item_type, &items.range, inside)
            .map(|(item, inside)| (item, of, inside))
    }

    /// Checks something that can use `word` as an item of the given type. Returns the item's name too.
    pub(super) fn with_item<T>(
        &mut self,
        word: &'a str,
        item_type: Type,
        range: &Range<usize>,
        inside: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(String, T)> {
        if self.open_items.len() == limits::LOOPS {
            return too_many_loops(range);
        }
        let item = self.fresh_item(word);
        self.open_items.push(item.clone());
        self.locals.push((word, Argument::Value(Expr::Item(item.clone())), item_type));
        let inside = inside(self)?;
        self.locals.pop();
        self.open_items.pop();
        Ok((item, inside))
    }

    fn fresh_item(&self, word: &str) -> String {
        // A formula may land inside a kind's loop, whose item it must not hide.
        let mut name = if self.formula.is_some() { format!("own {word}") } else { word.to_owned() };
        while self.open_items.contains(&name) {
            name.push('_');
        }
        name
    }

    /// An int passes for a float, an object for its position, and quoted text for a name.
    pub(super) fn convert(&self, term: Term, wanted: &Type) -> Checked<Expr> {
        let Term { expr, value_type, range } = term;
        match (expr, &value_type, wanted) {
            (expr, ..) if value_type == *wanted => Ok(expr),
            (expr, Type::Int, Type::Float) => Ok(Expr::Call(Function::ToFloat, vec![expr])),
            (expr, Type::Object, Type::Vector) => self.position(expr, &range),
            (Expr::Text(text), _, Type::Name(set)) => self.name(text, set, &range),
            (Expr::If(test, then, otherwise), Type::Text, Type::Name(_)) => {
                let name = |it: Box<Expr>| {
                    let term = Term { expr: *it, value_type: Type::Text, range: range.clone() };
                    self.convert(term, wanted).map(Box::new)
                };
                Ok(Expr::If(test, name(then)?, name(otherwise)?))
            }
            (Expr::List(_, items), Type::List(found), Type::List(item_type)) => {
                let term =
                    |expr| Term { expr, value_type: (**found).clone(), range: range.clone() };
                let items = items.into_iter().map(|item| self.convert(term(item), item_type));
                Ok(Expr::List(item_type.runtime(), items.collect::<Checked<_>>()?))
            }
            (_, Type::Float, Type::Int) if self.formula.is_some() => {
                error(&range, "expected an int, found a float; use round, floor or ceil")
            }
            _ => error(
                &range,
                format!("expected {}, found {}", wanted.with_article(), value_type.with_article()),
            ),
        }
    }

    fn name(&self, text: String, set_name: &str, range: &Range<usize>) -> Checked<Expr> {
        self.note_name(Mentioned::Name(set_name.to_owned()), &text, range);
        match self.catalog.name_sets.get(set_name) {
            Some(set) if set.closed && !text.is_empty() && !set.values.contains(&text) => error(
                range,
                format!("there is no {set_name} \"{text}\"{}", did_you_mean(&text, &set.values)),
            ),
            _ => Ok(Expr::Name(text)),
        }
    }
}

/// `in`, `size` and `empty` are loops to the runtime too, and a function's argument may land inside
/// its loops, so only the finished expression tells how deep they go.
fn nests_loops(expr: &Expr, levels: usize) -> bool {
    levels == 0
        || expr.mentions(
            &|term| matches!(term, Expr::Each { test, .. } if nests_loops(test, levels - 1)),
        )
}

fn too_many_loops<T>(range: &Range<usize>) -> Checked<T> {
    error(range, format!("any, all, count, in, size and empty nest at most {} deep", limits::LOOPS))
}

/// The type to which both can be converted, if any can.
fn wider<'t>(first: &'t Type, second: &'t Type) -> &'t Type {
    match (first, second) {
        (Type::Int, Type::Float) | (Type::Text, Type::Name(_)) | (Type::Object, Type::Vector) => {
            second
        }
        _ => first,
    }
}
