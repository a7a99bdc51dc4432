//! The clues that the composer has thought of. Each is compiled once, and offered again wherever it fits.

use std::{collections::BTreeSet, rc::Rc};

use ninefold_solver::limits::Stopped;

use super::{
    Composer,
    layout::{Content, Layout, Part},
};
use crate::{
    generate::{
        clues::{Occupancy, bends, form, grown, sites},
        outlook::{BIT, Cells, Constraint},
        plan::Images,
        setter::draft::{Clue, Source},
    },
    grid::{Cell, Digits},
    rules::Footprint,
};

// The values here were set by hand. Higher prices give plainer pictures, and more puzzles that need givens.

/// What the parts of the picture count for, against the information that a clue gives.
const LINE_PRICE: usize = BIT / 2;
const CELL_PRICE: usize = BIT / 8;
const BEND_PRICE: usize = BIT / 2;
const CONTRARY_PRICE: usize = 2 * BIT;
/// A line with more [bends] is no clean shape.
const MOST_BENDS: usize = 3;
/// The shapes drawn on the empty board at the start, and those drawn for each step.
const FIRST_SKETCHES: usize = 1000;
const SKETCHES: usize = 16;
/// The sites that are looked at for each offer that is wanted.
const LOOKS: usize = 4;

/// One template's sites.
#[derive(Default)]
pub(super) struct Pool {
    /// For each site, the cells that it needs to itself, and those of its bulbs. A rigid shape has none.
    room: Vec<(Cells, Cells)>,
    sites: Vec<Site>,
    known: BTreeSet<(Cells, Cells, Option<Cell>, bool)>,
}

/// A shape, which stands for its images too.
struct Site {
    shape: Vec<Cell>,
    is_contrary: bool,
    is_read: bool,
    /// What has been read off it.
    parts: Vec<Rc<Part>>,
}

impl Composer<'_, '_> {
    pub(super) fn stock(&mut self, index: usize) -> Result<(), Stopped> {
        let plan = self.setter.plan;
        for site in sites(&plan.templates[index], &plan.base.board) {
            self.learn(index, site);
        }
        self.sketch(index, None, FIRST_SKETCHES)
    }

    /// Draws free shapes around what is `taken`, or else on the bare board.
    fn sketch(&mut self, index: usize, taken: Option<&Occupancy>, count: usize) -> Result<(), Stopped> {
        for _ in 0..count {
            if let Some(shape) = self.setter.sketch_shape(index, &[], None, taken.unwrap_or(&self.taken)) {
                self.learn(index, shape);
                self.setter.effort.spend(5)?;
            }
        }
        Ok(())
    }

    /// Adds the shapes that are a cell longer or shorter than a clue's.
    pub(super) fn vary(&mut self, clue: &Clue) {
        let (plan, Source::Template(index)) = (self.setter.plan, clue.source) else { return };
        let (footprint, shape) = (plan.templates[index].recipe.footprint, &clue.cells[0]);
        let mut shapes = Vec::new();
        if matches!(footprint, Footprint::Path | Footprint::Blob) {
            shapes.extend(
                (0..4).filter_map(|_| grown(shape, footprint, &plan.base.board, &mut self.setter.random)),
            );
        }
        if footprint == Footprint::Path {
            shapes.extend([shape[1..].to_vec(), shape[..shape.len() - 1].to_vec()]);
        }
        shapes.retain(|shape| plan.templates[index].size.contains(shape.len()));
        shapes.into_iter().for_each(|shape| self.learn(index, shape));
    }

    fn learn(&mut self, index: usize, shape: Vec<Cell>) {
        let (template, board) = (&self.setter.plan.templates[index], &self.setter.plan.base.board);
        let (recipe, pool) = (template.recipe, &mut self.pools[index]);
        if recipe.footprint == Footprint::Path && bends(&shape) > MOST_BENDS {
            return;
        }
        let orbit = template.symmetries.orbit(&shape, board);
        let set_of =
            |cells: &[Cell]| cells.iter().fold(0, |set: Cells, &cell| set | 1 << board.position(cell));
        let least = orbit.iter().map(|image| set_of(image)).min().unwrap_or(0);
        let may_differ = orbit.len() > 1 && matches!(template.images, Images::MayTurn | Images::MayBeOf(_));
        for is_contrary in [false, true].into_iter().take(1 + usize::from(may_differ)) {
            let (mut own, mut bulbs, mut is_clear) = (0, 0, true);
            for (number, image) in orbit.iter().enumerate() {
                let bulb = if is_contrary && number > 0 { &image[image.len() - 1..] } else { &image[..1] };
                let bulb = if recipe.has_bulb { set_of(bulb) } else { 0 };
                is_clear &= own & set_of(image) == 0;
                (own, bulbs) = (own | set_of(image) & !bulb, bulbs | bulb);
            }
            let is_free_shape =
                matches!(recipe.footprint, Footprint::Path | Footprint::Blob | Footprint::Twins);
            let start =
                recipe.footprint.is_outside().then(|| orbit.iter().map(|image| image[0]).min()).flatten();
            let cells = if is_contrary { set_of(&shape) } else { least };
            if (is_clear || !is_free_shape) && pool.known.insert((cells, bulbs, start, is_contrary)) {
                pool.room.push(if is_free_shape { (own, bulbs) } else { (0, 0) });
                pool.sites.push(Site {
                    shape: shape.clone(),
                    is_contrary,
                    is_read: false,
                    parts: Vec::new(),
                });
            }
        }
    }

    /// Up to `wanted` different clues of a template that fit the layout, and that may leave it a solution.
    pub(super) fn offers(
        &mut self,
        layout: &Layout,
        (index, taken): (usize, &Occupancy),
        wanted: usize,
    ) -> Result<Vec<Rc<Part>>, Stopped> {
        let plan = self.setter.plan;
        let (template, board) = (&plan.templates[index], &plan.base.board);
        self.sketch(index, Some(taken), SKETCHES)?;
        self.sketch(index, None, SKETCHES)?;
        let cells_where = |test: &dyn Fn(Cell) -> bool| {
            board.cells().fold(0, |set: Cells, cell| set | Cells::from(test(cell)) << board.position(cell))
        };
        let used = cells_where(&|cell| !taken.is_free(cell, template.recipe.footprint));
        let unshared = used & !cells_where(&|cell| taken.has_bulb(cell, template.kind));
        let room = self.pools[index].room.iter().enumerate();
        let mut open = Vec::from_iter(
            room.filter(|(_, (own, bulbs))| own & used | bulbs & unshared == 0).map(|(at, _)| at),
        );
        self.setter.effort.spend(30 + self.pools[index].room.len() / 400)?;
        let rounds = if template.recipe.is_shape_alone { 1 } else { LOOKS };
        let (mut offers, mut digits) = (Vec::<Rc<Part>>::new(), layout.solution().to_vec());
        for look in 0..(rounds * open.len()).min(LOOKS * wanted) {
            let turn = look % open.len();
            let drawn = turn + self.setter.random.below(open.len() - turn);
            open.swap(turn, drawn);
            if rounds > 1 && look % 16 == 0 {
                digits = self.imagine(layout);
            }
            let Some(part) = self.read(index, open[turn], &digits)? else { continue };
            let is_new = look < open.len() || !offers.iter().any(|known| Rc::ptr_eq(known, &part));
            if is_new && layout.may_take(&part) && taken.is_clear_of(&part.spots) {
                offers.push(part);
            }
            if offers.len() == wanted {
                break;
            }
        }
        Ok(offers)
    }

    /// The clue that `digits` give on a site, or failing that one that other digits gave.
    fn read(&mut self, index: usize, at: usize, digits: &[u8]) -> Result<Option<Rc<Part>>, Stopped> {
        let site = &mut self.pools[index].sites[at];
        self.setter.effort.spend(1)?;
        if std::mem::replace(&mut site.is_read, true)
            && self.setter.plan.templates[index].recipe.is_shape_alone
        {
            return Ok(site.parts.first().cloned());
        }
        self.setter.effort.spend(3)?;
        let shape = (&site.shape[..], site.is_contrary);
        let Some(clue) = self.setter.clue_on(&self.bare, index, shape, digits, &self.taken) else {
            return Ok(self.setter.random.pick(&site.parts).cloned());
        };
        if let Some(known) =
            site.parts.iter().find(|part| part.clue().is_some_and(|old| old.rules == clue.rules))
        {
            return Ok(Some(Rc::clone(known)));
        }
        let price =
            self.price(index, &clue) + usize::from(self.pools[index].sites[at].is_contrary) * CONTRARY_PRICE;
        let part = self.compile(clue, price)?;
        self.pools[index].sites[at].parts.extend(part.clone());
        Ok(part)
    }

    fn price(&self, index: usize, clue: &Clue) -> usize {
        let is_path = self.setter.plan.templates[index].recipe.footprint == Footprint::Path;
        let of_shape = |cells: &Vec<Cell>| {
            if is_path {
                LINE_PRICE + CELL_PRICE * cells.len() + BEND_PRICE * bends(cells)
            } else {
                CELL_PRICE
            }
        };
        clue.cells.iter().map(of_shape).sum()
    }

    /// `None` if one of its rules says nothing, as a region sum line within one box does.
    pub(super) fn compile(&mut self, clue: Clue, price: usize) -> Result<Option<Rc<Part>>, Stopped> {
        let mut constraints = Vec::new();
        for rule in &clue.rules {
            let compiled = self.outlook.compile(&self.geometry.model_of(rule), self.setter.effort.watch)?;
            if compiled.is_empty() && matches!(clue.source, Source::Template(_)) {
                return Ok(None);
            }
            constraints.extend(compiled);
        }
        self.setter.effort.spend(6 * clue.rules.len())?;
        let spots = Occupancy::around(&clue.rules);
        let (plan, mut motif, mut bulbs) = (self.setter.plan, None, 0);
        if let Source::Template(index) = clue.source {
            let recipe = plan.templates[index].recipe;
            motif = (recipe.footprint == Footprint::Path).then(|| form(&clue.cells[0]));
            let starts = clue.cells.iter().filter(|_| recipe.has_bulb);
            bulbs = starts.fold(0, |bulbs, cells| bulbs | 1 << plan.base.board.position(cells[0]));
        }
        Ok(Some(Rc::new(Part { content: Content::Clue(clue), constraints, spots, price, motif, bulbs })))
    }

    /// Up to `wanted` orbits of givens.
    pub(super) fn offers_of_givens(&mut self, layout: &Layout, wanted: usize) -> Vec<Rc<Part>> {
        let (plan, draft) = (self.setter.plan, self.draft(layout));
        let room = plan.givens.span().most.saturating_sub(draft.given_count());
        let mut orbits = self.setter.orbits(&draft, false);
        orbits.retain(|orbit| orbit.len() <= room && layout.candidates.digits(orbit[0]).len() > 1);
        let offer = |orbit: &[usize]| {
            let digits = self.imagine(layout);
            let givens = Vec::from_iter(orbit.iter().map(|&at| (at, digits[at])));
            let constraint =
                |&(at, digit): &(usize, u8)| Constraint::given(at, digit, plan.base.board.digits());
            let (constraints, price) = (givens.iter().map(constraint).collect(), BIT * givens.len());
            Rc::new(Part {
                content: Content::Givens(givens),
                constraints,
                spots: Occupancy::default(),
                price,
                motif: None,
                bulbs: 0,
            })
        };
        orbits.into_iter().take(wanted).map(offer).collect()
    }

    /// Digits for clues to be read off: a solution, or else a candidate for each cell. Those differ within a row or a
    /// column where they can.
    fn imagine(&mut self, layout: &Layout) -> Vec<u8> {
        let (board, random) = (&self.setter.plan.base.board, &mut self.setter.random);
        if let Some(solution) = random.pick(&layout.survey.solutions)
            && (layout.survey.is_complete || random.below(3) == 0)
        {
            return solution.to_vec();
        }
        let cols = usize::from(board.cols());
        let (mut in_row, mut in_col) = (vec![Digits::NONE; board.rows().into()], vec![Digits::NONE; cols]);
        let draw = |at: usize| {
            let domain = layout.candidates.digits(at);
            let unused = domain - in_row[at / cols] - in_col[at % cols];
            let choices = if unused.is_empty() { domain } else { unused };
            let Some(digit) = choices.iter().nth(random.below(choices.len())) else { return 0 };
            in_row[at / cols] |= Digits::only(digit);
            in_col[at % cols] |= Digits::only(digit);
            digit
        };
        (0..board.positions()).map(draw).collect()
    }
}
