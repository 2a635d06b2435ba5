package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.ACTION;
import static dev.deskhand.browser.tools.PageTraits.DIALOG;
import static dev.deskhand.core.tool.Tool.Effect.CHANGES;

import dev.deskhand.browser.engine.NavigationState;
import dev.deskhand.browser.engine.ScriptResult;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.browser.page.PageContent;
import dev.deskhand.browser.page.PageReactions;
import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.browser.session.BrowserSession;
import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.browser.session.OpenPages;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.ObserveMode;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tools for a page's scripts: running one, and answering the dialog that stops one. */
record PageScriptTools(PageCalls calls) {
    private static final Pattern ERROR_PREFIX = Pattern.compile("(Uncaught )?\\w*Error\\b");

    /** As statements, these would be a block and a declaration, which nobody means. */
    private static final Pattern LITERAL = Pattern.compile(
            "\\{\\s*(?:(?:[\\w$]+|\"[^\"]*\"|'[^']*')\\s*:.*)?}|(?:async\\s+)?function\\s*\\(.*}", Pattern.DOTALL);

    record Eval(
            @Arg(value = "JavaScript; a promise is awaited, a function called", max = 20_000)
            String expression,

            @Arg(orElse = "20000", min = 1, max = 200_000) int maxChars,

            @Arg(value = "Runs it again", orElse = "0", min = 0)
            int offset,

            @Inline PageCalls.PageActionArguments acting) {}

    enum Answer {
        ACCEPT,
        DISMISS
    }

    record Dialog(
            @Arg Answer action,
            @Arg(verbatim = true, max = 10_000) @Nullable String promptText,
            @Arg(max = 40) @Nullable String page,
            @Arg(orElse = "none") ObserveMode observe) {
        Dialog {
            if (promptText != null && action == Answer.DISMISS) {
                throw Failure.invalid("prompt_text goes only with accept", "leave it out");
            }
        }
    }

    List<Tool<?>> tools() {
        return List.of(
                ACTION.tool(
                        "browse_eval",
                        CHANGES,
                        "Run JavaScript in the page, without waiting for elements. A timeout closes the page.",
                        Eval.class,
                        this::eval),
                DIALOG.tool(
                        "browse_dialog",
                        CHANGES,
                        "Answer an alert, confirm, prompt or beforeunload dialog.",
                        Dialog.class,
                        this::dialog));
    }

    private Result eval(Eval asked, Call call) {
        return calls.observed(asked.acting, call, (access, observed) -> eval(asked, access, observed));
    }

    private static Result eval(Eval asked, PageAccess access, Call call) {
        String source = LITERAL.matcher(asked.expression).matches() ? "(" + asked.expression + "\n)" : asked.expression;
        PageReactions reactions;
        Optional<ScriptResult> outcome;
        try {
            access.session().policy().check(access.page().url());
            PageContent.hidePasswords(access);
            reactions = new PageReactions(access, call.observation(), false);
            outcome = access.sent().send(() -> run(access, source), _ -> true);
        } catch (Failure failure) {
            throw failure.code() == Code.TIMEOUT || failure.code() == Code.CANCELLED
                    ? closing(access.page(), failure)
                    : failure;
        }
        if (outcome.isEmpty()) {
            return Result.of("The script has started and has no result yet.");
        } else if (outcome.get().threw()) {
            throw thrown(outcome.get(), access.mask());
        }
        Result result = PageReadingTools.excerpt(
                        access.mask().apply(outcome.get().text()), asked.offset, asked.maxChars)
                .with("result_type", outcome.get().type());
        return call.observation().isWanted() ? reactions.addTo(result, access, true) : result;
    }

    /** Empty if a dialog has stopped the script. */
    private static Optional<ScriptResult> run(PageAccess access, String source) {
        access.deadline().checkCancelled();
        long documents = access.tab().navigation().documents();
        try {
            return Optional.of(access.tab().evaluate(source, access.deadline()));
        } catch (Failure failure) {
            if (failure.code() == Code.DIALOG_OPEN) {
                return Optional.empty();
            } else if (failure.code() == Code.EXECUTION_CONTEXT_DESTROYED) {
                // A closing page loses its scripts first; its end, which cancels this wait, is told a moment later.
                NavigationState loading = access.tab().navigation();
                var _ = loading.until(
                        () -> loading.documents() > documents, access.deadline().within(Duration.ofSeconds(2)));
            }
            throw failure;
        }
    }

    /** Nothing else stops a script for certain. */
    private static Failure closing(OpenPage page, Failure cause) {
        page.abandon();
        boolean late = cause.code() == Code.TIMEOUT;
        String why = late ? "the script did not finish in time" : "the call was cancelled";
        return new Failure(cause.code(), why + ", so page " + page.name() + " was closed", "reopen it with browse_open")
                .with(late ? "timed_out" : "cancelled", true);
    }

    private static Failure thrown(ScriptResult outcome, SecretMask mask) {
        String text = Texts.oneLine(mask.cut(outcome.text(), 1000));
        if (!outcome.type().equals("error") && !ERROR_PREFIX.matcher(text).lookingAt()) {
            return new Failure(
                    Code.PROTOCOL_ERROR,
                    "the script ended with " + Texts.quote(text) + ", which is no Error",
                    "throw an Error to tell it from a fault of the browser");
        }
        String hint = text.matches(".*\\b(null|undefined)\\b.*")
                ? "confirm the page and selector with browse_snapshot, wait with browse_wait, and guard missing values"
                : "correct the script; the page is still open";
        return new Failure(Code.SCRIPT_ERROR, text, hint).with("hint", hint);
    }

    private Result dialog(Dialog asked, Call call) {
        BrowserSession session = calls.session(call);
        List<OpenPage> pages = session.pages();
        if (asked.page == null) {
            session.current().ifPresent(browser -> browser.pages().checkActiveIsThere());
        }
        if (asked.page != null && pages.stream().noneMatch(page -> page.name().equals(asked.page))) {
            throw OpenPages.noSuchPage(
                    asked.page, pages.stream().map(OpenPage::name).toList());
        }
        OpenPage page = Stream.concat(session.activePage().stream(), pages.stream())
                .filter(one -> one.dialog().isPresent()
                        && (asked.page == null || one.name().equals(asked.page)))
                .findFirst()
                .orElseThrow(PageScriptTools::missing);
        TabEvent.DialogOpened dialog = page.dialog().orElseThrow(PageScriptTools::missing);
        return BatchObservation.around(
                call, asked.observe, call.deadline(), observed -> answer(asked, page, dialog, observed));
    }

    private Result answer(Dialog asked, OpenPage page, TabEvent.DialogOpened dialog, Call call) {
        boolean accept = asked.action == Answer.ACCEPT;
        PageReactions reactions =
                new PageReactions(new PageAccess(calls.session(call), page, call.deadline()), call.observation(), true);
        String typed = asked.promptText == null && accept ? dialog.defaultValue() : asked.promptText;
        page.answer(accept, typed, call.deadline().within(Duration.ofSeconds(15)));
        Result done = Result.of((accept ? "Accepted " : "Dismissed ") + page.describe(dialog) + ".")
                .with("dialog", PageReplies.dialog(dialog, false))
                .with("handled", accept ? "accept" : "dismiss")
                .with("prompt_text", asked.promptText != null)
                .with("page", page.name());
        try {
            return calls.on(page, 15_000, call, access -> {
                if (accept && dialog.type().equals("beforeunload")) {
                    access.tab().navigation().requested();
                }
                access.unlessLeaving(limit -> access.tab().document(limit).ask(limit, "afterInput"));
                return reactions.addTo(done, access, true);
            });
        } catch (Failure failure) {
            // The answer was given; the next dialog, or the page's end, is told with the reply's other news.
            call.deadline().checkCancelled();
            return done;
        }
    }

    private static Failure missing() {
        return new Failure(
                        Code.DIALOG_MISSING, "no dialog is waiting for an answer", "see the page with browse_snapshot")
                .withSent(Failure.Sent.NOTHING);
    }
}
