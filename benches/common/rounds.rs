//! Taking turns, and the lines of a report, for all benchmarks.

/// The median of each contender's figures. They take turns, so that a busy machine slows them alike.
pub fn in_turns<C, const N: usize>(
    contenders: &mut [C; N],
    rounds: usize,
    mut figure: impl FnMut(&mut C) -> f64,
) -> [f64; N] {
    let all: Vec<_> = (0..rounds).map(|_| contenders.each_mut().map(&mut figure)).collect();
    std::array::from_fn(|contender| {
        let mut own: Vec<_> = all.iter().map(|round| round[contender]).collect();
        own.sort_by(f64::total_cmp);
        own[rounds / 2]
    })
}

pub fn report(what: &str, [base, figure]: [f64; 2], unit: &str, target: Option<f64>) {
    let ratio = figure / base;
    let verdict = match target {
        Some(most) if ratio <= most => format!("at most {most}: met"),
        Some(most) => format!("at most {most}: MISSED"),
        None => String::new(),
    };
    println!("  {what:<44} {base:>8.2} {figure:>8.2} {unit} {ratio:>6.2} times  {verdict}");
}
