package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.ACTION;
import static dev.deskhand.browser.tools.PageTraits.TYPE;
import static dev.deskhand.core.tool.Tool.Effect.CHANGES;

import dev.deskhand.browser.page.FieldOutcome;
import dev.deskhand.browser.page.PageFields;
import dev.deskhand.browser.page.PageTarget;
import dev.deskhand.browser.page.PageTyping;
import dev.deskhand.browser.page.TypingMode;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tools that fill in forms. */
record FormTools(PageCalls calls) {
    record Type(
            @Arg(value = PageCalls.TARGET, max = 2000) String target,
            @Arg(verbatim = true, max = 20_000) @Nullable String text,

            @Arg(value = "Name of a configured secret, in place of text", max = 64) @Nullable
            String secret,

            @Arg(value = "False appends", orElse = "true") boolean clear,

            @Arg(value = "Then press Enter", orElse = "false")
            boolean submit,

            @Arg("Default: the one that works") @Nullable TypingMode mode,

            @Inline PageCalls.PageActionArguments acting) {
        Type {
            if ((text == null) == (secret == null)) {
                throw Failure.invalid("exactly one of text and secret is required", "give one");
            }
        }
    }

    record Press(
            @Arg(value = "Like Enter or Control+a", verbatim = true, min = 1, max = 100)
            String key,

            @Arg(value = "Default: the focused element", max = 2000) @Nullable
            String target,

            @Inline PageCalls.PageActionArguments acting) {}

    record Select(
            @Arg(max = 2000) String target,

            @Arg(value = "Option values or labels", verbatim = true, min = 1, max = 50)
            List<String> values,

            @Inline PageCalls.PageActionArguments acting) {}

    record Upload(
            @Arg(value = "The file input, or its button", max = 2000)
            String target,

            @Arg(value = "Files in the workspace", min = 1, max = 20)
            List<String> paths,

            @Inline PageCalls.PageActionArguments acting) {}

    List<Tool<?>> tools() {
        return List.of(
                TYPE.tool(
                        "browse_type",
                        CHANGES,
                        "Put text in a field, editor or terminal, and read it back.",
                        Type.class,
                        this::type),
                ACTION.tool("browse_press", CHANGES, "Press one key or chord.", Press.class, this::press),
                ACTION.tool(
                        "browse_select",
                        CHANGES,
                        "Choose options of a select or combo box.",
                        Select.class,
                        this::select),
                ACTION.tool("browse_upload", CHANGES, "Give files to the page.", Upload.class, this::upload));
    }

    private Result type(Type asked, Call call) {
        PageTarget target = PageTarget.parse(asked.target);
        return calls.act(asked.acting, call, access -> {
            FieldOutcome outcome = new PageTyping(access)
                    .type(target, new PageTyping.Entry(asked.text, asked.secret, asked.clear, asked.mode));
            boolean submit = asked.submit
                    && !access.interrupted()
                    && outcome.verdict() != FieldOutcome.Verdict.UNREAD
                    && outcome.verdict() != FieldOutcome.Verdict.DAMAGED;
            if (submit) {
                new PageFields(access).press(null, new KeyChord(List.of(), NamedKey.ENTER));
            }
            Integer characters = asked.text == null ? null : Texts.length(asked.text);
            String what = characters == null ? "the secret " + asked.secret : Texts.count(characters, "character");
            String enter = submit ? " and pressed Enter." : asked.submit ? ", but Enter was not pressed." : ".";
            return new ReadBack(outcome)
                    .after("Typed " + what + " into " + target + enter)
                    .with("target", asked.target)
                    .withOptional("characters", characters)
                    .with("cleared", asked.clear)
                    .with("submitted", submit);
        });
    }

    private Result press(Press asked, Call call) {
        KeyChord chord = chordOf(asked.key);
        PageTarget target = asked.target == null ? null : PageTarget.parse(asked.target);
        return calls.act(asked.acting, call, access -> {
            new PageFields(access).press(target, chord);
            return Result.of("Pressed " + chord + ".").with("key", asked.key).with("target", asked.target);
        });
    }

    /** Also reads the forms that only browsers have, such as KeyA, Digit1 and ControlOrMeta, and a list in a string. */
    private static KeyChord chordOf(String key) {
        String primary = System.getProperty("os.name", "").startsWith("Mac") ? "Meta" : "Control";
        String plain = Pattern.compile("\\b(?:Key([A-Z])|Digit(\\d))$")
                .matcher(key.replace("ControlOrMeta", primary))
                .replaceAll(code ->
                        Objects.requireNonNullElse(code.group(1), code.group(2)).toLowerCase(Locale.ROOT));
        KeyChord chord = KeyChord.parse(
                plain.startsWith("[\"") && plain.endsWith("\"]")
                        ? List.of(plain.substring(2, plain.length() - 2).split("\"\\s*,\\s*\""))
                        : List.of(plain));
        if (chord.key() instanceof Key.Other other) {
            throw other.unknown();
        }
        return chord;
    }

    private Result select(Select asked, Call call) {
        PageTarget target = PageTarget.parse(asked.target);
        return calls.act(asked.acting, call, access -> {
            PageFields.Chosen chosen = new PageFields(access).select(target, asked.values);
            String shown = chosen.values().stream()
                    .map(value -> access.mask().quote(value, 100))
                    .collect(Collectors.joining(", "));
            return new ReadBack(chosen.outcome())
                    .after("Selected " + shown + " in " + target + ".")
                    .with("target", asked.target)
                    .with("values", chosen.values());
        });
    }

    private Result upload(Upload asked, Call call) {
        PageTarget target = PageTarget.parse(asked.target);
        List<Path> files =
                asked.paths.stream().map(calls.session(call).policy()::upload).toList();
        List<String> names =
                files.stream().map(file -> String.valueOf(file.getFileName())).toList();
        return calls.act(asked.acting, call, access -> {
            new PageFields(access).upload(target, files);
            return Result.of("Gave " + String.join(", ", names) + " to " + target + ".")
                    .with("count", files.size())
                    .with("files", names)
                    .with("paths", files.stream().map(Path::toString).toList());
        });
    }
}
