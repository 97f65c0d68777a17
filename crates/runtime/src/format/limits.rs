//! The sizes beyond which an export is refused, so that none can exhaust memory, stack or time.

/// How deep groups nest within one list, how deep lists use other lists, and how deep states nest.
pub const NESTING: usize = 16;

/// The rows that one list may bring in from the lists it uses, counting each use.
pub const USED_ROWS: usize = 10_000;

/// The terms in one row's test.
pub const TEST_TERMS: usize = 10_000;

/// The bytes of a text, name or title that count as one more term.
pub const TERM_BYTES: usize = 64;

/// How deep the terms of one row's test nest.
pub const TEST_DEPTH: usize = 64;

/// The keys of one property read.
pub const KEYS: usize = 8;

/// How deep `any`, `all`, `count` and `sum` nest, through used lists too.
pub const LOOPS: usize = 4;

/// The work that the loops of one evaluation, or of one instance's tick, share. Each turn costs as
/// much as it has terms. Beyond that, a loop is missing and a step that takes a list is refused.
pub const WORK: usize = 1 << 22;

/// The terms and rows of a whole program, once used lists are written out.
pub const PROGRAM_TERMS: usize = 5_000_000;

/// How deep groups, used lists and terms nest when taken together.
pub const TOTAL_DEPTH: usize = 340;

/// The states of one machine.
pub const STATES: usize = 65_536;

/// The states that the machines of an export bring in from those that they use, counting each use.
pub const USED_STATES: usize = 50_000;

/// The length of a state's full path.
pub const PATH_BYTES: usize = 4096;

/// How deep the steps of an action nest, with those of the actions in its groups.
pub const STEP_DEPTH: usize = 32;

/// The arguments of one effect.
pub const ARGUMENTS: usize = 16;

/// The entry transitions that are tried for one firing. Beyond that they are passed over.
pub const ENTRY_TRIES: usize = 4096;

/// The entry transitions that one firing can take. Beyond that they are passed over.
pub const ENTRY_STEPS: usize = 64;

/// The held rows, one for each use and target, that count at once in one instance.
pub const HOLDS: usize = 4096;

/// The signals that wait for the next tick. Beyond that, a step that sends one is refused.
pub const SIGNALS: usize = 65_536;

/// The calls of watchers and checklists that are handed over in one tick. The rest are dropped.
pub const CALLS: usize = 4096;

/// The hits, and calls of zones and damageables, that actions make in one tick. The rest are dropped.
pub const HITS: usize = 1 << 18;

/// How many hits and calls of zones and damageables may always follow from one another, counting the
/// first. A longer chain goes on for as long as it does not [go round](LAPS).
pub const CHAIN: usize = 8;

/// How often such a longer chain may hit one object, call its zone or call its damageable on the way
/// from its start to any one of its ends.
pub const LAPS: usize = 3;

/// The roots above one damageable. More are taken for a cycle.
pub const ROOTS: usize = 8;

/// The reports that an arena keeps until they are taken. Later ones are dropped.
pub const REPORTS: usize = 4096;

/// The levels of a hierarchy that are searched, which also ends a host's cycle of parents.
pub const HIERARCHY_DEPTH: usize = 256;

/// The objects of one hierarchy search, and the items of one host collection or range, that are looked at.
pub const VISITS: usize = 65_536;

/// The ticks of a fixed step that one frame may run. The rest of a longer frame's time is lost.
pub const FIXED_TICKS: u32 = 16;

/// How many of a tick's signals one instance may answer by sending a signal that they follow from.
/// Beyond that the signal is taken to multiply, and is stopped with a fault.
pub const ECHOES: usize = 256;

/// The objects that can be spawned and also start within one tick. Later ones start in the next.
pub const STARTS: usize = 4096;
