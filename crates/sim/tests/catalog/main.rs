//! Every built-in check, tried the way a project tries it: read, compiled, exported and previewed.

mod checks;
mod explanations;
mod gizmos;
mod missing;
mod reference;
mod requirements;
mod setting;
mod studio;
mod table;
mod trial;
