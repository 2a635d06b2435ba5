package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.COMPOSITE;
import static dev.deskhand.core.tool.Tool.Effect.CHANGES;

import dev.deskhand.browser.page.ComboBoxes;
import dev.deskhand.browser.page.FieldCheck;
import dev.deskhand.browser.page.FieldOutcome.Verdict;
import dev.deskhand.browser.page.FormWatch;
import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.browser.page.PageFields;
import dev.deskhand.browser.page.PageTarget;
import dev.deskhand.browser.page.SecondLook;
import dev.deskhand.browser.page.TargetFinder;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.tool.BatchObservation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Fills in a whole form. Each field is a step of the tool for its kind, so that policy, hooks and recordings see what they
 * would see of single calls.
 */
record FillTool(PageCalls calls) {
    private static final int MOST_FIELDS = 100;
    private static final String LOST = "The page changed, emptied or removed it after it was filled.";

    record Fill(
            @Arg("Target: its text, option, or true or false for a box")
            ObjectNode fields,

            @Arg(value = "Target to click once every field holds its value", max = 2000) @Nullable
            String click,

            @Inline PageCalls.PageActionArguments acting) {
        Fill {
            if (fields.isEmpty() || fields.size() > MOST_FIELDS) {
                throw Failure.invalid(
                        "fields has " + fields.size() + " entries",
                        "give from 1 to " + MOST_FIELDS + ", like {\"e4\": \"Ada\"}");
            }
            fields.forEachEntry((target, value) -> {
                var parsed = PageTarget.parse(target);
                if (value.isContainer() || value.isNull()) {
                    throw Failure.invalid(
                            "the value for " + parsed + " is not a text, true or false",
                            "give one; \"\" empties a field");
                }
            });
        }
    }

    List<Tool<?>> tools() {
        return List.of(
                COMPOSITE.tool("browse_fill", CHANGES, "Fill in several fields, then click.", Fill.class, this::fill));
    }

    private Result fill(Fill asked, Call call) {
        return BatchObservation.around(
                call, asked.acting.observe(), call.deadline(), observed -> runSteps(asked, observed));
    }

    private Result runSteps(Fill asked, Call call) {
        FormWatch watch = look(asked.acting, call, FormWatch::new);
        try {
            return SecondLook.leftToForm(() -> runSteps(asked, watch, call));
        } finally {
            if (watch.isOn()) {
                var _ = Failure.tolerating(() -> look(asked.acting, call, watch::end));
            }
        }
    }

    private <T> T look(PageCalls.PageActionArguments acting, Call call, Function<PageAccess, T> question) {
        return calls.look(acting.page(), acting.timeoutMs(), call, question);
    }

    private Result runSteps(Fill asked, FormWatch watch, Call call) {
        var progress = new Progress();
        var suggesting = new LinkedHashMap<String, String>();
        Result result = Result.of("");
        for (var field : asked.fields.properties()) {
            try {
                String kind = kindOf(field.getKey(), asked.acting, call);
                if (kind.equals("suggesting")) {
                    suggesting.put(field.getKey(), field.getValue().asString());
                }
                result = fillField(field.getKey(), kind, field.getValue().asString(), asked.acting, call);
            } catch (Failure failure) {
                result = Result.of(failure);
            }
            if (!result.ok()) {
                return progress.stoppedBy(result);
            }
            progress.add(PageTarget.parse(field.getKey()).toString(), result);
        }
        try {
            if (result.value(ReadBack.class)
                    .filter(last -> last.outcome().verdict() == Verdict.UNREAD)
                    .isEmpty()) {
                checkAgain(asked, watch, progress, call);
                if (chooseSuggestions(suggesting, progress, call)) {
                    checkAgain(asked, null, progress, call);
                }
            }
        } catch (Failure failure) {
            if (asked.click != null || failure.code() == Code.CANCELLED) {
                return progress.stoppedBy(Result.of(failure));
            }
            progress.news.add("The fields could not be checked again: " + failure.reason() + ".");
        }
        if (asked.click == null) {
            return progress.endedBy(result, "");
        } else if (!progress.doubtful.isEmpty()) {
            return progress.stoppedBy(Result.of(new Failure(
                    Code.NOT_ACTIONABLE,
                    "nothing was clicked, since a field may hold something else than was given",
                    "check it with browse_snapshot, then use browse_click")));
        }
        Result click = runStep("browse_click", Json.object().put("target", asked.click), call);
        return click.ok()
                ? progress.endedBy(click, " " + click.text().lines().findFirst().orElse(""))
                : progress.stoppedBy(click);
    }

    /** A page may empty or change a field when it is left, or when a later one is filled. */
    private void checkAgain(Fill asked, @Nullable FormWatch watch, Progress progress, Call call) {
        PageTarget last =
                PageTarget.parse(List.copyOf(asked.fields.propertyNames()).getLast());
        PageTarget click = asked.click == null ? null : PageTarget.parse(asked.click);
        List<String> changed = look(asked.acting, call, access -> {
            new PageFields(access).leave(last, click);
            if (watch != null) {
                if (click == null) {
                    var _ = watch.awaitAnswers(access);
                } else {
                    watch.awaitRest(access);
                }
                watch.end(access);
            }
            return progress.checks.entrySet().stream()
                    .filter(field -> !field.getValue().holds(access))
                    .map(Map.Entry::getKey)
                    .toList();
        });
        changed.forEach(field -> progress.doubtful.put(field, LOST));
    }

    /** A field that has thrown its text away may want one of its suggestions chosen. Tells whether any was. */
    private static boolean chooseSuggestions(Map<String, String> fields, Progress progress, Call call) {
        boolean any = false;
        for (var field : fields.entrySet()) {
            String name = PageTarget.parse(field.getKey()).toString();
            if (LOST.equals(progress.doubtful.get(name))) {
                Result chosen = select(field.getKey(), field.getValue(), call);
                if (chosen.ok()) {
                    progress.doubtful.remove(name);
                    progress.read(name, chosen);
                    any = true;
                }
            }
        }
        return any;
    }

    private static Result select(String target, String value, Call call) {
        return runStep(
                "browse_select",
                Json.object().put("target", target).set("values", Json.array().add(value)),
                call);
    }

    private String kindOf(String target, PageCalls.PageActionArguments acting, Call call) {
        PageTarget field = PageTarget.parse(target);
        return look(
                        acting,
                        call,
                        access -> new TargetFinder(access).use(field, element -> access.ask(element, "kindOf")))
                .asString();
    }

    private Result fillField(
            String target, String kind, String value, PageCalls.PageActionArguments acting, Call call) {
        PageTarget field = PageTarget.parse(target);
        ObjectNode arguments = Json.object().put("target", target);
        return switch (kind) {
            case "select" -> select(target, value, call);
            case "combo" -> {
                Result chosen = value.isEmpty() ? null : select(target, value, call);
                // A search box suggests, and takes any text.
                yield chosen == null || Boolean.TRUE.equals(chosen.metadata().get(ComboBoxes.TAKES_TEXT))
                        ? runStep("browse_type", arguments.put("text", value), call)
                        : chosen;
            }
            case "radios" -> {
                String radio = look(acting, call, access -> new PageFields(access).radioIn(field, value));
                yield runStep("browse_click", arguments.put("target", radio).put("checked", true), call);
            }
            case "box" -> {
                if (!value.equals("true") && !value.equals("false")) {
                    throw Failure.invalid(field + " is a box or a radio button", "give it true or false");
                }
                yield runStep("browse_click", arguments.put("checked", Boolean.parseBoolean(value)), call);
            }
            default -> runStep("browse_type", arguments.put("text", value), call);
        };
    }

    private static Result runStep(String tool, ObjectNode arguments, Call call) {
        for (String key : List.of("page", "timeout_ms")) {
            if (call.arguments().hasNonNull(key)) {
                arguments.set(key, call.arguments().get(key));
            }
        }
        return call.tools().runStep(tool, arguments, call);
    }

    /** The fields that are done, and what their steps set off. */
    private static final class Progress {
        private final List<String> filled = new ArrayList<>();
        private final Map<String, FieldCheck> checks = new LinkedHashMap<>();
        private final Map<String, String> doubtful = new LinkedHashMap<>();
        private final Map<String, String> remarks = new LinkedHashMap<>();
        private final List<String> news = new ArrayList<>();

        void add(String target, Result result) {
            filled.add(target);
            read(target, result);
        }

        void read(String target, Result result) {
            result.value(ReadBack.class).ifPresent(read -> {
                (read.verified() ? remarks : doubtful)
                        .put(target, read.outcome().remark());
                checks.put(target, read.outcome().check());
            });
            result.text().lines().skip(1).forEach(news::add);
        }

        Result endedBy(Result last, String clicked) {
            if (!clicked.isEmpty()) {
                last.text().lines().skip(1).forEach(news::add);
            }
            return report(Result.of(""), summary() + clicked)
                    .withOptional("page", last.metadata().get("page"))
                    .withOptional("navigated", last.metadata().get("navigated"));
        }

        Result stoppedBy(Result failed) {
            if (filled.isEmpty()) {
                return failed.with("filled", 0);
            }
            Result partly = failed.failure()
                    .map(why -> failed.failing(why.withSent(Failure.Sent.SOMETHING)))
                    .orElse(failed);
            return report(partly, failed.text() + "\n" + summary());
        }

        private String summary() {
            var text = new StringBuilder("Filled " + String.join(", ", filled) + ".");
            for (String field : filled) {
                String remark = doubtful.getOrDefault(field, remarks.getOrDefault(field, ""));
                text.append(remark.isEmpty() ? "" : " " + field + ": " + remark);
            }
            return text.toString();
        }

        private Result report(Result base, String opening) {
            var text = new StringJoiner("\n").add(opening);
            news.forEach(text::add);
            return base.withText(text.toString())
                    .with("filled", filled.size())
                    .with("verified", base.ok() && doubtful.isEmpty());
        }
    }
}
