package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.Kernel32.KERNEL32;
import static dev.deskhand.drivers.windows.bindings.Shell32.SHELL32;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.InstalledApplications;
import dev.deskhand.drivers.common.LoginLauncher;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.windows.bindings.Kernel32.KernelHandle;
import dev.deskhand.drivers.windows.bindings.Shell32;
import dev.deskhand.drivers.windows.bindings.Shell32.ShellExecuteInfo;
import dev.deskhand.drivers.windows.bindings.User32;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Starts what the Start menu has a shortcut to. The program is the user's, so it outlives Deskhand. */
record StartMenuLauncher(Environment environment, NativeThreads threads) implements LoginLauncher {
    /** Windows 11 lists these without shortcuts. */
    private static final Map<String, String> BUILT_IN = Map.ofEntries(
            Map.entry("notepad", "notepad.exe"),
            Map.entry("calculator", "calc.exe"),
            Map.entry("paint", "mspaint.exe"),
            Map.entry("file explorer", "explorer.exe"),
            Map.entry("explorer", "explorer.exe"));

    @Override
    public Started application(String name, Deadline deadline) {
        String file = Optional.ofNullable(BUILT_IN.get(name.strip().toLowerCase(Locale.ROOT)))
                .orElseGet(() -> shortcut(name));
        long pid = threads.call(deadline, "starting " + Texts.quote(name), () -> execute(file));
        Optional<ProcessHandle> started = pid == 0 ? Optional.empty() : ProcessHandle.of(pid);
        CompletableFuture<?> ended = started.isPresent() ? started.get().onExit() : completedFuture(true);
        return new Started(pid, ended.thenApply(_ -> new Exit(0)));
    }

    private String shortcut(String name) {
        Optional<String> usual = environment.get("SystemDrive").map(drive -> drive + "\\ProgramData");
        Optional<String> shared = environment.get("ProgramData").or(() -> usual);
        List<Path> menus = Stream.of(environment.get("APPDATA"), shared)
                .flatMap(Optional::stream)
                .map(folder -> Path.of(folder, "Microsoft", "Windows", "Start Menu", "Programs"))
                .toList();
        return InstalledApplications.find(name, menus, ".lnk").toString();
    }

    /** The process id; 0 if a running program took the request. */
    private long execute(String file) {
        int mask = Shell32.SEE_MASK_NOCLOSEPROCESS | Shell32.SEE_MASK_NOASYNC | Shell32.SEE_MASK_FLAG_NO_UI;
        // The folder is searched first for a bare name, so it must not be a project's.
        String folder = new UserFolders(environment).user().toString();
        var info = NativeRef.to(new ShellExecuteInfo(mask, file, folder, User32.SW_SHOWNORMAL));
        if (!SHELL32.ShellExecuteExW(info)) {
            throw new Failure(
                    Code.LAUNCH_FAILED,
                    "Windows could not start " + file + " (error " + info.get().hInstApp() + ")",
                    "reinstall the application");
        }
        KernelHandle process = info.get().hProcess();
        if (process.isNull()) {
            return 0;
        }
        long pid = Integer.toUnsignedLong(KERNEL32.GetProcessId(process));
        KERNEL32.CloseHandle(process);
        return pid;
    }
}
