//! Bounds on a linear form that know which of its cells differ: three cells of a row make at least 1+2+3.

use std::ops::RangeInclusive;

use crate::{
    grid::Digits,
    logic::{Topology, digit_sets::union},
    model::MappedTerm,
};

/// The most terms of a form that is looked at in this way. By hand: the cost rises with their square.
const MOST_TERMS: usize = 12;

/// Terms that map digits alike, on cells that all see each other.
struct Group {
    places: Vec<usize>,
    /// What each digit adds, the least first.
    amounts: Vec<(i128, u8)>,
}

impl Group {
    /// The least that the cells add, apart from one that is taken to hold a digit.
    fn least(&self, options: &[Digits], taken: Option<(usize, u8)>) -> i128 {
        let others = || self.places.iter().filter(|&&at| taken.is_none_or(|(place, _)| place != at));
        let cheapest = |pool: Digits, count| {
            let amounts = self.amounts.iter().filter(|(_, digit)| pool.contains(*digit));
            (pool.len() >= count).then(|| amounts.take(count).map(|(amount, _)| amount).sum::<i128>())
        };
        let pool = union(others().map(|&at| options[at]))
            - taken.map_or(Digits::NONE, |(_, digit)| Digits::only(digit));
        let each_alone = others().filter_map(|&at| cheapest(options[at], 1)).sum();
        cheapest(pool, others().count()).map_or(each_alone, |together| together.max(each_alone))
    }
}

/// Removes the digits with which the total would pass either end of `totals`. Returns false if it must.
pub(super) fn narrow(
    terms: &[MappedTerm],
    totals: &RangeInclusive<i64>,
    topology: &Topology,
    options: &mut [Digits],
) -> bool {
    if terms.len() > MOST_TERMS {
        return true;
    }
    let places = peer_groups(terms, topology);
    places.len() == terms.len()
        || [(1, totals.end()), (-1, totals.start())].into_iter().all(|(sign, &limit)| {
            let group = |places: &Vec<usize>| {
                let signed = terms[places[0]].amounts.iter().map(|&amount| sign * i128::from(amount));
                let mut amounts: Vec<_> = signed.zip(1..).collect();
                amounts.sort_unstable();
                Group { places: places.clone(), amounts }
            };
            keep_under(&Vec::from_iter(places.iter().map(group)), sign * i128::from(limit), options)
        })
}

fn peer_groups(terms: &[MappedTerm], topology: &Topology) -> Vec<Vec<usize>> {
    let mut groups = Vec::<Vec<usize>>::new();
    for (at, term) in terms.iter().enumerate() {
        let is_alike = |&other: &usize| {
            let [one, two] = [term.cell, terms[other].cell].map(usize::from);
            !topology.is_hidden(one.max(two))
                && topology.sees(one, two)
                && term.amounts == terms[other].amounts
        };
        match groups.iter_mut().find(|group| group.iter().all(is_alike)) {
            Some(group) => group.push(at),
            None => groups.push(vec![at]),
        }
    }
    groups
}

fn keep_under(groups: &[Group], limit: i128, options: &mut [Digits]) -> bool {
    let most = |group: &Group| group.places.len() as i128 * group.amounts.last().map_or(0, |last| last.0);
    // An inequality has one end that nothing can pass.
    if groups.iter().map(most).sum::<i128>() <= limit {
        return true;
    }
    let leasts = Vec::from_iter(groups.iter().map(|group| group.least(options, None)));
    let slack = limit - leasts.iter().sum::<i128>();
    groups.iter().zip(leasts).all(|(group, least)| {
        group.places.iter().all(|&at| {
            let fits = |&&(amount, digit): &&(i128, u8)| {
                options[at].contains(digit)
                    && amount + group.least(options, Some((at, digit))) <= least + slack
            };
            options[at] = group.amounts.iter().filter(fits).map(|&(_, digit)| digit).collect();
            !options[at].is_empty()
        })
    })
}
