//! The window.

/// Opens the editor, with a project if one is given, and returns when it is closed.
pub fn run(_file: Option<std::path::PathBuf>) -> Result<(), String> {
    Ok(())
}
