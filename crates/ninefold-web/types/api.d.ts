// The JSON API's types, generated from the Rust ones by `NINEFOLD_RENEW=1 cargo test --lib typescript`.

export type Operations = {
  read: { request: ReadRequest, reply: ReadReply },
  convert: { request: ConvertRequest, reply: ConvertReply },
  describe: { request: PuzzleRequest, reply: Description },
  fingerprint: { request: FingerprintRequest, reply: FingerprintReply },
  draw: { request: DrawRequest, reply: DrawReply },
  solve: { request: SolveRequest, reply: Verdict<Solution> },
  count: { request: CountRequest, reply: CountReply },
  check: { request: CheckRequest, reply: CheckReply },
  analyze: { request: PuzzleRequest, reply: AnalyzeReply },
  peers: { request: PuzzleRequest, reply: Peers },
  lit: { request: LitRequest, reply: LitReply },
  hint: { request: HintRequest, reply: HintReply },
  explain: { request: ExplainRequest, reply: Verdict<Explanation> },
  grade: { request: GradeRequest, reply: Verdict<Grade> },
  techniques: { request: EmptyRequest, reply: TechniquesReply },
  example: { request: ExampleRequest, reply: ExampleReply },
  practice: { request: PracticeRequest, reply: Verdict<ExampleReply> },
  judge: { request: JudgeRequest, reply: Verdict<Judgement> },
  generate: { request: GenerateRequest, reply: PuzzleReply },
  daily: { request: DailyRequest, reply: PuzzleReply },
  variants: { request: EmptyRequest, reply: VariantsReply },
  kinds: { request: KindsRequest, reply: KindsReply },
  attempt: { request: AttemptRequest, reply: Solvable<Attempt> },
  suggest: { request: SuggestRequest, reply: Solvable<Suggestions> },
  patterns: { request: PuzzleRequest, reply: PatternsReply },
};

export type Op = keyof Operations;

export type Request<K extends Op> = { op: K, max_nodes?: number | null } & Operations[K]["request"]
  & (Operations[K]["request"] extends { puzzle: unknown } ? { as_read?: boolean | null } : unknown);

export type Reply<K extends Op> = Operations[K]["reply"] & { assumed?: Array<string>; unread?: Array<string> };

export type Status = Verdict<unknown>["status"];

export type Format = "json" | "line" | "grid" | "prose" | "csv" | "link" | "fpuzzles" | "sudokupad" | "sudokupad-picture" | "iss" | "ipuz" | "pencilmark";

export type AnalyzeReply = { status: Status,
/**
 * False if the limits ran out. What is reported is true even then, but `candidates` and `redundant`
 * may lack entries, and `conflict` may have more than it needs.
 */
complete: boolean,
/**
 * For each position, the digits that it holds in some solution, rising; `None` at a hole. It is empty if
 * something is [`unread`](crate::Puzzle::unread).
 */
candidates?: Array<Array<number> | null>,
/**
 * If the limits ran out on `candidates`, the digits that are neither seen nor ruled out.
 */
undecided?: Array<Array<number> | null>,
/**
 * For a unique puzzle, each given and rule whose removal alone leaves the same one solution.
 */
redundant?: Clues,
/**
 * For a puzzle with no solution, givens and rules that cannot hold together, though any fewer can.
 * The puzzle's own pencil marks always apply.
 */
conflict?: Clues,
/**
 * The part of `conflict` in which the fault lies, if only one clue is wrong. It leaves out the grids, and each
 * clue without which a short search proves that there is still no solution.
 */
suspects?: Clues,
/**
 * For an ambiguous puzzle, the cells in which the two solutions of `outcome` differ.
 */
differences?: Array<string>, };

/**
 * The verdict on a grid, and its reasons.
 */
export type AnswerCheck = {
/**
 * `Wrong` exactly when there are conflicts.
 */
status: AnswerStatus,
/**
 * Changed givens first, then broken candidate lists, then the rules in their order.
 */
conflicts: Array<Conflict>, };

/**
 * Whether a grid is a solution.
 */
export type AnswerStatus = "solved" | "incomplete" | "wrong" | "unread" | "timeout";

/**
 * A house to highlight.
 */
export type Area = {
/**
 * What the text calls it, such as `row 4`.
 */
name: string,
/**
 * Its cells.
 */
cells: Array<string>,
/**
 * Its part in the step.
 */
role: Role, };

/**
 * Where a solve by logic ends.
 */
export type Attempt = {
/**
 * The digits placed, givens included.
 */
grid: Grid,
/**
 * For each position, the candidates left.
 */
candidates: Array<Array<number>>,
/**
 * The code of the hardest technique that was used.
 */
hardest?: string,
/**
 * The easiest step above the level, in a puzzle with one solution.
 */
next?: Step,
/**
 * False if the work allowed ran out, so that a patient person might get further.
 */
complete: boolean, };

export type AttemptRequest = { puzzle: Puzzle | string,
/**
 * The hardest band that the person knows. It is `hard` if left out.
 */
level?: string | null, };

export type BoardSize = { rows: number, cols: number, };

export type CheckReply = AnswerCheck | { status: Status | "wrong",
/**
 * The cells in which a stored solution differs from the only solution.
 */
differences?: Array<string>, };

export type CheckRequest = { puzzle: Puzzle | string, answer?: Grid | string | null, };

/**
 * Some of a puzzle's givens and rules.
 */
export type Clues = {
/**
 * In reading order.
 */
givens: Array<string>,
/**
 * Rising indexes into the puzzle's `rules`, from 0.
 */
rules: Array<number>, };

/**
 * One way in which a grid breaks its puzzle. It displays as its text.
 */
export type Conflict = {
/**
 * The rule's index in the document's `rules`, from 0; `None` for a given, a list of candidates, the
 * stored solution, or hidden values that several rules share.
 */
rule: number | null,
/**
 * The cells at fault, in reading order.
 */
cells: Array<string>,
/**
 * What is wrong, as a clause without capital or full stop. It may quote the label or the
 * expression of a `custom` rule, cut short and with control characters escaped.
 */
text: string, };

export type ConvertReply = { text: string, };

export type ConvertRequest = { puzzle: Puzzle | string, to: Format, base_url?: string | null, solution?: boolean | null, };

export type Count = { count: number, exact: boolean, timed_out: boolean, };

export type CountReply = { "status": "unread" } | Count;

export type CountRequest = { puzzle: Puzzle | string, limit?: number | null, };

export type DailyRequest = { request?: GeneratorOptions | string | null, seed?: number | string | null, date: string, };

export type Description = { type: string, rules: { [key in string]: string }, setter_rules?: string, };

export type DrawReply = { svg: string,
/**
 * The picture's text alternative.
 */
rule_names: Array<string>,
/**
 * The cells that each rule lists, each once and in the rule's order. A rule for a whole grid lists none.
 */
rule_cells: Array<Array<string>>,
/**
 * For each rule that lists no cells, those in which it holds: its area, or else the board.
 */
rule_areas: Array<Array<string>>,
/**
 * The cells that fog hides.
 */
fog?: Array<string>, };

export type DrawRequest = { puzzle: Puzzle | string, entries?: Grid | string | null, notes?: Array<Array<number>> | null, step?: Step | string | null, symbols?: string | null, captions?: string | null, digits?: boolean | null, coordinates?: boolean | null, fog?: boolean | null, found?: boolean | null, };

/**
 * The drawings of one shape and colour in another program's puzzle.
 */
export type DrawingGroup = {
/**
 * As in "green lines". The group "the words" stands for the rules that have no drawing.
 */
name: string,
/**
 * As in "lines".
 */
shape: string,
/**
 * As `#rrggbb`, if it tells groups of this shape apart.
 */
color?: string,
/**
 * The cells of each drawing.
 */
figures: Array<Array<string>>,
/**
 * The rules that it was given, such as "German whispers".
 */
assumed: Array<string>,
/**
 * The rules that it can be given.
 */
fits: Array<FittingRule>, };

/**
 * The request of an operation that takes nothing.
 */
export type EmptyRequest = Record<symbol, never>;

export type ExampleReply = { puzzle: Puzzle,
/**
 * The digits placed so far, givens included.
 */
grid: Grid,
/**
 * For each place of the grid, row after row, the candidates left.
 */
candidates: Array<Array<number>>,
/**
 * The step.
 */
step: Step, };

export type ExampleRequest = { technique: string, };

export type ExplainRequest = { puzzle: Puzzle | string, progress?: Position | string | null, };

/**
 * The rest of a solve, from a player's position. [`Progress::explain`](crate::Progress::explain) makes one.
 */
export type Explanation = {
/**
 * The solve in short, or what is wrong with the position.
 */
summary: Summary,
/**
 * The cells whose entry is wrong, or whose notes lack their digit. If there are any, there are no steps.
 */
mistakes?: Array<string>,
/**
 * The steps that fill the grid.
 */
steps: Array<Step>, };

/**
 * Why a request, or a record of a file, was refused.
 */
export type Fault = { kind: string, message: string, cause: string, line?: number, path?: string, fix?: string, };

export type FingerprintReply = { fingerprint: string, };

export type FingerprintRequest = { puzzle: Puzzle | string, essential?: boolean | null, };

/**
 * A rule that drawings have the shape of.
 */
export type FittingRule = {
/**
 * As in "renban lines".
 */
rule: string,
/**
 * Whether a number may follow it, as in "whispers 4".
 */
takes_number: boolean, };

export type GenerateRequest = { request?: GeneratorOptions | string | null, seed?: number | string | null, number?: number | null, };

/**
 * The flags of `ninefold generate`. Send a `sudoku-spec` document as `spec`, or as a string.
 */
export type GeneratorOptions = { variant?: string | Array<string>, size?: number, level?: string, band?: string, givens?: Json, symmetry?: string, minimal?: boolean, technique?: string, spec?: { [key in string]: Json }, };

/**
 * What a setter points at to place a rule.
 */
export type Gesture = "switch" | "origin" | "cells" | "sequence" | "groups" | "source" | "pairs" | "path" | "arrow" | "edge" | "corner" | "ray" | "diagonal" | "stamp";

export type Given = { cell: string, digit: number, };

/**
 * A `sudoku-grade` card.
 */
export type Grade = { format: string, format_version: number, grader: { [key in string]: string }, difficulty: number, time: number, band: string, band_index: number, contains: Array<Usage>, contains_complete: boolean, contains_truncated: boolean, issues: Array<Issue>, reject: boolean, se?: { [key in string]: Json }, time_p80?: number, symmetry?: Array<{ [key in string]: string }>, steps?: Array<Step>, };

export type GradeRequest = { puzzle: Puzzle | string, fields?: Array<string> | null, };

/**
 * Row after row: `null` at a hole, 0 in an empty cell, or -1 if 0 is a digit. An index into it is a position.
 */
export type Grid = Array<number | null>;

/**
 * What a solution has besides its digits. Each list is laid out like a puzzle's givens, and has `None` at a hole and
 * wherever no rule reads the value.
 */
export type HiddenValues = {
/**
 * For a `yin_yang` rule: 1 where shaded, and otherwise 0.
 */
shading?: Array<number | null>,
/**
 * For a `chaos` rule: the regions' numbers, from 1 in the order of their first cells.
 */
regions?: Array<number | null>,
/**
 * The `unknowns` that rules read, by name.
 */
unknowns: { [key in string]: number },
/**
 * The `layers` that rules read, by name.
 */
layers: { [key in string]: Array<number | null> }, };

/**
 * Help with one position. Show `look`, then `nudge`, then the `steps`, as the player asks for more.
 */
export type Hint = {
/**
 * The first degree: where to look, or that something is wrong.
 */
look: string,
/**
 * The cells that `look` speaks of.
 */
area: Array<string>,
/**
 * The second degree: which technique to use, or which cells are wrong.
 */
nudge: string,
/**
 * The cells with a wrong entry, or with notes that lack the true digit. If there are any, there are no steps.
 */
mistakes?: Array<string>,
/**
 * The true digits that notes lack.
 */
struck?: Array<string>,
/**
 * The third degree: the steps up to the next digit. A finished grid has none.
 */
steps: Array<Step>,
/**
 * The index of the hardest step, which `look` and `nudge` speak of.
 */
obstacle?: number,
/**
 * If the way to the next digit is too long for one hint, so that the steps stop short of it: that digit's cell.
 */
goal?: string, };

export type HintReply = { "status": "ok" } & Hint | Verdict<Hint>;

export type HintRequest = { puzzle: Puzzle | string, progress?: Position | string | null, technique?: string | null, assume_unique?: boolean | null, };

/**
 * A publishing check that fired.
 */
export type Issue = {
/**
 * The check, such as `spike`.
 */
code: string,
/**
 * How much it matters.
 */
severity: Severity,
/**
 * What is wrong, in a sentence.
 */
text: string,
/**
 * The rules at fault, as indexes into the puzzle's `rules`.
 */
rules?: Array<number>, };

export type Json = unknown;

export type JudgeRequest = { puzzle: Puzzle | string, progress?: Position | string | null, move: string, };

/**
 * What a placement or an elimination is worth in a position.
 */
export type Judgement = {
/**
 * The worst that can be said of a false move, and the best of a true one.
 */
verdict: MoveVerdict,
/**
 * The rules that the move's digit would break in its cell.
 */
conflicts: Array<Conflict>,
/**
 * The steps that deduce the move, ending with the one that makes it.
 */
steps: Array<Step>,
/**
 * The cells in which the position is already wrong. If there are any, no move is deducible.
 */
mistakes: Array<string>, };

export type KindRow = { key: string, type: string, kind?: string,
/**
 * What a `negative` rule denies.
 */
of?: string,
/**
 * The first `format_version` that has it.
 */
version: number, noun: string, heading?: string,
/**
 * The rule in words, with `{name}` where a clue's own values go.
 */
sentence?: string, gesture: Gesture,
/**
 * The keys that the gesture fills.
 */
cell_keys: Array<string>,
/**
 * How many cells the gesture takes, if that is fixed or customary. Of groups, the least number.
 */
takes?: number,
/**
 * The key of a kind without which a puzzle cannot have it.
 */
needs?: string,
/**
 * How it is drawn, where that keeps two of the kind from sharing a cell.
 */
look?: "borders" | "outline" | "marks", parameters: Array<ParameterRow>, };

export type KindsReply = { kinds: Array<KindRow>,
/**
 * The functions of the expression language.
 */
functions: Array<string>, };

export type KindsRequest = {
/**
 * The number of digits that the defaults are for. It is 9 if left out.
 */
digits?: number | null,
/**
 * The first of those digits. It is 1 if left out.
 */
lowest_digit?: number | null, };

/**
 * An inference from one candidate to another.
 */
export type Link = {
/**
 * Where it starts.
 */
from: LinkEnd,
/**
 * Where it ends.
 */
to: LinkEnd,
/**
 * A strong link says "if `from` is false, `to` is true"; a weak one "if `from` is true, `to` is false".
 */
strong: boolean, };

/**
 * One end of a link: a digit in one of some cells.
 */
export type LinkEnd = {
/**
 * The digit.
 */
digit: number,
/**
 * Usually one cell.
 */
cells: Array<string>, };

export type LitReply = { puzzle: Puzzle, };

export type LitRequest = { puzzle: Puzzle | string, progress?: Position | string | null, };

/**
 * A digit or candidate to highlight.
 */
export type Mark = {
/**
 * The cell.
 */
cell: string,
/**
 * The digit.
 */
digit: number,
/**
 * Its part in the step.
 */
role: Role, };

/**
 * The kinds of move, from worst to best.
 */
export type MoveVerdict = "breaks_rule" | "wrong" | "right" | "deducible";

export type ParameterRow = { key: string, type: "number" | "digit" | "digits" | "groups" | "choice" | "choices" | "flag"
  | "text" | "expression" | "cells" | "shape" | "json", optional: boolean, least?: number, choices?: Array<string>, default?: boolean | number | number[] | number[][],
/**
 * What an editor may begin with, where there is no default.
 */
start?: unknown, };

export type PatternsReply = { patterns: Array<RegionPattern>, };

/**
 * What a player's interface needs to highlight cells and work out plain candidates by itself.
 */
export type Peers = {
/**
 * For each position, those that cannot hold the same digit.
 */
peers: Array<Array<number>>,
/**
 * For each position, the digits that its given or its list of candidates allows.
 */
allowed: Array<Array<number>>, };

/**
 * A grid that may have a list of notes in an empty cell's place.
 */
export type Position = Array<number | null | Array<number>>;

export type PracticeRequest = { puzzle?: Puzzle | string | null, technique: string, };

/**
 * A `sudoku-puzzle` document.
 */
export type Puzzle = { format: string, format_version: number, $schema?: string, meta?: { [key in string]: Json }, board: BoardSize, digits: number, lowest_digit?: number, givens: Grid, solution?: Grid, candidates?: { [key in string]: Array<number> }, placed?: { [key in string]: number }, unknowns?: { [key in string]: Json }, layers?: { [key in string]: Json }, rules: Array<Rule>, decorations?: Array<Json>, style?: { [key in string]: Json }, ext?: { [key in string]: Json }, };

export type PuzzleReply = { puzzle: Puzzle, };

/**
 * The request of an operation that takes only a puzzle.
 */
export type PuzzleRequest = { puzzle: Puzzle | string, };

/**
 * One record of a file: a puzzle or an error.
 */
export type ReadEntry = { line: number, name?: string, puzzle?: Puzzle, assumed?: Array<string>, unread?: Array<string>, progress?: Grid, drawings?: Array<DrawingGroup>,
/**
 * The search among readings was left out, and might change the rules.
 */
provisional?: boolean, error?: Fault, };

export type ReadReply = { entries: Array<ReadEntry>, more: boolean, };

export type ReadRequest = { text?: string | null, base64?: string | null, file_name?: string | null, limit?: number | null, assume?: Array<string> | null, search?: boolean | null, };

export type RegionPattern = { name: string,
/**
 * The `kind` of its `region` rules.
 */
kind: string, regions: Array<Array<string>>, };

/**
 * The part that a candidate or a house plays in a step.
 */
export type Role = "pattern" | "cover" | "fin" | "blocker" | "supposed" | "on" | "off" | "blue" | "green" | "orange" | "purple";

/**
 * Its other keys depend on its `type`.
 */
export type Rule = { type: string, cells?: Array<string>, sum?: number, } & ({ [key in string]: unknown });

/**
 * How much an [`Issue`] matters.
 */
export type Severity = "warning" | "reject";

export type Solution = { solution: Grid, hidden?: HiddenValues, };

/**
 * A puzzle's status, with a `T` if it has a solution.
 */
export type Solvable<T> = { "status": "unique" } & T | { "status": "multiple" } & T | { "status": "none" } | { "status": "timeout" } | { "status": "unread" };

export type SolveRequest = { puzzle: Puzzle | string, first?: boolean | null, };

/**
 * One deduction. It serialises with `technique` as a name, beside its `code` and the index of its `band`.
 */
export type Step = {
/**
 * Its number in the explanation, from 1.
 */
n: number,
/**
 * The digits that it places.
 */
placements: Array<string>,
/**
 * The candidates that it removes, apart from those that a placed digit plainly rules out.
 */
eliminations: Array<string>,
/**
 * The cells of its pattern, in reading order.
 */
cells: Array<string>,
/**
 * Why it holds, in plain words.
 */
text: string,
/**
 * The working of an argument that is too long for `text`, in parts that each stand alone.
 */
lemmas?: Array<string>,
/**
 * The digits and candidates that play a part.
 */
candidates?: Array<Mark>,
/**
 * The links of a chain, colouring or net, in order.
 */
links?: Array<Link>,
/**
 * For a colouring of the grid, the cells of each letter.
 */
letters?: { [key in string]: Array<string> },
/**
 * The rows, columns, boxes and regions that it looks at.
 */
houses?: Array<Area>,
/**
 * The variant rules that it uses, as indexes into the puzzle's `rules`.
 */
rules?: Array<number>, technique: string, code: string, band: number, };

export type SuggestRequest = { puzzle: Puzzle | string, seed?: number | null, };

export type Suggestions = {
/**
 * Sets of givens, the smallest first. Each leaves one solution, and has none to spare.
 */
offers: Array<Array<Given>>, };

/**
 * A solve in a few sentences. [`Puzzle::summarize`](crate::Puzzle::summarize) makes one.
 */
export type Summary = {
/**
 * The break-in, the other steps that matter, and where the rest is singles.
 */
text: string,
/**
 * The number of the hardest step on the way to the first digit that singles do not give. There is none if singles
 * give them all.
 */
break_in: number | null,
/**
 * The numbers of the steps that matter, rising. The break-in is among them.
 */
key_steps: Array<number>, };

export type TechniqueRow = { code: string, name: string, band: number, description: string, };

export type TechniquesReply = { techniques: Array<TechniqueRow>, };

export type Usage = { code: string, chip: string, name: string, band: number, uses?: number, alternatives?: Array<string>, };

export type VariantRow = { name: string, title: string, };

export type VariantsReply = { variants: Array<VariantRow>, };

/**
 * A puzzle's status, with a `T` if it has exactly one solution.
 */
export type Verdict<T> = { "status": "unique" } & T | { "status": "solved" } & Solution | { "status": "multiple", solutions: [Grid, Grid], } | { "status": "none" } | { "status": "timeout" } | { "status": "unread" } | { "status": "fog" };
