use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let thread = std::thread::Builder::new().stack_size(rstat::STACK_SIZE).spawn(rstat::shell::main);
    thread.ok().and_then(|thread| thread.join().ok()).map_or(ExitCode::FAILURE, ExitCode::from)
}
