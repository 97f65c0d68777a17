//! What the built-in functions and loops work out.

use crate::build::{expr, single};
use crate::game::{Game, Thing};

fn assert_equal(term: &str, expected: &str) {
    let export = single(expr(&format!("Compare({term}, Equal, {expected})")));
    let game = Game(vec![Thing::default().below(1), Thing::default().below(2), Thing::default()]);
    assert!(game.passes(&export), "{term} is not {expected}");
}

#[test]
fn int_arithmetic_saturates() {
    let (max, min) = ("Int(2147483647)", "Int(-2147483648)");
    assert_equal(&format!("Call(Add, [{max}, Int(1)])"), max);
    assert_equal(&format!("Call(Subtract, [{min}, Int(1)])"), min);
    assert_equal(&format!("Call(Multiply, [{min}, Int(-1)])"), max);
    assert_equal(&format!("Call(Negate, [{min}])"), max);
    assert_equal(&format!("Call(Abs, [{min}])"), max);
    assert_equal("Call(Round, [Float(1e30)])", max);
}

#[test]
fn functions_give_their_textbook_values() {
    for (term, expected) in [
        ("Call(Divide, [Float(1), Float(4)])", "Float(0.25)"),
        ("Call(Min, [Int(1), Int(4)])", "Int(1)"),
        ("Call(Max, [Float(1), Float(4)])", "Float(4)"),
        ("Call(Round, [Float(2.5)])", "Int(2)"),
        ("Call(Length, [Vector((3, 0, 4))])", "Float(5)"),
        ("Call(Dot, [Vector((1, 2, 3)), Vector((4, 5, 6))])", "Float(32)"),
        ("Call(Y, [Call(Multiply, [Vector((1, 2, 3)), Float(2)])])", "Float(4)"),
        ("Call(Angle, [Vector((0, 0, 1)), Vector((-1, 0, 0))])", "Float(90)"),
        ("Call(Rotate, [Vector((0, 0, 1)), Vector((0, 90, 0))])", "Vector((1, 0, 0))"),
        ("Call(Rotate, [Vector((0, 0, 1)), Vector((90, 0, 0))])", "Vector((0, -1, 0))"),
        ("Call(Rotate, [Vector((1, 0, 0)), Vector((0, 0, 90))])", "Vector((0, 1, 0))"),
        ("Call(Floor, [Float(-2.5)])", "Int(-3)"),
        ("Call(Ceil, [Float(-2.5)])", "Int(-2)"),
        ("Call(Sqrt, [Float(6.25)])", "Float(2.5)"),
        ("Call(Pow, [Float(2), Float(-3)])", "Float(0.125)"),
        ("Call(Remainder, [Int(-1), Int(4)])", "Int(3)"),
        ("Call(Remainder, [Int(7), Int(-4)])", "Int(-1)"),
        ("Call(Remainder, [Int(7), Int(0)])", "Int(0)"),
        ("Call(Remainder, [Int(-2147483648), Int(-1)])", "Int(0)"),
        ("Call(Remainder, [Float(-30), Float(360)])", "Float(330)"),
        ("Call(Remainder, [Float(-1e-20), Float(360)])", "Float(0)"),
        ("Call(Clamp, [Int(9), Int(0), Int(5)])", "Int(5)"),
        ("Call(Clamp, [Float(0), Float(2), Float(1)])", "Float(1)"),
        ("Call(Lerp, [Float(10), Float(20), Float(1.5)])", "Float(25)"),
        ("Call(Lerp, [Vector((0, 0, 4)), Vector((8, 0, 0)), Float(0.25)])", "Vector((2, 0, 3))"),
        ("Call(Normalized, [Vector((3e30, 0, -4e30))])", "Vector((0.6, 0, -0.8))"),
        ("Call(Normalized, [Vector((0, 0, 0))])", "Vector((0, 0, 0))"),
        (r#"Each(quantifier: Sum, item: "n", of: Range(Int(5)), test: Item("n"))"#, "Int(10)"),
        (r#"Each(quantifier: Sum, item: "n", of: Range(Int(0)), test: Float(7))"#, "Float(0)"),
        (
            r#"Each(quantifier: Sum, item: "it", of: Ancestors(Target), test: Vector((1, 0, 2)))"#,
            "Vector((2, 0, 4))",
        ),
        ("Call(WrapAngle, [Float(-190)])", "Float(170)"),
        ("Call(InArc, [Float(-175), Float(160), Float(190)])", "Bool(true)"),
        (r#"Call(Contains, [Text("Große Tür"), Text("tür")])"#, "Bool(false)"),
        (r#"Call(ContainsIgnoringCase, [Text("Große TÜR"), Text("tür")])"#, "Bool(true)"),
        ("Call(Parent, [Target])", r#"Object("Player")"#),
        ("Call(Root, [Target])", r#"Object("Bell")"#),
    ] {
        assert_equal(term, expected);
    }
}

#[test]
fn loops_over_constants_keep_their_meaning() {
    let over = |quantifier: &str, items: &str| {
        let test = r#"Compare(Item("n"), Greater, Int(1))"#;
        format!(
            r#"Each(quantifier: {quantifier}, item: "n", of: List(Int, [{items}]), test: {test})"#
        )
    };
    assert_equal(&over("Count", "Int(1), Int(2), Int(3)"), "Int(2)");
    assert_equal(&over("Any", "Int(1), Int(2)"), "Bool(true)");
    assert_equal(&over("All", "Int(1), Int(2)"), "Bool(false)");
    assert_equal(&over("Any", ""), "Bool(false)");
    assert_equal(&over("All", ""), "Bool(true)");
}
