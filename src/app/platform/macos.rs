//! What winit does not pass on: a file from the Finder, and a request to quit.
#![expect(unsafe_code, reason = "Objective-C finds a handler by its selector")]

use std::{
    cell::{Cell, RefCell},
    mem,
    path::PathBuf,
};

use egui::Context;
use objc2::{
    AnyThread, class, define_class, ffi, msg_send,
    rc::Retained,
    runtime::{AnyObject, Imp, NSObject, Sel},
    sel,
};
use objc2_foundation::{
    NSAppleEventDescriptor, NSAppleEventManager, NSNotification, NSNotificationCenter, ns_string,
};

const CORE_EVENTS: u32 = u32::from_be_bytes(*b"aevt");
const OPEN_DOCUMENTS: u32 = u32::from_be_bytes(*b"odoc");
const DIRECT_OBJECT: u32 = u32::from_be_bytes(*b"----");
/// The values of `NSApplicationTerminateReply`.
const TERMINATE_CANCEL: usize = 0;
const TERMINATE_NOW: usize = 1;

// Apple events and frames both come on the main thread.
thread_local! {
    /// Nothing that it is registered with keeps it alive.
    static LISTENER: Retained<Listener> = Listener::new();
    static FILE: RefCell<Option<PathBuf>> = const { RefCell::new(None) };
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static WAS_ASKED_TO_QUIT: Cell<bool> = const { Cell::new(false) };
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
            intercept_quitting();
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
            wake();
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

/// Cmd+Q, the Dock's Quit and logging out all put one question to the application's delegate.
/// winit's does not answer it, which means yes, so this gives it the method.
fn intercept_quitting() {
    type Method = extern "C-unwind" fn(&AnyObject, Sel, *mut AnyObject) -> usize;
    // SAFETY: Both are AppKit's, take nothing and return an object, and this is the main thread.
    let delegate: Option<Retained<AnyObject>> = unsafe {
        let application: Retained<AnyObject> = msg_send![class!(NSApplication), sharedApplication];
        msg_send![&*application, delegate]
    };
    let Some(delegate) = delegate else { return };
    // SAFETY: The encoding describes `Method`, which is the signature that AppKit calls it with.
    let is_added = unsafe {
        ffi::class_addMethod(
            std::ptr::from_ref(delegate.class()).cast_mut(),
            sel!(applicationShouldTerminate:),
            mem::transmute::<Method, Imp>(should_terminate),
            c"Q@:@".as_ptr(),
        )
    };
    if !is_added.as_bool() {
        log::warn!("Quitting from the system cannot be made to ask about unsaved work.");
    }
}

/// A refusal also stops a logout, so it is given only when there is something to lose.
extern "C-unwind" fn should_terminate(_: &AnyObject, _: Sel, _: *mut AnyObject) -> usize {
    if !IS_GUARDED.get() {
        return TERMINATE_NOW;
    }
    WAS_ASKED_TO_QUIT.set(true);
    wake();
    TERMINATE_CANCEL
}

fn wake() {
    WINDOW.with_borrow(|window| window.iter().for_each(Context::request_repaint));
}

/// Has this window woken when the system asks for something.
pub(in crate::app) fn wake_with(ctx: &Context) {
    WINDOW.set(Some(ctx.clone()));
}

/// A campaign that the Finder has asked this running app to open.
pub(in crate::app) fn double_clicked() -> Option<PathBuf> {
    FILE.take()
}

/// Whether the system's requests to quit are to be refused, and passed on to the app.
pub(in crate::app) fn guard_quitting(is_guarded: bool) {
    IS_GUARDED.set(is_guarded);
}

/// Says so once for each request that was refused.
pub(in crate::app) fn was_asked_to_quit() -> bool {
    WAS_ASKED_TO_QUIT.take()
}
