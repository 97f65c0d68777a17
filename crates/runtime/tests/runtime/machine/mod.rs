//! State machines, their actions and signals.

mod actions;
mod carry;
mod cases;
mod draws;
mod effects;
mod fleets;
mod holds;
mod loading;
mod looking;
mod random;
pub mod rig;
mod rules;
mod signals;
mod threads;
pub mod world;
