//! Clocks and the size of the heap.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The CPU time of this thread, which does not count the waiting on a busy machine.
pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = ThreadTime::now();
    let answer = black_box(work());
    let spent = start.elapsed();
    drop(answer);
    spent.as_secs_f64() * 1e3
}

/// How far the heap grows during the work.
pub fn megabytes<T>(work: impl FnOnce() -> T) -> f64 {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    black_box(work());
    HEAP.peak_usage().saturating_sub(before) as f64 / 1e6
}

/// Sleeps for a moment, and returns whether another thread has worked meanwhile.
pub fn others_work() -> bool {
    let start = ProcessTime::now();
    std::thread::sleep(Duration::from_millis(60));
    start.elapsed() > Duration::from_micros(500)
}
