//! dsh takes a semaphore that is named after the path of the would-be lock file.

#![expect(unsafe_code, reason = "std has no named semaphores")]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;

use sha2::{Digest, Sha256};
use windows_sys::Win32::Foundation::WAIT_OBJECT_0;
use windows_sys::Win32::System::Threading::{
    CreateSemaphoreW, ReleaseSemaphore, WaitForSingleObject,
};

use super::Held;

pub struct SessionLock(OwnedHandle);

pub fn take(lock: &Path) -> Result<Option<SessionLock>, Held> {
    let digest = hex::encode(Sha256::digest(lock.to_string_lossy().to_lowercase()));
    let name: Vec<u16> = format!("Local\\dsh-session-lock-{digest}\0")
        .encode_utf16()
        .collect();
    // SAFETY: `name` ends in a NUL, and the handle is checked before it gets its one owner.
    unsafe {
        let handle = CreateSemaphoreW(std::ptr::null(), 1, 1, name.as_ptr());
        // It exists and is not ours to open: an elevated dsh has it.
        if handle.is_null() {
            return Err(Held);
        }
        let semaphore = OwnedHandle::from_raw_handle(handle);
        if WaitForSingleObject(handle, 0) == WAIT_OBJECT_0 {
            Ok(Some(SessionLock(semaphore)))
        } else {
            Err(Held)
        }
    }
}

impl Drop for SessionLock {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and we took the count that we give back.
        unsafe { ReleaseSemaphore(self.0.as_raw_handle(), 1, std::ptr::null_mut()) };
    }
}

/// How many locks we can hold.
pub fn most_held() -> usize {
    usize::MAX
}
