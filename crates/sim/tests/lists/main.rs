//! Condition lists from a project's text to a result in the mock scene.

mod cases;
mod example;
mod exports;
mod named_lists;
mod operands;
mod trial;
