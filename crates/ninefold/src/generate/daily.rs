//! What a daily puzzle is when the request does not say.

use super::Request;
use crate::logic::Band;

impl Request {
    /// Fills in a daily's usual level, unless the request has a level, a band, a technique or a spec. It is
    /// medium, or very easy on the 4×4, which has no medium puzzles.
    ///
    /// ```
    /// use ninefold::{Band, Request};
    ///
    /// assert_eq!(Request::new().or_daily_level(), Request::new().level(Band::Medium));
    /// assert_eq!(Request::new().level(Band::Hard).or_daily_level(), Request::new().level(Band::Hard));
    /// ```
    #[must_use]
    pub fn or_daily_level(self) -> Self {
        if self.band.is_some() || self.technique.is_some() || self.spec.is_some() {
            return self;
        }
        let level = if self.size == Some(4) { Band::VeryEasy } else { Band::Medium };
        self.level(level)
    }
}
