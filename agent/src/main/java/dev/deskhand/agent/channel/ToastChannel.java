package dev.deskhand.agent.channel;

import dev.deskhand.agent.channel.ChannelProgramRunner.Invocation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Shows a notification through the desktop's own notification service. */
record ToastChannel(ChannelProgramRunner programs) implements BuiltInChannel<ToastChannel.Settings> {
    /** Hosts strip the locale, and without one GLib refuses all but ASCII. */
    private static final Map<String, String> UNICODE = Map.of("LC_ALL", "C.UTF-8");

    /** Windows shows a toast only for a registered program, so it goes out under PowerShell's own id. */
    private static final String WINDOWS_SCRIPT = """
            $toasts = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime];
            $page = $toasts::GetTemplateContent('ToastText02');
            $lines = $page.GetElementsByTagName('text');
            $null = $lines.Item(0).AppendChild($page.CreateTextNode([string]$env:NOTICE_TITLE));
            $null = $lines.Item(1).AppendChild($page.CreateTextNode([string]$env:NOTICE_BODY));
            $sender = $toasts::CreateToastNotifier('{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe');
            $sender.Show([Windows.UI.Notifications.ToastNotification]::new($page))
            """;

    record Settings() {}

    @Override
    public Consumer<JsonNode> prepare(Settings settings, Caller caller) {
        var _ = senders("", "", caller);
        return message -> {
            String title = Texts.oneLine(message.path("title").asString());
            String body = message.path("body").asString().replaceAll("[\\p{Cc}&&[^\n\t]]", " ");
            programs.runFirstThatWorks(senders(title.isBlank() ? "Deskhand" : title, body, caller), caller);
        };
    }

    private List<Invocation> senders(String title, String body, Caller caller) {
        Stream<Optional<Invocation>> known = switch (programs.platform()) {
            case LINUX -> linux(title, body, caller);
            case MACOS -> mac(title, body, caller);
            case WINDOWS ->
                Stream.of(ChannelProgramRunner.powerShell(
                        caller, WINDOWS_SCRIPT, Map.of("NOTICE_TITLE", title, "NOTICE_BODY", body)));
        };
        List<Invocation> present = known.flatMap(Optional::stream).toList();
        if (present.isEmpty()) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "no program that shows a toast is installed",
                    "install notify-send (libnotify-bin) on Linux; macOS needs osascript, and Windows PowerShell");
        }
        return present;
    }

    /** Daemons read markup in a body, links and images included. notify-send also reads backslash escapes in it. */
    private static Stream<Optional<Invocation>> linux(String title, String body, Caller caller) {
        String plain = body.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        return Stream.of(
                ChannelProgramRunner.find(
                        caller,
                        "notify-send",
                        UNICODE,
                        "--app-name=Deskhand",
                        "--",
                        title,
                        plain.replace("\\", "\\\\")),
                ChannelProgramRunner.find(
                        caller,
                        "gdbus",
                        UNICODE,
                        "call",
                        "--session",
                        "--dest=org.freedesktop.Notifications",
                        "--object-path=/org/freedesktop/Notifications",
                        "--method=org.freedesktop.Notifications.Notify",
                        "'Deskhand'",
                        "uint32 0",
                        "''",
                        Texts.quote(title),
                        Texts.quote(plain),
                        "@as []",
                        "@a{sv} {}",
                        "int32 -1"));
    }

    /** terminal-notifier reads a value as a property list or an option, unless it starts with a backslash. */
    private static Stream<Optional<Invocation>> mac(String title, String body, Caller caller) {
        return Stream.of(
                ChannelProgramRunner.find(
                        caller, "terminal-notifier", Map.of(), "-title", "\\" + title, "-message", "\\" + body),
                ChannelProgramRunner.find(
                        caller,
                        "osascript",
                        Map.of(),
                        "-e",
                        "on run argv",
                        "-e",
                        "display notification (item 2 of argv) with title (item 1 of argv)",
                        "-e",
                        "end run",
                        "--",
                        title,
                        body));
    }
}
