use std::ops::Range;

use gatewright_runtime::Compare;
use gatewright_runtime::export::{Function, Quantifier};

use super::lexer::{self, Token};
use super::syntax::{Form, Syntax};
use super::{Checked, error};

const MAX_DEPTH: usize = 32;
const MAX_BYTES: usize = 8192;

const COMPARISONS: &[(&str, Form)] = &[
    ("==", Form::Compare(Compare::Equal)),
    ("!=", Form::Compare(Compare::NotEqual)),
    ("<", Form::Compare(Compare::Less)),
    ("<=", Form::Compare(Compare::LessEqual)),
    (">", Form::Compare(Compare::Greater)),
    (">=", Form::Compare(Compare::GreaterEqual)),
    ("in", Form::In),
];
const SUMS: &[(&str, Form)] =
    &[("+", Form::Arithmetic(Function::Add)), ("-", Form::Arithmetic(Function::Subtract))];
const PRODUCTS: &[(&str, Form)] = &[
    ("*", Form::Arithmetic(Function::Multiply)),
    ("/", Form::Arithmetic(Function::Divide)),
    ("%", Form::Arithmetic(Function::Remainder)),
];

pub(crate) fn parse(source: &str) -> Checked<Syntax> {
    if source.len() > MAX_BYTES {
        return error(&(0..0), format!("an expression may have at most {MAX_BYTES} bytes"));
    }
    let mut parser = Parser { tokens: lexer::tokens(source)?, next: 0, depth: 0 };
    let syntax = parser.expression()?;
    if *parser.peek() == Token::End {
        Ok(syntax)
    } else {
        parser.unexpected("an operator or the end")
    }
}

struct Parser<'a> {
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
}

type Rule<'a> = fn(&mut Parser<'a>) -> Checked<Syntax>;

impl<'a> Parser<'a> {
    fn expression(&mut self) -> Checked<Syntax> {
        self.nested(|parser| parser.chain("or", Form::Or, Self::conjunction))
    }

    fn conjunction(&mut self) -> Checked<Syntax> {
        self.chain("and", Form::And, Self::negation)
    }

    fn negation(&mut self) -> Checked<Syntax> {
        self.prefixed("not", Form::Not, Self::negation, Self::comparison)
    }

    fn comparison(&mut self) -> Checked<Syntax> {
        let left = self.sum()?;
        let Some(form) = self.take_operator(COMPARISONS) else { return Ok(left) };
        let (start, right) = (left.range.start, self.sum()?);
        self.finish(form, vec![left, right], start)
    }

    fn sum(&mut self) -> Checked<Syntax> {
        self.left_to_right(SUMS, |parser| parser.left_to_right(PRODUCTS, Self::signed))
    }

    fn signed(&mut self) -> Checked<Syntax> {
        self.prefixed("-", Form::Arithmetic(Function::Negate), Self::signed, Self::members)
    }

    fn members(&mut self) -> Checked<Syntax> {
        let mut syntax = self.primary()?;
        while self.take(".") {
            let start = syntax.range.start;
            if let Some(name) = self.quoted_name() {
                syntax = self.finish(Form::QuotedMember(name), vec![syntax], start)?;
                continue;
            }
            let name = self.word("a property's name")?;
            let mut terms = vec![syntax];
            if self.take("[") {
                terms.extend(self.items("]")?);
            }
            syntax = self.finish(Form::Member(name), terms, start)?;
        }
        Ok(syntax)
    }

    fn primary(&mut self) -> Checked<Syntax> {
        let start = self.range().start;
        let (form, terms) = if self.take("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            (inner.form, inner.terms)
        } else if self.take("[") {
            (Form::List, self.items("]")?)
        } else if self.take("if") {
            (Form::If, vec![self.until("then")?, self.until("else")?, self.expression()?])
        } else if let Token::Constant(constant) = self.peek().clone() {
            self.next += 1;
            (Form::Constant(constant), Vec::new())
        } else if let Some(name) = self.quoted_name() {
            (Form::Quoted(name), Vec::new())
        } else {
            let name = self.word("a value")?;
            if self.take("(") { self.call(name)? } else { (Form::Word(name), Vec::new()) }
        };
        self.finish(form, terms, start)
    }

    fn call(&mut self, name: String) -> Checked<(Form, Vec<Syntax>)> {
        let form: fn(String) -> Form = match name.as_str() {
            "any" => |item| Form::Each(Quantifier::Any, item),
            "all" => |item| Form::Each(Quantifier::All, item),
            "count" => |item| Form::Each(Quantifier::Count, item),
            "sum" if self.call_has_colon() => |item| Form::Each(Quantifier::Sum, item),
            "lowest" if self.call_has_colon() => |item| Form::Each(Quantifier::Lowest, item),
            "highest" if self.call_has_colon() => |item| Form::Each(Quantifier::Highest, item),
            "for" => Form::For,
            "during" => Form::During,
            _ => return Ok((Form::Call(name), self.items(")")?)),
        };
        let item = self.word(&format!("a name for the item, as in {name}(item in items: test)"))?;
        self.expect("in")?;
        Ok((form(item), vec![self.until(":")?, self.until(")")?]))
    }

    /// Whether the call that has just been opened has a colon. Without one, it is of a pack's own.
    fn call_has_colon(&self) -> bool {
        let mut depth = 0;
        let mut rest = self.tokens[self.next..].iter().map(|it| &it.0);
        let found = rest.find(|token| {
            depth +=
                i32::from(**token == Token::Fixed("(")) - i32::from(**token == Token::Fixed(")"));
            depth < 0 || depth == 0 && **token == Token::Fixed(":")
        });
        found == Some(&Token::Fixed(":"))
    }

    fn items(&mut self, close: &str) -> Checked<Vec<Syntax>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(self.expression()?);
            if !self.take(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }

    fn until(&mut self, close: &str) -> Checked<Syntax> {
        let syntax = self.expression()?;
        self.expect(close).map(|()| syntax)
    }

    fn chain(&mut self, keyword: &str, form: Form, term: Rule<'a>) -> Checked<Syntax> {
        let first = term(self)?;
        if *self.peek() != Token::Fixed(keyword) {
            return Ok(first);
        }
        let (start, mut terms) = (first.range.start, vec![first]);
        while self.take(keyword) {
            terms.push(term(self)?);
        }
        self.finish(form, terms, start)
    }

    fn prefixed(
        &mut self,
        sign: &str,
        form: Form,
        operand: Rule<'a>,
        otherwise: Rule<'a>,
    ) -> Checked<Syntax> {
        let start = self.range().start;
        if !self.take(sign) {
            return otherwise(self);
        }
        let operand = self.nested(operand)?;
        self.finish(form, vec![operand], start)
    }

    fn left_to_right(&mut self, operators: &[(&str, Form)], term: Rule<'a>) -> Checked<Syntax> {
        let mut left = term(self)?;
        while let Some(form) = self.take_operator(operators) {
            let (start, right) = (left.range.start, term(self)?);
            left = self.finish(form, vec![left, right], start)?;
        }
        Ok(left)
    }

    /// Bounds the parser's own recursion; [`Self::finish`] bounds the depth of what it builds.
    fn nested(&mut self, rule: Rule<'a>) -> Checked<Syntax> {
        if self.depth == MAX_DEPTH {
            return too_deep(self.range());
        }
        self.depth += 1;
        let syntax = rule(self);
        self.depth -= 1;
        syntax
    }

    fn finish(&self, form: Form, terms: Vec<Syntax>, start: usize) -> Checked<Syntax> {
        let syntax = Syntax { form, terms, range: start..self.tokens[self.next - 1].1.end };
        if syntax.depth() > MAX_DEPTH { too_deep(&syntax.range) } else { Ok(syntax) }
    }

    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next].0
    }

    fn range(&self) -> &Range<usize> {
        &self.tokens[self.next].1
    }

    fn take(&mut self, fixed: &str) -> bool {
        let found = *self.peek() == Token::Fixed(fixed);
        self.next += usize::from(found);
        found
    }

    fn take_operator(&mut self, operators: &[(&str, Form)]) -> Option<Form> {
        operators.iter().find(|(sign, _)| self.take(sign)).map(|(_, form)| form.clone())
    }

    fn expect(&mut self, fixed: &str) -> Checked<()> {
        if self.take(fixed) { Ok(()) } else { self.unexpected(&format!("\"{fixed}\"")) }
    }

    fn word(&mut self, wanted: &str) -> Checked<String> {
        let Token::Word(word) = *self.peek() else { return self.unexpected(wanted) };
        self.next += 1;
        Ok(word.to_owned())
    }

    fn quoted_name(&mut self) -> Option<String> {
        let Token::Quoted(name) = self.peek().clone() else { return None };
        self.next += 1;
        Some(name)
    }

    fn unexpected<T>(&self, wanted: &str) -> Checked<T> {
        let found = match self.peek() {
            Token::Constant(constant) => format!("\"{constant}\""),
            Token::Word(text) | Token::Fixed(text) => format!("\"{text}\""),
            Token::Quoted(name) => format!("`{name}`"),
            Token::End => "the end".to_owned(),
        };
        error(self.range(), format!("expected {wanted}, found {found}"))
    }
}

fn too_deep<T>(range: &Range<usize>) -> Checked<T> {
    error(range, format!("an expression may nest at most {MAX_DEPTH} levels deep"))
}
