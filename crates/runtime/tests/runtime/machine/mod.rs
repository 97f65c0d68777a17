//! State machines, their actions and signals.

mod actions;
mod carry;
mod cases;
mod choosing;
mod costs;
mod draws;
mod effects;
mod fleets;
mod holds;
mod loading;
mod looking;
mod random;
mod regions;
pub mod rig;
mod rules;
mod signals;
mod threads;
mod trees;
mod uses;
pub mod world;
