//! The rules of a tick. The conformance tests hold each binding to the same.

mod activity;
mod chains;
mod mistakes;
mod object_variables;
mod order;
mod rig;
mod rounds;
mod saves;
mod signals;
mod time;
mod waves;
