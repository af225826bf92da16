fn main() -> std::process::ExitCode {
    lifeviewer::programs::life_gui()
}
