//! One editor for each type of value. Rows, mocks, variables and packs all use these.

mod completions;
mod constant;
mod formula;
mod names;
mod operand;
mod references;
mod sets;
mod targets;
mod types;
mod variables;

pub use completions::usage_of;
pub use constant::constant_editor;
pub use names::{name_editor, name_field};
pub use operand::OperandEditor;
pub use references::{part_picker, reference_menu, reference_picker};
pub use targets::{target_details, target_picker};
pub use types::{TypeUse, type_label, type_picker};
pub use variables::argument_field;
