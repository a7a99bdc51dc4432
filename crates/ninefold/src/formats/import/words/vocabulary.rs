//! The words in which setters state any ordinary rule. None of them names a rule, an exception or a calculation.

use std::{collections::BTreeSet, sync::LazyLock};

use super::sentence::words;
use crate::formats::import::ink::is_colour;

const ORDINARY: &str = "
    digit number cell value grid puzzle row column box region 3x3 2x3 3x2 2x2 line circle dot square cage arrow bulb pill
    clue mark sign symbol shape segment section part piece pair set group sequence string run total sum difference amount
    corner edge side end endpoint tip head centre middle central top left upper leftmost topmost uppermost hand border
    boundary direction position order diagonal length rule constraint sudoku chess move x v n type colour color
    is am been being have do will would could should may can might need to of in on at by for from with without into
    onto along across through between around over up outside next away apart per as than that this these those which who
    whose where when whenever while if then and or but so ie eg i e g it its itself they them their there here you your
    each every all any both either neither some such other another same different separate individual own respective
    respectively corresponding particular given single first second more less least once twice times time not no non
    necessarily always strictly exactly directly immediately simply just however though although also additionally
    addition note again still well otherwise anywhere somewhere regardless freely separately independently together
    contain containing contained hold include including appear appearing placed place placing enter entered entering put
    fill filled written show shown showing give indicate indicated indicating represent denote tell provide provided mean
    form forming formed consist comprise make act read reading marked drawn lie sit sitting located found join joined
    joining connect connected connecting attached linked separated separating touch touching surround surrounding share
    sharing pass passes passing cross visit divide divided split cut start starting begin going run running point pointing
    add adding summing equal repeat repeated repeating repetition allowed permitted possible valid apply obey follow
    adjacent neighbouring neighbour orthogonally orthogonal horizontally vertically successive sequential
    normal standard usual classic regular small little large big thick thin light dark pale bold solid opaque hollow
    dashed dotted outlined shaded coloured colored highlighted circled caged straight long round
    smaller larger lower higher greater way forwards backwards example instance determined deduced solver
    touched surrounded overlap overlapping contiguous broken series area link shared pointed towards relative themselves";

static WORDS: LazyLock<BTreeSet<String>> = LazyLock::new(|| words(ORDINARY).into_iter().collect());

pub(super) fn has(word: &str) -> bool {
    let is_cell =
        word.strip_prefix('r').is_some_and(|rest| rest.contains('c') && rest.starts_with(char::is_numeric));
    WORDS.contains(word) || is_colour(word) || is_cell || word.bytes().all(|byte| byte.is_ascii_digit())
}
