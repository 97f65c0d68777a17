//! Event sequences, and the terms and steps that their events use.

mod carry;
mod loading;
mod looking;
mod quests;
mod random;
mod rules;
mod signals;
mod steps;
