package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.Event;
import dev.deskhand.browser.engine.Failures;
import dev.deskhand.browser.engine.Signal;
import dev.deskhand.browser.engine.Tab;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A named tab, with its refs and with what it has logged, requested and asked. */
public final class Page {
    /** Far more than is ever shown, which leaves room to mask a secret before the cut. */
    private static final int KEPT_CHARS = 6000;

    private final String name;
    private final Tab tab;
    private final Kin kin;
    private final Session session;
    private final Consumer<Page> onEnd;
    private final Refs refs;
    private final Journal<Event.Logged> console = new Journal<>(1000);
    private final Journal<Event.Traffic> network = new Journal<>(2000);
    private final Set<Cancellation> attending = ConcurrentHashMap.newKeySet();
    private final Set<Object> fetching = ConcurrentHashMap.newKeySet();
    private final AtomicLong dialogsClosed = new AtomicLong();
    private final Signal changed = new Signal();
    private volatile Event.@Nullable DialogOpened dialog;
    private volatile Event.@Nullable ChooserOpened chooser;
    private volatile @Nullable String blocked;
    private volatile @Nullable String closedBecause;
    private volatile boolean closedByUs;
    private volatile String title = "";
    private volatile long titledDocument = -1;
    private volatile Set<String> landmarksShown = Set.of();

    Page(String name, Tab tab, Kin kin, Session session, Consumer<Page> onEnd) {
        this.name = name;
        this.tab = tab;
        this.kin = kin;
        this.session = session;
        this.onEnd = onEnd;
        refs = new Refs(session.refCounter());
        kin.members().add(this);
        tab.listen(this::hear);
    }

    /** The contents of the menus, headers and footers that the caller was last shown in this tab. */
    public Set<String> landmarksShown() {
        return landmarksShown;
    }

    public void showLandmarks(Set<String> contents) {
        landmarksShown = Set.copyOf(contents);
    }

    private void hear(Event event) {
        switch (event) {
            case Event.Logged(String level, String text, String url) -> log(level, text, url);
            case Event.Traffic(String method, String url, String type, var status, var error) ->
                network.add(_ -> new Event.Traffic(method, Texts.cut(url, KEPT_CHARS), type, status, error));
            case Event.Fetching(Object id, boolean underWay) -> {
                var _ = underWay ? fetching.add(id) : fetching.remove(id);
            }
            case Event.Blocked(String why) -> {
                blocked = why;
                session.note(() -> "A navigation in page " + name + " was blocked: " + why + ".");
            }
            case Event.DialogOpened opened -> {
                dialog = opened;
                log("dialog", opened.type() + " " + opened.message(), url());
                kin.members().forEach(page -> page.interrupt(inTheWay(opened)));
            }
            case Event.DialogClosed() -> {
                dialog = null;
                dialogsClosed.incrementAndGet();
            }
            case Event.PopupComing(boolean blank) -> kin.popupAnnounced(blank);
            case Event.ChooserOpened opened -> chooser = opened;
            case Event.DownloadBegan began -> kin.downloads().began(began);
            case Event.DownloadEnded ended -> kin.downloads().ended(ended);
            case Event.Closed(String why) -> {
                closedBecause = why;
                kin.members().remove(this);
                onEnd.accept(this);
                interrupt(Failures.closed(why));
            }
        }
        changed.fire();
    }

    private void log(String level, String text, String url) {
        console.add(_ -> new Event.Logged(level, Texts.cut(text, KEPT_CHARS), Texts.cut(url, KEPT_CHARS)));
    }

    private void interrupt(Failure why) {
        attending.forEach(call -> call.cancel(why));
    }

    /** Runs work under a deadline that is also cancelled by a dialog and by the end of the page. */
    public <T> T attend(Deadline deadline, Function<Deadline, T> work) {
        var interruption = new Cancellation();
        attending.add(interruption);
        try (var _ = interruption.follow(deadline.cancellation())) {
            closedBecause().map(Failures::closed).ifPresent(interruption::cancel);
            kin.members().forEach(page -> page.dialog().map(page::inTheWay).ifPresent(interruption::cancel));
            Deadline attended = deadline.cancelledBy(interruption);
            attended.checkCancelled();
            return work.apply(attended);
        } finally {
            attending.remove(interruption);
        }
    }

    private Failure inTheWay(Event.DialogOpened open) {
        return new Failure(
                Code.DIALOG_OPEN, "page " + name + " shows " + describe(open), "answer it with browse_dialog");
    }

    public String describe(Event.DialogOpened open) {
        return "the " + open.type() + " dialog " + session.mask().quote(open.message(), 500);
    }

    public void answer(boolean accept, @Nullable String text, Deadline deadline) {
        long answered = dialogsClosed.get();
        tab.answerDialog(accept, text, deadline);
        var _ = changed.until(() -> dialogsClosed.get() > answered, deadline.within(Duration.ofSeconds(1)));
    }

    /** Forgets what earlier calls set off. */
    public void beginAction() {
        chooser = null;
        blocked = null;
        fetching.clear();
        kin.expectNone();
    }

    /** Tells whether the requests begun since then ended in time. */
    public boolean awaitFetches(Deadline deadline) {
        return changed.until(fetching::isEmpty, deadline);
    }

    public boolean isFetching() {
        return !fetching.isEmpty();
    }

    public Optional<Event.ChooserOpened> awaitChooser(Deadline deadline) {
        var _ = changed.until(() -> chooser != null, deadline);
        Event.ChooserOpened taken = chooser;
        chooser = null;
        return Optional.ofNullable(taken);
    }

    /** Why the guard stopped a navigation since the action began. */
    public Optional<String> blocked() {
        return Optional.ofNullable(blocked);
    }

    /** Tells whether the browser confirmed it. */
    public boolean close() {
        closedByUs = true;
        return tab.close();
    }

    boolean closedByUs() {
        return closedByUs;
    }

    public Optional<String> closedBecause() {
        return Optional.ofNullable(closedBecause);
    }

    public Optional<Event.DialogOpened> dialog() {
        return Optional.ofNullable(dialog);
    }

    public String name() {
        return name;
    }

    public String url() {
        return tab.loading().url();
    }

    /** The title when a call last looked, or nothing if the page has moved on since. */
    public String title() {
        return hasTitle() ? title : "";
    }

    public boolean hasTitle() {
        return titledDocument == tab.loading().documents();
    }

    public void titled(String latest) {
        title = session.mask().cut(latest, 200);
        titledDocument = tab.loading().documents();
    }

    public Tab tab() {
        return tab;
    }

    public Kin kin() {
        return kin;
    }

    public Refs refs() {
        return refs;
    }

    public Journal<Event.Logged> console() {
        return console;
    }

    public Journal<Event.Traffic> network() {
        return network;
    }
}
