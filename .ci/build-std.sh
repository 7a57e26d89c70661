# shellcheck shell=bash
# Source this to build for other systems with `cargo -Zbuild-std`, where rustup cannot add a target.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/dsh-mend
rust=$(rustc --version | cut -d' ' -f2)
mkdir -p "$cache"
[ -d "$cache/rust-src-$rust" ] || micromamba create -q -y -p "$cache/rust-src-$rust" -c conda-forge "rust-src=$rust"
export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$cache/rust-src-$rust/lib/rustlib/src/rust/library
