//! Random values, and random picks from a project.

use std::cell::RefCell;

use gatewright_catalog::{Literal, Type, in_backticks};
use gatewright_model::machine::Point;
use gatewright_model::{Named, Operand, Project, PropertyRead, Role, Target, Variable};
use gatewright_runtime::Vector;

pub struct Dice(RefCell<fastrand::Rng>);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(RefCell::new(fastrand::Rng::with_seed(seed)))
    }

    pub fn below(&self, end: usize) -> usize {
        self.0.borrow_mut().usize(..end)
    }

    pub fn shuffle<T>(&self, items: &mut [T]) {
        self.0.borrow_mut().shuffle(items);
    }

    pub fn pick<T>(&self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    pub fn one_of<T, const N: usize>(&self, items: [T; N]) -> T {
        self.pick(items).expect("there is one")
    }

    /// At least one of them, if there are any.
    pub fn some<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        self.shuffle(&mut items);
        items.truncate(1 + self.below(3));
        items
    }

    pub fn key<T>(&self, named: &Named<T>) -> Option<String> {
        self.pick(named.keys()).cloned()
    }

    pub fn flag(&self) -> bool {
        self.below(2) == 0
    }

    pub fn count(&self) -> u32 {
        1 + self.below(50) as u32
    }

    pub fn float(&self) -> f32 {
        self.one_of([0.1, -2.5, 1e-9, 3e20, 1.0]) * self.count() as f32
    }

    pub fn vector(&self) -> Vector {
        [self.float(), self.float(), self.float()].into()
    }

    pub fn point(&self) -> Point {
        (self.count() as i32 * 20, -(self.count() as i32))
    }

    /// A name that tests can use.
    pub fn word(&self) -> String {
        format!("word_{}", self.below(1000))
    }

    pub fn text(&self) -> String {
        let start = self.one_of(["Gate", "a \"b\"", "c\\d", "门 é", "(x), {y}", "'r#", "None"]);
        format!("{start} {}", self.below(1000))
    }

    pub fn value_type(&self) -> Type {
        let (tag, set) = (Type::name("Tag"), Type::list_of(Type::Object));
        self.one_of([
            Type::Bool,
            Type::Int,
            Type::Float,
            Type::Text,
            Type::Vector,
            Type::Object,
            tag,
            set,
        ])
    }

    pub fn literal(&self, of: &Type) -> Literal {
        match of {
            Type::Bool => self.flag().into(),
            Type::Int => (self.count() as i32 - 9).into(),
            Type::Float => self.float().into(),
            Type::Vector => Literal::Vector(self.vector()),
            Type::List(item) => Literal::List(vec![self.literal(item), self.literal(item)]),
            _ => Literal::Text(self.text()),
        }
    }

    pub fn any_literal(&self) -> Literal {
        self.literal(&self.value_type())
    }

    pub fn variable(&self) -> Variable {
        let value_type = self.value_type();
        Variable { value: self.literal(&value_type), value_type }
    }

    /// It may dangle, as a project may hold that.
    pub fn name_in<T>(&self, named: &Named<T>) -> String {
        self.key(named).unwrap_or_else(|| self.text())
    }

    pub fn object(&self, project: &Project) -> String {
        self.pick(project.object_names()).map_or_else(|| self.text(), str::to_owned)
    }

    pub fn operand(&self, of: &Type, project: &Project) -> Operand {
        match self.below(10) {
            0 => Operand::Variable(self.name_in(&project.variables)),
            1 => Operand::Role(self.one_of(Role::ALL)),
            2 => Operand::Parameter("Reach".to_owned()),
            3 => Operand::Property(Box::new(PropertyRead {
                property: "Stats.value".to_owned(),
                keys: vec!["Health".into()],
                of: self.flag().then(|| self.object(project).as_str().into()),
            })),
            4 => Operand::Formula(format!(
                "{} + 'a\"'",
                in_backticks(&self.name_in(&project.variables))
            )),
            5 => {
                let of = Box::new(self.object(project).as_str().into());
                Operand::VariableOf(self.name_in(&project.object_variables), of)
            }
            _ => self.literal(of).into(),
        }
    }

    pub fn amount(&self, project: &Project) -> Operand {
        self.operand(&Type::Float, project)
    }

    pub fn target(&self, project: &Project) -> Target {
        let (object, variable) = (self.object(project), self.name_in(&project.variables));
        self.one_of([
            Target::Dynamic,
            Target::Owner,
            Target::Sender,
            Target::Local(object),
            Target::Variable(variable),
            Target::Value(Operand::Formula(self.text())),
        ])
    }
}
