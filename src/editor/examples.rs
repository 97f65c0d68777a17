//! The example projects that the welcome page offers.

pub struct Example {
    pub name: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

pub const EXAMPLES: &[Example] = &[
    Example {
        name: "Can attack",
        about: "One list, one guard, one player",
        text: include_str!("../../projects/can-attack.ron"),
    },
    Example {
        name: "Guard senses",
        about: "View cones, a wall, parameters and a set of guards",
        text: include_str!("../../projects/guard-senses.ron"),
    },
    Example {
        name: "Stealth guard",
        about: "Three guards patrol, chase and search with one machine",
        text: include_str!("../../projects/stealth-guard.ron"),
    },
    Example {
        name: "Three-phase boss",
        about: "Nested phases, history, a weighted choice and minions",
        text: include_str!("../../projects/boss.ron"),
    },
    Example {
        name: "Companions and orcs",
        about: "Regions, one Melee machine for all, picking foes and scoring plans",
        text: include_str!("../../projects/companion.ron"),
    },
    Example {
        name: "Quest",
        about: "Two of three objectives, a bonus, a formula and a time limit",
        text: include_str!("../../projects/quest.ron"),
    },
    Example {
        name: "Trap room",
        about: "A sequence shuts the doors and sends in waves",
        text: include_str!("../../projects/trap-room.ron"),
    },
    Example {
        name: "Tutorial",
        about: "A checklist of lessons, and watchers that count and hint",
        text: include_str!("../../projects/tutorial.ron"),
    },
    Example {
        name: "Shield and parry",
        about: "Damage profiles, a hit box, a healing zone and a jump pad",
        text: include_str!("../../projects/shield-parry.ron"),
    },
    Example {
        name: "Rigidbody Speed",
        about: "A component and two kinds of the project's own",
        text: include_str!("../../projects/rigidbody-speed.ron"),
    },
];

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use gatewright_model::Project;

    use super::*;

    #[test]
    fn every_example_is_formatted_and_has_no_problems() {
        for example in EXAMPLES {
            let project = Project::from_ron(example.text).unwrap();
            let catalog = Arc::new(project.catalog());
            assert_eq!(
                gatewright_compiler::compile(&project, &catalog).all_problems(),
                [],
                "{}",
                example.name
            );
            assert_eq!(gatewright_sim::impossible_mocks(&project, &catalog), []);
            assert_eq!(project.to_ron(&catalog), example.text.replace("\r\n", "\n"));
        }
    }
}
