package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.refs.RefTable;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A named tab, with its refs and with what it has logged, requested and asked. */
public final class OpenPage {
    /** Far more than is ever shown, which leaves room to mask a secret before the cut. */
    private static final int KEPT_CHARS = 6000;

    private final String name;
    private final BrowserTab tab;
    private final PageGroup group;
    private final BrowserSession session;
    private final Consumer<OpenPage> onEnd;
    private final RefTable<PageElement> refs;
    private final PageLog<TabEvent.Logged> console = new PageLog<>(1000);
    private final NetworkLog network = new NetworkLog();
    private final PageEmulation emulation;
    private final Set<Cancellation> waitingCalls = ConcurrentHashMap.newKeySet();
    private final Set<Object> fetching = ConcurrentHashMap.newKeySet();
    private final AtomicLong dialogsClosed = new AtomicLong();
    private final ChangeSignal changed = new ChangeSignal();
    private volatile TabEvent.@Nullable DialogOpened dialog;
    private volatile TabEvent.@Nullable ChooserOpened chooser;
    private volatile @Nullable String blocked;
    private volatile @Nullable String closedBecause;
    private volatile boolean closedByUs;
    private volatile String title = "";
    private volatile long titledDocument = -1;
    private volatile Set<String> landmarksShown = Set.of();

    OpenPage(String name, BrowserTab tab, PageGroup group, BrowserSession session, Consumer<OpenPage> onEnd) {
        this.name = name;
        this.tab = tab;
        this.group = group;
        this.session = session;
        this.onEnd = onEnd;
        emulation = new PageEmulation(tab);
        refs = new RefTable<>(() -> "e" + session.refCounter().incrementAndGet(), element -> element);
        group.members().add(this);
        tab.listen(this::onEvent);
    }

    /** The contents of the menus, headers and footers that the caller was last shown in this tab. */
    public Set<String> landmarksShown() {
        return landmarksShown;
    }

    public void showLandmarks(Set<String> contents) {
        landmarksShown = Set.copyOf(contents);
    }

    private void onEvent(TabEvent event) {
        switch (event) {
            case TabEvent.Logged(String level, String text, String url) -> log(level, text, url);
            case TabEvent.LoggedInPart(TabEvent.Logged part, CompletableFuture<String> wholeText) -> {
                long seq = log(part.level(), part.text(), part.url());
                var _ = wholeText.thenAccept(text -> console.reword(
                        seq, old -> new TabEvent.Logged(old.level(), Texts.cut(text, KEPT_CHARS), old.url())));
            }
            case TabEvent.Requested(NetworkExchange exchange) -> network.began(exchange);
            case TabEvent.RequestProgressed(NetworkExchange exchange) -> network.progressed(exchange);
            case TabEvent.Fetching(Object id, boolean underWay) -> {
                var _ = underWay ? fetching.add(id) : fetching.remove(id);
            }
            case TabEvent.Blocked(String why) -> {
                blocked = why;
                session.note(() -> "A navigation in page " + name + " was blocked: " + why + ".");
            }
            case TabEvent.DialogOpened opened -> {
                dialog = opened;
                log("dialog", opened.type() + " " + opened.message(), url());
                group.members().forEach(page -> page.interrupt(inTheWay(opened)));
            }
            case TabEvent.DialogClosed() -> {
                dialog = null;
                dialogsClosed.incrementAndGet();
            }
            case TabEvent.PopupComing(boolean blank) -> group.popupAnnounced(blank);
            case TabEvent.ChooserOpened opened -> chooser = opened;
            case TabEvent.DownloadBegan began -> group.downloads().began(began);
            case TabEvent.DownloadEnded ended -> group.downloads().ended(ended);
            case TabEvent.Closed(String why) -> {
                closedBecause = why;
                group.members().remove(this);
                onEnd.accept(this);
                interrupt(BrowserFailures.closed(why));
            }
        }
        changed.raise();
    }

    private long log(String level, String text, String url) {
        return console.add(_ -> new TabEvent.Logged(level, Texts.cut(text, KEPT_CHARS), Texts.cut(url, KEPT_CHARS)))
                .seq();
    }

    private void interrupt(Failure why) {
        waitingCalls.forEach(call -> call.cancel(why));
    }

    /** Runs work under a deadline that is also cancelled by a dialog and by the end of the page. */
    public <T> T interruptibly(Deadline deadline, Function<Deadline, T> work) {
        var interruption = new Cancellation();
        waitingCalls.add(interruption);
        try (var _ = interruption.follow(deadline.cancellation())) {
            closedBecause().map(BrowserFailures::closed).ifPresent(interruption::cancel);
            group.members().forEach(page -> page.dialog().map(page::inTheWay).ifPresent(interruption::cancel));
            Deadline interruptible = deadline.cancelledBy(interruption);
            interruptible.checkCancelled();
            return work.apply(interruptible);
        } finally {
            waitingCalls.remove(interruption);
        }
    }

    private Failure inTheWay(TabEvent.DialogOpened open) {
        return new Failure(
                Code.DIALOG_OPEN, "page " + name + " shows " + describe(open), "answer it with browse_dialog");
    }

    public String describe(TabEvent.DialogOpened open) {
        return "the " + open.type() + " dialog " + session.mask().quote(open.message(), 500);
    }

    public void answer(boolean accept, @Nullable String text, Deadline deadline) {
        long answered = dialogsClosed.get();
        tab.answerDialog(accept, text, deadline);
        var _ = changed.until(() -> dialogsClosed.get() > answered, deadline.within(Duration.ofSeconds(1)));
    }

    /** Forgets what earlier calls set off, but for their requests if someone is still to report on those. */
    public void beginAction(boolean keepsFetches) {
        chooser = null;
        blocked = null;
        if (!keepsFetches) {
            fetching.clear();
        }
        group.expectNone();
    }

    /** Tells whether the requests begun since then ended in time. */
    public boolean awaitFetches(Deadline deadline) {
        return changed.until(fetching::isEmpty, deadline);
    }

    boolean awaitNews(BooleanSupplier condition, Deadline deadline) {
        return changed.until(condition, deadline);
    }

    public boolean isFetching() {
        return !fetching.isEmpty();
    }

    public Optional<TabEvent.ChooserOpened> awaitChooser(Deadline deadline) {
        var _ = changed.until(() -> chooser != null, deadline);
        TabEvent.ChooserOpened taken = chooser;
        chooser = null;
        return Optional.ofNullable(taken);
    }

    /** Why the policy stopped a navigation since the action began. */
    public Optional<String> blocked() {
        return Optional.ofNullable(blocked);
    }

    /** Tells whether the browser confirmed it. */
    public boolean close() {
        closedByUs = true;
        return tab.close();
    }

    /** Closes a page that its caller did not mean to lose, so that no other stands in for it. */
    public void abandon() {
        var _ = tab.close();
    }

    boolean closedByUs() {
        return closedByUs;
    }

    public Optional<String> closedBecause() {
        return Optional.ofNullable(closedBecause);
    }

    public Optional<TabEvent.DialogOpened> dialog() {
        return Optional.ofNullable(dialog);
    }

    public String name() {
        return name;
    }

    public String url() {
        return tab.navigation().url();
    }

    /** The title when a call last looked, or nothing if the page has moved on since. */
    public String title() {
        return hasTitle() ? title : "";
    }

    public boolean hasTitle() {
        return titledDocument == tab.navigation().documents();
    }

    public void titled(String latest) {
        title = session.mask().cut(latest, 200);
        titledDocument = tab.navigation().documents();
    }

    public BrowserTab tab() {
        return tab;
    }

    public PageEmulation emulation() {
        return emulation;
    }

    public PageGroup group() {
        return group;
    }

    /** Numbers come from the caller's one counter, so a ref of another page or an earlier one fits nothing. */
    public RefTable<PageElement> refs() {
        return refs;
    }

    public PageLog<TabEvent.Logged> console() {
        return console;
    }

    public PageLog<NetworkExchange> network() {
        return network.entries();
    }

    /** Follows the failed requests and the errors from now on. It needs no ending. */
    public PageTrouble troubleFromNow() {
        return new PageTrouble(network.entries(), console, session.mask());
    }
}
