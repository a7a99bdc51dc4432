//! [`ninefold::api::call`] for a WebAssembly host. Requests and replies pass through one buffer, as UTF-8:
//! the host writes a request at [`ninefold_request`], runs [`ninefold_call`] and reads from [`ninefold_reply`].

#![expect(unsafe_code, reason = "exporting a function under its own name is an unsafe attribute")]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of `length` bytes, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn ninefold_request(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; length];
        buffer.as_mut_ptr()
    })
}

/// Answers the request, and returns the length of the reply.
#[unsafe(no_mangle)]
pub extern "C" fn ninefold_call() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = ninefold::api::call(&String::from_utf8_lossy(buffer)).into_bytes();
        buffer.len()
    })
}

/// The address of the last reply.
#[unsafe(no_mangle)]
pub extern "C" fn ninefold_reply() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}
