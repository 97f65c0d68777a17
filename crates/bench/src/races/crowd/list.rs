//! One list of eight rows, evaluated for every agent.

use gatewright_runtime::{Name, Vector};

use super::world::{Agent, CHASE, Crowd, DODGE};
use crate::races::Outcome;
use crate::races::harness::{BY_HAND, Label, Race};
use crate::races::lists::ListByHand;

const BOXED: Label = ("boxed", "Box<dyn Condition> for each row");

/// Most agents are new in each round, since a processor learns the branches of 10,000 by heart.
pub fn race(export: &str, size: usize, rounds: usize) -> Outcome<Race<Crowd>> {
    let crowd = Crowd::random(size, 3 * size);
    let (program, rows) = (crowd.bind(export)?, Boxed::new());
    let boxed = move |crowd: &Crowd, results: &mut [bool]| rows.evaluate(crowd, results);
    Race::new(format!("List of eight rows, {size} agents"), crowd, rounds)
        .with(BY_HAND, |_| Ok(ListByHand::new(size, can_attack)))?
        .with_list(&program, "Can attack")?
        .with(BOXED, |_| Ok(ListByHand::new(size, boxed)))
}

fn can_attack(crowd: &Crowd, results: &mut [bool]) {
    let player = crowd.player();
    for (agent, result) in crowd.members().iter().zip(results) {
        *result = ((agent.health < 20.0 || agent.stamina >= 50.0)
            && agent.grounded
            && agent.mode != DODGE
            && agent.distance_squared(player) < 15.0 * 15.0
            || agent.is_boss)
            && agent.ammo > 0
            && agent.state == CHASE;
    }
}

trait Condition {
    fn holds(&self, agent: &Agent, player: Vector) -> bool;
}

impl<F: Fn(&Agent, Vector) -> bool> Condition for F {
    fn holds(&self, agent: &Agent, player: Vector) -> bool {
        self(agent, player)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Join {
    And,
    Or,
}

struct Row {
    join: Join,
    invert: bool,
    condition: Box<dyn Condition>,
}

impl Row {
    fn new(join: Join, condition: impl Fn(&Agent, Vector) -> bool + 'static) -> Self {
        Self { join, invert: false, condition: Box::new(condition) }
    }
}

/// As in-engine tools run a list: each row is an object that holds its own settings. Rows that
/// cannot matter are skipped.
struct Boxed(Vec<Row>);

impl Boxed {
    fn new() -> Self {
        let settings: (f32, f32, Name, f32, i32, Name) = (20.0, 50.0, DODGE, 225.0, 0, CHASE);
        let (health, stamina, mode, reach, ammo, state) = settings;
        Self(vec![
            Row::new(Join::And, move |agent, _| agent.health < health),
            Row::new(Join::Or, move |agent, _| agent.stamina >= stamina),
            Row::new(Join::And, |agent, _| agent.grounded),
            Row { invert: true, ..Row::new(Join::And, move |agent, _| agent.mode == mode) },
            Row::new(Join::And, move |agent, player| agent.distance_squared(player) < reach),
            Row::new(Join::Or, |agent, _| agent.is_boss),
            Row::new(Join::And, move |agent, _| agent.ammo > ammo),
            Row::new(Join::And, move |agent, _| agent.state == state),
        ])
    }

    fn evaluate(&self, crowd: &Crowd, results: &mut [bool]) {
        let player = crowd.player();
        for (agent, result) in crowd.members().iter().zip(results) {
            *result = self.0.iter().fold(true, |so_far, row| {
                let matters = so_far == (row.join == Join::And);
                if matters { row.condition.holds(agent, player) != row.invert } else { so_far }
            });
        }
    }
}
