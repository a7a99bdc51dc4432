//! Random rules of every family and kind, made by filling in templates. Some come out invalid.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::grid::{Board, Cell};

/// Each is the members of a rule. `$name` stands for something random, and a key that ends in `?` may be left out.
pub(crate) const TEMPLATES: &[&str] = &[
    "type=row cells=$cells",
    "type=column cells=$cells",
    "type=box cells=$cells",
    "type=grid origin=$cell",
    "type=region kind=$region cells=$cells",
    "type=cage cells=$cells sum?=$sum",
    "type=line kind=thermo cells=$path",
    "type=line kind=slow_thermo cells=$path",
    "type=line kind=whisper value=$small cells=$path closed?=$flag",
    "type=line kind=parity cells=$path closed?=$flag",
    "type=line kind=renban cells=$path closed?=$flag",
    "type=line kind=palindrome cells=$path",
    "type=line kind=entropic groups=$groups cells=$path",
    "type=line kind=modular value=$small cells=$path",
    "type=line kind=zipper cells=$path",
    "type=line kind=between cells=$path",
    "type=line kind=lockout value=$small cells=$path",
    "type=line kind=double_arrow cells=$path",
    "type=line kind=region_sum cells=$path",
    "type=line kind=nabner cells=$path closed?=$flag",
    "type=line kind=sum value=$sum cells=$path closed?=$flag",
    "type=line kind=same_difference cells=$path closed?=$flag",
    "type=line kind=sequence cells=$path",
    "type=line kind=index cells=$path",
    "type=line kind=split_pea cells=$path",
    "type=arrow bulb=$bulb lines=$shafts",
    "type=edge kind=kropki color=$color cells=$edge",
    "type=edge kind=xv letter=$letter cells=$edge",
    "type=edge kind=difference value=$small cells=$edge",
    "type=edge kind=sum sum=$sum cells=$edge",
    "type=edge kind=product value=$sum cells=$edge",
    "type=edge kind=ratio value=$small cells=$edge",
    "type=edge kind=less cells=$edge",
    "type=corner kind=battenburg cells=$block",
    "type=corner kind=mathrax op=+ value=$sum cells=$block",
    "type=corner kind=mathrax op=- value=$small cells=$block",
    "type=corner kind=mathrax op=x value=$sum cells=$block",
    "type=corner kind=mathrax op=/ value=$small cells=$block",
    "type=corner kind=mathrax op=$parity cells=$block",
    "type=corner kind=exclude value=$digit cells=$block",
    "type=sum kind=little_killer sum=$sum side=$side cells=$slant",
    "type=sum kind=frame sum=$sum side=$side cells=$ray",
    "type=sum kind=group sum=$sum cells=$cells",
    "type=sum kind=corner sum=$sum cells=$block",
    "type=sandwich sum=$sum side=$side cells=$ray",
    "type=xsum sum=$sum side=$side cells=$ray",
    "type=skyscraper value=$small side=$side cells=$ray",
    "type=rossini arrow=$direction side=$side cells=$ray",
    "type=first_seen value=$digit digits=$digits side=$side cells=$ray",
    "type=neighbours kind=$named within?=$within area?=$area except?=$edges",
    "type=neighbours op=$op params=$params where=$where within?=$within area?=$area except?=$edges",
    "type=relation op=$op params=$params pairs=$pairs",
    "type=cell kind=$parity cells=$cells",
    "type=cell kind=$half split=$small cells=$cells",
    "type=cell kind=$listed values=$digits cells=$cells",
    "type=contains digits=$digits cells=$cells",
    "type=appears source=$cell cells=$cells",
    "type=clone regions=$twins",
    "type=isomorphic regions=$twins",
    "type=count each=$small cells=$cells",
    "type=count counts=$counts cells=$cells",
    "type=count kind=circles cells=$cells",
    "type=distinct_count value=$small cells=$cells",
    "type=distinct_count value=$small side=$side cells=$slant",
    "type=global_entropy",
    "type=equal_sum segments=$segments",
    "type=vudoku cells=$three",
    "type=product_cage value=$sum repeats?=$flag cells=$cells",
    "type=rellik_cage sum=$sum cells=$cells",
    "type=equality_cage cells=$cells",
    "type=lunchbox sum=$small cells=$cells",
    "type=magic_square cells=$bulb",
    "type=fortress cells=$cells",
    "type=minimum cells=$cells",
    "type=column_index cells=$pair",
    "type=row_index cells=$pair",
    "type=numbered_room value=$digit side=$side cells=$ray",
    "type=hidden_skyscraper value=$digit side=$side cells=$ray",
    "type=full_rank value=$sum ties?=$flag side=$side cells=$ray",
    "type=distinct_ranks",
    "type=anti_taxicab",
    "type=global_mod",
    "type=dutch_flatmates",
    "type=doppelganger",
    "type=friendly cells=$pair",
    "type=anti_queen value=$digit",
    "type=all_different items=$cells",
    "type=weighted_sum sum=$small items=$three weights?=$weights",
    "type=same_values sets=$twins",
    "type=distinct_values count=$cell items=$cells",
    "type=regex pattern=$pattern along=$shafts",
    "type=automaton start=$states accept=$states transitions=$moves along=$stretches",
    "type=connected values=$digits size?=$small",
    "type=loop values=$digits",
    "type=path values=$digits ends=$pair",
    "type=any_of rules=$members",
    "type=all_of rules=$members",
    "type=table cells=$three allowed=$triples",
    "type=table where=$offsets allowed=$triples",
    "type=negative of=kropki color?=$color area?=$area",
    "type=negative of=xv letter?=$letter area?=$area",
    "type=negative of=difference value=$small area?=$area",
    "type=negative of=ratio value=$small area?=$area",
    "type=negative of=product value=$sum area?=$area",
    "type=negative of=sum sum=$sum area?=$area",
    "type=negative of=battenburg area?=$area",
    "type=negative of=rossini area?=$area",
    "type=negative of=cell kind=$parity area?=$area",
    "type=negative of=cell kind=$half split=$small area?=$area",
];

const SIDES: [(&str, (i32, i32)); 4] =
    [("top", (1, 0)), ("bottom", (-1, 0)), ("left", (0, 1)), ("right", (0, -1))];
const PLAIN_OPS: &str = "equal different less less_equal not_consecutive parity_differs same_third different_third same_mod3 different_mod3";
const NUMBER_OPS: &str =
    "difference not_difference difference_at_least difference_at_most ratio not_ratio sum not_sum";

pub(crate) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Up to `count` different items in random order.
    pub fn some<T>(&mut self, count: usize, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (0..count.min(items.len())).map(|_| items.swap_remove(self.below(items.len()))).collect()
    }
}

pub(crate) fn random_rule(template: &str, board: &Board, dice: &mut Dice) -> Value {
    let cells: Vec<Cell> = board.cells().collect();
    let (anchor, side) = (dice.pick(&cells), dice.pick(&SIDES));
    let mut filler = Filler { board, cells, dice, anchor, side, params: Value::Null };
    let members = template.split(' ').filter_map(|member| {
        let (key, value) = member.split_once('=')?;
        let is_left_out = key.ends_with('?') && filler.dice.one_in(2);
        (!is_left_out).then(|| {
            (
                key.trim_end_matches('?'),
                value.strip_prefix('$').map_or(value.into(), |name| filler.fill(name)),
            )
        })
    });
    members.collect()
}

/// The parts of one rule, which share an anchor, a side and an operation.
struct Filler<'a> {
    board: &'a Board,
    cells: Vec<Cell>,
    dice: &'a mut Dice,
    anchor: Cell,
    side: (&'static str, (i32, i32)),
    params: Value,
}

impl Filler<'_> {
    fn fill(&mut self, name: &str) -> Value {
        let digits = usize::from(self.board.digits());
        match name {
            "region" => self.word("diagonal window disjoint colour extra region"),
            "color" => self.word("white black"),
            "letter" => self.word("X V"),
            "parity" => self.word("odd even"),
            "half" => self.word("low high"),
            "listed" => self.word("set exclude"),
            "direction" => self.word("in out"),
            "named" => self.word("nonconsecutive antiking antiknight"),
            "where" => self.word("orthogonal diagonal king knight"),
            "within" => self.word("box region"),
            "side" => self.side.0.into(),
            "flag" => self.dice.one_in(2).into(),
            "digit" => self.board.range().digit(1 + self.dice.below(digits) as u8).into(),
            "small" => self.number(digits.min(4) + 1),
            "sum" => self.number(3 * digits),
            "digits" => self.several(1, 3, "digit"),
            "counts" => {
                (0..=self.dice.below(3)).map(|_| json!([self.fill("digit"), self.dice.below(3)])).collect()
            }
            "digit-pair" => self.several(2, 2, "digit"),
            "triple" => self.several(3, 3, "digit"),
            "triples" => self.several(0, digits.pow(3).min(60), "triple"),
            "offset" => json!([self.dice.below(3) as i64 - 1, self.dice.below(3) as i64 - 2]),
            "offsets" => self.several(3, 3, "offset"),
            "groups" => {
                let count = digits - self.dice.below(2);
                let grouped = self.dice.some(count, self.board.range().iter());
                (0..3).map(|group| Value::from_iter(grouped.iter().copied().skip(group).step_by(3))).collect()
            }
            "weights" => (0..3).map(|_| self.dice.pick(&[-101, -2, -1, -1, 0, 1, 1, 2, 101])).collect(),
            "pattern" => self.pattern(3).into(),
            "state" => self.dice.below(3).into(),
            "states" => self.several(1, 2, "state"),
            "symbols" if self.dice.one_in(4) => json!([null]),
            "symbols" => self.several(1, digits, "digit"),
            "move" => json!([self.fill("state"), self.fill("symbols"), self.fill("state")]),
            "moves" => self.several(3, 9, "move"),
            "stop" if self.dice.one_in(6) => Value::Null,
            "stop" => json!(self.dice.pick(&self.cells)),
            "stretch" => self.several(1, 5, "stop"),
            "stretches" => self.several(1, 2, "stretch"),
            "member" => {
                let template = self.dice.pick(TEMPLATES);
                random_rule(template, self.board, self.dice)
            }
            "members" => self.several(1, 3, "member"),
            "op" => self.operation(),
            "params" => self.params.take(),
            "alternative" => json!([self.operation(), self.params.take()]),
            _ => self.shape(name),
        }
    }

    fn shape(&mut self, name: &str) -> Value {
        let (down, right) = self.side.1;
        match name {
            "cell" => json!(self.anchor),
            "cells" => self.scattered(1, 6),
            "pair" => self.scattered(2, 2),
            "three" => self.scattered(3, 3),
            "area" if self.dice.one_in(3) => json!("r1c1"),
            "area" => self.scattered(self.cells.len() / 2, self.cells.len()),
            "pairs" => self.several(1, 3, "pair"),
            "segments" => self.several(2, 3, "cells"),
            "twins" => {
                let length = 1 + self.dice.below(4);
                (0..self.dice.pick(&[2, 2, 3])).map(|_| self.scattered(length, length)).collect()
            }
            "path" => json!(self.walk(self.anchor, 2, 7)),
            "bulb" if self.dice.one_in(3) => self.straight(self.anchor, self.side.1, 2),
            "bulb" => json!([self.anchor]),
            "shaft" => json!(self.walk(self.anchor, 2, 7)[1..]),
            "shafts" => self.several(1, 2, "shaft"),
            "edge" => {
                let (start, (_, step)) = (self.dice.pick(&self.cells), self.dice.pick(&SIDES));
                self.straight(start, step, 2)
            }
            "edges" => self.several(0, 2, "edge"),
            "block" => json!([(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| self.board.step(self.anchor, step))),
            "ray" => self.ray((down, right)),
            "slant" => {
                let lean = self.dice.pick(&[-1, 0, 1]);
                self.ray(if down == 0 { (lean, right) } else { (down, lean) })
            }
            _ => panic!("no placeholder is called {name}"),
        }
    }

    fn pattern(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self.dice.pick(&["1", "2", "3", ".", ".", "[13]", "[^2]", "[2-4]", ""]).into();
        };
        let [first, second] = [(); 2].map(|()| self.pattern(depth));
        let count = self.dice.pick(&["", "*", "*", "+", "?", "{2}", "{2,}", "{0,2}", "{1,3}"]);
        format!("({first}{}{second}){count}", self.dice.pick(&["", "|"]))
    }

    fn word(&mut self, words: &str) -> Value {
        self.dice.pick(&words.split(' ').collect::<Vec<_>>()).into()
    }

    /// Now and then one that would overflow.
    fn number(&mut self, bound: usize) -> Value {
        if self.dice.one_in(40) {
            self.dice.pick(&[u64::MAX, 1 << 32, (1 << 32) + 2, 258]).into()
        } else {
            self.dice.below(bound).into()
        }
    }

    fn several(&mut self, least: usize, most: usize, name: &str) -> Value {
        (0..least + self.dice.below(most - least + 1)).map(|_| self.fill(name)).collect()
    }

    fn operation(&mut self) -> Value {
        let digits = usize::from(self.board.digits());
        let (name, params) = match self.dice.below(8) {
            0 => (json!("allowed"), json!([self.several(0, digits * digits, "digit-pair")])),
            1 => (json!("any_of"), self.several(1, 3, "alternative")),
            2..5 => (self.word(PLAIN_OPS), json!([])),
            _ => (self.word(NUMBER_OPS), json!([self.number(digits + 3)])),
        };
        self.params = params;
        name
    }

    fn scattered(&mut self, least: usize, most: usize) -> Value {
        let count = least + self.dice.below(most - least + 1);
        json!(self.dice.some(count, &self.cells))
    }

    /// A path of touching cells, which may come back on itself.
    fn walk(&mut self, start: Cell, least: usize, most: usize) -> Vec<Cell> {
        let may_return = self.dice.one_in(3);
        let mut path = vec![start];
        for _ in 1..least + self.dice.below(most - least + 1) {
            let last = path[path.len() - 1];
            let touches =
                |cell: &&Cell| cell.row().abs_diff(last.row()).max(cell.col().abs_diff(last.col())) == 1;
            path.extend(self.dice.some(
                1,
                self.cells.iter().filter(touches).filter(|cell| may_return || !path.contains(cell)),
            ));
        }
        path
    }

    fn straight(&self, start: Cell, step: (i32, i32), length: usize) -> Value {
        json!(
            std::iter::successors(Some(start), |&cell| self.board.step(cell, step))
                .take(length)
                .collect::<Vec<_>>()
        )
    }

    /// Cells from the rim on the rule's side.
    fn ray(&mut self, step: (i32, i32)) -> Value {
        let (down, right) = self.side.1;
        let rim =
            std::iter::successors(Some(self.anchor), |&cell| self.board.step(cell, (-down, -right))).last();
        let length = self.dice.pick(&[1, 2, 3, 3, 4, 9, 9]);
        self.straight(rim.unwrap_or(self.anchor), step, length)
    }
}
