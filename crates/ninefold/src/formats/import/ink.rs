//! How well a colour word of a rules text fits the ink of a drawing.

/// A word, its hue in degrees, and whether it means a pale shade.
#[rustfmt::skip]
const HUES: [(&str, i32, bool); 25] = [
    ("red", 0, false), ("salmon", 8, true), ("peach", 22, true), ("brown", 25, false), ("orange", 28, false), ("beige", 38, true),
    ("gold", 46, false), ("golden", 46, false), ("yellow", 54, false), ("lime", 90, false), ("green", 110, false),
    ("mint", 160, true), ("teal", 172, false), ("turquoise", 172, false), ("aqua", 180, false), ("cyan", 185, false), ("blue", 208, false),
    ("lavender", 262, true), ("violet", 275, false), ("indigo", 255, false), ("navy", 230, false), ("lilac", 280, true), ("purple", 287, false), ("magenta", 305, false), ("pink", 315, false),
];
/// The words for inks without a hue, and their brightness.
const GREYS: [(&str, i32); 3] = [("black", 0), ("grey", 170), ("white", 255)];
/// The largest misfit at which a setter might still use a word.
const MAX_MISFIT: i32 = 42;

/// The ink of a drawing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ink(u32);

impl Ink {
    pub const BLACK: Self = Self(0);
    pub const WHITE: Self = Self(0xff_ffff);

    /// The `#rrggbb` under a key of a style, as it looks on white.
    pub fn of(style: &serde_json::Value, key: &str) -> Option<Self> {
        let solid = Self(u32::from_str_radix(style[key].as_str()?.strip_prefix('#')?, 16).ok()?);
        Some(solid.faded(style["opacity"].as_f64().unwrap_or(1.0)))
    }

    pub fn new([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self::new(self.channels().map(|channel| 255 - (f64::from(255 - channel) * opacity) as u8))
    }

    pub fn hex(self) -> String {
        format!("#{:06x}", self.0)
    }

    fn channels(self) -> [i32; 3] {
        let [_, channels @ ..] = self.0.to_be_bytes();
        channels.map(i32::from)
    }

    pub fn lightness(self) -> i32 {
        self.channels().iter().sum()
    }

    fn range(self) -> (i32, i32) {
        let [red, green, blue] = self.channels();
        (red.min(green).min(blue), red.max(green).max(blue))
    }

    fn hue(self) -> Option<i32> {
        let ([red, green, blue], (least, most)) = (self.channels(), self.range());
        let hue = match most - least {
            ..24 => return None,
            spread if most == red => 60 * (green - blue) / spread,
            spread if most == green => 120 + 60 * (blue - red) / spread,
            spread => 240 + 60 * (red - green) / spread,
        };
        Some(hue.rem_euclid(360))
    }

    /// What a person would call it.
    pub fn name(self) -> &'static str {
        match (self.hue(), self.range()) {
            (None, (_, ..64)) => "black",
            (None, (245.., _)) => "white",
            (None, _) => "grey",
            (Some(15..45), _) => "orange",
            (Some(45..70), _) => "yellow",
            (Some(70..170), _) => "green",
            (Some(170..255), _) => "blue",
            (Some(255..315), _) => "purple",
            (Some(315..340), _) => "pink",
            _ => "red",
        }
    }

    /// How far the ink is from what `word` means, unless that is too far.
    pub fn misfit(self, word: &str) -> Option<i32> {
        let misfit = match self.hue() {
            None if self.name() == word => 0,
            None => (GREYS.iter().find(|grey| grey.0 == word)?.1 - self.range().0).abs().max(80) / 2,
            Some(own) => {
                let &(_, hue, is_pale) = HUES.iter().find(|hue| hue.0 == word)?;
                let apart = (own - hue).abs();
                apart.min(360 - apart) + if is_pale == (self.range().0 > 140) { 0 } else { 10 }
            }
        };
        Some(misfit).filter(|&misfit| misfit <= MAX_MISFIT)
    }
}

pub(super) fn is_colour(word: &str) -> bool {
    HUES.iter().any(|hue| hue.0 == word) || GREYS.iter().any(|grey| grey.0 == word)
}
