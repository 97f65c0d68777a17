//! The values, time and variables that everything else works with.

pub(crate) mod compare;
pub(crate) mod journal;
pub(crate) mod own_values;
pub(crate) mod packed;
pub(crate) mod scalar;
pub(crate) mod setters;
pub(crate) mod spare_text;
pub(crate) mod time;
pub(crate) mod transient;
pub(crate) mod value;
pub(crate) mod variables;
pub(crate) mod vector;
pub(crate) mod waves;
