//! The law of leftovers: where some lines and as many regions nearly coincide, what sticks out of the one holds the same
//! digits as what sticks out of the other. With one region fewer and nothing outside the lines, the rest of the lines is
//! a house, such as the hidden ones of a windoku.

use super::{bit_set::BitSet, unions::Union};

/// What a band and some regions do not share.
pub struct Leftovers<S> {
    /// The regions' house numbers.
    pub regions: S,
    /// The cells of the band that no region has.
    pub innies: S,
    /// The cells of the regions beyond the band. If there are none, the innies are a house.
    pub outies: S,
}

impl<S: BitSet> Leftovers<S> {
    /// Matches the band with those of the `regions` that share most cells with it, and at least `least_shared`.
    /// `prefers_house` leaves out a last region that sticks out, if the others lie within the band.
    #[inline(always)]
    pub fn of(
        band: &Union<S>,
        regions: &[Union<S>],
        least_shared: usize,
        prefers_house: bool,
    ) -> Option<Self> {
        let mut shares = Vec::new();
        for region in regions {
            let shared = band.cells.common(&region.cells);
            shares.extend((shared >= least_shared).then_some((shared, region)));
        }
        shares.sort_by_key(|&(shared, _)| std::cmp::Reverse(shared));
        let (lines, mut matched) = (band.houses.size(), Union { houses: S::empty(), cells: S::empty() });
        let (mut count, mut is_within) = (0, true);
        for (shared, region) in shares {
            let sticks_out = shared < region.cells.size();
            let leaves_house = count > 0 && count + 1 == lines && is_within;
            if count == lines || prefers_house && leaves_house && sticks_out {
                break;
            } else if let Some(larger) = matched.joined(region) {
                (matched, count, is_within) = (larger, count + 1, is_within && !sticks_out);
            }
        }
        (count + usize::from(is_within) == lines).then(|| Self {
            regions: matched.houses,
            innies: band.cells.without(&matched.cells),
            outies: matched.cells.without(&band.cells),
        })
    }
}
