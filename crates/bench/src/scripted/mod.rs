//! The contenders in scripting and rule languages.

pub mod list;
pub mod lua;
