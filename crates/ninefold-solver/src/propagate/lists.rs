//! Many short lists in one allocation.

use std::ops::Index;

#[derive(Clone, Default)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts `(list, item)` entries into `count` lists, keeping their order.
    pub fn grouped(count: usize, entries: impl IntoIterator<Item = (u16, T), IntoIter: Clone>) -> Self {
        let (entries, mut starts) = (entries.into_iter(), vec![0; count + 1]);
        entries.clone().for_each(|(list, _)| starts[usize::from(list) + 1] += 1);
        // Each list's start lies one place on, where filling the list turns it into the next one's.
        let mut total = 0;
        for start in &mut starts[1..] {
            total += std::mem::replace(start, total);
        }
        let mut items = vec![T::default(); total as usize];
        entries.for_each(|(list, item)| {
            let next = &mut starts[usize::from(list) + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        Self { starts, items }
    }
}

impl<T> Lists<T> {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        Self { starts: Vec::with_capacity(lists + 1), items: Vec::with_capacity(items) }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        if self.starts.is_empty() {
            self.starts.push(0);
        }
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// The number of items in all the lists.
    pub fn total(&self) -> usize {
        self.items.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
