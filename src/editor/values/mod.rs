//! One editor for each type of value. Rows, mocks, variables and packs all use these.

mod chip;
mod completions;
mod constant;
mod formula;
mod names;
mod number;
mod operand;
mod references;
mod sets;
mod signals;
mod sources;
mod targets;
mod types;
mod variables;

pub use completions::usage_of;
pub use constant::constant_editor;
pub use formula::missing_variable_button;
pub use names::{name_editor, name_field};
pub use operand::OperandEditor;
pub use references::{part_menu, part_picker, reference_menu, reference_picker};
pub use signals::signal_summary;
pub use targets::{as_target, row_target_menu, target_details, target_picker};
pub use types::{TypeUse, type_label, type_picker};
pub use variables::argument_field;
