//! The list as a programmer would write it, and as in-engine tools run it.

use gatewright_runtime::{Name, Vector};

use super::Contender;
use crate::crowd::{Agent, CHASE, Crowd, DODGE, Outcome};

pub struct HandWritten;

impl Contender for HandWritten {
    fn evaluate(&mut self, crowd: &Crowd, results: &mut [bool]) -> Outcome<()> {
        let player = crowd.player();
        for (agent, result) in crowd.agents().iter().zip(results) {
            *result = ((agent.health < 20.0 || agent.stamina >= 50.0)
                && agent.grounded
                && agent.mode != DODGE
                && agent.distance_squared(player) < 15.0 * 15.0
                || agent.is_boss)
                && agent.ammo > 0
                && agent.state == CHASE;
        }
        Ok(())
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

/// Each row is an object that holds its own settings. Rows that cannot matter are skipped.
pub struct Boxed(Vec<Row>);

impl Boxed {
    pub fn new() -> Self {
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
}

impl Contender for Boxed {
    fn evaluate(&mut self, crowd: &Crowd, results: &mut [bool]) -> Outcome<()> {
        let player = crowd.player();
        for (agent, result) in crowd.agents().iter().zip(results) {
            *result = self.0.iter().fold(true, |so_far, row| {
                let matters = so_far == (row.join == Join::And);
                if matters { row.condition.holds(agent, player) != row.invert } else { so_far }
            });
        }
        Ok(())
    }
}
