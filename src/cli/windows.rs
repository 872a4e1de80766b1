//! The Windows console: leaving it after a double click, and stopping cleanly when it closes. All of the program's
//! `unsafe` Win32 calls are here.
//!
//! kanto.exe is a console program, so that a shell waits for a command and sees its output and status. The cost is
//! that a double click opens a console, which the game then releases. From Windows 11 24H2 the manifest
//! (`assets/kanto.manifest`) prevents that console from opening at all.

#![allow(unsafe_code)]

use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use windows_sys::Win32::System::Console::{
    CTRL_BREAK_EVENT, CTRL_C_EVENT, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};
use windows_sys::core::{BOOL, w};

/// Closes the console if no other process uses it, which means that Windows opened it for this program.
pub(crate) fn release_own_console() {
    let mut processes = [0; 2];
    // SAFETY: the length is the buffer's.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) } != 1 {
        return;
    }
    let streams = [
        (STD_INPUT_HANDLE, io::stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    // FreeConsole closes the console's handles but leaves their values in place. A file opened later could reuse
    // one, and the log would be written into it. Streams that were redirected stay as they are.
    for (stream, _) in streams.into_iter().filter(|&(_, is_console)| is_console) {
        // SAFETY: null is a valid standard handle, and Rust discards what is written to it.
        unsafe { SetStdHandle(stream, null_mut()) };
    }
    // SAFETY: no handle to the console is in use any more.
    unsafe { FreeConsole() };
}

/// Shows an error in a dialog if stderr is missing, or is a console that will close with the program.
pub(crate) fn show_if_unread(message: &str) {
    release_own_console();
    if io::stderr().as_raw_handle().is_null() {
        let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
        // SAFETY: both strings end in a null and outlive the call.
        unsafe {
            MessageBoxW(null_mut(), text.as_ptr(), w!("Kantō: error"), MB_ICONERROR | MB_SETFOREGROUND)
        };
    }
}

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A flag that Ctrl-C, Ctrl-Break or closing the console will set.
pub(crate) fn interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    // SAFETY: the handler has the required signature, and uses only a static.
    if unsafe { SetConsoleCtrlHandler(Some(on_console_event), true.into()) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(Arc::clone(&INTERRUPTED))
}

/// Windows calls this on a new thread. Returning false ends the process.
extern "system" fn on_console_event(event: u32) -> BOOL {
    let is_repeat = INTERRUPTED.swap(true, Ordering::Relaxed);
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return (!is_repeat).into();
    }
    // The console is closing. Windows ends the process when this returns, or after 5 s, so wait here while the
    // main thread finishes the replay and exits.
    loop {
        std::thread::park();
    }
}
