package dev.deskhand.app.selftest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import java.awt.BorderLayout;
import java.awt.Button;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.FlowLayout;
import java.awt.TextField;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.JPasswordField;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;

/** The window, in a process of its own. It writes a line for each thing that it receives, to the file that it is given. */
record TestWindow(Path log) {
    static final String TITLE = "Deskhand self-test";
    static final String BUTTON = "Press me";
    static final String PASSWORD = "never-shown";
    static final int TARGET_COLOUR = 0xE010C0;
    static final int TARGET_SIDE = 40;

    public static void main(String[] arguments) throws IOException {
        SwingUtilities.invokeLater(new TestWindow(Path.of(arguments[0]))::show);
        System.in.transferTo(OutputStream.nullOutputStream());
        System.exit(0);
    }

    private void show() {
        var frame = new JFrame(TITLE);
        var editor = new JTextArea(5, 40);
        editor.addCaretListener(_ -> report("text", editor.getText()));
        frame.add(controls(editor), BorderLayout.NORTH);
        frame.add(editor);
        frame.addWindowFocusListener(new WindowAdapter() {
            @Override
            public void windowGainedFocus(WindowEvent event) {
                editor.requestFocusInWindow();
                report("focus", true);
            }

            @Override
            public void windowLostFocus(WindowEvent event) {
                report("focus", false);
            }
        });
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.pack();
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
        report("shown", true);
    }

    /** Windows knows only AWT's controls as elements, and macOS only Swing's. */
    private JPanel controls(JTextArea editor) {
        // A tiling manager widens the window some time after it shows, which must not move the target within it.
        var controls = new JPanel(new FlowLayout(FlowLayout.LEFT));
        controls.add(target(editor));
        if (Environment.WINDOWS) {
            var button = new Button(BUTTON);
            button.addActionListener(_ -> report("pressed", true));
            var secret = new TextField(12);
            secret.setEchoChar('*');
            secret.setText(PASSWORD);
            List.of(button, secret).forEach(controls::add);
        } else {
            var button = new JButton(BUTTON);
            button.addActionListener(_ -> report("pressed", true));
            List.of(button, new JPasswordField(PASSWORD, 12)).forEach(controls::add);
        }
        return controls;
    }

    private JPanel target(JTextArea editor) {
        var target = new JPanel();
        target.setBackground(new Color(TARGET_COLOUR));
        target.setPreferredSize(new Dimension(TARGET_SIDE, TARGET_SIDE));
        var listener = new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                editor.requestFocusInWindow();
                report(
                        "miss",
                        Math.max(Math.abs(event.getX() - TARGET_SIDE / 2), Math.abs(event.getY() - TARGET_SIDE / 2)));
            }

            @Override
            public void mouseDragged(MouseEvent event) {
                report("dragged", event.getX() > TARGET_SIDE / 2);
            }

            @Override
            public void mouseWheelMoved(MouseWheelEvent event) {
                report("wheel", event.getPreciseWheelRotation() > 0 ? "down" : "up");
            }
        };
        target.addMouseListener(listener);
        target.addMouseMotionListener(listener);
        target.addMouseWheelListener(listener);
        return target;
    }

    private void report(String kind, Object detail) {
        try {
            Files.writeString(
                    log, kind + " " + URLEncoder.encode(detail.toString(), UTF_8) + "\n", StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
