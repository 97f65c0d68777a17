//! What the generated projects have in common.

pub struct Case {
    pub command: &'static str,
    /// The smaller of its two sizes.
    pub size: usize,
    pub name: &'static str,
    pub project: fn(usize) -> String,
    pub has_errors: bool,
}

pub fn project(fields: &str) -> String {
    format!("Project(version: 1, packs: [\"creatures\", \"items\"],\n{fields})")
}

/// The scene "Field".
pub fn scene(objects: &str) -> String {
    format!(r#"scenes: {{"Field": (objects: {{{objects}}})}},"#)
}

pub fn scenario(ticks: usize, steps: &str) -> String {
    format!(r#"scenarios: {{"Run": (ticks_per_second: 60, ticks: {ticks}, steps: [{steps}])}},"#)
}

/// A machine of one state, with these fields.
pub fn machine(name: &str, state: &str) -> String {
    format!(r#""{name}": (initial: "On", states: {{"On": ({state})}})"#)
}
