//! The convolutional network that reads a cell. `training/network.py` has the same layers.

use std::sync::LazyLock;

use crate::rectified::PATCH;

/// The class of an empty cell. A printed digit's class is the digit.
pub(crate) const EMPTY: usize = 0;
/// Added to a digit, this gives its class when handwritten.
pub(crate) const HANDWRITTEN: usize = 9;
pub(crate) const NOTES: usize = 19;
pub(crate) const ZERO: usize = 20;
const CLASSES: usize = 21;

/// Kernel side, stride and output channels. Every layer but the last is followed by a ReLU.
const LAYERS: [(usize, usize, usize); 5] =
    [(6, 2, 32), (4, 2, 64), (3, 1, 64), (4, 1, 128), (1, 1, CLASSES + 2)];
const FIXED_POINT: f32 = 2048.0;

/// Trained weights.
pub struct Network {
    /// For each layer, a row for each input of its kernel, and a last row of biases.
    layers: Vec<Vec<f32>>,
}

/// What the network makes of a patch.
pub(crate) struct Prediction {
    pub chances: [f32; CLASSES],
    /// The log odds that the digit is neither turned nor mirrored.
    pub upright: f32,
    /// The log odds that a cage, a line, a dot or the like touches the cell.
    pub marked: f32,
}

impl Network {
    pub(crate) fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("weights.bin")).expect("the embedded weights fit the layers")
        });
        &EMBEDDED
    }

    /// Reads a file that the training script wrote. `None` if it is for other layers.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut rest, mut channels, mut layers) = (bytes.as_chunks().0, 1, Vec::new());
        for (kernel, _, outputs) in LAYERS {
            let layer = rest.split_off(..(kernel * kernel * channels + 1) * outputs)?;
            layers
                .push(layer.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / FIXED_POINT).collect());
            channels = outputs;
        }
        rest.is_empty().then_some(Self { layers })
    }

    pub(crate) fn predict(&self, patch: &[u8]) -> Prediction {
        let mut values: Vec<f32> = patch.iter().map(|&ink| f32::from(ink) / 255.0).collect();
        let (mut side, mut channels) = (PATCH, 1);
        for ((kernel, stride, outputs), layer) in LAYERS.into_iter().zip(&self.layers) {
            let (weights, biases) = layer.split_at(layer.len() - outputs);
            let (next_side, run) = ((side - kernel) / stride + 1, kernel * channels);
            let mut next = biases.repeat(next_side * next_side);
            for (index, sums) in next.chunks_exact_mut(outputs).enumerate() {
                let (left, top) = (index % next_side * stride, index / next_side * stride);
                for (y, rows) in weights.chunks_exact(run * outputs).enumerate() {
                    let inputs = &values[((top + y) * side + left) * channels..][..run];
                    // Skipping what is not positive is the ReLU, and saves most of the work.
                    for (&input, row) in
                        inputs.iter().zip(rows.chunks_exact(outputs)).filter(|pair| *pair.0 > 0.0)
                    {
                        for (sum, weight) in sums.iter_mut().zip(row) {
                            *sum += input * weight;
                        }
                    }
                }
            }
            (values, side, channels) = (next, next_side, outputs);
        }
        let top = values[..CLASSES].iter().copied().fold(f32::MIN, f32::max);
        let mut prediction = Prediction {
            chances: std::array::from_fn(|class| (values[class] - top).exp()),
            upright: values[CLASSES],
            marked: values[CLASSES + 1],
        };
        prediction.reweigh(|_| 1.0);
        prediction
    }
}

impl Prediction {
    /// Bayes' rule: multiplies each class's chance by a weight, and makes them add up to 1 again.
    pub fn reweigh(&mut self, weight: impl Fn(usize) -> f32) {
        for (class, chance) in self.chances.iter_mut().enumerate() {
            *chance = (*chance * weight(class)).max(1e-20);
        }
        let total: f32 = self.chances.iter().sum();
        self.chances = self.chances.map(|chance| chance / total);
    }

    /// Gives handwriting this share of the chance that the cell holds a digit, and print the rest.
    pub fn share_handwritten(&mut self, share: f32) {
        let (printed, handwritten) = (self.printed(), self.handwritten());
        self.reweigh(|class| match class {
            1..=HANDWRITTEN => (printed + handwritten) * (1.0 - share) / printed,
            EMPTY | NOTES | ZERO => 1.0,
            _ => (printed + handwritten) * share / handwritten,
        });
    }

    /// Takes this share of each printed digit's chance for the player's, as when an app prints both.
    pub fn cede_to_player(&mut self, share: f32) {
        for digit in 1..=9 {
            self.chances[HANDWRITTEN + digit] += share * self.chances[digit];
            self.chances[digit] = ((1.0 - share) * self.chances[digit]).max(1e-20);
        }
    }

    /// The likeliest of these classes.
    pub fn best(&self, classes: impl IntoIterator<Item = usize>) -> usize {
        classes.into_iter().max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b])).unwrap_or(EMPTY)
    }

    pub fn printed(&self) -> f32 {
        self.chances[1..=9].iter().sum()
    }

    pub fn handwritten(&self) -> f32 {
        self.chances[HANDWRITTEN + 1..NOTES].iter().sum()
    }

    /// The chance of a digit from 1 to 9, however it is written.
    pub fn digit(&self, digit: usize) -> f32 {
        self.chances[digit] + self.chances[HANDWRITTEN + digit]
    }
}
