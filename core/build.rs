//! Lets the suites that need public test data show as skipped where it is not at hand.

fn main() {
    println!("cargo::rerun-if-env-changed=BABALINT_CORPUS");
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    if std::env::var_os("BABALINT_CORPUS").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=corpus");
    }
}
