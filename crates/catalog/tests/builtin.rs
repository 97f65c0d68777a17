use gatewright_catalog::{Catalog, Pack, builtin_packs};

#[test]
fn each_builtin_pack_is_faultless_with_only_what_it_needs() {
    for pack in builtin_packs() {
        let catalog = Catalog::new([pack.name.as_str()], []);
        let problems: Vec<_> = catalog.problems().iter().map(ToString::to_string).collect();
        assert_eq!(problems, Vec::<String>::new(), "in {}", pack.name);
    }
    assert_eq!(Catalog::builtin().problems(), []);
}

#[test]
fn a_pack_reads_back_as_it_was_written() {
    for pack in builtin_packs() {
        assert_eq!(Pack::from_ron(&pack.to_ron()).as_ref(), Ok(pack));
    }
}
