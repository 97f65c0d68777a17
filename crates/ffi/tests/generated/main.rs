//! The committed files that follow from the crate: the C header, and what C# imports of it.

mod csharp;

use std::path::Path;

#[test]
fn the_header_and_the_csharp_imports_are_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    let header = String::from_utf8(header).unwrap();

    for (file, generated) in [
        ("../../bindings/csharp/Runtime/Enums.cs", csharp::enums(&header)),
        ("../../bindings/csharp/Runtime/Interop/Native.cs", csharp::imports(&header)),
        ("include/gatewright.h", header),
    ] {
        if std::env::var_os("GATEWRIGHT_REWRITE_DOCS").is_some() {
            std::fs::write(root.join(file), &generated).unwrap();
        }
        assert!(
            std::fs::read_to_string(root.join(file)).unwrap() == generated,
            "{file} is out of date: run this test with GATEWRIGHT_REWRITE_DOCS=1"
        );
    }
}
