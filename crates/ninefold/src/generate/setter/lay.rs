//! The first draft: pieces and lines are drawn, a solution is found for them, and the other clues are read off it.

use std::sync::Arc;

use ninefold_solver::{
    limits::Stopped,
    model::{Constraint, Primitive, Role},
    search::{Query, Solver},
};

use super::{
    Setter,
    draft::{Clue, Draft, Hidden, Source},
};
use crate::{
    check,
    document::Document,
    generate::{
        clues::{Occupancy, cut_pieces, negative_of, rule_on, sites, sketch},
        plan::{Amount, Images, Template, Unlocked},
    },
    grid::{Cell, Digits},
    logic::Band,
    model::HouseKind,
    rules::{Footprint, House, Rule, edge::KROPKI},
};

// The values here were set by hand. Larger ones fit more clues on a crowded board, and waste more time on
// one that is full.

/// Search nodes for each cell, to fill a grid and to see whether one more line fits.
const NODES_TO_FILL: u64 = 400;
const NODES_TO_FIT: u64 = 6;
/// Shapes to draw for one clue, before there is a solution and after.
const SKETCHES_BEFORE: usize = 12;
const SKETCHES_AFTER: usize = 600;
/// The most shapes to draw for a clue that must be compiled, and what each is charged against the bound on effort.
const COMPILED_SKETCHES: usize = 40;
const UNITS_TO_COMPILE: usize = 200;
/// The relabellings tried to reduce the number of Kropki dots, multiplied by the square of the band's index.
const SWAPS_PER_BAND: usize = 12;
/// Above this many digits a search for each new line or set of pieces takes too long.
const MOST_DIGITS_TO_DRAW_FIRST: u8 = 9;

impl Setter<'_> {
    pub(super) fn lay(&mut self) -> Result<Option<Draft>, Stopped> {
        let plan = self.plan;
        let blank = vec![0; plan.base.board.positions()];
        let clue_of = |(index, unlocked): (usize, &Unlocked)| Clue {
            source: Source::Unlocked(index),
            rules: vec![unlocked.rule.clone()],
            cells: Vec::new(),
        };
        let mut draft = Draft {
            solution: blank.clone(),
            hidden: Arc::default(),
            givens: blank,
            clues: plan.unlocked.iter().enumerate().map(clue_of).collect(),
        };
        if !self.cut_and_fill(&mut draft)? {
            // The unlocked rules may be why there is no solution.
            draft.clues.retain(
                |clue| matches!(clue.source, Source::Unlocked(index) if !plan.unlocked[index].may_go),
            );
            if plan.unlocked.is_empty() || !self.cut_and_fill(&mut draft)? {
                return Ok(None);
            }
        }
        if plan.is_composed {
            draft.set(&plan.givens.forced, true);
            return Ok(Some(draft));
        }
        let templates = || plan.templates.iter().enumerate();
        for (index, _) in
            templates().filter(|(_, template)| template.recipe.is_shape_alone && !template.recipe.outlines)
        {
            self.draw_first(&mut draft, index)?;
        }
        for (index, _) in templates().filter(|(_, template)| template.recipe.outlines) {
            self.outline(&mut draft, index, usize::MAX);
        }
        if let Some((_, dots)) =
            templates().find(|(_, template)| template.amount == Amount::All && template.kind == &KROPKI)
        {
            self.thin_out(&mut draft, dots)?;
        }
        for (index, template) in templates().filter(|(_, template)| template.amount == Amount::All) {
            self.show_all(&mut draft, index, template);
        }
        for (index, _) in templates() {
            let wanted = self.usual_count(&draft, index);
            while draft.count(index) < wanted && self.place(&mut draft, index, None)? {}
        }
        for (index, _) in templates().filter(|(_, template)| template.tiles_cages()) {
            if !self.tile(&mut draft, index)? {
                return Ok(None);
            }
        }
        draft.set(&plan.givens.forced, true);
        Ok(Some(draft))
    }

    fn draws_first(&self) -> bool {
        self.plan.base.board.digits() <= MOST_DIGITS_TO_DRAW_FIRST
    }

    /// Cuts any jigsaw pieces and finds a solution.
    fn cut_and_fill(&mut self, draft: &mut Draft) -> Result<bool, Stopped> {
        let plan = self.plan;
        let Some(index) =
            plan.templates.iter().position(|template| template.recipe.footprint == Footprint::Piece)
        else {
            return self.fill(draft, &[], NODES_TO_FILL);
        };
        let template = &plan.templates[index];
        let lay_pieces = |draft: &mut Draft, pieces: Vec<Vec<Cell>>| {
            let rules =
                pieces.iter().map(|cells| Rule::House(House { kind: HouseKind::Box, cells: cells.clone() }));
            draft.clues.retain(|clue| clue.source != Source::Template(index));
            draft.clues.push(Clue { source: Source::Template(index), rules: rules.collect(), cells: pieces });
        };
        self.effort.spend(40 * template.area.len())?;
        let draws_first = self.draws_first();
        let Some(pieces) = cut_pieces(template, &plan.base, None, draws_first.then_some(&mut self.random))
        else {
            return Ok(false);
        };
        lay_pieces(draft, pieces);
        let is_filled = self.fill(draft, &[], if draws_first { 4 * NODES_TO_FIT } else { NODES_TO_FILL })?;
        if is_filled && !draws_first {
            let Some(pieces) =
                cut_pieces(template, &plan.base, Some(&draft.solution), Some(&mut self.random))
            else {
                return Ok(false);
            };
            lay_pieces(draft, pieces);
        }
        Ok(is_filled)
    }

    /// Gives the draft a random solution that keeps its digits at `kept`, if one is found.
    pub(super) fn fill(
        &mut self,
        draft: &mut Draft,
        kept: &[usize],
        nodes_per_cell: u64,
    ) -> Result<bool, Stopped> {
        let document = draft.document(self.plan);
        let geometry = document.geometry();
        let mut model = document.lowered(&geometry);
        model.constraints.extend(draft.hidden.division.iter().map(|&(cell, value)| Constraint {
            rule: 0,
            role: Role::Plain,
            primitive: Primitive::Domain { cell, digits: Digits::only(value) },
        }));
        let mut domains = model.domains.clone();
        kept.iter().for_each(|&at| domains[at] = Digits::only(draft.solution[at]));
        let mut query = Query::up_to(1);
        query.max_nodes = Some(nodes_per_cell * domains.len() as u64);
        query.wants_typical = true;
        query.seed = Some(self.random.below(u32::MAX as usize) as u64);
        let found = Solver::new(&model, self.effort.watch)?.search(&domains, &query, self.effort.watch);
        self.effort.spend(
            (4 * domains.len() + 4 * found.nodes as usize)
                * (domains.len() + model.hidden.len()).div_ceil(128),
        )?;
        let Some(digits) = found.solutions.first() else { return Ok(false) };
        draft.solution = (0..domains.len()).map(|at| if model.holes[at] { 0 } else { digits[at] }).collect();
        if let Some(values) = found.witnesses.first().filter(|_| self.plan.has_hidden()) {
            let primitives = model.constraints.iter().map(|constraint| &constraint.primitive);
            let dividers =
                primitives.filter(|each| matches!(each, Primitive::Connected { .. } | Primitive::Regions(_)));
            let variables =
                dividers.flat_map(Primitive::variables).filter(|&variable| model.is_hidden(variable));
            let division =
                variables.map(|variable| (variable, values[usize::from(variable) - domains.len()]));
            let (witness, setting) =
                (geometry.witness(values), self.plan.templates.first().map(|first| &first.setting));
            let readings = setting.filter(|setting| setting.has_values());
            let readings = readings.map(|setting| setting.readings(&draft.solution, &witness));
            draft.hidden = Arc::new(Hidden { division: division.collect(), witness, readings });
        }
        Ok(true)
    }

    /// How many clues of a template to start with: the kind's usual number, shared with the other templates.
    fn usual_count(&self, draft: &Draft, index: usize) -> usize {
        let (plan, template) = (self.plan, &self.plan.templates[index]);
        let Some(span) = template.amount.span() else { return 0 };
        let sharers =
            plan.templates.iter().filter(|other| other.recipe.footprint != Footprint::Piece).count();
        let cells = template.area.len();
        let usual = template.recipe.usual_count
            * if template.recipe.footprint.is_outside() { 9 * cells.isqrt() } else { cells };
        // With a clue on every row and column, the middle bands are so strong that few puzzles need more.
        let usual = if template.recipe.footprint == Footprint::Ray && self.ceiling >= Band::Hard {
            usual * 5 / 9
        } else {
            usual
        };
        // A clue that reads cell values tells less of the digits.
        let usual = if template.setting.has_values() { usual * 3 / 2 } else { usual };
        let later = plan.templates.iter().enumerate().filter(|&(other, _)| other != index);
        let reserved: usize = later
            .filter_map(|(at, other)| Some(other.amount.span()?.least.saturating_sub(draft.count(at))))
            .sum();
        let left = plan.target.most_elements.map_or(usize::MAX, |most| {
            (most + draft.count(index)).saturating_sub(draft.elements() + reserved)
        });
        span.nearest((3 * usual).div_ceil(81 * (2 * sharers + 1)).min(left))
    }

    /// Draws shapes as a setter would, and lets the solver find digits for them.
    fn draw_first(&mut self, draft: &mut Draft, index: usize) -> Result<(), Stopped> {
        let (template, board) = (&self.plan.templates[index], &self.plan.base.board);
        let wanted = if self.draws_first() { self.usual_count(draft, index) } else { 0 };
        let (mut occupancy, sites) = (draft.occupancy(self.plan), sites(template, board));
        for _ in 0..SKETCHES_BEFORE * wanted {
            if draft.count(index) >= wanted {
                break;
            }
            let Some(clue) = (0..20).find_map(|_| self.sketch_clue(draft, index, &sites, None, &occupancy))
            else {
                break;
            };
            draft.clues.push(clue.clone());
            if self.fill(draft, &[], NODES_TO_FIT)? {
                occupancy.take(&clue.rules);
            } else {
                draft.clues.pop();
            }
        }
        Ok(())
    }

    /// Relabels digits so that the solution has fewer Kropki dots. With all of them shown, most grids are trivial.
    fn thin_out(&mut self, draft: &mut Draft, template: &Template) -> Result<(), Stopped> {
        let (document, board) = (draft.document(self.plan), &self.plan.base.board);
        let (sites, mut fewest) = (sites(template, board), usize::MAX);
        for _ in 0..SWAPS_PER_BAND * self.ceiling.index().pow(2) {
            self.effort.spend(sites.len() / 4)?;
            let [one, other] = [(); 2].map(|()| 1 + self.random.below(board.digits().into()) as u8);
            let swap = |&digit: &u8| {
                if digit == one {
                    other
                } else if digit == other {
                    one
                } else {
                    digit
                }
            };
            let swapped: Vec<u8> = draft.solution.iter().map(swap).collect();
            let dots = sites
                .iter()
                .filter_map(|site| rule_on(template, site, board, &swapped, &mut self.random))
                .count();
            if dots < fewest
                && !self.plan.has_hidden()
                && check::conflicts(&document, &board.fill(|at| swapped[at])).is_empty()
            {
                (draft.solution, fewest) = (swapped, dots);
            }
        }
        Ok(())
    }

    /// Adds up to `most` true marks, each as a clue that may go again.
    pub(super) fn outline(&mut self, draft: &mut Draft, index: usize, most: usize) {
        let end = draft.clues.len().saturating_add(most);
        let (mut occupancy, mut is_true) = (draft.occupancy(self.plan), self.rule_judge(draft));
        let mut sites = sites(&self.plan.templates[index], &self.plan.base.board);
        self.random.shuffle(&mut sites);
        for site in sites {
            if draft.clues.len() >= end {
                break;
            }
            let clue = self.clue_on(draft, index, (&site, false), draft.readings(), &occupancy);
            if let Some(clue) = clue.filter(|clue| clue.rules.iter().all(&mut is_true)) {
                occupancy.take(&clue.rules);
                draft.clues.push(clue);
            }
        }
    }

    fn show_all(&mut self, draft: &mut Draft, index: usize, template: &Template) {
        let board = &self.plan.base.board;
        let mut clue = Clue { source: Source::Template(index), rules: Vec::new(), cells: Vec::new() };
        let mut judge = self.rule_judge(draft);
        for site in sites(template, board) {
            let rule = rule_on(template, &site, board, &draft.solution, &mut self.random);
            if let Some(rule) = rule.filter(|rule| !template.recipe.is_shape_alone || judge(rule)) {
                clue.rules.push(rule);
                clue.cells.push(site);
            }
        }
        clue.rules.extend(negative_of(template, board));
        draft.clues.push(clue);
    }

    /// Adds a clue that is true of the solution, on the cell `near` if that is given. Says whether it found one.
    pub(super) fn place(
        &mut self,
        draft: &mut Draft,
        index: usize,
        near: Option<Cell>,
    ) -> Result<bool, Stopped> {
        let (template, occupancy) = (&self.plan.templates[index], draft.occupancy(self.plan));
        let mut sites = sites(template, &self.plan.base.board);
        let is_rigid = !sites.is_empty();
        sites.retain(|site| near.is_none_or(|cell| site.contains(&cell)));
        let (mut is_true, has_hidden) = (self.rule_judge(draft), self.plan.has_hidden());
        let cells: Vec<usize> = (0..draft.solution.len()).filter(|&at| draft.solution[at] != 0).collect();
        let sketches = if is_rigid { 4 * sites.len() } else { SKETCHES_AFTER };
        for _ in 0..if self.is_compiled(index) { sketches.min(COMPILED_SKETCHES) } else { sketches } {
            self.effort.spend(4)?;
            let Some(clue) = self.sketch_clue(draft, index, &sites, near, &occupancy) else { continue };
            if (template.recipe.is_shape_alone || has_hidden) && !clue.rules.iter().all(&mut is_true) {
                continue;
            }
            draft.clues.push(clue);
            // The checker takes a hidden value that no other rule reads to be whatever suits, so the solver confirms.
            if !has_hidden || self.fill(draft, &cells, NODES_TO_FIT)? {
                return Ok(true);
            }
            draft.clues.pop();
        }
        Ok(false)
    }

    fn sketch_clue(
        &mut self,
        draft: &Draft,
        index: usize,
        sites: &[Vec<Cell>],
        near: Option<Cell>,
        occupancy: &Occupancy,
    ) -> Option<Clue> {
        let shape = self.sketch_shape(index, sites, near, occupancy)?;
        self.clue_on(draft, index, (&shape, false), draft.readings(), occupancy)
    }

    /// Whether each of a template's clues has an expression to compile.
    pub(super) fn is_compiled(&self, index: usize) -> bool {
        let template = &self.plan.templates[index];
        template.prototype.is_some() || template.setting.has_values()
    }

    pub(super) fn sketch_shape(
        &mut self,
        index: usize,
        sites: &[Vec<Cell>],
        near: Option<Cell>,
        occupancy: &Occupancy,
    ) -> Option<Vec<Cell>> {
        let (template, board) = (&self.plan.templates[index], &self.plan.base.board);
        match template.recipe.footprint {
            Footprint::Path | Footprint::Blob | Footprint::Twins => {
                // The composer's clues must meet, and others look best spread out.
                let tries = if self.plan.is_composed { 1 } else { 3 };
                let start = near.or_else(|| {
                    (0..tries)
                        .filter_map(|_| self.random.pick(&template.area).copied())
                        .min_by_key(|&cell| (tries > 1).then(|| occupancy.crowding(cell)))
                })?;
                sketch(template, start, board, occupancy, &mut self.random)
            }
            Footprint::Piece
            | Footprint::Single
            | Footprint::Edge
            | Footprint::Block
            | Footprint::Vee
            | Footprint::Ray
            | Footprint::Stub
            | Footprint::Diagonal => self.random.pick(sites).cloned(),
        }
    }

    /// The clue on a shape and its images, read off `digits`, if there is room for it on the board and in the counts.
    ///
    /// *Contrary* images differ from their original, in the way that the template's [`Images`] allow.
    pub(super) fn clue_on(
        &mut self,
        draft: &Draft,
        index: usize,
        (shape, is_contrary): (&[Cell], bool),
        digits: &[u8],
        occupancy: &Occupancy,
    ) -> Option<Clue> {
        let (template, board) = (&self.plan.templates[index], &self.plan.base.board);
        let mut cells = template.symmetries.orbit(shape, board);
        let mut of_images = template;
        match template.images {
            Images::MayTurn if is_contrary => cells[1..].iter_mut().for_each(|image| image.reverse()),
            Images::MayBeOf(other) if is_contrary => of_images = &self.plan.templates[other],
            _ => {}
        }
        let is_allowed = draft.count(index) + cells.len() <= template.amount.span()?.most
            && self.plan.target.most_elements.is_none_or(|most| draft.elements() + cells.len() <= most)
            && (!is_contrary || of_images.size.contains(shape.len()))
            && cells.iter().flatten().all(|&cell| template.covers(cell));
        if !is_allowed {
            return None;
        }
        if self.is_compiled(index) {
            self.effort.spend(UNITS_TO_COMPILE * cells.len()).ok()?;
        }
        let kinds = [template].into_iter().chain(std::iter::repeat(of_images));
        let rules =
            kinds.zip(&cells).map(|(kind, cells)| rule_on(kind, cells, board, digits, &mut self.random));
        let rules: Vec<Rule> = rules.collect::<Option<_>>()?;
        let mark_of = |rule: &Rule| if let Rule::Edge(edge) = rule { Some(edge.kind) } else { None };
        let are_alike = rules.len() > 1 && rules.iter().all(|rule| mark_of(rule) == mark_of(&rules[0]));
        (occupancy.fits(&rules) && !(template.images == Images::Unlike && are_alike)).then_some(Clue {
            source: Source::Template(index),
            rules,
            cells,
        })
    }

    /// Tells whether a rule is true of the draft's solution.
    pub(super) fn rule_judge(&self, draft: &Draft) -> impl FnMut(&Rule) -> bool + use<> {
        let board = &self.plan.base.board;
        let solution = board.fill(|at| draft.solution[at]);
        let mut scratch =
            Document { board: board.clone(), ..Document::new(board.fill(|_| 0), board.digits(), Vec::new()) };
        let hidden = Arc::clone(&draft.hidden);
        if self.plan.has_hidden() {
            scratch.rules.clone_from(&self.plan.base.rules);
        } else if self.plan.templates.iter().any(|template| template.kind.needs_boxes) {
            scratch.rules = draft.document(self.plan).rules;
            scratch.rules.retain(|rule| matches!(rule, Rule::Grid(_) | Rule::House(_)));
        }
        move |rule| {
            scratch.rules.push(rule.clone());
            let is_true = check::conflicts_with(&scratch, &solution, &hidden.witness).is_empty();
            scratch.rules.pop();
            is_true
        }
    }
}
