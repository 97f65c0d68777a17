//! Machines and scenarios, tried the way a project plays them: read, compiled and run.

mod actions;
mod cases;
mod examples;
mod game;
mod random;
mod references;
mod scenarios;
mod scene;
mod swap;
mod watch;
