//! The canvas, used through its public interface.

mod bad_input;
mod camera;
mod connecting;
mod geometry;
mod names;
mod renaming;
mod rig;
mod selecting;
