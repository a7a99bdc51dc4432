//! Counting circles as a whole: a digit in them fills as many as it says, so the digits in use add up to their number.

use crate::{
    grid::Digits,
    logic::{Constraint, State, digit_sets::union, reason::Census},
    model::{Primitive, Tally},
};

/// The most digits whose every set is tried. By hand: each doubles the time.
const MOST_DIGITS: usize = 12;

impl Census {
    /// There is none unless the constraint's rule counts every digit that its cells may hold in this way.
    pub fn of(state: &State, circles: &Constraint) -> Option<Self> {
        let (topology, cells) = (state.topology, &circles.cells);
        size_of_use(circles)?;
        let fellows =
            topology.constraints.iter().filter(|each| each.rule == circles.rule && each.cells == *cells);
        let (sizes, options) =
            (Vec::from_iter(fellows.filter_map(size_of_use)), cells.iter().map(|&cell| state.options(cell)));
        let (pool, known): (_, Digits) =
            (union(options.clone()), options.clone().filter_map(Digits::single).collect());
        let counted: Digits = sizes.iter().map(|&(digit, _)| digit).collect();
        (pool.len() <= MOST_DIGITS && (pool - counted).is_empty()).then_some(())?;
        let total = |set: Digits| -> usize {
            sizes.iter().filter(|(digit, _)| set.contains(*digit)).map(|(_, size)| size).sum()
        };
        let subsets = std::iter::successors(Some(pool), |set| Some(Digits(set.0.checked_sub(1)? & pool.0)));
        let mut sets =
            Vec::from_iter(subsets.filter(|&set| (known - set).is_empty() && total(set) == cells.len()));
        sets.retain(|&set| options.clone().all(|options| !(options & set).is_empty()));
        sets.reverse();
        let circles_in =
            |house: usize| cells.iter().filter(|&&cell| topology.houses[house].set.contains(cell)).count();
        let fullest = (0..topology.houses.len())
            .rev()
            .map(|house| (house, circles_in(house)))
            .max_by_key(|&(_, count)| count);
        let crowded = fullest.filter(|&(_, count)| sets.iter().any(|set| set.len() < count));
        sets.retain(|set| crowded.is_none_or(|(_, count)| set.len() >= count));
        let mut claimed = Vec::new();
        for digit in (pool - known).iter() {
            if sets.iter().any(|set| !set.contains(digit))
                && let Some(house) = claiming(state, cells, digit).next()
            {
                sets.retain(|set| set.contains(digit));
                claimed.push((digit, house));
            }
        }
        (!sets.is_empty()).then_some(Self { known, claimed, crowded, sets })
    }

    /// The digits that are in some set.
    pub fn ever(&self) -> Digits {
        union(self.sets.iter().copied())
    }

    pub fn always(&self) -> Digits {
        self.sets.iter().fold(Digits(u32::MAX), |all, &set| all & set)
    }
}

/// The digit that a constraint counts, and the cells that it fills if it is used at all.
fn size_of_use(constraint: &Constraint) -> Option<(u8, usize)> {
    match constraint.primitive {
        Primitive::Count { digits, tally: Tally::NoneOrExactly(count), .. } => {
            Some((digits.single()?, count))
        }
        _ => None,
    }
}

/// The houses that still need the digit, and have it only in the cells.
pub(super) fn claiming<'a>(
    state: &'a State,
    cells: &'a [usize],
    digit: u8,
) -> impl Iterator<Item = usize> + 'a {
    (0..state.topology.houses.len()).filter(move |&house| {
        state.missing(house).contains(digit)
            && state.places_in(house, digit).all(|place| cells.contains(&place))
    })
}
