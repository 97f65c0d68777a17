use super::symbols::finite;
use super::{Lowerer, Lowering, OpenList, within};
use crate::export::{self, Binding, Expr, Substitution, Target, text_size};
use crate::instance::{DrawSite, mix};
use crate::node::{Check, Node, Row};
use crate::{Name, Type, limits};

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
        if self.root.open_lists.iter().any(|open| open.name == list.name) {
            return Err(format!("the list \"{}\" uses itself", list.name));
        }
        within(self.root.open_lists.len(), limits::NESTING, "levels of lists using lists")?;
        let uses = self.root.uses.entry(&list.name).or_default();
        let open =
            OpenList { name: &list.name, earlier_uses: *uses, position: Vec::new(), next_draw: 0 };
        *uses += 1;
        self.root.open_lists.push(open);
        Ok(())
    }

    fn current_list(&mut self) -> Lowering<&mut OpenList<'a>> {
        self.root.open_lists.last_mut().ok_or_else(|| "a row has to be in a list".to_owned())
    }

    fn rows(&mut self, rows: &[export::Row], scope: Substitution, on: bool) -> Lowering<Vec<Row>> {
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
        let target = match &row.target {
            Target::Local(name) => Expr::Object(name.clone()),
            Target::Dynamic => scope.target.clone(),
        };
        self.terms += text_size(&row.title) + target.size() - 1;
        let check = self.check(row, Substitution { target: &target, ..scope }, on);
        self.finish_row(row, &target, check)
    }

    fn finish_row(
        &mut self,
        row: &export::Row,
        target: &Expr,
        check: Lowering<Check>,
    ) -> Lowering<Row> {
        let check = check?;
        let looks = !matches!(check, Check::Off(_) | Check::Broken(_));
        self.root.has_debug_rows |= looks && row.debug;
        Ok(Row {
            title: row.title.as_str().into(),
            join: row.join,
            invert: row.invert,
            debug: row.debug,
            target: if looks { self.typed(target, &Type::Object)? } else { Node::Target },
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
            export::Check::Test(test) => self.test(test, row.key, scope),
            export::Check::List { name, arguments } => self.list_use(name, arguments, scope),
        }
    }

    fn test(&mut self, test: &Expr, key: u32, scope: Substitution) -> Lowering<Check> {
        self.start_draws(key)?;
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
    fn resolved(&mut self, expr: &Expr, scope: Substitution) -> Lowering<Expr> {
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

    fn start_draws(&mut self, key: u32) -> Lowering<()> {
        let list = self.current_list()?;
        let positions = list.position.iter().map(|index| *index as u64);
        list.next_draw = match key {
            0 => positions.fold(Name::new(list.name).bits(), mix),
            key => key.into(),
        };
        Ok(())
    }

    /// Identifies the next Chance test of the row being lowered.
    pub(super) fn draw_site(&mut self) -> Lowering<DrawSite> {
        let list = self.current_list()?;
        let (name, earlier_uses, row) = (list.name, list.earlier_uses, list.next_draw);
        list.next_draw = mix(row, 1);
        if !self.root.drawing.contains(&name) {
            self.root.drawing.push(name);
        }
        Ok(DrawSite { list: Name::new(name).bits(), earlier_uses, row })
    }
}
