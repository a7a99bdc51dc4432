//! Sorting for where speed matters little. The standard sort adds kilobytes of code for each type and closure that it
//! meets, which the WebAssembly engine cannot afford; these methods share one copy. All are stable.

use std::cmp::Ordering;

/// Up to this length, inserting each item is the fastest way.
const SHORT: usize = 16;

pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Works out each key once.
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        if self.len() > SHORT {
            let order = sorted_indices(self.len(), &mut |a, b| compare(&self[a], &self[b]));
            return arrange(self, order);
        }
        for mut at in 1..self.len() {
            while at > 0 && compare(&self[at - 1], &self[at]).is_gt() {
                self.swap(at - 1, at);
                at -= 1;
            }
        }
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        arrange(self, sorted_indices(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])));
    }
}

#[inline(never)]
fn sorted_indices(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..length).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Moves the item at `order[place]` to `place`, cycle by cycle.
fn arrange<T>(items: &mut [T], mut order: Vec<usize>) {
    for start in 0..items.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place], place);
            if source == start {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn every_length_is_sorted_as_by_the_standard_stable_sort() {
        for length in 0..60u32 {
            let items: Vec<(u32, u32)> = (0..length).map(|at| ((at + length).pow(3) % 11, at)).collect();
            let [mut expected, mut plain, mut cached] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            plain.order_by_key(|item| item.0);
            cached.order_by_cached_key(|item| item.0);
            assert_eq!((&plain, &cached), (&expected, &expected));
        }
    }
}
