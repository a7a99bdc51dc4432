//! Sorting for where speed matters little. The standard sort adds kilobytes of code for each type and closure that it
//! meets, which made a sixth of the WebAssembly engine; these share one copy. All are stable.

use std::cmp::Ordering;

/// Up to this length, inserting each item is the fastest way.
const SHORT: usize = 16;

pub(crate) fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// Works out each key once.
pub(crate) fn by_cached_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    arrange(items, order(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])));
}

pub(crate) fn by<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    if items.len() > SHORT {
        let order = order(items.len(), &mut |a, b| compare(&items[a], &items[b]));
        return arrange(items, order);
    }
    for mut at in 1..items.len() {
        while at > 0 && compare(&items[at - 1], &items[at]).is_gt() {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

/// The indices below `length`, sorted.
#[inline(never)]
fn order(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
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
    #[test]
    fn every_length_is_sorted_as_by_the_standard_stable_sort() {
        for length in 0..60u32 {
            let items: Vec<(u32, u32)> = (0..length).map(|at| ((at + length).pow(3) % 11, at)).collect();
            let [mut expected, mut plain, mut cached] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut plain, |item| item.0);
            super::by_cached_key(&mut cached, |item| item.0);
            assert_eq!((&plain, &cached), (&expected, &expected));
        }
    }
}
