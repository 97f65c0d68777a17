use std::fmt;

/// Where in a machine a transition, a list of rows or an action stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// The path of the state, or nothing for the machine itself.
    pub state: String,
    /// The part of that state.
    pub part: Part,
    /// An action of that part, as an index for each level of groups. As the site of a list of
    /// rows, it means the action's gate.
    pub action: Vec<usize>,
}

/// A part of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The transition at this index. For the machine itself, one from Any State.
    Transition(usize),
    /// The entry transition at this index.
    Entry(usize),
    /// Its can-enter list.
    CanEnter,
    /// Its can-exit list.
    CanExit,
    /// Its enter actions.
    OnEnter,
    /// Its exit actions.
    OnExit,
    /// Its running actions.
    Running,
}

impl Site {
    /// The site of a whole part.
    pub fn new(state: impl Into<String>, part: Part) -> Self {
        Self { state: state.into(), part, action: Vec::new() }
    }

    /// The site of an action of this part, or of the action at this site.
    #[must_use]
    pub fn then(&self, action: usize) -> Self {
        let mut site = self.clone();
        site.action.push(action);
        site
    }
}

/// `state "Fight/Aim", transition 1, action 2`
impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.state.as_str(), self.part) {
            ("", Part::Transition(_)) => f.write_str("Any State, ")?,
            ("", _) => {}
            (state, _) => write!(f, "state \"{state}\", ")?,
        }
        match self.part {
            Part::Transition(index) => write!(f, "transition {}", index + 1),
            Part::Entry(index) => write!(f, "entry transition {}", index + 1),
            Part::CanEnter => f.write_str("can enter"),
            Part::CanExit => f.write_str("can exit"),
            Part::OnEnter => f.write_str("on enter"),
            Part::OnExit => f.write_str("on exit"),
            Part::Running => f.write_str("while active"),
        }?;
        let numbers: Vec<_> = self.action.iter().map(|index| (index + 1).to_string()).collect();
        if numbers.is_empty() { Ok(()) } else { write!(f, ", action {}", numbers.join(".")) }
    }
}
