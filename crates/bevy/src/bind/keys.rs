//! The keys of a property, as a closure takes them.

use gatewright_runtime::{Type, ValueRef};

use crate::{Convert, NameId, Scalar};

/// One key of a property: a [`Scalar`] or a `String`.
///
/// A [`NameId`] also takes a text, which unlike a `String` costs no allocation.
pub trait Key: Sized + 'static {
    #[doc(hidden)]
    fn takes(key: &Type) -> bool;
    #[doc(hidden)]
    fn of_key(key: ValueRef<'_>) -> Option<Self>;
}

impl<T: Scalar> Key for T {
    fn takes(key: &Type) -> bool {
        let own = T::value_type();
        *key == own || (*key == Type::Text && own == Type::Name)
    }

    fn of_key(key: ValueRef<'_>) -> Option<Self> {
        match key {
            ValueRef::Text(text) => T::from_value(&NameId::new(text).into()),
            key => T::from_value(&key.into()),
        }
    }
}

impl Key for String {
    fn takes(key: &Type) -> bool {
        *key == Type::Text
    }

    fn of_key(key: ValueRef<'_>) -> Option<Self> {
        Self::from_value(&key.into())
    }
}

/// All the keys of a property: `()`, one [`Key`], or a tuple of them.
pub trait Keys: Sized + 'static {
    #[doc(hidden)]
    fn take(keys: &[Type]) -> bool;
    #[doc(hidden)]
    fn of_keys(keys: &[ValueRef<'_>]) -> Option<Self>;
}

impl<K: Key> Keys for K {
    fn take(keys: &[Type]) -> bool {
        <(K,)>::take(keys)
    }

    fn of_keys(keys: &[ValueRef<'_>]) -> Option<Self> {
        <(K,)>::of_keys(keys).map(|(key,)| key)
    }
}

macro_rules! tuples {
    ($(($($key:ident: $type:ident),*))*) => {$(
        impl<$($type: Key),*> Keys for ($($type,)*) {
            fn take(keys: &[Type]) -> bool {
                matches!(keys, [$($key),*] if true $(&& $type::takes($key))*)
            }

            fn of_keys(keys: &[ValueRef<'_>]) -> Option<Self> {
                let [$($key),*] = keys else { return None };
                Some(($($type::of_key(*$key)?,)*))
            }
        }
    )*};
}

tuples! {
    ()
    (a: A)
    (a: A, b: B)
    (a: A, b: B, c: C)
    (a: A, b: B, c: C, d: D)
    (a: A, b: B, c: C, d: D, e: E)
    (a: A, b: B, c: C, d: D, e: E, f: F)
    (a: A, b: B, c: C, d: D, e: E, f: F, g: G)
    (a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H)
}
