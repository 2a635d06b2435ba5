package dev.deskhand.drivers.remote.guest;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ExchangeFolder;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A guest's exchange folder, reached by running small programs there. Names are arguments, never part of a script. */
record GuestExchange(Guest guest) implements ExchangeFolder {
    private static final int MISSING = 44;
    private static final int TOO_LARGE = 45;
    private static final String ENTER = "mkdir -p ~/exchange && cd ~/exchange || exit; ";

    @Override
    public List<Entry> list(Deadline deadline) {
        String script = "find . -type f -printf '%s %P\\0' | head -z -n \"$1\"";
        String listing = new String(run(script, new byte[0], deadline, "" + (MAX_LISTED + 1)), UTF_8);
        return Pattern.compile("(\\d{1,18}) ([^\0]+)\0")
                .matcher(listing)
                .results()
                .map(line -> new Entry(line.group(2), Long.parseLong(line.group(1))))
                .toList();
    }

    @Override
    public void put(String name, byte[] content, Deadline deadline) {
        var _ = run("""
                part=$(mktemp -p ~ .incoming.XXXXXX) || exit
                trap 'rm -f "$part"' EXIT
                head -c "$2" >"$part" && [ "$(stat -c %s "$part")" = "$2" ] &&
                  mkdir -p -- "$(dirname -- "$1")" && chmod 644 "$part" && mv -T -- "$part" "$1"
                """, content, deadline, name, "" + content.length);
    }

    /** The digest comes first, since a stream that breaks can look like one that ended. */
    @Override
    public byte[] get(String name, Deadline deadline) {
        String script = "[ -f \"$1\" ] || exit " + MISSING + "; [ \"$(stat -L -c %s -- \"$1\")\" -le \"$2\" ] || exit "
                + TOO_LARGE + "; sha256sum <\"$1\" | head -c 64 && cat <\"$1\"";
        byte[] printed = run(script, new byte[0], deadline, name, "" + MAX_BYTES);
        int head = Math.min(64, printed.length);
        byte[] content = Arrays.copyOfRange(printed, head, printed.length);
        if (!Digests.of(content).equals(new String(printed, 0, head, US_ASCII))) {
            throw new Failure(
                    Code.FILE_CHANGED,
                    Texts.quote(name) + " changed or was cut short on its way",
                    "try again once it is complete");
        }
        return content;
    }

    private byte[] run(String script, byte[] fed, Deadline deadline, String... arguments) {
        List<String> command = Stream.concat(Stream.of("sh", "-c", ENTER + script, "sh"), Stream.of(arguments))
                .toList();
        GuestProcess.Completed outcome =
                guest.exec(command, deadline).finish(fed, MAX_BYTES + 64, deadline, "moving a file");
        return switch (outcome.code()) {
            case 0 -> outcome.output();
            case MISSING -> throw ExchangeFolder.missing(arguments[0]);
            case TOO_LARGE -> throw ExchangeFolder.tooLarge(arguments[0]);
            default ->
                throw new Failure(
                        Code.STORAGE_ERROR,
                        "the sandbox's exchange folder failed, saying " + Texts.quote(outcome.errors()),
                        "check the name, and that there is room");
        };
    }
}
