//! [`ninefold_scan::web_reply`] for a WebAssembly host. The host writes an image at [`scan_buffer`], runs [`scan`],
//! and reads the reply from where [`scan_buffer`] then points.

#![expect(unsafe_code, reason = "exporting a function under its own name is an unsafe attribute")]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer `length` bytes long, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn scan_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the image in the buffer with the reply, and returns its length.
#[unsafe(no_mangle)]
pub extern "C" fn scan() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = ninefold_scan::web_reply(buffer);
        buffer.len()
    })
}
