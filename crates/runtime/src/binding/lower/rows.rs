use super::symbols::finite;
use super::{Lowerer, Lowering, OpenList, within};
use crate::binding::node::{Check, Held, Node, Row};
use crate::evaluation::instance::{DrawSite, mix};
use crate::export::{self, Binding, Expr, Substitution, text_size};
use crate::{Name, Type, limits};

/// Keeps a row's random numbers apart from its Chance tests.
const RANDOM: u64 = 2;

const UNHELD: &str = "a row can be held only where time passes, not in a list on its own";

impl<'a> Lowerer<'a> {
    /// Writes out the named list's rows for one use.
    pub(super) fn used_list(
        &mut self,
        name: &str,
        target: &Expr,
        mut parameters: Vec<Binding>,
    ) -> Lowering<Vec<Row>> {
        let list = *self.lists.get(name).ok_or_else(|| format!("there is no list \"{name}\""))?;
        let declared = |given: &&Binding| list.parameters.iter().any(|it| it.name == given.name);
        if let Some(unknown) = parameters.iter().find(|given| !declared(given)) {
            return Err(format!("the list \"{name}\" has no parameter \"{}\"", unknown.name));
        }
        // Arguments come first, and so hide the defaults.
        parameters.extend(list.parameters.iter().cloned());
        self.terms +=
            list.parameters.iter().map(|it| text_size(&it.name) + it.value.size()).sum::<usize>();

        self.open_list(list)?;
        let scope = Substitution { target, dynamic_target: target, parameters: &parameters };
        let rows = self.rows(&list.rows, scope, list.active)?;
        self.root.open_lists.pop();
        Ok(rows)
    }

    fn open_list(&mut self, list: &'a export::List) -> Lowering<()> {
        if self.root.open_lists.iter().any(|open| open.name == Some(&list.name)) {
            return Err(format!("the list \"{}\" uses itself", list.name));
        }
        within(self.root.open_lists.len(), limits::NESTING, "levels of lists using lists")?;
        let uses = self.root.uses.entry(&list.name).or_default();
        let open = OpenList::named(&list.name, *uses);
        *uses += 1;
        self.root.open_lists.push(open);
        Ok(())
    }

    fn current_list(&mut self) -> Lowering<&mut OpenList<'a>> {
        self.root.open_lists.last_mut().ok_or_else(|| "a row has to be in a list".to_owned())
    }

    pub(super) fn rows(
        &mut self,
        rows: &[export::Row],
        scope: Substitution,
        on: bool,
    ) -> Lowering<Vec<Row>> {
        within(self.current_list()?.position.len(), limits::NESTING, "levels of groups")?;
        if self.root.open_lists.len() > 1 {
            self.root.used_rows += rows.len();
            within(self.root.used_rows, limits::USED_ROWS, "rows brought in by used lists")?;
        }
        let mut lowered = Vec::with_capacity(rows.len());
        for (index, row) in rows.iter().enumerate() {
            self.current_list()?.position.push(index);
            lowered.push(self.nested(|this| this.row(row, scope, on && row.active))?);
            self.current_list()?.position.pop();
        }
        Ok(lowered)
    }

    // Groups and used lists recurse through `row` and `check`, so all other work is kept out of
    // their stack frames.
    fn row(&mut self, row: &export::Row, scope: Substitution, on: bool) -> Lowering<Row> {
        let target = if on { self.target(&row.target, scope)? } else { Expr::DynamicTarget };
        self.terms += text_size(&row.title);
        let scope = Substitution { target: &target, ..scope };
        let held = self.start_row(row, scope, on)?;
        let check = self.check(row, scope, on);
        self.finish_row(row, &target, held, check)
    }

    /// The object that a row or an action looks at, given its surroundings.
    pub(super) fn target(
        &mut self,
        target: &export::Target,
        scope: Substitution,
    ) -> Lowering<Expr> {
        let export::Target::Value(term) = target else {
            let term = if *target == export::Target::Dynamic {
                scope.target.clone()
            } else {
                target.term()
            };
            self.terms += term.size() - 1;
            return Ok(term);
        };
        // It is worked out anew wherever the row mentions its target.
        match self.resolved(term, scope)? {
            term if term.draws() => Err("a target cannot be drawn at random".to_owned()),
            term => Ok(term),
        }
    }

    /// Notes what identifies the row, and lowers its hold.
    fn start_row(
        &mut self,
        row: &export::Row,
        scope: Substitution,
        on: bool,
    ) -> Lowering<Option<Box<Held>>> {
        let list = self.current_list()?;
        let position = list.position.iter().map(|index| *index as u64).fold(list.hash, mix);
        list.row = if row.key == 0 { position } else { row.key.into() };
        let (is_named, identity) = (list.name.is_some(), list.row);
        let draw = if is_named { identity } else { self.draft.draw_identity(row.key, position) };
        let list = self.current_list()?;
        (list.first_draw, list.next_draw) = (draw, draw);
        match &row.held_for {
            Some(seconds) if on && !matches!(row.check, export::Check::Broken(_)) => {
                self.held(seconds, scope)
            }
            _ => Ok(None),
        }
    }

    fn finish_row(
        &mut self,
        row: &export::Row,
        target: &Expr,
        held: Option<Box<Held>>,
        check: Lowering<Check>,
    ) -> Lowering<Row> {
        let check = match check? {
            check @ (Check::Off(_) | Check::Broken(_)) => check,
            _ if row.held_for.is_some() && held.is_none() => Check::Broken(UNHELD.into()),
            check => check,
        };
        let looks = !matches!(check, Check::Off(_) | Check::Broken(_));
        self.root.has_debug_rows |= looks && row.debug;
        Ok(Row {
            key: self.row_key(),
            title: row.title.as_str().into(),
            join: row.join,
            invert: row.invert,
            debug: row.debug,
            target: if looks { self.typed(target, &Type::Object)? } else { Node::Target },
            held,
            check,
        })
    }

    fn check(&mut self, row: &export::Row, scope: Substitution, on: bool) -> Lowering<Check> {
        match &row.check {
            export::Check::Group(rows) => {
                self.rows(rows, scope, on).map(if on { Check::Group } else { Check::Off })
            }
            // A row that is off needs nothing from the game, so nothing in it is lowered.
            _ if !on => Ok(Check::Off(Vec::new())),
            export::Check::Broken(cause) => {
                self.terms += text_size(cause);
                Ok(Check::Broken(cause.as_str().into()))
            }
            export::Check::Test(test) => self.test(test, scope),
            export::Check::List { name, arguments } => self.list_use(name, arguments, scope),
        }
    }

    fn test(&mut self, test: &Expr, scope: Substitution) -> Lowering<Check> {
        let test = self.resolved(test, scope)?;
        self.typed(&test, &Type::Bool).map(Check::Test)
    }

    fn list_use(
        &mut self,
        name: &str,
        arguments: &[Binding],
        scope: Substitution,
    ) -> Lowering<Check> {
        let arguments = arguments.iter().map(|Binding { name, value }| {
            Ok(Binding { name: name.clone(), value: self.resolved(value, scope)? })
        });
        let arguments = arguments.collect::<Lowering<_>>()?;
        self.used_list(name, scope.target, arguments).map(Check::List)
    }

    /// The expression with the row's surroundings filled in.
    pub(super) fn resolved(&mut self, expr: &Expr, scope: Substitution) -> Lowering<Expr> {
        let mut room = limits::TEST_TERMS;
        if !scope.fits(expr, &mut room) {
            return Err(format!("over the limit of {} terms in a test", limits::TEST_TERMS));
        }
        self.terms += limits::TEST_TERMS - room;
        self.check_size()?;
        let mut expr = expr.clone();
        scope.apply(&mut expr);
        within(expr.depth(), limits::TEST_DEPTH, "levels of terms in a test")?;
        finite(&expr)?;
        expr.simplify();
        Ok(expr)
    }

    /// Identifies a random number of the row being lowered.
    pub(super) fn random_site(&mut self, number: u32) -> Lowering<DrawSite> {
        let site = self.draw_site()?;
        let list = self.current_list()?;
        list.next_draw = site.row;
        Ok(DrawSite { row: mix(mix(list.first_draw, RANDOM), number.into()), ..site })
    }

    /// Identifies the next Chance test of the row being lowered.
    pub(super) fn draw_site(&mut self) -> Lowering<DrawSite> {
        let list = self.current_list()?;
        let (name, identity, earlier_uses, row) =
            (list.name, list.row, list.earlier_uses, list.next_draw);
        list.next_draw = mix(row, 1);
        let Some(name) = name else {
            // Such a list has no name to count by, so each draw has a count that follows its row.
            let list = self.draft.new_mark(identity);
            self.root.own_draws.push(list);
            return Ok(DrawSite { list, earlier_uses, row });
        };
        if !self.root.drawing.contains(&name) {
            self.root.drawing.push(name);
        }
        Ok(DrawSite { list: Name::new(name).bits(), earlier_uses, row })
    }
}
