use gatewright_model::Project;

use crate::Problem;
use crate::scope::Scope;

pub(crate) fn scenarios(_project: &Project, _scope: &Scope, _problems: &mut Vec<Problem>) {}
