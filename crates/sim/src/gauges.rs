//! The present values of a row's formulas, its score, and the scores of what it picks among.

use gatewright_compiler::Gauges;
use gatewright_runtime::export::{Expr, Quantifier, Target};
use gatewright_runtime::{Type, Value};

use crate::probes::{Lookout, Probe};

/// The most candidates of one pick that are scored.
const MOST_CANDIDATES: usize = 200;

/// What a row's [`Gauges`] show. What is random has no present value, and is left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GaugeValues {
    pub score: Option<f32>,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub object: String,
    /// None if it is filtered out, or has no score.
    pub score: Option<f32>,
    pub is_best: bool,
}

fn number(value: Option<Value>) -> Option<f32> {
    if let Value::Float(number) = value? { Some(number).filter(|it| !it.is_nan()) } else { None }
}

impl Lookout<'_> {
    /// A term's value under these targets, or none if it needs something that is missing.
    pub fn in_words(&self, term: Expr, targets: &[Target]) -> Option<String> {
        let value = self.values([Probe { targets: targets.to_vec(), term }]).pop()??;
        Some(self.preview.rounded_text(&value, 3))
    }

    pub fn read(&self, gauges: &Gauges) -> GaugeValues {
        let probe = |term: &Expr| Probe { targets: gauges.targets.clone(), term: term.clone() };
        let score = gauges.score.iter().filter(|it| !it.draws());
        let candidates = gauges.choice.as_ref().and_then(|it| self.candidates(it, &probe));
        GaugeValues {
            score: number(self.values(score.map(probe)).pop().flatten()),
            candidates: candidates.unwrap_or_default(),
        }
    }

    fn candidates(&self, choice: &Expr, probe: &dyn Fn(&Expr) -> Probe) -> Option<Vec<Candidate>> {
        let Expr::Each { quantifier, item, of, test } = choice else { return None };
        let Value::List(objects) = self.values([probe(of)]).pop()?.filter(|_| !choice.draws())?
        else {
            return None;
        };
        let name = |it: &Value| {
            if let Value::Object(it) = it { self.preview.object_name((*it)?) } else { None }
        };
        let names: Vec<_> = objects.iter().filter_map(name).take(MOST_CANDIDATES).collect();
        let score_of = |name: &&str| {
            let of = Box::new(Expr::List(Type::Object, vec![Expr::Object((*name).to_owned())]));
            probe(&Expr::Each {
                quantifier: Quantifier::Sum,
                item: item.clone(),
                of,
                test: test.clone(),
            })
        };
        let scores = self.values(names.iter().map(score_of)).into_iter().map(number);
        let mut candidates =
            Vec::from_iter(names.iter().zip(scores).map(|(name, score)| Candidate {
                object: (*name).to_owned(),
                score,
                is_best: false,
            }));
        let beats = |new: &Candidate, old: &Candidate| match quantifier {
            Quantifier::Lowest => new.score < old.score,
            _ => new.score > old.score,
        };
        let scored = candidates.iter_mut().filter(|it| it.score.is_some());
        // If only some were scored, one of the others may be better.
        if let Some(best) = scored.reduce(|old, new| if beats(new, old) { new } else { old }) {
            best.is_best = objects.len() <= MOST_CANDIDATES;
        }
        Some(candidates)
    }
}
