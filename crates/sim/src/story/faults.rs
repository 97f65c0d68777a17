//! Why a hit or a call went no further.

use gatewright_runtime::arena::{Fault, Stop};
use gatewright_runtime::{Object, limits};

use crate::Preview;

impl Preview {
    /// `object` is the one that was hit or called.
    pub(crate) fn fault_text(&self, fault: Fault, object: Object) -> String {
        let (object, name) = (self.host.last_name(object), |it| self.name_text(it).unwrap_or("?"));
        match fault {
            Fault::NoZone => format!("{object} has no zone"),
            Fault::NoVisitor => format!("the call to the zone of {object} has no visitor"),
            Fault::NoDamageable => format!("{object} has no damageable"),
            Fault::NoRoot(part) => format!(
                "the root of {} is missing, or has no damageable",
                self.host.last_name(part)
            ),
            Fault::RootCycle => {
                format!("the roots of {object} form a cycle, or are more than {}", limits::ROOTS)
            }
            Fault::NoProfile(it) => format!("{object} has no profile \"{}\"", name(it)),
            Fault::NoReaction(it) => format!("there is no reaction \"{}\"", name(it)),
            Fault::NoStat(it) => {
                format!("the Stats of {object} are missing, or have no {}", name(it))
            }
            Fault::ChainTooDeep => {
                format!(
                    "hits and calls that cause each other stop at the limit of {} in a chain",
                    limits::CHAIN
                )
            }
            other => other.to_string(),
        }
    }

    pub(crate) fn stop_text(&self, stop: Stop, part: Object) -> String {
        let name = |object| self.host.last_name(object);
        match stop {
            Stop::Disabled(it) => format!("the damageable of {} is disabled", name(it)),
            Stop::Ignored(it) => format!("Can Receive Damage of {} fails", name(it)),
            Stop::Fault(fault) => self.fault_text(fault, part),
            _ => "the hit was rolled as a miss".to_owned(),
        }
    }
}
