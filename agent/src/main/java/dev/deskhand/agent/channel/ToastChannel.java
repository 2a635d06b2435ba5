package dev.deskhand.agent.channel;

import dev.deskhand.agent.channel.ChannelProgramRunner.Invocation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Lazy;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Shows a notification through the desktop's own notification service. */
record ToastChannel() implements BuiltInChannel {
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

    @Override
    public Consumer<JsonNode> prepare(Caller caller, ChannelProgramRunner programs, Lazy<HttpClient> http) {
        var _ = senders("", "", programs);
        return message -> {
            String title = Texts.oneLine(message.path("title").asString());
            String body = message.path("body").asString().replaceAll("[\\p{Cc}&&[^\n\t]]", " ");
            programs.runFirstThatWorks(senders(title.isBlank() ? "Deskhand" : title, body, programs));
        };
    }

    private static List<Invocation> senders(String title, String body, ChannelProgramRunner programs) {
        Stream<Optional<Invocation>> known = switch (programs.platform()) {
            case LINUX -> linux(title, body, programs);
            case MACOS -> mac(title, body, programs);
            case WINDOWS ->
                Stream.of(programs.powerShell(WINDOWS_SCRIPT, Map.of("NOTICE_TITLE", title, "NOTICE_BODY", body)));
        };
        String cure = "install notify-send (libnotify-bin) on Linux; macOS needs osascript, and Windows PowerShell";
        return ChannelProgramRunner.installed(known, "no program that shows a toast is installed", cure);
    }

    /** Daemons read markup in a body, links and images included. notify-send also reads backslash escapes in it. */
    private static Stream<Optional<Invocation>> linux(String title, String body, ChannelProgramRunner programs) {
        String plain = body.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        List<String> words = List.of("--app-name=Deskhand", "--", title, plain.replace("\\", "\\\\"));
        String service = "org.freedesktop.Notifications";
        var call = new ArrayList<>(List.of("call", "--session", "--dest=" + service));
        call.addAll(List.of("--object-path=/org/freedesktop/Notifications", "--method=" + service + ".Notify"));
        // The program, the toast that it replaces, an icon, the texts, actions, hints, and how long it stays.
        call.addAll(List.of("'Deskhand'", "uint32 0", "''", Texts.quote(title), Texts.quote(plain)));
        call.addAll(List.of("@as []", "@a{sv} {}", "int32 -1"));
        return Stream.of(programs.find("notify-send", UNICODE, words), programs.find("gdbus", UNICODE, call));
    }

    /** terminal-notifier reads a value as a property list or an option, unless it starts with a backslash. */
    private static Stream<Optional<Invocation>> mac(String title, String body, ChannelProgramRunner programs) {
        String show = "display notification (item 2 of argv) with title (item 1 of argv)";
        List<String> script = List.of("-e", "on run argv", "-e", show, "-e", "end run", "--", title, body);
        return Stream.of(
                programs.find("terminal-notifier", Map.of(), List.of("-title", "\\" + title, "-message", "\\" + body)),
                programs.find("osascript", Map.of(), script));
    }
}
