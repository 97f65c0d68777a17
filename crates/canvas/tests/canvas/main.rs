//! The canvas, used through its public interface.

mod bad_input;
mod camera;
mod card_geometry;
mod cards;
mod connecting;
mod fitting;
mod frames;
mod geometry;
mod names;
mod renaming;
mod rig;
mod selecting;
