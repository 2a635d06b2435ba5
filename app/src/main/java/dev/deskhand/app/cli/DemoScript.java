package dev.deskhand.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.drivers.linux.system.ConfinedFolder;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Does a small real task through the same tools that an agent has, and checks the bytes that come of it. */
record DemoScript(ToolConnection connection, PrintStream out) {
    private static final String FILE = "hello.txt";
    private static final String TEXT = """
            Deskhand typed this, key by key, on a US keyboard layout.

            Deutsch    Grüße aus Köln, 25 €
            Français   Où est le cœur de l’été ?
            Русский    Привет, мир!
            Ελληνικά   Γειά σου κόσμε
            中文       你好，世界
            日本語     こんにちは
            한국어     안녕하세요
            Symbols    ^ ` ~ <a href="x"> {|} → ✓ 🙂
            """;

    /** A call that did not succeed; its reply has been printed. */
    private static final class StepFailed extends RuntimeException {}

    boolean run(Path picture) {
        try {
            Result sandbox =
                    step("computer_start", Map.of("image", "desktop", "width", 800, "height", 260, "network", false));
            Path exchange = Path.of(String.valueOf(sandbox.metadata().get("exchange")));
            Object window = edit();
            boolean exact = awaitSaved(exchange);
            Result shot = step("computer_focus", Map.of("window_id", window, "observe", "screenshot"));
            Files.createDirectories(requireNonNull(picture.getParent()));
            Files.write(picture, shot.images().getFirst().data());
            step("computer_stop", Map.of());
            out.println(
                    exact
                            ? "\nThe editor saved exactly the " + TEXT.getBytes(UTF_8).length
                                    + " bytes that were typed: " + exchange.resolve(FILE)
                            : "\nFAILED: " + exchange.resolve(FILE) + " is missing or differs from what was typed.");
            out.println("Picture: " + picture);
            return exact;
        } catch (StepFailed _) {
            out.println("\nThe demo could not go on. `deskhand doctor` says what works here.");
            return false;
        } catch (IOException e) {
            throw PrivateFiles.unwritable(e, "choose another --out");
        }
    }

    private Object edit() {
        Result editor = step(
                "computer_launch",
                Map.of("command", List.of("mousepad", "/home/desk/exchange/" + FILE), "timeout_ms", 60_000));
        Object window = requireNonNull(editor.metadata().get("window_id"));
        step("computer_window", Map.of("window_id", window, "action", "maximize"));
        step("computer_type", Map.of("window_id", window, "text", TEXT, "timeout_ms", 60_000));
        step("computer_key", Map.of("window_id", window, "keys", List.of("ctrl", "s")));
        return window;
    }

    /** The editor says nothing when it has saved, except that its title loses the star. */
    private boolean awaitSaved(Path exchange) {
        Deadline deadline = Deadline.after(Duration.ofSeconds(20));
        while (!deadline.expired()) {
            Path file = exchange.resolve(FILE);
            if (!connection.call("computer_windows", Json.object()).text().contains("\t*")
                    && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                return Arrays.equals(read(exchange), TEXT.getBytes(UTF_8));
            }
            Deadline.pause(Duration.ofMillis(20));
        }
        return false;
    }

    /** Through a confined folder, since the sandbox could have left a link under that name. */
    private static byte[] read(Path exchange) {
        try (ConfinedFolder folder = new ConfinedFolder(exchange)) {
            return folder.read(FILE, 1 << 16);
        } catch (IOException _) {
            return new byte[0];
        }
    }

    private Result step(String tool, Map<String, Object> arguments) {
        long began = System.nanoTime();
        Result result = connection.call(tool, Json.tree(arguments));
        long millis = (System.nanoTime() - began) / 1_000_000;
        out.printf(
                "%-20s%5d ms  %s%n",
                tool, millis, result.text().lines().findFirst().orElse(""));
        if (!result.ok()) {
            throw new StepFailed();
        }
        return result;
    }
}
