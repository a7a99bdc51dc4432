//! What a rule says of two digits, for sentences that explain a step.

use super::{Corner, CornerKind, EdgeKind, LineKind, Mathrax, PairOp, Rule};

impl Rule {
    /// For a rule that lowers to pairs, what completes "the two digits …", such as "differ by 1".
    pub fn pair_predicate(&self) -> Option<String> {
        let op = match self {
            Self::Edge(edge) => return Some(edge.kind.predicate()),
            Self::Negative(negative) => return negative.pair_predicate(),
            Self::Neighbours(neighbours) => neighbours.op.clone(),
            Self::Relation(relation) => relation.op.clone(),
            Self::Clones(_) => PairOp::Equal,
            Self::Outside(_) => PairOp::Less,
            Self::Corner(Corner { kind: CornerKind::Battenburg, .. }) => PairOp::ParityDiffers,
            Self::Corner(Corner { kind: CornerKind::Mathrax(mathrax), .. }) => match *mathrax {
                Mathrax::Sum(sum) => PairOp::Sum(sum),
                Mathrax::Difference(gap) => PairOp::Difference(gap),
                Mathrax::Quotient(ratio) => PairOp::Ratio(ratio),
                Mathrax::Product(product) => return Some(EdgeKind::Product(product).predicate()),
                Mathrax::Even | Mathrax::Odd => return None,
            },
            Self::Line(line) => match line.kind {
                LineKind::Thermo => PairOp::Less,
                LineKind::SlowThermo => PairOp::LessEqual,
                LineKind::Whisper(gap) => PairOp::DifferenceAtLeast(gap),
                LineKind::Parity => PairOp::ParityDiffers,
                LineKind::Palindrome => PairOp::Equal,
                LineKind::Entropic(_) => return Some("come from different groups".into()),
                LineKind::Modular(modulus) => {
                    return Some(format!("leave different remainders when divided by {modulus}"));
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(op.predicate())
    }
}
