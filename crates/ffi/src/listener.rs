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

    #[inline(always)]
    pub fn hear(&self, source: Source, event: Event<'_>) {
        match event {
            // By far the most frequent, as a Debug row raises it on every tick.
            Event::Debug(line) => self.tell(source, GwEvent::of_debug(line)),
            _ if self.is_deaf() => {}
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
        if self.tell_all.is_some() {
            unsafe { self.batch.borrow_mut().push(event) }
        }
        if let Some(tell) = self.tell_one {
            // Lending a copy lets the event stay in registers on its way into the batch.
            unsafe { tell(self.user, &{ event }) }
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
        // A crowd raises the same event again and again. With one copy, C# decodes it once.
        event.text = match self.events.last() {
            Some(last) if unsafe { bytes(last.text) == bytes(event.text) } => last.text,
            _ => unsafe { self.copy(event.text) },
        };
        if event.payload.r#type == GwType::TEXT {
            event.payload.r#as.text = unsafe { self.copy(event.payload.r#as.text) };
        }
        self.events.push(event);
    }

    #[inline(never)]
    unsafe fn copy(&self, text: GwText) -> GwText {
        // The library's own texts are UTF-8.
        GwText::new(self.texts.alloc_str(unsafe { str::from_utf8_unchecked(bytes(text)) }))
    }
}

unsafe fn bytes<'a>(text: GwText) -> &'a [u8] {
    unsafe { std::slice::from_raw_parts(text.bytes.cast(), text.length) }
}
