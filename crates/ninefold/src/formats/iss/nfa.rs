//! How ISS packs an automaton: a stream of bits, highest first, in URL-safe base 64.
//!
//! The start states come first, and then the other accepting ones. The symbol after the last digit is the break.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

use crate::{
    grid::DigitRange,
    rules::{Move, Nfa},
};

struct Bits(Vec<bool>, usize);

impl Bits {
    fn left(&self) -> usize {
        self.0.len() - self.1
    }

    fn flags(&mut self, count: u32) -> Option<Vec<bool>> {
        let flags = self.0.get(self.1..self.1 + count as usize)?.iter().rev().copied().collect();
        self.1 += count as usize;
        Some(flags)
    }

    fn number(&mut self, width: u32) -> Option<u32> {
        Some(self.flags(width)?.into_iter().rfold(0, |number, bit| number << 1 | u32::from(bit)))
    }
}

/// The bits that it takes to write a number.
fn width(number: u32) -> u32 {
    u32::BITS - number.leading_zeros()
}

pub(super) fn decode(text: &str, digits: DigitRange) -> Option<Nfa> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).ok()?;
    if bytes.is_empty() {
        return Some(Nfa::default());
    }
    let mut bits =
        Bits(bytes.iter().flat_map(|byte| (0..8).rev().map(move |at| byte >> at & 1 == 1)).collect(), 0);
    // A packed state has a mask of symbols and a target for each. A plain one has a counted list of pairs.
    let is_packed = bits.number(2).filter(|&format| format < 2)? == 1;
    let (state_width, symbols) = (bits.number(4)? + 1, bits.number(4)? + 1);
    let (starts, accepts) = (bits.number(state_width)?, bits.number(state_width)?);
    let accepting_starts =
        (0..).zip(bits.flags(starts)?).filter_map(|(state, accepts)| accepts.then_some(state));
    let accepts = accepting_starts.chain(starts..starts + accepts).collect();
    let head_width = if is_packed { symbols } else { bits.number(4)? };
    let mut moves = BTreeMap::<_, Vec<_>>::new();
    let mut from = 0;
    while head_width > 0 && bits.left() >= head_width as usize {
        let head = bits.number(head_width)?;
        for at in 0..if is_packed { symbols } else { head } {
            if !is_packed || head >> at & 1 == 1 {
                let symbol = if is_packed { at } else { bits.number(width(symbols - 1))? };
                let symbol = (symbol != u32::from(digits.count()))
                    .then_some(i64::from(symbol) + i64::from(digits.lowest()));
                moves.entry((from, bits.number(state_width)?)).or_default().push(symbol);
            }
        }
        from += 1;
    }
    let moves = moves.into_iter().map(|((from, to), symbols)| Move { from, symbols, to }).collect();
    (!bits.0[bits.1..].contains(&true)).then(|| Nfa { starts: (0..starts).collect(), accepts, moves })
}

/// In the plain form. There is none for an automaton that its fields are too narrow for.
pub(super) fn encode(nfa: &Nfa, digits: DigitRange, has_breaks: bool) -> Option<String> {
    let mut order: Vec<u32> = (0..nfa.states()).collect();
    order.sort_by_key(|state| (!nfa.starts.contains(state), !nfa.accepts.contains(state)));
    let places: BTreeMap<u32, u32> = order.iter().copied().zip(0..).collect();
    let mut leaving = vec![Vec::new(); order.len()];
    for step in &nfa.moves {
        let symbols = step.symbols.iter().filter_map(|&symbol| match symbol {
            Some(digit) => digits.index(digit.try_into().ok()?).map(|index| u32::from(index) - 1),
            None => has_breaks.then_some(digits.count().into()),
        });
        leaving[places[&step.from] as usize].extend(symbols.map(|symbol| (symbol, places[&step.to])));
    }
    let (starts, symbols) = (nfa.starts.len() as u32, u32::from(digits.count()) + u32::from(has_breaks));
    let state_width = width(order.len() as u32);
    let head_width = width(leaving.iter().map(Vec::len).max()? as u32);
    if symbols > 16 || state_width > 16 || head_width > 15 || !(1..32).contains(&starts) {
        return None;
    }
    let accepts = nfa.accepts.difference(&nfa.starts).count() as u32;
    let accepting_starts = (1 << (nfa.accepts.len() as u32 - accepts)) - 1;
    let mut fields = vec![(0, 2), (state_width - 1, 4), (symbols - 1, 4), (starts, state_width)];
    fields.extend([(accepts, state_width), (accepting_starts, starts), (head_width, 4)]);
    for moves in leaving {
        fields.push((moves.len() as u32, head_width));
        fields.extend(
            moves.into_iter().flat_map(|(symbol, to)| [(symbol, width(symbols - 1)), (to, state_width)]),
        );
    }
    let bits: Vec<u8> = fields
        .into_iter()
        .flat_map(|(number, width)| (0..width).rev().map(move |at| (number >> at & 1) as u8))
        .collect();
    let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum::<u8>();
    Some(BASE64_URL_SAFE_NO_PAD.encode(Vec::from_iter(bits.chunks(8).map(byte))))
}
