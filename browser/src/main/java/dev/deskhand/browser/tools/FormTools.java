package dev.deskhand.browser.tools;

import dev.deskhand.browser.page.Fields;
import dev.deskhand.browser.page.Target;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.ui.keys.Chord;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tools that fill in forms. */
record FormTools(Visits visits) {
    record Type(
            @Arg(value = Visits.TARGET, max = 2000) String target,
            @Arg(verbatim = true, max = 20_000) @Nullable String text,

            @Arg(value = "Name of a configured secret, in place of text", max = 64) @Nullable
            String secret,

            @Arg(value = "False appends", orElse = "true") boolean clear,

            @Arg(value = "Then press Enter", orElse = "false")
            boolean submit,

            @Inline Visits.Acting acting) {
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

            @Inline Visits.Acting acting) {}

    record Select(
            @Arg(max = 2000) String target,

            @Arg(value = "Option values or labels", verbatim = true, min = 1, max = 50)
            List<String> values,

            @Inline Visits.Acting acting) {}

    record Upload(
            @Arg(value = "The file input, or its button", max = 2000)
            String target,

            @Arg(value = "Files in the workspace", min = 1, max = 20)
            List<String> paths,

            @Inline Visits.Acting acting) {}

    List<Tool<?>> tools() {
        return List.of(
                Visits.tool(
                        "browse_type",
                        Tool.Effect.CHANGES,
                        "Put text in a field and read it back.",
                        Type.class,
                        this::type),
                Visits.tool("browse_press", Tool.Effect.CHANGES, "Press one key or chord.", Press.class, this::press),
                Visits.tool(
                        "browse_select",
                        Tool.Effect.CHANGES,
                        "Choose options of a select element.",
                        Select.class,
                        this::select),
                Visits.tool(
                        "browse_upload", Tool.Effect.CHANGES, "Give files to the page.", Upload.class, this::upload));
    }

    private Result type(Type asked, Call call) {
        Target target = Target.parse(asked.target);
        return visits.act(asked.acting, call, visit -> {
            var fields = new Fields(visit);
            Fields.Typed typed = fields.type(target, new Fields.Entry(asked.text, asked.secret), asked.clear);
            boolean submit = asked.submit && !visit.interrupted() && typed != Fields.Typed.UNREAD;
            if (submit) {
                fields.press(null, new Chord(List.of(), NamedKey.ENTER));
            }
            Integer characters = asked.text == null ? null : Texts.length(asked.text);
            String what = characters == null ? "the secret " + asked.secret : Records.count(characters, "character");
            String remark = switch (typed) {
                case EXACT -> "";
                case ALTERED -> " The page changed or shortened the text; check the field.";
                case UNREAD ->
                    " The page moved on before the field could be read back"
                            + (asked.submit ? ", so Enter was not pressed." : ".");
            };
            return Result.of("Typed " + what + " into " + target + (submit ? " and pressed Enter." : ".") + remark)
                    .with("target", asked.target)
                    .withOptional("characters", characters)
                    .with("cleared", asked.clear)
                    .with("submitted", submit)
                    .with("verified", typed == Fields.Typed.EXACT);
        });
    }

    private Result press(Press asked, Call call) {
        Chord chord = chordOf(asked.key);
        Target target = asked.target == null ? null : Target.parse(asked.target);
        return visits.act(asked.acting, call, visit -> {
            new Fields(visit).press(target, chord);
            return Result.of("Pressed " + chord + ".").with("key", asked.key).with("target", asked.target);
        });
    }

    /** Also reads the forms that only browsers have, such as KeyA, Digit1 and ControlOrMeta, and a list in a string. */
    private static Chord chordOf(String key) {
        String primary = System.getProperty("os.name", "").startsWith("Mac") ? "Meta" : "Control";
        String plain = Pattern.compile("\\b(?:Key([A-Z])|Digit(\\d))$")
                .matcher(key.replace("ControlOrMeta", primary))
                .replaceAll(code ->
                        Objects.requireNonNullElse(code.group(1), code.group(2)).toLowerCase(Locale.ROOT));
        Chord chord = Chord.parse(
                plain.startsWith("[\"") && plain.endsWith("\"]")
                        ? List.of(plain.substring(2, plain.length() - 2).split("\"\\s*,\\s*\""))
                        : List.of(plain));
        if (chord.key() instanceof Key.Other other) {
            throw other.unknown();
        }
        return chord;
    }

    private Result select(Select asked, Call call) {
        Target target = Target.parse(asked.target);
        return visits.act(asked.acting, call, visit -> {
            Optional<List<String>> selected = new Fields(visit).select(target, asked.values);
            String shown = selected.orElse(asked.values).stream()
                    .map(value -> visit.mask().quote(value, 100))
                    .collect(Collectors.joining(", "));
            String remark = selected.isPresent() ? "" : " The page moved on before the choice could be read back.";
            return Result.of("Selected " + shown + " in " + target + "." + remark)
                    .with("target", asked.target)
                    .with("values", selected.orElse(asked.values))
                    .with("verified", selected.isPresent());
        });
    }

    private Result upload(Upload asked, Call call) {
        Target target = Target.parse(asked.target);
        List<Path> files =
                asked.paths.stream().map(visits.session(call).guard()::upload).toList();
        List<String> names =
                files.stream().map(file -> String.valueOf(file.getFileName())).toList();
        return visits.act(asked.acting, call, visit -> {
            new Fields(visit).upload(target, files);
            return Result.of("Gave " + String.join(", ", names) + " to " + target + ".")
                    .with("count", files.size())
                    .with("files", names)
                    .with("paths", files.stream().map(Path::toString).toList());
        });
    }
}
