//! Where a place is, as a path in its file and in words.

use std::fmt;

use gatewright_catalog::RowSort;
use gatewright_runtime::export::Part;

use crate::damage::DEFAULT_PROFILE;
use crate::{Asset, Inner, Place, Project, RowPlace, Sort, field_of, is_pack_file, parts_field_of};

impl Place {
    /// `condition "speed", check "Above", title`
    fn part_of_pack(&self) -> String {
        let sort =
            if self.key_after("actions").is_some() { RowSort::Action } else { RowSort::Condition };
        let words = self.steps.chunks(2).map(|pair| match pair {
            [map, key] if map == "variants" => format!("{} \"{key}\"", sort.check_noun()),
            [map, key] if map == "properties" => format!("property \"{key}\""),
            [map, key] => format!("{} \"{key}\"", map.trim_end_matches('s')),
            part => part.concat(),
        });
        words.collect::<Vec<_>>().join(", ")
    }

    /// The way to it from the top of its file.
    pub fn file_path(&self) -> Vec<String> {
        let steps = match &self.asset {
            Asset::Pack(entry) if is_pack_file(entry) => vec![],
            Asset::Pack(_) => vec!["own"],
            Asset::Packs => vec!["packs"],
            Asset::Export => vec!["export"],
            Asset::Names(name) => vec!["names", name],
            Asset::Variable(name) => vec!["variables", name],
            Asset::List(name) => vec!["lists", name],
            Asset::Runnable(sort, name) => vec![field_of(*sort), name],
            Asset::Reaction(name) => vec!["reactions", name],
            Asset::Template(name) => vec!["templates", name],
            Asset::Scene(name) => vec!["scenes", name],
            Asset::Scenario(name) => vec!["scenarios", name],
        };
        let mut path: Vec<_> = steps.into_iter().map(str::to_owned).collect();
        path.extend(self.inner.iter().flat_map(|inner| inner.file_path(&self.asset)));
        match &self.row {
            // A list of actions is a bare list, with no field around its first level.
            Some(row) if self.holds_actions() => path.extend(row.file_path("actions").skip(1)),
            row => path.extend(row.iter().flat_map(|row| row.file_path("rows"))),
        }
        path.extend(self.steps.iter().cloned());
        path
    }
}

impl Project {
    /// [`Place::file_path`], which alone cannot tell an object variable from the project's.
    pub fn file_path(&self, place: &Place) -> Vec<String> {
        let mut path = place.file_path();
        if matches!(&place.asset, Asset::Variable(name) if self.object_variables.contains_key(name))
        {
            "object_variables".clone_into(&mut path[0]);
        }
        path
    }
}

impl Inner {
    fn file_path(&self, asset: &Asset) -> Vec<String> {
        let mut path = match (asset, asset.sort().and_then(parts_field_of)) {
            (Asset::Runnable(Sort::Damageable, _), _) if self.state == DEFAULT_PROFILE => {
                vec!["default".to_owned()]
            }
            (_, Some(field)) => {
                let nests =
                    |letter| letter == '/' && matches!(asset, Asset::Runnable(Sort::Machine, _));
                let names = self.state.split(nests).filter(|name| !name.is_empty());
                names.flat_map(|name| [field, name]).map(str::to_owned).collect()
            }
            (_, None) => Vec::new(),
        };
        let leaving = if self.state.is_empty() { "any" } else { "transitions" };
        match self.transition {
            Some(Part::Entry(index)) => path.extend(["entry".to_owned(), index.to_string()]),
            Some(Part::Multiplier(_)) => {
                path.extend(["multipliers".to_owned(), self.multiplier.clone()])
            }
            Some(Part::Transition(index)) => path.extend([leaving.to_owned(), index.to_string()]),
            _ => {}
        }
        path.extend(self.slot.map(|slot| slot.field().to_owned()));
        if let Some(action) = &self.gate {
            path.extend(action.file_path("actions").skip(1).chain(["when".to_owned()]));
        }
        path
    }
}

impl RowPlace {
    fn file_path(&self, field: &str) -> impl Iterator<Item = String> {
        self.path.iter().flat_map(move |index| [field.to_owned(), index.to_string()])
    }
}

/// `list "Can attack", row 2`
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.asset {
            Asset::Packs | Asset::Export => f.write_str(self.asset.name())?,
            Asset::Pack(_) if self.steps.len() > 2 => return f.write_str(&self.part_of_pack()),
            asset => write!(f, "{} \"{}\"", asset.noun(), asset.name())?,
        }
        match self.inner.as_ref().map(|inner| (inner.site(), &inner.state)) {
            Some((Some(site), _)) => write!(f, ", {site}")?,
            Some((None, state))
                if !state.is_empty()
                    && let Some(part) = self.asset.parts_referent() =>
            {
                write!(f, ", {} \"{state}\"", part.noun())?
            }
            _ => {}
        }
        let step = self.key_after("steps").and_then(|index| index.parse::<usize>().ok());
        match (&self.row, self.key_after("objects"), step) {
            (Some(row), ..) if self.holds_actions() => write!(f, ", action {}", row.number()),
            (Some(row), ..) => write!(f, ", row {}", row.number()),
            (None, Some(object), _) => write!(f, ", object \"{object}\""),
            (None, None, Some(index)) => write!(f, ", step {}", index + 1),
            (None, None, None) => match (&self.asset, self.steps.last()) {
                (Asset::Runnable(Sort::Zone | Sort::Damageable, _), Some(setting)) => {
                    write!(f, ", {}", setting.replace('_', " "))
                }
                _ => Ok(()),
            },
        }
    }
}
