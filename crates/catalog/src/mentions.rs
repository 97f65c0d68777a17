//! Where in a pack something is mentioned.

use indexmap::IndexMap;

use crate::pack::{Component, Gizmo, Kind};
use crate::{Field, Pack, Section};

/// The fields and keys that lead to a part of a pack, as in its file, and what that part names.
type Part = (Vec<String>, String);

impl Pack {
    /// The way to each part that `rename` would change, which is each that mentions what it renames.
    pub fn parts_changed_by(&self, rename: impl FnOnce(&mut Self)) -> Vec<Vec<String>> {
        let mut renamed = self.clone();
        rename(&mut renamed);
        let pairs = self.parts().into_iter().zip(renamed.parts());
        pairs.filter(|(was, is)| was.1 != is.1).map(|((path, _), _)| path).collect()
    }

    /// Whether a name occurs in any of its expressions, titles or types, if only as part of a word.
    pub fn may_mention(&self, name: &str) -> bool {
        self.parts().iter().any(|(_, text)| text.contains(name))
    }

    fn parts(&self) -> Vec<Part> {
        let kinds = [(Section::Conditions, &self.conditions), (Section::Actions, &self.actions)];
        let mut parts = within(Section::Components.field(), &self.components, component_parts);
        parts.extend(within(Section::Functions.field(), &self.functions, |function| {
            let sets = function.parameters.values().filter_map(|it| it.name_set());
            vec![part("parameters", &sets.collect::<String>()), part("body", &function.body)]
        }));
        parts.extend(within(Section::Owners.field(), &self.owners, |owner| {
            vec![part("components", &owner.components.concat())]
        }));
        for (section, kinds) in kinds {
            parts.extend(within(section.field(), kinds, kind_parts));
        }
        parts
    }
}

fn part(name: &str, text: &str) -> Part {
    (vec![name.to_owned()], text.to_owned())
}

/// The parts of each entry of a map.
fn within<T>(
    map_name: &str,
    entries: &IndexMap<String, T>,
    parts_of: impl Fn(&T) -> Vec<Part>,
) -> Vec<Part> {
    let of_entry = |(key, entry): (&String, &T)| {
        let way = [map_name.to_owned(), key.clone()];
        parts_of(entry).into_iter().map(move |(path, text)| ([&way[..], &path].concat(), text))
    };
    entries.iter().flat_map(of_entry).collect()
}

fn field_parts(field: &Field) -> Vec<Part> {
    let depends_on = field.when.as_ref().map_or("", |(other, _)| other);
    let set = field.value_type.in_expressions().name_set().unwrap_or_default();
    vec![part("type", set), part("when", depends_on)]
}

fn component_parts(component: &Component) -> Vec<Part> {
    let mut parts = within("properties", &component.properties, field_parts);
    parts.extend(within("tables", &component.tables, |table| {
        let key = part("key", table.key.name_set().unwrap_or_default());
        [vec![key], within("columns", &table.columns, field_parts)].concat()
    }));
    for (name, sources) in [("inverses", &component.inverses), ("requires", &component.requires)] {
        parts.push(part(name, &sources.values().cloned().collect::<String>()));
    }
    parts
}

fn kind_parts(kind: &Kind) -> Vec<Part> {
    let own =
        check_parts([&kind.title, &kind.brief, &kind.test, &kind.body], &kind.fields, &kind.gizmos);
    let of_variants = within("variants", &kind.variants, |it| {
        check_parts([&it.title, &it.brief, &it.test, &it.body], &it.fields, &it.gizmos)
    });
    [own, of_variants].concat()
}

fn check_parts(
    texts: [&String; 4],
    fields: &IndexMap<String, Field>,
    gizmos: &[Gizmo<String>],
) -> Vec<Part> {
    let texts = ["title", "brief", "test", "body"].into_iter().zip(texts);
    let mut parts: Vec<_> = texts.map(|(name, text)| part(name, text)).collect();
    parts.extend(within("fields", fields, field_parts));
    parts.push(part("gizmos", &gizmos.iter().flat_map(Gizmo::parts).collect::<String>()));
    parts
}
