mod allocator;

fn main() -> std::process::ExitCode {
    dsh_mend::main(Some("validate"))
}
