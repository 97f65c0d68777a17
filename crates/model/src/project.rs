use std::sync::Arc;

use gatewright_catalog::file::{FileError, Spellings};
use gatewright_catalog::{Catalog, Pack, SIGNAL_SET, Type};
use serde::{Deserialize, Serialize};

use crate::damage::{Damageable, Reaction};
use crate::machine::Machine;
use crate::scenario::Scenario;
use crate::sequence::Sequence;
use crate::watcher::{Checklist, Watcher};
use crate::zone::Zone;
use crate::{Folder, List, MockObject, Named, Scene, SignalInfo, Variable};

/// The project format version that this build reads and writes.
pub const FORMAT_VERSION: u32 = 1;

/// The name of the pack inside the project file, and so the prefix of its kinds' ids.
pub const OWN_PACK: &str = "project";

/// Everything that a designer authors. A clone shares each list, machine and scene.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    pub(crate) version: u32,
    #[serde(default)]
    pub name: String,
    /// Built-in packs by name, and pack files by their path from the project's folder.
    #[serde(default)]
    pub packs: Vec<String>,
    #[serde(default)]
    pub export: ExportSettings,
    /// The folders of the Project panel, by their paths.
    #[serde(default)]
    pub folders: Named<Folder>,
    /// The components and kinds that live in the project itself.
    #[serde(default)]
    pub own: Arc<Pack>,
    /// What the pack files hold, by their entries in `packs`. They are saved with the project.
    #[serde(skip)]
    pub pack_files: Named<PackFile>,
    #[serde(skip)]
    pub(crate) packs_as_read: PacksAsRead,
    #[serde(skip)]
    pub(crate) spellings: SpellingsAsRead,
    /// The names that the project adds to each set.
    #[serde(default)]
    pub names: Named<Named<NameInfo>>,
    /// The signals that are declared. Any other name is a signal too.
    #[serde(default)]
    pub signals: Named<SignalInfo>,
    #[serde(default)]
    pub variables: Named<Variable>,
    /// The variables of which each object has its own.
    #[serde(default)]
    pub object_variables: Named<Variable>,
    /// The variables that are meant to be unused.
    #[serde(default)]
    pub allow_unused: Vec<String>,
    #[serde(default)]
    pub lists: Named<Arc<List>>,
    #[serde(default)]
    pub machines: Named<Arc<Machine>>,
    #[serde(default)]
    pub sequences: Named<Arc<Sequence>>,
    #[serde(default)]
    pub watchers: Named<Arc<Watcher>>,
    #[serde(default)]
    pub checklists: Named<Arc<Checklist>>,
    #[serde(default)]
    pub zones: Named<Arc<Zone>>,
    #[serde(default)]
    pub damageables: Named<Arc<Damageable>>,
    #[serde(default)]
    pub reactions: Named<Arc<Reaction>>,
    /// What Spawn actions make copies of in the mock scene.
    #[serde(default)]
    pub templates: Named<MockObject>,
    #[serde(default)]
    pub scenes: Named<Arc<Scene>>,
    #[serde(default)]
    pub scenarios: Named<Arc<Scenario>>,
}

/// Where a project exports to. Each path leads from the project's folder, and an empty one is unset.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExportSettings {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub to: String,
    /// The file of Rust constants.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub rust: String,
    /// The file of C# constants.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub csharp: String,
    /// Whether the editor exports whenever it saves.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub on_save: bool,
}

/// A pack file's contents, or why they could not be read.
pub type PackFile = Result<Arc<Pack>, FileError>;

/// Whether an entry of [`Project::packs`] is a path, rather than the name of a built-in pack.
pub fn is_pack_file(entry: &str) -> bool {
    entry.contains(['.', '/', '\\'])
}

impl Default for Project {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            name: String::new(),
            packs: Vec::new(),
            export: ExportSettings::default(),
            folders: Named::default(),
            own: Arc::default(),
            pack_files: Named::default(),
            packs_as_read: PacksAsRead::default(),
            spellings: SpellingsAsRead::default(),
            names: Named::default(),
            signals: Named::default(),
            variables: Named::default(),
            object_variables: Named::default(),
            allow_unused: Vec::new(),
            lists: Named::default(),
            machines: Named::default(),
            sequences: Named::default(),
            watchers: Named::default(),
            checklists: Named::default(),
            zones: Named::default(),
            damageables: Named::default(),
            reactions: Named::default(),
            templates: Named::default(),
            scenes: Named::default(),
            scenarios: Named::default(),
        }
    }
}

impl Project {
    /// Gathers the kinds of the project's packs.
    pub fn catalog(&self) -> Catalog {
        let mut own = Pack::clone(&self.own);
        OWN_PACK.clone_into(&mut own.name);
        let files = self.pack_files.values().flatten();
        let files: Vec<_> = files.map(|pack| pack.respelled(self.spellings())).collect();
        Catalog::new(
            self.packs.iter().map(String::as_str),
            files.iter().map(|it| &**it).chain([&own]),
        )
    }

    /// How it spells its names. Any name that comes from outside has to be spelled the same way.
    pub fn spellings(&self) -> &Arc<Spellings> {
        &self.spellings.0
    }

    /// Whether both have the same catalog.
    pub(crate) fn has_packs_of(&self, other: &Self) -> bool {
        let same = |a: &Arc<Pack>, b: &Arc<Pack>| Arc::ptr_eq(a, b);
        let mut files = self.pack_files.values().flatten().zip(other.pack_files.values().flatten());
        let loaded = |project: &Self| project.pack_files.values().flatten().count();
        self.packs == other.packs
            && same(&self.own, &other.own)
            && loaded(self) == loaded(other)
            && files.all(|(a, b)| same(a, b))
    }

    /// A project or an object variable. If a name is both, which is an error, the first counts.
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.get(name).or_else(|| self.object_variables.get(name))
    }

    pub fn variable_mut(&mut self, name: &str) -> Option<&mut Variable> {
        self.variables_with(name).get_mut(name)
    }

    /// The project's or the object variables, whichever have the name.
    pub(crate) fn variables_with(&mut self, name: &str) -> &mut Named<Variable> {
        if self.is_object_variable(name) { &mut self.object_variables } else { &mut self.variables }
    }

    pub fn is_object_variable(&self, name: &str) -> bool {
        self.object_variables.contains_key(name) && !self.variables.contains_key(name)
    }

    /// The project's, and then the object variables.
    pub fn all_variables(&self) -> impl Iterator<Item = (&String, &Variable)> {
        let own = self.object_variables.iter().filter(|it| !self.variables.contains_key(it.0));
        self.variables.iter().chain(own)
    }

    pub fn variable_type(&self, name: &str) -> Option<Type> {
        self.variable(name).map(|variable| variable.value_type.clone())
    }

    /// The template that a spawned copy of this name, such as `Wolf 2`, is made from.
    pub fn template_of<'a>(&self, copy: &'a str) -> Option<&'a str> {
        let (template, number) = copy.rsplit_once(' ')?;
        // No copy is called "Imp 0" or "Imp 01".
        let is_number = number.parse::<u32>().is_ok() && !number.starts_with(['0', '+']);
        (is_number && self.templates.contains_key(template)).then_some(template)
    }

    /// The names of a set: its packs' first, then the project's own.
    pub fn names_in<'a>(&'a self, set: &str, catalog: &'a Catalog) -> Vec<&'a str> {
        let declared = catalog.name_sets().get(set);
        let mut names: Vec<_> =
            declared.iter().flat_map(|set| &set.values).map(String::as_str).collect();
        if !declared.is_some_and(|set| set.closed) {
            names.retain(|name| !self.has_own_name(set, name));
            names.extend(self.own_names(set));
        }
        names
    }

    /// The names that the project adds to a set. Its declared signals are among them.
    pub(crate) fn own_names<'a>(&'a self, set: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let (listed, signals) = (self.names.get(set), (set == SIGNAL_SET).then_some(&self.signals));
        let is_declared = move |name: &String| signals.is_some_and(|it| it.contains_key(name));
        let listed = listed.into_iter().flat_map(|it| it.keys()).filter(move |it| !is_declared(it));
        listed.chain(signals.into_iter().flat_map(|it| it.keys())).map(String::as_str)
    }

    pub(crate) fn has_own_name(&self, set: &str, name: &str) -> bool {
        self.names.get(set).is_some_and(|it| it.contains_key(name))
            || (set == SIGNAL_SET && self.signals.contains_key(name))
    }

    /// A name's fixed number.
    pub fn number_of(&self, set: &str, name: &str, catalog: &Catalog) -> Option<i32> {
        let own = self.names.get(set).and_then(|names| names.get(name)?.number);
        own.or_else(|| catalog.name_sets().get(set)?.numbers.get(name).copied())
    }

    /// The names of the mock objects of all scenes, each once.
    pub fn object_names(&self) -> indexmap::IndexSet<&str> {
        self.scenes.values().flat_map(|scene| scene.objects.keys()).map(String::as_str).collect()
    }
}

/// What each pack file held when the project took it in, so that a save can tell an edit made here
/// from a change on disk. It is no part of the project's contents, so all are equal.
#[derive(Clone, Debug, Default)]
pub(crate) struct PacksAsRead(pub Named<PackFile>);

impl PartialEq for PacksAsRead {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// How the project's files spelled its names. Like [`PacksAsRead`], all are equal.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpellingsAsRead(pub Arc<Spellings>);

impl PartialEq for SpellingsAsRead {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What a project knows of one of its own names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NameInfo {
    /// What Payload Int reads when the name is the payload.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<i32>,
}
