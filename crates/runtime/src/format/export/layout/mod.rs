//! Lays an export out for reading: a line for each field, and each expression on one line.
//!
//! ron's own pretty printer breaks every expression over many lines, and its raw values refuse the
//! deepest tests.

mod action;
mod damage;
mod machine;
mod sequence;
mod watcher;
mod zone;

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::{Binding, Check, Export, Expr, List, Needs, Row, is_default, text};
use crate::limits;

/// Fails with why the text could not be read back.
type Written = Result<(), String>;

pub(super) fn export(export: &Export) -> Result<String, String> {
    let Export {
        version,
        name,
        needs: Needs { properties, objects, writes, effects },
        variables,
        object_variables,
        lists,
        machines,
        sequences,
        watchers,
        checklists,
        zones,
        damageables,
        reactions,
    } = export;
    let mut writer = Writer::default();
    writer.block("Export(", ")", |writer| {
        writer.field("version", version)?;
        writer.unless_default("name", name)?;
        writer.block("needs: (", "),", |writer| {
            writer.items("properties", properties, Writer::item)?;
            writer.field("objects", objects)?;
            writer.unless_default("writes", writes)?;
            writer.unless_empty("effects", effects, Writer::item)
        })?;
        writer.bindings("variables", variables)?;
        writer.bindings("object_variables", object_variables)?;
        writer.items("lists", lists, |writer, list| writer.list(list))?;
        writer.unless_empty("machines", machines, |writer, machine| writer.machine(machine))?;
        writer.unless_empty("sequences", sequences, |writer, it| writer.sequence(it))?;
        writer.unless_empty("watchers", watchers, |writer, it| writer.watcher(it))?;
        writer.unless_empty("checklists", checklists, |writer, it| writer.checklist(it))?;
        writer.unless_empty("zones", zones, |writer, it| writer.zone(it))?;
        writer.unless_empty("damageables", damageables, |writer, it| writer.damageable(it))?;
        writer.unless_empty("reactions", reactions, |writer, it| writer.reaction(it))
    })?;
    Ok(writer.text)
}

#[derive(Default)]
struct Writer {
    text: String,
    indent: usize,
}

impl Writer {
    fn list(&mut self, list: &List) -> Written {
        let List { name, active, parameters, rows } = list;
        self.block("(", "),", |writer| {
            writer.field("name", name)?;
            writer.unless_on(*active);
            writer.bindings("parameters", parameters)?;
            writer.items("rows", rows, |writer, row| writer.row(row, 0))
        })
    }

    fn row(&mut self, row: &Row, groups_around: usize) -> Written {
        let Row { title, active, join, invert, target, debug, key, check, held_for } = row;
        held_for.iter().chain([&target.term()]).try_for_each(readable)?;
        self.block("(", "),", |writer| {
            writer.unless_default("title", title)?;
            writer.unless_on(*active);
            writer.unless_default("join", join)?;
            writer.unless_default("invert", invert)?;
            writer.unless_default("target", target)?;
            writer.unless_default("debug", debug)?;
            writer.unless_default("key", key)?;
            writer.unless_default("held_for", held_for)?;
            writer.check(check, groups_around)
        })
    }

    fn check(&mut self, check: &Check, groups_around: usize) -> Written {
        match check {
            Check::Group(_) if groups_around == limits::NESTING => {
                return Err(format!("over the limit of {} levels of groups", limits::NESTING));
            }
            Check::Group(rows) => {
                return self.block("check: Group([", "]),", |writer| {
                    rows.iter().try_for_each(|row| writer.row(row, groups_around + 1))
                });
            }
            Check::Test(test) => readable(test)?,
            Check::List { arguments, .. } => {
                arguments.iter().try_for_each(|argument| readable(&argument.value))?;
            }
            Check::Broken(_) => {}
        }
        self.field("check", check)
    }

    fn bindings(&mut self, name: &str, bindings: &[Binding]) -> Written {
        self.unless_empty(name, bindings, |writer, binding| {
            readable(&binding.value).and_then(|()| writer.item(binding))
        })
    }

    fn unless_empty<T>(
        &mut self,
        name: &str,
        items: &[T],
        write: impl Fn(&mut Self, &T) -> Written,
    ) -> Written {
        if items.is_empty() { Ok(()) } else { self.items(name, items, write) }
    }

    fn items<T>(
        &mut self,
        name: &str,
        items: &[T],
        write: impl Fn(&mut Self, &T) -> Written,
    ) -> Written {
        if items.is_empty() {
            self.line(&format!("{name}: [],"));
            return Ok(());
        }
        self.block(&format!("{name}: ["), "],", |writer| {
            items.iter().try_for_each(|item| write(writer, item))
        })
    }

    fn item(&mut self, item: &impl Serialize) -> Written {
        one_line(item).map(|item| self.line(&format!("{item},")))
    }

    fn field(&mut self, name: &str, value: &impl Serialize) -> Written {
        one_line(value).map(|value| self.line(&format!("{name}: {value},")))
    }

    fn unless_default<T: Serialize + Default + PartialEq>(
        &mut self,
        name: &str,
        value: &T,
    ) -> Written {
        if is_default(value) { Ok(()) } else { self.field(name, value) }
    }

    fn unless_on(&mut self, active: bool) {
        if !active {
            self.line("active: false,");
        }
    }

    fn block(
        &mut self,
        open: &str,
        close: &str,
        body: impl FnOnce(&mut Self) -> Written,
    ) -> Written {
        self.line(open);
        self.indent += 1;
        body(self)?;
        self.indent -= 1;
        self.line(close);
        Ok(())
    }

    fn line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n("    ", self.indent).chain([line, "\n"]));
    }
}

fn readable(expr: &Expr) -> Written {
    if expr.depth() > limits::TEST_DEPTH {
        return Err(format!("over the limit of {} levels of terms in a test", limits::TEST_DEPTH));
    }
    Ok(())
}

fn one_line(value: &impl Serialize) -> Result<String, String> {
    let line = text::options().to_string_pretty(value, PrettyConfig::new().depth_limit(0));
    line.map_err(|error| error.to_string())
}
