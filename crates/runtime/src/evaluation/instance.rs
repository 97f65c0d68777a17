use crate::Name;

/// What one user of a program remembers between evaluations. Clone it to rewind.
///
/// A Chance row's draw depends only on the seed, the id, the row, and how often this instance has
/// evaluated the row's list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instance {
    pub(crate) seed: u64,
    pub(crate) id: u64,
    pub(crate) counts: DrawCounts,
}

/// How often each list that draws has been evaluated, sorted by its mark.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DrawCounts(pub Vec<(Mark, u64)>);

/// All that a draw goes by, apart from its site.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draws<'a> {
    pub seed: u64,
    pub id: u64,
    pub counts: &'a [(Mark, u64)],
}

/// What an instance files a count, a hold or a cooldown under. Edits elsewhere do not change it.
pub(crate) type Mark = u64;

pub(crate) fn mark(place: &str, identity: u64) -> Mark {
    mix(Name::new(place).bits(), identity)
}

/// Tells one Chance test's draws from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DrawSite {
    /// The hash of the name of the list that holds the row or, in a machine, the row's mark.
    pub list: Mark,
    /// How many uses of that list come before this one in a single evaluation.
    pub earlier_uses: u64,
    /// The row's key or position, mixed with the test's place in the row.
    pub row: u64,
}

impl Instance {
    /// An instance that has evaluated nothing. Give each agent its own `id`.
    pub fn new(seed: u64, id: u64) -> Self {
        Self { seed, id, counts: DrawCounts::default() }
    }

    #[inline]
    pub(crate) fn draws(&self) -> Draws<'_> {
        Draws { seed: self.seed, id: self.id, counts: &self.counts.0 }
    }
}

impl Draws<'_> {
    /// A number from 0 up to, but not including, 1. `item` tells the turns of a loop apart.
    pub fn draw(self, site: DrawSite, item: u64) -> f32 {
        let done = position(self.counts, site.list).map_or(0, |index| self.counts[index].1);
        self.roll(site.row, done.wrapping_add(site.earlier_uses), item)
    }

    /// A draw that stays the same throughout one visit of a state.
    pub fn draw_for_visit(self, site: DrawSite, visit: u64, item: u64) -> f32 {
        self.roll(site.row, mix(mix(0, visit), site.earlier_uses), item)
    }

    fn roll(self, row: u64, count: u64, item: u64) -> f32 {
        let parts = [self.id, row, count, item];
        let bits = parts.into_iter().fold(mix(0, self.seed), mix);
        (bits >> 40) as f32 / (1 << 24) as f32
    }
}

impl DrawCounts {
    pub fn add(&mut self, list: Mark, times: u64) {
        match position(&self.0, list) {
            Ok(index) => self.0[index].1 = self.0[index].1.wrapping_add(times),
            Err(index) => self.0.insert(index, (list, times)),
        }
    }
}

fn position(counts: &[(Mark, u64)], list: Mark) -> Result<usize, usize> {
    counts.binary_search_by_key(&list, |(mark, _)| *mark)
}

/// Folds a number into a hash with one step of SplitMix64.
#[inline]
pub(crate) fn mix(hash: u64, number: u64) -> u64 {
    let mut bits = (hash ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
