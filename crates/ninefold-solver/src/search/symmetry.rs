//! Value symmetry. With no givens, and rules that only say which cells are equal or differ, renaming the digits turns one
//! solution into another. A search would refute a bad jigsaw layout once for each naming, so it fixes one house instead.

use super::Found;
use crate::{
    digits::Digits,
    propagate::{
        bits::{Mask, ones},
        network::Network,
        propagators::{Link, Propagator},
    },
};

/// The domains with one house filled in order, if every renaming of a solution is a solution.
pub(super) fn with_a_house_filled(network: &Network, domains: &[Digits]) -> Option<Vec<Digits>> {
    let all = network.all_digits();
    let is_blank =
        |(domain, allowed): (&Digits, &Option<Mask>)| allowed.is_none_or(|allowed| domain.0 & allowed == all);
    let is_equality = |link: &Link| ones(all).all(|bit| link.supports.of(1 << bit) == 1 << bit);
    let ignores_names = |propagator: &Propagator| match propagator {
        Propagator::House(_) | Propagator::Distinct(_) | Propagator::SameDigits(_) => true,
        Propagator::Links(links) => links.links.iter().all(is_equality),
        _ => false,
    };
    let is_symmetric = !network.has_hidden()
        && network.digits > 1
        && domains.iter().zip(&network.allowed).all(is_blank)
        && network.propagators.iter().all(ignores_names);
    let house = network.houses().next().filter(|_| is_symmetric)?;
    let mut filled = domains.to_vec();
    (1..).zip(house).for_each(|(digit, &cell)| filled[usize::from(cell)] = Digits::only(digit));
    Some(filled)
}

/// How many solutions each of those of the filled domains stands for, or `u64::MAX` if more.
pub(super) fn renamings(network: &Network) -> u64 {
    (1..=network.digits.into()).fold(1, u64::saturating_mul)
}

/// What a search of the blank domains finds, given what one of the filled domains has.
pub(super) fn with_renamings(mut found: Found, network: &Network, limit: u64) -> Found {
    found.count = found.count.saturating_mul(renamings(network)).min(limit);
    if let ([only], 2..) = (&found.solutions[..], found.count) {
        found.solutions.push(only.iter().map(|digit| digit % network.digits + 1).collect());
    }
    for (seen, allowed) in found.digits_seen.iter_mut().zip(&network.allowed) {
        seen.0 = allowed.unwrap_or(seen.0);
    }
    found
}
