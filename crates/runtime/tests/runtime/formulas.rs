//! Random formulas over every function give the executor what they give the walker.

use gatewright_runtime::export::{Expr, Function};
use gatewright_runtime::trace::Fact;
use gatewright_runtime::{Compare, Event, Export, Object, Signals, Stage, Value, Vector};
use proptest::prelude::*;

use crate::build::{MAIN, binding, expr, single};
use crate::game::{GUARD, Game, Thing, bind};
use crate::machine::rig::export;
use crate::maker::{Maker, config, makers};

/// With those at which angles wrap, and sums and squares overflow.
const FLOATS: [&str; 12] = [
    "0.0", "-0.0", "1.0", "2.5", "-3.0", "45.0", "90.0", "180.0", "-270.0", "1e-7", "1e20", "3e38",
];
const INTS: [&str; 5] = ["0", "1", "-7", "2147483647", "-2147483648"];
/// The last is a parent, and so is missing at the top.
const OBJECTS: [&str; 3] = ["Target", r#"Object("Player")"#, "Call(Parent, [Target])"];

/// A result's type, then the function, then the types that it takes.
const SIGNATURES: &str = "\
    Int Add Int Int, Int Subtract Int Int, Int Multiply Int Int, Int Negate Int, Int Abs Int, \
    Int Min Int Int, Int Max Int Int, Int Round Float, \
    Float Add Float Float, Float Subtract Float Float, Float Multiply Float Float, \
    Float Divide Float Float, Float Negate Float, Float Abs Float, Float Min Float Float, \
    Float Max Float Float, Float ToFloat Int, Float X Vector, Float Y Vector, Float Z Vector, \
    Float Length Vector, Float Distance Vector Vector, Float Dot Vector Vector, \
    Float Angle Vector Vector, Float SignedAngle Vector Vector Vector, Float WrapAngle Float, \
    Float RotationAngle Vector Vector, Float Yaw Vector, \
    Vector Add Vector Vector, Vector Subtract Vector Vector, Vector Multiply Vector Float, \
    Vector Negate Vector, Vector Vector Float Float Float, Vector Rotate Vector Vector, \
    Vector Unrotate Vector Vector, \
    Int Floor Float, Int Ceil Float, Int Remainder Int Int, Int Clamp Int Int Int, \
    Float Sqrt Float, Float Pow Float Float, Float Remainder Float Float, \
    Float Clamp Float Float Float, Float Lerp Float Float Float, \
    Vector Lerp Vector Vector Float, Vector Normalized Vector, \
    Bool InArc Float Float Float, Bool Contains Text Text, Bool ContainsIgnoringCase Text Text";

impl Maker {
    fn formula(&mut self, of: &str, depth: usize) -> String {
        let Some(below) = depth.checked_sub(1) else { return self.leaf(of) };
        let signatures: Vec<_> = SIGNATURES.split(", ").filter(|it| it.starts_with(of)).collect();
        match self.below(10) {
            0 => self.leaf(of),
            1 => format!("Otherwise({}, {})", self.formula(of, below), self.formula(of, below)),
            2 => format!(
                "If({}, {}, {})",
                self.formula("Bool", below),
                self.formula(of, below),
                self.formula(of, below)
            ),
            _ if signatures.is_empty() => self.leaf(of),
            3 if of != "Bool" => self.sum(of, below),
            3..7 if of == "Bool" => {
                let (of, how) =
                    (self.pick(&["Float", "Float", "Int"]), Compare::ALL[self.below(6)]);
                format!(
                    "Compare({}, {how:?}, {})",
                    self.formula(of, below),
                    self.formula(of, below / 2)
                )
            }
            _ => {
                let words: Vec<_> = self.pick(&signatures).split(' ').collect();
                let arguments: Vec<_> =
                    words[2..].iter().map(|it| self.formula(it, below)).collect();
                format!("Call({}, [{}])", words[1], arguments.join(", "))
            }
        }
    }

    fn sum(&mut self, of: &str, depth: usize) -> String {
        let items = self.pick(&[
            "Ancestors(Target)",
            "Descendants(Target)",
            r#"List(Object, [Target, Object("Player")])"#,
        ]);
        let part = self.formula(of, depth).replace(OBJECTS[1], r#"Item("it")"#);
        format!(r#"Each(quantifier: Sum, item: "it", of: {items}, test: {part})"#)
    }

    fn leaf(&mut self, of: &str) -> String {
        let (whose, is_constant) = (self.pick(&OBJECTS), self.below(2) == 0);
        let read = |path, keys| {
            format!(r#"Read(property: "{path}", type: {of}, keys: [{keys}], of: {whose})"#)
        };
        match (of, is_constant) {
            ("Text", _) => format!("Text({:?})", self.pick(&["", "Tür", "große TÜR"])),
            ("Bool", true) => format!("Bool({})", self.below(2) == 0),
            ("Int", true) => format!("Int({})", self.pick(&INTS)),
            ("Float", true) => format!("Float({})", self.pick(&FLOATS)),
            ("Vector", true) => {
                format!("Vector(({}))", [(); 3].map(|()| self.pick(&FLOATS)).join(", "))
            }
            ("Bool", false) => read("Animal.grounded", ""),
            ("Int", false) => read("Weapon.ammo", ""),
            ("Float", false) => read("Stats.value", r#"Name("Health")"#),
            _ => read("Transform.position", ""),
        }
    }

    fn float(&mut self) -> f32 {
        self.pick(&FLOATS).parse().expect("a float")
    }

    fn game(&mut self) -> Game {
        let thing = |index: usize| Thing {
            parent: (index == 0 && self.below(4) != 0).then_some(2),
            grounded: Some(self.below(2) == 0),
            ammo: self.pick(&INTS).parse().ok(),
            position: Vector::new(self.float(), self.float(), self.float()),
            ..Thing::with_health(if self.below(12) == 1 { f32::NAN } else { self.float() })
        };
        Game((0..3).map(thing).collect())
    }
}

/// A list compares the formula with the variable "out", and a machine sets "out" to it.
fn export_with(formula: &str, of: &str) -> Export {
    let list = format!(
        r#"(name: "{MAIN}", rows: [(check: Test(Compare({formula}, Equal, Variable("out"))))])"#
    );
    let set = format!(r#"(step: Set(Variable("out"), {formula}))"#);
    let mut export =
        export(&list, &format!(r#"initial: "A", states: [(name: "A", on_enter: [{set}])]"#));
    let zero = if of == "Vector" { "(0, 0, 0)" } else { "0" };
    export.variables = vec![binding("out", expr(&format!("{of}({zero})")))];
    export
}

fn walked(game: &Game, export: &Export) -> Option<Value> {
    match game.trace(export, Some(GUARD), None).rows[0].facts.last()? {
        Fact::Compared(left, _, _) => Some(left.value.clone()),
        _ => None,
    }
}

fn executed(game: &mut Game, export: &Export) -> Option<Value> {
    let program = bind(export).expect("a sound export");
    let mut instance = program.instance(program.machine("M")?, GUARD, 1, 1);
    let (mut variables, signals, mut is_done) =
        (program.variables(), &mut Signals::default(), true);
    let observe = |event: Event<'_>| is_done &= !matches!(event, Event::Refused { .. });
    program.start(&mut instance, &mut Stage::new(game, &mut variables, signals), observe);
    variables.get(program.variable("out")?).filter(|_| is_done).cloned()
}

/// The floats at and around which a comparison with `value` changes its result.
fn edges(value: f32) -> impl Iterator<Item = f32> {
    let tolerance = (2.0 * value.abs() + 1.0) * 1e-6;
    let edges = [value, value - tolerance, value + tolerance].into_iter();
    edges.flat_map(|it| [it.next_down(), it, it.next_up()]).filter(|it| it.is_finite())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..config() })]

    #[test]
    fn a_formula_has_one_value(mut maker in makers()) {
        let (mut game, of) = (maker.game(), maker.pick(&["Int", "Float", "Vector"]));
        let formula = maker.formula(of, 3);
        let export = export_with(&formula, of);
        // As texts, so that a NaN equals itself.
        let [walked, executed] = [walked(&game, &export), executed(&mut game, &export)].map(|it| format!("{it:?}"));
        prop_assert_eq!(executed, walked, "{}", formula);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..config() })]

    /// The executor compares these with constants by squares and cosines.
    #[test]
    fn distances_and_angles_compare_alike_at_the_very_edge(ends in any::<[[i16; 3]; 2]>(), is_angle: bool) {
        let thing = |end: [i16; 3]| {
            let [x, y, z] = end.map(|it| f32::from(it) / 300.0);
            Thing { position: Vector::new(x, y, z), ..Thing::default() }
        };
        let game = Game(ends.map(thing).into());
        let position = |of| expr(&format!(r#"Read(property: "Transform.position", type: Vector, of: {of})"#));
        let function = if is_angle { Function::Angle } else { Function::Distance };
        let term = Expr::Call(function, vec![position(OBJECTS[0]), position(OBJECTS[1])]);
        let Some(Value::Float(value)) = walked(&game, &export_with(&ron::to_string(&term)?, "Float")) else { panic!("a float") };
        for (edge, how) in edges(value).flat_map(|edge| Compare::ALL.map(|how| (edge, how))) {
            // It fails if the executor and the walker disagree.
            game.trace(&single(Expr::compare(term.clone(), how, Expr::Float(edge))), Some(Object(0)), None);
        }
    }
}
