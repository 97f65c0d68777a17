use crate::{Name, Object, ValueRef, Vector};

/// The game, as the runtime sees it. Implement the getters that the export needs.
///
/// A getter answers for that very object, and answers `None` if the object lacks the component or
/// has no such value. The runtime then searches the hierarchy itself. It does not ask about an
/// object that no longer [exists](Host::exists).
#[allow(unused_variables, reason = "the defaults answer nothing")]
pub trait Host {
    /// The game's own id for a property, as given to [`Program::bind`](crate::Program::bind).
    type Property: Copy;

    /// Reads a bool property.
    fn bool(&self, object: Object, property: Self::Property) -> Option<bool> {
        None
    }

    /// Reads an int property.
    fn int(&self, object: Object, property: Self::Property) -> Option<i32> {
        None
    }

    /// Reads a float property.
    fn float(&self, object: Object, property: Self::Property) -> Option<f32> {
        None
    }

    /// Reads a text property.
    fn text(&self, object: Object, property: Self::Property) -> Option<&str> {
        None
    }

    /// Reads a vector property.
    fn vector(&self, object: Object, property: Self::Property) -> Option<Vector> {
        None
    }

    /// Reads a name property.
    fn name(&self, object: Object, property: Self::Property) -> Option<Name> {
        None
    }

    /// Reads a property that refers to an object. `None` also stands for no object.
    fn object(&self, object: Object, property: Self::Property) -> Option<Object> {
        None
    }

    /// Reads a property whose keys are [open](crate::export::Keys::Open): known only now.
    fn lookup(
        &self,
        object: Object,
        property: Self::Property,
        keys: &[ValueRef<'_>],
    ) -> Option<ValueRef<'_>> {
        None
    }

    /// The length of a list property. `keys` is empty unless the property's keys are open.
    fn length(
        &self,
        object: Object,
        property: Self::Property,
        keys: &[ValueRef<'_>],
    ) -> Option<usize> {
        None
    }

    /// One item of a list property.
    fn item(
        &self,
        object: Object,
        property: Self::Property,
        keys: &[ValueRef<'_>],
        index: usize,
    ) -> Option<ValueRef<'_>> {
        None
    }

    /// Whether the object is still in the game.
    fn exists(&self, object: Object) -> bool {
        true
    }

    /// Whether the object and all its parents are switched on. A [`Logic`](crate::Logic) stops
    /// what runs on one that is not.
    ///
    /// With `None`, the property `Object.active` tells, if the export uses it.
    fn is_active(&self, object: Object) -> Option<bool> {
        None
    }

    /// The object's parent.
    fn parent(&self, object: Object) -> Option<Object> {
        None
    }

    /// The object's child at `index`, or `None` after the last.
    fn child(&self, object: Object, index: usize) -> Option<Object> {
        None
    }

    /// Whether the object has the component that `property` belongs to, even without that value.
    ///
    /// It ends a hierarchy search: a creature whose Stats lack Mana does not borrow its mount's.
    fn has_component(&self, object: Object, property: Self::Property) -> bool {
        false
    }

    /// Whether rows, watchers and zones with Debug on report. Without that they cost nothing extra.
    fn wants_debug(&self) -> bool {
        true
    }

    /// What the editor calls the object in a recording and over the live link.
    fn label(&self, object: Object) -> Option<String> {
        None
    }

    /// Tells a [`Logic`](crate::Logic) whether the game had a value for the property at this index.
    #[doc(hidden)]
    #[inline]
    fn note_answer(&self, property: usize, has_value: bool) {}
}
