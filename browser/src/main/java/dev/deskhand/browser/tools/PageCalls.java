package dev.deskhand.browser.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.browser.page.PageReactions;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.BrowserSessions;
import dev.deskhand.browser.session.LaunchOptions;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.browser.session.OpenPages;
import dev.deskhand.browser.session.RunningBrowser;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.ObserveMode;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a call to its page. Every tool that uses a page comes through here. */
record PageCalls(Supplier<BrowserSessions> sessions) {

    static final String TARGET = "Ref (e4), text, or css= role= label=…";
    static final String SELECTOR = "CSS or ref";

    /** The arguments of every action. */
    record PageActionArguments(
            @Arg(max = 40) @Nullable String page,
            @Arg(orElse = "none") ObserveMode observe,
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

    BrowserSession session(Call call) {
        return sessions.get().of(call);
    }

    /** The named or active page. The first call that needs one starts the browser and opens {@code main}. */
    OpenPage page(@Nullable String name, Call call) {
        BrowserSession session = session(call);
        boolean other = name != null && !name.equals(OpenPages.MAIN);
        if (other && session.living(call.deadline()).isEmpty()) {
            throw OpenPages.noSuchPage(requireNonNull(name), List.of());
        }
        RunningBrowser browser = session.browser(LaunchOptions.ANY, call);
        OpenPages pages = browser.pages();
        if (name == null) {
            pages.checkActiveIsThere();
        }
        return browser.find(name, session.policy(), call.deadline()).orElseGet(() -> {
            if (!pages.all().isEmpty() || other) {
                throw OpenPages.noSuchPage(String.valueOf(name), pages.names());
            } else if (session.pagesLost()) {
                // On a blank page, a wait for something to go would succeed and a console would be clean.
                throw BrowserFailures.closed("the page that was open is gone");
            }
            session.note(() -> "No page was open, so a blank one was opened.");
            return browser.open(OpenPages.MAIN, call.deadline());
        });
    }

    Result on(@Nullable String name, int timeoutMs, Call call, Function<PageAccess, Result> work) {
        return on(SendTracker.sendingNothing(() -> page(name, call)), timeoutMs, call, work);
    }

    Result on(OpenPage page, int timeoutMs, Call call, Function<PageAccess, Result> work) {
        return access(page, timeoutMs, call, access -> {
            Result result = work.apply(access);
            access.readTitle();
            return result.with("page", page.name());
        });
    }

    /** For a question whose answer is no reply. */
    <T> T look(@Nullable String name, int timeoutMs, Call call, Function<PageAccess, T> question) {
        return access(page(name, call), timeoutMs, call, question);
    }

    private <T> T access(OpenPage page, int timeoutMs, Call call, Function<PageAccess, T> work) {
        var sent = new SendTracker();
        boolean patient = call.arguments().hasNonNull("timeout_ms");
        Deadline limit = call.deadline().within(Duration.ofMillis(timeoutMs));
        return sent.reporting(() -> page.interruptibly(
                limit, deadline -> work.apply(new PageAccess(session(call), page, deadline, patient, sent))));
    }

    /** Runs an action, and adds to its reply what it set off. */
    Result act(PageActionArguments acting, Call call, Function<PageAccess, Result> action) {
        return observed(acting, call, (access, observed) -> {
            access.tab().takeFocus(access.deadline());
            PageReactions reactions = new PageReactions(access, observed.observation(), false);
            access.tab().catchFileChoosers(true);
            try {
                return reactions.addTo(action.apply(access), access, true);
            } finally {
                access.tab().catchFileChoosers(false);
            }
        });
    }

    /** Runs an action that makes its own {@link PageReactions}, and adds what its {@code observe} asks for. */
    Result observed(PageActionArguments acting, Call call, BiFunction<PageAccess, Call, Result> action) {
        return on(acting.page(), acting.timeoutMs(), call, access -> {
            Function<Call, Result> work = observed -> action.apply(access, observed);
            return BatchObservation.around(call, acting.observe(), access.deadline(), work);
        });
    }
}
