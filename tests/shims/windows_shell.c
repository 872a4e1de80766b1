// Stands in for Explorer and for the user at a console, under Wine. It exits with the command's status.
//
//   windows_shell click COMMAND    runs COMMAND in a console of its own, as a double click does
//   windows_shell break COMMAND    runs COMMAND in this console, and presses Ctrl-Break once a file `go` exists
//   windows_shell close COMMAND    the same, but closes the console
//
// Wine 8 sends neither event, so this delivers them as Windows does: on a new thread that starts in CtrlRoutine.
// After a close, Windows ends the process as soon as that thread returns.

#include <stdint.h>
#include <string.h>
#include <windows.h>

enum { SHIM_FAILED = 125 };

int main(int count, char **words) {
    if (count != 3) return SHIM_FAILED;
    int click = !strcmp(words[1], "click"), close = !strcmp(words[1], "close");
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    DWORD flags = click ? CREATE_NEW_CONSOLE : 0, status;
    if (!CreateProcessA(NULL, words[2], NULL, NULL, !click, flags, NULL, NULL, &startup, &child)) return SHIM_FAILED;
    if (!click) {
        while (GetFileAttributesA("go") == INVALID_FILE_ATTRIBUTES) {
            if (WaitForSingleObject(child.hProcess, 100) == WAIT_OBJECT_0) return SHIM_FAILED;
        }
        void *routine = GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
        void *event = (void *)(intptr_t)(close ? CTRL_CLOSE_EVENT : CTRL_BREAK_EVENT);
        HANDLE thread = routine ? CreateRemoteThread(child.hProcess, NULL, 0, routine, event, 0, NULL) : NULL;
        if (!thread) return SHIM_FAILED;
        WaitForSingleObject(thread, INFINITE);
        if (close) TerminateProcess(child.hProcess, 0);
    }
    WaitForSingleObject(child.hProcess, INFINITE);
    return GetExitCodeProcess(child.hProcess, &status) ? (int)status : SHIM_FAILED;
}
