//! The system calls that have no safe wrapper.
#![allow(unsafe_code)]

use std::{
    io, mem,
    os::{
        fd::{OwnedFd, RawFd},
        unix::process::{CommandExt, ExitStatusExt},
    },
    process::{Command, ExitStatus},
    time::Duration,
};

use nix::{
    errno::Errno,
    sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit},
    unistd::{Pid, setsid},
};

use super::meter::Usage;

/// Makes the process the leader of a new session, so that it can be killed with all that it
/// starts. It gets `stack` bytes of stack if the system allows, and `extra` as files 3 and 4.
/// It is confined by Landlock's `ruleset`, if there is one.
#[cfg_attr(target_os = "macos", expect(unused_variables, reason = "macOS has no ruleset"))]
pub fn prepare(
    command: &mut Command,
    stack: Option<u64>,
    extra: Option<[RawFd; 2]>,
    ruleset: Option<OwnedFd>,
) {
    let in_child = move || {
        setsid()?;
        #[cfg(target_os = "linux")]
        {
            nix::sys::prctl::set_pdeathsig(nix::sys::signal::SIGKILL)?;
            // One touched byte would make a whole huge page resident.
            _ = nix::sys::prctl::set_thp_disable(true);
            ruleset.as_ref().map(confine).transpose()?;
        }
        // No core dumps. Where Linux pipes them to a program, only a limit of 1 turns them off.
        let core = libc::rlim_t::from(cfg!(target_os = "linux"));
        setrlimit(Resource::RLIMIT_CORE, core, core)
            .or_else(|_| setrlimit(Resource::RLIMIT_CORE, 0, 0))?;
        if let Some(stack) = stack {
            let (_, most) = getrlimit(Resource::RLIMIT_STACK)?;
            _ = setrlimit(Resource::RLIMIT_STACK, stack.min(most), most);
        }
        if let Some(extra) = extra {
            // SAFETY: these calls take no pointers. Copying both first keeps either from being
            // overwritten where it is already 3 or 4.
            let copies = extra.map(|file| unsafe { libc::fcntl(file, libc::F_DUPFD_CLOEXEC, 5) });
            for (copy, number) in copies.into_iter().zip(3..) {
                // SAFETY: as above.
                Errno::result(unsafe { libc::dup2(copy, number) })?;
            }
        }
        Ok(())
    };
    // SAFETY: between fork and exec the closure makes only system calls, and does not allocate.
    unsafe { command.pre_exec(in_child) };
}

#[cfg(target_os = "linux")]
fn confine(ruleset: &OwnedFd) -> nix::Result<()> {
    nix::sys::prctl::set_no_new_privs()?;
    let no_root = (libc::SECBIT_NOROOT | libc::SECBIT_NOROOT_LOCKED) as libc::c_ulong;
    // SAFETY: these calls take no pointers.
    Errno::result(unsafe {
        // Root's powers would get round Landlock. Anyone else has none, and for her this fails.
        libc::prctl(libc::PR_SET_SECUREBITS, no_root);
        // A file that the user's shell left open would get round it too.
        libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, libc::CLOSE_RANGE_CLOEXEC);
        libc::syscall(libc::SYS_landlock_restrict_self, std::os::fd::AsRawFd::as_raw_fd(ruleset), 0)
    })
    .map(drop)
}

/// If the child has ended, its status and its usage. A peak memory of 0 means unknown.
pub fn try_reap(child: Pid) -> io::Result<Option<(ExitStatus, Usage)>> {
    // SAFETY: `rusage` holds only integers, and both pointers are to live locals.
    let (reaped, status, usage) = unsafe {
        let (mut status, mut usage) = (0, mem::zeroed::<libc::rusage>());
        (libc::wait4(child.as_raw(), &mut status, libc::WNOHANG, &mut usage), status, usage)
    };
    if Errno::result(reaped)? == 0 {
        return Ok(None);
    }
    // A child began as a copy of this process, so a peak as low as ours may be just that copy.
    let is_its_own = usage.ru_maxrss > getrusage(UsageWho::RUSAGE_SELF)?.max_rss() * 5 / 4;
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let peak_memory = if is_its_own { usage.ru_maxrss as u64 * unit } else { 0 };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let processor_time = duration(usage.ru_utime) + duration(usage.ru_stime);
    Ok(Some((ExitStatus::from_raw(status), Usage { processor_time, peak_memory })))
}

/// The most memory that any live process of a group has had, in bytes.
#[cfg(target_os = "macos")]
pub fn peak_memory_of_group(group: Pid) -> u64 {
    let mut members = [0; 256];
    let size = mem::size_of_val(&members) as libc::c_int;
    // SAFETY: the call writes at most `size` bytes.
    unsafe { libc::proc_listpgrppids(group.as_raw(), members.as_mut_ptr().cast(), size) };
    let peak = |member: libc::pid_t| {
        // SAFETY: the structure holds only integers, and is the one that this version fills.
        unsafe {
            let mut info = mem::zeroed::<libc::rusage_info_v4>();
            libc::proc_pid_rusage(member, libc::RUSAGE_INFO_V4, (&raw mut info).cast());
            info.ri_lifetime_max_phys_footprint
        }
    };
    members.into_iter().filter(|&member| member != 0).map(peak).max().unwrap_or(0)
}
