//! The `ninefold` program.

use std::process::ExitCode;

/// Setting up a small puzzle is mostly allocation, which this does in half the time of the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Windows' shells leave wildcards to the program.
    let code = ninefold_cli::run(wild::args_os());
    // A shell abandons its script only if the child dies of the signal.
    #[cfg(unix)]
    if code == ninefold_cli::INTERRUPTED {
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    }
    ExitCode::from(code)
}
