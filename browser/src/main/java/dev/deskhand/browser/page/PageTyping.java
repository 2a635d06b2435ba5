package dev.deskhand.browser.page;

import static java.util.Objects.requireNonNull;

import dev.deskhand.browser.page.FieldKeyboard.Selection;
import dev.deskhand.browser.page.FieldOutcome.Verdict;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds out what kind of field a target is, types into it in the way that suits that kind, and reads it back. */
public record PageTyping(PageAccess access) {
    /** Longer texts are not typed key by key unless nothing else works. */
    private static final int MOST_KEYS = 300;

    /**
     * What to type: a text, or else the secret of that name.
     *
     * @param mode null picks the one that works
     */
    public record Entry(
            @Nullable String text,
            @Nullable String secret,
            boolean clear,
            @Nullable TypingMode mode) {}

    /** A field as the page describes it, and what is to go into it. */
    record Job(PageTarget target, PageElement field, JsonNode facts, String text, Entry entry) {
        String before() {
            return facts.path("content").asString("");
        }

        String kind() {
            return facts.path("kind").asString("");
        }

        boolean clear() {
            return entry.clear;
        }

        List<TypingMode> modesOr(TypingMode... inOrder) {
            return entry.mode == null ? List.of(inOrder) : List.of(entry.mode);
        }

        FieldKeyboard focus(PageAccess access, PageElement element, Selection selection) {
            return new FieldKeyboard(access, target, element, selection, entry.secret != null);
        }

        /** Checks the text of this field again, or of the one that the page has put in its place. */
        FieldCheck checking(String wanted, BiPredicate<String, String> agree) {
            return FieldCheck.of(target, field, (access, element) -> {
                String held = access.ask(element, "contentOfControl").asString("");
                return agree.test(wanted, held);
            });
        }

        /** Leaves out the text. */
        @Override
        public String toString() {
            return target.toString();
        }
    }

    public FieldOutcome type(PageTarget target, Entry entry) {
        Job job = new TargetFinder(access).use(target, element -> jobFor(element, target, entry));
        if (job.kind().equals("terminal") || job.kind().equals("code")) {
            return enter(job);
        }
        return SecondLook.after(
                access,
                job.field,
                () -> enter(job),
                outcome -> outcome,
                (_, loss) -> loss == SecondLook.Loss.GONE ? FieldOutcome.UNREAD : changedLater(job));
    }

    private FieldOutcome changedLater(Job job) {
        if (!Set.of("line", "area", "picked").contains(job.kind())) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    job + " took the value, and a moment later the page changed or emptied it",
                    "see the page with browse_snapshot");
        }
        Optional<String> held =
                new PageFields(access).askUnlessGone(job.field, "contentOf").map(JsonNode::asString);
        return judge(job, job.clear() ? job.text : job.before() + job.text, held, FieldTexts::agree);
    }

    private FieldOutcome enter(Job job) {
        return switch (job.kind()) {
            case "slider" -> new SliderKeys(access, job).set();
            case "picked" -> pick(job);
            case "calendar" -> new CalendarPopups(access).pick(job);
            case "boxes" -> new SegmentTyping(access).code(job);
            case "sections" -> new SegmentTyping(access).date(job);
            case "terminal" -> new EditorTyping(access).terminal(job);
            case "code" -> new EditorTyping(access).code(job);
            case "rich" -> new EditorTyping(access).rich(job);
            default -> plain(job);
        };
    }

    private Job jobFor(PageElement element, PageTarget target, Entry entry) {
        String secret = entry.secret;
        String text = secret == null
                ? requireNonNull(entry.text).replace("\r\n", "\n")
                : access.session()
                        .policy()
                        .secret(secret, access.ask(element, "origin").asString(""));
        var how = Json.object()
                .put("length", text.length())
                .put("codeLength", FieldTexts.bare(text).length())
                .put("words", PageWords.namedBy(target))
                .put("likeDate", text.matches("(?s).*\\d.*\\D\\d{4}"))
                .put("isDay", DateTexts.parse(text).isPresent())
                .put("anyFocusable", entry.mode != null);
        JsonNode facts = access.ask(element, "fieldFor", how);
        Optional<PageElement> body =
                facts.has("frame") ? editableBodyOf(element, facts.path("frame").asInt()) : Optional.empty();
        if (body.isPresent()) {
            return jobFor(body.get(), target, entry);
        } else if (facts.path("cell").asBoolean(false)) {
            throw target.unfit(
                    "is a grid's cell, with no open editor",
                    "open that by browse_click with click_count 2, then type into it with submit");
        } else if (facts.has("frame") || access.unobstructed(facts, target).has("unfit")) {
            throw target.unfit("is not a text field", "use browse_select, browse_click or browse_upload for it");
        } else if (secret == null && facts.path("password").asBoolean(false)) {
            access.mask().hidePassword(text);
        }
        var field = new PageElement(element.document(), facts.path("id").asInt(), element.frame());
        return new Job(
                target,
                field,
                facts,
                DateTexts.asHinted(text, facts.path("hint").asString("")),
                entry);
    }

    /** Some editors are a frame whose whole document can be edited. */
    private Optional<PageElement> editableBodyOf(PageElement near, int frameId) {
        var frame = new PageElement(near.document(), frameId, near.frame());
        return near.document().inside(frameId, access.deadline()).flatMap(inner -> {
            JsonNode body = inner.ask(access.deadline(), "editableBody");
            return body.isNumber()
                            && access.mayShow(
                                    inner.ask(access.deadline(), "url").asString(""))
                    ? Optional.of(new PageElement(inner, body.asInt(), frame))
                    : Optional.empty();
        });
    }

    private FieldOutcome pick(Job job) {
        var fields = new PageFields(access);
        Optional<JsonNode> set = fields.change(job.field, "pick", job.text);
        if (set.filter(answer -> answer.has("refusedBy")).isPresent()) {
            JsonNode range = set.get().path("range");
            if (range.isString()) {
                throw Failure.invalid(job + " does not take that value", "give a number " + range.asString());
            }
            throw Failure.invalid(
                    "the " + set.get().path("refusedBy").asString() + " field does not take that text",
                    "write it as HTML does, like 2024-12-31, 23:59, 2024-12-31T23:59 or #ff0000");
        }
        Optional<JsonNode> held =
                access.interrupted() ? Optional.empty() : fields.askUnlessGone(job.field, "contentOf");
        return judge(job, job.text, held.map(JsonNode::asString), String::equalsIgnoreCase);
    }

    private FieldOutcome plain(Job job) {
        String wanted = job.clear() ? job.text : job.before() + job.text;
        boolean oneLine = !job.text.contains("\n");
        Selection selection = job.clear() ? Selection.ALL : Selection.END;
        if (job.text.isEmpty() && wanted.equals(job.before()) && job.kind().equals("line")) {
            job.focus(access, job.field, selection).close();
            return FieldOutcome.held(job.checking(wanted, FieldTexts::agree));
        }
        TypingMode first;
        Optional<String> held;
        boolean strayed;
        try (FieldKeyboard keyboard = access.retrying(() -> job.focus(access, job.field, selection))) {
            boolean area = job.kind().equals("area");
            boolean heedsKeys = (area || job.entry.mode == null) && keyboard.heedsKeys();
            if (area && heedsKeys && job.clear() && keyboard.selectAll()) {
                return new EditorTyping(access).code(job);
            } else if (area && heedsKeys && !job.clear() && job.before().isEmpty() && job.entry.mode == null) {
                Optional<FieldOutcome> pasted = new EditorTyping(access).appendIfEditor(keyboard, job);
                if (pasted.isPresent()) {
                    return pasted.get();
                }
            }
            // Keys follow the focus into another frame, and a secret must not.
            boolean byKeys = heedsKeys && oneLine && job.text.length() <= MOST_KEYS && job.entry.secret == null;
            first = job.modesOr(byKeys ? TypingMode.KEYS : TypingMode.INSERT).getFirst();
            if (job.clear() || !job.text.isEmpty()) {
                keyboard.write(job.text, first);
            }
            held = keyboard.content(now -> FieldTexts.agree(wanted, now));
            strayed = first == TypingMode.KEYS && keyboard.strayed();
            if (held.filter(String::isEmpty).isPresent()
                    && keyboard.askDocument("typedElsewhere", job.text)
                            .filter(JsonNode::asBoolean)
                            .isPresent()) {
                return FieldOutcome.doubtful(
                        Verdict.UNSEEN, "The field is empty again, and the page shows the text elsewhere.");
            }
        }
        if (held.isEmpty() && strayed && job.entry.mode == null && job.clear()) {
            // The page drew the field anew after a key, and the rest were swallowed.
            return type(job.target, new Entry(job.entry.text, job.entry.secret, true, TypingMode.INSERT));
        }
        if (held.filter(now -> !FieldTexts.agree(wanted, now)).isPresent() && mayRetry(job, held.get(), first)) {
            TypingMode other = first == TypingMode.KEYS ? TypingMode.INSERT : TypingMode.KEYS;
            try (FieldKeyboard keyboard = job.focus(access, job.field, Selection.ALL)) {
                keyboard.write(wanted, other);
                held = keyboard.content(now -> FieldTexts.agree(wanted, now));
            }
        }
        FieldOutcome outcome = judge(job, wanted, held, FieldTexts::agree);
        return job.facts.path("chooser").asBoolean(false) && outcome.verdict() == Verdict.HELD && !wanted.isEmpty()
                ? outcome.remarking("It holds plain text, and no option as browse_select would choose.")
                : outcome;
    }

    /** A field that has emptied itself may have passed the text on, and would do so again. */
    private static boolean mayRetry(Job job, String held, TypingMode tried) {
        boolean typable = !job.text.contains("\n") && job.before().length() + job.text.length() <= MOST_KEYS;
        boolean passedOn = held.isEmpty() && tried == TypingMode.KEYS;
        return job.entry.mode == null && typable && !passedOn && job.entry.secret == null;
    }

    /** Fails if the text did not arrive at all. */
    static FieldOutcome judge(Job job, String wanted, Optional<String> read, BiPredicate<String, String> agree) {
        if (read.isEmpty()) {
            return FieldOutcome.UNREAD;
        }
        String held = read.get();
        if (agree.test(wanted, held)) {
            return FieldOutcome.held(job.checking(wanted, agree));
        } else if (held.equals(job.before()) || held.isBlank()) {
            String now = held.equals(job.before())
                    ? " holds what it held before"
                    : " lost the " + Texts.count(Texts.length(job.before()), "character")
                            + " that it held, and is empty";
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    job + now + ": the page refused the text, or moved it elsewhere",
                    "see the page with browse_snapshot");
        }
        return FieldTexts.difference(wanted, held);
    }
}
