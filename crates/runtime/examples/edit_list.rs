//! A tool builds a list in code, edits it, and swaps each version in under a game.

use std::error::Error;

use gatewright_runtime::export::{Expr, Join, List, Row};
use gatewright_runtime::{Compare, Context, Export, Host, Instance, Object, Program, Type};
use gatewright_runtime::{ListId, Variables};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Everyone has 30 Health and 5 Mana.
struct World;

#[derive(Clone, Copy)]
enum Stat {
    Health,
    Mana,
}

impl Host for World {
    type Property = Stat;
    fn float(&self, _: Object, stat: Stat) -> Option<f32> {
        Some(if let Stat::Health = stat { 30.0 } else { 5.0 })
    }
}

fn bind(export: &Export) -> Result<(Program<Stat>, ListId)> {
    let stat = |signature: &str| match signature {
        "Stats.value[Health]" => Some(Stat::Health),
        "Stats.value[Mana]" => Some(Stat::Mana),
        _ => None,
    };
    let program = Program::bind(export, |property| stat(&property.signature()), |_| None)?;
    let flees = program.list("Flees").ok_or("no such list")?;
    Ok((program, flees))
}

struct Game {
    export: Export,
    program: Program<Stat>,
    flees: ListId,
    variables: Variables,
}

impl Game {
    /// An edit that does not bind changes nothing.
    fn edit(&mut self, change: impl FnOnce(&mut List) -> Option<()>) -> Result<()> {
        let mut export = self.export.clone();
        export.list_mut("Flees").and_then(change).ok_or("no such list or row")?;
        let (program, flees) = bind(&export)?;
        let variables = program.carry(&self.program, &self.variables)?;
        *self = Self { export, program, flees, variables };
        Ok(())
    }

    fn flees(&self) -> bool {
        let context = Context::new(&World, &self.variables).target(Object(1));
        self.program.evaluate(self.flees, &context, &mut Instance::default())
    }
}

/// `OR Low <stat>`
fn low(stat: &str) -> Row {
    let level = Expr::read("Stats.value", Type::Float, vec![Expr::Name(stat.to_owned())]);
    let test = Expr::compare(level, Compare::Less, Expr::Float(20.0));
    let mut row = Row::test(format!("Low {stat}"), test);
    row.join = Join::Or;
    row
}

/// What the game does after each step.
pub fn story() -> Result<Vec<String>> {
    let mut export = Export::default();
    export.put_list(List::new("Flees", vec![low("Health")]));
    let (program, flees) = bind(&export)?;
    let mut game = Game { export, variables: program.variables(), program, flees };
    let mut lines = vec![format!("Built: {}", game.flees())];

    let add = |stat| {
        move |list: &mut List| {
            list.rows.push(low(stat));
            Some(())
        }
    };
    game.edit(add("Mana"))?;
    lines.push(format!("With a row for Mana: {}", game.flees()));

    if let Err(cause) = game.edit(add("Luck")) {
        lines.push(format!("Still {}, as {cause}", game.flees()));
    }

    game.edit(|list| list.row_mut("Low Mana").map(|row| row.active = false))?;
    lines.push(format!("With that row off: {}", game.flees()));

    game.edit(|list| {
        list.active = false;
        Some(())
    })?;
    lines.push(format!("With the list off: {}", game.flees()));
    Ok(lines)
}

fn main() -> Result<()> {
    println!("{}", story()?.join("\n"));
    Ok(())
}
