/// A scan allocates on every thread at once, which the allocators of glibc and musl are slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    dsh_mend::main()
}
