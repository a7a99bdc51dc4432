//! The growing increment of exponential VSIDS: raising it makes all earlier conflicts fade.

/// What each conflict leaves of the activity before it, which halves in 46 conflicts. Set by hand: less follows the
/// latest conflicts more closely, on less evidence.
const DECAY: f32 = 0.985;

#[derive(Clone)]
pub(super) struct Bump {
    pub size: f32,
}

impl Bump {
    pub fn new() -> Self {
        Self { size: 1.0 }
    }

    /// Ends a conflict. `weights` are all that it has been added to, and are scaled down before they overflow.
    #[inline]
    pub fn raise<'a>(&mut self, weights: impl IntoIterator<Item = &'a mut f32>) {
        self.size /= DECAY;
        if self.size > 1e20 {
            weights.into_iter().for_each(|weight| *weight = *weight / self.size + 1e-10);
            self.size = 1.0;
        }
    }
}
