use crate::Object;

/// An `Option<Object>` in 9 bytes rather than 16, for what every instance holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PackedObject(Option<[u8; 8]>);

impl PackedObject {
    #[inline]
    pub fn new(object: Option<Object>) -> Self {
        Self(object.map(|it| it.0.to_le_bytes()))
    }

    #[inline]
    pub fn get(self) -> Option<Object> {
        self.0.map(|bytes| Object(u64::from_le_bytes(bytes)))
    }
}
