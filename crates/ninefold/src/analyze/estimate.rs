//! Estimates the number of solutions by stochastic enumeration, a form of Knuth's estimate of a tree's size.
//!
//! A sample walks down the search tree a level at a time and keeps at most [`WIDTH`] random nodes of each,
//! which then stand for all the others. The solutions that it meets, weighted so, are an unbiased estimate.
//! Keeping several nodes, not one, stops most samples from dying in a dead end.

use std::{
    fmt,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use ninefold_solver::{
    limits::{Stopped, Watch},
    search::{Query, Solver},
};
use rand_core::Rng;
use rand_pcg::Pcg64;

use super::questions::on_all_threads;
use crate::{grid::Digits, model::Model};

/// The nodes kept of each level. Set by hand: more makes samples vary less, and costs time in proportion.
const WIDTH: usize = 8;
/// Where the effective sample size is below [`UNEVEN`] of the samples, they are taken again at this width. Both
/// were set by hand, on the empty disjoint-groups and non-consecutive grids. Over 20 seeds each, the interval holds
/// their known counts 19 and 20 times.
const WIDE: usize = 64;
const UNEVEN: f64 = 0.4;
/// A puzzle whose solutions can be listed in this many nodes is counted instead. Set by hand: more gives more exact
/// answers, and delays every estimate.
const NODES_TO_COUNT: u64 = 50_000;
/// The standard errors on either side of the mean that make a 95% interval, if the samples are many and alike.
const STANDARD_ERRORS: f64 = 2.0;
/// Where a few samples carry the mean, rarer and larger ones were likely missed, and the standard error is too
/// small. So the interval gains this many standard errors, over the root of the effective sample size. Set by hand:
/// more covers the true count more often, with wider intervals.
const TAIL_ALLOWANCE: f64 = 6.0;
/// With a smaller effective sample size no interval is given, since a variance needs two samples.
const LEAST_EFFECTIVE_SAMPLES: f64 = 2.0;

/// How [`Puzzle::estimate`](crate::Puzzle::estimate) samples. The default is 200 samples from seed 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    samples: u32,
    seed: u64,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { samples: 200, seed: 0 }
    }
}

impl Sampling {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes this many samples, and at least two. Four times as many halve the interval.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples: samples.max(2), ..self }
    }

    /// Draws the samples from this seed. Which estimate a seed gives holds within a release only.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// A number that may be too large for an `f64`. It displays as `1234` or, from a million on, as `6.67e21`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    log10: f64,
}

impl Magnitude {
    const ZERO: Self = Self { log10: f64::NEG_INFINITY };
    const ONE: Self = Self { log10: 0.0 };

    fn of(number: u64) -> Self {
        Self::ONE.times(number as f64)
    }

    /// The decimal logarithm; minus infinity for zero.
    pub fn log10(self) -> f64 {
        self.log10
    }

    /// The nearest whole number, or infinity if there is no such `f64`.
    pub fn to_f64(self) -> f64 {
        10f64.powf(self.log10).round()
    }

    fn times(self, factor: f64) -> Self {
        Self { log10: self.log10 + factor.log10() }
    }

    /// This number divided by a larger one.
    fn share_of(self, whole: Self) -> f64 {
        if self == Self::ZERO { 0.0 } else { 10f64.powf(self.log10 - whole.log10) }
    }

    fn max(self, other: Self) -> Self {
        Self { log10: self.log10.max(other.log10) }
    }

    fn plus(self, other: Self) -> Self {
        let larger = self.max(other);
        larger.times(self.share_of(larger) + other.share_of(larger))
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.log10 < 6.0 {
            return self.to_f64().fmt(f);
        }
        let exponent = (self.log10 - 9.995f64.log10()).floor() + 1.0;
        write!(f, "{:.2}e{exponent}", 10f64.powf(self.log10 - exponent))
    }
}

/// About how many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the samples, whose expected value is the true count; but no less than the solutions that
    /// were listed before sampling began.
    pub solutions: Magnitude,
    /// The ends of an approximate 95% confidence interval. `None` if too few samples met a solution to give
    /// one; `solutions` then says little.
    pub interval: Option<(Magnitude, Magnitude)>,
    /// The samples taken.
    pub samples: u32,
    /// The count, if the solutions were few enough to list. No samples are taken then.
    pub exact: Option<u64>,
    /// Whether the [`Limits`](crate::Limits) ran out before the last sample.
    pub timed_out: bool,
}

impl serde::Serialize for Estimate {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde_json::value::RawValue;

        #[derive(serde::Serialize)]
        struct Keys {
            count: Option<Box<RawValue>>,
            exact: bool,
            interval: Option<[Option<Box<RawValue>>; 2]>,
            log10: f64,
            samples: u32,
        }
        // Written as raw JSON, since the count may be too large for an `f64`.
        let number = |magnitude: Magnitude| RawValue::from_string(magnitude.to_string()).ok();
        let keys = Keys {
            count: number(self.solutions),
            exact: self.exact.is_some(),
            interval: self.interval.map(|(low, high)| [number(low), number(high)]),
            log10: (self.solutions.log10() * 1e3).round() / 1e3,
            samples: self.samples,
        };
        keys.serialize(serializer)
    }
}

impl Estimate {
    pub(crate) const UNKNOWN: Self =
        Self { solutions: Magnitude::ZERO, interval: None, samples: 0, exact: None, timed_out: false };

    fn counted(count: u64) -> Self {
        let solutions = Magnitude::of(count);
        Self {
            solutions,
            interval: Some((solutions, solutions)),
            samples: 0,
            exact: Some(count),
            timed_out: false,
        }
    }

    /// `listed` solutions are known to exist.
    fn sampled(samples: &[Magnitude], listed: u64, timed_out: bool) -> Self {
        let largest = samples.iter().copied().fold(Magnitude::ZERO, Magnitude::max);
        let shares = || samples.iter().map(|sample| sample.share_of(largest));
        let count = samples.len().max(1) as f64;
        let mean = shares().sum::<f64>() / count;
        let variance = shares().map(|share| (share - mean).powi(2)).sum::<f64>() / (count - 1.0);
        // The samples are skewed far to the right, so the interval is symmetric on a log scale.
        let effective = effective_size(samples);
        let errors = STANDARD_ERRORS + TAIL_ALLOWANCE / effective.sqrt();
        let ratio = (errors * (variance / count).sqrt() / mean).exp();
        let listed = Magnitude::of(listed);
        let solutions = largest.times(mean).max(listed);
        let interval = (effective >= LEAST_EFFECTIVE_SAMPLES)
            .then(|| (largest.times(mean / ratio).max(listed), solutions.times(ratio)));
        Self { solutions, interval, samples: samples.len() as u32, exact: None, timed_out }
    }
}

/// How many equal samples these are worth (Kish's effective sample size).
fn effective_size(samples: &[Magnitude]) -> f64 {
    let total = samples.iter().copied().fold(Magnitude::ZERO, Magnitude::plus);
    let squares: f64 = samples.iter().map(|sample| sample.share_of(total).powi(2)).sum();
    if squares > 0.0 { 1.0 / squares } else { 0.0 }
}

pub(crate) fn estimate(model: &Model, sampling: Sampling, watch: &Watch) -> Estimate {
    let Ok(solver) = Solver::new(model, watch) else { return Estimate::sampled(&[], 0, true) };
    let query = Query { max_nodes: Some(NODES_TO_COUNT), ..Query::up_to(u64::MAX) };
    let listed = solver.clone().search(&model.domains, &query, watch);
    if listed.is_whole(query.limit) {
        return Estimate::counted(listed.count);
    }
    let wanted = sampling.samples as usize;
    let take = |width| -> Vec<Magnitude> {
        let done = AtomicUsize::new(0);
        let taken = on_all_threads(wanted, &solver, watch, |solver, number| {
            let mut random = sample_stream(sampling.seed, number);
            let found = sample(solver, &model.domains, width, &mut random, watch).ok()?;
            watch.report(0, (done.fetch_add(1, Relaxed) + 1) as f64 / wanted as f64);
            Some(found)
        });
        // A gap is a sample that was cut short. To use the quicker ones after it would bias the mean.
        let unbroken = taken.iter().enumerate().take_while(|(place, (number, _))| place == number);
        unbroken.map(|(_, &(_, found))| found).collect()
    };
    let (samples, timed_out) = narrow_or_wide(wanted, take);
    Estimate::sampled(&samples, listed.count, timed_out)
}

/// The samples to use, and whether time ran out. `take` gives `wanted` samples of a width, or those that it had time for.
fn narrow_or_wide(wanted: usize, take: impl Fn(usize) -> Vec<Magnitude>) -> (Vec<Magnitude>, bool) {
    let narrow = take(WIDTH);
    let timed_out = narrow.len() < wanted;
    if timed_out || effective_size(&narrow) >= UNEVEN * wanted as f64 {
        return (narrow, timed_out);
    }
    let wide = take(WIDE);
    let timed_out = wide.len() < wanted;
    // A wide pass that was cut short is still the better one if it followed more nodes.
    (if wide.len() * WIDE < wanted * WIDTH { narrow } else { wide }, timed_out)
}

fn sample_stream(seed: u64, number: usize) -> Pcg64 {
    let mut random = <Pcg64 as rand_core::SeedableRng>::seed_from_u64(seed);
    // An odd, patternless stride: strides that are powers of two give related streams.
    random.advance(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835u128.wrapping_mul(number as u128));
    random
}

fn sample(
    solver: &mut Solver,
    domains: &[Digits],
    width: usize,
    random: &mut Pcg64,
    watch: &Watch,
) -> Result<Magnitude, Stopped> {
    let mut root = domains.to_vec();
    let mut level = if solver.propagate(&mut root, watch)? { vec![root] } else { Vec::new() };
    let (mut weight, mut total) = (Magnitude::ONE, Magnitude::ZERO);
    while !level.is_empty() {
        let mut children = Vec::new();
        for node in &level {
            let Some(cell) = fewest_candidates(node) else {
                total = total.plus(weight);
                continue;
            };
            for digit in node[cell].iter() {
                let mut child = node.clone();
                child[cell] = Digits::only(digit);
                watch.spend(1)?;
                if solver.propagate(&mut child, watch)? {
                    children.push(child);
                }
            }
        }
        weight = weight.times(children.len().max(width) as f64 / width as f64);
        level = thinned(children, width, random);
    }
    Ok(total)
}

/// Systematic sampling: at most `width` nodes, evenly spaced from a random start. Each is as likely as in a simple
/// random sample, but fewer parents lose all their children, which lowers the variance.
fn thinned<Node>(nodes: Vec<Node>, width: usize, random: &mut Pcg64) -> Vec<Node> {
    let count = nodes.len().max(width);
    let start = (random.next_u64() % count as u64) as usize;
    let kept = nodes.into_iter().enumerate().filter(|(index, _)| (start + index * width) % count < width);
    kept.map(|(_, node)| node).collect()
}

fn fewest_candidates(domains: &[Digits]) -> Option<usize> {
    (0..domains.len()).filter(|&cell| domains[cell].len() > 1).min_by_key(|&cell| domains[cell].len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_below_what_was_listed_leave_the_estimate_inside_its_interval() {
        let estimate = Estimate::sampled(&[90, 100, 110, 95].map(Magnitude::of), 500, false);
        let (low, high) = estimate.interval.unwrap();
        assert_eq!([low, estimate.solutions].map(Magnitude::to_f64), [500.0; 2]);
        assert!(high > estimate.solutions);
    }

    #[test]
    fn the_fewer_samples_carry_the_mean_the_more_standard_errors_the_interval_has() {
        let reach = |hits: usize| {
            let samples: Vec<_> =
                (0..200).map(|at| Magnitude::of(if at < hits { 1_000_000 } else { 0 })).collect();
            let estimate = Estimate::sampled(&samples, 0, false);
            let error = ((200 - hits) as f64 / (199 * hits) as f64).sqrt();
            Some((estimate.interval?.1.to_f64() / estimate.solutions.to_f64()).ln() / error)
        };
        assert!(reach(1).is_none() && reach(4).unwrap() > 3.5 && reach(150).unwrap() < 2.5);
    }

    #[test]
    fn uneven_samples_are_taken_again_wider_and_kept_unless_time_cut_them_too_short() {
        // Of 200 narrow samples, `hits` are 1 and the others 0. Each wide one is 2.
        let chosen = |hits: usize, wide: usize| {
            let (samples, timed_out) = narrow_or_wide(200, |width| match width {
                WIDTH => (0..200).map(|at| Magnitude::of((at < hits).into())).collect(),
                _ => vec![Magnitude::of(2); wide],
            });
            (samples[0].to_f64(), samples.len(), timed_out)
        };
        assert_eq!(chosen(100, 200), (1.0, 200, false));
        assert_eq!(chosen(60, 200), (2.0, 200, false));
        assert_eq!(chosen(60, 30), (2.0, 30, true));
        assert_eq!(chosen(60, 20), (1.0, 200, true));
    }

    #[test]
    fn wide_samples_centre_on_the_true_count() {
        let model = ".".repeat(16).parse::<crate::Puzzle>().unwrap().model().clone();
        let limits = crate::Limits::new();
        let watch = limits.start();
        let mut solver = Solver::new(&model, &watch).ok().unwrap();
        let one = |number| {
            sample(&mut solver, &model.domains, WIDE, &mut sample_stream(0, number), &watch).ok().unwrap()
        };
        let mean = (0..40).map(one).map(Magnitude::to_f64).sum::<f64>() / 40.0;
        assert!((mean / 288.0 - 1.0).abs() < 0.03, "{mean}");
    }

    #[test]
    fn thinning_gives_every_node_the_same_chance() {
        let (mut random, mut kept) = (sample_stream(1, 0), [0; 20]);
        for _ in 0..2000 {
            let nodes = thinned((0..20).collect(), WIDTH, &mut random);
            assert_eq!(nodes.len(), WIDTH);
            nodes.into_iter().for_each(|node: usize| kept[node] += 1);
        }
        assert!(kept.iter().all(|times| (720..880).contains(times)), "{kept:?}");
    }
}
