//! Tells the game of events: each as it happens, or those of a call together.

use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::Arc;

use bumpalo::Bump;
use gatewright_runtime::logic::Source;
use gatewright_runtime::{Event, InstanceId};

use crate::game::GameProgram;
use crate::value::{name_in, object_out};
use crate::{GwEvent, GwEventKind, GwHost, GwText, GwType};

pub(crate) struct Listener {
    user: *mut c_void,
    tell_one: Option<unsafe extern "C" fn(*mut c_void, *const GwEvent)>,
    tell_all: Option<unsafe extern "C" fn(*mut c_void, *const GwEvent, usize)>,
    /// The one that runs, which has the texts of names and faults.
    pub program: Arc<GameProgram>,
    batch: RefCell<Batch>,
}

// The header says that callbacks run on whichever thread calls.
unsafe impl Send for Listener {}

/// The events of a call, with copies of their texts.
#[derive(Default)]
struct Batch {
    events: Vec<GwEvent>,
    texts: Bump,
}

impl Listener {
    /// The host's callbacks have to stay fit to call for as long as this lives.
    pub unsafe fn new(host: &GwHost, program: Arc<GameProgram>) -> Self {
        let batch = RefCell::default();
        Self { user: host.user, tell_one: host.event, tell_all: host.events, program, batch }
    }

    pub fn is_deaf(&self) -> bool {
        self.tell_one.is_none() && self.tell_all.is_none()
    }

    #[inline]
    pub fn hear(&self, source: Source, event: Event<'_>) {
        match event {
            _ if self.is_deaf() => {}
            // By far the most frequent, as a Debug row raises it on every tick.
            Event::Debug(line) => self.tell(source, GwEvent::of_debug(line)),
            _ => self.hear_rare(source, event),
        }
    }

    #[inline(never)]
    fn hear_rare(&self, source: Source, event: Event<'_>) {
        match event {
            Event::Fault(fault) => {
                self.tell(source, GwEventKind::FAULT.saying(&self.program.describe(fault)))
            }
            Event::PropertyUnanswered(signature) => {
                let cause = format!("the game has bound {signature}, but never answers it");
                self.tell(source, GwEventKind::FAULT.saying(&cause));
            }
            _ => {
                let Some(mut event) = GwEvent::of(event) else { return };
                if event.name != 0 {
                    let text = self.program.name_text(name_in(event.name));
                    event.text = text.map_or(event.text, GwText::new);
                }
                self.tell(source, event);
            }
        }
    }

    #[inline(always)]
    fn tell(&self, source: Source, mut event: GwEvent) {
        event.instance = source.instance.map_or(0, InstanceId::bits);
        event.owner = object_out(source.object);
        if let Some(tell) = self.tell_one {
            unsafe { tell(self.user, &event) }
        }
        if self.tell_all.is_some() {
            unsafe { self.batch.borrow_mut().push(event) }
        }
    }

    /// Hands over the events of the call that is ending.
    #[inline]
    pub fn end_call(&mut self) {
        let Batch { events, texts } = self.batch.get_mut();
        if let Some(tell) = self.tell_all.filter(|_| !events.is_empty()) {
            unsafe { tell(self.user, events.as_ptr(), events.len()) };
            events.clear();
            texts.reset();
        }
    }
}

impl Batch {
    /// The event's texts have to be valid.
    #[inline(always)]
    unsafe fn push(&mut self, mut event: GwEvent) {
        let bytes = |text: GwText| unsafe {
            std::slice::from_raw_parts(text.bytes.cast::<u8>(), text.length)
        };
        let copy = |text: GwText| GwText {
            bytes: self.texts.alloc_slice_copy(bytes(text)).as_ptr().cast(),
            length: text.length,
        };
        // A crowd raises the same event again and again. With one copy, C# decodes it once.
        event.text = match self.events.last() {
            Some(last) if bytes(last.text) == bytes(event.text) => last.text,
            _ if event.text.length == 0 => GwText::default(),
            _ => copy(event.text),
        };
        if event.payload.r#type == GwType::TEXT && unsafe { event.payload.r#as.text.length } > 0 {
            event.payload.r#as.text = copy(unsafe { event.payload.r#as.text });
        }
        self.events.push(event);
    }
}
