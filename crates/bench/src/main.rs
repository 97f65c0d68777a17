//! Times the runtime beside its peers, and prints ratios:
//! `cargo run --release -p gatewright-bench --example race`.
//!
//! Contenders take turns in one process, and have to agree on every result. With `list` or
//! `machine` as its argument it runs that half alone.

mod crowd;
mod list;
mod machine;
mod report;

fn main() -> crowd::Outcome<()> {
    let half = std::env::args().nth(1);
    if half.as_deref() != Some("machine") {
        list::race(10_000, 101)?;
    }
    if half.as_deref() != Some("list") {
        machine::race(&machine::DECIDING, 100_000, 300)?;
        println!("  An instance takes {} bytes.", size_of::<gatewright_runtime::MachineInstance>());
        machine::race(&machine::ACTING, 10_000, 300)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_contenders_agree() {
        super::list::race(500, 2).unwrap();
        super::machine::race(&super::machine::DECIDING, 500, 300).unwrap();
        super::machine::race(&super::machine::ACTING, 500, 300).unwrap();
    }
}
