use super::{Absent, Answer, Walker};
use crate::binding::node::{Comparison, Node, Read};
use crate::evaluation::functions;
use crate::evaluation::hierarchy::{self, ask};
use crate::evaluation::instance::DrawSite;
use crate::export::Function;
use crate::trace::{Input, Missing};
use crate::{Host, Object, Payload, Type, Value, ValueRef, VariableId, limits};

/// The values of a read's open keys, on the stack.
pub(super) struct KeyValues<'a> {
    values: [ValueRef<'a>; limits::KEYS],
    count: usize,
}

impl<'a> std::ops::Deref for KeyValues<'a> {
    type Target = [ValueRef<'a>];
    fn deref(&self) -> &Self::Target {
        &self.values[..self.count]
    }
}

impl<'a, H: Host> Walker<'a, '_, H> {
    pub fn truth(&mut self, node: &'a Node) -> Answer<bool> {
        match node {
            Node::If(terms) => self.branch(terms).and_then(|chosen| self.truth(chosen)),
            Node::Otherwise(terms) => self.truth(&terms[0]).or_else(|_| self.truth(&terms[1])),
            _ => {
                let value = self.value(node)?;
                if let Node::Read(_)
                | Node::Variable(_)
                | Node::Stored(..)
                | Node::Payload(_)
                | Node::Hit(_)
                | Node::Worded(_) = node
                {
                    self.note_value(node, value);
                }
                Ok(value == ValueRef::Bool(true))
            }
        }
    }

    fn branch(&mut self, [condition, then, otherwise]: &'a [Node; 3]) -> Answer<&'a Node> {
        let (chosen, other) =
            if self.truth(condition)? { (then, otherwise) } else { (otherwise, then) };
        self.visit_moot([other]);
        Ok(chosen)
    }

    pub(super) fn object(&mut self, node: &'a Node) -> Answer<Object> {
        match self.value(node)? {
            ValueRef::Object(object) => Ok(object),
            _ => Err(Absent),
        }
    }

    pub(super) fn value(&mut self, node: &'a Node) -> Answer<ValueRef<'a>> {
        match node {
            Node::Constant(value) => value.borrowed().ok_or_else(|| self.miss(|| Missing::Object)),
            Node::Variable(id) => self.variable(*id, None),
            Node::Stored(id, of) => self.object(of).and_then(|it| self.variable(*id, Some(it))),
            Node::Random(site) => {
                self.note_input(|| Input::Draw);
                Ok(ValueRef::Float(self.subject.draws().draw(*site, self.turn)))
            }
            Node::Target => self.living(self.target, || Missing::Target),
            Node::Owner => self.living(self.subject.owner(), || Missing::Target),
            Node::OwnerHandle => self.subject.owner().map(ValueRef::Object).ok_or(Absent),
            Node::Sender => self.sender(),
            Node::StepItem(item) => self.step_item(*item),
            Node::World => Ok(ValueRef::Object(Object::WORLD)),
            Node::Item(depth) => Ok(self.items[*depth]),
            Node::Payload(wanted) => self.payload(wanted),
            Node::Hit(field) => self.of_hit(*field),
            Node::Read(read) => self.read(read),
            Node::If(terms) => self.branch(terms).and_then(|chosen| self.value(chosen)),
            Node::Worded(worded) => self.worded(worded),
            Node::Otherwise(terms) => self.value(&terms[0]).or_else(|_| self.value(&terms[1])),
            Node::Call(function, arguments) => self.call(*function, arguments),
            Node::Each(each) => self.each(each),
            Node::Not(term) => self.truth(term).map(|it| ValueRef::Bool(!it)),
            Node::And(terms) => self.any_is(false, terms).map(|it| ValueRef::Bool(!it)),
            Node::Or(terms) => self.any_is(true, terms).map(ValueRef::Bool),
            Node::Exists(term) => Ok(ValueRef::Bool(self.exists(term))),
            Node::Compare(comparison) => self.compare(comparison).map(ValueRef::Bool),
            Node::Chance(site, weight) => self.chance(*site, weight).map(ValueRef::Bool),
            Node::ChancePerVisit(site, weight) => {
                self.chance_per_visit(*site, weight).map(ValueRef::Bool)
            }
            Node::After(seconds) => self.after(seconds).map(ValueRef::Bool),
            Node::Heard(name) => self.heard(name).map(ValueRef::Bool),
            Node::EventsEnded => self.events_ended().map(ValueRef::Bool),
            Node::WasFilled(items) => self.was_filled(items).map(ValueRef::Bool),
            Node::Passes(target, rows) => {
                self.object(target).map(|target| ValueRef::Bool(self.passes(target, rows)))
            }
        }
    }

    fn any_is(&mut self, wanted: bool, terms: &'a [Node]) -> Answer<bool> {
        for (index, term) in terms.iter().enumerate() {
            if self.truth(term)? == wanted {
                self.visit_moot(&terms[index + 1..]);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn exists(&mut self, term: &'a Node) -> bool {
        self.value(term).map(|value| self.note_value(term, value)).is_ok()
    }

    pub(super) fn living(
        &mut self,
        object: Option<Object>,
        missing: impl FnOnce() -> Missing,
    ) -> Answer<ValueRef<'a>> {
        let object = object.filter(|object| self.host.exists(*object));
        object.map(ValueRef::Object).ok_or_else(|| self.miss(missing))
    }

    fn variable(&mut self, id: VariableId, holder: Option<Object>) -> Answer<ValueRef<'a>> {
        let (symbols, variables) = (&self.bound.symbols, self.variables);
        self.note_variable(id, holder);
        match holder.map_or_else(|| variables.get(id), |it| variables.get_for(it, id)) {
            Some(Value::Object(object)) if *symbols.slot_type(id) == Type::Object => {
                self.living(*object, || Missing::Named(symbols.slot_name(id).to_owned()))
            }
            // The variables may be another program's, and so of another type.
            value => value
                .and_then(Value::borrowed)
                .filter(|value| value.is(symbols.slot_type(id)))
                .ok_or(Absent),
        }
    }

    fn payload(&mut self, wanted: &Type) -> Answer<ValueRef<'a>> {
        self.note_input(|| Input::Payload);
        let payload = self.subject.payload(&self.bound.symbols).map(|it| it.living(self.host));
        let payload = payload.ok_or_else(|| self.miss(|| Missing::Payload))?;
        match payload.read_as(wanted) {
            Some(value) => Ok(value),
            None if (wanted, payload) == (&Type::Object, Payload::Object(None)) => {
                Err(self.miss(|| Missing::Object))
            }
            None => Err(self.miss(|| Missing::PayloadOfType(wanted.clone()))),
        }
    }

    pub(super) fn values(&mut self, nodes: &'a [Node]) -> Answer<KeyValues<'a>> {
        let mut values = [ValueRef::Bool(false); limits::KEYS];
        for (slot, node) in values.iter_mut().zip(nodes) {
            *slot = self.value(node)?;
        }
        Ok(KeyValues { values, count: nodes.len() })
    }

    fn read(&mut self, read: &'a Read) -> Answer<ValueRef<'a>> {
        let start = self.object(&read.of)?;
        let keys = self.values(&read.open_keys)?;
        let (host, id) = (self.host, self.bound.ids[read.property]);
        let wanted = &self.bound.symbols.properties[read.property].value_type;
        if let Some(variable) = self.bound.symbols.variable_of(read.property)
            && ask(host, start, id, &keys, wanted).is_none()
            && !(*wanted == Type::Object && host.has_component(start, id))
        {
            return self.variable(variable, Some(start));
        }
        let (_, value) =
            self.find(read, start, &keys, |object| ask(host, object, id, &keys, wanted))?;
        match value {
            ValueRef::Object(object) => self.living(Some(object), || Missing::Object),
            value => Ok(value),
        }
    }

    /// Asks the nearest object that has the read's component.
    pub(super) fn find<T>(
        &mut self,
        read: &Read,
        start: Object,
        keys: &[ValueRef<'_>],
        ask: impl Fn(Object) -> Option<T>,
    ) -> Answer<(Object, T)> {
        let property = &self.bound.symbols.properties[read.property];
        let found = self.search(read, start, ask);
        self.note_read(found.as_ref().map_or(start, |(holder, _)| *holder), property, keys);
        match found {
            Some((holder, Some(answer))) => Ok((holder, answer)),
            Some((holder, None)) => Err(self.miss(|| Missing::Value(holder, property.clone()))),
            None => Err(self.miss(|| Missing::Component(start, property.clone()))),
        }
    }

    /// A search may cross a whole hierarchy, so each object that it asks counts as work.
    fn search<T>(
        &self,
        read: &Read,
        start: Object,
        ask: impl Fn(Object) -> Option<T>,
    ) -> Option<(Object, Option<T>)> {
        let (id, budget) = (self.bound.ids[read.property], &self.budget);
        hierarchy::find(self.host, start, id, read.search, |object| {
            budget.charge(usize::from(object != start));
            ask(object)
        })
    }

    fn compare(&mut self, comparison: &'a Comparison) -> Answer<bool> {
        let (left, right) = (self.value(&comparison.left)?, self.value(&comparison.right)?);
        self.note_comparison(comparison, left, right);
        Ok(comparison.compare.values(left, right))
    }

    fn chance(&mut self, site: DrawSite, weight: &'a Node) -> Answer<bool> {
        self.is_below(self.subject.draws().draw(site, self.turn), weight)
    }

    pub(super) fn is_below(&mut self, draw: f32, weight_node: &'a Node) -> Answer<bool> {
        let ValueRef::Float(weight) = self.value(weight_node)? else { return Err(Absent) };
        self.note_draw(draw, weight_node, weight);
        Ok(draw < weight)
    }

    fn call(&mut self, function: Function, nodes: &'a [Node]) -> Answer<ValueRef<'a>> {
        let arguments = self.values(nodes)?;
        let result = functions::call(self.host, function, &arguments);
        if let Some(ValueRef::Bool(_)) = result {
            nodes.iter().zip(&*arguments).for_each(|(node, value)| self.note_value(node, *value));
        }
        result.ok_or_else(|| {
            self.miss(|| match (function, &*arguments) {
                (Function::Parent, [ValueRef::Object(top)]) => Missing::Parent(*top),
                _ => Missing::Object,
            })
        })
    }
}
