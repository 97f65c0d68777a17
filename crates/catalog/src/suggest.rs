//! Finds the name that a mistyped word was meant to be.

use std::sync::OnceLock;

use indexmap::IndexSet;

/// A longer word gets no suggestion, as comparing it takes quadratic time.
const LONGEST_WORD: usize = 256;

/// A sentence to append to a message, naming the candidate closest to a mistyped word, or nothing.
/// To ask about many words, keep a [`NameIndex`].
pub fn did_you_mean<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> String {
    NameIndex::new(candidates).did_you_mean(typed)
}

/// Names, arranged so that finding the closest to a word need not look at them all.
#[derive(Debug, Default)]
pub struct NameIndex {
    names: IndexSet<String>,
    /// A tree of their letters in lower case, each node before those below it. The first is the root.
    tree: OnceLock<Vec<Node>>,
}

#[derive(Debug, Default)]
struct Node {
    letter: char,
    /// How many letters lead to it, with its own.
    depth: usize,
    /// The index of the first node that is not below it.
    end: usize,
    /// The index of the first name that ends here.
    name: Option<usize>,
}

impl NameIndex {
    pub fn new<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Self {
        let names = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
        Self { names, tree: OnceLock::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// See [`did_you_mean`].
    pub fn did_you_mean(&self, typed: &str) -> String {
        self.closest(typed).map_or_else(String::new, |name| format!("; did you mean \"{name}\"?"))
    }

    /// The first of the names that are the fewest slips away from the word, unless those are many.
    /// A slip adds, drops or changes a letter, or swaps two. Case does not count.
    pub fn closest(&self, typed: &str) -> Option<&str> {
        let typed = letters(typed);
        let allowed = (typed.len() <= LONGEST_WORD).then(|| typed.len().div_ceil(3).min(4))?;
        let index = (0..=allowed).find_map(|slips| self.first_within(&typed, slips))?;
        Some(&self.names[index])
    }

    /// Names that start alike share the work for that start, and are skipped together if it is
    /// already too far off.
    fn first_within(&self, typed: &[char], slips: usize) -> Option<usize> {
        let tree = self.tree.get_or_init(|| tree_of(&self.names));
        let (mut distances, mut found) = (Distances::to(typed), None);
        let mut at = 0;
        while let Some(node) = tree.get(at) {
            if node.depth > 0 && distances.spell(node) > slips {
                at = node.end;
                continue;
            }
            if distances.whole() <= slips {
                found = found.into_iter().chain(node.name).min();
            }
            at += 1;
        }
        found
    }
}

fn tree_of(names: &IndexSet<String>) -> Vec<Node> {
    let mut sorted: Vec<_> = names.iter().map(|name| letters(name)).zip(0..).collect();
    sorted.sort_unstable();
    // The way holds the indices of the nodes that lead to the latest name.
    let (mut tree, mut way) = (vec![Node::default()], vec![0]);
    for (name, index) in sorted {
        let on_way = way[1..].iter().zip(&name);
        let shared = on_way.take_while(|(node, letter)| tree[**node].letter == **letter).count();
        way.truncate(shared + 1);
        for &letter in &name[shared..] {
            tree.push(Node { letter, depth: way.len(), ..Node::default() });
            way.push(tree.len() - 1);
        }
        tree[way[name.len()]].name.get_or_insert(index);
        let end = tree.len();
        way.iter().for_each(|node| tree[*node].end = end);
    }
    tree
}

fn letters(word: &str) -> Vec<char> {
    word.to_lowercase().chars().collect()
}

/// The table of the optimal string alignment distance between a typed word and a name.
struct Distances<'a> {
    typed: &'a [char],
    /// The letters of the name that the table has rows for.
    spelt: Vec<char>,
    /// A row for each start of `spelt`, with a cell for each start of `typed`.
    cells: Vec<usize>,
}

impl<'a> Distances<'a> {
    fn to(typed: &'a [char]) -> Self {
        Self { typed, spelt: Vec::new(), cells: (0..=typed.len()).collect() }
    }

    fn whole(&self) -> usize {
        self.cells[self.cells.len() - 1]
    }

    /// Makes the node's row the last one, and returns the least distance in that.
    fn spell(&mut self, node: &Node) -> usize {
        let Self { typed, spelt, cells } = self;
        let (width, row) = (typed.len() + 1, node.depth);
        spelt.truncate(row - 1);
        spelt.push(node.letter);
        cells.truncate(row * width);
        let mut least = row;
        cells.push(row);
        for column in 1..width {
            let (at, letter) = (cells.len(), typed[column - 1]);
            let changed = cells[at - width - 1] + usize::from(letter != spelt[row - 1]);
            let mut distance = changed.min(cells[at - 1] + 1).min(cells[at - width] + 1);
            let can_swap = row > 1 && column > 1;
            if can_swap && letter == spelt[row - 2] && typed[column - 2] == spelt[row - 1] {
                distance = distance.min(cells[at - 2 * width - 2] + 1);
            }
            cells.push(distance);
            least = least.min(distance);
        }
        least
    }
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

    #[test]
    fn the_index_finds_what_comparing_with_every_name_finds() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut word = || -> String {
            (0..rng.usize(..13)).map(|_| ['a', 'b', 'B', 'c', 'é'][rng.usize(..5)]).collect()
        };
        let mut suggested = 0;
        for count in 0..60 {
            let names: Vec<_> = (0..count).map(|_| word()).collect();
            let index = NameIndex::new(&names);
            for typed in (0..30).map(|_| word()) {
                let distance = |name: &&String| {
                    strsim::osa_distance(&typed.to_lowercase(), &name.to_lowercase())
                };
                let allowed = typed.chars().count().div_ceil(3);
                let closest =
                    names.iter().min_by_key(distance).filter(|it| distance(it) <= allowed);
                assert_eq!(index.closest(&typed), closest.map(String::as_str), "{typed} {names:?}");
                suggested += usize::from(closest.is_some());
            }
        }
        assert!(suggested > 500, "{suggested}");
    }
}
