//! `custom`: a condition in the expression language, or with the kind `values` what cells count as.

mod condition;
mod lists;
mod scope;
mod values;

pub(crate) use condition::{CUSTOM, Custom, Sketch};
pub(crate) use scope::Pattern as ScopePattern;
pub(crate) use values::Values;

use super::Descriptor;

pub(super) static KINDS: &[&Descriptor] = &[&condition::CUSTOM, &values::VALUES];
