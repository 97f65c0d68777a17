//! Watchers and checklists, and the actions that call them.

mod calls;
mod checklists;
mod methods;
mod timing;
