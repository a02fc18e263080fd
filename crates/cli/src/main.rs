fn main() -> std::process::ExitCode {
    trigc::main()
}
