//! The stealth guard of the examples, many times over.

/// A line for each number below `count`.
pub fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + ",\n").collect()
}

/// A place on a grid that is 20 wide.
pub fn spot(number: usize, x: usize, z: usize) -> String {
    format!("position: ({}.0, 0.0, {}.0)", number % 20 * 12 + x, number / 20 * 12 + z)
}

/// The example's guards, each on a route of its own. They all see as far as the player.
pub fn guards(count: usize, walls: usize) -> String {
    let example = include_str!("../../projects/stealth-guard.ron");
    let (logic, _) = example.split_once("    scenes: {").expect("the example has scenes");
    let guards = each(count, |it| {
        let (start, end) = (spot(it, 0, 0), spot(it, 6, 0));
        format!(
            r#""Guard {it}": ({start}, machines: ["Guard"], components: {{
                "LocalVariables": (tables: {{"floats": {{"Sight range": {{"float": 1000.0}}}}, "vectors": {{"Last known": {{}}}}}}),
                "Route": (values: {{"waypoints": ["End {it}", "Start {it}"]}}),
            }}), "Start {it}": ({start}), "End {it}": ({end})"#
        )
    });
    let walls = each(walls, |it| {
        let size = r#""Wall": (values: {"size": (2.0, 3.0, 0.5)})"#;
        format!(r#""Wall {it}": ({}, components: {{{size}}})"#, spot(it, 3, 5))
    });
    let player = r#""Player": (position: (250.0, 0.0, 20.0))"#;
    format!(
        r#"{logic}scenes: {{"Field": (objects: {{{guards}{walls}{player}}})}},
        scenarios: {{"Run": (ticks_per_second: 60, ticks: 120)}})"#
    )
}
