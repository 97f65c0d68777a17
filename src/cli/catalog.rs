//! `gatewright catalog`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gatewright_catalog::{Catalog, Condition};
use gatewright_compiler::compile;
use gatewright_model::Asset;
use gatewright_model::store::Stored;
use serde_json::{Value, json};

use super::output;
use super::problems::locate;
use super::status::{Failure, Status};

#[derive(clap::Args)]
pub struct ListKinds {
    /// A project file, to list the kinds of its packs
    file: Option<PathBuf>,
    /// Print the kinds as JSON
    #[arg(long)]
    json: bool,
}

impl ListKinds {
    pub fn run(self) -> Result<Status, Failure> {
        let of_project = self.file.as_deref().map(project_catalog).transpose()?;
        let catalog = of_project.as_deref().unwrap_or_else(|| Catalog::builtin());
        if self.json {
            let conditions: Vec<_> = catalog.conditions().map(condition_json).collect();
            output::print_json(&json!({ "conditions": conditions, "actions": [] }))?;
        } else {
            output::print(table(catalog))?;
        }
        Ok(Status::Done)
    }
}

/// Tells of the faults in the project's packs, since they leave kinds out.
fn project_catalog(file: &Path) -> Result<Arc<Catalog>, Failure> {
    let stored = Stored::open(file)?;
    let catalog = Arc::new(stored.project().catalog());
    let mut problems = compile(stored.project(), &catalog).problems().to_vec();
    problems.retain(|problem| matches!(problem.place.asset, Asset::Packs | Asset::Pack(_)));
    locate(problems, &stored).iter().for_each(|problem| output::tell(&problem.to_string()));
    Ok(catalog)
}

fn condition_json(condition: &Condition) -> Value {
    json!({
        "kind": condition.id,
        "pack": condition.pack,
        "menu": condition.menu,
        "variants": condition.variant_names().collect::<Vec<_>>(),
    })
}

fn table(catalog: &Catalog) -> Vec<String> {
    let row = |it: &Condition| {
        let variants = it.variant_names().collect::<Vec<_>>().join(", ");
        [it.menu.clone(), it.id.clone(), it.pack.clone(), variants]
    };
    let mut rows: Vec<_> = catalog.conditions().map(row).collect();
    rows.sort();
    rows.insert(0, ["Menu", "Kind", "Pack", "Variants"].map(str::to_owned));
    output::table(&rows)
}
