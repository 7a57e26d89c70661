//! Windows cannot replace a process, so the launcher stays as the parent of `dsh-mend`.

#![expect(unsafe_code, reason = "std has no job objects")]

use std::convert::Infallible;
use std::process::{self, Command};
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

pub fn hand_over(mut suite: Command) -> io::Result<Infallible> {
    end_children_with_this_process();
    let status = suite.status()?;
    process::exit(status.code().unwrap_or(super::COULD_NOT_RUN))
}

/// Whoever ends the launcher means to end the command. Where jobs are forbidden, it runs without.
fn end_children_with_this_process() {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    // SAFETY: `limits` is of the class and the size given, and each call rejects a null job.
    // The handle stays open on purpose: Windows closes it when this process ends.
    unsafe {
        let job = CreateJobObjectW(ptr::null(), ptr::null());
        SetInformationJobObject(
            job,
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        );
        AssignProcessToJobObject(job, GetCurrentProcess());
    }
}
