//! The live link, to a stand-in for the editor on a free port of the loopback address.

use std::net::TcpListener;
use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use gatewright_bevy::runtime::link::protocol::{self, Command};
use gatewright_bevy::*;

use crate::rig::*;

#[derive(Resource, Default)]
struct Frames(u32);

#[track_caller]
fn wait_until(app: &mut App, mut is_so: impl FnMut(&mut App) -> bool) {
    let has_come = (0..30_000).any(|_| {
        std::thread::sleep(Duration::from_millis(2));
        is_so(app)
    });
    assert!(has_come, "waited in vain");
}

#[test]
fn an_editor_pauses_the_game_and_gives_it_another_export() {
    let desk = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = LinkAddress::local(desk.local_addr().unwrap().port());
    let mut app = running(&door("Shut"));
    let count = |mut frames: ResMut<Frames>| frames.0 += 1;
    app.init_resource::<Frames>().add_systems(Update, count.run_if(not(logic_is_paused)));
    app.spawn(Machines::new(["Door"]));
    // No export has been bound yet.
    app.logic().link("Hall", address.clone()).unwrap();
    assert_eq!(app.ticks(3), [entered("Open")]);

    let (editor, _) = desk.accept().unwrap();
    protocol::greet_game(&editor, &address).unwrap();
    for command in [Command::Export(export(&door("Locked"))), Command::Pause] {
        protocol::message(&command).unwrap().write_to(&mut &editor).unwrap();
    }
    wait_until(&mut app, |app| app.logic().is_paused());
    assert_eq!((app.ticks(20), app.world().resource::<Frames>().0), (vec![], 3));

    drop(editor);
    wait_until(&mut app, |app| app.logic().link_state() == LinkState::Dialing);
    assert_eq!(app.ticks(7), []);
    assert_eq!(app.ticks(1), [exited("Open"), entered("Locked")]);
}
