//! Damageables and reactions, as the project file holds them.

use serde::{Deserialize, Serialize};

use crate::choice::choice;
use crate::machine::Shelf;
use crate::row::{action_list, no_actions};
use crate::{HasLists, Identity, Inner, List, Named, Operand, PartId, Target};

/// The name of the profile that every damageable has.
pub const DEFAULT_PROFILE: &str = "Default";

/// How an object takes hits.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Damageable {
    #[serde(skip)]
    pub(crate) identity: Identity,
    pub enabled: bool,
    pub root: Root,
    /// Whose Stats a hit changes. With Dynamic they are found in the hierarchy.
    pub stats: Target,
    pub align: Align,
    pub default: Profile,
    /// Those besides the default one.
    pub profiles: Named<Profile>,
    #[serde(deserialize_with = "action_list")]
    pub on_received: List,
    #[serde(deserialize_with = "action_list")]
    pub on_damager: List,
    #[serde(deserialize_with = "action_list")]
    pub on_critical: List,
    #[serde(deserialize_with = "action_list")]
    pub on_element: List,
    #[serde(deserialize_with = "action_list")]
    pub on_stat_empty: List,
    #[serde(deserialize_with = "action_list")]
    pub on_ignored: List,
    #[serde(deserialize_with = "action_list")]
    pub on_missed: List,
}

/// The damageable that a hit box answers to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Root {
    #[default]
    None,
    /// That of the nearest parent that has one.
    Above,
    /// That of a named object.
    Object(String),
}

/// How the character turns towards a hit, in the profiles that align.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Align {
    pub only_when_still: bool,
    /// In seconds.
    pub time: Operand,
    pub curve: Curve,
    /// How far ahead of the character's position the pivot of the turn lies, in metres.
    pub offset: Operand,
}

choice! {
    /// How a turn is spread over its time.
    Curve {
        EaseInOut = "Ease In Out",
        Linear = "Linear",
        EaseIn = "Ease In",
        EaseOut = "Ease Out",
    }
}

/// The rules that hold while it is the active profile.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Profile {
    #[serde(skip)]
    pub(crate) identity: Identity,
    /// A Surface name, or nothing.
    pub surface: String,
    pub aligns: bool,
    pub ignores_custom_reaction: bool,
    pub can_receive: List,
    pub multipliers: Named<Multiplier>,
    #[serde(deserialize_with = "action_list")]
    pub damage_reaction: List,
    #[serde(deserialize_with = "action_list")]
    pub critical_reaction: List,
    #[serde(deserialize_with = "action_list")]
    pub damager_reaction: List,
    #[serde(deserialize_with = "action_list")]
    pub on_enter: List,
    #[serde(deserialize_with = "action_list")]
    pub on_exit: List,
}

/// A factor of the amount of the hits that it applies to.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Multiplier {
    #[serde(skip)]
    pub(crate) identity: Identity,
    pub value: Operand,
    /// The Element that a hit needs, or nothing.
    pub element: String,
    /// Whether it also applies to the hit boxes whose root has it.
    pub all_parts: bool,
    /// It is on the shelf [`Shelf::When`] of the multiplier.
    pub when: List,
}

/// Instant actions that a hit can bring, in place of the Damage Reaction.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Reaction {
    #[serde(skip)]
    pub(crate) identity: Identity,
    /// They are on the shelf [`Shelf::Reaction`].
    #[serde(deserialize_with = "action_list")]
    pub actions: List,
}

// Numbers are finite, so equality is total. Saying so lets an `Arc` compare by address first.
impl Eq for Damageable {}
impl Eq for Reaction {}

impl Default for Damageable {
    fn default() -> Self {
        Self {
            identity: Identity::default(),
            enabled: true,
            root: Root::None,
            stats: Target::Dynamic,
            align: Align::default(),
            default: Profile::default(),
            profiles: Named::default(),
            on_received: no_actions(),
            on_damager: no_actions(),
            on_critical: no_actions(),
            on_element: no_actions(),
            on_stat_empty: no_actions(),
            on_ignored: no_actions(),
            on_missed: no_actions(),
        }
    }
}

impl Default for Align {
    fn default() -> Self {
        Self {
            only_when_still: true,
            time: 0.25.into(),
            curve: Curve::default(),
            offset: 0.0.into(),
        }
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            identity: Identity::default(),
            surface: String::new(),
            aligns: false,
            ignores_custom_reaction: false,
            can_receive: List::default(),
            multipliers: Named::default(),
            damage_reaction: no_actions(),
            critical_reaction: no_actions(),
            damager_reaction: no_actions(),
            on_enter: no_actions(),
            on_exit: no_actions(),
        }
    }
}

impl Default for Multiplier {
    fn default() -> Self {
        let (identity, element, all_parts, when) = Default::default();
        Self { identity, value: 1.0.into(), element, all_parts, when }
    }
}

impl Default for Reaction {
    fn default() -> Self {
        Self { identity: Identity::default(), actions: no_actions() }
    }
}

impl Root {
    /// Each sort of root. The last names no object yet.
    pub const ALL: [Self; 3] = [Self::None, Self::Above, Self::Object(String::new())];

    pub fn label(&self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Above => "Nearest parent",
            Self::Object(_) => "Named object",
        }
    }
}

impl Damageable {
    pub fn id(&self) -> PartId {
        self.identity.0
    }

    /// Its profiles by name, the default one first.
    pub fn all_profiles(&self) -> impl Iterator<Item = (&str, &Profile)> {
        let others = self.profiles.iter().map(|(name, profile)| (name.as_str(), profile));
        std::iter::once((DEFAULT_PROFILE, &self.default)).chain(others)
    }

    pub(crate) fn all_profiles_mut(&mut self) -> impl Iterator<Item = (&str, &mut Profile)> {
        let others = self.profiles.iter_mut().map(|(name, profile)| (name.as_str(), profile));
        std::iter::once((DEFAULT_PROFILE, &mut self.default)).chain(others)
    }

    /// A profile by its name. An empty name also means the default one.
    pub fn profile(&self, name: &str) -> Option<&Profile> {
        if is_default_profile(name) { Some(&self.default) } else { self.profiles.get(name) }
    }

    /// The profile that has this id, or that has the multiplier that does.
    pub fn profile_holding(&self, id: PartId) -> Option<(&str, &Profile)> {
        self.all_profiles().find(|(_, it)| it.id() == id || it.multiplier(id).is_some())
    }
}

pub(crate) fn is_default_profile(name: &str) -> bool {
    name.is_empty() || name == DEFAULT_PROFILE
}

impl Multiplier {
    pub fn id(&self) -> PartId {
        self.identity.0
    }
}

impl Reaction {
    pub fn id(&self) -> PartId {
        self.identity.0
    }
}

/// Lists the lists of a profile or damageable, once for shared and once for mutable borrows.
macro_rules! lists {
    (profile $it:ident, $name:ident, $iter:ident, $($borrow:tt)+) => {{
        let own = Inner::state($name, $it.id());
        let mut lists = vec![
            (own.on(Shelf::CanReceive), $($borrow)+ $it.can_receive),
            (own.on(Shelf::DamageReaction), $($borrow)+ $it.damage_reaction),
            (own.on(Shelf::CriticalReaction), $($borrow)+ $it.critical_reaction),
            (own.on(Shelf::DamagerReaction), $($borrow)+ $it.damager_reaction),
            (own.on(Shelf::OnEnter), $($borrow)+ $it.on_enter),
            (own.on(Shelf::OnExit), $($borrow)+ $it.on_exit),
        ];
        for (index, (name, it)) in $it.multipliers.$iter().enumerate() {
            let own = Inner::multiplier($name, index, name, it.id());
            lists.push((own.on(Shelf::When), $($borrow)+ it.when));
        }
        lists
    }};
    (damageable $it:ident, $iter:ident, $lists:ident, $($borrow:tt)+) => {{
        let own = Inner::state("", $it.id());
        let mut lists = $it.default.$lists(DEFAULT_PROFILE);
        lists.extend($it.profiles.$iter().flat_map(|(name, profile)| profile.$lists(name)));
        lists.extend([
            (own.on(Shelf::OnReceived), $($borrow)+ $it.on_received),
            (own.on(Shelf::OnDamager), $($borrow)+ $it.on_damager),
            (own.on(Shelf::OnCritical), $($borrow)+ $it.on_critical),
            (own.on(Shelf::OnElement), $($borrow)+ $it.on_element),
            (own.on(Shelf::OnStatEmpty), $($borrow)+ $it.on_stat_empty),
            (own.on(Shelf::OnIgnored), $($borrow)+ $it.on_ignored),
            (own.on(Shelf::OnMissed), $($borrow)+ $it.on_missed),
        ]);
        lists
    }};
}

impl Profile {
    pub fn id(&self) -> PartId {
        self.identity.0
    }

    /// The multiplier with this id, with its index and name.
    pub fn multiplier(&self, id: PartId) -> Option<(usize, &String, &Multiplier)> {
        let mut all = self.multipliers.iter().enumerate();
        all.find(|(_, (_, it))| it.id() == id).map(|(index, (name, it))| (index, name, it))
    }

    pub(crate) fn lists(&self, name: &str) -> Vec<(Inner, &List)> {
        lists!(profile self, name, iter, &)
    }

    pub(crate) fn lists_mut(&mut self, name: &str) -> Vec<(Inner, &mut List)> {
        lists!(profile self, name, iter_mut, &mut)
    }
}

impl HasLists for Damageable {
    fn lists(&self) -> Vec<(Inner, &List)> {
        lists!(damageable self, iter, lists, &)
    }

    fn lists_mut(&mut self) -> Vec<(Inner, &mut List)> {
        lists!(damageable self, iter_mut, lists_mut, &mut)
    }
}

impl HasLists for Reaction {
    fn lists(&self) -> Vec<(Inner, &List)> {
        vec![(Inner::state("", self.id()).on(Shelf::Reaction), &self.actions)]
    }

    fn lists_mut(&mut self) -> Vec<(Inner, &mut List)> {
        vec![(Inner::state("", self.id()).on(Shelf::Reaction), &mut self.actions)]
    }
}
