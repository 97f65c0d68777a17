use std::fmt;

use crate::RowId;

/// A top-level part of a project.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Asset {
    /// Its list of packs.
    Packs,
    /// One of its own packs: [`OWN_PACK`](crate::OWN_PACK), or a pack file's entry.
    Pack(String),
    /// The names that it adds to this set.
    Names(String),
    Variable(String),
    List(String),
    Machine(String),
    Sequence(String),
    Scene(String),
    Scenario(String),
}

impl Asset {
    /// Its bare name.
    pub fn name(&self) -> &str {
        self.parts().2
    }

    /// What it is, in lower case.
    pub fn noun(&self) -> &'static str {
        self.parts().0
    }

    fn parts(&self) -> (&'static str, &'static str, &str) {
        match self {
            Self::Packs => ("project", "packs", "packs"),
            Self::Pack(name) => ("pack", "own", name),
            Self::Names(name) => ("names", "names", name),
            Self::Variable(name) => ("variable", "variables", name),
            Self::List(name) => ("list", "lists", name),
            Self::Machine(name) => ("machine", "machines", name),
            Self::Sequence(name) => ("sequence", "sequences", name),
            Self::Scene(name) => ("scene", "scenes", name),
            Self::Scenario(name) => ("scenario", "scenarios", name),
        }
    }
}

/// Where in a project a problem or a usage is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    pub asset: Asset,
    pub row: Option<RowPlace>,
    /// The fields and keys that lead on from the row, or else from the asset, as in the file.
    pub steps: Vec<String>,
}

/// A row of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowPlace {
    pub id: RowId,
    /// Its index at each level of groups.
    pub path: Vec<usize>,
}

impl RowPlace {
    /// Its number as the editor shows it: `3.1` for the first row of the third.
    pub fn number(&self) -> String {
        self.path.iter().map(|index| (index + 1).to_string()).collect::<Vec<_>>().join(".")
    }
}

impl Place {
    pub fn row(asset: Asset, id: RowId, path: Vec<usize>) -> Self {
        Self { asset, row: Some(RowPlace { id, path }), steps: Vec::new() }
    }

    /// A place inside this one.
    #[must_use]
    pub fn then(&self, steps: &[&str]) -> Self {
        let mut place = self.clone();
        place.steps.extend(steps.iter().map(|step| (*step).to_owned()));
        place
    }

    /// The name that follows `field` in the steps, such as the object after `objects`.
    pub fn key_after(&self, field: &str) -> Option<&str> {
        let mut pairs = self.steps.chunks_exact(2);
        pairs.find(|pair| pair[0] == field).map(|pair| pair[1].as_str())
    }

    /// The way to it from the top of its file.
    pub fn file_path(&self) -> Vec<String> {
        let (_, section, name) = self.asset.parts();
        let mut path = match &self.asset {
            Asset::Pack(entry) if crate::is_pack_file(entry) => Vec::new(),
            Asset::Packs | Asset::Pack(_) => vec![section.to_owned()],
            _ => vec![section.to_owned(), name.to_owned()],
        };
        let indices = self.row.iter().flat_map(|row| &row.path);
        path.extend(indices.flat_map(|index| ["rows".to_owned(), index.to_string()]));
        path.extend(self.steps.iter().cloned());
        path
    }
}

impl From<Asset> for Place {
    fn from(asset: Asset) -> Self {
        Self { asset, row: None, steps: Vec::new() }
    }
}

/// `list "Can attack", row 2`
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.asset {
            Asset::Packs => f.write_str("packs")?,
            asset => write!(f, "{} \"{}\"", asset.noun(), asset.name())?,
        }
        match (&self.row, self.key_after("objects")) {
            (Some(row), _) => write!(f, ", row {}", row.number()),
            (None, Some(object)) => write!(f, ", object \"{object}\""),
            (None, None) => Ok(()),
        }
    }
}
