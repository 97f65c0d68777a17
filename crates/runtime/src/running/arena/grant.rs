//! What a zone gives its visitors, as far as that matters where zones overlap.
//!
//! An export does not name a zone's type, so it is told by the effect that `apply` starts with.

use crate::binding::lower::{Role, Symbols};
use crate::export::{self, Action, Binding, EffectUse, Expr, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Mode,
    State,
    Stance,
    Force,
}

#[derive(Clone, Debug)]
pub(crate) struct Grant {
    pub kind: Kind,
    /// An ability that ends by itself does not last, and is never played again.
    pub lasts: bool,
    pub is_undone_on_exit: bool,
    arguments: Vec<Binding>,
    /// Whether those are the same whichever object the zone is on.
    has_shared_arguments: bool,
}

impl Grant {
    pub fn of(zone: &export::Zone, symbols: &Symbols) -> Option<Self> {
        let effect = first_effect(&zone.apply.iter().find(|it| it.active)?.step)?;
        let kind = match effect.name.as_str() {
            _ if zone.reactions_only => return None,
            "play_mode" => Kind::Mode,
            "state_action" => Kind::State,
            "stance_action" => Kind::Stance,
            "push" => Kind::Force,
            _ => return None,
        };
        let ends_by_itself = |it: &Binding| {
            matches!((&*it.name, &it.value), ("status", Expr::Name(status))
                if matches!(&**status, "Play Once" | "Play for x sec"))
        };
        let undoes = |it: &Action| it.active && matches!(it.step, Step::If(Expr::Payload(_), ..));
        let is_shared = |it: &Binding| match &it.value {
            Expr::Variable(name) => symbols.in_role(name, Role::Variable).is_some(),
            value => matches!(value, Expr::Bool(_) | Expr::Int(_) | Expr::Float(_) | Expr::Name(_)),
        };
        Some(Self {
            has_shared_arguments: effect.arguments.iter().all(is_shared),
            kind,
            lasts: !effect.arguments.iter().any(ends_by_itself),
            is_undone_on_exit: zone.release.iter().any(undoes),
            arguments: effect.arguments.clone(),
        })
    }

    /// Whether it has put an end to an earlier grant. A creature has one mode and one force.
    pub fn replaces(&self, earlier: &Self) -> bool {
        match self.kind {
            Kind::Mode | Kind::Force => self.kind == earlier.kind,
            Kind::State | Kind::Stance => {
                self.is_about_the_same(earlier)
                    && self.argument("action") == earlier.argument("action")
            }
        }
    }

    /// Whether both name the same mode, state or stance.
    pub fn is_about_the_same(&self, other: &Self) -> bool {
        let subjects = ["mode", "state", "stance"];
        self.kind == other.kind && subjects.iter().all(|it| self.argument(it) == other.argument(it))
    }

    /// Whether both do just the same, whichever objects their zones are on.
    pub fn is_same(&self, other: &Self) -> bool {
        self.kind == other.kind && self.arguments == other.arguments && self.has_shared_arguments
    }

    fn argument(&self, name: &str) -> Option<&Expr> {
        self.arguments.iter().find(|it| it.name == name).map(|it| &it.value)
    }
}

/// In the editor's preview, a mock body follows the effect.
fn first_effect(step: &Step) -> Option<&EffectUse> {
    let first = if let Step::Steps(steps) = step { steps.first()? } else { step };
    if let Step::Effect(effect) = first { Some(effect) } else { None }
}
