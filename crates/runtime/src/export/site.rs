use std::fmt;

/// Where in a machine, sequence, watcher or checklist a list of rows or an action stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// The path of the state, the name of the trigger or entry, or nothing for the whole.
    pub state: String,
    /// The part of that state, trigger or entry.
    pub part: Part,
    /// An action of that part, as an index for each level of groups. As the site of a list of
    /// rows, it means the action's gate.
    pub action: Vec<usize>,
}

/// A part of a state, sequence, trigger or entry.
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
    /// A sequence's enable list.
    Enable,
    /// A sequence's disable list.
    Disable,
    /// A sequence's clean-up actions.
    CleanUp,
    /// A trigger's start list.
    Start,
    /// A trigger's events.
    Events,
    /// A trigger's end list.
    End,
    /// The list of a watcher, or of a checklist's entry.
    When,
    /// Its response to a list that passes.
    Then,
    /// Its response to a list that fails.
    Else,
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
            (name, Part::Start | Part::Events | Part::End) => write!(f, "trigger \"{name}\", ")?,
            (name, Part::When | Part::Then | Part::Else) => write!(f, "entry \"{name}\", ")?,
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
            Part::Enable => f.write_str("enable"),
            Part::Disable => f.write_str("disable"),
            Part::CleanUp => f.write_str("clean-up"),
            Part::Start => f.write_str("start"),
            Part::Events => f.write_str("events"),
            Part::End => f.write_str("end"),
            Part::When => f.write_str("conditions"),
            Part::Then => f.write_str("then"),
            Part::Else => f.write_str("else"),
        }?;
        let numbers: Vec<_> = self.action.iter().map(|index| (index + 1).to_string()).collect();
        if numbers.is_empty() { Ok(()) } else { write!(f, ", action {}", numbers.join(".")) }
    }
}
