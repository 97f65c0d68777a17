//! The formula for random draws in docs/runtime.md. It also lays out the worlds, as it is easy to
//! repeat in any language.

/// A number from 0 up to 1 that depends on these alone.
pub fn draw<const N: usize>(inputs: [u64; N]) -> f32 {
    (inputs.into_iter().fold(0, mix) >> 40) as f32 / (1 << 24) as f32
}

/// One step of SplitMix64.
pub const fn mix(hash: u64, number: u64) -> u64 {
    let mut bits = (hash ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
