//! The rules of lists in their plainest form, read straight off an export. It shares no code with
//! the runtime's evaluators. `None` stands for a missing value.

use gatewright_runtime::export::{
    Binding, Check, Expr, Function, Join, Quantifier, Row, Search, Target,
};
use gatewright_runtime::{Compare, Export, Host, Name, Object, Payload, Type, Value};

use crate::game::{self, Game};
use crate::random::given;

#[derive(Clone)]
pub struct Plain<'a> {
    pub export: &'a Export,
    pub game: &'a Game,
    pub payload: Option<Payload<'a>>,
    pub owner: Option<Object>,
    pub target: Option<Object>,
    pub dynamic_target: Option<Object>,
    pub parameters: Vec<(&'a str, Option<Value>)>,
    pub item: Option<Object>,
}

impl Plain<'_> {
    pub fn list(&self, name: &str, target: Option<Object>, arguments: &[Binding]) -> bool {
        let list = self.export.lists.iter().find(|list| list.name == name).expect("the list");
        let parameters = list.parameters.iter().map(|parameter| {
            let given = arguments.iter().find(|it| it.name == parameter.name).unwrap_or(parameter);
            (parameter.name.as_str(), self.value(&given.value))
        });
        let parameters = parameters.collect();
        let inner = Self { target, dynamic_target: target, parameters, ..self.clone() };
        !list.active || inner.fold(&list.rows).unwrap_or(true)
    }

    fn fold(&self, rows: &[Row]) -> Option<bool> {
        let results = rows.iter().filter_map(|row| Some((row.join, self.row(row)?)));
        let folded = results.reduce(|(_, so_far), (join, result)| {
            (join, if join == Join::And { so_far && result } else { so_far || result })
        });
        folded.map(|(_, result)| result)
    }

    fn row(&self, row: &Row) -> Option<bool> {
        let target = match &row.target {
            Target::Dynamic => self.target,
            Target::Local(name) => game::object(name),
            Target::Variable(name) => self.object(&Expr::Variable(name.clone())),
            Target::Value(term) => self.object(term),
            other => unreachable!("{other:?} is never generated"),
        };
        let inner = Self { target, ..self.clone() };
        let result = match &row.check {
            _ if !row.active => return None,
            Check::Test(test) => inner.truth(test).unwrap_or(false),
            Check::Group(rows) => inner.fold(rows)?,
            Check::List { name, arguments } => inner.list(name, target, arguments),
            _ => return None,
        };
        Some(result != row.invert)
    }

    fn truth(&self, expr: &Expr) -> Option<bool> {
        self.value(expr).map(|value| value == Value::Bool(true))
    }

    fn object(&self, expr: &Expr) -> Option<Object> {
        if let Value::Object(object) = self.value(expr)? { object } else { None }
    }

    fn living(&self, object: Option<Object>) -> Option<Value> {
        object.filter(|object| self.game.exists(*object)).map(Value::from)
    }

    fn value(&self, expr: &Expr) -> Option<Value> {
        Some(match expr {
            Expr::Not(term) => (!self.truth(term)?).into(),
            Expr::And(terms) => (!self.reaches(false, terms)?).into(),
            Expr::Or(terms) => self.reaches(true, terms)?.into(),
            Expr::If(test, yes, no) => self.value(if self.truth(test)? { yes } else { no })?,
            Expr::Worded { term, .. } => self.value(term)?,
            Expr::Exists(term) => self.value(term).is_some().into(),
            Expr::Otherwise(first, second) => self.value(first).or_else(|| self.value(second))?,
            Expr::Compare(a, how, b) => compare(self.value(a)?, *how, self.value(b)?).into(),
            Expr::Call(function, terms) => {
                let values: Option<Vec<_>> = terms.iter().map(|term| self.value(term)).collect();
                self.call(*function, &values?)?
            }
            Expr::Read { property, keys, of, search, .. } => {
                self.read(property, keys, self.object(of)?, *search)?
            }
            Expr::Each { quantifier, of, test, .. } => self.each(*quantifier, of, test)?,
            Expr::Passes(list, target) => self.list(list, Some(self.object(target)?), &[]).into(),
            _ => self.leaf(expr)?,
        })
    }

    fn leaf(&self, expr: &Expr) -> Option<Value> {
        match expr {
            Expr::Bool(value) => Some((*value).into()),
            Expr::Int(value) => Some((*value).into()),
            Expr::Float(value) => Some((*value).into()),
            Expr::Name(text) => Some(Name::new(text).into()),
            Expr::NoObject => None,
            Expr::Object(name) => self.living(game::object(name)),
            Expr::Target => self.living(self.target),
            Expr::DynamicTarget => self.living(self.dynamic_target),
            Expr::Owner => self.living(self.owner),
            Expr::Item(_) => self.living(self.item),
            Expr::Payload(wanted) => self.payload(wanted),
            Expr::Variable(name) => {
                match self.export.variables.iter().find(|it| it.name == *name) {
                    Some(shared) => self.value(&shared.value),
                    None => self.own(name, self.object(&Expr::Owner)?),
                }
            }
            Expr::VariableOf(name, holder) => self.own(name, self.object(holder)?),
            Expr::Parameter(name) => self.parameters.iter().find(|it| it.0 == name)?.1.clone(),
            other => panic!("the plain fold does not know {other:?}"),
        }
    }

    fn own(&self, name: &str, holder: Object) -> Option<Value> {
        let bound = self.game.0[holder.0 as usize].ammo.filter(|_| name == "ammo");
        match bound.map(Value::from).or_else(|| given(name, holder)) {
            Some(Value::Object(object)) => self.living(object),
            None => {
                self.value(&self.export.object_variables.iter().find(|it| it.name == name)?.value)
            }
            value => value,
        }
    }

    fn best(&self, quantifier: Quantifier, items: Vec<Object>, score: &Expr) -> Option<Value> {
        let scored = items.into_iter().filter_map(|item| {
            match (Self { item: Some(item), ..self.clone() }).value(score)? {
                Value::Float(score) if !score.is_nan() => Some((item, score)),
                _ => None,
            }
        });
        let beats = |new, old| if quantifier == Quantifier::Lowest { new < old } else { new > old };
        scored.reduce(|old, new| if beats(new.1, old.1) { new } else { old }).map(|it| it.0.into())
    }

    fn reaches(&self, wanted: bool, terms: &[Expr]) -> Option<bool> {
        let stop = terms.iter().map(|term| self.truth(term)).find(|it| *it != Some(!wanted));
        stop.map_or(Some(false), |result| result.map(|_| true))
    }

    fn payload(&self, wanted: &Type) -> Option<Value> {
        let number = match (self.payload?, wanted) {
            (Payload::Object(object), Type::Object) => return self.living(object),
            (Payload::Object(it), Type::Bool) => return Some(self.living(it).is_some().into()),
            (Payload::Bool(value), _) => f32::from(u8::from(value)),
            (Payload::Int(value), _) => value as f32,
            (Payload::Float(value), _) => value,
            _ => return None,
        };
        match wanted {
            Type::Bool => Some((number != 0.0).into()),
            Type::Int => Some((number.round_ties_even() as i32).into()),
            Type::Float => Some(number.into()),
            _ => None,
        }
    }

    fn call(&self, function: Function, values: &[Value]) -> Option<Value> {
        match (function, values) {
            (Function::ToFloat, [Value::Int(a)]) => Some((*a as f32).into()),
            (Function::Add, [Value::Float(a), Value::Float(b)]) => Some((a + b).into()),
            // Things stand on the Z axis.
            (Function::Distance, [Value::Vector(a), Value::Vector(b)]) => {
                Some((a.z - b.z).abs().into())
            }
            (Function::Parent, [Value::Object(of)]) => self.living(self.game.parent((*of)?)),
            other => panic!("the plain fold does not know {other:?}"),
        }
    }

    fn read(&self, property: &str, keys: &[Expr], of: Object, search: Search) -> Option<Value> {
        let mut reach = vec![of];
        if search != Search::Own {
            reach.extend(self.above(of));
        }
        if search == Search::Hierarchy {
            reach.extend(self.below(of));
        }
        let things = reach.iter().map(|object| &self.game.0[object.0 as usize]);
        let mut things = things.filter(|thing| !thing.removed);
        match property {
            "Animal.grounded" => things.find_map(|thing| thing.grounded).map(Value::from),
            "Weapon.ammo" => things.find_map(|thing| thing.ammo).map(Value::from),
            "Transform.position" => things.next().map(|thing| thing.position.into()),
            "Social.best_friend" => self.living(things.find_map(|it| it.friends.first().copied())),
            _ => {
                let Value::Name(stat) = self.value(&keys[0])? else { return None };
                things.find(|thing| thing.stats.is_some())?.stat(stat).map(Value::from)
            }
        }
    }

    fn above(&self, object: Object) -> Vec<Object> {
        self.game.parent(object).map_or(Vec::new(), |it| [vec![it], self.above(it)].concat())
    }

    fn below(&self, object: Object) -> Vec<Object> {
        self.game.children(object).flat_map(|it| [vec![it], self.below(it)].concat()).collect()
    }

    fn each(&self, quantifier: Quantifier, of: &Expr, test: &Expr) -> Option<Value> {
        let items = match of {
            Expr::Ancestors(of) => self.above(self.object(of)?),
            Expr::Descendants(of) => self.below(self.object(of)?),
            Expr::List(_, items) => items.iter().filter_map(|item| self.object(item)).collect(),
            Expr::Read { of, .. } => self.game.0[self.object(of)?.0 as usize].friends.clone(),
            Expr::VariableOf(name, of) => match given(name, self.object(of)?) {
                Some(Value::List(items)) => items
                    .iter()
                    .filter_map(|it| if let Value::Object(object) = it { *object } else { None })
                    .collect(),
                _ => Vec::new(),
            },
            other => panic!("the plain fold does not know {other:?}"),
        };
        if let Quantifier::Lowest | Quantifier::Highest = quantifier {
            return self.best(quantifier, items, test);
        }
        let mut count = 0;
        for item in items.into_iter().filter(|item| self.game.exists(*item)) {
            let passed = Self { item: Some(item), ..self.clone() }.truth(test)?;
            match quantifier {
                Quantifier::Any if passed => return Some(true.into()),
                Quantifier::All if !passed => return Some(false.into()),
                _ => count += i32::from(passed),
            }
        }
        Some(match quantifier {
            Quantifier::Count => count.into(),
            _ => (quantifier == Quantifier::All).into(),
        })
    }
}

fn compare(left: Value, how: Compare, right: Value) -> bool {
    let (less, equal) = match (left, right) {
        (Value::Float(a), Value::Float(b)) if a.is_nan() || b.is_nan() => return false,
        (Value::Float(a), Value::Float(b)) => {
            (a < b, (a - b).abs() <= 1e-6 * a.abs().max(b.abs()).max(1.0))
        }
        (Value::Int(a), Value::Int(b)) => (a < b, a == b),
        (a, b) => (false, a == b),
    };
    match how {
        Compare::Equal => equal,
        Compare::NotEqual => !equal,
        Compare::Less => less && !equal,
        Compare::LessEqual => less || equal,
        Compare::Greater => !less && !equal,
        Compare::GreaterEqual => !less || equal,
    }
}
