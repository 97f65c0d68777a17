//! The logic of crowd.ron, which only reads and compares: a list of eight rows, and a machine of six
//! states.

pub mod list;
pub mod machine;
pub mod world;
