package dev.deskhand.agent.continuation;

import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Collectors;

/** The end of a session's history, as far as a judge will read it. */
public final class JudgeTranscript {
    private static final int TOOL_CHARS = 120;
    private static final int MOST_LINES = 1000;

    /** How much of the history a judge reads. */
    record Window(
            @Arg(name = "window_size", orElse = "20") int messages,
            @Arg(orElse = "8000") int maxChars,
            @Arg(name = "include_tools", orElse = "true") boolean tools) {
        Window {
            messages = Math.clamp(messages, 1, 1000);
            maxChars = Math.clamp(maxChars, 1, 1_000_000);
        }
    }

    private record Line(String text, boolean message) {}

    private final Deque<Line> lines = new ArrayDeque<>();
    private int messages;
    private int chars;

    /** Takes what belongs in the history. Nothing is kept where there is no judge. */
    public synchronized void note(HostEvent event, Copilot copilot) {
        copilot.window().ifPresent(window -> {
            switch (event) {
                case HostEvent.UserMessage(String text) -> add("user: ", text, window);
                case HostEvent.AssistantMessage(String text) -> add("assistant: ", text, window);
                case HostEvent.Idle(String text) -> add("assistant: ", text, window);
                case HostEvent.AfterTool call
                when window.tools() -> {
                    String output = Texts.oneLine(Texts.cut(call.output().text(), TOOL_CHARS));
                    String outcome = call.failed() ? " error: " : " completed: ";
                    add(new Line("tool " + call.tool() + outcome + output, false), window);
                }
                default -> {}
            }
        });
    }

    synchronized String text(Window window) {
        return end(lines.stream().map(Line::text).collect(Collectors.joining("\n")), window.maxChars());
    }

    private void add(String speaker, String text, Window window) {
        var line = new Line(speaker + end(text, window.maxChars()), true);
        // A host may report a turn's last message both as a message and with the idle event.
        if (!text.isBlank() && !line.equals(lines.peekLast())) {
            add(line, window);
        }
    }

    private void add(Line line, Window window) {
        lines.add(line);
        messages += line.message() ? 1 : 0;
        chars += line.text().length();
        while (messages > window.messages()
                || lines.size() > MOST_LINES
                || chars - lines.getFirst().text().length() > window.maxChars()) {
            Line oldest = lines.removeFirst();
            messages -= oldest.message() ? 1 : 0;
            chars -= oldest.text().length();
        }
    }

    private static String end(String text, int chars) {
        return Texts.wellFormed(text.substring(Math.max(0, text.length() - chars)));
    }
}
