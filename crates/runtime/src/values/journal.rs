//! Which variables a game has changed, for a recording to write down.

use crate::Object;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "record"), expect(dead_code, reason = "only a recording reads it"))]
pub(crate) enum Edit {
    /// The variable at this index, for one object or for all.
    Set(usize, Option<Object>),
    Forgot(Object),
}

/// It notes nothing until it is opened. A clone is closed, which shows that the game has put other
/// variables in the place of those that it was lent.
#[derive(Debug, Default)]
pub(crate) struct Journal(Option<Vec<Edit>>);

impl Journal {
    #[inline]
    pub fn note(&mut self, edit: Edit) {
        if let Some(edits) = &mut self.0 {
            edits.push(edit);
        }
    }
}

#[cfg(feature = "record")]
impl Journal {
    pub fn open(&mut self) {
        self.0 = Some(Vec::new());
    }

    pub fn close(&mut self) -> Option<Vec<Edit>> {
        self.0.take()
    }
}

impl Clone for Journal {
    fn clone(&self) -> Self {
        Self(None)
    }
}
