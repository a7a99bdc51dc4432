//! The kinds of line: a row for each, and then the constraints that they lower to.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Line, LineRow, Lowering};
use crate::{
    grid::{Cell, Digits},
    model::Builder,
    rules::{
        Appearance, Descriptor, Footprint, Geometry, Gesture, LineStyle, NamedVariant, PairOp, Parameter,
        ParameterType, Phrases, Recipe, Rule, Texture, unroll::fold,
    },
};

/// Declares [`LineKind`] from its rows, and ties each row's reader and recipe to its own variant.
macro_rules! line_kinds {
    ($($name:ident = $row:expr),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum LineKind {
            $($name),+
        }

        static ROWS: [LineRow; LineKind::ALL.len()] = [$({
            let mut row = const { $row };
            row.descriptor.look = Appearance::Line(row.style);
            row.descriptor.read = |fields| Line::read(LineKind::$name, fields);
            if let Some(recipe) = &mut row.descriptor.recipe {
                recipe.read_off = |site| Line::on(LineKind::$name, site);
            }
            row
        }),+];

        pub(crate) static KINDS: &[&Descriptor] = &[$(&ROWS[LineKind::$name as usize].descriptor),+];

        impl LineKind {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            pub fn row(self) -> &'static LineRow {
                &ROWS[self as usize]
            }
        }
    };
}

line_kinds!(
    Thermo = LineRow {
        descriptor: Descriptor {
            noun: "thermometer",
            heading: "Thermo",
            sentence: "Along a thermometer, digits rise from the bulb to the tip.",
            is_self_evident: true,
            variants: &[NamedVariant::some("thermo", "Thermo")],
            fpuzzles: &["thermometer"],
            legend: Some("A thermometer has a filled bulb."),
            iss: &["Thermo"],
            phrases: Some(Phrases {
                name: "$thermo [sudoku]",
                statement:
                    "($on $thermo $digit $rise | $digit $on $thermo $rise | $digit $rise $on $thermo) [$bulb]
                    | $digit $rise $bulb $on $thermo | ($digit|values) $rise $bulb of $thermo |
                    $digit [placed] $on $thermo is strictly increasing [$bulb] | $bulb $digit $on
                    $thermo $rise",
                sequel: "not necessarily (consecutively|by 1) | $bulb",
                cue: "(thermo|thermometer) & ~(slow|stay|remain|decrease); bulb & $rise & ~(stay|remain)",
                ..Phrases::NONE
            }),
            ..kind("thermo", 8, (4, 6), ALL_DIFFERENT)
        },
        ..row(LineStyle::Thermometer { is_hollow: false }, Lowering::Steps(|_| PairOp::Less))
    },
    SlowThermo = LineRow {
        descriptor: Descriptor {
            noun: "slow thermometer",
            heading: "Slow Thermo",
            sentence: "Along a slow thermometer, digits rise or stay the same from the bulb on.",
            fpuzzles: &["slowthermometer"],
            legend: Some("A slow thermometer has a hollow bulb."),
            phrases: Some(Phrases {
                name: "slow $thermo",
                statement: "($on slow $thermo $digit | $digit $on slow $thermo) (increase or
                    (stay|remain) same|$not decrease) [$bulb]",
                cue: "slow (thermo|thermometer); (bulb|thermo|thermometer) & ((stay|remain)
                    (same|equal|constant)|not decrease|or repeat)",
                ..Phrases::NONE
            }),
            ..kind("slow_thermo", 8, (4, 7), ANY_LENGTH)
        },
        fpuzzles_drawing: Some(("Slow Thermometer", "#CFCFCF", 0.5)),
        ..row(LineStyle::Thermometer { is_hollow: true }, Lowering::Steps(|_| PairOp::LessEqual))
    },
    Whisper = LineRow {
        descriptor: Descriptor {
            noun: "whisper line",
            heading: "Whispers",
            sentence: "Neighbours on a whisper line differ by at least {value}.",
            parameters: &[Parameter::number("value", 0).usually(|digits| digits.div_ceil(2).into())],
            exact_heading: Some(whisper_heading),
            variants: &[NamedVariant::some("whisper", "Whispers")],
            fpuzzles: &["whispers", "germanwhispers", "dutchwhispers"],
            legend: Some("Whisper lines are green."),
            iss: &["Whisper"],
            phrases: Some(Phrases {
                name: "[german|dutch] whispers [lines] [$colour [lines]]",
                statement: "($next $on $whisper | $on $whisper $next | [2] (cells|digits) [directly]
                    (connected|joined) by $whisper) (differ [in value] by | have difference of) (at
                    least #|# or more) | ($on $whisper $digit | $digit [placed] $on $whisper) differ
                    from their neighbours [$on line] by at least # | [$each] $colour lines is
                    (german|dutch) whisper [lines]",
                sequel: "$mayrepeat [$on [green|orange] line] $ifallowed",
                cue: "whisper & ~(at least|or more|or greater); (differ|difference|apart|differing) & (at
                    least #|# or (more|greater|higher)|minimum [difference] [of|is] #) &
                    ~(diamond|lockout|endpoint|dot|cage)",
                ..Phrases::NONE
            }),
            ..kind("whisper", 8, (4, 7), ANY_LENGTH)
        },
        may_close: true,
        fpuzzles_drawing: Some(("Whispers", "#67F067", 0.3)),
        ..row(LineStyle::band(0x6fd37f, 0.2, Texture::Plain), Lowering::Steps(PairOp::DifferenceAtLeast))
    },
    Renban = LineRow {
        descriptor: Descriptor {
            noun: "renban line",
            heading: "Renban",
            sentence: "A renban line holds consecutive digits in any order, with no repeats.",
            variants: &[NamedVariant::some("renban", "Renban")],
            fpuzzles: &["renban"],
            legend: Some("Renban lines are purple."),
            iss: &["Renban"],
            phrases: Some(Phrases {
                name: "renban [lines] [$colour [lines]]",
                statement:
                    "([$each] ($colour [renban]|renban) line $hold | $digit $on ($colour [renban]|renban)
                    line (form|is) | $on $colour [renban] line $digit form) [non repeating] [set
                    of|sequence of|run of] [non repeating|distinct] consecutive [non repeating]
                    [$digit|set [of $digit]|sequence [of $digit]] | [$each] $colour lines is renban
                    [lines]",
                sequel:
                    "[[these $digit|which|they] (can|may) (appear|is)] [arranged] in (any|some) order [$on
                    line] | (without|with no) (repeat|repetition) | [$digit] $norepeat",
                cue: "renban; (line|$colour) & consecutive & (set|sequence|order|run|group|string|non
                    repeating|nonrepeating) & ~(not is consecutive|no 2|nabner|non consecutive|3
                    consecutive|differ|difference|dot)",
                ..Phrases::NONE
            }),
            ..kind("renban", 10, (3, 5), ALL_DIFFERENT)
        },
        may_close: true,
        fpuzzles_drawing: Some(("Renban", "#C060C0", 0.4)),
        ..row(
            LineStyle::band(0xe2bcf7, 0.32, Texture::Plain),
            Lowering::Own(|line, _, model| model.run(&line.cells))
        )
    },
    RegionSum = LineRow {
        descriptor: Descriptor {
            noun: "region sum line",
            heading: "Region Sum",
            sentence: "Box borders cut a region sum line into pieces that all have the same total.",
            needs_boxes: true,
            variants: &[NamedVariant::some("region-sum", "Region Sum")],
            fpuzzles: &["regionsumline"],
            legend: Some("Region sum lines are blue."),
            iss: &["RegionSumLine"],
            phrases: Some(Phrases {
                name: "(region|equal) sum [lines] [$colour [lines]]",
                statement:
                    "[3x3] box borders (divide|split) [$each] [$colour] [region sum] line into segments
                    (with|of|that have|which have) (same|equal) $sum | [for $each [$colour] line]
                    ([all] $digit [$on [$colour] [region sum] line] | [$each] $colour line) (have
                    (same|equal) $sum [n] | $add same (total|number|value)) in $each [3x3]
                    (box|region) [that] (it|they|line) (passes through|pass through|visits|enters) |
                    [$each] $colour lines is region sum lines",
                sequel: "different [$colour] lines (may|can) have different ($sum|n) | [this] $sum (may|can)
                    (differ|is different) (for|on|between) [different] lines",
                cue: "region sum; equal sum line; line & (box|region) & (segment|(same|equal)
                    (sum|total|number|value))",
                ..Phrases::NONE
            }),
            ..kind("region_sum", 8, (4, 7), ANY_LENGTH)
        },
        fpuzzles_drawing: Some(("Region Sum Line", "#2ECBFF", 0.25)),
        ..row(LineStyle::band(0x7dbcf5, 0.2, Texture::Stripe), Lowering::Own(lower_region_sum))
    },
    Palindrome = LineRow {
        descriptor: Descriptor {
            noun: "palindrome line",
            heading: "Palindrome",
            sentence: "A palindrome line reads the same from either end.",
            predicate: Some("are equal"),
            variants: &[NamedVariant::some("palindrome", "Palindrome")],
            fpuzzles: &["palindrome"],
            legend: Some("Palindrome lines are grey."),
            iss: &["Palindrome"],
            phrases: Some(Phrases {
                name: "palindromes [lines] [$colour]",
                statement:
                    "($digit $on [$colour] [palindrome] line | [$each] $colour line) (read same | (form|is)
                    (palindrome|palindromic))",
                sequel:
                    "[[they|it|which|[its|their] $digit [$on line]] (read|reading) same] (forwards (and|or)
                    backwards|backwards and forwards|(in|from) (both|either|each) (direction|end))",
                cue: "palindrome | palindromic | (read|reading) same",
                ..Phrases::NONE
            }),
            ..kind("palindrome", 6, (4, 7), WITH_A_MIDDLE)
        },
        ..row(LineStyle::band(0xb8b8b8, 0.2, Texture::Stitches), Lowering::Own(lower_palindrome))
    },
    Entropic = LineRow {
        descriptor: Descriptor {
            noun: "entropic line",
            heading: "Entropic",
            sentence: "On an entropic line, digits one or two steps apart come from different groups of \
                {groups}.",
            parameters: &[Parameter::new("groups", ParameterType::Groups).usually(thirds)],
            predicate: Some("come from different groups"),
            fpuzzles: &["entropicline"],
            legend: Some("Entropic lines are orange."),
            iss: &["Entropic"],
            phrases: Some(Phrases {
                name: "(entropic|entropy) lines",
                statement:
                    "$each [set of|group of|run of] 3 (adjacent|consecutive|successive|sequential) $digits
                    $on [$colour] [entropic] line $hold [1] low [digit] (1 [2] 3|123) [1]
                    (middle|medium|mid) [digit] (4 [5] 6|456) and [1] high [digit] (7 [8] 9|789)",
                also_needs: "size:9",
                cue:
                    "(entropic|entropy) & ~2x2; line & low & high & (middle|medium|mid); line & (123|1 2 3) &
                    (456|4 5 6)",
                ..Phrases::NONE
            }),
            ..kind("entropic", 8, (4, 7), ANY_LENGTH)
        },
        fpuzzles_drawing: Some(("Entropic Line", "#FFB066", 0.3)),
        fits_fpuzzles: has_thirds_of_nine,
        fits_iss: has_thirds_of_nine,
        ..row(LineStyle::band(0xffb066, 0.2, Texture::Blocks), Lowering::Own(lower_entropic))
    },
    Modular = LineRow {
        descriptor: Descriptor {
            noun: "modular line",
            heading: "Modular",
            sentence: "On a modular line, digits fewer than {value} steps apart leave different \
                remainders when divided by {value}.",
            parameters: &[Parameter::number("value", 2).usually(|_| 3.into())],
            predicate: Some("leave different remainders when divided by {value}"),
            fpuzzles: &["modularline"],
            legend: Some("Modular lines are teal."),
            iss: &["Modular"],
            phrases: Some(Phrases {
                name: "modular lines",
                cue: "modular; line & (147|1 4 7|remainder)",
                statement:
                    "$each [set of|group of|run of] 3 (adjacent|consecutive|successive|sequential) $digits
                    $on [$colour] [modular] line $hold 1 [digit] (of|from) (147|1 4 7) 1 [digit]
                    (of|from) (258|2 5 8) and 1 [digit] (of|from) (369|3 6 9)",
                also_needs: "line:modular:3 size:9",
                ..Phrases::NONE
            }),
            ..kind("modular", 8, (4, 7), ANY_LENGTH)
        },
        constraints_per_cell: |line, digits| digits.min(line.value()),
        fpuzzles_drawing: Some(("Modular Line", "#33BBAA", 0.3)),
        fits_fpuzzles: |line, _| line.value() == 3,
        fits_iss: has_small_value,
        ..row(LineStyle::band(0x55cbc2, 0.2, Texture::Beads), Lowering::Own(lower_modular))
    },
    Parity = LineRow {
        descriptor: Descriptor {
            noun: "parity line",
            heading: "Parity",
            sentence: "Odd and even digits take turns along a parity line.",
            phrases: Some(Phrases {
                cue: "line & parity; line & odd & even & (alternate|alternating|adjacent|neighbouring)",
                name: "parity lines [$colour]",
                statement:
                    "[adjacent] $digit $on [$colour] [parity] line alternate (between (odd and even|even and
                    odd) [$digit]|[in] parity)",
                ..Phrases::NONE
            }),
            ..kind("parity", 8, (4, 7), ANY_LENGTH)
        },
        may_close: true,
        ..row(LineStyle::band(0xff928c, 0.2, Texture::Dots), Lowering::Steps(|_| PairOp::ParityDiffers))
    },
    Zipper = LineRow {
        descriptor: Descriptor {
            noun: "zipper line",
            heading: "Zipper",
            sentence: "On a zipper line, all pairs of digits equally far from the middle have one total, \
                which is the middle digit if there is one.",
            variants: &[NamedVariant::some("zipper", "Zipper")],
            fpuzzles: &["zipperline"],
            legend: Some("Zipper lines are lavender."),
            iss: &["Zipper"],
            phrases: Some(Phrases {
                name: "zipper [lines] [$colour]",
                statement:
                    "$digits [that is] (equal|same) distance from (centre|middle) of [$colour] [zipper] line
                    $add ($digit in (centre|middle)|(central|middle) $digit) [of [that] line]",
                cue: "zipper; (equal distance|same distance|equidistant) & (centre|middle|central) &
                    (sum|add|total)",
                ..Phrases::NONE
            }),
            ..kind("zipper", 8, (5, 7), WITH_A_MIDDLE)
        },
        fpuzzles_drawing: Some(("Zipper Line", "#C9B6F2", 0.3)),
        ..row(
            LineStyle::Band { color: 0xb9b4f5, width: 0.2, texture: Texture::Rungs, marks_middle: true },
            Lowering::Own(lower_zipper)
        )
    },
    Between = LineRow {
        descriptor: Descriptor {
            noun: "between line",
            heading: "Between Lines",
            sentence: "The digits along a between line lie strictly between those in its two circles.",
            variants: &[NamedVariant::some("between", "Between Lines")],
            fpuzzles: &["betweenline"],
            legend: Some("Between lines are grey."),
            iss: &["Between"],
            phrases: Some(Phrases {
                name: "between lines",
                statement: "$digits $on [grey|between] line (is|lie|have values) [strictly|numerically]
                    [in] between ([values of] $digit|values|those) in [2] circles [(at|on)
                    [its|their|either|each|both] end [of [that] line]]",
                cue: "between line; line & between & (circle|circled|end) & ~(sum|lockout|diamond)",
                ..Phrases::NONE
            }),
            ..kind("between", 8, (4, 6), WITH_A_MIDDLE)
        },
        constraints_per_cell: |_, _| 1,
        has_table_of_ends: true,
        fits_iss: |line, _| line.cells.len() > 2,
        ..row(LineStyle::Circles { is_doubled: false }, Lowering::Own(lower_between))
    },
    Lockout = LineRow {
        descriptor: Descriptor {
            noun: "lockout line",
            heading: "Lockout",
            sentence: "The two diamonds of a lockout line differ by at least {value}, and each digit \
                along it is smaller than both or larger than both.",
            parameters: &[Parameter::number("value", 0).usually(|digits| (digits / 2).into())],
            fpuzzles: &["lockout"],
            iss: &["Lockout"],
            phrases: Some(Phrases { cue: "lockout; line & diamond & (between|outside)", ..Phrases::NONE }),
            ..kind("lockout", 8, (4, 6), WITH_A_MIDDLE)
        },
        constraints_per_cell: |_, _| 1,
        has_table_of_ends: true,
        fpuzzles_drawing: Some(("Lockout", "#A0A0A0", 0.1)),
        fits_fpuzzles: |line, digits| (line.value(), digits) == (4, 9),
        fits_iss: has_small_value,
        ..row(LineStyle::Diamonds, Lowering::Own(lower_lockout))
    },
    DoubleArrow = LineRow {
        descriptor: Descriptor {
            noun: "double arrow",
            heading: "Double Arrow",
            sentence: "The digits along a double arrow add up to the total of its two circles.",
            fpuzzles: &["doublearrow"],
            legend: Some("Double arrows are brown."),
            iss: &["DoubleArrow"],
            phrases: Some(Phrases {
                cue: "double arrow; line & (sum|total) & (circle|circled) & (2|both|end|endpoint)",
                name: "double arrows [lines]",
                ..Phrases::NONE
            }),
            ..kind("double_arrow", 8, (4, 6), WITH_A_MIDDLE)
        },
        fpuzzles_drawing: Some(("Double Arrow", "#B07840", 0.1)),
        fits_iss: |line, _| line.cells.len() > 2,
        ..row(
            LineStyle::Circles { is_doubled: true },
            Lowering::Own(|line, _, model| model.equal_totals(&[&line.ends()[..], inner(line)]))
        )
    },
    Nabner = LineRow {
        descriptor: Descriptor {
            version: 2,
            noun: "nabner line",
            heading: "Nabner",
            sentence: "No two digits on a nabner line are equal or consecutive, wherever they lie on it.",
            predicate: Some("are neither equal nor consecutive"),
            variants: &[NamedVariant::some("nabner", "Nabner")],
            fpuzzles: &["nabner"],
            legend: Some("Nabner lines are yellow."),
            phrases: Some(Phrases {
                name: "nabner [lines]",
                statement: "no 2 $digit $on [yellow|gold] [nabner] line [may|can] is
                    (consecutive or (equal|identical|same) | (equal|identical|same) or consecutive)",
                sequel: "regardless of [their] position [$on line]",
                cue: "nabner; line & consecutive & (no 2|no pair|not is consecutive|non consecutive)",
                ..Phrases::NONE
            }),
            ..kind("nabner", 10, (3, 4), |digits| (2, digits.div_ceil(2).max(2)))
        },
        may_close: true,
        constraints_per_cell: |_, digits| digits,
        fpuzzles_drawing: Some(("Nabner", "#E6CF4F", 0.3)),
        ..row(LineStyle::band(0xf0d85c, 0.26, Texture::Stripe), Lowering::Own(lower_nabner))
    },
    Sum = LineRow {
        descriptor: Descriptor {
            noun: "sum line",
            heading: "Sum Lines",
            sentence: "A sum line can be cut into stretches whose digits each add up to {value}.",
            parameters: &[Parameter::number("value", 1).usually(|digits| (digits + 1).into())],
            legend: Some("Sum lines are brown."),
            iss: &["SumLine"],
            ..placed_by_hand("sum")
        },
        may_close: true,
        constraints_per_cell: |line, digits| {
            let totals = line.value().min(line.cells.len() as u64 * digits).min(1 << 16);
            totals.pow(1 + u32::from(line.closed)) * digits / 8 + 1
        },
        fits_iss: |line, _| line.value() <= 30,
        ..row(LineStyle::band(0xcfb394, 0.24, Texture::Rungs), Lowering::Own(lower_sum))
    },
    SameDifference = LineRow {
        descriptor: Descriptor {
            noun: "same-difference line",
            heading: "Same Difference",
            sentence: "All neighbours on a same-difference line differ by one amount, which each line has for itself.",
            legend: Some("Same-difference lines are turquoise."),
            ..placed_by_hand("same_difference")
        },
        may_close: true,
        constraints_per_cell: |_, digits| digits * digits,
        ..row(
            LineStyle::band(0x8fe3e8, 0.24, Texture::Stitches),
            Lowering::Own(|line, _, model| lower_even_steps(line, model, i16::abs))
        )
    },
    Sequence = LineRow {
        descriptor: Descriptor {
            noun: "sequence line",
            heading: "Sequence Lines",
            sentence: "Along a sequence line, digits rise or fall in equal steps, or all stay the same.",
            legend: Some("Sequence lines are olive."),
            ..placed_by_hand("sequence")
        },
        constraints_per_cell: |_, digits| digits * digits,
        ..row(
            LineStyle::band(0xbfc77a, 0.24, Texture::Dots),
            Lowering::Own(|line, _, model| lower_even_steps(line, model, |step| step))
        )
    },
);

/// The least and the most cells that the generator may give a line, for so many digits.
type Lengths = fn(usize) -> (usize, usize);

const ANY_LENGTH: Lengths = |digits| (2, 3 * digits);
const ALL_DIFFERENT: Lengths = |digits| (2, digits.max(2));
const WITH_A_MIDDLE: Lengths = |digits| (3, 3 * digits);

/// The base of a descriptor. The last three arguments are its [`Recipe`].
const fn kind(
    name: &'static str,
    usual_count: usize,
    usual_cells: (usize, usize),
    possible_cells: Lengths,
) -> Descriptor {
    Descriptor {
        gesture: Gesture::Path,
        recipe: Some(Recipe {
            usual_cells,
            possible_cells,
            ..Recipe::new(Footprint::Path, usual_count, |_| None)
        }),
        ..Descriptor::of_kind("line", name, |_| unreachable!("line_kinds! gives each row its reader"))
    }
}

/// The base of a descriptor that the generator has no recipe for.
const fn placed_by_hand(name: &'static str) -> Descriptor {
    Descriptor { version: 2, recipe: None, ..kind(name, 0, (0, 0), ANY_LENGTH) }
}

const fn row(style: LineStyle, lowering: Lowering) -> LineRow {
    LineRow {
        descriptor: kind("", 0, (0, 0), ANY_LENGTH),
        style,
        may_close: false,
        lowering,
        constraints_per_cell: |_, _| 2,
        has_table_of_ends: false,
        fpuzzles_drawing: None,
        fits_fpuzzles: |_, _| true,
        fits_iss: |_, _| true,
    }
}

/// The low, the middle and the high digits.
fn thirds(digits: u8) -> Value {
    let last = digits.max(3);
    (0..3).map(|third| Value::from_iter((1..=last).filter(|digit| (digit - 1) * 3 / last == third))).collect()
}

/// Whether the groups are those that every program assumes on 9 digits.
fn has_thirds_of_nine(line: &Line, digits: u8) -> bool {
    let groups: BTreeSet<Digits> =
        line.groups().iter().map(|group| group.iter().copied().collect()).collect();
    digits == 9 && groups.into_iter().eq([0o7, 0o70, 0o700].map(Digits))
}

fn has_small_value(line: &Line, digits: u8) -> bool {
    (1..=digits.into()).contains(&line.value())
}

fn whisper_heading(rules: &[Rule]) -> Option<&'static str> {
    let all_are = |gap| {
        !rules.iter().any(
            |rule| matches!(rule, Rule::Line(line) if line.kind == LineKind::Whisper && line.value() != gap),
        )
    };
    all_are(5).then_some("German Whispers").or(all_are(4).then_some("Dutch Whispers"))
}

fn inner(line: &Line) -> &[Cell] {
    &line.cells[1..line.cells.len() - 1]
}

/// The pairs of cells that are equally far from the two ends.
fn mirrored(Line { cells, .. }: &Line) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().zip(cells.iter().rev()).take(cells.len() / 2).map(|(&a, &b)| [a, b])
}

/// One table row for each pair of ends at least `gap` apart; `allowed` gets the smaller and the larger.
fn lower_by_ends(line: &Line, gap: u64, allowed: impl Fn(u8, u8) -> Digits, model: &mut Builder) {
    let digits = model.all_digits().iter();
    let ends = digits.clone().flat_map(|a| digits.clone().map(move |b| (a, b)));
    let rows = ends.filter(|&(a, b)| u64::from(a.abs_diff(b)) >= gap).map(|(a, b)| {
        let inside = std::iter::repeat_n(allowed(a.min(b), a.max(b)), inner(line).len());
        [Digits::only(a)].into_iter().chain(inside).chain([Digits::only(b)])
    });
    let rows = model.rows(line.cells.len(), rows);
    model.table(&line.cells, &rows);
}

fn lower_region_sum(line: &Line, geometry: &Geometry, model: &mut Builder) {
    let boxes = geometry.boxes();
    let pieces = line.cells.chunk_by(|&a, &b| boxes.agree(a, b));
    model.equal_totals(&pieces.collect::<Vec<_>>());
}

fn lower_palindrome(line: &Line, _: &Geometry, model: &mut Builder) {
    let equal = PairOp::Equal.table(model);
    mirrored(line).for_each(|[a, b]| model.pair(a, b, &equal));
}

fn lower_entropic(line: &Line, _: &Geometry, model: &mut Builder) {
    let group_of = |digit| line.groups().iter().position(|group| group.contains(&digit));
    let table = model.pair_table(|a, b| group_of(a).zip(group_of(b)).is_some_and(|(a, b)| a != b));
    model.pairs_along(&line.cells, 2, &table);
}

fn lower_modular(line: &Line, _: &Geometry, model: &mut Builder) {
    let modulus = line.value();
    let window = modulus.min(line.cells.len() as u64);
    if window > model.digits().into() {
        return model.impossible(line.cells[0]);
    }
    let differ = |a, b| u64::from(a) % modulus != u64::from(b) % modulus;
    let table = model.keyed_table(("modular", modulus), differ);
    model.pairs_along(&line.cells, window as usize - 1, &table);
}

fn lower_zipper(line: &Line, _: &Geometry, model: &mut Builder) {
    let mut groups: Vec<_> = mirrored(line).map(Vec::from).collect();
    if line.cells.len() % 2 == 1 {
        groups.push(vec![line.cells[line.cells.len() / 2]]);
    }
    model.equal_totals(&groups);
}

fn lower_between(line: &Line, _: &Geometry, model: &mut Builder) {
    if !inner(line).is_empty() {
        lower_by_ends(line, 2, |low, high| Digits::up_to(high - 1) - Digits::up_to(low), model);
    }
}

fn lower_lockout(line: &Line, _: &Geometry, model: &mut Builder) {
    let (all, up_to) = (model.all_digits(), Digits::up_to);
    lower_by_ends(line, line.value(), |low, high| up_to(low - 1) | (all - up_to(high)), model);
}

fn lower_nabner(line: &Line, _: &Geometry, model: &mut Builder) {
    if line.cells.len() > model.digits().div_ceil(2).into() {
        return model.impossible(line.cells[0]);
    }
    model.distinct(&line.cells);
    let table = PairOp::DifferenceAtLeast(2).table(model);
    model.pairs_along(&line.cells, line.cells.len(), &table);
}

/// The state is the total of the open stretch, at the start and now. Only a loop may start within a stretch.
fn lower_sum(line: &Line, _: &Geometry, model: &mut Builder) {
    let sum = line.value();
    if sum > line.cells.len() as u64 * u64::from(model.digits()) {
        return model.impossible(line.cells[0]);
    }
    let add = |_, &(start, total): &(u64, u64), digit: u8| {
        Some(total + u64::from(digit)).filter(|&total| total <= sum).map(|total| (start, total % sum))
    };
    let starts = (0..if line.closed { sum } else { 1 }).map(|start| (start, start));
    fold(model, &line.cells, starts, add, |&(start, total)| start == total);
}

/// Every step has the same `measure`. The state is the last digit and that measure.
fn lower_even_steps(line: &Line, model: &mut Builder, measure: fn(i16) -> i16) {
    let step = |_, &(last, wanted): &(Option<u8>, Option<i16>), digit: u8| {
        let found = last.map(|last| measure(i16::from(digit) - i16::from(last)));
        (wanted.is_none() || wanted == found).then_some((Some(digit), found))
    };
    fold(model, &line.path(), [(None, None)], step, |_| true);
}
