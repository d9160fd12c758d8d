//! The machine's cores and memory. Each is looked up once and cached.

use std::sync::OnceLock;

pub(super) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

pub(super) fn default_memory_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| installed_memory().min(address_space()) / 2)
}

/// Caps `bytes` at three quarters of `ulimit -v`, past which an allocation would abort the process.
pub(super) fn within_address_space(bytes: u64) -> u64 {
    static SPACE: OnceLock<u64> = OnceLock::new();
    bytes.min(*SPACE.get_or_init(address_space) / 4 * 3)
}

#[cfg(feature = "system")]
fn installed_memory() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let container = system.cgroup_limits();
    // Slurm and systemd limit the process's own control group, not the root one.
    let own = sysinfo::get_current_pid().ok().and_then(|pid| {
        let only = sysinfo::ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(only, false, sysinfo::ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    let groups = container.into_iter().chain(own).map(|limits| limits.total_memory);
    let known = groups.chain([system.total_memory()]);
    known.filter(|&bytes| bytes > 0).min().unwrap_or(u64::MAX)
}

#[cfg(not(feature = "system"))]
fn installed_memory() -> u64 {
    u64::MAX
}

#[cfg(all(feature = "system", target_os = "linux"))]
fn address_space() -> u64 {
    use rustix::process::{Resource, getrlimit};
    let caps = [Resource::As, Resource::Data].into_iter().filter_map(|cap| getrlimit(cap).current);
    caps.min().unwrap_or(usize::MAX as u64)
}

#[cfg(not(all(feature = "system", target_os = "linux")))]
fn address_space() -> u64 {
    usize::MAX as u64
}
