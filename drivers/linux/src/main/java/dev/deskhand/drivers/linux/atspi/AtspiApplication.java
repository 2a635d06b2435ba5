package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusConnection;
import dev.deskhand.drivers.linux.dbus.DbusPipeline;
import dev.deskhand.drivers.linux.dbus.DbusSockets;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One application root on the bus, and the quickest way to reach it. A process may register several. */
final class AtspiApplication {
    private static final int MOST_EMPTY = 20_000;
    private static final Duration SOCKET_PATIENCE = Duration.ofSeconds(2);
    private static final Duration NAME_PATIENCE = Duration.ofSeconds(2);

    /** How long the others are awaited once one program has answered to the name. */
    private static final Duration AFTER_A_HIT = Duration.ofMillis(150);

    /** What is learnt at first contact. */
    private record Contact(AtspiToolkit toolkit, boolean libreOffice, boolean gtk2, DbusConnection connection) {}

    final AtspiAddress root;
    final long pid;
    /** Writer's paragraphs that had no text even when they had just been drawn. */
    final Map<AtspiAddress, Boolean> emptyParagraphs = Collections.synchronizedMap(BoundedMap.newest(MOST_EMPTY));

    /** Is held while a read scrolls one of its documents. */
    final Semaphore scrolling = new Semaphore(1);

    final AtspiFoundParents foundParents = new AtspiFoundParents();

    private final DbusConnection bus;
    private final DbusSockets sockets;
    private final AtomicReference<@Nullable Contact> contact = new AtomicReference<>();
    private @Nullable CompletableFuture<String> nameAsked;
    private volatile String lastName = "";

    /** After its bulk read has outlasted a request, its trees are walked until this has expired. */
    volatile Deadline cachePause = Deadline.after(Duration.ZERO);

    /** How its coordinates last mapped to the screen; pop-ups have no window of their own to tell. */
    volatile AtspiCoordinateTransform transform = AtspiCoordinateTransform.NONE;

    AtspiApplication(AtspiAddress root, long pid, DbusConnection bus, DbusSockets sockets) {
        this.root = root;
        this.pid = pid;
        this.bus = bus;
        this.sockets = sockets;
    }

    /** Has each program tell its name. One that answers to {@code sought} shortens the wait for the others. */
    static void askNames(List<AtspiApplication> programs, String sought, Deadline deadline) {
        List<CompletableFuture<String>> names =
                programs.stream().flatMap(program -> program.askName().stream()).toList();
        var hit = new CompletableFuture<Boolean>();
        for (CompletableFuture<String> name : names) {
            var _ = name.thenAccept(given -> {
                if (!sought.isEmpty() && given.equals(sought)) {
                    hit.complete(true);
                }
            });
        }
        var all = CompletableFuture.allOf(names.toArray(CompletableFuture<?>[]::new));
        if (deadline.within(NAME_PATIENCE).completes(CompletableFuture.anyOf(hit, all))) {
            var _ = deadline.within(AFTER_A_HIT).completes(all);
        }
    }

    /** Asks for its name, unless it still owes that answer from an earlier time. */
    private synchronized Optional<CompletableFuture<String>> askName() {
        if (isSilent()) {
            return Optional.empty();
        }
        nameAsked = bus.send(root.get("Name")).thenApply(answer -> {
            String name = answer.value().text();
            lastName = name;
            return name;
        });
        return Optional.of(nameAsked);
    }

    synchronized boolean isSilent() {
        return nameAsked != null && !nameAsked.isDone();
    }

    String lastName() {
        return lastName;
    }

    /** Learns its toolkit and opens its own socket, which is faster than the bus, unless that has been done. */
    void connect(Deadline deadline) {
        Contact known = contact.get();
        if (known != null && known.connection.isOpen()) {
            return;
        }
        var facts = new ArrayList<String>();
        var pipeline = new DbusPipeline();
        for (DbusCall request : List.of(
                root.get("Application", "ToolkitName"),
                root.get("Application", "Version"),
                root.call("Application", "GetApplicationBusAddress"),
                root.get("Name"))) {
            pipeline.ask(bus, request, answer -> facts.add(answer.value().text()));
        }
        if (!pipeline.finish(deadline)) {
            throw notAnswering();
        }
        AtspiToolkit toolkit = AtspiToolkit.of(facts.get(0), facts.get(1));
        var made = new Contact(
                toolkit,
                facts.get(3).equals("soffice"),
                facts.get(0).equalsIgnoreCase("gail"),
                quickest(facts.get(2), deadline));
        if (!contact.compareAndSet(known, made)) {
            hangUp(made);
        }
    }

    AtspiToolkit toolkit() {
        Contact known = contact.get();
        return known == null ? AtspiToolkit.OTHER : known.toolkit;
    }

    /** It counts as GTK 3 in most things. */
    boolean isGtk2() {
        Contact known = contact.get();
        return known != null && known.gtk2;
    }

    /** It gives GTK's name for its toolkit, and has habits of its own. */
    boolean isLibreOffice() {
        Contact known = contact.get();
        return known != null && known.libreOffice;
    }

    /** Elements that another process has plugged into this one's tree are reached over the bus. */
    DbusConnection connectionFor(DbusCall request) {
        Contact known = contact.get();
        return known != null && request.destination().equals(root.bus()) ? known.connection : bus;
    }

    /** Queues a question. An error is answered as an empty value. */
    void ask(DbusPipeline pipeline, DbusCall request, Consumer<DbusValue> then) {
        pipeline.ask(connectionFor(request), request, answer -> then.accept(answer.value()));
    }

    void askWindows(DbusPipeline pipeline, int most, Consumer<AtspiAddress> each) {
        Consumer<DbusValue> listed =
                tops -> AtspiAddress.allOf(tops).limit(most).forEach(each);
        ask(pipeline, root.call("GetChildren"), listed);
    }

    Failure notAnswering() {
        return AccessibilityFailures.frozen("the program with pid " + pid);
    }

    void close() {
        hangUp(contact.get());
    }

    private void hangUp(@Nullable Contact made) {
        if (made != null && !made.connection.equals(bus)) {
            made.connection.close();
        }
    }

    private DbusConnection quickest(String ownSocket, Deadline deadline) {
        try {
            return ownSocket.isEmpty()
                    ? bus
                    : DbusConnection.toPeer(sockets, ownSocket, deadline.within(SOCKET_PATIENCE));
        } catch (IOException _) {
            return bus;
        }
    }
}
