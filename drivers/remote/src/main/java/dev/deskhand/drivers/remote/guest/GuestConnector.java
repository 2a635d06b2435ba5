package dev.deskhand.drivers.remote.guest;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.SandboxConnector;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.drivers.remote.RemoteConnector;
import dev.deskhand.ui.geometry.Size;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Starts, pools and finds again the guests of one kind of provider. */
public final class GuestConnector implements SandboxConnector {
    private static final Duration BOOT_LIMIT = Duration.ofSeconds(60);
    private static final Duration BRIEF = Duration.ofSeconds(10);
    private static final Duration COLLECT_EVERY = Duration.ofMinutes(5);

    /** Of a caller's environment, only this decides which engine or cluster is meant, and as whom. */
    private static final Pattern PLACE_VARIABLES =
            Pattern.compile("HOME|XDG_(RUNTIME_DIR|CONFIG_HOME|DATA_HOME)|KUBE\\w+|DOCKER_\\w+|CONTAINERS?_\\w+");

    private record Place(String provider, GuestSite site, Map<String, String> variables) {}

    private record Kind(Place place, GuestSpec spec) {}

    private final BiFunction<GuestSite, Environment, GuestProvider> factory;

    private final Map<Place, GuestProvider> providers = new ConcurrentHashMap<>();
    private final Map<Kind, WarmGuestPool> pools = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    public GuestConnector(BiFunction<GuestSite, Environment, GuestProvider> factory) {
        this.factory = factory;
    }

    @Override
    public Desktop open(DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config, Deadline deadline) {
        ComputerSettings settings = config.section(ComputerSettings.SECTION);
        Kind kind = kindOf(request, settings, caller);
        Optional<WarmGuestPool> pool = poolOf(kind, settings, caller);
        Desktop desktop = pool.flatMap(warm -> warm.take(deadline)).orElseGet(() -> boot(kind, caller, deadline));
        pool.ifPresent(WarmGuestPool::fill);
        return desktop;
    }

    @Override
    public void prepare(DesktopDrivers.Request.Sandbox request, Caller caller, LiveConfig config) {
        ComputerSettings settings = config.section(ComputerSettings.SECTION);
        poolOf(kindOf(request, settings, caller), settings, caller).ifPresent(WarmGuestPool::fill);
    }

    @Override
    public Desktop reattach(DesktopDrivers.Request.Sandbox request, String stored, Caller caller, Deadline deadline) {
        GuestTicket ticket = Json.MAPPER.readValue(stored, GuestTicket.class);
        Guest guest = providerAt(placeOf(ticket.provider(), ticket.site(), caller), caller)
                .named(ticket.name());
        return connect(ticket, guest, deadline, false);
    }

    @Override
    public List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        ComputerSettings settings = config.section(ComputerSettings.SECTION);
        Place place = placeOf(settings.sandboxProvider(), GuestSite.of(settings.guests()), caller);
        return List.of(DoctorFinding.ok("sandbox", providerAt(place, caller).check(deadline.within(BRIEF))));
    }

    @Override
    public void close() {
        closed.complete(true);
        pools.values().forEach(WarmGuestPool::close);
        providers.values().forEach(GuestProvider::close);
    }

    private Desktop boot(Kind kind, Caller caller, Deadline deadline) {
        var ticket = GuestTicket.fresh(kind.place.provider, kind.place.site);
        Map<String, String> variables = Map.of(
                "DESKHAND_SCREEN", kind.spec.size().toString(),
                "DESKHAND_TOKEN_SHA256", Digests.of(ticket.token()),
                "DESKHAND_ORPHAN_SECS", "" + kind.spec.settings().sandboxOrphanSecs());
        Guest guest = providerAt(kind.place, caller).start(ticket.name(), kind.spec, variables, deadline);
        return connect(ticket, guest, deadline, true);
    }

    /** One that is not {@code fresh} holds someone's work, so it is removed only if it is known to be dead. */
    private Desktop connect(GuestTicket ticket, Guest guest, Deadline deadline, boolean fresh) {
        var tunnels = new GuestTunnels(guest);
        try {
            var far = RemoteConnector.openGuest(
                    GuestDesktop.labelOf(ticket), tunnels, ticket.token(), BOOT_LIMIT, deadline);
            return new GuestDesktop(ticket, guest, far);
        } catch (Failure failure) {
            boolean silent = failure.code() == Code.REMOTE_UNREACHABLE;
            Optional<String> death = silent ? guest.death(Deadline.after(BRIEF)) : Optional.empty();
            if (!fresh && death.isEmpty()) {
                throw failure;
            }
            guest.remove();
            if (!silent) {
                throw failure;
            }
            String why = "the sandbox's executor did not answer: " + death.orElse(Texts.quote(tunnels.lastError()));
            throw new Failure(Code.SANDBOX_FAILED, why, "use an image that is built on images/desktop", failure);
        }
    }

    /** Only the configured kind is pooled, so that a model cannot fill a cluster by asking for many sizes. */
    private Optional<WarmGuestPool> poolOf(Kind kind, ComputerSettings settings, Caller caller) {
        var usual = new DesktopDrivers.Request.Sandbox(
                kind.place.provider,
                Objects.requireNonNullElse(settings.sandboxImage(), ComputerSettings.BUILT_IN_IMAGE),
                new Size(settings.sandboxWidth(), settings.sandboxHeight()),
                settings.sandboxNetwork());
        var pooled = new Kind(kind.place, GuestSpec.of(usual, settings.guests()));
        // A change of the settings leaves the earlier pool of this place behind.
        for (Kind outdated : List.copyOf(pools.keySet())) {
            if (outdated.place.equals(kind.place) && !outdated.equals(pooled)) {
                Optional.ofNullable(pools.remove(outdated)).ifPresent(old -> Thread.startVirtualThread(old::close));
            }
        }
        int size = settings.guests().sandboxPool();
        return size == 0 || !kind.equals(pooled)
                ? Optional.empty()
                : Optional.of(pools.computeIfAbsent(
                        kind, _ -> new WarmGuestPool(size, deadline -> boot(kind, caller, deadline))));
    }

    private GuestProvider providerAt(Place place, Caller caller) {
        return providers.computeIfAbsent(place, _ -> {
            GuestProvider provider = factory.apply(place.site, caller.environment());
            Thread.ofVirtual().name("collector").start(() -> keepCollecting(provider));
            return provider;
        });
    }

    private void keepCollecting(GuestProvider provider) {
        do {
            try {
                provider.collect(Deadline.after(Duration.ofMinutes(1)));
            } catch (Failure failure) {
                LoggerFactory.getLogger(GuestConnector.class).debug("Ended sandboxes were not collected", failure);
            }
        } while (!Deadline.after(COLLECT_EVERY).completes(closed));
    }

    private static Kind kindOf(DesktopDrivers.Request.Sandbox request, ComputerSettings settings, Caller caller) {
        return new Kind(
                placeOf(request.provider(), GuestSite.of(settings.guests()), caller),
                GuestSpec.of(request, settings.guests()));
    }

    private static Place placeOf(String provider, GuestSite site, Caller caller) {
        var variables = new HashMap<>(caller.environment().variables());
        variables.keySet().removeIf(name -> !PLACE_VARIABLES.matcher(name).matches());
        Stream.of("podman", "docker", Objects.requireNonNullElse(site.engine(), "podman"))
                .forEach(name ->
                        caller.environment().program(name).ifPresent(file -> variables.put(name, file.toString())));
        return new Place(provider, site, variables);
    }
}
