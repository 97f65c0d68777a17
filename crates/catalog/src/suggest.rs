/// A sentence to append to a message, naming the candidate closest to a mistyped word, or nothing.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> String {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let allowed = length.div_ceil(3).min(4);
    let close = candidates.into_iter().filter_map(|candidate| {
        let lowered = candidate.as_ref().to_lowercase();
        // Skipping by length first keeps a huge word from costing quadratic time.
        let comparable = lowered.chars().count().abs_diff(length) <= allowed && length <= 256;
        let distance = comparable.then(|| strsim::osa_distance(&typed, &lowered))?;
        (distance <= allowed).then_some((distance, candidate))
    });
    close
        .min_by_key(|(distance, _)| *distance)
        .map_or_else(String::new, |(_, name)| format!("; did you mean \"{}\"?", name.as_ref()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_close_names_are_offered() {
        let names = ["distance", "chance", "Health"];
        assert_eq!(did_you_mean("distnace", names), "; did you mean \"distance\"?");
        assert_eq!(did_you_mean("health", names), "; did you mean \"Health\"?");
        assert_eq!(did_you_mean("velocity", names), "");
    }
}
