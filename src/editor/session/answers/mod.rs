//! What threads work out while the user goes on: warnings, test results, searches and answers to why.

mod analysis;
mod coverage;
mod search;
mod test_runs;
mod usages;
mod why;

pub use analysis::{Analysis, Warnings};
pub use search::{Destination, Found, FoundKind, Matches, Search, has_words, search_form};
pub use test_runs::{Failed, Outcome, TestRuns};
pub use usages::{Usage, Usages};
pub use why::{Answer, Topic, WhyAnswers};
