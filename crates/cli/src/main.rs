// A compiler makes many small things, and the system's allocator took a fifth of a build's time.
#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    trigc::main()
}
