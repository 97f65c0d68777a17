//! The changes that free a place in a zone which is at its limit. No row stands for that.

use gatewright_runtime::Vector;

use super::guesses::tidy;
use super::subject::{Attempt, Inquiry};
use super::{Change, Knob};
use crate::Preview;

/// A user is led out by half metres, this many at most.
const MOST_STRIDES: u16 = 400;

impl Inquiry {
    /// For each user of the zone that is still inside it `now`, the shortest move straight out.
    pub(super) fn ways_out(&self, now: &Preview) -> Vec<Change> {
        let Self::Attempt {
            play,
            attempt: Attempt::Entry { zone, visitor } | Attempt::Activation { zone, visitor },
            ..
        } = self
        else {
            return Vec::new();
        };
        let users = play.zone_status(zone).into_iter().flat_map(|it| it.using);
        users.filter(|it| it != visitor).filter_map(|user| way_out(now, zone, &user)).collect()
    }
}

fn way_out(now: &Preview, zone: &str, name: &str) -> Option<Change> {
    let mut host = now.host.clone();
    let (zone, user) = (host.find(zone)?, host.find(name)?);
    let (center, from) = (host.position(zone)?, host.position(user)?);
    let gap = Vector { y: from.y, ..center }.distance(from);
    let way =
        if gap > 0.0 { Vector { y: 0.0, ..from - center } * gap.recip() } else { Vector::FORWARD };
    for stride in 0..=MOST_STRIDES {
        let to = tidy(from + way * (f32::from(stride) / 2.0), from);
        let change = Change { knob: Knob::Position(name.to_owned()), to };
        change.change_mocks(&mut host)?;
        if host.contacts(&[zone]).iter().all(|it| it.visitor != user) {
            return (stride > 0).then_some(change);
        }
    }
    None
}
