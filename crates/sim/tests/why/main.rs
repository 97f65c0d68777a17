//! Why results are what they are, and that suggestions do what they say.

mod arena;
mod lists;
mod logic;
mod random;
mod runs;
mod stage;
