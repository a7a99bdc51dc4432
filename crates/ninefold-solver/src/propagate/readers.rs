//! For each cell, the propagators that a change to it wakes, as words of the engine's queue.

use super::lists::Lists;
use crate::model::Position;

/// Most networks have no more propagators than these words have bits.
const FIRST_WORDS: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Readers {
    /// Every cell has all of these, so that waking takes no branch that depends on the cell.
    first: Vec<[u64; FIRST_WORDS]>,
    /// The later words that are not zero, each with its index. It has no list if there are none.
    later: Lists<(u32, u64)>,
}

impl Readers {
    /// The propagators come with their indices, which rise.
    pub fn new<'a>(cells: usize, propagators: impl Iterator<Item = (usize, &'a [Position])>) -> Self {
        let mut first = vec![[0; FIRST_WORDS]; cells];
        let (mut entries, mut latest) = (Vec::<(Position, (u32, u64))>::new(), Vec::new());
        for (index, watched) in propagators {
            let (word, bit) = (index / 64, 1 << (index % 64));
            if word < FIRST_WORDS {
                watched.iter().for_each(|&cell| first[usize::from(cell)][word] |= bit);
                continue;
            }
            latest.resize(cells, usize::MAX);
            for &cell in watched {
                let latest = &mut latest[usize::from(cell)];
                match entries.get_mut(*latest) {
                    Some((_, (last, bits))) if *last == word as u32 => *bits |= bit,
                    _ => {
                        *latest = entries.len();
                        entries.push((cell, (word as u32, bit)));
                    }
                }
            }
        }
        Self {
            first,
            later: if entries.is_empty() {
                Lists::default()
            } else {
                Lists::grouped(cells, entries.iter().copied())
            },
        }
    }

    #[inline(always)]
    pub fn wake(&self, cell: usize, queue: &mut [u64]) {
        let first = &self.first[cell];
        match queue {
            [only] => *only |= first[0],
            _ => queue.iter_mut().zip(first).for_each(|(waiting, bits)| *waiting |= bits),
        }
        if self.later.total() > 0 {
            self.later[cell].iter().for_each(|&(word, bits)| queue[word as usize] |= bits);
        }
    }
}
