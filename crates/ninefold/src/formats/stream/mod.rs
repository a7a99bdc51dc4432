//! What every streaming reader works between: a buffered source of bytes, and a queue of the records cut from it.

pub(crate) mod classics;
pub(crate) mod encoding;
pub(crate) mod queue;
pub(crate) mod record;
pub(crate) mod source;
