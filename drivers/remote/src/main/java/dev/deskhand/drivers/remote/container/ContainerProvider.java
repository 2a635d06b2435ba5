package dev.deskhand.drivers.remote.container;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.session.GuestSettings;
import dev.deskhand.drivers.remote.guest.Guest;
import dev.deskhand.drivers.remote.guest.GuestProcess;
import dev.deskhand.drivers.remote.guest.GuestProcess.Completed;
import dev.deskhand.drivers.remote.guest.GuestProvider;
import dev.deskhand.drivers.remote.guest.GuestSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs a container for each session. One whose owner is gone ends itself, and any Deskhand then removes what is left. */
public final class ContainerProvider implements GuestProvider {

    private static final Duration REMOVE_LIMIT = Duration.ofSeconds(20);
    private static final String OURS = "label=" + GuestSpec.LABEL;
    private static final Pattern NO_IMAGE = Pattern.compile(
            "(?i)image not known|no such image|unable to find image|manifest unknown|pull access denied|initializing source|short-name");
    private static final Pattern GONE = Pattern.compile("(?i)no such (container|object)|no container with");

    private final ChildProcesses children;
    private final Path engine;
    private final Environment environment;
    private volatile List<String> seenUnstarted = List.of();

    public ContainerProvider(ChildProcesses children, @Nullable String chosen, Environment environment) {
        this.children = children;
        this.environment = environment;
        engine = (chosen == null ? Stream.of("podman", "docker") : Stream.of(chosen))
                .flatMap(name -> Path.of(name).isAbsolute()
                        ? Stream.of(Path.of(name))
                        : Stream.of(name, name + ".exe").flatMap(file -> environment.program(file).stream()))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.DRIVER_UNAVAILABLE,
                        (chosen == null ? "neither podman nor docker is" : chosen + " is not") + " installed",
                        "ask the user to install it, or to set container_engine"));
    }

    @Override
    public Guest start(String name, GuestSpec spec, Map<String, String> variables, Deadline deadline) {
        Guest guest = named(name);
        try {
            Completed started = call(commandLine(name, spec, variables)).finish(deadline, "starting the container");
            if (started.code() != 0) {
                throw NO_IMAGE.matcher(started.errors()).find()
                        ? spec.missingImage(started.errors())
                        : refused(started);
            }
            return guest;
        } catch (Failure failure) {
            guest.remove();
            throw failure;
        }
    }

    @Override
    public Guest named(String name) {
        return new Container(name);
    }

    @Override
    public void collect(Deadline deadline) {
        listed("exited", deadline).forEach(id -> named(id).remove());
        // One that was made but not started cannot end itself. Seen once, it may only be starting.
        List<String> unstarted = listed("created", deadline);
        unstarted.stream()
                .filter(seenUnstarted::contains)
                .forEach(id -> named(id).remove());
        seenUnstarted = unstarted;
    }

    @Override
    public String check(Deadline deadline) {
        Completed listed = run("asking " + engine, deadline, "ps", "--quiet", "--filter", OURS);
        if (listed.code() != 0) {
            throw refused(listed);
        }
        return engine + " answers, and runs " + listed.text().lines().count() + " desktops";
    }

    @Override
    public void close() {}

    private static List<String> commandLine(String name, GuestSpec spec, Map<String, String> variables) {
        GuestSettings settings = spec.settings();
        String memory = settings.sandboxMemoryMb() + "m";
        var words = new ArrayList<>(List.of(
                "run", "--detach", "--name", name, "--label", GuestSpec.LABEL + "=true", "--hostname", "sandbox"));

        // A name under localhost was built here; looking for it elsewhere only costs retries.
        words.add(spec.image().startsWith("localhost/") ? "--pull=never" : "--pull=missing");
        words.addAll(List.of("--user", GuestSpec.USER + ":" + GuestSpec.USER));
        words.addAll(List.of("--cap-drop=ALL", "--security-opt=no-new-privileges", "--read-only"));
        for (String folder : List.of("/tmp", GuestSpec.HOME)) {
            words.addAll(List.of("--tmpfs", folder + ":rw,exec,mode=1777,size=" + memory));
        }
        // Docker refuses a limit above the number of cores.
        int cpus = Math.min(settings.sandboxCpus(), Runtime.getRuntime().availableProcessors());
        words.addAll(List.of("--memory", memory, "--cpus", "" + cpus, "--pids-limit=2048", "--shm-size=512m"));
        if (!spec.network()) {
            words.add("--network=none");
        }
        if (settings.sandboxRuntime() != null) {
            words.add("--runtime=" + settings.sandboxRuntime());
        }
        // Engines hand the user's proxy settings on, with any password in them.
        for (String proxy : List.of("http_proxy", "https_proxy", "ftp_proxy", "all_proxy")) {
            words.addAll(List.of("--env", proxy + "=", "--env", proxy.toUpperCase(Locale.ROOT) + "="));
        }
        variables.forEach((variable, value) -> words.addAll(List.of("--env", variable + "=" + value)));
        words.add(spec.image());
        return words;
    }

    private List<String> listed(String status, Deadline deadline) {
        var listed = run(
                "listing containers",
                deadline,
                "ps",
                "--all",
                "--quiet",
                "--filter",
                OURS,
                "--filter",
                "status=" + status);
        return listed.text().lines().toList();
    }

    private Completed run(String activity, Deadline deadline, String... arguments) {
        return call(List.of(arguments)).finish(deadline, activity);
    }

    private GuestProcess call(List<String> arguments) {
        var command = new ArrayList<>(arguments);
        command.addFirst(engine.toString());
        try {
            return GuestProcess.of(children.start(command, requireNonNull(engine.getRoot()), environment));
        } catch (IOException e) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "cannot run " + engine + ": " + e.getMessage(),
                    "ask the user to check container_engine",
                    e);
        }
    }

    private Failure refused(Completed outcome) {
        return new Failure(
                Code.SANDBOX_FAILED,
                engine.getFileName() + " failed, saying " + Texts.quote(outcome.errors(), 500),
                "ask the user to check that it can run containers");
    }

    private final class Container implements Guest {
        private final String name;

        Container(String name) {
            this.name = name;
        }

        @Override
        public GuestProcess exec(List<String> command, Deadline deadline) {
            return call(Stream.concat(Stream.of("exec", "--interactive", name), command.stream())
                    .toList());
        }

        @Override
        public Optional<String> death(Deadline deadline) {
            try {
                String format = "{{.State.Status}} {{.State.ExitCode}}";
                Completed state =
                        run("inspecting the container", deadline, "container", "inspect", "--format", format, name);
                if (state.code() != 0) {
                    return GONE.matcher(state.errors()).find()
                            ? Optional.of("its container was removed")
                            : Optional.empty();
                } else if (!state.text().matches("(exited|stopped|dead|removing) .*")) {
                    return Optional.empty();
                }
                String words = run("reading the container's log", deadline, "logs", "--tail=3", name)
                        .errors();
                return Optional.of("its container ended with code "
                        + state.text().split(" ")[1] + (words.isBlank() ? "" : ", saying " + Texts.quote(words, 300)));
            } catch (Failure _) {
                return Optional.empty();
            }
        }

        /** podman's {@code rm --force} would first wait ten seconds for a polite end. */
        @Override
        public void remove() {
            try {
                Deadline deadline = Deadline.after(REMOVE_LIMIT);
                var _ = run("ending the container", deadline, "kill", name);
                Completed removed = run("removing the container", deadline, "rm", "--force", name);
                if (removed.code() != 0 && !GONE.matcher(removed.errors()).find()) {
                    throw refused(removed);
                }
            } catch (Failure failure) {
                LoggerFactory.getLogger(ContainerProvider.class)
                        .warn("Container {} is left to end itself: {}", name, failure.reason());
            }
        }
    }
}
