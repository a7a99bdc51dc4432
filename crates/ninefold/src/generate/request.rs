//! What the caller wants: a few named options, or a whole `sudoku-spec` document.

use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value, json};

use super::{Variant, span::Span};
use crate::{
    error::{Error, Result},
    grade::Symmetry,
    json::{parse_json, reading, reading::Members},
    logic::{Band, Technique},
};

/// The kind of puzzle to generate. The default is a 9×9 classic that needs no trial.
///
/// In JSON it is an object with any of the keys `variant`, `size`, `level`, `band`, `givens`, `symmetry`,
/// `minimal` and `technique`; or a `sudoku-spec` document; or a `sudoku-puzzle` document to complete.
///
/// ```
/// use ninefold::{Band, Request};
///
/// let request = Request::new().variant("killer".parse()?).level(Band::Hard).givens(0..=0);
/// assert_eq!(Request::from_json(r#"{"variant": "killer", "level": "hard", "givens": 0}"#)?, request);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    pub(super) variants: Vec<Variant>,
    pub(super) size: Option<u8>,
    pub(super) band: Option<Band>,
    /// Whether the band was asked for as a level.
    pub(super) is_level: bool,
    pub(super) givens: Option<Span>,
    /// `Some(None)` asks for none, where the generator would otherwise choose one.
    pub(super) symmetry: Option<Option<Symmetry>>,
    pub(super) minimal: bool,
    pub(super) technique: Option<Technique>,
    pub(super) spec: Option<Value>,
}

impl Request {
    /// A 9×9 classic that needs no trial.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a request in any of its JSON forms. [`Generator::new`](crate::Generator::new) checks a document.
    ///
    /// # Errors
    ///
    /// The text is not a JSON object, or an option is unknown or has a wrong value.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::read(&parse_json(text)?)
    }

    /// Adds a variant to the mix.
    #[must_use]
    pub fn variant(mut self, variant: Variant) -> Self {
        if let (false, Err(place)) = (variant.is_classic(), self.variants.binary_search(&variant)) {
            self.variants.insert(place, variant);
        }
        self
    }

    /// The number of digits: 4, 6, 8, 9, 12, 16 or 25.
    #[must_use]
    pub fn size(self, size: u8) -> Self {
        Self { size: Some(size), ..self }
    }

    /// As [`band`](Self::band), except that `Extreme` on the plain 9×9 is the 17-given challenge: exactly
    /// 17 givens, and an X-Wing or something harder is needed.
    #[must_use]
    pub fn level(self, level: Band) -> Self {
        Self { band: Some(level), is_level: true, ..self }
    }

    /// The band on the puzzle's grade card. Unless the givens or a technique are asked for too, it also bounds the
    /// card's time.
    #[must_use]
    pub fn band(self, band: Band) -> Self {
        Self { band: Some(band), is_level: false, ..self }
    }

    /// How many givens.
    #[must_use]
    pub fn givens(self, count: RangeInclusive<usize>) -> Self {
        Self { givens: Some(Span::new(*count.start(), *count.end())), ..self }
    }

    /// The symmetry of the givens' pattern and of the clues that the generator places.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(Some(symmetry)), ..self }
    }

    /// No symmetry, though a variant's clues usually get one.
    #[must_use]
    pub fn without_symmetry(self) -> Self {
        Self { symmetry: Some(None), ..self }
    }

    /// Whether every given, or every orbit of givens under a symmetry, must be needed for uniqueness.
    #[must_use]
    pub fn minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// A technique that the solve must use.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    fn read(value: &Value) -> Result<Self> {
        let mut members = Members::of(value)?;
        if members.has("format") {
            return Ok(Self { spec: Some(value.clone()), ..Self::default() });
        }
        if members.has("level") && members.has("band") {
            return Err(Error::invalid("\"level\" and \"band\" cannot stand together").with_fix("keep one"));
        }
        let level = members.optional("level", |value| reading::string(value)?.parse())?;
        let request = Self {
            variants: Vec::new(),
            size: members.optional("size", |value| Ok(reading::positive(value)?.min(255) as u8))?,
            band: level.or(members.optional("band", |value| reading::string(value)?.parse())?),
            is_level: level.is_some(),
            givens: members.optional("givens", Span::read)?,
            symmetry: members.optional("symmetry", read_symmetry)?,
            minimal: members.optional("minimal", reading::boolean)?.unwrap_or(false),
            technique: members.optional("technique", |value| reading::string(value)?.parse())?,
            spec: members.optional("spec", reading::object)?.cloned().map(Value::Object),
        };
        let variants = members.optional("variant", read_variants)?.unwrap_or_default();
        members.finish().map(|()| variants.into_iter().fold(request, Self::variant))
    }

    pub(crate) fn to_value(&self) -> Value {
        let band = self.band.map(|band| band.name().to_lowercase().replace(' ', "-"));
        let members = [
            ("variant", (!self.variants.is_empty()).then(|| json!(self.variants))),
            ("size", self.size.filter(|&size| size != 9 || self.spec.is_some()).map(Value::from)),
            (if self.is_level { "level" } else { "band" }, band.map(Value::from)),
            ("givens", self.givens.map(Span::to_value)),
            ("symmetry", self.symmetry.map(|symmetry| symmetry.map_or("none", Symmetry::name).into())),
            ("minimal", self.minimal.then_some(true.into())),
            ("technique", self.technique.map(|technique| technique.code().into())),
            ("spec", self.spec.clone()),
        ];
        let present = members.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
        Value::Object(present.collect::<Map<_, _>>())
    }
}

fn read_variants(value: &Value) -> Result<Vec<Variant>> {
    match value.as_str() {
        Some(names) => names.split(',').map(str::parse).collect(),
        None => reading::list(value, 0, |name| reading::string(name)?.parse()),
    }
}

fn read_symmetry(value: &Value) -> Result<Option<Symmetry>> {
    let name = reading::string(value)?;
    match Symmetry::ALL.into_iter().find(|symmetry| symmetry.name() == name) {
        None if name != "none" => {
            let known = [&["none"][..], &Symmetry::ALL.map(Symmetry::name)].concat();
            Err(reading::unknown("symmetry", name, &known))
        }
        symmetry => Ok(symmetry),
    }
}

impl Serialize for Request {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.to_value().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Request {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::read(&Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
