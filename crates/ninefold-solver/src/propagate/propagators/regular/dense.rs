//! The regular constraint for an automaton of few states. It tests every transition, 16 side by side, which is quicker
//! than following those that can be reached.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use crate::{
    model::{Automaton, Position, Transition},
    propagate::{
        bits::Mask,
        domains::{Domains, Propagation, ensure},
        propagators::{Scratch, room},
        store::Store,
    },
};

const LANES: usize = 16;
const MOST_WORDS: usize = 4;

/// A set of states.
pub(in crate::propagate::propagators) type States = [u32; MOST_WORDS];

/// Transitions from the states of one word to those of one word, each state as its bit. A spare lane has no values.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Block {
    from: [u32; LANES],
    to: [u32; LANES],
    values: [Mask; LANES],
}

struct Layer {
    blocks: Range<usize>,
    /// The values that some transition allows.
    values: Mask,
    /// The states before it that accept whatever this and the later layers allow.
    settled: States,
}

pub(crate) struct Dense {
    /// The value at index `i` is read by `layers[i % layers.len()]`.
    layers: Vec<Layer>,
    blocks: Vec<Block>,
    /// For each block, the word that its transitions leave and the one that they lead to.
    words: Vec<[u8; 2]>,
    starts: States,
    accepts: States,
    is_one_word: bool,
}

fn set_of(states: impl IntoIterator<Item = u32>) -> States {
    let mut set = States::default();
    states.into_iter().for_each(|state| set[state as usize / 32] |= 1 << (state % 32));
    set
}

#[inline(always)]
fn common(a: States, b: States) -> Option<States> {
    let both = [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]];
    (both[0] | both[1] | both[2] | both[3] != 0).then_some(both)
}

impl Dense {
    /// Returns `None` if it has too many states.
    pub fn new(automaton: &Automaton) -> Option<Self> {
        (automaton.states <= 32 * MOST_WORDS).then_some(())?;
        let [starts, accepts] = [&automaton.starts, &automaton.accepts].map(|it| set_of(it.iter().copied()));
        let spare = automaton.states.div_ceil(32).pow(2);
        let most = automaton.steps.iter().map(|step| step.transitions.len() / LANES + spare).sum();
        let mut dense = Self {
            layers: Vec::with_capacity(automaton.steps.len()),
            blocks: Vec::with_capacity(most),
            words: Vec::with_capacity(most),
            starts,
            accepts,
            is_one_word: automaton.states <= 32,
        };
        let mut settled = if automaton.is_reduced { accepts } else { States::default() };
        for step in automaton.steps.iter().rev() {
            let values = step.transitions.iter().fold(0, |values, it| values | it.values.0);
            let is_free =
                |it: &&Transition| it.values.0 == values && common(settled, set_of([it.to])).is_some();
            settled = set_of(step.transitions.iter().filter(is_free).map(|it| it.from));
            let blocks = dense.add_blocks(&step.transitions);
            dense.layers.push(Layer { blocks, values, settled });
        }
        dense.layers.reverse();
        Some(dense)
    }

    fn add_blocks(&mut self, transitions: &[Transition]) -> Range<usize> {
        // For each two words, the block that is being filled and its next lane.
        let (first, mut open) = (self.blocks.len(), [[(0, LANES); MOST_WORDS]; MOST_WORDS]);
        for &Transition { from, to, values } in transitions {
            let (at, lane) = &mut open[from as usize / 32][to as usize / 32];
            if *lane == LANES {
                (*at, *lane) = (self.blocks.len(), 0);
                self.blocks.push(Block::default());
                self.words.push([from, to].map(|state| (state / 32) as u8));
            }
            let block = &mut self.blocks[*at];
            (block.from[*lane], block.to[*lane], block.values[*lane]) =
                (1 << (from % 32), 1 << (to % 32), values.0);
            *lane += 1;
        }
        first..self.blocks.len()
    }

    pub fn cost(&self, length: usize) -> usize {
        self.layers.iter().cycle().take(length).map(|layer| 16 + 4 * layer.blocks.len()).sum()
    }

    #[inline(always)]
    fn layer(&self, index: usize) -> &Layer {
        self.layers.get(index).unwrap_or_else(|| &self.layers[index % self.layers.len()])
    }

    pub fn narrow(&self, cells: &[Position], store: &mut Store, scratch: &mut Scratch) -> Propagation {
        let (level, reached): (Level, _) = (scratch.level, room(&mut scratch.states, cells.len() + 1));
        if self.is_one_word {
            dispatch!(level, simd => Pass::<_, 1> { simd, dense: self, cells }.narrow(store, reached))
        } else {
            dispatch!(level, simd => Pass::<_, MOST_WORDS> { simd, dense: self, cells }.narrow(store, reached))
        }
    }

    pub fn widen(
        &self,
        cells: &[Position],
        store: &mut Store,
        ceilings: &[Mask],
        scratch: &mut Scratch,
    ) -> bool {
        let (level, sets): (Level, _) = (scratch.level, room(&mut scratch.states, cells.len() + 1));
        if self.is_one_word {
            dispatch!(level, simd => Pass::<_, 1> { simd, dense: self, cells }.widen(store, ceilings, sets))
        } else {
            dispatch!(level, simd => Pass::<_, MOST_WORDS> { simd, dense: self, cells }.widen(store, ceilings, sets))
        }
    }
}

/// One call, on an automaton whose states fit `WORDS` words.
struct Pass<'a, S, const WORDS: usize> {
    simd: S,
    dense: &'a Dense,
    cells: &'a [Position],
}

impl<S: Simd, const WORDS: usize> Pass<'_, S, WORDS> {
    const ALL: States = [u32::MAX; MOST_WORDS];

    #[inline(always)]
    fn load(&self, lanes: &[u32; LANES]) -> u32x16<S> {
        u32x16::from_slice(self.simd, lanes)
    }

    /// The blocks that read the value at this index, each with its two words.
    #[inline(always)]
    fn blocks(&self, index: usize) -> impl Iterator<Item = (&Block, [usize; 2])> {
        let range = &self.dense.layer(index).blocks;
        let words = self.dense.words[range.clone()].iter();
        let words = words.map(|&[from, to]| [usize::from(from) % WORDS, usize::from(to) % WORDS]);
        self.dense.blocks[range.clone()].iter().zip(words)
    }

    #[inline(always)]
    fn gather(unions: [u32x16<S>; WORDS]) -> States {
        let mut states = States::default();
        for word in 0..WORDS {
            states[word] = union(unions[word]);
        }
        states
    }

    /// The states that these lead to by a value of the domain.
    #[inline(always)]
    fn forward(&self, index: usize, from: States, domain: Mask) -> States {
        let zero = u32x16::splat(self.simd, 0);
        let mut unions = [zero; WORDS];
        for (block, [from_word, to_word]) in self.blocks(index) {
            let least = (self.load(&block.from) & from[from_word]).min(self.load(&block.values) & domain);
            unions[to_word] |= least.simd_ne(0).select(self.load(&block.to), zero);
        }
        Self::gather(unions)
    }

    /// Of the transitions between two sets of states that a value of the domain allows, the states that they leave
    /// and their values.
    #[inline(always)]
    fn backward(&self, index: usize, from: States, to: States, domain: Mask) -> (States, Mask) {
        let zero = u32x16::splat(self.simd, 0);
        let (mut unions, mut support) = ([zero; WORDS], zero);
        for (block, [from_word, to_word]) in self.blocks(index) {
            let sources = self.load(&block.from) & from[from_word];
            let values = self.load(&block.values) & domain;
            let is_live = sources.min(values).min(self.load(&block.to) & to[to_word]).simd_ne(0);
            unions[from_word] |= is_live.select(sources, zero);
            support |= is_live.select(values, zero);
        }
        (Self::gather(unions), union(support))
    }

    #[inline(always)]
    fn narrow(&self, store: &mut Store, reached: &mut [States]) -> Propagation {
        let (mut end, mut to, mut next_trial) = (self.cells.len(), self.dense.accepts, 0);
        reached[0] = self.dense.starts;
        for (index, &cell) in self.cells.iter().enumerate() {
            // The paths to a settled state may be all there are, or support all digits so far. Then the rest is free.
            if let Some(settled) = common(reached[index], self.dense.layer(index).settled) {
                if settled == reached[index] {
                    (end, to) = (index, settled);
                    break;
                } else if index >= next_trial && self.supports_all(index, settled, store, reached) {
                    return self.keep_readable(index, store);
                }
                next_trial = if index >= next_trial { 2 * index } else { next_trial };
            }
            reached[index + 1] = self.forward(index, reached[index], store.get(cell));
        }
        ensure(common(reached[end], to).is_some())?;
        for (index, &cell) in self.cells[..end].iter().enumerate().rev() {
            let support;
            (to, support) = self.backward(index, reached[index], to, store.get(cell));
            store.keep(cell, support)?;
        }
        self.keep_readable(end, store)
    }

    #[inline(always)]
    fn supports_all(&self, end: usize, mut to: States, store: &Store, reached: &[States]) -> bool {
        for (index, &cell) in self.cells[..end].iter().enumerate().rev() {
            let support;
            (to, support) = self.backward(index, reached[index], to, store.get(cell));
            if support != store.get(cell) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn keep_readable(&self, first: usize, store: &mut Store) -> Propagation {
        for index in first..self.cells.len() {
            store.keep(self.cells[index], self.dense.layer(index).values)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn widen(&self, store: &mut Store, ceilings: &[Mask], finishing: &mut [States]) -> bool {
        finishing[self.cells.len()] = self.dense.accepts;
        for (index, &cell) in self.cells.iter().enumerate().rev() {
            finishing[index] = self.backward(index, Self::ALL, finishing[index + 1], store.get(cell)).0;
        }
        let mut now = self.dense.starts;
        if common(now, finishing[0]).is_some() {
            return false;
        }
        for &cell in self.cells {
            store.overwrite(cell, ceilings[usize::from(cell)]);
        }
        for (index, &cell) in self.cells.iter().enumerate() {
            let allowed = store.get(cell) & !self.backward(index, now, finishing[index + 1], Mask::MAX).1;
            store.overwrite(cell, allowed);
            now = self.forward(index, now, allowed);
        }
        true
    }
}

#[inline(always)]
fn union<S: Simd>(sets: u32x16<S>) -> u32 {
    let (low, high) = sets.split();
    let (low, high) = (low | high).split();
    let sets = (low | high).to_array();
    sets[0] | sets[1] | sets[2] | sets[3]
}
