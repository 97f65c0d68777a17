//! Time, in whole nanoseconds.

use std::io::Write;
use std::time::Duration;

pub(crate) type Nanos = u64;

/// Ticks of 1/60 s or 1/3 s do not sum to whole seconds, so a span ends this much early.
const SLACK: Nanos = 1_000;

/// A length of time that is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span(pub Nanos);

impl Span {
    /// Goes by the decimal as written: the float nearest to 100.3 is three microseconds more.
    #[inline]
    pub fn of_seconds(seconds: f32) -> Self {
        // Below this, floats lie so close that at most one whole number of milliseconds reads as each.
        const DENSE: f32 = 4096.0;
        let millis = (f64::from(seconds) * 1e3 + 0.5) as u32;
        if seconds < DENSE && (f64::from(millis) / 1e3) as f32 == seconds {
            return Self(Nanos::from(millis) * 1_000_000);
        }
        Self::of_any_seconds(seconds)
    }

    fn of_any_seconds(seconds: f32) -> Self {
        let as_written = shortest_decimal(seconds).unwrap_or(seconds.into());
        // The cast makes 0 of a negative number or a NaN.
        Self((as_written * 1e9).round() as Nanos)
    }

    /// The least sum of ticks at which it is over.
    #[inline]
    pub fn end(self) -> Nanos {
        self.0.saturating_sub(SLACK)
    }

    #[inline]
    pub fn is_over(self, elapsed: Nanos) -> bool {
        elapsed >= self.end()
    }

    /// What it hands on, having ended in a tick of this length.
    #[inline]
    pub fn leftover(self, elapsed: Nanos, tick: Nanos) -> Nanos {
        past_the_end(elapsed.saturating_sub(self.end())).min(tick)
    }

    /// How much of a head start it can take, and still not end in the tick in which it starts. So a
    /// long frame cannot set off several spans at once.
    #[inline]
    pub fn head_start(self, time: Nanos) -> Nanos {
        time.min(self.end().saturating_sub(1))
    }

    /// How much of it `elapsed` covers, from 0 to 1.
    pub fn share(self, elapsed: Nanos) -> f64 {
        if self.is_over(elapsed) { 1.0 } else { elapsed as f64 / self.0 as f64 }
    }

    /// What is left of `elapsed` after every whole span in it.
    pub fn remainder(self, elapsed: Nanos) -> Nanos {
        elapsed.saturating_add(SLACK).checked_rem(self.0).unwrap_or(0).saturating_sub(SLACK)
    }

    pub fn seconds(self) -> f32 {
        seconds(self.0)
    }
}

/// The time since a span's true end, given that since its [early one](Span::end). Less than a
/// microsecond is nothing.
#[inline]
pub(crate) fn past_the_end(since_early_end: Nanos) -> Nanos {
    Some(since_early_end.saturating_sub(SLACK)).filter(|it| *it >= SLACK).unwrap_or(0)
}

/// What two conditions hand on together: the later one to be met decides.
#[inline]
pub(crate) fn later(one: Option<Nanos>, other: Option<Nanos>) -> Option<Nanos> {
    one.zip(other).map(|(one, other)| one.min(other)).or(one).or(other)
}

fn shortest_decimal(number: f32) -> Option<f64> {
    let mut buffer = std::io::Cursor::new([0; 24]);
    write!(buffer, "{number:e}").ok()?;
    let written = buffer.get_ref().get(..buffer.position() as usize)?;
    str::from_utf8(written).ok()?.parse().ok()
}

#[inline]
pub(crate) fn nanos(duration: Duration) -> Nanos {
    duration.as_nanos().try_into().unwrap_or(Nanos::MAX)
}

#[inline]
pub(crate) fn seconds(nanos: Nanos) -> f32 {
    (nanos as f64 / 1e9) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_milliseconds_give_what_their_decimals_give() {
        for seconds in (0..5_000_000).step_by(997).map(|millis| millis as f32 / 1e3) {
            for near in [seconds.next_down(), seconds, seconds.next_up()] {
                assert_eq!(Span::of_seconds(near), Span::of_any_seconds(near), "{near}");
            }
        }
    }

    #[test]
    fn a_span_is_the_decimal_as_written_less_a_microsecond() {
        assert_eq!(Span::of_seconds(100.3).end(), 100_299_999_000);
        assert_eq!(Span::of_seconds(0.1).end(), 99_999_000);
        assert!(!Span::of_seconds(f32::INFINITY).is_over(1 << 63));
        for at_once in [0.0, -1.0, 1e-7, f32::NAN, f32::MIN] {
            assert!(Span::of_seconds(at_once).is_over(0));
        }
    }
}
