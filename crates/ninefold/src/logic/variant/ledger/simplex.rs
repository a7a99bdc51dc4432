//! The simplex method, for a linear program whose rows are too many to list. The caller says which row stops each move.

/// Differences below this are rounding errors.
pub(super) const NOISE: f64 = 1e-7;

/// A weighted total of the variables, which may not grow any further.
#[derive(Clone)]
pub(super) struct Wall<T> {
    pub label: T,
    pub terms: Vec<(usize, f64)>,
}

pub(super) fn total(terms: &[(usize, f64)], values: &[f64]) -> f64 {
    terms.iter().map(|&(variable, weight)| weight * values[variable]).sum()
}

/// A point, and the walls that it touches.
pub(super) struct Simplex<T> {
    pub point: Vec<f64>,
    /// One for each variable: a wall, unless that way is still free, and the move that goes into it by one and keeps
    /// to the others.
    edges: Vec<(Option<T>, Vec<f64>)>,
}

impl<T> Simplex<T> {
    /// The point must be within all walls.
    pub fn new(point: Vec<f64>) -> Self {
        let along = |variable| (0..point.len()).map(|other| f64::from(other == variable)).collect();
        Self { edges: (0..point.len()).map(|variable| (None, along(variable))).collect(), point }
    }

    /// Moves along the steepest edge on which the variable, times `sign`, grows. `stop` is given the point and the
    /// direction, and says how far that is open. Returns false if there is no such edge.
    pub fn raise(
        &mut self,
        (variable, sign): (usize, f64),
        stop: impl FnOnce(&[f64], &[f64]) -> Option<(f64, Wall<T>)>,
    ) -> bool {
        let rising = self.edges.iter().enumerate().filter_map(|(at, (wall, edge))| {
            let gain = if wall.is_some() { -sign * edge[variable] } else { edge[variable].abs() };
            (gain > NOISE).then(|| (gain * gain / edge.iter().map(|step| step * step).sum::<f64>(), at))
        });
        let Some((_, leaving)) = rising.max_by(|one, other| one.0.total_cmp(&other.0)) else { return false };
        let edge = &self.edges[leaving].1;
        let way = sign * edge[variable].signum();
        let mut direction: Vec<_> = edge.iter().map(|step| way * step).collect();
        let Some((length, Wall { label, terms })) = stop(&self.point, &direction) else { return false };
        add(&mut self.point, &direction, length);
        let slope = total(&terms, &direction);
        direction.iter_mut().for_each(|step| *step /= slope);
        for (_, edge) in &mut self.edges {
            // Even a tiny slope is taken out, or rounding errors would grow from move to move.
            let slope = total(&terms, edge);
            if slope.abs() > NOISE * NOISE {
                add(edge, &direction, -slope);
            }
        }
        self.edges[leaving] = (Some(label), direction);
        true
    }

    /// Once the variable can rise no more: the walls that add up to it, each with its multiplier.
    pub fn proof(&self, (variable, sign): (usize, f64)) -> impl Iterator<Item = (&T, f64)> {
        self.edges.iter().filter_map(move |(wall, edge)| Some((wall.as_ref()?, sign * edge[variable])))
    }
}

fn add(values: &mut [f64], more: &[f64], times: f64) {
    values.iter_mut().zip(more).for_each(|(value, more)| *value += times * more);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_walls_that_stop_a_variable_add_up_to_it() {
        // x + y ≤ 4, x − y ≤ 1 and x − 3y ≤ 0. The first two, halved, hold x to 2.5.
        let walls = [([1.0, 1.0], 4.0), ([1.0, -1.0], 1.0), ([1.0, -3.0], 0.0)];
        let stop = |point: &[f64], direction: &[f64]| {
            let met = walls.iter().enumerate().filter_map(|(label, (weights, most))| {
                let terms = Vec::from_iter(weights.iter().copied().enumerate());
                let (room, slope) = (most - total(&terms, point), total(&terms, direction));
                (slope > NOISE).then_some((room / slope, Wall { label, terms }))
            });
            met.min_by(|one, other| one.0.total_cmp(&other.0))
        };
        let mut simplex = Simplex::new(vec![0.0, 0.25]);
        while simplex.raise((0, 1.0), stop) {}
        assert!((simplex.point[0] - 2.5).abs() < NOISE);
        let mut proof =
            Vec::from_iter(simplex.proof((0, 1.0)).map(|(&wall, times)| (wall, (2.0 * times).round())));
        proof.sort_by_key(|&(wall, _)| wall);
        assert_eq!(proof, [(0, 1.0), (1, 1.0)]);
    }
}
