//! A project with a zone and a creature that takes hits.

use gatewright_model::scenario::HitStep;
use gatewright_sim::Story;

use crate::game::Game;

/// `Pad` is a box of 4 m at the origin. `Wolf` stands 5 m behind it, with its `Head` 1 m in front.
/// `Fox` stands 3 m to its right, and can do nothing but stand.
const PROJECT: &str = r#"Project(
    version: 1,
    packs: ["creatures", "engine"],
    variables: {"Open": true},
    machines: {"Main": (initial: "Only", states: {"Only": (actions: [ACTIONS])})},
    watchers: {"Alarm": (then: [(kind: "log", with: {"text": "Alarm"})])},
    zones: {"Pad": (ZONE)},
    damageables: {"Body": (BODY), "Skull": (root: Above, HEAD)},
    reactions: {"Stun": (actions: [(kind: "log", with: {"text": "Stunned"}, when: (rows: [
        (kind: "incoming_hit", with: {"check": "Amount", "compare": "Greater", "amount": 5}),
    ]))])},
    templates: {"Cub": (zones: ["Pad"], damageables: ["Body"], components: {"Area": (), STATS})},
    scenes: {"Pit": (objects: {
        "Pad": (zones: ["Pad"], components: {"Area": ()}),
        "Wolf": (position: (0, 0, -5), machines: ["Main"], watchers: ["Alarm"], damageables: ["Body"], components: {
            "Animal": (tables: {
                "states": {"Idle": {}, "Jump": {}, "Fall": {}},
                "stances": {"Default": {}, "Sneak": {}},
                "modes": {"Attack": {"abilities": ["Bite", "Claw"]}, "Damage": {}, "Dodge": {}},
            }),
            STATS
        }),
        "Head": (parent: "Wolf", position: (0, 0, -4), damageables: ["Skull"]),
        "Fox": (position: (3, 0, -5), components: {PLAIN}),
        "Hare": (position: (20, 0, 0), components: {PLAIN}),
        "Crow": (position: (30, 0, 0), components: {PLAIN, "Collider": (values: {"radius": 0.5})}),
    })},
    scenarios: {"Trial": (ticks_per_second: 10, ticks: 30, steps: [STEPS])},
)"#;

const STATS: &str = r#""Stats": (tables: {"stats": {"Health": {}}})"#;
const PLAIN: &str = r#""Animal": (tables: {"states": {"Idle": {}}, "stances": {"Default": {}}})"#;

/// A zone that takes anyone, and does nothing to speak of.
pub const WELCOME: &str = r#"activation_reaction: [(kind: "log", with: {"text": "Welcome"})]"#;
pub const IN: &str = r#"Move("Wolf", (0, 0, 0))"#;
pub const OUT: &str = r#"Move("Wolf", (0, 0, -5))"#;

/// The parts of that project that a test fills in.
#[derive(Clone, Copy, Default)]
pub struct Pit<'a> {
    pub zone: &'a str,
    /// The fields of the wolf's damageable.
    pub body: &'a str,
    /// Those of its head's.
    pub head: &'a str,
    /// What the wolf does, from tick 1 on.
    pub actions: &'a str,
    pub steps: &'a str,
}

impl Pit<'_> {
    pub fn unchecked(self) -> Game {
        let Self { zone, body, head, actions, steps } = self;
        let parts = [
            ("STATS", STATS),
            ("PLAIN", PLAIN),
            ("ZONE", zone),
            ("BODY", body),
            ("HEAD", head),
            ("ACTIONS", actions),
            ("STEPS", steps),
        ];
        Game::of_text(&parts.iter().fold(PROJECT.to_owned(), |text, (at, it)| text.replace(at, it)))
    }

    #[track_caller]
    pub fn game(self) -> Game {
        self.unchecked().without_errors()
    }
}

#[track_caller]
pub fn with_zone(zone: &str) -> Game {
    Pit { zone, ..Pit::default() }.game()
}

/// A hit of 10 from the fox.
pub fn blow(part: &str) -> HitStep {
    HitStep { part: part.into(), attacker: "Fox".into(), ..HitStep::default() }
}

impl Game {
    pub fn hit(&mut self, hit: &HitStep) -> &mut Self {
        self.events.extend(self.play.hit(hit));
        self
    }

    pub fn health(&self) -> f32 {
        let health =
            &self.play.scene().objects["Wolf"].components["Stats"].tables["stats"]["Health"];
        health.get("value").and_then(|it| it.as_number()).unwrap_or(100.0)
    }

    /// A property of the wolf's Animal, or nothing if that was never set.
    pub fn animal(&self, property: &str) -> String {
        let values = &self.play.scene().objects["Wolf"].components["Animal"].values;
        values.get(property).map(ToString::to_string).unwrap_or_default()
    }

    pub fn story(&self) -> &Story {
        self.play.stories().next_back().expect("a story")
    }

    /// The lines of the latest story, each as `verdict label: detail`.
    pub fn lines(&self) -> Vec<String> {
        let lines = self.story().lines.iter();
        lines.map(|it| format!("{:?} {}: {}", it.verdict, it.label, it.detail)).collect()
    }
}
