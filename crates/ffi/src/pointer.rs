//! Reads and writes through the game's pointers, each of which is null or valid.

use std::mem::MaybeUninit;

use crate::GwStatus;
use crate::status::{Error, Result};

pub(crate) fn null(what: &str) -> Error {
    GwStatus::BAD_ARGUMENT.because(format!("{what} is null"))
}

/// Hands a result back, unless the game does not want it.
pub(crate) unsafe fn put<T>(out: *mut T, value: T) {
    if !out.is_null() {
        unsafe { out.write(value) }
    }
}

/// An empty array may be null.
pub(crate) unsafe fn slice<'a, T>(first: *const T, count: usize, what: &str) -> Result<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if first.is_null() {
        Err(null(what))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(GwStatus::BAD_ARGUMENT.because(format!("{what} cannot be {count} long")))
    } else {
        Ok(unsafe { std::slice::from_raw_parts(first, count) })
    }
}

/// Copies a struct that opens with its size, as an older or a newer header may have declared it.
///
/// `T` has to be valid with all its bytes zero.
pub(crate) unsafe fn sized<T>(given: *const T, what: &str) -> Result<T> {
    let size = *unsafe { given.cast::<usize>().as_ref() }.ok_or_else(|| null(what))?;
    let refusal = |cause| Err(GwStatus::BAD_ARGUMENT.because(format!("{what} {cause}")));
    if size < size_of::<usize>() || !size.is_multiple_of(align_of::<usize>()) {
        return refusal("does not have its sizeof as its size");
    }
    let bytes = unsafe { slice(given.cast::<MaybeUninit<u8>>(), size, what) }?;
    let (known, unknown) = bytes.split_at(size.min(size_of::<T>()));
    if unknown.iter().any(|byte| unsafe { byte.assume_init() } != 0) {
        return refusal("sets a field that this library is too old to know");
    }
    let mut copy = MaybeUninit::<T>::zeroed();
    unsafe {
        known.as_ptr().copy_to_nonoverlapping(copy.as_mut_ptr().cast(), known.len());
        Ok(copy.assume_init())
    }
}
