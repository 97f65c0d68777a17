//! State machines, their actions and signals.

mod actions;
mod carry;
mod cases;
mod draws;
mod effects;
mod holds;
mod loading;
mod looking;
mod random;
pub mod rig;
mod rules;
mod signals;
pub mod world;
