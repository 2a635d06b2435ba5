package dev.deskhand.browser.tools;

import dev.deskhand.browser.engine.Failures;
import dev.deskhand.browser.page.Aftermath;
import dev.deskhand.browser.page.Camera;
import dev.deskhand.browser.page.Visit;
import dev.deskhand.browser.session.Browser;
import dev.deskhand.browser.session.Page;
import dev.deskhand.browser.session.Pages;
import dev.deskhand.browser.session.Session;
import dev.deskhand.browser.session.Sessions;
import dev.deskhand.browser.session.Wish;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Lanes;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.ui.keys.NamedKey;
import dev.deskhand.ui.outline.Observe;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a call to its page. Every tool that uses a page comes through here. */
final class Visits {

    static final String TARGET = "Ref (e4), text, or css= role= label=…";
    static final String SELECTOR = "CSS or ref";

    private static final String ALL = "browser";
    private static final String ACTS = "browser-acts";

    /** Calls keep their order. An answer to a dialog follows only those that a dialog cuts short. */
    static final Lanes IN_ORDER = new Lanes(Set.of(ALL), Set.of(ALL, ACTS));

    static final Lanes WAITING = Lanes.holding(ALL);
    static final Lanes ANSWERING = new Lanes(Set.of(ACTS), Set.of(ALL, ACTS));

    /** Starting the browser does not count against a call's own time limit. */
    private static final Duration TO_START = Duration.ofSeconds(45);

    /** The arguments of every action. */
    record Acting(
            @Arg(max = 40) @Nullable String page,
            @Arg(orElse = "none") Observe observe,
            @Arg(orElse = "15000", min = 1, max = 120_000) int timeoutMs) {}

    /** A key that is held during an action, as browsers spell it. */
    enum Held {
        ALT,
        CONTROL,
        META,
        SHIFT;

        static List<NamedKey> keys(List<Held> held) {
            return held.stream()
                    .distinct()
                    .map(one -> one == CONTROL ? NamedKey.CTRL : NamedKey.valueOf(one.name()))
                    .toList();
        }

        @Override
        public String toString() {
            return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }

    private final Supplier<Sessions> sessions;
    private final Lazy<Camera> camera;

    Visits(Supplier<Sessions> sessions, Lazy<Camera> camera) {
        this.sessions = sessions;
        this.camera = camera;
    }

    static <A extends Record> Tool<A> tool(
            String name, Tool.Effect effect, String description, Class<A> arguments, Tool.Handler<A> handler) {
        return Tool.of(name, effect, description, arguments, handler)
                .allowing(TO_START)
                .in(IN_ORDER);
    }

    Session session(Call call) {
        return sessions.get().of(call);
    }

    Camera camera() {
        return camera.get();
    }

    /** The named or active page. The first call that needs one starts the browser and opens {@code main}. */
    Page page(@Nullable String name, Call call) {
        Session session = session(call);
        if (name != null
                && !name.equals(Pages.MAIN)
                && session.living(call.deadline()).isEmpty()) {
            throw Pages.noSuchPage(name, List.of());
        }
        Browser browser = session.browser(Wish.ANY, call);
        Pages pages = browser.pages();
        return (name == null ? pages.active() : browser.find(name, session.guard(), call.deadline())).orElseGet(() -> {
            if (!pages.all().isEmpty() || (name != null && !name.equals(Pages.MAIN))) {
                throw Pages.noSuchPage(String.valueOf(name), pages.names());
            } else if (session.pagesLost()) {
                // On a blank page, a wait for something to go would succeed and a console would be clean.
                throw Failures.closed("the page that was open is gone");
            }
            session.note(() -> "No page was open, so a blank one was opened.");
            return browser.open(Pages.MAIN, call.deadline());
        });
    }

    Result on(@Nullable String name, int timeoutMs, Call call, Function<Visit, Result> work) {
        return on(page(name, call), timeoutMs, call, work);
    }

    Result on(Page page, int timeoutMs, Call call, Function<Visit, Result> work) {
        return page.attend(call.deadline().within(Duration.ofMillis(timeoutMs)), deadline -> {
            var visit =
                    new Visit(session(call), page, deadline, call.arguments().hasNonNull("timeout_ms"));
            Result result = work.apply(visit);
            visit.readTitle();
            return result.with("page", page.name());
        });
    }

    /** Runs an action, and adds to its reply what it set off. */
    Result act(Acting acting, Call call, Function<Visit, Result> action) {
        return on(acting.page(), acting.timeoutMs(), call, visit -> {
            var aftermath = new Aftermath(visit, acting.observe(), false);
            visit.tab().catchFileChoosers(true);
            try {
                return aftermath.addTo(action.apply(visit), camera(), true);
            } finally {
                visit.tab().catchFileChoosers(false);
            }
        });
    }
}
