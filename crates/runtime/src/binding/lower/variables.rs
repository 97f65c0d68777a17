//! Variables, object variables, and the statuses that are kept like those.

use super::chart_outline::User;
use super::expr::Typed;
use super::{Lowerer, Lowering, Role};
use crate::binding::node::{Items, Node, Read};
use crate::export::{Expr, Search, Status};
use crate::{Property, Type, VariableId};

impl Lowerer<'_> {
    pub(super) fn variable(&self, name: &str) -> Lowering<(VariableId, Type)> {
        let id = self.symbols.variable(name);
        let id = id.ok_or_else(|| format!("there is no variable \"{name}\""))?;
        Ok((id, self.symbols.slot_type(id).clone()))
    }

    /// Whose value of a variable is meant. A project variable is nobody's.
    pub(super) fn holder<'e>(
        &self,
        id: VariableId,
        named: Option<&'e Expr>,
    ) -> Lowering<Option<&'e Expr>> {
        match (self.symbols.role(id).is_per_object(), named) {
            (true, _) => Ok(Some(named.unwrap_or(&Expr::Owner))),
            (false, None) => Ok(None),
            (false, Some(_)) => Err(format!("\"{}\" is no object variable", self.symbols.key(id))),
        }
    }

    fn held_variable(
        &mut self,
        name: &str,
        holder: Option<&Expr>,
    ) -> Lowering<(VariableId, Option<Node>, Type)> {
        let (id, value_type) = self.variable(name)?;
        // The exit actions of an object that is gone still have their machine's arguments.
        if self.symbols.role(id) == Role::Parameter {
            return Ok((id, Some(Node::OwnerHandle), value_type));
        }
        let holder = self.holder(id, holder)?.map(|it| self.typed(it, &Type::Object));
        Ok((id, holder.transpose()?, value_type))
    }

    pub(super) fn variable_term(&mut self, name: &str, holder: Option<&Expr>) -> Lowering<Typed> {
        let (id, holder, value_type) = self.held_variable(name, holder)?;
        let node = match (holder, self.symbols.property_of(id)) {
            (None, _) => Node::Variable(id),
            (Some(of), None) => Node::Stored(id, Box::new(of)),
            (Some(of), Some(property)) => {
                let (open_keys, search) = (Vec::new(), Search::Own);
                Node::Read(Box::new(Read { property, of, open_keys, search }))
            }
        };
        Ok((node, value_type))
    }

    /// Also returns the type of the items.
    pub(super) fn variable_items(
        &mut self,
        name: &str,
        holder: Option<&Expr>,
    ) -> Lowering<(Items, Type)> {
        match self.held_variable(name, holder)? {
            (id, None, Type::List(item_type)) => Ok((Items::Variable(id), *item_type)),
            (id, Some(of), Type::List(item_type)) => Ok((Items::Stored(id, of), *item_type)),
            (.., found) => Err(format!("expected a list, found {found}")),
        }
    }

    /// What a read of the Local Variables means, if the one that it names is declared.
    pub(super) fn as_object_variable(&self, expr: &Expr) -> Option<Expr> {
        let Expr::Read { property, keys, of, .. } = expr else { return None };
        let name = Property::local_variable(property, keys)?;
        let declared = self.symbols.slot_type(self.symbols.in_role(name, Role::ObjectVariable)?);
        let own = Property::of_object_variable(name, declared)?;
        if *property == own.path {
            return Some(Expr::VariableOf(name.to_owned(), of.clone()));
        }
        (*property == own.path.replace('.', ".has_")).then(|| Expr::Exists(of.clone()))
    }

    pub(super) fn status(&mut self, status: &Status, of: &Expr) -> Lowering<Node> {
        let mut places = vec![status.clone()];
        if let Status::InState(machine, path) = status {
            let users = self.users.get(machine.as_str()).into_iter().flatten();
            let inside =
                |it: &User| Status::InState(it.machine.to_owned(), format!("{}/{path}", it.path));
            places.extend(users.map(inside));
        }
        self.terms += places.iter().map(Status::size).sum::<usize>();
        let stored = |status| {
            let holder = self.typed(of, &Type::Object)?;
            Ok(Node::Stored(self.symbols.intern_status(status)?, Box::new(holder)))
        };
        places.iter().map(stored).collect::<Lowering<_>>().map(Node::Or)
    }
}
