package dev.deskhand.iii.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ExchangeFolder;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A guest's exchange folder. {@code sandbox::exec} carries only text, so a file travels in parts, as Base64. */
record BusGuestExchange(BusGuest guest) implements ExchangeFolder {
    /** In Base64 this stays under Linux's 128 KiB for one argument. */
    private static final int ARGUMENT_BYTES = 90_000;

    private static final Pattern REPLY = Pattern.compile("(?s)\nexchange\n(.*?)(\nfailed\\.)?\\z");
    private static final Pattern LISTED = Pattern.compile("(\\d{1,18}) ([^\0]+)\0");
    private static final Pattern DESCRIBED = Pattern.compile("(\\d{1,18}) ?(\\w*).*", Pattern.DOTALL);

    @Override
    public List<Entry> list(Deadline deadline) {
        String listing = run(
                "find . -type f -printf '%s %P\\0' | head -z -n \"$1\" | head -c \"$2\" | base64",
                List.of("" + (MAX_LISTED + 1), "" + BusGuest.PART_BYTES), deadline);
        return LISTED.matcher(new String(decoded(listing), UTF_8))
                .results()
                .map(line -> new Entry(line.group(2), Long.parseLong(line.group(1))))
                .toList();
    }

    @Override
    public void put(String name, byte[] content, Deadline deadline) {
        String draft = "../.incoming." + UUID.randomUUID();
        // What an interrupted transfer left is removed by a later one.
        var _ = run("find .. -maxdepth 1 -name '.incoming.*' -mmin +5 -delete; : >\"$1\"", List.of(draft), deadline);
        for (int start = 0; start < content.length; start += BusGuest.PART_BYTES) {
            var arguments = new ArrayList<>(List.of(draft));
            int end = Math.min(content.length, start + BusGuest.PART_BYTES);
            for (int at = start; at < end; at += ARGUMENT_BYTES) {
                arguments.add(Base64.getEncoder()
                        .encodeToString(Arrays.copyOfRange(content, at, Math.min(end, at + ARGUMENT_BYTES))));
            }
            var _ = run("draft=$1; shift; printf %s \"$@\" | base64 -d >>\"$draft\"", arguments, deadline);
        }
        var _ = run("""
                trap 'rm -f "$1"' EXIT
                [ "$(sha256sum <"$1" | head -c 64)" = "$3" ] || { echo 'it did not arrive whole'; exit 1; }
                mkdir -p -- "$(dirname -- "$2")" && mv -T -- "$1" "$2"
                """, List.of(draft, name, Digests.of(content)), deadline);
    }

    @Override
    public byte[] get(String name, Deadline deadline) {
        Matcher file = DESCRIBED.matcher(run("""
                [ -f "$1" ] || exit 0
                bytes=$(wc -c <"$1"); printf '%s ' "$bytes"; [ "$bytes" -gt "$2" ] || sha256sum <"$1"
                """, List.of(name, "" + MAX_BYTES), deadline));
        if (!file.matches()) {
            throw ExchangeFolder.missing(name);
        }
        long bytes = Long.parseLong(file.group(1));
        if (bytes > MAX_BYTES) {
            throw ExchangeFolder.tooLarge(name);
        }
        var content = new ByteArrayOutputStream();
        for (int start = 0; start < bytes; start += BusGuest.PART_BYTES) {
            content.writeBytes(decoded(run(
                    "tail -c \"+$2\" <\"$1\" | head -c \"$3\" | base64",
                    List.of(name, "" + (start + 1), "" + BusGuest.PART_BYTES),
                    deadline)));
        }
        byte[] whole = content.toByteArray();
        if (!Digests.of(whole).equals(file.group(2))) {
            throw new Failure(
                    Code.FILE_CHANGED, Texts.quote(name) + " changed on its way", "try again once it is complete");
        }
        return whole;
    }

    /** What the script printed, less any greeting of the login shell. */
    private String run(String script, List<String> arguments, Deadline deadline) {
        // It ends well whatever happens, since any other exit code is taken for a fault of the image.
        String framed = """
                printf '\\nexchange\\n'
                mkdir -p ~/exchange && cd ~/exchange && (%s) 2>&1 || printf '\\nfailed.'
                """.formatted(script);
        String printed = guest.script(framed, arguments, deadline).text();
        Matcher reply = REPLY.matcher(printed);
        if (!reply.find()) {
            throw failed(printed);
        } else if (reply.group(2) != null) {
            throw failed(reply.group(1));
        }
        return reply.group(1);
    }

    private static byte[] decoded(String printed) {
        try {
            return Base64.getDecoder().decode(printed.replace("\n", ""));
        } catch (IllegalArgumentException _) {
            throw failed(printed);
        }
    }

    private static Failure failed(String printed) {
        return new Failure(
                Code.STORAGE_ERROR,
                "the sandbox's exchange folder failed, saying "
                        + Texts.quote(Texts.oneLine(Texts.cut(printed.strip(), 300))),
                "check the name, and that there is room");
    }
}
