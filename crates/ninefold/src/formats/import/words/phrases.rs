//! How setters customarily word what is not one kind of rule, whose own phrases are in its descriptor, and
//! the terms that all phrases share. The notation is that of `pattern`. Articles, "must", plurals and
//! punctuation do not count. A phrase may say less than its rule does, but never more or something else.

/// The wordings of one rule.
pub(super) struct Subject {
    /// What the puzzle must have, or with `!` lack. The first gives `#` its numbers.
    pub needs: &'static str,
    /// A heading at the start of a sentence, or the name in "… rules apply".
    pub name: &'static str,
    /// Clauses that stand alone.
    pub statement: &'static str,
    /// Clauses that hold only straight after another of this subject, such as "and may repeat".
    pub sequel: &'static str,
    /// Words anywhere in a clause that suggest the rule, in the notation of `cue`.
    pub cue: &'static str,
}

/// For a subject that has no phrase of some sort.
const NONE: &str = "!";

/// What may stand between two clauses.
pub(super) const JOINERS: &str =
    "and | but | i e | ie | that is | so | in addition | additionally | note [that]";

pub(super) const EXAMPLE_OPENERS: &str = "eg | e g | for (example|instance)";

/// The cue of a sentence that asks for nothing.
pub(super) const PERMISSIONS: &str = "(may|can|could|might) (repeat|differ|vary|is different|have different|share|cross|overlap)
    & ~(not|no|only|cage); not [necessarily] (all|every) & $shown; not necessarily $shown; no negative constraint;
    (is|is all) straight & line & ~not";

/// The cue of a sentence that may make a clue mean something else than usual. A rule turned round is the worst: without
/// givens, the usual reading then has one solution too.
pub(super) const CHANGES_OF_MEANING: &str = "product | multiply | multiplied | multiplier | doubler | doubled
    | halver | halved | tripler | negator | negative (digit|number|value) | wrogn | wrong | liar | lying
    | false | incorrect | invalid | knapp | off by | schrödinger | schrodinger | 0 [to] (5|8|9) | rounded | modulo
    | cipher | value of [each] cell | cell value | count (double|twice);
    (decrease|decreasing|descend|descending|fall) & bulb & ~(not|non|no|without|stay|remain|increase|increasing|$rise);
    (inequality|sign|symbol) & point (to|at|toward|towards) (larger|higher|greater|bigger);
    dot & (consecutive [_] (sum|total) | (sum|total) (is consecutive|[is] in [_ _] ratio))";

#[rustfmt::skip]
pub(super) const TERMS: &[(&str, &str)] = &[
    ("normal", "normal | standard | classic | regular | usual | ordinary | basic | traditional"),
    ("colour", "[light|dark|pale|thick|thin] (red|orange|peach|brown|gold|golden|yellow|green|teal|turquoise|blue|lavender
        |violet|purple|magenta|pink|grey)"),
    ("next", "[2] (adjacent|neighbouring|successive|consecutive) $digits | $digit in (adjacent|neighbouring) cells
        | $digit next to each other | neighbours"),
    ("whisper", "[$colour] [german|dutch] [whisper] line"),
    ("digit", "digit | number"),
    ("otherratio", "(1|2) [to] (3|4|5) | (3|4|5) [to] (1|2)"),
    ("digits", "[all [of]] $digit [in cells] | cells"),
    ("each", "each | every | all | any"),
    ("not", "[may|can|do|should|will] not"),
    ("hold", "contain | have | hold | include"),
    ("show", "show | give | indicate | is [equal to] | equal | represent | denote | tell"),
    ("shown", "given | shown | marked | indicated | provided | displayed | drawn"),
    ("on", "(on|along|in) [$each]"),
    ("sum", "sum | total"),
    ("add", "[will|should|have to] ((sum|add) [up] to | total [to] | have (sum|total) (of|equal to))"),
    ("adding", "(summing|adding [up]) to | totalling | (that|which) $add | with (sum|total) of"),
    ("norepeat", "$not (repeat | is repeated | $hold [any] (repeated|repeat|duplicate|repeating) [$digit])
        | is [all] (different|distinct|unique)"),
    ("mayrepeat", "[$digit|these $digit|they|which] (may|can) repeat"),
    ("ifallowed", "(if|where|when|as long as) [otherwise] (allowed|permitted) [by [other] [sudoku] (rules|constraints)]
        | if other rules (allow|permit) [it]"),
    ("range", "[all [of]|each [of]] [$digit] [from] (1|#) [to|through] #"),
    ("once", "[exactly|only] once [each] | [each] exactly once | (without|with no) (repeat|repetition|repeating)"),
    ("box", "[marked|[bold] outlined|bold|irregular] [#] (box|region|block) [(indicated|marked) by (thick|bold) (borders|lines) [in grid]]"),
    ("houses", "[$each] (row [and|or] [$each] column [and|or] [$each] $box | column [$each] row (and|or) [$each] $box
        | $box [$each] row (and|or) [$each] column)"),
    ("rowcol", "$each row (and|or) [$each] column"),
    ("cage", "[$each] [killer|dashed|dotted] cage"),
    ("clue", "[small|little|$shown] [cage|corner] (clue|number|total|sum|value) [$shown|written|printed] [if $shown]"),
    ("corner", "(in|at) ([its|their|cage] (top|upper) left [hand] [corner|cell] | [its|their|cage] corner | [that] cage)
        [of [that|each] cage]"),
    ("joined", "[that is|which is] (separated|joined|connected|linked) (by|with) | on (either|each|both) side of"),
    ("pair", "[2] [adjacent] $digits"),
    ("consecutive", "[$hold $digit that] is consecutive | (is|$hold) consecutive ($digit|values) | differ by [exactly] 1
        | (have|$hold $digit with) difference of 1"),
    ("ratio", "(1 [to] 2|2 [to] 1) ratio | ratio [of] (1 [to] 2|2 [to] 1)"),
    ("double", "1 [$digit|of $digit] [will] is [exactly] (double|twice) [value of] other"),
    ("same", "($hold|share) (same|identical|equal) ($digit|value) | is (same|identical|equal)"),
    ("circle", "(digit|number|value|total) [$shown] in [that|its|their|same] [attached|connected|connecting|corresponding|adjoining] [arrow]
        (circle [cell]|circled cell|bulb) [or pill] [(of|attached to) [that|its] arrow] | circled (digit|number|total|value)"),
    ("thermo", "[$colour] (thermometer|thermo)"),
    ("rise", "[strictly] (increase|ascend|rise) [strictly|in value]"),
    ("bulb", "(from|starting (at|from)|[as they (move|go)|moving] away from) [round] bulb [end] [(to|towards) (tip|end|other end)]"),
    ("outside", "[$each] (clue|number) outside [of] grid | outside clue"),
];

#[rustfmt::skip]
pub(super) const SUBJECTS: &[Subject] = &[
    Subject {
        needs: "",
        name: "rules | puzzle rules | instructions | note",
        statement: "have fun | good luck | enjoy [puzzle|solve|solving] | happy (solving|puzzling) | hello
            | [i] hope you (enjoy|like) [it|this|[this] puzzle] | thanks [for (playing|solving)]
            | thank you [for (playing|solving)] | that is (it|all) | that (it|all)
            | [many|special] thanks to _ [_] [and _ [_]] for (testing|test solving|playtesting) [it|[this] puzzle]
            | [find|see|play] more [of my] puzzles [like this] (at|on) url
            | no (guessing|bifurcation) [is] (required|necessary|needed) | guessing is not (required|necessary|needed)
            | [$each] clues is $normal | [there is] no (other|additional|further|extra) (rules|constraints) [apply]
            | no rules provided [for this puzzle] | please check related video or website for rules",
        sequel: NONE,
        cue: NONE,
    },
    // Fog changes no solution.
    Subject {
        needs: "",
        name: "[dynamic] fog [of war]",
        statement: "[part of|some of|most of] (grid|board) is [partially|partly|initially|mostly]
                (covered|hidden|obscured|shrouded) (in|by|with) fog | fog covers [part of|some of|most of] grid
            | [placing|entering|putting in] (correct|right|correctly (placed|entered)) digits [into cells|in grid] [will|may]
                ((clear|lift|remove) [some [of]] fog [(from|in|around) [that|those] [surrounding|adjacent|neighbouring|nearby] [cells|it|them]]
                | reveal (clues in surrounding [3x3] (area|cells) | surrounding [3x3] (area|cells)))",
        sequel: "[possibly|potentially] (revealing|reveal) [more|further|new|additional] clues
            | [possibly] (elsewhere|somewhere|in other (parts|areas)) (in|of) (grid|puzzle)",
        cue: NONE,
    },
    Subject {
        needs: "fog",
        name: NONE,
        statement: NONE,
        sequel: NONE,
        cue: "(fog|foggy|fogged) & ~(unless|except|only); (correct|correctly) & (reveal|revealed|revealing|clear|cleared|lift|lifted
            |remove|removed|uncover|illuminate|hidden|hide|cover|covered|partially|initially|potentially|possibly|perhaps
            |sometimes|elsewhere|nearby|area|new|further|additional|war|dynamic); no guessing [is] (required|needed|necessary)",
    },
    Subject {
        needs: "sudoku",
        name: "[#] sudoku [rules]",
        statement: "[all] [$normal] [$normal] [#] sudoku [#] rules [still] apply [(to|in) [#] grid] | $normal [#] (sudoku [rules]|rules [apply])
            | [this is] $normal [#] sudoku [puzzle]
            | (place|put|enter|write|insert) $range [$once] (in|into) $houses [$once]
            | (place|put|enter|write) $range (in|into) $each cell $once in $houses
            | fill [in] ($houses|[#] grid|$each cell) with $range [$once]
            | $houses ($hold|has to contain|should contain) $range [$once]
            | [$each] ($range|digit) (appear|occur) [$once] in $houses [$once]
            | ($digit $norepeat|no $digit [may|can] repeat) in $houses",
        sequel: "(so|such) that ($houses $hold ($each digit|$range) [$once] | $each digit appear $once in $houses
            | no $digit repeat in $houses)",
        cue: "$normal [_] sudoku & ~not; row & column & (box|region|block) & (1 [to|through] (4|6|8|9)|empty cell|$norepeat) & ~(0|determined|deduced|position|number of)",
    },
    Subject {
        needs: "sudoku box",
        name: "(irregular|jigsaw) [sudoku]",
        statement: NONE,
        sequel: NONE,
        cue: NONE,
    },
    Subject {
        needs: "latin",
        name: "latin square",
        statement: "(place|put|enter|write) $range [$once] (in|into) $rowcol [$once] | fill $rowcol with $range [$once]
            | $rowcol $hold $range [$once] | $digit $norepeat in $rowcol | there is no (box|regions)",
        sequel: NONE,
        cue: NONE,
    },
    Subject {
        needs: "cage !sum:group",
        name: NONE,
        statement: "($digit $norepeat|no $digit [may|can] repeat) in ($cage|single cage|same cage)
            | (in $cage $digit|$digit in $cage|$cage) $norepeat",
        sequel: "which show (their|its) $sum | [they|[their] $digit] $add $clue [$corner] [if $shown]",
        cue: "cage & ($norepeat|no (repeat|repeated)|(without|non) (repeat|repeating)|1 [to] 9); killer & ~little",
    },
    Subject {
        needs: "sum:group !cage",
        name: "cages",
        statement: "(in $cage $digit|$digit in $cage) $add $clue [$corner] | $cage show (their|its) $sum
            | $digit (may|can) repeat in $cage | $digit in $cage (may|can) repeat",
        sequel: "$mayrepeat | $ifallowed",
        cue: "cage & (may|can) (repeat|$hold (repeat|repeated)) & ~(arrow|diagonal|line|thermo)",
    },
    Subject {
        needs: "edge:kropki:white",
        name: "[white] kropki [dots|pairs] | white dots | consecutive pairs",
        statement: "($pair $joined white [kropki] dot | if $pair is $joined white [kropki] dot [then] they) $consecutive
            | white [kropki] dot (join|separate|connect|indicate|is between) [cells (with|containing)] [2] consecutive $digit",
        sequel: "[they] (differ by|have difference of) 1",
        cue: "(dot|circle|kropki) & (consecutive|differ by 1|difference of 1)",
    },
    Subject {
        needs: "edge:kropki:black",
        name: "[black] kropki [dots|pairs] | black dots",
        statement: "$pair $joined black [kropki] dot ((is in|have|$hold $digit (in|with)) $ratio | ($hold $digit where|have) $double)
            | ([in] $pair $joined | if $pair is $joined | on) black [kropki] dot [then] $double
            | black [kropki] dot (join|separate|connect|indicate) [2] $digits (in|with) $ratio",
        sequel: "$double",
        cue: "(dot|circle|kropki) & (ratio|double|twice) & ~($otherratio ratio|ratio [of] $otherratio)",
    },
    Subject {
        needs: "edge:kropki !negative:kropki !neighbours:not_consecutive !neighbours:not_ratio",
        name: NONE,
        statement: "not all [possible|such] [white|black] [[dots] (and|or) (white|black)] [kropki] dots (is|have been) [necessarily] $shown
            | [other] (pairs [of $digit]|$digits) [without dot] (may|can) [or may not|still] is consecutive [or (have|is in) $ratio]",
        sequel: NONE,
        cue: NONE,
    },
    Subject {
        needs: "negative:kropki:white negative:kropki:black",
        name: NONE,
        statement: "all [possible] [kropki] dots is $shown",
        sequel: "negative constraint [apply]",
        cue: "all [of] [possible|valid|such] [black and white|white and black] [kropki] dots (is|have been) $shown & ~(not all|not necessarily|except)",
    },
    Subject {
        needs: "negative:kropki:white",
        name: NONE,
        statement: "all [possible] white dots is $shown",
        sequel: NONE,
        cue: "all [of] [possible|valid|such] white [kropki] dots (is|have been) $shown & ~(not all|not necessarily|except)",
    },
    Subject {
        needs: "negative:kropki:black",
        name: NONE,
        statement: "all [possible] black dots is $shown",
        sequel: NONE,
        cue: "all [of] [possible|valid|such] black [kropki] dots (is|have been) $shown & ~(not all|not necessarily|except)",
    },
    Subject {
        needs: "edge:xv !negative:xv",
        name: NONE,
        statement: "not all [possible] (x [and|or] v|v [and|or] x|x|v|xv) [clues] is [necessarily] $shown",
        sequel: NONE,
        cue: NONE,
    },
    Subject {
        needs: "negative:xv",
        name: NONE,
        statement: "all [possible] (x [and] v|v [and] x|xv) is $shown",
        sequel: "negative constraint [apply]",
        cue: "all [of] [possible|valid|such] (x [and|or] v|v [and|or] x|xv) [clues|pairs] (is|have been) $shown & ~(not all|not necessarily|except); (adjacent|neighbouring|domino) & (not|no) & (sum|add|summing|adding) & (5 or 10|10 or 5) & ~(may still|can still|negative constraint|line|cage)",
    },
    Subject {
        needs: "!negative",
        name: NONE,
        statement: "[there is] no negative constraint [apply]",
        sequel: NONE,
        cue: NONE,
    },
    Subject {
        needs: "size diagonals",
        name: "sudoku x | x sudoku",
        statement: "$digit $norepeat $on [either|both|2] [of] [2] [$shown] [main|long] diagonal
            | $on [either|both] [main|long] diagonal [marked in blue] $digit $norepeat
            | [$each|both] [2] (main|long) diagonal [marked in blue] ($norepeat | $hold $range [$once])",
        sequel: "marked in blue",
        cue: "(both|either|each|2) [of] [2] (main|long) diagonal & ($norepeat|1 [to] 9) & ~(magic|sum); $norepeat $on main diagonal & ~(marked|blue|indicated)",
    },
    Subject {
        needs: "negative:xv:x",
        name: NONE,
        statement: "all [possible] x is $shown",
        sequel: NONE,
        cue: "all [of] [possible|valid|such] x [clues] (is|have been) $shown & ~(not all|not necessarily|except)",
    },
    Subject {
        needs: "negative:xv:v",
        name: NONE,
        statement: "all [possible] v is $shown",
        sequel: NONE,
        cue: "all [of] [possible|valid|such] v [clues] (is|have been) $shown & ~(not all|not necessarily|except)",
    },
    // Rules that are spelled with other kinds. Only an assumption shows that a puzzle has them.
    Subject {
        needs: "maximum",
        name: NONE,
        statement: NONE,
        sequel: NONE,
        cue: "fortress | maximum; (greater|larger|higher|bigger) than & (adjacent|neighbour|neighbouring) & ~(how many|number of)",
    },
    Subject {
        needs: "minimum",
        name: NONE,
        statement: NONE,
        sequel: NONE,
        cue: "minimum; (smaller|lower|less|lesser) than & (adjacent|neighbour|neighbouring)",
    },
    Subject {
        needs: "indexers",
        name: NONE,
        statement: NONE,
        sequel: NONE,
        cue: "indexing | indexer | 159; (column|row) & (indicate|show|give|tell) & (position|which column|which row|column in which|row in which|where)",
    },
    // Our words for rules that f-puzzles spells another way.
    Subject {
        needs: "line:thermo",
        name: "greater than",
        statement: "inequality sign between two cells points at smaller digit",
        sequel: NONE,
        cue: NONE,
    },
    Subject {
        needs: "region:extra",
        name: "windows | windoku | colour groups | extra regions",
        statement: "no digit repeats in (shaded (window|region) | cells of one colour)
            | $digit $norepeat in [$each] ($colour|shaded|extra) region
            | [$each] ($colour|shaded|extra) (region|area) ($norepeat | $hold no repeated $digit)",
        sequel: NONE,
        cue: "(extra|additional) region | windoku; ($colour|shaded|coloured|colored|highlighted) [3x3] (region|area|cell|box|square) & ($norepeat|1 [to|through] 9|no repeated)",
    },
    Subject {
        needs: "candidates",
        name: "low high | exclusion | digit class",
        statement: "cell with (light diamond holds digit up to _ | dark diamond holds digit above _
            | struck out digits holds none of them | small digits holds one of them)",
        sequel: NONE,
        cue: NONE,
    },
];
