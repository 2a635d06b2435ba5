package dev.deskhand.acceptance.drivers;

import dev.deskhand.core.json.Json;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.awt.event.InputEvent;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import tools.jackson.databind.JsonNode;

/** The window of {@link Probe} for a system without GTK. Arguments: its log, and a file with its options. */
final class SwingProbe {
    private final Path log;
    private final JsonNode options;
    private final JTextArea editor = new JTextArea();

    private SwingProbe(Path log, JsonNode options) {
        this.log = log;
        this.options = options;
    }

    public static void main(String[] arguments) throws IOException {
        SwingUtilities.invokeLater(
                new SwingProbe(Path.of(arguments[0]), Json.parse(Files.readString(Path.of(arguments[1]))))::show);
    }

    private void show() {
        var frame = new JFrame(options.path("title").asString());
        var scrolled = new JScrollPane(editor);
        scrolled.setPreferredSize(new Dimension(0, 60));
        frame.add(canvas());
        frame.add(scrolled, BorderLayout.SOUTH);
        frame.getContentPane()
                .setPreferredSize(new Dimension(
                        options.path("width").asInt(), options.path("height").asInt()));
        frame.setResizable(!options.has("fixedSize"));
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.enableInputMethods(false);
        editor.addCaretListener(_ -> report(Map.of("type", "text", "name", editor.getText())));
        editor.addKeyListener(new KeyAdapter() {
            @Override
            public void keyPressed(KeyEvent event) {
                report(Map.of("type", "key", "name", nameOf(event), "modifiers", held(event), "time", event.getWhen()));
            }

            @Override
            public void keyReleased(KeyEvent event) {
                report(Map.of(
                        "type", "keyup", "name", nameOf(event), "modifiers", held(event), "time", event.getWhen()));
            }
        });
        frame.pack();
        frame.setVisible(true);
        editor.requestFocus();
        report(Map.of("type", "ready", "name", "0"));
    }

    private JPanel canvas() {
        var canvas = new JPanel() {
            @Override
            protected void paintComponent(Graphics graphics) {
                graphics.setColor(new Color(options.path("background").asInt()));
                graphics.fillRect(0, 0, getWidth(), getHeight());
                for (JsonNode target : options.path("targets")) {
                    Rectangle area = areaOf(target);
                    graphics.setColor(new Color(target.path("rgb").asInt()));
                    graphics.fillRect(area.x, area.y, area.width, area.height);
                }
            }
        };
        var listener = new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                if (event.getClickCount() == 3) {
                    reportPointer("triple", buttonOf(event), event);
                }
                reportPointer("press", buttonOf(event), event);
            }

            @Override
            public void mouseReleased(MouseEvent event) {
                reportPointer("release", buttonOf(event), event);
            }

            @Override
            public void mouseDragged(MouseEvent event) {
                reportPointer("motion", "", event);
            }

            @Override
            public void mouseWheelMoved(MouseWheelEvent event) {
                reportPointer("scroll", event.getWheelRotation() < 0 ? "up" : "down", event);
            }
        };
        canvas.addMouseListener(listener);
        canvas.addMouseMotionListener(listener);
        canvas.addMouseWheelListener(listener);
        return canvas;
    }

    private void reportPointer(String type, String name, MouseEvent event) {
        String target = options.path("targets")
                .valueStream()
                .filter(candidate -> areaOf(candidate).contains(event.getPoint()))
                .map(hit -> hit.path("name").asString())
                .findFirst()
                .orElse("");
        report(Map.of(
                "type",
                type,
                "name",
                name,
                "modifiers",
                held(event),
                "x",
                event.getX(),
                "y",
                event.getY(),
                "time",
                event.getWhen(),
                "target",
                target));
    }

    private void report(Map<String, Object> event) {
        try {
            Files.writeString(log, Json.write(event) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Rectangle areaOf(JsonNode target) {
        int size = target.path("size").asInt();
        return new Rectangle(target.path("x").asInt(), target.path("y").asInt(), size, size);
    }

    private static String buttonOf(MouseEvent event) {
        return List.of("left", "middle", "right").get(event.getButton() - 1);
    }

    private static String nameOf(KeyEvent event) {
        return event.getKeyCode() == KeyEvent.VK_BACK_SPACE ? "BackSpace" : KeyEvent.getKeyText(event.getKeyCode());
    }

    private static List<String> held(InputEvent event) {
        return Stream.of(event.isControlDown() ? "ctrl" : "", event.isShiftDown() ? "shift" : "")
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
