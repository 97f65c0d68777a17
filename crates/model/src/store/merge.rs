//! Merging two versions of a project or pack file.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use gatewright_catalog::Pack;
use gatewright_catalog::file::{self, FileError, Outline};
use indexmap::IndexMap;

use super::{StoreError, TextFile};
use crate::{Place, Project, Referent, Subject};

#[derive(Debug)]
pub enum Merged {
    Cleanly,
    /// The first conflict marker, or an error of the result that neither side has.
    WithFault(FileError),
    /// Nothing was written, as no version is a project or a pack.
    OtherFile,
    /// Nothing was written, as one version is not well-formed.
    Malformed,
}

/// Lists a project's errors, each with its place and in words that do not depend on that place.
pub type FindErrors<'a> = &'a dyn Fn(&Project) -> Vec<(Place, String)>;

/// Replaces `ours` with both its own changes since `base` and those of `theirs`.
pub fn merge_files(
    [base, ours, theirs]: [&Path; 3],
    marker_size: usize,
    find_errors: FindErrors,
) -> Result<Merged, StoreError> {
    let read = |path| {
        let bytes = file::read_bytes(path).map_err(|error| StoreError::new(path, error))?;
        Ok::<_, StoreError>(TextFile::decode(path, bytes).ok())
    };
    let files = [read(base)?, read(ours)?, read(theirs)?];
    let contents = files.each_ref().map(|it| Contents::parse(it.as_ref()?.text()).ok());
    let is_newer =
        |it: &TextFile| ["Project", "Pack"].iter().any(|name| file::is_versioned(it.text(), name));
    if !contents.iter().flatten().any(Contents::is_ours) && !files.iter().flatten().any(is_newer) {
        return Ok(Merged::OtherFile);
    }
    let [Some(base), Some(ours), Some(theirs)] = &files else { return Ok(Merged::Malformed) };
    let Some(merged) = file::merge([base, ours, theirs].map(TextFile::text), marker_size) else {
        return Ok(Merged::Malformed);
    };
    let mut result = ours.with_text(ours.path(), merged.text);
    let fault = match (merged.first_conflict, &contents, Contents::parse(result.text())) {
        (Some(at), ..) => Some(FileError::at(result.text(), at, "both sides have changed this")),
        (_, [_, None, None], _) => None,
        (.., Err(refusal)) => Some(refusal),
        (.., Ok(merged)) => {
            let is_formatted = |(file, contents): (&TextFile, &Option<Contents>)| {
                contents.as_ref().is_some_and(|it| it.formatted(file).text() == file.text())
            };
            if [ours, theirs].into_iter().zip(&contents[1..]).all(is_formatted) {
                let formatted = merged.formatted(&result);
                if result.first_lost_comment(&formatted).is_none() {
                    result = formatted;
                }
            }
            merged.new_error(result.text(), &contents, find_errors)
        }
    };
    TextFile::write_all(&[&result])?;
    Ok(fault.map_or(Merged::Cleanly, Merged::WithFault))
}

/// What a file holds. A pack is checked as the own pack of an empty project.
struct Contents {
    project: Project,
    is_pack: bool,
}

impl Contents {
    fn parse(text: &str) -> Result<Self, FileError> {
        match (Project::from_ron(text), Pack::from_ron(text)) {
            (Ok(project), _) => Ok(Self { project, is_pack: false }),
            (_, Ok(pack)) => {
                let project = Project { own: Arc::new(pack), ..Project::default() };
                Ok(Self { project, is_pack: true })
            }
            (_, Err(refusal)) if file::trimmed(text).starts_with("Pack") => Err(refusal),
            (Err(refusal), _) => Err(refusal),
        }
    }

    /// Any file may have a name and nothing else, which would pass for a pack.
    fn is_ours(&self) -> bool {
        let mut unnamed = Pack::clone(&self.project.own);
        unnamed.name.clear();
        !self.is_pack || unnamed != Pack::default()
    }

    /// The file as the editor would save it.
    fn formatted(&self, file: &TextFile) -> TextFile {
        let project = &self.project;
        let text =
            if self.is_pack { project.own.to_ron() } else { project.to_ron(&project.catalog()) };
        file.rewritten(file.path(), &text)
    }

    /// The first error that comes from putting the sides together, such as a new use of a name
    /// that the other side has renamed.
    fn new_error(
        &self,
        text: &str,
        versions: &[Option<Self>; 3],
        find_errors: FindErrors,
    ) -> Option<FileError> {
        let [base, sides @ ..] = versions.each_ref().map(|it| it.as_ref().map(|it| &it.project));
        let sides = sides.into_iter().flatten();
        let known: HashSet<_> = sides.clone().flat_map(find_errors).map(|(_, it)| it).collect();
        let error = find_errors(&self.project).into_iter().find(|(_, it)| !known.contains(it));
        let (place, cause) = error.or_else(|| use_of_old_name(base?, sides, &self.project))?;
        let path = self.project.file_path(&place);
        let path = path.get(usize::from(self.is_pack)..).unwrap_or_default();
        Some(FileError { position: Some(Outline::new(text).position(path)), cause })
    }
}

/// A use of a name that a side has renamed, for the names whose use is never an error: signals and
/// the like, which need no declaration, and variables in rows whose pack file is not at hand.
fn use_of_old_name<'a>(
    base: &Project,
    sides: impl Iterator<Item = &'a Project>,
    merged: &Project,
) -> Option<(Place, String)> {
    let (before, after) = (undeclared_names(base), undeclared_names(merged));
    let sides: Vec<_> = sides.map(undeclared_names).collect();
    let renamed_sorts = sides.iter().map(|side| {
        let new = side.keys().filter(|it| !before.contains_key(*it));
        (side, new.map(|it| &it.referent).collect::<HashSet<_>>())
    });
    let renamed_sorts: Vec<_> = renamed_sorts.collect();
    let is_old = |name: &Subject| {
        let is_replaced = renamed_sorts
            .iter()
            .any(|(side, sorts)| !side.contains_key(name) && sorts.contains(&name.referent));
        let was_declared = sides.iter().all(|side| !side.contains_key(name));
        was_declared || (before.contains_key(name) && is_replaced)
    };
    let (name, place) = after.iter().find(|(name, _)| is_old(name))?;
    let cause = format!("one side has renamed or deleted the {} \"{}\"", name.noun(), name.name);
    Some((place.clone(), cause))
}

/// The variables, objects and names of free sets that are used but not declared, with a use of each.
fn undeclared_names(project: &Project) -> IndexMap<Subject, Place> {
    let (catalog, objects) = (project.catalog(), project.object_names());
    let mut names = IndexMap::new();
    project.clone().visit_references(&catalog, &mut |place, referent, name| {
        let is_undeclared = match &referent {
            Referent::Variable => project.variable(name).is_none(),
            Referent::Object => !objects.contains(name.as_str()),
            _ if let Some(set) = referent.set() => {
                catalog.name_sets().get(set).is_some_and(|it| it.free && !it.values.contains(name))
                    && !project.has_own_name(set, name)
            }
            _ => false,
        };
        if is_undeclared {
            names.entry(Subject::new(referent, name.as_str())).or_insert_with(|| place.clone());
        }
    });
    names
}
