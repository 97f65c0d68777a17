//! Random numbers and points, all made from draws between 0 and 1.

use gatewright_runtime::Vector;
use gatewright_runtime::export::{Expr, Function as F};

use super::{Checked, Checker, Syntax};
use crate::Type;

fn call<const N: usize>(function: F, arguments: [Expr; N]) -> Expr {
    Expr::Call(function, arguments.into())
}

impl<'a> Checker<'a> {
    /// `None` if the arguments do not have the function's shape.
    pub(super) fn random(
        &mut self,
        name: &str,
        arguments: &'a [Syntax],
    ) -> Checked<Option<(Expr, Type)>> {
        Ok(Some(match (name, arguments) {
            ("random", []) => (self.draw(), Type::Float),
            ("random", [least, most]) => {
                let (least, most) =
                    (self.typed(least, &Type::Float)?, self.typed(most, &Type::Float)?);
                (call(F::Lerp, [least, most, self.draw()]), Type::Float)
            }
            ("random_int", [least, most]) => (self.random_int(least, most)?, Type::Int),
            ("random_point", [center, radius]) => {
                (self.random_point(center, radius)?, Type::Vector)
            }
            _ => return Ok(None),
        }))
    }

    fn draw(&mut self) -> Expr {
        self.next_random += 1;
        Expr::Random(self.next_random)
    }

    /// Both ends are included.
    fn random_int(&mut self, least: &'a Syntax, most: &'a Syntax) -> Checked<Expr> {
        let range = &least.range;
        let (least, most) = (self.typed(least, &Type::Int)?, self.typed(most, &Type::Int)?);
        self.spend(least.size() + most.size(), range)?;
        let count = call(F::Add, [call(F::Subtract, [most.clone(), least.clone()]), Expr::Int(1)]);
        let offset = call(F::Floor, [call(F::Multiply, [self.draw(), call(F::ToFloat, [count])])]);
        // A large count may round up as a float.
        Ok(call(F::Min, [call(F::Add, [least, offset]), most]))
    }

    /// On the level disc about the center. The root spreads the points evenly over its area.
    fn random_point(&mut self, center: &'a Syntax, radius: &'a Syntax) -> Checked<Expr> {
        let (center, radius) =
            (self.typed(center, &Type::Vector)?, self.typed(radius, &Type::Float)?);
        let turn = call(F::Multiply, [Expr::Vector(Vector::new(0.0, 360.0, 0.0)), self.draw()]);
        let direction = call(F::Rotate, [Expr::Vector(Vector::FORWARD), turn]);
        let distance = call(F::Multiply, [radius, call(F::Sqrt, [self.draw()])]);
        Ok(call(F::Add, [center, call(F::Multiply, [direction, distance])]))
    }
}
