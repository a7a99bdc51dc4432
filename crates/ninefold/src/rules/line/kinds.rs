//! The kinds of line: a row for each.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Line, LineRow, Lowering, lower};
use crate::{
    grid::{DigitRange, Digits},
    rules::{
        Appearance, Descriptor, Footprint, Gesture, LineStyle, NamedVariant, PairOp, Parameter,
        ParameterType, Phrases, Recipe, Relabelling, Rule, Spot, Texture, global_entropy::thirds,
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
                recipe.read_off = Some(|site| Line::on(LineKind::$name, site));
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
            ..with_bulb(kind("thermo", 8, (4, 6), ALL_DIFFERENT))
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
            ..with_bulb(kind("slow_thermo", 8, (4, 7), ANY_LENGTH))
        },
        fpuzzles_drawing: Some(("Slow Thermometer", "#CFCFCF", 0.5)),
        ..row(LineStyle::Thermometer { is_hollow: true }, Lowering::Steps(|_| PairOp::LessEqual))
    },
    Whisper = LineRow {
        descriptor: Descriptor {
            noun: "whisper line",
            heading: "Whispers",
            sentence: "Neighbours on a whisper line differ by at least {value}.",
            parameters: &[Parameter::number("value", 0).usually(|digits| digits.count().div_ceil(2).into())],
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
            ..blind_to(&[Relabelling::Reversal], kind("whisper", 8, (4, 7), ANY_LENGTH))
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
            ..blind_to(&[Relabelling::Reversal], kind("renban", 10, (3, 5), ALL_DIFFERENT))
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
                    (sum|total|number|value)); line & sum & box & is same; segment & (same|equal) (sum|total)
                    & ~(10|every segment in grid); segment & sum to n",
                ..Phrases::NONE
            }),
            ..kind("region_sum", 8, (4, 7), ANY_LENGTH)
        },
        fpuzzles_drawing: Some(("Region Sum Line", "#2ECBFF", 0.25)),
        ..row(LineStyle::band(0x7dbcf5, 0.2, Texture::Stripe), Lowering::Own(lower::region_sum))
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
            ..blind_to(&Relabelling::ALL, kind("palindrome", 6, (4, 7), WITH_A_MIDDLE))
        },
        ..row(LineStyle::band(0xb8b8b8, 0.2, Texture::Stitches), Lowering::Own(lower::palindrome))
    },
    Entropic = LineRow {
        descriptor: Descriptor {
            noun: "entropic line",
            heading: "Entropic",
            sentence: "On an entropic line, digits one or two steps apart come from different groups of \
                {groups}.",
            parameters: &[
                Parameter::new("groups", ParameterType::Groups).usually(|digits| json!(thirds(digits)))
            ],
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
        ..row(LineStyle::band(0xffb066, 0.2, Texture::Blocks), Lowering::Own(lower::entropic))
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
        constraints_per_cell: |line, digits| line.value().min(digits.count().into()),
        fpuzzles_drawing: Some(("Modular Line", "#33BBAA", 0.3)),
        fits_fpuzzles: |line, _| line.value() == 3,
        fits_iss: has_small_value,
        ..row(LineStyle::band(0x55cbc2, 0.2, Texture::Beads), Lowering::Own(lower::modular))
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
            ..blind_to(&[Relabelling::TwoEvens], kind("parity", 8, (4, 7), ANY_LENGTH))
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
            LineStyle::Band {
                color: 0xb9b4f5,
                width: 0.2,
                texture: Texture::Rungs,
                spot: Some(Spot::Middle)
            },
            Lowering::Own(lower::zipper)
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
            ..blind_to(&[Relabelling::Reversal], kind("between", 8, (4, 6), WITH_A_MIDDLE))
        },
        constraints_per_cell: |_, _| 1,
        has_table_of_ends: true,
        fits_iss: |line, _| line.cells.len() > 2,
        ..row(LineStyle::Circles { is_doubled: false }, Lowering::Own(lower::between))
    },
    Lockout = LineRow {
        descriptor: Descriptor {
            noun: "lockout line",
            heading: "Lockout",
            sentence: "The two diamonds of a lockout line differ by at least {value}, and each digit \
                along it is smaller than both or larger than both.",
            parameters: &[Parameter::number("value", 0).usually(|digits| (digits.count() / 2).into())],
            fpuzzles: &["lockout"],
            iss: &["Lockout"],
            phrases: Some(Phrases { cue: "lockout; line & diamond & (between|outside)", ..Phrases::NONE }),
            ..blind_to(&[Relabelling::Reversal], kind("lockout", 8, (4, 6), WITH_A_MIDDLE))
        },
        constraints_per_cell: |_, _| 1,
        has_table_of_ends: true,
        fpuzzles_drawing: Some(("Lockout", "#A0A0A0", 0.1)),
        fits_fpuzzles: |line, digits| (line.value(), digits) == (4, 9),
        fits_iss: has_small_value,
        ..row(LineStyle::Diamonds, Lowering::Own(lower::lockout))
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
        ..row(LineStyle::Circles { is_doubled: true }, Lowering::Own(lower::double_arrow))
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
                cue: "nabner; line & consecutive & (no 2|no pair|not is consecutive|non consecutive) & ~adjacent",
                ..Phrases::NONE
            }),
            ..blind_to(
                &[Relabelling::Reversal],
                kind("nabner", 10, (3, 4), |digits| (2, digits.div_ceil(2).max(2)))
            )
        },
        may_close: true,
        constraints_per_cell: |_, digits| digits.count().into(),
        fpuzzles_drawing: Some(("Nabner", "#E6CF4F", 0.3)),
        ..row(LineStyle::band(0xf0d85c, 0.26, Texture::Stripe), Lowering::Own(lower::nabner))
    },
    Sum = LineRow {
        descriptor: Descriptor {
            noun: "sum line",
            heading: "Sum Lines",
            sentence: "A sum line can be cut into stretches whose digits each add up to {value}.",
            parameters: &[Parameter::number("value", 1)
                .usually(|digits| (digits.lowest() + digits.highest()).max(1).into())],
            legend: Some("Sum lines are brown."),
            iss: &["SumLine"],
            version: 2,
            variants: &[NamedVariant::some("ten-lines", "Ten Lines")],
            ..kind("sum", 8, (3, 6), ANY_LENGTH)
        },
        may_close: true,
        constraints_per_cell: |line, digits| {
            let totals = line.value().min(line.cells.len() as u64 * u64::from(digits.highest())).min(1 << 16);
            totals.pow(1 + u32::from(line.closed)) * u64::from(digits.count()) / 8 + 1
        },
        fits_iss: |line, _| line.value() <= 30,
        ..row(LineStyle::band(0xcfb394, 0.24, Texture::Rungs), Lowering::Own(lower::sum))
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
        constraints_per_cell: |_, digits| u64::from(digits.count()).pow(2),
        ..row(
            LineStyle::band(0x8fe3e8, 0.24, Texture::Stitches),
            Lowering::Own(|line, _, model| lower::even_steps(line, model, i16::abs))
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
        constraints_per_cell: |_, digits| u64::from(digits.count()).pow(2),
        ..row(
            LineStyle::band(0xbfc77a, 0.24, Texture::Dots),
            Lowering::Own(|line, _, model| lower::even_steps(line, model, |step| step))
        )
    },
    Index = LineRow {
        descriptor: Descriptor {
            noun: "index line",
            heading: "Index Lines",
            sentence: "On an index line, the Nth digit from the diamond tells in which place along it the digit N stands.",
            predicate: Some("give each other's places, or neither does"),
            legend: Some("Index lines are pink."),
            ..placed_by_hand("index")
        },
        constraints_per_cell: |_, digits| digits.highest().into(),
        ..row(
            LineStyle::Band { color: 0xf6b8d4, width: 0.2, texture: Texture::Plain, spot: Some(Spot::Start) },
            Lowering::Own(lower::index)
        )
    },
    SplitPea = LineRow {
        descriptor: Descriptor {
            noun: "split pea line",
            heading: "Split Peas",
            sentence: "The digits along a split pea line add up to the two-figure number that its circles spell, in \
                either order.",
            legend: Some("Split pea lines are light green."),
            ..placed_by_hand("split_pea")
        },
        ..row(
            LineStyle::Band { color: 0x9ccc65, width: 0.12, texture: Texture::Plain, spot: Some(Spot::Ends) },
            Lowering::Own(lower::split_pea)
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
            pace: 90,
            ..Recipe::new(Footprint::Path, usual_count, |_| None)
        }),
        ..Descriptor::of_kind("line", name, |_| unreachable!("line_kinds! gives each row its reader"))
    }
}

const fn with_bulb(mut base: Descriptor) -> Descriptor {
    if let Some(recipe) = &mut base.recipe {
        recipe.has_bulb = true;
    }
    base
}

const fn blind_to(relabellings: &'static [Relabelling], mut base: Descriptor) -> Descriptor {
    if let Some(recipe) = &mut base.recipe {
        recipe.blind_to = relabellings;
    }
    base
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

/// Whether the groups are those that every program assumes on 9 digits.
fn has_thirds_of_nine(line: &Line, digits: u8) -> bool {
    let nine = DigitRange::up_to(9);
    let groups: BTreeSet<Digits> =
        line.groups().iter().map(|group| nine.set_of(group.iter().copied())).collect();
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
