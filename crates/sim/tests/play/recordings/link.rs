//! A game that has dialled a stand-in for the editor, on a free port of the loopback address.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use gatewright_runtime::Value;
use gatewright_runtime::link::protocol::{self, Breakpoint, Command, GreetingError, Report};
use gatewright_runtime::link::{AddressError, LinkAddress, LinkState};
use gatewright_runtime::record::format::VariableName;
use gatewright_runtime::record::frame::{FrameReader, Kind};
use gatewright_runtime::record::reel::{Assembler, Reel};

use super::yard::{Game, bell, bind, project, wait_until};
use super::{entries, export_of};

struct Desk(TcpListener);

impl Desk {
    fn new() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").expect("a free port"))
    }

    fn address(&self, secret: &str) -> LinkAddress {
        let socket = self.0.local_addr().expect("it is bound");
        LinkAddress::new(&socket.to_string(), secret).expect("it is loopback")
    }

    fn accept(&self) -> TcpStream {
        self.0.accept().expect("the game dials").0
    }

    fn answer(&self, game: &Game) -> Editor {
        let stream = self.accept();
        protocol::greet_game(&stream, &self.address("")).expect("it greets");
        let frames = FrameReader::new(stream.try_clone().expect("a second handle"));
        wait_until(|| game.logic.link_state() == LinkState::Connected);
        Editor {
            stream,
            frames,
            assembler: Assembler::default(),
            reel: Reel::default(),
            reports: Vec::new(),
        }
    }
}

/// It sends no heartbeats, so a test has a few seconds between two commands.
struct Editor {
    stream: TcpStream,
    frames: FrameReader<TcpStream>,
    assembler: Assembler,
    reel: Reel,
    reports: Vec<Report>,
}

impl Editor {
    fn send(&mut self, command: Command) {
        let frame = protocol::message(&command).expect("it is small");
        frame.write_to(&mut self.stream).expect("the game is there");
    }

    /// Returns once the game has had these, which a pause after them shows.
    fn deliver(&mut self, game: &Game, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.send(command));
        self.pause(game);
        self.send(Command::Resume);
        wait_until(|| !game.logic.is_paused());
    }

    fn pause(&mut self, game: &Game) {
        self.send(Command::Pause);
        wait_until(|| game.logic.is_paused());
    }

    fn read_until(&mut self, is_enough: impl Fn(&Self) -> bool) {
        while !is_enough(self) {
            let frame = self.frames.read().expect("a whole frame").expect("the game is there");
            if frame.kind == Kind::Message {
                self.reports.push(frame.decode().expect("a report"));
            } else if let Some(tick) = self.assembler.push(frame).expect("it is in order") {
                self.reel.push(tick);
            }
        }
    }

    fn recording_up_to(&mut self, tick: u32) -> Vec<u8> {
        self.read_until(|it| it.reel.last().is_some_and(|last| last.number() >= tick));
        let mut file = Vec::new();
        self.reel.write_to(&mut file).expect("a vector takes all");
        file
    }
}

fn dialling(desk: &Desk, secret: &str) -> Game {
    let mut game = Game::new(2);
    game.logic.link("Yard", desk.address(secret)).expect("it starts");
    game
}

fn connected() -> (Desk, Game, Editor) {
    let desk = Desk::new();
    let game = dialling(&desk, "");
    let editor = desk.answer(&game);
    (desk, game, editor)
}

#[test]
fn the_link_is_off_until_the_game_turns_it_on() {
    assert_eq!(Game::recording(1).play(3).logic.link_state(), LinkState::Off);
    let (_desk, mut game, mut editor) = connected();
    editor.pause(&game);
    game.logic.unlink();
    assert_eq!((game.logic.link_state(), game.play(3).ticks), (LinkState::Off, 3));
}

/// It only reads the texts, and opens no socket.
#[test]
fn an_address_beyond_loopback_needs_a_secret() {
    assert!(LinkAddress::default().socket().ip().is_loopback());
    for address in ["0.0.0.0:27460", "192.0.2.1:27460", "[::]:27460"] {
        assert_eq!(LinkAddress::new(address, "short"), Err(AddressError::NeedsSecret));
        let guarded = LinkAddress::new(address, "twelve chars").expect("it has a secret");
        assert!(!format!("{guarded:?}").contains("twelve"));
    }
}

#[test]
fn the_editor_gets_the_same_stream_as_a_file() {
    let (_desk, mut game, mut editor) = connected();
    game.start_recording();
    let file = game.play(38).finish();
    assert!(editor.recording_up_to(37) == file);
    assert!(matches!(&editor.reports[0], Report::Hello { name, .. } if name == "Yard"));
}

#[test]
fn a_pause_holds_the_logic_and_a_step_runs_one_tick() {
    let (_desk, mut game, mut editor) = connected();
    editor.pause(game.play(5));
    assert_eq!(game.play(10).ticks, 5);
    editor.send(Command::Step);
    wait_until(|| game.play(1).ticks > 5);
    assert_eq!(game.play(10).ticks, 6);
}

#[test]
fn a_breakpoint_pauses_after_its_tick_and_tells_both_sides() {
    let (_desk, mut game, mut editor) = connected();
    let chase = Breakpoint::Enter("Guard".into(), "Chase".into());
    editor.deliver(&game, [Command::Breakpoints(vec![chase])]);
    assert_eq!((game.play(30).ticks, game.logic.link_state()), (16, LinkState::Paused));
    editor.recording_up_to(15);
    editor.read_until(|it| it.reports.last() == Some(&Report::Paused(true)));
}

#[test]
fn the_game_takes_a_value_a_signal_and_an_export_and_records_them() {
    let (_desk, mut game, mut editor) = connected();
    let text = export_of(&project(&[("8.5", "9.5")])).to_ron().expect("a text");
    let range =
        Command::Set(VariableName::Variable("Range".into()), None, (&Value::Float(7.5)).into());
    let bell = Command::Signal((&bell(2)).into());
    editor.deliver(game.play(3), [range, bell, Command::Export(text)]);
    let export = game.logic.take_export().expect("it has come");
    game.logic.reload(&mut game.yard, bind(&export), |_, _| {});
    game.play(30);
    assert_eq!(game.entries[2..], ["3 Guard 2 Rest", "13 Guard 1 Chase", "30 Guard 1 Rest"]);
    assert_eq!(entries(&editor.recording_up_to(32)), game.entries);
}

#[test]
fn a_faulty_export_is_refused_with_its_cause() {
    let (_desk, mut game, mut editor) = connected();
    editor.send(Command::Export("Export(version: 99)".into()));
    editor.read_until(
        |it| matches!(it.reports.last(), Some(Report::Refused(why)) if why.contains("99")),
    );
    assert!(game.logic.take_export().is_none());
}

#[test]
fn a_killed_editor_leaves_no_pause_and_the_next_one_is_dialled() {
    let (desk, mut game, mut editor) = connected();
    editor.pause(game.play(5));
    drop(editor);
    wait_until(|| game.logic.link_state() == LinkState::Dialing);
    assert_eq!(game.play(15).ticks, 20);
    let mut editor = desk.answer(&game);
    game.play(12);
    assert_eq!(entries(&editor.recording_up_to(31)), ["29 Guard 1 Rest"]);
}

#[test]
fn a_stopped_editor_leaves_no_pause() {
    let (_desk, mut game, mut editor) = connected();
    editor.pause(&game);
    wait_until(|| game.play(1).ticks > 0);
}

#[test]
fn an_editor_that_does_not_read_misses_ticks_and_then_catches_up() {
    let (_desk, mut game, mut editor) = connected();
    // 32 MB that cannot be compressed are more than the game and the system will queue.
    let mut random = fastrand::Rng::with_seed(1);
    let noise = Value::from(String::from_iter((0..1 << 18).map(|_| random.alphanumeric())));
    for _ in 0..128 {
        editor.send(Command::Heartbeat);
        let mut signal = bell(0);
        signal.payload = Some(noise.clone());
        game.logic.signals_mut().send(signal);
        game.play(1);
    }
    let beat = protocol::message(&Command::Heartbeat).expect("it is small");
    let mut out = editor.stream.try_clone().expect("a second handle");
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| editor.recording_up_to(128));
        wait_until(|| {
            beat.write_to(&mut out).is_ok() && game.play(1).ticks > 0 && reader.is_finished()
        });
    });
    let kept =
        (0..128).filter(|tick| editor.reel.up_to(*tick).is_some_and(|it| it.number() == *tick));
    assert!(kept.count() < 100);
}

#[test]
fn the_game_hangs_up_on_a_damaged_message() {
    let (_desk, game, mut editor) = connected();
    editor.pause(&game);
    editor.stream.write_all(&[7; 24]).expect("the game is there");
    wait_until(|| game.logic.link_state() == LinkState::Dialing);
}

#[test]
fn an_editor_with_another_secret_gets_nothing_of_the_game() {
    let desk = Desk::new();
    let mut game = dialling(&desk, "the game's secret");
    let stream = desk.accept();
    let greeted = protocol::greet_game(&stream, &desk.address("the editor's secret"));
    assert!(matches!(greeted, Err(GreetingError::Secret)));

    // It claims a proof all the same.
    (&stream).write_all(&[0; 32]).expect("the game waits for it");
    let mut rest = Vec::new();
    game.play(3);
    (&stream).read_to_end(&mut rest).ok();
    assert_eq!((rest.len(), game.logic.link_state()), (0, LinkState::Dialing));
}

#[test]
fn a_web_page_and_a_newer_game_get_no_answer() {
    let desk = Desk::new();
    let newer = b"\x89GWLNK\r\n\x02\x00";
    for (first, cause) in [(&b"POST / HTTP/1.1\r\n"[..], "not a Gatewright"), (newer, "version 2")]
    {
        let mut peer = TcpStream::connect(desk.address("").socket()).expect("it listens");
        peer.write_all(first).expect("it is open");
        let refusal = protocol::greet_game(&desk.accept(), &desk.address("")).expect_err("no game");
        assert!(refusal.to_string().contains(cause), "{refusal}");
        assert_eq!(peer.read(&mut [0]).unwrap_or(0), 0);
    }
}
