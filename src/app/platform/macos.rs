//! The Finder hands over a file as an Apple event, which winit does not pass on.
#![expect(unsafe_code, reason = "Objective-C finds a handler by its selector")]

use std::{cell::RefCell, path::PathBuf};

use egui::Context;
use objc2::{AnyThread, define_class, msg_send, rc::Retained, runtime::NSObject, sel};
use objc2_foundation::{
    NSAppleEventDescriptor, NSAppleEventManager, NSNotification, NSNotificationCenter, ns_string,
};

const CORE_EVENTS: u32 = u32::from_be_bytes(*b"aevt");
const OPEN_DOCUMENTS: u32 = u32::from_be_bytes(*b"odoc");
const DIRECT_OBJECT: u32 = u32::from_be_bytes(*b"----");

// Apple events and frames both come on the main thread.
thread_local! {
    /// Nothing that it is registered with keeps it alive.
    static LISTENER: Retained<Listener> = Listener::new();
    static FILE: RefCell<Option<PathBuf>> = const { RefCell::new(None) };
    static WINDOW: RefCell<Option<Context>> = const { RefCell::new(None) };
}

define_class!(
    // SAFETY: `NSObject` asks nothing of a subclass, and this one has no `Drop`.
    #[unsafe(super(NSObject))]
    struct Listener;

    impl Listener {
        /// AppKit has set its own handler by now, and the file that launched the app comes next.
        #[unsafe(method(willFinishLaunching:))]
        fn will_finish_launching(&self, _: &NSNotification) {
            let events = NSAppleEventManager::sharedAppleEventManager();
            // SAFETY: The selector is that of the method below, which takes an event and a reply.
            unsafe {
                events.setEventHandler_andSelector_forEventClass_andEventID(
                    self,
                    sel!(open:withReply:),
                    CORE_EVENTS,
                    OPEN_DOCUMENTS,
                );
            }
        }

        #[unsafe(method(open:withReply:))]
        fn open(&self, event: &NSAppleEventDescriptor, _: Option<&NSAppleEventDescriptor>) {
            FILE.set(first_file(event));
            WINDOW.with_borrow(|window| window.iter().for_each(Context::request_repaint));
        }
    }
);

impl Listener {
    fn new() -> Retained<Self> {
        // SAFETY: `init` is `NSObject`'s, and there are no fields to set.
        unsafe { msg_send![Self::alloc(), init] }
    }
}

fn first_file(event: &NSAppleEventDescriptor) -> Option<PathBuf> {
    let files = event.paramDescriptorForKeyword(DIRECT_OBJECT)?;
    // A list counts from 1, and a single file may come without one.
    files.descriptorAtIndex(1).unwrap_or(files).fileURLValue()?.to_file_path()
}

pub(super) fn listen() {
    let launching = ns_string!("NSApplicationWillFinishLaunchingNotification");
    // SAFETY: The selector is that of a method of the listener, which takes a notification.
    LISTENER.with(|listener| unsafe {
        NSNotificationCenter::defaultCenter().addObserver_selector_name_object(
            listener,
            sel!(willFinishLaunching:),
            Some(launching),
            None,
        );
    });
}

pub(super) fn take_file(ctx: &Context) -> Option<PathBuf> {
    WINDOW.set(Some(ctx.clone()));
    FILE.take()
}
